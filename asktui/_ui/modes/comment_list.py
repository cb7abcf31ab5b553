"""The list of all comments: earlier ones, the agent's remarks, and this round's."""

from __future__ import annotations

from asktui._model.documents.display import TextDisplay
from asktui._model.documents.shelf import Spot
from asktui._model.documents.source_text import Text
from asktui._model.result.result_text import place_of, words_of
from asktui._model.text import one_line
from asktui._ui.dialog.dialog import Hint, handles
from asktui._ui.dialog.notes import Notes
from asktui._ui.dialog.reading import Reading
from asktui._ui.modes.pager import Pager
from asktui.keybindings import Action, InReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._model.documents.rounds import Thread
    from asktui._ui.modes.commenting import Commenting


class CommentList(Pager):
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
