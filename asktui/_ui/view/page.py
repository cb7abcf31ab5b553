"""Which rows of a text are on the reader's page. Only lines near it are looked at, wherever it is."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice

from asktui._ui.dialog.reading import Page, Position, Reading
from asktui._ui.view.lines import LazyLines

_ALL = 1 << 30


class Pagination:
    def __init__(self, reading: Reading, rows_of: Callable[[int], LazyLines], height: int) -> None:
        self._reading, self._rows_of, self._height = reading, rows_of, height
        self._count = len(reading.text.lines)

    def find(self, *, editing: bool) -> tuple[Page, list[Position]]:
        """While the cursored line has a field under it, its end matters more than its start."""
        reading, height = self._reading, self._height
        shown = self._from(self._top(editing), height + 1)
        if len(shown) < height:
            shown = self._from(self._back((self._count, 0), height), height)
        beyond, shown = shown[height] if len(shown) > height else None, shown[:height]
        whole = [at for at, row in shown if row == 0 and not (beyond and beyond[0] == at)] or [shown[0][0]]
        cursor = reading.cursor
        if reading.aim in ("from top", "before top"):
            cursor = max(whole[0], min(cursor, whole[-1]))
        return Page(shown[0], beyond, cursor, reading.skip), shown

    def _top(self, editing: bool) -> Position:
        reading, height, cursor = self._reading, self._height, self._reading.cursor
        line, row = reading.top
        top = (line, min(row, self._rows_of(line).count_up_to(row + 1) - 1))
        if reading.aim == "to end":
            return self._back((self._count, 0), height)
        if reading.aim == "before top" or reading.shift < 0:
            return self._back(top, -reading.shift or height)
        if reading.aim == "from top":
            return self._from(top, reading.shift + 1)[-1]
        rows = self._rows_of(cursor).count_up_to(height + 1)
        if rows > height:
            return self._back((cursor + 1, 0), height) if editing else top if line == cursor else (cursor, 0)
        near = top <= (cursor, 0) and cursor - line < height
        if near and (cursor, rows - 1) in self._from(top, height):
            return top
        if reading.aim == "around cursor" and not editing:
            return self._back((cursor, 0), min(height // 3, height - rows))
        return (cursor, 0) if cursor <= line else self._back((cursor + 1, 0), height)

    def _from(self, top: Position, count: int) -> list[Position]:
        return list(islice(self._onwards(*top), count))

    def _onwards(self, line: int, row: int) -> Iterator[Position]:
        for at in range(line, self._count):
            rows = self._rows_of(at)
            while rows.count_up_to(row + 1) > row:
                yield at, row
                row += 1
            row = 0

    def _back(self, start: Position, rows: int) -> Position:
        line, row = start
        while rows > row and line > 0:
            line, rows = line - 1, rows - row
            row = self._rows_of(line).count_up_to(_ALL)
        return line, max(0, row - rows)
