"""The field for a comment, and the list of all comments."""

from __future__ import annotations

from typing import Protocol

from asktui._model.answers.rows import CommentRow
from asktui._model.documents.shelf import Spot
from asktui._model.documents.source_text import Text
from asktui._model.result.result_text import place_of
from asktui._model.text import one_line
from asktui._ui.dialog.dialog import Dialog, Hint, handles
from asktui._ui.dialog.reading import Reading
from asktui._ui.modes.field import ProseField
from asktui._ui.modes.pager import Pager
from asktui.keybindings import Action, InField, InReader


class CommentField(ProseField):
    """The field for a comment. Like a note, it counts as it is typed, and erasing it deletes it."""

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


class Commented(Protocol):
    """The reader beneath."""

    dialog: Dialog

    def show(self, spot: Spot) -> None: ...
    def edit(self, spot: Spot) -> None: ...
    def delete(self, spot: Spot) -> None: ...


class CommentList(Pager):
    in_use = True

    def __init__(self, reader: Commented) -> None:
        self._reader = reader
        super().__init__(reader.dialog, self._listed())

    def _listed(self) -> Reading:
        sheet = self._reader.dialog.sheet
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
