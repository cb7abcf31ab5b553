"""The last tab: every answer, and Submit."""

from asktui._answers.rows import AnswerRow, Rows, SubmitRow
from asktui._dialog.dialog import Hint
from asktui._dialog.modes.browsing import Listing
from asktui.keybindings import InList


class Review(Listing):
    def open(self) -> None:
        super().open()
        self.dialog.cursor = len(self.sheet.questions)

    def rows(self) -> Rows:
        return Rows(self.sheet, AnswerRow, SubmitRow)

    def hints(self, cells: int) -> list[Hint | None]:
        verb = "Submit" if isinstance(self.dialog.row, SubmitRow) else "Change"
        return [
            self.button(0, InList.confirm, verb),
            self.button(4, InList.previous, "Back"),
            *self.last_hints(),
        ]
