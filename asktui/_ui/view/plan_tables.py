"""A table in the reader, a source line at a time. Cells wrap, and where that cannot fit, a row is a list."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from asktui._model.documents.source_text import Prose
from asktui._model.text import safe
from asktui._ui.view.lines import Line, indent, plain, restyle, wrap
from asktui._ui.view.tables import fitted_widths, row_lines, rule, split_cells, with_breaks
from asktui._ui.view.theme import Glyphs
from asktui._ui.view.visible import with_hidden_shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._ui.view.highlight import Budget

_MARKUP = "`*_[<~\\&"


class PlanTable:
    def __init__(
        self, glyphs: Glyphs, budget: Budget, text: Prose, lines: range, cells: int, *, is_raw: bool
    ) -> None:
        self._glyphs = glyphs
        self._budget = budget
        self._lines = lines
        self._cells = cells
        self._is_raw = is_raw
        self._texts = {at: split_cells(with_hidden_shown(text.lines[at]).expandtabs(4)) for at in lines}
        self._aligns = self._texts.pop(lines[1])
        columns = [
            [self._measured(cell or "") for cell in column] for column in zip_longest(*self._texts.values())
        ]
        self._widths = fitted_widths(columns, cells)

    def rows(self, at: int) -> Iterator[Line]:
        glyphs = self._glyphs
        if at == self._lines[1]:
            return iter([rule(self._widths or [self._cells], glyphs)])
        cells = list(map(self._styled, self._texts[at]))
        if at == self._lines[0]:
            cells = [restyle(cell, "bold") for cell in cells]
        if self._widths:
            return row_lines(cells, self._widths, self._aligns, glyphs.side)
        if at == self._lines[0]:
            between: Line = [("border", f" {glyphs.side} ", None)]
            return wrap([piece for cell in cells for piece in (*between, *cell)][1:], self._cells)
        return self._listed(cells)

    def _listed(self, cells: list[Line]) -> Iterator[Line]:
        lead = f"{self._glyphs.bullet} "
        for name, cell in zip_longest(self._texts[self._lines[0]], cells):
            label = plain(self._styled(name or ""))
            if cell:
                named: Line = [("muted", f"{label}: " if label else "", None), *cell]
                rows = wrap(named, self._cells - 2, hang=2)
                yield from indent(rows, [("muted", lead, None)], [("", "    ", None)])
                lead = "  "
        if lead != "  ":  # Every line has a row, even one of empty cells.
            yield []

    def _measured(self, cell: str) -> str:
        """Near enough to what is drawn, without parsing every cell of a long table."""
        bare = cell if self._is_raw else cell.replace("`", "").replace("**", "")
        return safe(plain(with_breaks([("", bare, None)], "\n")))

    def _styled(self, cell: str) -> Line:
        if not cell:
            return []
        if self._is_raw or not any(mark in cell for mark in _MARKUP):
            return [("", cell, None)]
        from asktui._ui.view.markdown import inline_markdown

        try:
            return with_breaks(self._budget.spend(lambda: inline_markdown(cell)), "\n")
        except TimeoutError:
            return [("", cell, None)]
