"""The fields for a comment, a suggestion and a word in a thread, and the list of all comments."""

from __future__ import annotations

from asktui._model.answers.rows import CommentRow
from asktui._model.documents.display import TextDisplay
from asktui._model.documents.shelf import Spot
from asktui._model.documents.source_text import Text
from asktui._model.result.result_text import place_of, words_of
from asktui._model.text import one_line
from asktui._ui.dialog.dialog import Dialog, Hint, handles
from asktui._ui.dialog.notes import Notes
from asktui._ui.dialog.reading import Edited, Reading
from asktui._ui.modes.field import ProseField
from asktui._ui.modes.pager import Pager
from asktui.keybindings import Action, InField, InReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._model.documents.rounds import Thread
    from asktui._ui.modes.commenting import Commenting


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


class CommentList(Pager):
    """Earlier comments and the agent's remarks, and then this round's."""

    in_use = True

    def __init__(self, reader: Commenting) -> None:
        self._reader = reader
        remarks = reader.sheet.remarks
        self._threads = remarks.round.threads if remarks.round else []
        self._spots = remarks.spots
        lines = [*map(self._thread_line, self._threads), *map(self._comment_line, self._spots)]
        text = Text("comments", "\n".join(lines))
        super().__init__(reader.dialog, Reading(TextDisplay(text), Notes(remarks, None, text)))

    def _thread_line(self, thread: Thread) -> str:
        remarks = self._reader.sheet.remarks
        state = "resolved" if thread.id in remarks.resolved else thread.state
        if not thread.id:
            return one_line(f"{thread.where} Agent: {thread.said[0].text[:1000]}")
        replied = ", replied" if thread.said[-1].by_agent else ""
        words = one_line(thread.said[0].words[:1000])
        return f"{thread.id} {thread.where} ({state}{replied})  {words}"

    def _comment_line(self, spot: Spot) -> str:
        comment = self._reader.sheet.remarks.comment_at(spot)
        return f"{place_of(comment)}  {one_line(words_of(comment)[:1000])}"

    @property
    def _thread(self) -> Thread | None:
        at = self.reading.cursor
        return self._threads[at] if at < len(self._threads) else None

    @property
    def _spot(self) -> Spot:
        return self._spots[self.reading.cursor - len(self._threads)]

    @handles(InReader.open)
    def _go(self, _: Action) -> None:
        self.close()
        if self._thread:
            self._reader.show_thread(self._thread)
        else:
            self._reader.show(self._spot)

    @handles(InReader.comment)
    def _edit(self, action: Action) -> None:
        if self._thread and not self._thread.id:
            self._go(action)
            return
        self.close()
        if self._thread:
            self._reader.add_to(self._thread)
        else:
            self._reader.edit(self._spot)

    @handles(InReader.delete)
    def _delete(self, _: Action) -> None:
        if self._thread is None:
            self._reader.delete(self._spot)
        elif self._thread.id:
            self._reader.resolve(self._thread)
        self.close()
        if self._threads or self.sheet.remarks.count:
            # A new list, so that taking the key back finds the old one whole.
            revised = CommentList(self._reader)
            revised.open()
            revised.reading.go_to(self.reading.cursor)

    @handles(InReader.comments)
    def _close(self, _: Action) -> None:
        self.close()

    def hints(self, cells: int) -> list[Hint | None]:
        hints = [self.button(0, InReader.open, "Go there")]
        if self._thread is None:
            hints += [self.button(1, InReader.comment, "Edit"), self.button(1, InReader.delete, "Delete")]
        elif self._thread.id:
            hints += [self.button(1, InReader.comment, "Reply"), self.button(1, InReader.delete, "Resolve")]
        return [*hints, self.button(0, InReader.back, "Back")]
