"""Markdown as styled rows: worked out only as far as they are looked at, and cached. Private to asktui."""

from __future__ import annotations

from asktui._view.blocks import Block, split_blocks
from asktui._view.budget import Budget, OutOfTime
from asktui._view.lines import Rows, indent, lines_of, restyle, wrap, wrap_text
from asktui._view.theme import Glyphs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from asktui._view.lines import Line

__all__: list[str] = []

_CACHED = 512
# A text this short is laid out whole, so that the sign under it can say how many rows are left.
_SHORT = 2000


class Previews:
    def __init__(self, glyphs: Glyphs, *, colours_wait: bool = False) -> None:
        """With `colours_wait`, code is drawn plain until `load_lexers` and `catch_up` have run."""
        self.budget = Budget()
        self._glyphs = glyphs
        self._cache: dict[tuple[str, int, str], Rows] = {}
        self._colours_wait = colours_wait
        self._lexers_loaded = False
        self._languages: set[str] = set()

    def rows(self, text: str, cells: int, style: str = "") -> Rows:
        key = (text, cells, style)
        rows = self._cache.pop(key, None)
        if rows is None:
            lines = self._document(text, cells)
            rows = Rows(
                (restyle(line, style) for line in lines) if style else lines, short=len(text) < _SHORT
            )
        self._cache[key] = rows
        if len(self._cache) > _CACHED:
            del self._cache[next(iter(self._cache))]
        return rows

    def load_lexers(self) -> None:
        """The slow part of highlighting what was drawn plain. It may run on another thread."""
        for language in list(self._languages):
            from asktui._view.highlight import lexer_for

            lexer_for(language)
        self._lexers_loaded = True

    @property
    def colours_ready(self) -> bool:
        """Whether something that was drawn plain could now be drawn in colour."""
        return self._colours_wait and self._lexers_loaded and bool(self._languages)

    def catch_up(self) -> bool:
        """Stop waiting for colours once they are loaded. True if rows that were handed out are stale."""
        stale = self.colours_ready
        if stale:
            self._cache.clear()
        if stale or (self._lexers_loaded and not self._languages):
            self._colours_wait = False
        return stale

    def _document(self, text: str, cells: int) -> Iterator[Line]:
        for block in split_blocks(text):
            margin = " " * min(block.indent, cells // 4)
            yield from indent(self._block(block, cells - len(margin)), [("", margin, None)])

    def _block(self, block: Block, cells: int) -> Iterator[Line]:
        if block.kind == "code":
            return self._code(block.text, block.language, cells)
        if block.kind == "markdown":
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
        if language and self._colours_wait:
            self._languages.add(language)
        elif language:
            from asktui._view.highlight import highlighted

            lines = highlighted(code, language, self.budget)
        for line in lines:
            yield from self._unbroken([("", "  ", None), *line], cells)

    def _unbroken(self, line: Line, cells: int) -> Iterator[Line]:
        """A line whose shape matters. Where it has to go on in another row, a mark says so."""
        rows = wrap(line, cells, words=False, hang=2)
        return indent(rows, [], [("muted", self._glyphs.continued + " ", None)])
