"""The field for an answer in the person's own words."""

from asktui._answers.rows import ChatRow, OtherRow
from asktui._dialog.dialog import Dialog, Hint, handles
from asktui._dialog.modes.field import TextField
from asktui.keybindings import Action, InField, InList


class OtherField(TextField):
    edits = OtherRow

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(dialog, dialog.sheet.reply.draft, secret=dialog.sheet.question.secret)

    def open(self) -> None:
        super().open()
        self.dialog.cursor = len(self.dialog.rows) - ChatRow.count(self.sheet) - 1

    def store(self) -> None:
        self.sheet.write_draft(self.editor.text)

    def wind_up(self) -> None:
        if self.editor.text.strip():
            self.sheet.take_draft()
        self.close()

    @handles(InField.confirm)
    def _confirm(self, _: Action) -> None:
        self.sheet.confirm_draft()  # On a multi, the new entry takes the cursored row.
        self.close()

    @handles(InField.previous, InField.next)
    def _switch(self, action: Action) -> None:
        self.close()
        self.beneath.perform(InList.next if action is InField.next else InList.previous)

    def hints(self, cells: int) -> list[Hint | None]:
        question = self.sheet.question
        skips = not question.options and not self.editor.text[:200].strip()
        extras = [] if question.secret else [(InField.newline, "New line"), (InField.external, "Editor")]
        return [
            self.button(0, InField.confirm, "Skip" if skips else "Add" if question.multi else "Confirm"),
            self.leave_button("Back" if question.options else "Leave field"),
            self.button(4, InField.next, "Next") if self.sheet.tab_count > 1 else None,
            *(self.button(5, *extra) for extra in extras),
        ]
