"""The fields for a comment, a suggestion and a word in a thread."""

from __future__ import annotations

from asktui._model.answers.rows import CommentRow
from asktui._model.documents.shelf import Spot
from asktui._ui.dialog.dialog import Dialog, Hint, handles
from asktui._ui.dialog.reading import Edited, Reading
from asktui._ui.modes.field import ProseField
from asktui.keybindings import Action, InField


class _InText(ProseField):
    """A field under some lines. Like a note, it counts as it is typed."""

    edits = CommentRow

    def __init__(self, dialog: Dialog, reading: Reading, text: str, edited: Edited) -> None:
        dialog.editors.pop((dialog.sheet.tab, type(self)), None)  # Undo must not bring another's text.
        super().__init__(dialog, text)
        self._reading = reading
        reading.edited = edited

    def close(self) -> None:
        self._reading.anchor = None
        self._reading.edited = None
        super().close()

    @handles(InField.confirm)
    def _save(self, _: Action) -> None:
        self.close()

    def hints(self, cells: int) -> list[Hint | None]:
        return [
            self.button(0, InField.confirm, "Save"),
            self.button(2, InField.newline, "New line"),
            self.button(5, InField.external, "Editor"),
            self.help_button(),
        ]


class CommentField(_InText):
    """Erasing the comment deletes it."""

    def __init__(self, dialog: Dialog, reading: Reading, spot: Spot) -> None:
        text = dialog.sheet.remarks.comments.get(spot, "")
        super().__init__(dialog, reading, text, Edited("comment", spot, ""))
        self._spot = spot

    def store(self) -> None:
        self.sheet.remarks.write_comment(self._spot, self.editor.text)


class SuggestionField(_InText):
    """It starts with the lines as they are, and is no suggestion for as long as it is the same."""

    def __init__(self, dialog: Dialog, reading: Reading, spot: Spot, content: str) -> None:
        text = dialog.sheet.remarks.suggestions.get(spot, content)
        super().__init__(dialog, reading, text, Edited("suggestion", spot, ""))
        self._spot = spot
        self._content = content

    @handles(InField.next)
    def _indent(self, _: Action) -> None:
        self.paste("\t" if "\t" in self._content else "    ")

    def store(self) -> None:
        suggestions = self.sheet.remarks.suggestions
        suggestions[self._spot] = self.editor.text
        if self.editor.text == self._content:
            del suggestions[self._spot]


class AdditionField(_InText):
    def __init__(self, dialog: Dialog, reading: Reading, thread: str) -> None:
        text = dialog.sheet.remarks.additions.get(thread, "")
        super().__init__(dialog, reading, text, Edited("addition", None, thread))
        self._thread = thread

    def store(self) -> None:
        self.sheet.remarks.write_addition(self._thread, self.editor.text)
