"""A unified diff, with each line's file and number. Hunks' counts are not read: models get them wrong."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property

from asktui._model.documents.source_text import Origin, Passage, Text

_START = r"(?m)^(?:diff --git |--- .*\n\+\+\+ .*\n@@|@@ -\d.* @@)"
_HUNK = r"@@+ -(\d{1,9})\S* (?:-\S+ )*\+(\d{1,9})"
_PREFIXES = ("a/", "b/", "c/", "i/", "o/", "w/")  # The last four with diff.mnemonicPrefix.


def uncoloured(text: str) -> str:
    """Only where git coloured it. Any other escape is part of what is reviewed."""
    return re.sub(r"\x1b\[[\d;]*m", "", text) if "\n\x1b[36m@@ " in text else text


def looks_like_diff(text: str) -> bool:
    """A commit's message may come first. A diff in a fence is part of some Markdown."""
    start = re.search(_START, text[:20_000])
    return start is not None and "```" not in text[: start.start()]


class Diff(Text):
    def __init__(self, name: str, text: str) -> None:
        super().__init__(name, text)
        self._starts, self._files = [0], [""]  # A commit's message belongs to no file.
        self._numbers: list[int] = []  # The new number, minus the old one if removed, or 0 outside hunks.
        lines, number = self.lines, self._numbers.append
        old = new = 0  # The next numbers, inside a hunk.
        for at, line in enumerate(lines):
            sign = line[:1]
            if new and sign in " ":
                number(new)
                old, new = old + 1, new + 1
            elif new and sign == "+":
                number(new)
                new += 1
            elif new and sign == "-" and not (line.startswith("--") and self._ends_hunk(at)):
                number(-old)
                old += 1
            else:
                number(0)
                if line.startswith("@@"):
                    hunk = re.match(_HUNK, line)
                    old, new = (max(1, int(hunk[1])), max(1, int(hunk[2]))) if hunk else (old or 1, new or 1)
                elif sign != "\\" and self._begins_file(at):
                    old = new = 0

    def _ends_hunk(self, at: int) -> bool:
        """A patch that was mailed ends in two dashes, and git's version."""
        signed = self.lines[at] == "-- " and "".join(self.lines[at + 1 : at + 2])[:1].isdigit()
        return signed or (self.lines[at].startswith("--- ") and self._names_files(at))

    def _names_files(self, at: int) -> bool:
        """Or else it is a removed line that began with two dashes."""
        following = [*self.lines[at + 1 : at + 3], "", ""]
        return following[0].startswith("+++ ") and following[1].startswith("@@")

    def _begins_file(self, at: int) -> bool:
        line = self.lines[at]
        if line.startswith("diff "):
            self._starts.append(at)
            self._files.append(_second_path(line) if line.startswith("diff --git ") else "")
        elif line.startswith("rename to "):
            self._files[-1] = _unquoted(line.removeprefix("rename to "))
        elif line.startswith(("commit ", "From ")) or line == "-- ":
            self._starts.append(at)
            self._files.append("")
        elif line.startswith("--- ") and self._names_files(at):
            old, new = (_unquoted(each[4:].partition("\t")[0].rstrip()) for each in self.lines[at : at + 2])
            if not self.lines[self._starts[-1]].startswith("diff ") or any(self._numbers[self._starts[-1] :]):
                self._starts.append(at)
                self._files.append("")
            prefixed = old[:2] != new[:2] and all(
                path.startswith((*_PREFIXES, "/dev/null")) for path in (old, new)
            )
            self._files[-1] = (old if new == "/dev/null" else new)[2 * prefixed :]
        else:
            return False
        return True

    def passage(self, at: int) -> Passage:
        return Passage("diff", at, at + 1)

    def number(self, at: int) -> int | None:
        return abs(self._numbers[at]) or None

    @cached_property
    def highest_number(self) -> int:
        return max(max(self._numbers), -min(self._numbers))

    def title(self, at: int) -> str:
        return self._files[bisect_right(self._starts, at) - 1] or self.name

    def ends(self, first: int, last: int) -> tuple[Origin, int]:
        """Removed lines give the numbers only if there are no others. A header stands for what follows it."""
        file, numbers = self.title(first), self._numbers[first : last + 1]
        if not any(numbers):
            if not self._files[bisect_right(self._starts, first) - 1]:
                return super().ends(first, last)
            numbers = [next(filter(None, self._numbers[last : self.farthest(last, len(self.lines)) + 1]), 1)]
        if new := [number for number in numbers if number > 0]:
            return Origin(file, new[0]), new[-1]
        old = [-number for number in numbers if number]
        return Origin(file, old[0], "old"), old[-1]

    def farthest(self, anchor: int, towards: int) -> int:
        """A comment is about one file."""
        index = bisect_right(self._starts, anchor)
        end = self._starts[index] if index < len(self._starts) else len(self.lines)
        return max(self._starts[index - 1], min(towards, end - 1))

    def is_landmark(self, at: int) -> bool:
        return self.lines[at].startswith("@@")


def _second_path(header: str) -> str:
    """Of `diff --git OLD NEW`. It matters where no `+++` follows, as for a binary file."""
    paths = header.removeprefix("diff --git ")
    path = _unquoted(paths[len(paths) // 2 + 1 :])  # Unless it was renamed, the two are as long.
    return path[2:] if path.startswith(_PREFIXES) and not paths.lstrip('"').startswith(path[:2]) else path


def _unquoted(path: str) -> str:
    """git quotes a name that is not ASCII, with its bytes in octal."""
    if len(path) > 2 and path[0] == path[-1] == '"':
        import codecs
        from contextlib import suppress

        with suppress(ValueError):
            return codecs.escape_decode(path[1:-1].encode())[0].decode(errors="replace")
    return path
