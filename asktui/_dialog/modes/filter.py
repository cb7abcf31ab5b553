"""The field that narrows the list to the options that match it."""

from collections.abc import Sequence

from asktui._answers.rows import NoMatchRow, OptionRow, Row, Rows
from asktui._dialog.dialog import Dialog, Effect, Hint, handles
from asktui._dialog.editor import Editor
from asktui._dialog.modes.field import LineField
from asktui._dialog.targets import ListRow, Target
from asktui._request.model import Option
from asktui.keybindings import Action, InField, InList


class Matches(Rows):
    """An option matches when its label or description holds every word, in any case."""

    def __init__(self, options: Sequence[Option]) -> None:
        self._texts = [f"{option.label}\n{option.description or ''}".casefold() for option in options]
        self._query = ""
        self._found: Sequence[int] = range(len(options))

    def __len__(self) -> int:
        return len(self._found)

    def __getitem__(self, at: int) -> Row:
        return OptionRow(self._found[at]) if self._found else NoMatchRow()

    def search(self, query: str) -> bool:
        """Whether the query differs from the last."""
        query, texts = query.casefold(), self._texts
        if query == self._query:
            return False
        found = self._found if query.startswith(self._query) else range(len(texts))
        for word in query.split():
            found = [index for index in found if word in texts[index]]
        self._query, self._found = query, found
        return True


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
        if isinstance(target, ListRow):
            self.dialog.cursor, target = target.at, InField.confirm
        return super().tap(target, column)

    @handles(InField.confirm)
    def _confirm(self, _: Action) -> None:
        if isinstance(row := self.dialog.row, OptionRow):
            self.close()
            self.dialog.cursor = row.index
            row.choose(self.sheet)

    @handles(InField.up, InField.down)
    def _move(self, action: Action) -> None:
        self.beneath.perform(InList.up if action is InField.up else InList.down)

    def hints(self, cells: int) -> list[Hint | None]:
        ticks = "Untick" if self.dialog.row.selected(self.sheet) else "Tick"
        confirm = self.button(0, InField.confirm, ticks if self.sheet.question.multi else "Select")
        return [
            confirm if self._matches else None,
            self.leave_button("Close filter" if cells > 32 else "Close"),
        ]
