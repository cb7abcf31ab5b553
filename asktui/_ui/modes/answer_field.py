"""The field for an answer in the person's own words."""

from contextlib import suppress

from asktui._model.answers import wording
from asktui._model.answers.rows import ChatRow, OptionRow, OtherRow
from asktui._model.answers.sheet import Refusal
from asktui._ui.dialog.dialog import Dialog, Hint, handles
from asktui._ui.modes.field import TextField
from asktui.keybindings import Action, InField, InList


class OtherField(TextField):
    edits = OtherRow

    def __init__(self, dialog: Dialog, option: OptionRow | None = None) -> None:
        """`option` is the one that asked for text, if one did."""
        super().__init__(dialog, dialog.sheet.reply.draft, secret=dialog.sheet.question.secret)
        self._option = option

    @property
    def _is_empty(self) -> bool:
        return not self.editor.text or self.editor.text.isspace()

    def close(self) -> None:
        sheet = self.sheet
        super().close()
        if sheet.reviewing or sheet.tab != self.dialog.tab:
            return
        if sheet.other_option is not None and self._is_empty:  # The row that it stood on is gone with it.
            self.dialog.cursor = sheet.other_option

    def open(self) -> None:
        super().open()
        self.dialog.cursor = len(self.dialog.rows) - ChatRow.count(self.sheet) - 1

    def store(self) -> None:
        self.sheet.write_draft(self.editor.text)

    def wind_up(self) -> None:
        if not self._is_empty or self.sheet.question.default:
            self.sheet.take_draft()
        self.close()

    @handles(InField.confirm)
    def _confirm(self, _: Action) -> None:
        tab = self.sheet.tab
        if self._option and self._is_empty:
            self._option.choose(self.sheet)
        else:
            self.sheet.confirm_draft()  # On a multi, the new entry takes the cursored row.
        self.close()
        if self.sheet.is_one_page and self.sheet.tab < tab and not self.sheet.reply.refusal:
            self.dialog.notices = (wording.STILL_OPEN,)

    @handles(InField.up, InField.down)
    def _step(self, action: Action) -> None:
        """From its first or last row, on to whatever stands there."""
        step = -1 if action is InField.up else 1
        if self.editor.has_row_towards(step) or not self._has_neighbour(step):
            self._edit(action)
            return
        if self.sheet.is_one_page:
            self._keep_even_if_refused()
        self.close()
        self.beneath.perform(InList.up if action is InField.up else InList.down)

    def _has_neighbour(self, step: int) -> bool:
        if self.sheet.is_one_page and 0 <= self.sheet.tab + step < self.sheet.tab_count:
            return True
        return 0 <= self.dialog.cursor + step < len(self.dialog.rows)

    def _keep_even_if_refused(self) -> None:
        """The text then stays with its error, and Submit comes back to it."""
        if not self._is_empty:
            with suppress(Refusal):
                self.sheet.keep_draft()

    @handles(InField.right, InField.line_end)
    def _edit_default(self, action: Action) -> None:
        if (default := self.sheet.question.default) and not self.editor.text:
            self.paste(default)
        else:
            self._edit(action)

    @handles(InField.previous, InField.next)
    def _switch(self, action: Action) -> None:
        if self.sheet.tab_count == 1:  # With nowhere to go, it was meant to complete a path.
            return
        if self.sheet.question.multi:
            self.sheet.take_draft()
        elif action is InField.previous and not self.sheet.question.options:
            self._keep_even_if_refused()
        elif not self._is_empty:
            self.sheet.keep_draft()
        self.close()
        self.beneath.perform(InList.next if action is InField.next else InList.previous)

    def _confirm_label(self) -> str:
        question = self.sheet.question
        if self._is_empty:
            if self._option:
                return "Pick it with no text"
            if question.default:
                return "Use default"
            if not question.options and not question.required:
                return "Skip"
        return "Add" if question.multi else "Confirm"

    def _next_button(self) -> Hint | None:
        sheet = self.sheet
        if sheet.tab_count == 1:
            return None
        if not sheet.reply.refusal:
            return self.button(2, InField.next, wording.tab_label(sheet))
        # Tab stays until the text is mended.
        return self.button(2, InField.down, "Next") if sheet.is_one_page else None

    def hints(self, cells: int) -> list[Hint | None]:
        question = self.sheet.question
        hints = [
            self.button(0, InField.confirm, self._confirm_label()),
            self.button(1, InField.right, "Edit it") if question.default and not self.editor.text else None,
            self.leave_button("Back" if question.options else "Leave field"),
            self._next_button(),
            self.help_button(),
        ]
        if not question.secret and not question.type:
            hints.append(self.button(5, InField.newline, "New line"))
            hints.append(self.button(5, InField.external, "Editor"))
        return hints
