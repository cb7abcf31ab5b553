"""One whole screen: its panes, their places, and their rows."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from asktui._dialog.scrolling import Seen
from asktui._dialog.targets import Target
from asktui._record import Record
from asktui._text import width
from asktui._view.lines import Line


class Pane(Record):
    """Every line is exactly `cells` wide, its part of the border included."""

    x: int = 0
    y: int = 0
    cells: int = 0
    lines: Sequence[Line] = ()


class Frame(Record):
    head: Pane
    options: Pane
    preview: Pane
    foot: Pane
    seen: Seen

    def rows(self) -> list[Line]:
        return compose([self.head, self.options, self.preview, self.foot])

    def target_at(self, x: int, y: int) -> tuple[Target | None, int]:
        """What is in a cell, and how many cells into it that is."""
        rows = self.rows()
        column = began = 0
        last = None
        for _, text, target in rows[y] if 0 <= y < len(rows) else ():
            if text and target != last:
                began, last = column, target
            column += width(text)
            if x < column:
                return target, x - began
        return None, 0


def compose(panes: Iterable[Pane]) -> list[Line]:
    rows: list[Line] = []
    for pane in sorted(panes, key=lambda pane: pane.x):
        rows += [[]] * (pane.y + len(pane.lines) - len(rows))
        for y, line in enumerate(pane.lines, pane.y):
            rows[y] = rows[y] + line
    return rows


def caret_in(rows: list[Line]) -> tuple[int, int] | None:
    for y, row in enumerate(rows):
        for at, (style, _, _) in enumerate(row):
            if style == "caret":
                return sum(width(text) for _, text, _ in row[:at]), y
    return None
