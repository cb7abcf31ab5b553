"""Which removed line became which added one, and which of their words differ."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate

from asktui._model.documents.alignment import common_runs, differences
from asktui._model.documents.change import DiffLine

Range = tuple[int, int]  # Of characters.

# A word of a script that has spaces, a stretch of blanks, or any other one character.
_TOKEN = r"[0-9A-Za-z_\u00c0-\u02af\u0300-\u052f\u0590-\u0dff\u1e00-\u1fff]+|[ \t]+|[\s\S]"
_ALIKE = 0.4  # With less in common, a line was replaced and not edited, and marks would only be noise.
_MOSTLY_KEPT = 0.55  # Several marks that cover more than the rest of a line point at nothing.
_LOOK_AHEAD = 12
_MOST_PAIRED = 300  # After so many removed lines, the rest of a block is taken in order.
_LONGEST_LINE = 4000
_MOST_REFLOWED = 40


class Block:
    """Removed lines, and the added lines that follow them at once."""

    def __init__(self, *, is_prose: bool) -> None:
        self.removed: list[DiffLine] = []
        self.added: list[DiffLine] = []
        self._is_prose = is_prose
        self._pairs: dict[int, int] = {}  # From an index in `removed` to one in `added`, as far as is known.
        self._paired_up_to = (0, 0)

    def side_by_side(self) -> list[tuple[DiffLine | None, DiffLine | None]]:
        """An edited line stands beside what it became, and the others beside each other in order."""
        self._pair_until(len(self.removed), len(self.added))
        runs = [*((old, new, 1) for old, new in self._pairs.items()), (len(self.removed), len(self.added), 0)]
        rows: list[tuple[DiffLine | None, DiffLine | None]] = []
        old = new = 0
        for old_end, new_end, count in runs:
            while old < old_end or new < new_end:
                left = self.removed[old] if old < old_end else None
                right = self.added[new] if new < new_end else None
                rows.append((left, right))
                old = min(old + 1, old_end)
                new = min(new + 1, new_end)
            if count:
                rows.append((self.removed[old], self.added[new]))
                old += 1
                new += 1
        return rows

    def marks(self, line: DiffLine) -> list[Range]:
        if not (self.removed and self.added):
            return []
        if self._reflowed is not None:
            return self._reflowed[line.at]
        if line.kind == "removed":
            new = self._became(_index(self.removed, line))
            return changed_words(line.text, new.text)[0] if new else []
        old = self._came_from(_index(self.added, line))
        return changed_words(old.text, line.text)[1] if old else []

    def _became(self, old: int) -> DiffLine | None:
        self._pair_until(old + 1, 0)
        if old < self._paired_up_to[0]:
            return self.added[self._pairs[old]] if old in self._pairs else None
        new = old + self._lead
        return self.added[new] if self._are_alike(old, new) else None

    def _came_from(self, new: int) -> DiffLine | None:
        self._pair_until(0, new + 1)
        if new < self._paired_up_to[1]:
            return next((self.removed[old] for old, paired in self._pairs.items() if paired == new), None)
        old = new - self._lead
        return self.removed[old] if self._are_alike(old, new) else None

    @property
    def _lead(self) -> int:
        """By how many lines the added ones are ahead, where the pairing has stopped."""
        old, new = self._paired_up_to
        return new - old

    def _are_alike(self, old: int, new: int) -> bool:
        if old >= len(self.removed) or new >= len(self.added):
            return False
        return likeness(self.removed[old].text, self.added[new].text) >= _ALIKE

    def _pair_until(self, old_end: int, new_end: int) -> None:
        """Each removed line takes the most alike of the next few added, unless its neighbour is more so."""
        old, new = self._paired_up_to
        most = min(len(self.removed), _MOST_PAIRED)
        while (old < old_end or new < new_end) and old < most and new < len(self.added):
            candidates = range(new, min(new + _LOOK_AHEAD, len(self.added)))
            scores = [likeness(self.removed[old].text, self.added[at].text) for at in candidates]
            best = new + scores.index(max(scores))
            rivals = self.removed[old + 1 : old + 3]
            is_outdone = any(likeness(rival.text, self.added[best].text) > max(scores) for rival in rivals)
            if max(scores) >= _ALIKE and not is_outdone:
                self._pairs[old] = best
                new = best + 1
            old += 1
        self._paired_up_to = (old, new)

    @cached_property
    def _reflowed(self) -> dict[int, list[Range]] | None:
        """A paragraph that was wrapped anew is compared as one text, by its lines' `at`."""
        if not self._is_prose or not 2 < len(self.removed) + len(self.added) <= _MOST_REFLOWED:
            return None
        old, new = (" ".join(line.text for line in lines) for lines in (self.removed, self.added))
        if likeness(old, new) < 2 * _ALIKE:
            return None
        marks = {}
        for lines, ranges in zip((self.removed, self.added), changed_words(old, new), strict=True):
            start = 0
            for line in lines:
                end = start + len(line.text)
                inside = [(first, last) for first, last in ranges if first < end and last > start]
                marks[line.at] = [
                    (max(first, start) - start, min(last, end) - start) for first, last in inside
                ]
                start = end + 1
        return marks


def _index(lines: list[DiffLine], line: DiffLine) -> int:
    return bisect_left(lines, line.at, key=lambda each: each.at)


def likeness(old: str, new: str) -> float:
    """From 0 to 1: the share of their characters that is in tokens which both have."""
    if max(len(old), len(new)) > _LONGEST_LINE:
        return 0
    if old.strip() == new.strip():
        return 1
    old_tokens, old_length = _distinct_tokens(old)
    new_tokens, new_length = _distinct_tokens(new)
    shared = old_tokens & new_tokens
    by_characters = 2 * sum(map(len, shared)) / (old_length + new_length)
    by_count = 2 * len(shared) / (len(old_tokens) + len(new_tokens))
    return max(by_characters, by_count * 0.8)  # `a = 1` and `a = 100000` share little, and are one line.


@lru_cache(256)
def _distinct_tokens(text: str) -> tuple[frozenset[str], int]:
    """With their length together. Each line is compared with a dozen others."""
    tokens = frozenset(filter(str.strip, set(re.findall(_TOKEN, text))))
    return tokens, sum(map(len, tokens))


@lru_cache(256)  # Both lines of a pair ask, and again once they have their colours.
def changed_words(old: str, new: str) -> tuple[list[Range], list[Range]]:
    old_tokens = re.findall(_TOKEN, old)
    new_tokens = re.findall(_TOKEN, new)
    runs = common_runs(old_tokens, new_tokens)
    changes = list(differences(runs))
    kept = "".join(["".join(old_tokens[start : start + count]) for start, _, count in runs])
    if len(changes) > 1 and 2 * _without_blanks(kept) < _MOSTLY_KEPT * _without_blanks(old + new):
        changes = _as_one(changes, old_tokens)
    old_ranges = _ranges(old_tokens, [removed for removed, _ in changes])
    new_ranges = _ranges(new_tokens, [added for _, added in changes])
    return old_ranges, new_ranges


def _as_one(changes: Sequence[tuple[range, range]], old_tokens: Sequence[str]) -> list[tuple[range, range]]:
    """From the first to the last, as `0.2` in `tax * 0.2` against `tax * rate_for(order.country)`.

    None, if that is most of the line too.
    """
    (first_removed, first_added), (last_removed, last_added) = changes[0], changes[-1]
    removed = range(first_removed.start, last_removed.stop)
    covered = _without_blanks("".join(old_tokens[removed.start : removed.stop]))
    if covered > _MOSTLY_KEPT * _without_blanks("".join(old_tokens)):
        return []
    return [(removed, range(first_added.start, last_added.stop))]


def _without_blanks(text: str) -> int:
    return sum(map(len, text.split()))


def _ranges(tokens: Sequence[str], changed: Sequence[range]) -> list[Range]:
    """Changed words with only a space between them are one mark."""
    starts = list(accumulate(map(len, tokens), initial=0))
    ranges: list[Range] = []
    stop = -2
    for stretch in filter(None, changed):
        first = starts[stretch.start]
        if stretch.start == stop + 1 and tokens[stop] == " ":
            first, _ = ranges.pop()
        ranges.append((first, starts[stretch.stop]))
        stop = stretch.stop
    return ranges
