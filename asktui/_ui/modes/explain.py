"""The field for a question to the agent, about the cursored option."""

from asktui._model.answers.rows import AnswerRow, ExplainRow, OptionRow
from asktui._ui.dialog.dialog import Dialog, Hint, handles
from asktui._ui.modes.field import ProseField
from asktui.keybindings import Action, InField, InList


class ExplainField(ProseField):
    edits = ExplainRow
    hears_guarded_typing = True  # Only the person opens it.

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(dialog, dialog.sheet.message)

    def store(self) -> None:
        self.sheet.message = self.editor.text

    def close(self) -> None:
        super().close()
        self.dialog.stack[0].after_remark()

    @handles(InField.confirm, InList.submit)
    def _send(self, _: Action) -> None:
        self.sheet.ask_back(*subject(self.dialog))

    def hints(self, cells: int) -> list[Hint | None]:
        return [
            self.button(0, InField.confirm, "Send" if self.editor.text[:200].strip() else "Just explain it"),
            self.leave_button("Back"),
            self.help_button(),
            self.button(5, InField.newline, "New line"),
            self.button(5, InField.external, "Editor"),
        ]


def subject(dialog: Dialog) -> tuple[int | None, int | None]:
    """The question and the option that are asked about. Over a document, the cursored option is unseen."""
    row = dialog.row
    if dialog.sheet.reviewing:
        question = row.index if isinstance(row, AnswerRow) else None
        return question, None
    reading = dialog.reading
    reads_preview = reading is not None and reading.key is not None and reading.key[1] >= 0
    if isinstance(row, OptionRow) and (reads_preview or not reading):
        return dialog.sheet.tab, row.index
    return dialog.sheet.tab, None


def open_explain(dialog: Dialog, text: str) -> None:
    if not dialog.editor_of(ExplainRow):
        ExplainField(dialog).open()
    field = dialog.stack[-1]
    if text and isinstance(field, ExplainField):
        field.take_over(text)
