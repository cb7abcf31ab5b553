"""The field for a comment. Like a note, it counts as it is typed, and erasing it deletes it."""

from __future__ import annotations

from asktui._answers.rows import CommentRow
from asktui._dialog.dialog import Dialog, Hint, handles
from asktui._dialog.modes.field import TextField
from asktui._dialog.reading import Reading
from asktui._reading.shelf import Spot
from asktui.keybindings import Action, InField


class CommentField(TextField):
    edits = CommentRow

    def __init__(self, dialog: Dialog, reading: Reading, spot: Spot) -> None:
        dialog.editors.pop((dialog.sheet.tab, CommentField), None)  # Undo must not bring another's text.
        super().__init__(dialog, dialog.sheet.comments.get(spot, ""))
        self._reading, self._spot = reading, spot

    def store(self) -> None:
        self.sheet.write_comment(self._spot, self.editor.text)

    def close(self) -> None:
        self._reading.anchor = None
        super().close()

    @handles(InField.confirm)
    def _save(self, _: Action) -> None:
        self.close()

    def hints(self, cells: int) -> list[Hint | None]:
        return [
            self.button(0, InField.confirm, "Save"),
            self.button(2, InField.newline, "New line"),
            self.button(5, InField.external, "Editor"),
        ]
