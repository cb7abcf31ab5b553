"""What the lists share, with each other and with fields."""

from asktui._model.answers.rows import OptionRow, Row
from asktui._ui.dialog.dialog import NO_TAB, Effect, Explain, Hint, Mode, Read, handles
from asktui._ui.dialog.targets import LIST, Area, ListRow, Tab, Target
from asktui.keybindings import Action, InList


class Browsing(Mode):
    """What works anywhere: the ways to read, and the ways out."""

    @handles(InList.scroll_up, InList.scroll_down)
    def _page(self, action: Action) -> None:
        self.page(-1 if action is InList.scroll_up else 1)

    @handles(InList.peek, InList.help)
    def _look(self, action: Action) -> None:
        from asktui._ui.modes.overlays import Help, Peek

        if action is InList.peek:
            Peek(self.dialog).open()
        else:
            Help(self.dialog).open()

    @handles(InList.read)
    def _read(self, _: Action) -> Effect | None:
        return None if self.dialog.reading else Read()

    @handles(InList.explain)
    def _explain(self, _: Action) -> Effect | None:
        return Explain() if self.sheet.manner.talks else None

    @handles(InList.later)
    def _later(self, _: Action) -> None:
        self.sheet.leave_for_later()

    @handles(InList.submit, InList.recommend)
    def _finish(self, action: Action) -> None:
        if not self.sheet.manner.reviews:
            return
        dialog = self.dialog
        for mode in reversed(dialog.stack[1:]):
            mode.wind_up()
        # If it is refused, the dialog arrives afresh at what is missing, even on this very tab.
        dialog.cursors[dialog.tab] = dialog.cursor
        dialog.tab = NO_TAB
        if action is InList.submit:
            self.sheet.submit()
        else:
            self.sheet.recommend()

    @handles(InList.toggle_all)
    def _toggle_all(self, _: Action) -> None:
        dialog = self.dialog
        if dialog.offers(InList.toggle_all) and not dialog.reading:
            self.sheet.toggle_all(row.index for row in dialog.rows if isinstance(row, OptionRow))

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        dialog = self.dialog
        scrolling = dialog.scrolling
        if area != LIST:
            scrolling.scroll(area, way, rows, self.sheet.tab)
            return
        if rows and scrolling.scroll_tall_row(way, rows):
            return
        if self.rows() is None:
            return
        # The cursor goes along: it is the only way to another preview for someone with no keys.
        step = way if rows else way * scrolling.seen.rows_in_view
        scrolling.shift_list(step, self.sheet.tab)
        dialog.move_cursor(dialog.cursor + step)


class Listing(Browsing):
    """The list of any tab."""

    takes_commands = True

    def choose(self, row: Row) -> None:
        row.choose(self.sheet)

    def tap(self, target: Target | None, column: int) -> Effect | None:
        if isinstance(target, Tab):
            self.sheet.go_to(target.index)
        elif isinstance(target, ListRow):
            self.dialog.cursor = target.at
            self.choose(self.dialog.row)
        elif isinstance(target, Action):
            return self.perform(target)
        return None

    @handles(InList.up, InList.down, InList.first, InList.last)
    def _move(self, action: Action) -> None:
        dialog = self.dialog
        places = {
            InList.up: dialog.cursor - 1,
            InList.down: dialog.cursor + 1,
            InList.first: 0,
            InList.last: len(dialog.rows) - 1,
        }
        dialog.move_cursor(places[action])

    @handles(InList.previous, InList.next)
    def _switch(self, action: Action) -> None:
        self.sheet.go_to(self.sheet.tab + (1 if action is InList.next else -1))

    @handles(InList.confirm)
    def _confirm(self, _: Action) -> None:
        self.choose(self.dialog.row)

    @handles(InList.cancel)
    def _cancel(self, _: Action) -> None:
        from asktui._ui.modes.overlays import Discard

        if self.sheet.anything_entered:
            Discard(self.dialog).open()
        else:
            self.sheet.close("cancelled")

    def last_hints(self) -> list[Hint | None]:
        sheet = self.sheet
        return [
            self._read_button(),
            self.button(4, InList.later, "Later") if sheet.can_wait else None,
            self.button(3, InList.help, "Help") if sheet.manner.reviews else None,
            self.cancel_button(sheet.manner.leaving),
        ]

    def _read_button(self) -> Hint | None:
        sheet = self.sheet
        if sheet.request.document or sheet.remarks.count:
            return self.button(1, InList.read, "Read")
        if sheet.has_previews:
            return self.button(4, InList.read, "Read")
        return None
