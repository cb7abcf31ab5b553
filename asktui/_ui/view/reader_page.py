"""One page of the reader: the text's rows with their margin, and under them what was said about them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, islice

from asktui._model.documents.display import ChangeDisplay
from asktui._model.text import safe, width
from asktui._ui.dialog.notes import Note
from asktui._ui.dialog.reading import Page, Position, Reading
from asktui._ui.dialog.targets import TextLine
from asktui._ui.view.canvas import Canvas
from asktui._ui.view.lines import MARKER, LazyLines, Line, fit, plain, with_ranges
from asktui._ui.view.page import Pagination

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._model.documents.change import FileChange
    from asktui._ui.view.change_rows import ChangeRows
    from asktui._ui.view.passages import Passages

_MOST_SEARCHED_ROWS = 5000
_POINTER_CELLS = 1


class ReaderPage:
    def __init__(self, canvas: Canvas, reading: Reading, cells: int, height: int) -> None:
        self._canvas = canvas
        self._reading = reading
        self._display = reading.display
        self._cells = cells
        self._height = height
        self._drawn = _drawer(canvas, reading, cells - _POINTER_CELLS)
        self._has_notes = bool(reading.notes.threads or canvas.sheet.remarks.count or reading.edited)
        self._notes: dict[int, list[Note]] = {}  # By the start of their file.
        self._rows: dict[int, LazyLines] = {}
        self._rows_above = 0  # Before the text's first row stands what has no place in it.

    def lines(self) -> list[Line]:
        if self._reading.aim == "to match":
            self._aim_at_match()
        page, shown = self._find_page()
        self._canvas.seen.page = page.replace(files=self._files_in(shown))
        # On the cursored line's first row, or the nearest to that in view.
        own_row = self._first_own_row(page.cursor)
        at_cursor = (position for position in shown if position[0] == page.cursor)
        pointed = min(at_cursor, key=lambda position: abs(position[1] - own_row), default=None)
        lines = []
        for at, row in shown:
            (body,) = self._rows_of(at).take(row, 1)
            margin = self._margin(at, row, is_pointed=(at, row) == pointed)
            lines.append(fit(margin + body, self._cells + 1, TextLine(at)))
        return lines

    def _find_page(self) -> tuple[Page, list[Position]]:
        reading = self._reading
        page, shown = Pagination(reading, self._rows_of, self._height).find()
        if not reading.skip:
            return page, shown
        reach = max(0, *(self._drawn.overhang(at) for at, _ in shown))
        if reading.skip <= reach:
            return page, shown
        reading.skip = reach
        self._rows.clear()
        return Pagination(reading, self._rows_of, self._height).find()

    def _aim_at_match(self) -> None:
        """It may lie off to the side of a line that is cut, or far down in one that is wrapped."""
        reading = self._reading
        reading.aim = "around cursor"
        reading.skip = 0
        rows = islice(self._drawn.rows(reading.cursor, 0), _MOST_SEARCHED_ROWS)
        found = next((at for at, row in enumerate(rows) if _matches(row, reading.query)), None)
        if found is None:
            whole = self._drawn.cut_line(reading.cursor)
            for start, _ in _matches(whole, reading.query)[:1]:
                reading.skip = max(0, width(plain(whole)[:start]) - self._cells // 3)
        elif found > self._height // 2:
            reading.top = (reading.cursor, self._first_own_row(reading.cursor) + found - 2)
            reading.aim = "from top"

    def _files_in(self, shown: list[Position]) -> list[FileChange]:
        if not isinstance(self._display, ChangeDisplay):
            return []
        return self._display.files_opened_among({at for at, _ in shown})

    def _first_own_row(self, at: int) -> int:
        if at:
            return 0
        self._rows_of(0)
        return self._rows_above

    def _margin(self, at: int, row: int, *, is_pointed: bool) -> Line:
        glyphs = self._canvas.glyphs
        own_row = self._first_own_row(at)
        numbers = self._drawn.numbers(at)
        if row != own_row:
            numbers = " " * len(numbers)
        bar_style = self._bar_style(at) if row >= own_row else ""
        margin: Line = [
            ("current", glyphs.pointer + numbers, None) if is_pointed else ("muted", f" {numbers}", None),
            (bar_style, glyphs.side if bar_style else " ", None),
        ]
        if is_pointed and not self._canvas.dialog.mode.editor:
            return [MARKER, *margin]
        return margin

    def _bar_style(self, at: int) -> str:
        reading = self._reading
        row_of = self._display.row_showing
        if reading.anchor is not None:
            first, last = reading.selection
            if row_of(first) <= at <= row_of(last):
                return "current"
        if not self._has_notes:
            return ""
        covering = [note for note in self._notes_near(at) if row_of(note.first) <= at <= row_of(note.last)]
        if any(note.spot for note in covering):
            return "warning"
        return "border" if covering else ""

    def _notes_near(self, at: int) -> list[Note]:
        display = self._display
        start = display.text.part_at(at).at if isinstance(display, ChangeDisplay) else 0
        if start not in self._notes:
            self._notes[start] = [note for note in self._reading.notes.near(at) if display.shows(note.last)]
        return self._notes[start]

    def _rows_of(self, at: int) -> LazyLines:
        if at not in self._rows:
            query = self._reading.query
            own = self._drawn.rows(at, self._reading.skip)
            if query:
                own = LazyLines(with_ranges(row, _matches(row, query), "match") for row in own)
            self._rows[at] = self._with_notes(at, own) if self._has_notes else own
        return self._rows[at]

    def _with_notes(self, at: int, own: LazyLines) -> LazyLines:
        from asktui._ui.view.note_lines import NoteLines

        cells = self._cells - _POINTER_CELLS - len(self._drawn.numbers(at)) - 1
        drawn = NoteLines(self._canvas, self._reading, cells, self._height)
        above = list(drawn.without_place()) if at == 0 else []
        if at == 0:
            self._rows_above = len(above)
        return LazyLines(chain(above, own, drawn.under(list(self._notes_under(at)))))

    def _notes_under(self, at: int) -> Iterator[Note]:
        """With a comment that is being written, and has no words yet."""
        reading = self._reading
        notes = self._notes_near(at)
        spot = reading.edited.spot if reading.edited else None
        if spot and all(note.spot != spot for note in notes) and (lines := reading.notes.lines_of(spot)):
            notes = [*notes, Note(*lines, spot, None)]
        return (note for note in notes if self._display.row_showing(note.last) == at)


def _drawer(canvas: Canvas, reading: Reading, cells: int) -> ChangeRows | Passages:
    if isinstance(reading.display, ChangeDisplay):
        from asktui._ui.view.change_rows import ChangeRows

        return ChangeRows(canvas, reading.display, reading.notes, cells)
    from asktui._ui.view.passages import Passages

    return Passages(canvas.look, reading.display.text, cells)


def _matches(row: Line, query: str) -> list[tuple[int, int]]:
    flags = re.IGNORECASE if query == query.lower() else 0
    return [match.span() for match in re.finditer(re.escape(safe(query[:200])), plain(row), flags)]
