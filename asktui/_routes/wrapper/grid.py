"""One of a terminal's two screens: rows of cells, and a cursor."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from asktui._model.text import is_narrow
from asktui._routes.wrapper.pen import switch_pen

SECOND_HALF = ""  # The cell that a wide character covers too: "a茶" is ["a", "茶", SECOND_HALF].


class GridRow:
    __slots__ = ("cells", "changed", "pens", "wraps_at")

    def __init__(self, columns: int, pen: str = "") -> None:
        self.cells = [" "] * columns
        self.pens = [pen] * columns
        self.wraps_at = 0  # If its text goes on in the next row, the column where that stopped.
        self.changed = True  # Since the real terminal last showed it.

    def put(self, x: int, cells: Sequence[str], pen: str) -> None:
        own = self.cells
        end = x + len(cells)
        # A wide character that loses one half loses the other too.
        if own[x] == SECOND_HALF:
            own[x - 1] = " "
        if end < len(own) and own[end] == SECOND_HALF:
            own[end] = " "
        own[x:end] = cells
        self.pens[x:end] = [pen] * len(cells)
        self.changed = True
        if 0 < self.wraps_at < end:
            self.wraps_at = end

    def erase(self, start: int, end: int, pen: str) -> None:
        end = min(end, len(self.cells))
        if start >= end:
            return
        self.put(start, " " * (end - start), pen)
        if end == len(self.cells):
            self.wraps_at = 0

    def insert_blanks(self, x: int, count: int, pen: str) -> None:
        """The cells that fall off the end are erased, and come round as the blanks."""
        columns = len(self.cells)
        first_lost = max(columns - count, x)
        self.erase(first_lost, columns, pen)
        if self.cells[x] == SECOND_HALF:
            self.erase(x, x + 1, pen)
        self._rotate(x, first_lost)

    def delete(self, x: int, count: int, pen: str) -> None:
        """The cells are erased, and go round to the end."""
        self.erase(x, x + count, pen)
        self._rotate(x, x + count)

    def _rotate(self, start: int, middle: int) -> None:
        self.cells[start:] = self.cells[middle:] + self.cells[start:middle]
        self.pens[start:] = self.pens[middle:] + self.pens[start:middle]

    def resize(self, columns: int) -> None:
        self.erase(columns, columns + 1, "")  # Or a wide character might be cut in two.
        if columns == len(self.cells):
            return
        added = max(0, columns - len(self.cells))
        self.cells = self.cells[:columns] + [" "] * added
        self.pens = self.pens[:columns] + [""] * added
        self.wraps_at = 0

    def start_of_character(self, x: int) -> int:
        return x - 1 if x > 0 and self.cells[x] == SECOND_HALF else x

    def text(self) -> str:
        """With a line feed, unless it goes on in the next row."""
        if self.wraps_at:
            return "".join(self.cells[: self.wraps_at])
        return "".join(self.cells).rstrip(" ") + "\n"

    def encoded(self, *, placed: bool) -> str:
        """What draws it, from and back to the plain pen, up to its last cell that shows anything.

        If `placed`, no cell's column depends on how wide the terminal takes another to be. If not, it is
        running text, and a row that wraps keeps its blanks up to there.
        """
        runs_on = self.wraps_at > 0 and not placed
        pens = self.pens[: self.wraps_at] if runs_on else self.pens
        parts = []
        current_pen = ""
        start = 0
        for pen, run in groupby(pens):
            end = start + len(list(run))
            text = "".join(self.cells[start:end])
            if placed and not is_narrow(text):
                text = "".join(map(self._placed, range(start, end)))
            if end == len(self.cells) and not pen and not runs_on:
                text = text.rstrip(" ")
            parts.append(switch_pen(current_pen, pen))
            parts.append(text)
            current_pen = pen
            start = end
        parts.append(switch_pen(current_pen, ""))
        return "".join(parts)

    def _placed(self, x: int) -> str:
        """A cell, and where its width is open to doubt, a move to the next."""
        cell = self.cells[x]
        if cell.isascii():
            return cell
        following = x + 1
        if following < len(self.cells) and self.cells[following] == SECOND_HALF:
            following += 1
        return f"{cell}\x1b[{following + 1}G"


class SavedCursor(NamedTuple):
    x: int
    y: int
    pen: str


NOTHING_SAVED = SavedCursor(0, 0, "")


class Grid:
    def __init__(self, columns: int, height: int) -> None:
        self.columns = columns
        self.rows = [GridRow(columns) for _ in range(height)]
        self.x = 0  # It is `columns` while the next character would wrap.
        self.y = 0
        self.deepest = 0  # The lowest row that a line feed has reached.
        self.saved = NOTHING_SAVED

    def move(self, x: int, y: int) -> None:
        """As near as the screen allows."""
        self.x = max(0, min(x, self.columns - 1))
        self.y = max(0, min(y, len(self.rows) - 1))

    def erase_rows(self, start: int, end: int, pen: str) -> None:
        self.rows[start:end] = self._blanks_for(self.rows[start:end], pen)

    def scroll_up(self, top: int, bottom: int, count: int, pen: str) -> list[GridRow]:
        """Rows `top` to `bottom`, both included. Returns those that leave."""
        rows = self.rows[top : bottom + 1]
        gone = rows[:count]
        self.rows[top : bottom + 1] = rows[count:] + self._blanks_for(gone, pen)
        return gone

    def scroll_down(self, top: int, bottom: int, count: int, pen: str) -> None:
        rows = self.rows[top : bottom + 1]
        gone = rows[-count:]
        self.rows[top : bottom + 1] = self._blanks_for(gone, pen) + rows[:-count]

    def resize(self, columns: int, height: int) -> None:
        """With no reflow, since a program draws again what it cares for. The cursor's row stays in view."""
        first_kept = max(0, self.y + 1 - height)
        self.rows = self.rows[first_kept : first_kept + height]
        for row in self.rows:
            row.resize(columns)
        self.columns = columns
        self.rows += [GridRow(columns) for _ in range(height - len(self.rows))]
        self.move(self.x, self.y - first_kept)

    def _blanks_for(self, rows: list[GridRow], pen: str) -> list[GridRow]:
        return [GridRow(self.columns, pen) for _ in rows]
