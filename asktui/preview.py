"""Markdown as styled rows: worked out only as far as they are looked at, and cached. Private to asktui."""

from collections.abc import Iterator

from asktui._view.blocks import Block, split_blocks
from asktui._view.budget import Budget, OutOfTime
from asktui._view.lines import LazyLines, Line, indent, lines_of, restyle, wrap, wrap_text
from asktui._view.theme import Glyphs

__all__: list[str] = []

_CACHED = 512
# A text this short is laid out whole, so that the sign under it can say how many rows are left.
_SHORT = 2000


class Previews:
    def __init__(self, glyphs: Glyphs, *, highlight: bool = True) -> None:
        self.budget = Budget()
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
                roughly=max(text.count("\n") + 1, len(text) // cells),
            )
        self._cache[key] = rows
        if len(self._cache) > _CACHED:
            del self._cache[next(iter(self._cache))]
        return rows

    def _document(self, text: str, cells: int) -> Iterator[Line]:
        for block in split_blocks(text):
            margin = " " * min(block.indent, cells // 4)
            yield from indent(self._block(block, cells - len(margin)), [("", margin, None)])

    def _block(self, block: Block, cells: int) -> Iterator[Line]:
        if block.kind == "code":
            return self._code(block.text, block.language, cells)
        if block.kind == "markdown":
            from asktui._view.simple_markdown import simple_markdown

            if (simple := simple_markdown(block.text, cells, self._glyphs.bullet)) is not None:
                return iter(simple)
            from asktui._view.markdown import Markdown, parse

            try:
                tokens = self.budget.spend(lambda: parse(block.text))
                return iter(list(Markdown(self._glyphs, self._code).blocks(tokens, cells)))
            except (OutOfTime, Exception):
                pass  # No text is odd enough to cost the person the dialog.
        lines = (line.expandtabs(4) for line in lines_of(block.text))
        if block.kind == "drawing":
            return (row for line in lines for row in self._unbroken([("", line, None)], cells))
        return (row for line in lines for row in wrap_text(line, cells))

    def _code(self, code: str, language: str, cells: int) -> Iterator[Line]:
        lines: Iterator[Line] = ([("", line.expandtabs(4), None)] for line in lines_of(code))
        if language and self._highlight:
            from asktui._view.highlight import highlighted

            lines = highlighted(code, language, self.budget)
        for line in lines:
            yield from self._unbroken([("", "  ", None), *line], cells)

    def _unbroken(self, line: Line, cells: int) -> Iterator[Line]:
        """A line whose shape matters. Where it has to go on in another row, a mark says so."""
        rows = wrap(line, cells, words=False, hang=2)
        return indent(rows, [], [("muted", self._glyphs.continued + " ", None)])
