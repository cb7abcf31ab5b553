"""One whole screen: its panes, their places, and their rows."""

from __future__ import annotations

from asktui._text import width

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from asktui._rules.dialog import Target
    from asktui._view.lines import Line

    Placed = Iterable[tuple[int, int, "Pane"]]


class Pane:
    def __init__(self, cells: int, lines: list[Line]) -> None:
        """Every line is exactly `cells` wide, its part of the border included."""
        self.cells, self.lines = cells, lines


class Frame:
    def __init__(self, head: Pane, options: Pane, preview: Pane, foot: Pane) -> None:
        self.head, self.options, self.preview, self.foot = head, options, preview, foot

    def rows(self) -> list[Line]:
        """The screen, with the panes where prompt_toolkit's layout also puts them."""
        body = len(self.head.lines)
        return compose(
            [
                (0, 0, self.head),
                (0, body, self.options),
                (self.options.cells, body, self.preview),
                (0, body + len(self.options.lines), self.foot),
            ]
        )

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


def compose(placed: Placed) -> list[Line]:
    rows: list[Line] = []
    for _, top, pane in sorted(placed, key=lambda place: place[:2]):
        rows += [[]] * (top + len(pane.lines) - len(rows))
        for y, line in enumerate(pane.lines, top):
            rows[y] = rows[y] + line
    return rows


def caret_in(rows: list[Line]) -> tuple[int, int] | None:
    for y, row in enumerate(rows):
        for at, (style, _, _) in enumerate(row):
            if style == "caret":
                return sum(width(text) for _, text, _ in row[:at]), y
    return None
