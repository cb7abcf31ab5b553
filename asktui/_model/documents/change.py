"""A change as files, hunks and lines. `diff_syntax.py` finds the files, and lines are read on demand.

Everything here has an `at`: the index of its first line in the diff's text. Comments are tied to those.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property

from asktui._model.answers.reply import mark_of
from asktui._model.documents.source_text import Place
from asktui._model.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    LineKind = Literal["context", "added", "removed"]
    FileStatus = Literal["modified", "added", "deleted", "renamed", "copied"]

_EXECUTABLE = "100755"
_PLAIN = "100644"
_LINK = "120000"
_SUBMODULE = "160000"
_LOCK_FILE = r"(?:[.-]lock(?:\.json|\.yaml|\.hcl|file|b)?|^go\.sum|^npm-shrinkwrap\.json|^Package\.resolved)$"
_GENERATED_NAME = r"(?:\.min\.(?:js|css)|\.(?:js|css)\.map|\.pb\.go|_pb2(?:_grpc)?\.pyi?|\.g\.dart)$"
_GENERATED_MARK = r"(?m)^[ +-]\s*(?:#|//|/\*|\*|--|<!--)\s*(?:@generated\b|Code generated .* DO NOT EDIT)"


class DiffLine:
    """`old` and `new` are its numbers in the two files, where it is in them and the diff tells."""

    __slots__ = ("at", "kind", "lacks_newline", "new", "old", "text")

    def __init__(self, at: int, kind: LineKind, old: int | None, new: int | None, text: str) -> None:
        self.at = at
        self.kind = kind
        self.old = old
        self.new = new
        self.text = text
        self.lacks_newline = False


class HunkHeader:
    """`@@ -7,3 +7,4 @@ heading`. A merge has one old range for each parent, and a bare `@@` has no range."""

    __slots__ = ("at", "body", "heading", "new_count", "new_start", "old_count", "old_starts")

    def __init__(self, at: int, body: int, heading: str) -> None:
        self.at = at
        self.body = body  # Where in the text its lines start.
        self.heading = heading
        self.old_starts: tuple[int, ...] = ()
        self.old_count = 0
        self.new_start: int | None = None
        self.new_count = 0


class Hunk(Record):
    header: HunkHeader
    lines: list[DiffLine]


class Part:
    """A stretch of the diff's text, from `start` up to `stop`."""

    def __init__(self, whole: str, at: int, start: int, commit: str | None) -> None:
        self._whole = whole
        self.at = at
        self.start = start
        self.stop = len(whole)
        self.commit = commit

    @property
    def text(self) -> str:
        return self._whole[self.start : self.stop]

    @cached_property
    def source_lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n")


class Message(Part):
    """What belongs to no file, such as a commit's message."""


class FileChange(Part):
    def __init__(self, whole: str, at: int, start: int, commit: str | None) -> None:
        super().__init__(whole, at, start, commit)
        self.path = ""
        self.old_path = ""
        self.status: FileStatus = "modified"
        self.old_mode = ""
        self.new_mode = ""
        self.base = ""  # The id of the old file's content, if the diff gives it.
        self.remarks: list[str] = []  # What the diff says in place of lines.
        self.headers: list[HunkHeader] = []

    @cached_property
    def hunks(self) -> list[Hunk]:
        """Counts are not trusted, since models get them wrong: a hunk ends where the next begins."""
        ends = [header.at for header in self.headers[1:]] + [self.at + len(self.source_lines)]
        hunks = []
        for header, end in zip(self.headers, ends, strict=False):
            body = self.source_lines[header.at + 1 - self.at : end - self.at]
            while body and not body[-1]:  # The gap before the next commit.
                body.pop()
            hunks.append(Hunk(header, _read_lines(header, body)))
        return hunks

    @cached_property
    def lines(self) -> list[DiffLine]:
        return [line for hunk in self.hunks for line in hunk.lines]

    def lines_between(self, first: int, last: int) -> list[DiffLine]:
        start = bisect_right(self.lines, first - 1, key=_at_of)
        return self.lines[start : bisect_right(self.lines, last, key=_at_of)]

    @cached_property
    def counts(self) -> tuple[int, int]:
        """Lines added and lines removed."""
        if not self.headers:
            return 0, 0
        if len(self.headers[0].old_starts) > 1:
            kinds = [line.kind for line in self.lines]
            return kinds.count("added"), kinds.count("removed")
        start = self.headers[0].body - 1
        return self._whole.count("\n+", start, self.stop), self._whole.count("\n-", start, self.stop)

    @cached_property
    def digits(self) -> int:
        """Of its highest line number."""
        last_lines = (line for hunk in self.hunks for line in hunk.lines[-1:])
        highest = max((max(line.old or 0, line.new or 0) for line in last_lines), default=0)
        return len(str(highest + max(self.counts)))

    @cached_property
    def mark(self) -> str:
        """It differs whenever the file's change does."""
        return mark_of(self.text)

    @property
    def is_link(self) -> bool:
        return _LINK in (self.old_mode, self.new_mode)

    @cached_property
    def is_crlf(self) -> bool:
        """Every line ends in CR LF, so that none needs a mark for it."""
        return all(line.text.endswith("\r") or line.lacks_newline for line in self.lines)

    @cached_property
    def made_by_tool(self) -> str:
        """Why nobody needs to read it, if so."""
        name = self.path.rpartition("/")[2]
        if re.search(_LOCK_FILE, name):
            return "lock file"
        if re.search(_GENERATED_NAME, name):
            return "generated"
        if not self.headers or (self.headers[0].new_start or 0) > 1:
            return ""
        opening = self._whole[self.headers[0].body : min(self.stop, self.headers[0].body + 400)]
        return "generated" if "generated" in opening and re.search(_GENERATED_MARK, opening) else ""

    def happened(self) -> list[str]:
        """In words, all that its lines do not show."""
        modes = (self.old_mode, self.new_mode)
        thing = "file"
        if self.is_link:
            thing = "link"
        elif _SUBMODULE in modes:
            thing = "submodule"

        words = []
        if self.status == "added":
            words.append(f"new {thing}" if self.headers or self.remarks else f"new empty {thing}")
        elif self.status == "deleted":
            words.append(f"{thing} deleted")
        elif self.status != "modified":
            words.append(f"{self.status} from {self.old_path}")
        elif thing == "link":
            words.append("link points elsewhere")
        elif thing == "submodule" and self.headers:
            words.append("submodule is at another commit")

        if modes in ((_PLAIN, _EXECUTABLE), ("", _EXECUTABLE)):
            words.append("now executable" if self.old_mode else "executable")
        elif modes == (_EXECUTABLE, _PLAIN):
            words.append("no longer executable")
        elif all(modes) and self.old_mode != self.new_mode:
            words.append(f"mode {self.old_mode} became {self.new_mode}")
        return words + self.remarks


class Change:
    """With `has_whole_files`, each file is one hunk that holds all of it."""

    def __init__(self, name: str, parts: list[Part], *, has_whole_files: bool) -> None:
        self.name = name
        self.parts = parts
        self.has_whole_files = has_whole_files
        self._starts = [part.at for part in parts]
        self.files = [part for part in parts if isinstance(part, FileChange)]

    @cached_property
    def by_path(self) -> dict[str, list[FileChange]]:
        """A log may have a file once for each commit."""
        found: dict[str, list[FileChange]] = {}
        for file in self.files:
            found.setdefault(file.path, []).append(file)
        return found

    @cached_property
    def messages(self) -> list[Message]:
        return [part for part in self.parts if isinstance(part, Message)]

    @cached_property
    def line_count(self) -> int:
        last = self.parts[-1]
        return last.at + len(last.source_lines)

    def index_of(self, at: int) -> int:
        """That of the part which holds a line."""
        return max(0, bisect_right(self._starts, at) - 1)

    def part_at(self, at: int) -> Part:
        return self.parts[self.index_of(at)]

    def file_of(self, place: Place) -> FileChange | None:
        """A file that takes a link's place is there twice: once deleted, and once added."""
        namesakes = self.by_path.get(place.source, [])
        files = [file for file in namesakes if file.commit == place.commit] or namesakes
        lacking_that_side = "added" if place.side else "deleted"
        return min(files, key=lambda file: file.status == lacking_that_side, default=None)

    @property
    def subject(self) -> str:
        return "a diff" if self.name in ("stdin", "document") else self.name

    @cached_property
    def size_in_words(self) -> str:
        added = sum(file.counts[0] for file in self.files)
        removed = sum(file.counts[1] for file in self.files)
        files = "1 file" if len(self.files) == 1 else f"{len(self.files):,} files"
        return f"{files}, +{added:,} -{removed:,}"

    def place(self, first: int, last: int) -> Place:
        """Removed lines give the numbers only if there are no others."""
        file = self.part_at(first)
        in_the_diff = Place(self.name, first + 1, last + 1, commit=file.commit)
        if not isinstance(file, FileChange) or not file.path:
            return in_the_diff
        lines = file.lines_between(first, last)
        if (
            not lines and file.headers and last >= file.headers[0].at
        ):  # A hunk's header stands for what follows.
            lines = file.lines_between(last, last + 1) or file.lines[-1:]
        if not lines:
            start = (file.headers[0].new_start if file.headers else None) or 1
            return Place(file.path, start, start, scope="file", commit=file.commit)
        if new := [line.new for line in lines if line.new]:
            return Place(file.path, new[0], new[-1], commit=file.commit)
        if old := [line.old for line in lines if line.old]:
            return Place(file.path, old[0], old[-1], side="old", commit=file.commit)
        return in_the_diff  # Its hunk has no numbers, and a guess could be wrong.

    def lines_at(self, place: Place) -> tuple[int, int] | None:
        """The reverse of `place`. For lines that the diff does not hold, the nearest, or else the heading."""
        file = self.file_of(place)
        if file is None:
            is_in_the_diff = place.source == self.name and place.end_line <= self.line_count
            return (place.line - 1, place.end_line - 1) if is_in_the_diff else None
        numbered = [(line.old if place.side else line.new, line.at) for line in file.lines]
        known = [(number, at) for number, at in numbered if number]
        if place.scope or not known:
            return file.at, file.at
        if inside := [at for number, at in known if place.line <= number <= place.end_line]:
            return inside[0], inside[-1]
        _, at = min(known, key=lambda pair: abs(pair[0] - place.line))
        return at, at

    def quote(self, first: int, last: int) -> str:
        """Those lines as sent. Git's header lines say nothing that the place does not."""
        part = self.part_at(first)
        if isinstance(part, FileChange):
            if not part.headers or last < part.headers[0].at:
                return ""
            first = max(first, part.headers[0].at)
        return "\n".join(part.source_lines[first - part.at : last + 1 - part.at])

    def content(self, first: int, last: int) -> str | None:
        """What stands there in the new file, if that is one known stretch of it."""
        file = self.part_at(first)
        if not isinstance(file, FileChange):
            return None
        lines = [line for line in file.lines_between(first, last) if line.new]
        if not lines or (lines[-1].new or 0) - (lines[0].new or 0) != len(lines) - 1:
            return None
        return "\n".join(line.text.removesuffix("\r") for line in lines)


def _at_of(line: DiffLine) -> int:
    return line.at


def _read_lines(header: HunkHeader, body: list[str]) -> list[DiffLine]:
    """Each line starts with one sign for each old file. A merge of two parents, `@@@ -1,2 -1,2 +1,2 @@@`:

                first   second   new
    "  one"       1       1       1
    "- ours"      2                       only the first parent had it
    " -theirs"            2               only the second had it
    "++settled"                   2       neither had it
    """
    width = max(1, len(header.old_starts))
    olds = [max(1, start) for start in header.old_starts]
    new = None if header.new_start is None else max(1, header.new_start)
    if len(olds) == 1 and new is not None:
        return _read_ordinary_lines(header.at + 1, olds[0], new, body)
    lines: list[DiffLine] = []
    for at, source in enumerate(body, header.at + 1):
        signs = source[:width] or " " * width  # An editor may have taken the space off an empty line.
        if signs[0] == "\\":
            if lines:
                lines[-1].lacks_newline = True
            continue
        is_removed = "-" in signs
        old = None
        for parent, sign in enumerate(signs[: len(olds)]):
            if sign == ("-" if is_removed else " "):
                old = old or olds[parent]
                olds[parent] += 1

        if is_removed:
            lines.append(DiffLine(at, "removed", old, None, source[width:]))
            continue
        if "+" in signs:
            lines.append(DiffLine(at, "added", None, new, source[width:]))
        else:
            lines.append(DiffLine(at, "context", old, new, source[width:]))
        if new is not None:
            new += 1
    return lines


def _read_ordinary_lines(first: int, old: int, new: int, body: list[str]) -> list[DiffLine]:
    """The same for a hunk with one old file, with less to do for each line."""
    lines: list[DiffLine] = []
    for at, source in enumerate(body, first):
        sign = source[:1]
        if sign == "+":
            lines.append(DiffLine(at, "added", None, new, source[1:]))
            new += 1
        elif sign == "-":
            lines.append(DiffLine(at, "removed", old, None, source[1:]))
            old += 1
        elif sign != "\\":
            lines.append(DiffLine(at, "context", old, new, source[1:]))
            old += 1
            new += 1
        elif lines:
            lines[-1].lacks_newline = True
    return lines
