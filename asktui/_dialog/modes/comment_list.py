"""Every comment, one a line, to go to, change or delete."""

from __future__ import annotations

from asktui._dialog.dialog import Hint, handles
from asktui._dialog.modes.pager import Pager
from asktui._dialog.modes.reader import Reader
from asktui._dialog.reading import Reading
from asktui._reading.text import Text
from asktui._result.text import place_of
from asktui._text import one_line
from asktui.keybindings import Action, InReader


class CommentList(Pager):
    in_use = True

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        super().__init__(reader.dialog, self._listed())

    def _listed(self) -> Reading:
        sheet = self._reader.sheet
        self._spots = sorted(sheet.comments)
        lines = (
            f"{place_of(each)}  {one_line(each.text[:1000])}" for each in sheet.shelf.comments(sheet.comments)
        )
        return Reading(Text("comments", "\n".join(lines)), None)

    @handles(InReader.open, InReader.comment)
    def _go(self, action: Action) -> None:
        self.close()
        (self._reader.show if action is InReader.open else self._reader.edit)(
            self._spots[self.reading.cursor]
        )

    @handles(InReader.delete)
    def _delete(self, _: Action) -> None:
        at = self.reading.cursor
        self._reader.delete(self._spots[at])
        self.close()
        if self.sheet.comments:  # A new list, so that taking the key back finds the old one whole.
            (shorter := CommentList(self._reader)).open()
            shorter.reading.go_to(at)

    @handles(InReader.comments)
    def _close(self, _: Action) -> None:
        self.close()

    def hints(self, cells: int) -> list[Hint | None]:
        return [
            self.button(0, InReader.open, "Go there"),
            self.button(1, InReader.comment, "Edit"),
            self.button(1, InReader.delete, "Delete"),
            self.button(0, InReader.back, "Back"),
        ]
