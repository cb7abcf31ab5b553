"""The reader's search, which moves the cursor as it is typed."""

from __future__ import annotations

from asktui._model.answers.rows import SearchRow
from asktui._ui.dialog.dialog import Dialog, Hint, handles
from asktui._ui.dialog.editor import Editor
from asktui._ui.dialog.reading import Reading
from asktui._ui.modes.field import LineField
from asktui.keybindings import Action, InField


class SearchField(LineField):
    edits = SearchRow

    def __init__(self, dialog: Dialog, reading: Reading) -> None:
        super().__init__(dialog, "")
        self.editor = Editor("", dialog.cuts)
        self._reading, self._came_from, self._found = reading, (reading.cursor, reading.top), True

    def store(self) -> None:
        self._search(self.editor.text)

    def _search(self, query: str) -> None:
        reading = self._reading
        reading.query, (reading.cursor, reading.top) = query, self._came_from
        at = reading.text.find(query, reading.cursor, 1) if query else reading.cursor
        self._found = at is not None
        reading.go_to(reading.cursor if at is None else at, "around cursor")

    @handles(InField.confirm)
    def _confirm(self, _: Action) -> None:
        self.dialog.notices = () if self._found else ("No match.",)
        self.close()

    @handles(InField.back)
    def _give_up(self, _: Action) -> None:
        self._search("")
        self.close()

    def hints(self, cells: int) -> list[Hint | None]:
        found = (
            self.button(0, InField.confirm, "Go there")
            if self._found
            else Hint(0, "No match", style="warning")
        )
        return [found, self.leave_button("Back")]
