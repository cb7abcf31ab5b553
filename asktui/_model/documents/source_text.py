"""A text as numbered lines, any of which can be looked at without reading those before it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice

from asktui._model.documents.markdown_syntax import fence_lines, is_heading, is_table_rule, opening_fence
from asktui._model.record import Record

_PARAGRAPH = 100
_CHUNK = 32
_LONGEST_TABLE = 2000
_NO_CODE = ("", "text", "txt", "plain", "md", "markdown")


class Passage(Record):
    """Lines that are drawn together. `kind` is "prose", "fence", "code", "plain" or "quoted".

    Text is quoted where it stands in a fence, and is no code.
    """

    kind: str
    start: int
    end: int
    language: str = ""


class Place(Record):
    """Where some lines stand, for whoever has to find them. They count from 1."""

    source: str
    line: int
    end_line: int
    side: str | None = None  # "old", for a diff's removed lines.
    scope: str | None = None  # "file", for all of one.
    commit: str | None = None


def ending_of(name: str) -> str:
    """What tells its kind: `py` for `a/b.py`, `makefile` for `Makefile`, and nothing for `Plan for 2.0`."""
    last = name.rpartition("/")[2].lower()
    stem, _, ending = last.rpartition(".")
    if stem.strip(".") and ending[:1].isalpha() and ending.isalnum():
        return ending
    return last if last.endswith("file") and " " not in last else ""


def is_prose_file(name: str) -> bool:
    return ending_of(name) in ("", "md", "markdown", "mdx", "txt")


class Text:
    """Plain lines. Its subclasses know a format."""

    as_written = True

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.lines = text.removesuffix("\n").split("\n")

    def passage(self, at: int) -> Passage:
        return Passage("plain", at, at + 1)

    @property
    def line_count(self) -> int:
        return len(self.lines)

    def place(self, first: int, last: int) -> Place:
        return Place(self.name, first + 1, last + 1)

    def lines_at(self, place: Place) -> tuple[int, int] | None:
        """The reverse of `place`."""
        if place.source != self.name or place.end_line > len(self.lines):
            return None
        return place.line - 1, place.end_line - 1

    def quote(self, first: int, last: int) -> str:
        return "\n".join(self.lines[first : last + 1])

    def content(self, first: int, last: int) -> str | None:
        """What a suggestion there would replace."""
        return self.quote(first, last)

    def headings(self) -> Iterator[int]:
        return iter(())

    @cached_property
    def has_outline(self) -> bool:
        return len(list(islice(self.headings(), 2))) == 2

    def is_landmark(self, at: int) -> bool:
        """With no headings, the start of a paragraph."""
        return self.lines[at][:1].strip() != "" and not self.lines[at - 1].strip()

    def find(self, query: str, start: int, way: int) -> int | None:
        """From `start` on, and round the end. Case counts once the query has a capital."""
        query = self._bare(query) or query
        lines = self._searched if query != query.lower() else self._lowered
        start %= len(lines)
        order: Iterable[int]
        if way > 0:
            order = chain(range(start, len(lines)), range(start))
        else:
            order = chain(range(start, -1, -1), range(len(lines) - 1, start, -1))
        return next((at for at in order if query in lines[at]), None)

    @cached_property
    def _lowered(self) -> list[str]:
        return "\n".join(self._searched).lower().split("\n")

    @cached_property
    def _searched(self) -> list[str]:
        return self._bare("\n".join(self.lines)).split("\n")

    def _bare(self, text: str) -> str:
        """Without the marks that Markdown may hide."""
        return text if self.as_written else text.replace("`", "").replace("**", "")


class Code(Text):
    def __init__(self, name: str, text: str, language: str) -> None:
        super().__init__(name, text)
        self._language = language

    def passage(self, at: int) -> Passage:
        return _chunk(Passage("code", 0, len(self.lines), self._language), at)


class Prose(Text):
    """Markdown."""

    def __init__(self, name: str, text: str, *, as_written: bool = False) -> None:
        super().__init__(name, text)
        self.as_written = as_written
        self._tables: dict[int, range] = {}

    @cached_property
    def _marks(self) -> list[int]:
        return fence_lines(self.lines)

    def passage(self, at: int) -> Passage:
        fences_above = bisect_right(self._marks, at)
        before = self._marks[fences_above - 1] if fences_above else -1
        after = self._marks[fences_above] if fences_above < len(self._marks) else len(self.lines)
        if before == at:
            return Passage("fence", at, at + 1)
        if fences_above % 2 == 0:
            return self._paragraph("prose", at, before, after)
        fence = opening_fence(self.lines[before].strip())
        language = fence.language if fence else ""
        if (
            language in _NO_CODE
        ):  # Each paragraph by itself, so that a table in it leaves the prose free to wrap.
            return self._paragraph("quoted", at, before, after)
        return _chunk(Passage("code", before + 1, after, language), at)

    def _paragraph(self, kind: str, at: int, before: int, after: int) -> Passage:
        lines = self.lines
        start = at
        end = at + 1
        if lines[at].strip():
            while start > max(before + 1, at - _PARAGRAPH) and _goes_on(lines[start - 1]):
                start -= 1
            while end < min(after, at + _PARAGRAPH + 1) and _goes_on(lines[end]):
                end += 1
        if end - start > _PARAGRAPH:
            chunk = at - at % _CHUNK
            return Passage(kind, max(start, chunk), min(end, chunk + _CHUNK))
        return Passage(kind, start, end)

    def table_at(self, at: int) -> range | None:
        """The lines of the table that a line is in. A very long one is taken for prose after its start."""
        lines = self.lines
        if "|" not in lines[at]:
            return None
        if at in self._tables:
            return self._tables[at]
        for head in range(at, max(-1, at - _LONGEST_TABLE), -1):
            if "|" not in lines[head]:
                break
            if head + 1 < len(lines) and is_table_rule(lines[head + 1].strip()):
                rows = range(head, min(head + _LONGEST_TABLE, len(lines)))
                table = range(head, next((row for row in rows if "|" not in lines[row]), rows.stop))
                self._tables |= dict.fromkeys(table, table)
                return table
        return None

    def is_landmark(self, at: int) -> bool:
        return is_heading(self.lines[at]) and bisect_right(self._marks, at) % 2 == 0

    def headings(self) -> Iterator[int]:
        return (at for at, line in enumerate(self.lines) if line[:1] == "#" and self.is_landmark(at))


def _goes_on(line: str) -> bool:
    return bool(line.strip()) and not is_heading(line)


def _chunk(whole: Passage, at: int) -> Passage:
    """Long code is coloured a piece at a time."""
    if whole.end - whole.start <= _PARAGRAPH:
        return whole
    start = at - (at - whole.start) % _CHUNK
    return whole.replace(start=start, end=min(whole.end, start + _CHUNK))
