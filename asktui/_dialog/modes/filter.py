"""The field that narrows the list to the options that match it."""

from asktui._answers.rows import OptionRow, Rows
from asktui._dialog.dialog import Dialog, Effect, Hint, handles
from asktui._dialog.editor import Editor
from asktui._dialog.matches import Matches
from asktui._dialog.modes.browsing import Listing
from asktui._dialog.modes.field import LineField
from asktui._dialog.targets import ListRow, Target
from asktui.keybindings import Action, InField, InList


class FilterField(LineField):
    edits = OptionRow

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(dialog, "")
        self.editor = Editor("", dialog.cuts)  # Each search starts afresh.
        self._matches, self._came_from = Matches(self.sheet.question.options), dialog.cursor

    def open(self) -> None:
        super().open()
        self.dialog.move_cursor(self.dialog.cursor)

    def close(self) -> None:
        row = self.dialog.row
        self.dialog.cursor = row.index if self._matches and self.editor.text else self._came_from
        super().close()

    def rows(self) -> Rows:
        return self._matches

    def store(self) -> None:
        if self._matches.search(self.editor.text):
            self.dialog.cursor = 0

    def tap(self, target: Target | None, column: int) -> Effect | None:
        if not isinstance(target, ListRow):
            return super().tap(target, column)
        self.dialog.cursor = target.at
        self.take()
        return None

    @property
    def _is_sure(self) -> bool:
        return self.dialog.cursor < self._matches.sure

    def take(self) -> None:
        row, listing = self.dialog.row, self.beneath
        if isinstance(row, OptionRow) and isinstance(listing, Listing):
            self.close()
            self.dialog.cursor = row.index
            listing.choose(row)

    @handles(InField.confirm)
    def _confirm(self, _: Action) -> None:
        """`/clear` may have been meant for the agent, and its letters are in many a label."""
        if self._is_sure:
            self.take()
        elif self._matches:
            self.close()

    @handles(InField.up, InField.down)
    def _move(self, action: Action) -> None:
        self.beneath.perform(InList.up if action is InField.up else InList.down)

    def hints(self, cells: int) -> list[Hint | None]:
        ticks = "Untick" if self.dialog.row.selected(self.sheet) else "Tick"
        verb = ticks if self.sheet.question.multi else "Select"
        confirm = self.button(0, InField.confirm, verb if self._is_sure else "Go there")
        return [
            confirm if self._matches else None,
            self.leave_button("Close filter" if cells > 32 else "Close"),
        ]
