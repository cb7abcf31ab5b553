"""One of a terminal's two screens: rows of cells, and a cursor."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from asktui._model.text import is_narrow
from asktui._routes.wrapper.pen import switch_pen


class GridRow:
    """The second cell of a wide character is empty."""

    __slots__ = ("cells", "changed", "pens", "wraps")

    def __init__(self, columns: int, pen: str = "") -> None:
        self.cells, self.pens = [" "] * columns, [pen] * columns
        self.wraps = 0  # If its text goes on in the next row, the column where that stopped.
        self.changed = True  # Since the real terminal last showed it.

    def put(self, x: int, cells: Sequence[str], pen: str) -> None:
        end, own = x + len(cells), self.cells
        if not own[x]:
            own[x - 1] = " "
        if end < len(own) and not own[end]:
            own[end] = " "
        own[x:end], self.pens[x:end], self.changed = cells, [pen] * len(cells), True
        self.wraps = self.wraps and max(self.wraps, end)

    def erase(self, start: int, end: int, pen: str) -> None:
        end = min(end, len(self.cells))
        if start < end:
            self.put(start, " " * (end - start), pen)
            self.wraps *= end < len(self.cells)

    def shift(self, x: int, count: int, pen: str) -> None:
        """Insert blanks at a column, or with a negative count, delete cells there."""
        columns, size = len(self.cells), min(abs(count), len(self.cells) - x)
        if count > 0:
            self.erase(columns - size, columns, pen)
            if not self.cells[x]:
                self.erase(x, x + 1, pen)
        else:
            self.erase(x, x + size, pen)
        turn = -size if count > 0 else size
        for line in (self.cells, self.pens):
            line[x:] = line[x:][turn:] + line[x:][:turn]

    def resize(self, columns: int) -> None:
        self.erase(columns, columns + 1, "")
        more = columns - len(self.cells)
        self.cells, self.pens = self.cells[:columns] + [" "] * more, self.pens[:columns] + [""] * more
        self.wraps *= not more

    def text(self) -> str:
        """With a line feed, unless it goes on in the next row."""
        return "".join(self.cells[: self.wraps]) if self.wraps else "".join(self.cells).rstrip(" ") + "\n"

    def encoded(self, *, placed: bool) -> str:
        """Up to its last cell that shows anything.

        If `placed`, no cell's column depends on another's width.
        """
        parts, current, x = list[str](), "", 0
        runs = [
            (pen, len(list(run))) for pen, run in groupby(self.pens[: None if placed else self.wraps or None])
        ]
        for pen, length in runs:
            cells = self.cells[x : x + length]
            text = "".join(cells)
            if placed and not is_narrow(text):
                text = "".join(
                    cell if cell.isascii() else f"{cell}\x1b[{self._next_column(at)}G"
                    for at, cell in enumerate(cells, x)
                )
            x += length
            if x == len(self.cells) and not pen and (placed or not self.wraps):
                text = text.rstrip(" ")
            parts += (switch_pen(current, pen), text)
            current = pen
        return "".join(parts) + switch_pen(current, "")

    def _next_column(self, x: int) -> int:
        return x + 2 + (self.cells[x + 1 : x + 2] == [""])


class Grid:
    def __init__(self, columns: int, height: int) -> None:
        self.columns, self.rows = columns, [GridRow(columns) for _ in range(height)]
        self.x = self.y = 0  # `x` is `columns` while the next character would wrap.
        self.deepest = 0  # The lowest row that a line feed has reached.
        self.saved = (0, 0, "")  # The cursor and the pen, as DECSC keeps them.

    def move(self, x: int, y: int) -> None:
        self.x, self.y = max(0, min(x, self.columns - 1)), max(0, min(y, len(self.rows) - 1))

    def erase_rows(self, start: int, end: int, pen: str) -> None:
        self.rows[start:end] = [GridRow(self.columns, pen) for _ in self.rows[start:end]]

    def scroll(self, top: int, bottom: int, count: int, pen: str) -> list[GridRow]:
        """Rows `top` to `bottom` move up, or with a negative count, down. Returns those that leave."""
        rows = self.rows[top : bottom + 1]
        blanks = [GridRow(self.columns, pen) for _ in rows[: abs(count)]]
        kept, gone = (
            (rows[count:] + blanks, rows[:count]) if count > 0 else (blanks + rows[:count], rows[count:])
        )
        self.rows[top : bottom + 1] = kept
        return gone

    def resize(self, columns: int, height: int) -> None:
        """With no reflow, since a program draws again what it cares for. The cursor's row stays in view."""
        gone = max(0, self.y + 1 - height)
        self.rows = self.rows[gone : gone + height]
        for row in self.rows:
            row.resize(columns)
        self.columns = columns
        self.rows += [GridRow(columns) for _ in range(height - len(self.rows))]
        self.move(self.x, self.y - gone)
