"""The options pane: the filter, the rows around the cursor, and the note."""

from asktui._model.answers.rows import NoteRow, OptionRow, OtherRow
from asktui._model.text import clip, fitting
from asktui._ui.dialog.targets import LIST, RowArea
from asktui._ui.view.canvas import SIGN_FROM, Canvas
from asktui._ui.view.items import Items, field_lines
from asktui._ui.view.lines import LazyLines, Line, fit, indent, plain, wrap_text
from asktui._ui.view.room import Needs
from asktui.keybindings import InList

_NOTE = "  note: "
_FEW = 11  # Of more rows than this, few are in view with or without their descriptions.
_TALLEST = 100


class Options:
    """Only rows in view are looked at, so a key costs the same with 4 options or 10,000."""

    def __init__(self, canvas: Canvas, cells: int, *, inline_previews: bool) -> None:
        self._canvas, self._dialog, self._items = canvas, canvas.dialog, Items(canvas)
        self._cells, self._inline_previews = cells, inline_previews
        self._filter = canvas.dialog.editor_of(OptionRow)
        self._count = max(len(canvas.rows), 1)
        self._known: dict[tuple[int, int], list[Line]] = {}

    def needs(self, rows: int, preview_rows: int) -> Needs:
        if self._count > min(rows, _TALLEST):
            return Needs(*[max(self._count, rows)] * 4)
        labels, whole = self._heights(0), self._heights(_TALLEST)
        described = [full - label for label, full in zip(labels, whole, strict=True) if full > label]
        some = sum(labels) + len(described) + min(max(described, default=1) - 1, 2)
        least, most = sum(whole), sum(whole) + self._gaps(labels, whole)
        if self._inline_previews:
            return Needs(sum(labels), some, least + preview_rows, most + preview_rows)
        return Needs(sum(labels), some, max(least, preview_rows), max(most, preview_rows))

    def lines(self, height: int, *, airy: bool) -> list[Line]:
        search = [self._search(self._cells)] if self._filter else []
        note = self._note(self._cells, height - len(search))
        room = height - len(search) - len(note)
        if room < 1:
            return [*search, *note]
        fits = not self._canvas.sheet.reviewing and self._count <= room and sum(self._heights(0)) <= room
        return [*search, *(self._fitted(room, airy) if fits else self._scrolled(room)), *note]

    def _fitted(self, height: int, airy: bool) -> list[Line]:
        """Every label, the cursored description, a row of each other, the preview, the rest, and air."""
        cursor, seen, labels, whole = (
            self._dialog.cursor,
            self._canvas.seen,
            self._heights(0),
            self._heights(_TALLEST),
        )
        given, others = list(labels), [at for at in range(self._count) if at != cursor]

        def one_more_each() -> bool:
            short = [at for at in others if given[at] < whole[at]][: height - sum(given)]
            for at in short:
                given[at] += 1
            return bool(short)

        own = None
        if self._inline_previews and isinstance(self._dialog.row, OptionRow):
            own = given[cursor] = min(whole[cursor], given[cursor] + height - sum(given))
            one_more_each()
        cursored = self._items.cursored(self._cells, given[cursor] + height - sum(given), own, spaced=False)
        given[cursor], seen.rows_in_view = len(cursored), self._count
        while one_more_each():
            pass
        # Beside a preview that is cut, these rows would be blank anyway.
        airy |= self._canvas.sheet.has_previews and not self._inline_previews
        gaps = self._gaps(labels, whole)
        gaps *= airy and height - sum(given) >= gaps
        lines: list[Line] = []
        for at in range(self._count):
            described = _TALLEST if given[at] == whole[at] else given[at] - labels[at]
            lines += [*(cursored if at == cursor else self._resting(at, described)), *[[]] * (at < gaps)]
        return lines

    def _gaps(self, labels: list[int], whole: list[int]) -> int:
        """One follows each option. Bare labels read better without."""
        sheet = self._canvas.sheet
        return 0 if labels == whole or sheet.reviewing or self._filter else len(sheet.question.options)

    def _heights(self, described: int) -> list[int]:
        return [len(self._resting(at, described)) for at in range(self._count)]

    def _scrolled(self, height: int) -> list[Line]:
        """It grows from the cursored row: up to where the top last was, then down, then up again.

        So with rows 2 to 5 in view, moving from 5 to 6 shows 3 to 6, and moving from 5 to 4 scrolls nothing.
        """
        dialog, seen, cells = self._dialog, self._canvas.seen, self._cells
        count, cursor = self._count, dialog.cursor
        room = height - (height >= SIGN_FROM)
        brief = 3 * count > height if dialog.sheet.reviewing else self._inline_previews or count <= _FEW
        own, share = None, room
        if self._inline_previews and isinstance(dialog.row, OptionRow):
            own = min(len(self._resting(cursor, _TALLEST)), room - 3 if room > 5 else room)
            share = min(room, own + max(4, (room - own) * 2 // 3))
        cursored = self._items.cursored(cells, share, own, spaced=not brief)

        def item(at: int) -> list[Line]:
            return cursored if at == cursor else self._resting(at, 0 if brief else _TALLEST)

        if count <= height and sum(len(item(at)) for at in range(count)) <= height:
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

    def _resting(self, at: int, described: int) -> list[Line]:
        if (at, described) not in self._known:
            self._known[at, described] = self._lay_out(at, described)
        return self._known[at, described]

    def _lay_out(self, at: int, described: int) -> list[Line]:
        sheet, row, kept = self._canvas.sheet, self._canvas.rows[at], self._canvas.look.option_lines
        if isinstance(row, OtherRow) and self._dialog.editor_of(OtherRow):
            return [[]]  # Its field is drawn in its place, and may hold a long paste.
        option = row.option(sheet) if isinstance(row, OptionRow) else None
        if described and not sheet.reviewing and not (option and option.description):
            return self._resting(at, 0)
        query = self._filter and self._filter.text
        key: tuple[object, ...] = (
            sheet.tab,
            at,
            row.index,
            row.selected(sheet),
            query,
            self._cells,
            described,
        )
        key += (option and (option.label, option.disabled),)  # The inbox's list changes while it is open.
        lines = kept.get(key) if isinstance(row, OptionRow) else None
        if lines is None:
            lines = self._items.resting(at, self._cells, _TALLEST, described)
            if len(kept) > 1000:
                kept.clear()
            if isinstance(row, OptionRow):
                kept[key] = lines
        return lines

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
