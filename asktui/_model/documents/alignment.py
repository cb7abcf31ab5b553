"""What two lists have in common: lines between rounds, or the words of a changed line."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence

# So many items, from an index in the old list and one in the new, are the same: (old, new, count).
Run = tuple[int, int, int]

_MOST_PAIRS = 250_000  # What difflib may compare. Its time grows by the square, or worse.


def common_runs(old: Sequence[str], new: Sequence[str]) -> list[Run]:
    """In order, and with an empty run at the very end.

    This is patience diff. Lines that stand just once in each list are surely the same line, so the longest
    series of them that is in order on both sides cuts the lists into stretches, and each stretch is taken in
    the same way. Two edits 5,000 lines apart are so two stretches of one line each.

        old   a  x  }  b  }        once in each: a, b
        new   a  y  }  b  z  }     stretches: [x }] against [y }], and [}] against [z }]
    """
    runs: list[Run] = []
    stretches = [(0, len(old), 0, len(new))]
    while stretches:
        old_start, old_end, new_start, new_end = stretches.pop()
        head = _shared(old[old_start:old_end], new[new_start:new_end])
        runs.append((old_start, new_start, head))
        old_start += head
        new_start += head
        tail = _shared(old[old_start:old_end][::-1], new[new_start:new_end][::-1])
        old_end -= tail
        new_end -= tail
        runs.append((old_end, new_end, tail))
        if old_start == old_end or new_start == new_end:
            continue

        old_part = old[old_start:old_end]
        new_part = new[new_start:new_end]
        anchors = _anchors(old_part, new_part)
        if not anchors:
            runs += [(old_start + i, new_start + j, count) for i, j, count in _by_difflib(old_part, new_part)]
            continue
        old_from, new_from = old_start, new_start
        for i, j, count in _runs_through(anchors, old_part, new_part):
            if old_start + i > old_from and new_start + j > new_from:
                stretches.append((old_from, old_start + i, new_from, new_start + j))
            runs.append((old_start + i, new_start + j, count))
            old_from, new_from = old_start + i + count, new_start + j + count
        stretches.append((old_from, old_end, new_from, new_end))
    return [*_joined(sorted(run for run in runs if run[2])), (len(old), len(new), 0)]


def differences(runs: Sequence[Run]) -> Iterator[tuple[range, range]]:
    """The stretches between the runs, on each side. One of the two may be empty."""
    old_from = new_from = 0
    for old, new, count in runs:
        if old > old_from or new > new_from:
            yield range(old_from, old), range(new_from, new)
        old_from, new_from = old + count, new + count


def _shared(old: Sequence[str], new: Sequence[str]) -> int:
    for at, (one, other) in enumerate(zip(old, new, strict=False)):
        if one != other:
            return at
    return min(len(old), len(new))


def _anchors(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    old_counts = Counter(old)
    new_counts = Counter(new)
    in_new = {item: j for j, item in enumerate(new) if new_counts[item] == 1 and not item.isspace()}
    pairs = [(i, in_new[item]) for i, item in enumerate(old) if item in in_new and old_counts[item] == 1]
    places = [j for _, j in pairs]
    if places == sorted(places):  # Nothing has moved.
        return pairs

    # The longest series that rises in `new` too. `ends[n]` is the lowest end of any such series of n + 1.
    ends: list[int] = []
    lasts: list[int] = []
    before: list[int | None] = []
    for index, (_, j) in enumerate(pairs):
        length = bisect_left(ends, j)
        before.append(lasts[length - 1] if length else None)
        ends[length : length + 1] = [j]
        lasts[length : length + 1] = [index]
    series = []
    last = lasts[-1] if lasts else None
    while last is not None:
        series.append(pairs[last])
        last = before[last]
    return series[::-1]


def _runs_through(anchors: list[tuple[int, int]], old: Sequence[str], new: Sequence[str]) -> Iterator[Run]:
    """Anchors that have the same items between them are one run."""
    first_i, first_j = anchors[0]
    last_i, last_j = anchors[0]
    for i, j in anchors[1:]:
        if old[last_i:i] != new[last_j:j]:
            yield first_i, first_j, last_i + 1 - first_i
            first_i, first_j = i, j
        last_i, last_j = i, j
    yield first_i, first_j, last_i + 1 - first_i


def _by_difflib(old: Sequence[str], new: Sequence[str]) -> list[Run]:
    """For a stretch in which every shared item is repeated."""
    if len(old) * len(new) > _MOST_PAIRS or set(old).isdisjoint(new):
        return []
    from difflib import SequenceMatcher

    return [(i, j, count) for i, j, count in SequenceMatcher(None, old, new, False).get_matching_blocks()]


def _joined(runs: list[Run]) -> list[Run]:
    joined: list[Run] = []
    for old, new, count in runs:
        if joined and (old, new) == (joined[-1][0] + joined[-1][2], joined[-1][1] + joined[-1][2]):
            first_old, first_new, so_far = joined.pop()
            joined.append((first_old, first_new, so_far + count))
        else:
            joined.append((old, new, count))
    return joined
