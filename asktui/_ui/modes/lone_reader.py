"""The reader of a review that the person opened, which has no question behind it."""

from asktui._model.request.request import CONVERSATION
from asktui._ui.dialog.dialog import Hint, handles
from asktui._ui.modes.reader import Reader
from asktui.keybindings import Action, InList, InReader


class LoneReader(Reader):
    in_use = True

    def close(self) -> None:
        self.sheet.finish_reading()

    @handles(InReader.previous, InReader.next, InList.later)
    def _go_to_other(self, _: Action) -> None:
        if self.sheet.can_wait:
            self.sheet.leave_for_later()

    def back_label(self) -> str:
        return "To the prompt" if self.sheet.remarks.count else "Close"

    def other_text_hint(self) -> Hint | None:
        if not self.sheet.can_wait:
            return None
        return self.button(
            1, InReader.next, "Change" if self.reading.text.name == CONVERSATION else "Conversation"
        )
