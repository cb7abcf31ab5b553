"""The options pane: the filter, the rows around the cursor, and the note."""

from asktui._answers.rows import NoteRow, OptionRow
from asktui._dialog.targets import LIST, RowArea
from asktui._text import clip, fitting
from asktui._view.canvas import SIGN_FROM, Canvas
from asktui._view.items import Items, field_lines
from asktui._view.lines import LazyLines, Line, fit, indent, plain, wrap_text
from asktui.keybindings import InList

_NOTE = "  note: "
_PREVIEW_ROWS = 8
_FEW = 9  # More options than this have to scroll anyway.


class Options:
    """Only rows in view are looked at, so a key costs the same with 4 options or 10,000."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self._dialog, self._items = canvas, canvas.dialog, Items(canvas)
        self._filter = canvas.dialog.editor_of(OptionRow)

    def lines(self, cells: int, height: int, *, inline_previews: bool) -> list[Line]:
        search = [self._search(cells)] if self._filter else []
        note = self._note(cells, height - len(search))
        room = height - len(search) - len(note)
        return [*search, *(self._list(cells, room, inline_previews) if room > 0 else []), *note]

    def _list(self, cells: int, height: int, inline_previews: bool) -> list[Line]:
        """It grows from the cursored row: up to where the top last was, then down, then up again.

        So with rows 2 to 5 in view, moving from 5 to 6 shows 3 to 6, and moving from 5 to 4 scrolls nothing.
        """
        dialog, seen = self._dialog, self._canvas.seen
        count, cursor = max(len(self._canvas.rows), 1), dialog.cursor
        room = height - (height >= SIGN_FROM)
        brief = self._is_crowded(cells, height, inline_previews)
        laid: dict[int, list[Line]] = {}

        def item(at: int) -> list[Line]:
            if at not in laid:
                laid[at] = self._resting(at, cells, height, brief)
            return laid[at]

        others = sum(len(item(at)) for at in range(count) if at != cursor) if count <= height else height
        laid[cursor] = self._items.cursored(
            cells, room, height - others if inline_previews else None, spaced=not brief
        )
        if count <= height and others + len(item(cursor)) <= height:
            seen.rows_in_view = count
            return [line for at in range(count) for line in item(at)]
        wanted = min(dialog.scrolling.list_tops.get(dialog.sheet.tab, 0), cursor)
        top, lines = cursor, list(item(cursor))
        while top > wanted and len(lines) + len(item(top - 1)) <= room:
            top -= 1
            lines[:0] = item(top)
        end = cursor + 1
        while end < count and len(lines) < room:
            lines += item(end)
            end += 1
        while top > 0 and len(lines) + len(item(top - 1)) <= room:
            top -= 1
            lines[:0] = item(top)
        below = count - end + (len(lines) > room)
        if top > 0 and len(lines) < room:
            lines[:0] = item(top - 1)[len(lines) - room :]
        seen.list_top, seen.rows_in_view, seen.more_rows = top, max(1, count - below - top), below > 0
        if height < SIGN_FROM and any(isinstance(area, RowArea) for area in seen.overflows):
            return lines[:room]  # The margin is taken by the row's own arrows.
        lines = self._canvas.signed(LIST, lines[:room], top, below, cells, height)
        return lines if below or height < SIGN_FROM else [lines[-1], *lines[:-1]]

    def _is_crowded(self, cells: int, height: int, inline_previews: bool) -> bool:
        """Whether to describe only the cursored option: seeing what there is to choose from comes first."""
        sheet, rows = self._canvas.sheet, len(self._canvas.rows)
        if sheet.reviewing:
            return 3 * rows > height
        options = rows if self._filter else len(sheet.question.options)
        if options > max(height - 2, _FEW):
            return inline_previews
        need = sum(len(self._resting(at, cells, height, False)) for at in range(options))
        return need + 1 + _PREVIEW_ROWS * inline_previews > height

    def _resting(self, at: int, cells: int, height: int, brief: bool) -> list[Line]:
        sheet, row, known = self._canvas.sheet, self._canvas.rows[at], self._canvas.look.option_lines
        if not isinstance(row, OptionRow):
            return self._items.resting(at, cells, height, brief=brief)
        key = (sheet.tab, at, row.index, row.selected(sheet), not self._filter, cells, height, brief)
        if key not in known:
            if len(known) > 1000:
                known.clear()
            known[key] = self._items.resting(at, cells, height, brief=brief)
        return known[key]

    def _search(self, cells: int) -> Line:
        tally = f" {len(self._canvas.rows)}/{len(self._canvas.sheet.question.options)}"
        field = field_lines(self._canvas, OptionRow, "Filter", cells - 2 - len(tally), 1)[0]
        return [("current", "/ ", None), *fit(field, cells - 2 - len(tally)), ("muted", tally, None)]

    def _note(self, cells: int, height: int) -> list[Line]:
        dialog = self._dialog
        if dialog.sheet.reviewing:
            return []
        hanging: Line = [("", " " * len(_NOTE), None)]
        inner = cells - len(_NOTE)
        if dialog.editor_of(NoteRow):
            room = max(1, min(height - 1, max(3, height // 2)))
            lines = field_lines(self._canvas, NoteRow, "Anything to add?", inner, room)
            return list(indent(lines, [("current", _NOTE, None)], hanging))
        note, room = dialog.sheet.reply.note.strip(), min(3, height // 2)
        if not note or room < 1:
            return []
        *lines, last = LazyLines(wrap_text(note, inner)).take(0, room + 1)
        if len(lines) == room:
            ellipsis, text = self._canvas.glyphs.ellipsis, plain(lines.pop())
            last = [
                ("", clip(text[: fitting(text, inner - len(ellipsis))] + ellipsis, inner, ellipsis), None)
            ]
        shown = indent([*lines, last], [("muted", _NOTE, None)], hanging)
        return [fit(line, cells, InList.note) for line in shown]
