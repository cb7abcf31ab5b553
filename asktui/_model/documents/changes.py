"""What changed in a document since its last round."""

from __future__ import annotations

from difflib import SequenceMatcher

# Matching can take time by the square. A longer stretch that differs at both ends is shown as replaced.
_MATCHED = 4000


class Changes:
    def __init__(self, old: list[str], new: list[str]) -> None:
        self.added: set[int] = set()
        self.removed: dict[int, list[str]] = {}  # By the new line that follows them.
        self.starts: list[int] = []
        same = _shared(old, new)
        old, count, new = old[same:], len(new), new[same:]
        if tail := _shared(old[::-1], new[::-1]):
            old, new = old[:-tail], new[:-tail]
        steps = (
            SequenceMatcher(None, old, new).get_opcodes()
            if max(len(old), len(new)) <= _MATCHED
            else [("replace", 0, len(old), 0, len(new))]
        )
        for step, old_start, old_end, start, end in steps:
            if step != "equal":
                self.added.update(range(same + start, same + end))
                self.removed[same + start] = old[old_start:old_end]
                self.starts.append(min(same + start, count - 1))


def _shared(old: list[str], new: list[str]) -> int:
    differing = (at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(differing, min(len(old), len(new)))
