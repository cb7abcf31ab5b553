"""Markdown as styled rows: worked out only as far as they are looked at, and cached. Private to asktui."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, pairwise

from asktui._ui.view import diffs
from asktui._ui.view.blocks import SAMPLE, Block, keeps_shape, split_blocks
from asktui._ui.view.lines import (
    PROSE,
    LazyLines,
    Line,
    cut,
    indent,
    lines_of,
    plain,
    restyle,
    span,
    wrap,
    wrap_text,
)
from asktui._ui.view.theme import Glyphs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._ui.view.highlight import Budget

__all__: list[str] = []

_CACHED = 512
# A text this short is laid out whole, so that the sign under it can say how many rows are left.
_SHORT = 2000


class Previews:
    def __init__(self, glyphs: Glyphs, budget: Budget, *, highlight: bool = True) -> None:
        self.budget = budget
        self._glyphs, self._highlight = glyphs, highlight
        self._cache: dict[tuple[str, int, str], LazyLines] = {}

    def rows(self, text: str, cells: int, style: str = "") -> LazyLines:
        key = (text, cells, style)
        rows = self._cache.pop(key, None)
        if rows is None:
            lines = self._document(text, cells)
            rows = LazyLines(
                (restyle(line, style) for line in lines) if style else lines,
                short=len(text) < _SHORT,
                roughly=max(text.count("\n") + 1, len(text) // min(cells, PROSE)),
            )
        self._cache[key] = rows
        if len(self._cache) > _CACHED:
            del self._cache[next(iter(self._cache))]
        return rows

    def _document(self, text: str, cells: int) -> Iterator[Line]:
        for block in split_blocks(text):
            margin = " " * min(block.indent, min(cells, PROSE) // 4)
            lines = self._block(block, cells - len(margin), min(cells, PROSE) - len(margin))
            yield from indent(lines, [("", margin, None)])

    def _block(self, block: Block, cells: int, prose: int) -> Iterator[Line]:
        if block.kind == "code":
            return self._code(block.text, block.language, cells)
        if block.kind == "markdown":
            from asktui._ui.view.simple_markdown import simple_markdown

            if (simple := simple_markdown(block.text, prose, self._glyphs.bullet)) is not None:
                return iter(simple)
            from asktui._ui.view.markdown import Markdown, parse

            try:
                tokens = self.budget.spend(lambda: parse(block.text))
                return iter(list(Markdown(self._glyphs, self._code).blocks(tokens, cells, prose)))
            except Exception:
                pass  # No text is odd enough to cost the person the dialog.
        lines = (line.expandtabs(4) for line in lines_of(block.text))
        if block.kind != "drawing":
            return (row for line in lines for row in wrap_text(line, prose))
        if keeps_shape(_sample(block.text)):
            return self._drawing(lines, cells)
        return (row for line in lines for row in self._continued([("", line, None)], cells))

    def _code(self, code: str, language: str, cells: int) -> Iterator[Line]:
        sample = _sample(code)
        if language in diffs.LANGUAGES or (not language and _is_diff(sample)):
            return (row for line in lines_of(code) for row in self._continued(diffs.diff_line(line), cells))
        texts = (line.expandtabs(4) for line in lines_of(code))
        if keeps_shape(sample, language):
            return self._drawing(texts, cells)
        lines: Iterator[Line] = ([("", text, None)] for text in texts)
        if language and self._highlight:
            from asktui._ui.view.highlight import highlighted

            lines = highlighted(code, language, self.budget)
        return (row for line in lines for row in self._continued([("", "  ", None), *line], cells))

    def _drawing(self, lines: Iterator[str], cells: int) -> Iterator[Line]:
        for line in lines:
            if _is_caption(line):
                yield from wrap_text(line, cells)
            else:
                yield cut([span("", line.rstrip(" "))], cells, self._glyphs.sideways)

    def _continued(self, line: Line, cells: int) -> Iterator[Line]:
        """A line of code. Where it has to go on in another row, a mark says so."""
        text = plain(line)
        hang = max(2, min(len(text) - len(text.lstrip(" +-")), cells // 3))
        mark = f"{self._glyphs.continued} ".rjust(hang)
        return indent(wrap(line, cells, hang=hang), [], [("muted", mark, None)])


def _sample(text: str) -> list[str]:
    return list(islice(lines_of(text), SAMPLE))


def _is_diff(lines: list[str]) -> bool:
    return diffs.is_bare_diff(lines) or any(diffs.starts_diff(*pair) for pair in pairwise(lines))


def _is_caption(line: str) -> bool:
    """A sentence that touches a drawing is no part of its shape."""
    has_strokes = any(mark in line for mark in ("  ", "|", "│", "─", "--"))
    return line[:1].isalpha() and not has_strokes
