"""A text as numbered lines, any of which can be looked at without reading those before it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from asktui._model.documents.markdown_syntax import fence_lines, is_heading, opening_fence
from asktui._model.record import Record

_PARAGRAPH, _CHUNK = 100, 32


class Passage(Record):
    """Lines that are drawn together. `kind` is "prose", "fence", "code", "diff" or "plain"."""

    kind: str
    start: int
    end: int
    language: str = ""


class Origin(Record):
    """Where a line stands, for whoever has to find it."""

    source: str
    number: int
    side: str | None = None


class Text:
    """Plain lines. Its subclasses know a format."""

    as_written = True

    def __init__(self, name: str, text: str) -> None:
        self.name, self.lines = name, text.removesuffix("\n").split("\n")

    def passage(self, at: int) -> Passage:
        return Passage("plain", at, at + 1)

    def title(self, at: int) -> str:
        return self.name

    def number(self, at: int) -> int | None:
        """For the margin."""
        return at + 1

    @cached_property
    def highest_number(self) -> int:
        return len(self.lines)

    def ends(self, first: int, last: int) -> tuple[Origin, int]:
        """Where a range begins, and the number of its last line."""
        return Origin(self.name, first + 1), last + 1

    def farthest(self, anchor: int, towards: int) -> int:
        """How far a range that began at `anchor` can reach."""
        return towards

    def is_landmark(self, at: int) -> bool:
        """With no headings, the start of a paragraph."""
        return self.lines[at][:1].strip() != "" and not self.lines[at - 1].strip()

    def find(self, query: str, start: int, way: int) -> int | None:
        """From `start` on, and round the end. Case counts once the query has a capital."""
        query, count = self._bare(query) or query, len(self.lines)
        lines = self._searched if query != query.lower() else self._lowered
        start %= count
        order: Iterable[int] = (
            chain(range(start, count), range(start))
            if way > 0
            else chain(range(start, -1, -1), range(count - 1, start, -1))
        )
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
        self._marks = fence_lines(self.lines)

    def passage(self, at: int) -> Passage:
        lines, index = self.lines, bisect_right(self._marks, at)
        before = self._marks[index - 1] if index else -1
        after = self._marks[index] if index < len(self._marks) else len(lines)
        if before == at:
            return Passage("fence", at, at + 1)
        if index % 2:
            fence = opening_fence(lines[before].strip())
            return _chunk(Passage("code", before + 1, after, fence.language if fence else ""), at)
        start, end = at, at + 1
        while lines[at].strip() and start > max(before + 1, at - _PARAGRAPH) and _goes_on(lines[start - 1]):
            start -= 1
        while lines[at].strip() and end < min(after, at + _PARAGRAPH + 1) and _goes_on(lines[end]):
            end += 1
        if end - start > _PARAGRAPH:
            start, end = max(start, at - at % _CHUNK), min(end, at - at % _CHUNK + _CHUNK)
        return Passage("prose", start, end)

    def is_landmark(self, at: int) -> bool:
        return is_heading(self.lines[at]) and self.passage(at).kind == "prose"


def _goes_on(line: str) -> bool:
    return bool(line.strip()) and not is_heading(line)


def _chunk(whole: Passage, at: int) -> Passage:
    """Long code is coloured a piece at a time."""
    if whole.end - whole.start <= _PARAGRAPH:
        return whole
    start = at - (at - whole.start) % _CHUNK
    return whole.replace(start=start, end=min(whole.end, start + _CHUNK))
