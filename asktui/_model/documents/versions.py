"""The lines of one file, then and now: where each has gone, and the two as hunks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from asktui._model.documents.alignment import Run, common_runs, differences
from asktui._model.documents.changed_words import likeness

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    # What has become of some lines. They are absent if their file is no longer in the change.
    Fate = Literal["unchanged", "changed", "gone", "absent"]

UNKNOWN = "\0"  # Starts a line that a piped diff does not hold. Its number in the old file follows.
_MOST_COMPARED = 200


class Versions:
    def __init__(self, then: Sequence[str], now: Sequence[str]) -> None:
        self.then = then
        self.now = now

    @cached_property
    def runs(self) -> list[Run]:
        return common_runs(self.then, self.now)

    def follow(self, first: int, last: int) -> tuple[int, int, Fate]:
        """Where a range is now. All count from 0."""
        start = self._kept_at(first, last)
        if start is None:
            start = self._moved_to(first, last)
        if start is not None:
            if (place := self._replaced_in_its_block(first, last, start)) is not None:
                return place, min(place + last - first, len(self.now) - 1), "changed"
            return start, start + last - first, "unchanged"
        start = self._became(first, is_end=False, is_alone=first == last)
        end = self._became(last, is_end=True, is_alone=first == last)
        if start > end:
            return max(end, 0), max(end, 0), "gone"
        return start, end, "changed"

    def _kept_at(self, first: int, last: int) -> int | None:
        for old, new, count in self.runs:
            if old <= first and last < old + count:
                return first - old + new
        return None

    def _replaced_in_its_block(self, first: int, last: int, start: int) -> int | None:
        """Where lines stood, if those at `start` only read the same, and belong to another block.

        then                now
        def c():            def c():
            return None         return 3      This is the comment's place,
                            def d():
                                return None   though the alignment may pair it with this line.
        """
        opener = _opener_of(self.then, first)
        opener_now = None if opener is None else self._kept_at(opener, opener)
        if opener is None or opener_now is None or opener_now == _opener_of(self.now, start):
            return None
        lines = self.then[first : last + 1]
        if sum(self.then[at : at + len(lines)] == lines for at in range(len(self.then))) == 1:
            return None  # Nothing could be mistaken for them, so they have moved.
        return min(opener_now + first - opener, len(self.now) - 1)

    def _moved_to(self, first: int, last: int) -> int | None:
        """Where just those lines stand among the new ones, if that is one place."""
        lines = self.then[first : last + 1]
        if not any(map(str.strip, lines)):
            return None
        added = (at for _, new in differences(self.runs) for at in new)
        starts = [at for at in added if self.now[at] == lines[0] and self.now[at : at + len(lines)] == lines]
        return starts[0] if len(starts) == 1 else None

    def _became(self, at: int, *, is_end: bool, is_alone: bool) -> int:
        """For a line that nothing replaced, the one after it as a start, and the one before it as an end."""
        for old, new, count in self.runs:
            if old <= at < old + count:
                return at - old + new
        for removed, added in differences(self.runs):
            if at not in removed:
                continue
            if is_alone and added:
                in_line = min(added.start + at - removed.start, added[-1])
                near = sorted(added, key=lambda each: abs(each - in_line))[:_MOST_COMPARED]
                return max(near, key=lambda each: likeness(self.then[at], self.now[each]))
            return added.stop - 1 if is_end else added.start
        return len(self.now) - 1 if is_end else len(self.now)

    def as_hunks(self) -> Iterator[str]:
        """All known lines, with signs. A new hunk starts after lines that are not known."""
        signed: list[tuple[str, str, int, int]] = []
        old_from = new_from = 0
        for old, new, count in self.runs:
            signed += [("-", self.then[at], at, new_from) for at in range(old_from, old)]
            signed += [("+", self.now[at], old, at) for at in range(new_from, new)]
            signed += [(" ", self.now[new + step], old + step, new + step) for step in range(count)]
            old_from, new_from = old + count, new + count
        is_in_hunk = False
        for sign, text, old, new in signed:
            if text.startswith(UNKNOWN):
                is_in_hunk = False
                continue
            if not is_in_hunk:
                yield f"@@ -{old + 1} +{new + 1} @@"
                is_in_hunk = True
            yield sign + text


def _opener_of(lines: Sequence[str], at: int) -> int | None:
    """The nearest line above that is indented less."""
    depth = _indentation(lines[at])
    if not (depth and lines[at].strip()):
        return None
    above = range(at - 1, max(-1, at - _MOST_COMPARED), -1)
    return next((each for each in above if lines[each].strip() and _indentation(lines[each]) < depth), None)


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())
