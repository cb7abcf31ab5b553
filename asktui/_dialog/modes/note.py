"""The field for a question's note."""

from asktui._answers.rows import NoteRow
from asktui._dialog.dialog import Dialog, Hint, handles
from asktui._dialog.modes.field import TextField
from asktui.keybindings import Action, InField


class NoteField(TextField):
    edits = NoteRow

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(dialog, dialog.sheet.reply.note)

    def store(self) -> None:
        self.sheet.reply.note = self.editor.text

    @handles(InField.confirm)
    def _new_line(self, _: Action) -> None:
        self.perform(InField.newline)

    def hints(self, cells: int) -> list[Hint | None]:
        return [
            self.button(0, InField.back, "Keep note") or self.button(0, InField.next, "Keep note"),
            self.button(1, InField.confirm, "New line"),
            self.button(5, InField.external, "Editor"),
        ]
