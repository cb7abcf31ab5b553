"""The options pane: the filter, the rows around the cursor, and the note."""

from __future__ import annotations

from asktui._rules.dialog import Dialog
from asktui._text import clip, fitting
from asktui._view.field import field_lines
from asktui._view.items import Items
from asktui._view.lines import Rows, fit, indent, plain, wrap_text
from asktui._view.scrolling import SIGN_FROM, Scrolling
from asktui._view.theme import Glyphs
from asktui.preview import Previews

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._view.lines import Line

_NOTE = "  note: "
_PREVIEW_ROWS = 8
_FEW = 9  # More options than this have to scroll anyway.


class Options:
    """Only rows in view are looked at, so a key costs the same with 4 options or 10,000."""

    def __init__(self, dialog: Dialog, glyphs: Glyphs, previews: Previews, scrolling: Scrolling) -> None:
        self._dialog, self._glyphs, self._scrolling = dialog, glyphs, scrolling
        self._items = Items(dialog, glyphs, previews, scrolling)
        self._plain_options: dict[tuple[object, ...], list[Line]] = {}
        self._tops: dict[int, int] = {}
        self.in_view = 1
        self.more_below = False

    def forget(self) -> None:
        self._plain_options.clear()

    def shift(self, rows: int) -> None:
        """Scroll the list, as far as the cursored row stays in view."""
        tab = self._dialog.sheet.tab
        if rows < 0 or self.more_below:
            self._tops[tab] = max(0, self._tops.get(tab, 0) + rows)

    def lines(self, cells: int, height: int, *, inline_previews: bool) -> list[Line]:
        dialog = self._dialog
        search = self._filter(cells) if dialog.filter else []
        note = self._note(cells, height - len(search))
        room = height - len(search) - len(note)
        return [*search, *(self._list(cells, room, inline_previews) if room > 0 else []), *note]

    def _list(self, cells: int, height: int, inline_previews: bool) -> list[Line]:
        dialog = self._dialog
        count, cursor = max(dialog.row_count, 1), dialog.cursor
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
            self.in_view, self.more_below = count, False
            return [line for at in range(count) for line in item(at)]
        wanted = min(self._tops.get(dialog.sheet.tab, 0), cursor)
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
        self._tops[dialog.sheet.tab] = top
        self.in_view, self.more_below = max(1, count - below - top), below > 0
        if height < SIGN_FROM and any(name.startswith("row") for name in self._scrolling.overflowing):
            return lines[:room]  # The margin is taken by the row's own arrows.
        lines = self._scrolling.signed("list", lines[:room], top, below, cells, height)
        return lines if below or height < SIGN_FROM else [lines[-1], *lines[:-1]]

    def _is_crowded(self, cells: int, height: int, inline_previews: bool) -> bool:
        """Whether to describe only the cursored option: seeing what there is to choose from comes first."""
        dialog = self._dialog
        if dialog.sheet.reviewing:
            return 3 * dialog.row_count > height
        options = dialog.row_count if dialog.filter else len(dialog.sheet.question.options)
        if options > max(height - 2, _FEW):
            return inline_previews
        need = sum(len(self._resting(at, cells, height, False)) for at in range(options))
        return need + 1 + _PREVIEW_ROWS * inline_previews > height

    def _resting(self, at: int, cells: int, height: int, brief: bool) -> list[Line]:
        dialog = self._dialog
        kind, index = dialog.row(at)
        if kind != "option":
            return self._items.resting(at, cells, height, brief=brief)
        ticked = index in dialog.sheet.reply.ticks
        key = (dialog.sheet.tab, at, index, ticked, not dialog.filter, cells, height, brief)
        if key not in self._plain_options:
            if len(self._plain_options) > 1000:
                self.forget()
            self._plain_options[key] = self._items.resting(at, cells, height, brief=brief)
        return self._plain_options[key]

    def _filter(self, cells: int) -> list[Line]:
        dialog = self._dialog
        tally = f" {dialog.row_count}/{len(dialog.sheet.question.options)}"
        field = field_lines(dialog.editor, "Filter", cells - 2 - len(tally), 1, self._scrolling)[0]
        return [[("current", "/ ", None), *fit(field, cells - 2 - len(tally)), ("muted", tally, None)]]

    def _note(self, cells: int, height: int) -> list[Line]:
        dialog = self._dialog
        if dialog.sheet.reviewing:
            return []
        hanging: Line = [("", " " * len(_NOTE), None)]
        inner = cells - len(_NOTE)
        if dialog.field == "note":
            room = max(1, min(height - 1, max(3, height // 2)))
            lines = field_lines(dialog.editor, "Anything to add?", inner, room, self._scrolling)
            return list(indent(lines, [("current", _NOTE, None)], hanging))
        note, room = dialog.sheet.reply.note.strip(), min(3, height // 2)
        if not note or room < 1:
            return []
        *lines, last = Rows(wrap_text(note, inner)).take(0, room + 1)
        if len(lines) == room:
            ellipsis, text = self._glyphs.ellipsis, plain(lines.pop())
            last = [
                ("", clip(text[: fitting(text, inner - len(ellipsis))] + ellipsis, inner, ellipsis), None)
            ]
        shown = indent([*lines, last], [("muted", _NOTE, None)], hanging)
        return [fit(line, cells, ("dialog", "note")) for line in shown]
