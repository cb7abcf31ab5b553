"""Which rows of a text are on the reader's page. Only lines near it are looked at, wherever it is."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice

from asktui._ui.dialog.reading import Page, Position, Reading
from asktui._ui.view.lines import LazyLines

_ALL = 1 << 30


class Pagination:
    def __init__(self, reading: Reading, rows_of: Callable[[int], LazyLines], height: int) -> None:
        self._reading = reading
        self._display = reading.display
        self._rows_of = rows_of
        self._height = height

    def find(self) -> tuple[Page, list[Position]]:
        reading = self._reading
        height = self._height
        shown = self._from(self._top(), height + 1)
        if len(shown) < height:
            shown = self._from(self._ending_with(self._display.last), height)
        beyond = shown.pop() if len(shown) > height else None

        cursor = reading.cursor
        if reading.aim in ("from top", "before top"):
            whole = [at for at, row in shown if row == 0 and not (beyond and beyond[0] == at)]
            cursor = max(whole[0], min(cursor, whole[-1])) if whole else shown[0][0]
            if reading.cursor == shown[0][0] and not reading.shift and reading.aim == "from top":
                cursor = reading.cursor  # Part of the way down one tall line.
        return Page(shown[0], beyond, cursor, reading.skip, height, ()), shown

    def _top(self) -> Position:
        reading = self._reading
        line = self._display.nearest(reading.top[0])
        top = (line, self._rows_of(line).count_up_to(reading.top[1] + 1) - 1)
        if reading.aim == "to end":
            return self._ending_with(self._display.last)
        if reading.aim == "cursor on top":
            return reading.cursor, 0
        if reading.aim == "before top":
            return self._back(top, self._height)
        if reading.shift < 0:
            return self._back(top, -reading.shift)
        if reading.aim == "from top":
            return self._from(top, reading.shift + 1)[-1]
        return self._with_cursor_in_view(top)

    def _with_cursor_in_view(self, top: Position) -> Position:
        """While the cursored line has a field under it, its end matters more than its start."""
        reading = self._reading
        height = self._height
        cursor = reading.cursor
        rows = self._rows_of(cursor).count_up_to(height + 1)
        if rows > height:
            if reading.edited:
                return self._around_field(cursor)
            return top if top[0] == cursor else (cursor, 0)
        if top <= (cursor, 0) and (cursor, rows - 1) in self._from(top, height):
            return top
        if reading.aim == "around cursor" and not reading.edited:
            return self._back((cursor, 0), min(height // 3, height - rows))
        return (cursor, 0) if cursor <= top[0] else self._ending_with(cursor)

    def _around_field(self, at: int) -> Position:
        for row, line in enumerate(self._rows_of(at)):
            if any(style == "caret" for style, _, _ in line):
                return at, max(0, row + 1 - self._height * 2 // 3)
        return self._ending_with(at)

    def _from(self, top: Position, count: int) -> list[Position]:
        return list(islice(self._onwards(*top), count))

    def _onwards(self, first: int, row: int) -> Iterator[Position]:
        at: int | None = first
        while at is not None:
            rows = self._rows_of(at)
            while rows.count_up_to(row + 1) > row:
                yield at, row
                row += 1
            row = 0
            at = self._display.after(at)

    def _ending_with(self, at: int) -> Position:
        return self._back((at, self._rows_of(at).count_up_to(_ALL)), self._height)

    def _back(self, start: Position, rows: int) -> Position:
        at, row = start
        while rows > row and (before := self._display.before(at)) is not None:
            rows -= row
            at = before
            row = self._rows_of(at).count_up_to(_ALL)
        return at, max(0, row - rows)
