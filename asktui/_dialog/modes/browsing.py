"""What a list and a field both offer: ways to read, which change no answer."""

from __future__ import annotations

from asktui._dialog.dialog import Mode, handles
from asktui._dialog.modes.help import Help
from asktui._dialog.modes.peek import Peek
from asktui._dialog.targets import LIST, Area
from asktui.keybindings import Action, InList


class Browsing(Mode):
    @handles(InList.scroll_up, InList.scroll_down)
    def _page(self, action: Action) -> None:
        self.page(-1 if action is InList.scroll_up else 1)

    @handles(InList.peek, InList.help)
    def _look(self, action: Action) -> None:
        (Peek if action is InList.peek else Help)(self.dialog).open()

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        dialog, scrolling = self.dialog, self.dialog.scrolling
        if area != LIST:
            scrolling.scroll(area, way, rows, self.sheet.tab)
        elif not (rows and scrolling.scroll_tall_row(way, rows)) and self.rows() is not None:
            # The cursor goes along: it is the only way to another preview for someone with no keys.
            step = way if rows else way * scrolling.seen.rows_in_view
            scrolling.shift_list(step, self.sheet.tab)
            dialog.move_cursor(dialog.cursor + step)
