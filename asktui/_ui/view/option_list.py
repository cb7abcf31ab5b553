"""The options pane: the filter, the rows around the cursor, and the note."""

from asktui._model.answers.rows import NoteRow, OptionRow, OtherRow
from asktui._model.record import Record
from asktui._model.text import clip, fitting
from asktui._ui.dialog.targets import LIST, RowArea
from asktui._ui.view.canvas import SIGN_FROM, Canvas, rows_above_sign
from asktui._ui.view.items import Items, field_lines
from asktui._ui.view.lines import LazyLines, Line, fit, indent, plain, wrap_text
from asktui.keybindings import InList

_NOTE = "  note: "
_FEW = 11  # Of more rows than this, few are in view with or without their descriptions.
_TALLEST = 100
# How many lines of a description to show.
_LABEL_ONLY = 0
_WHOLE = _TALLEST
_CACHED = 1000


class Needs(Record):
    """Rows for the list and its previews, each figure including the last. None depends on the cursor."""

    labels: int
    described: int  # With the cursored description, and a row of each other.
    whole: int
    airy: int


class Options:
    """Only rows in view are looked at, so a key costs the same with 4 options or 10,000."""

    def __init__(self, canvas: Canvas, cells: int, *, inline_previews: bool, first: int = 0) -> None:
        """With `first`, it has only so many of the rows, and the cursor may be on one of the others."""
        self._canvas = canvas
        self._dialog = canvas.dialog
        self._sheet = canvas.sheet
        self._items = Items(canvas)
        self._cells = cells
        self._inline_previews = inline_previews
        self._filter = canvas.dialog.editor_of(OptionRow)
        self._count = max(first or len(canvas.rows), 1)
        self._cursor = min(canvas.dialog.cursor, self._count - 1)
        self._known: dict[tuple[int, int], list[Line]] = {}

    def needs(self, rows: int, preview_rows: int) -> Needs:
        if self._count > min(rows, _TALLEST):
            too_many = max(self._count, rows)  # It will scroll, so nothing is measured.
            return Needs(too_many, too_many, too_many, too_many)
        labels = self._heights(_LABEL_ONLY)
        wholes = self._heights(_WHOLE)
        descriptions = [whole - label for label, whole in zip(labels, wholes, strict=True) if whole > label]
        # A row of each description, and up to two more for whichever has the cursor.
        rest_of_longest = max(descriptions, default=1) - 1
        described = sum(labels) + len(descriptions) + min(rest_of_longest, 2)
        whole = sum(wholes)
        airy = whole + self._gaps(labels, wholes)
        if self._inline_previews:
            return Needs(sum(labels), described, whole + preview_rows, airy + preview_rows)
        return Needs(sum(labels), described, max(whole, preview_rows), max(airy, preview_rows))

    def lines(self, height: int, *, airy: bool) -> list[Line]:
        search = [self._search()] if self._filter else []
        note = self._note(height - len(search))
        room = height - len(search) - len(note)
        if room < 1:
            listed = []
        elif self._labels_fit(room):
            listed = self._fitted(room, airy)
        else:
            listed = self._scrolled(room)
        return [*search, *listed, *note]

    def _labels_fit(self, height: int) -> bool:
        if self._sheet.reviewing or self._count > height:
            return False
        return sum(self._heights(_LABEL_ONLY)) <= height

    def _fitted(self, height: int, airy: bool) -> list[Line]:
        """Every label is in view, and the lines left over are handed out by need.

        First comes the cursored description, then a line of each other, the preview, the other descriptions
        a line at a time, and last the gaps. For three options, each a label and three lines of description,
        with the cursor on the first:

            height    3         6         8         9         12        15
            lines     1 1 1     4 1 1     4 2 2     4 3 2     4 4 4     4 4 4, and gaps
        """
        cursor = self._cursor
        labels = self._heights(_LABEL_ONLY)
        wholes = self._heights(_WHOLE)
        given = list(labels)

        def unused() -> int:
            return height - sum(given)

        def give_others_a_line() -> bool:
            """From the top, as far as the lines go. False if none was given."""
            wanting = [at for at in range(self._count) if at != cursor and given[at] < wholes[at]]
            served = wanting[: unused()]
            for at in served:
                given[at] += 1
            return bool(served)

        own_rows = None
        if self._has_inline_preview():
            own_rows = min(wholes[cursor], given[cursor] + unused())
            given[cursor] = own_rows
            give_others_a_line()
        cursored = self._cursored(given[cursor] + unused(), own_rows, spaced=False)
        given[cursor] = len(cursored)
        while give_others_a_line():
            pass

        # Beside a preview that is cut, these rows would be blank anyway.
        beside_preview = self._sheet.has_previews and not self._inline_previews
        gaps = self._gaps(labels, wholes)
        has_gaps = (airy or beside_preview) and gaps <= unused()
        lines: list[Line] = []
        for at in range(self._count):
            if at == cursor:
                lines += cursored
            elif given[at] == wholes[at]:
                lines += self._resting(at, _WHOLE)
            else:
                lines += self._resting(at, given[at] - labels[at])
            if has_gaps and at < gaps:
                lines.append([])
        self._canvas.seen.rows_in_view = self._count
        return lines

    def _cursored(self, room: int, own_rows: int | None, *, spaced: bool) -> list[Line]:
        if self._cursor != self._dialog.cursor:
            return self._resting(self._cursor, _WHOLE)[:room]
        return self._items.cursored(self._cells, room, own_rows, spaced=spaced)

    def _has_inline_preview(self) -> bool:
        return self._inline_previews and isinstance(self._dialog.row, OptionRow)

    def _gaps(self, labels: list[int], wholes: list[int]) -> int:
        """One follows each option. Bare labels read better without."""
        if labels == wholes or self._sheet.reviewing or self._filter:
            return 0
        return len(self._sheet.question.options)

    def _heights(self, described: int) -> list[int]:
        return [len(self._resting(at, described)) for at in range(self._count)]

    def _scrolled(self, height: int) -> list[Line]:
        """It grows from the cursored row: up to where the top last was, then down, then up again.

        So with rows 2 to 5 in view, moving from 5 to 6 shows 3 to 6, and moving from 5 to 4 scrolls nothing.
        """
        seen = self._canvas.seen
        count = self._count
        cursor = self._cursor
        room = rows_above_sign(height)
        brief = self._is_brief(height)
        described = _LABEL_ONLY if brief else _WHOLE
        cursored = self._cursored_in_scrolled(room, spaced=not brief)

        def item(at: int) -> list[Line]:
            return cursored if at == cursor else self._resting(at, described)

        if count <= height and sum(len(item(at)) for at in range(count)) <= height:
            seen.rows_in_view = count
            return [line for at in range(count) for line in item(at)]

        last_top = self._dialog.scrolling.list_tops.get(self._sheet.tab, 0)
        lines = list(cursored)
        top = cursor
        end = cursor + 1
        while top > last_top and len(lines) + len(item(top - 1)) <= room:
            top -= 1
            lines = item(top) + lines
        while end < count and len(lines) < room:
            lines += item(end)
            end += 1
        while top > 0 and len(lines) + len(item(top - 1)) <= room:
            top -= 1
            lines = item(top) + lines

        below = count - end
        unused = room - len(lines)
        if unused < 0:  # The last row is cut, and counts as still to come.
            below += 1
            lines = lines[:room]
        elif unused > 0 and top > 0:  # The end of the row above fills the space.
            lines = item(top - 1)[-unused:] + lines
        seen.list_top = top
        seen.rows_in_view = max(1, count - below - top)
        seen.more_rows = below > 0
        return self._signed(lines, top, below, height)

    def _is_brief(self, height: int) -> bool:
        """Whether the rows without the cursor leave out their descriptions, or in the review their gaps."""
        if self._sheet.reviewing:
            return 3 * self._count > height  # A question, its answer and a gap.
        return self._inline_previews or self._count <= _FEW

    def _cursored_in_scrolled(self, room: int, *, spaced: bool) -> list[Line]:
        """A preview takes two thirds of what its option leaves, or four rows, so neighbours still show."""
        if not self._has_inline_preview():
            return self._cursored(room, None, spaced=spaced)
        most = room - 3 if room > 5 else room
        own_rows = min(len(self._resting(self._cursor, _WHOLE)), most)
        preview_rows = max(4, (room - own_rows) * 2 // 3)
        return self._cursored(min(room, own_rows + preview_rows), own_rows, spaced=spaced)

    def _signed(self, lines: list[Line], above: int, below: int, height: int) -> list[Line]:
        has_sign_row = height >= SIGN_FROM
        if not has_sign_row and any(isinstance(area, RowArea) for area in self._canvas.seen.overflows):
            return lines  # The margin is taken by the row's own arrows.
        lines = self._canvas.signed(LIST, lines, above, below, self._cells, height)
        if has_sign_row and not below:
            *listed, sign = lines
            return [sign, *listed]  # It only points up, so it stands at the top.
        return lines

    def _resting(self, at: int, described: int) -> list[Line]:
        """A row as it is without the cursor, with so many lines of its description."""
        if (at, described) not in self._known:
            self._known[at, described] = self._lay_out(at, described)
        return self._known[at, described]

    def _lay_out(self, at: int, described: int) -> list[Line]:
        sheet = self._sheet
        row = self._canvas.rows[at]
        if isinstance(row, OtherRow) and self._dialog.editor_of(OtherRow):
            return [[]]  # Its field is drawn in its place, and may hold a long paste.
        option = row.option(sheet) if isinstance(row, OptionRow) else None
        has_description = option is not None and option.description
        if described and not has_description and not sheet.reviewing:
            return self._resting(at, _LABEL_ONLY)
        if option is None:
            return self._items.resting(at, self._cells, _TALLEST, described)

        # An option's lines are kept from frame to frame, under all that they depend on.
        # Its label is part of that, as the inbox's list changes while it is open.
        query = self._filter.text if self._filter else None
        place = (sheet.tab, at, row.index)
        key = (place, option.label, option.disabled, row.selected(sheet), query, self._cells, described)
        kept = self._canvas.look.option_lines
        lines = kept.get(key)
        if lines is None:
            if len(kept) > _CACHED:
                kept.clear()
            lines = self._items.resting(at, self._cells, _TALLEST, described)
            kept[key] = lines
        return lines

    def _search(self) -> Line:
        prompt = "/ "
        tally = f" {len(self._canvas.rows):,}/{len(self._sheet.question.options):,}"
        cells = self._cells - len(prompt) - len(tally)
        field = field_lines(self._canvas, OptionRow, "Filter", cells, 1)[0]
        return [("current", prompt, None), *fit(field, cells), ("muted", tally, None)]

    def _note(self, height: int) -> list[Line]:
        if self._sheet.reviewing:
            return []
        hanging: Line = [("", " " * len(_NOTE), None)]
        inner = self._cells - len(_NOTE)
        if self._dialog.editor_of(NoteRow):
            wanted = max(3, height // 2)
            room = max(1, min(wanted, height - 1))
            lines = field_lines(self._canvas, NoteRow, "Anything to add?", inner, room)
            return list(indent(lines, [("current", _NOTE, None)], hanging))
        note = self._sheet.reply.note.strip()
        room = min(3, height // 2)
        if not note or room < 1:
            return []
        lines = LazyLines(wrap_text(note, inner)).take(0, room + 1)
        if len(lines) > room:
            lines = lines[:room]
            lines[-1] = _with_ellipsis(plain(lines[-1]), inner, self._canvas.glyphs.ellipsis)
        shown = indent(lines, [("muted", _NOTE, None)], hanging)
        return [fit(line, self._cells, InList.note) for line in shown]


def _with_ellipsis(text: str, cells: int, ellipsis: str) -> Line:
    kept = text[: fitting(text, cells - len(ellipsis))]
    return [("", clip(kept + ellipsis, cells, ellipsis), None)]
