"""What the list of every tab does."""

from __future__ import annotations

from asktui._answers.rows import Row
from asktui._dialog.dialog import Effect, Hint, handles
from asktui._dialog.modes.browsing import Browsing
from asktui._dialog.modes.discard import Discard
from asktui._dialog.targets import ListRow, Tab, Target
from asktui.keybindings import Action, InList


class Listing(Browsing):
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
        at, last = self.dialog.cursor, len(self.dialog.rows)
        self.dialog.move_cursor(
            {InList.up: at - 1, InList.down: at + 1, InList.first: 0, InList.last: last}[action]
        )

    @handles(InList.previous, InList.next)
    def _switch(self, action: Action) -> None:
        self.sheet.go_to(self.sheet.tab + (1 if action is InList.next else -1))

    @handles(InList.confirm)
    def _confirm(self, _: Action) -> None:
        self.choose(self.dialog.row)

    @handles(InList.cancel)
    def _cancel(self, _: Action) -> None:
        if self.sheet.anything_entered:
            Discard(self.dialog).open()
        else:
            self.sheet.close("cancelled")

    def last_hints(self) -> list[Hint | None]:
        return [self.button(3, InList.help, "Help"), self.cancel_button("Cancel")]
