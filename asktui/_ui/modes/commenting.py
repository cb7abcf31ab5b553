"""The reader's keys for comments, suggestions and threads."""

from __future__ import annotations

from asktui._model.answers.sheet import Refusal
from asktui._model.documents.shelf import DOCUMENT, Spot
from asktui._model.text import well_formed
from asktui._ui.dialog.dialog import Hint, handles
from asktui._ui.dialog.notes import Note
from asktui._ui.modes.pager import Pager
from asktui.keybindings import Action, InField, InReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._model.documents.rounds import Thread


class Commenting(Pager):
    def show(self, spot: Spot) -> None:
        raise NotImplementedError

    def _notes_here(self) -> list[Note]:
        """Those that cover the cursor, the one that is drawn nearest to it first."""
        reading = self.reading
        row_of = reading.display.row_showing
        near = reading.notes.near(reading.cursor)
        here = [note for note in near if row_of(note.first) <= reading.cursor <= row_of(note.last)]
        here = [note for note in here if reading.display.shows(note.last)]
        return sorted(here, key=lambda note: (note.last, -note.first))

    def _comment_here(self, *, right_under: bool) -> Spot | None:
        """Higher up in its range, a line can have a comment of its own."""
        for note in self._notes_here():
            is_under = self.reading.display.row_showing(note.last) == self.reading.cursor
            if note.spot and (is_under or not right_under):
                return note.spot
        return None

    def _thread_here(self) -> Thread | None:
        """One that is still open, if there is any."""
        threads = [note.thread for note in self._notes_here() if note.thread and note.thread.id]
        resolved = self.sheet.remarks.resolved
        return min(threads, key=lambda thread: thread.id in resolved, default=None)

    def _selected_spot(self) -> Spot:
        if self.reading.key is None:
            raise Refusal("The conversation takes no comments.")
        spot = self.reading.notes.spot_for(*self.reading.selection)
        if spot is None:
            raise Refusal("That line is not in this round's text. Comment on one that is.")
        return spot

    @handles(InReader.range)
    def _mark(self, _: Action) -> None:
        reading = self.reading
        reading.anchor = reading.cursor if reading.anchor is None else None

    @handles(InReader.comment)
    def _comment(self, _: Action) -> None:
        thread = self._thread_here()
        if self.reading.anchor is not None:
            self.edit(self._selected_spot())
        elif spot := self._comment_here(right_under=True):
            self.edit(spot)
        elif thread and thread.id not in self.sheet.remarks.resolved:
            self.add_to(thread)
        else:
            self.edit(self._selected_spot())

    @handles(InReader.suggest)
    def _suggest(self, _: Action) -> None:
        from asktui._ui.modes.comments import SuggestionField

        here = self._comment_here(right_under=True) if self.reading.anchor is None else None
        spot = here or self._selected_spot()
        key, first, last = spot
        text = self.sheet.remarks.shelf.text(key)
        content = text.content(first, last) if text else None
        if content is None:
            raise Refusal("A suggestion replaces lines of the new file. Go to one, or write a comment.")
        if content != well_formed(content):
            raise Refusal("These lines are not UTF-8, so they cannot be edited here. Write a comment.")
        self._stand_on(spot)
        self.open_field(SuggestionField(self.dialog, self.reading, spot, content))

    def edit(self, spot: Spot) -> None:
        from asktui._ui.modes.comments import CommentField

        self._stand_on(spot)
        self.open_field(CommentField(self.dialog, self.reading, spot))

    def _stand_on(self, spot: Spot) -> None:
        self.show(spot)
        if lines := self.reading.notes.lines_of(spot):
            self.reading.anchor = self.reading.display.row_showing(lines[0])

    def add_to(self, thread: Thread) -> None:
        from asktui._ui.modes.comments import AdditionField

        self.show_thread(thread)
        self.sheet.remarks.resolved.discard(thread.id)
        self.open_field(AdditionField(self.dialog, self.reading, thread.id))

    def show_thread(self, thread: Thread) -> None:
        this_round = self.sheet.remarks.round
        assert this_round
        if self.reading.key != DOCUMENT or not this_round.lines_of(thread, self.reading.text):
            self.reading = self.dialog.readings[DOCUMENT]
        lines = this_round.lines_of(thread, self.reading.text)
        self.reading.anchor = None
        self.reading.go_to(self.reading.display.reveal(lines[1]) if lines else 0, "around cursor")

    @handles(InReader.delete)
    def _delete(self, _: Action) -> None:
        if spot := self._comment_here(right_under=False):
            self.delete(spot)
        elif thread := self._thread_here():
            self.resolve(thread)

    def delete(self, spot: Spot) -> None:
        """Of a comment with a suggestion, the words go first."""
        remarks = self.sheet.remarks
        if spot in remarks.comments:
            self._cut(remarks.comments.pop(spot), InReader.comment)
        else:
            self._cut(remarks.suggestions.pop(spot), InReader.suggest)

    def resolve(self, thread: Thread) -> None:
        """What was added to it in this round goes first. Again, it is opened again."""
        remarks = self.sheet.remarks
        if thread.id in remarks.additions:
            self._cut(remarks.additions.pop(thread.id), InReader.comment)
        else:
            remarks.resolved ^= {thread.id}

    def _cut(self, text: str, opening: Action) -> None:
        self.dialog.cuts.append(text)
        opens = self.dialog.keymap.shown_key(opening)
        yanks = self.dialog.keymap.shown_key(InField.yank)
        way_back = f" To put it back: {opens}, then {yanks}." if opens and yanks and text else ""
        self.dialog.notices = (f"Deleted.{way_back}",)

    @handles(InReader.previous_comment, InReader.next_comment)
    def _go_to_comment(self, action: Action) -> None:
        """Round the end, as a search does."""
        reading = self.reading
        places = [note.last for note in reading.notes.all()]
        if not places:
            raise Refusal("There are no comments here.")
        first, last = reading.selection
        if action is InReader.next_comment:
            ahead = (at for at in places if at > last and not self._is_on(at))
            found = next(ahead, places[0])
        else:
            behind = (at for at in reversed(places) if at < first and not self._is_on(at))
            found = next(behind, places[-1])
        reading.anchor = None
        reading.go_to(reading.display.reveal(found), "around cursor")

    def _is_on(self, at: int) -> bool:
        display = self.reading.display
        return display.shows(at) and display.row_showing(at) == self.reading.cursor

    @property
    def _count(self) -> int:
        remarks = self.sheet.remarks
        return len(remarks.spots) + (len(remarks.round.threads) if remarks.round else 0)

    def range_hints(self) -> list[Hint | None]:
        if self.reading.key is None:
            return []
        return [self.button(0, InReader.comment, "Comment"), self.button(1, InReader.suggest, "Suggest")]

    def comment_hints(self) -> list[Hint | None]:
        button = self.button
        remarks = self.sheet.remarks
        thread = self._thread_here()
        is_open = thread is not None and thread.id not in remarks.resolved
        hints = []
        if self._comment_here(right_under=True):
            hints.append(button(1, InReader.comment, "Edit"))
        elif self.reading.key:
            hints.append(button(1, InReader.comment, "Reply" if is_open else "Comment"))
        if self._comment_here(right_under=False) or (thread and thread.id in remarks.additions):
            hints.append(button(2, InReader.delete, "Delete"))
        elif thread:
            hints.append(button(1, InReader.delete, "Resolve" if is_open else "Reopen"))
        if len(self.reading.notes.threads) > 1:
            hints.append(button(2, InReader.next_comment, "Next comment"))
        if self._count:
            hints.append(button(3, InReader.comments, f"List ({self._count})"))
        return hints
