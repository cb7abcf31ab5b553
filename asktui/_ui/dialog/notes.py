"""Where comments and threads stand in the text that is being read."""

from __future__ import annotations

from asktui._model.answers.remarks import Remarks
from asktui._model.documents.shelf import DOCUMENT, Readable, Spot, TextKey
from asktui._model.documents.source_text import Text
from asktui._model.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._model.documents.change import FileChange
    from asktui._model.documents.rounds import Thread


class Note(Record):
    """A comment of this round, which has a spot, or a thread."""

    first: int
    last: int
    spot: Spot | None
    thread: Thread | None


class Notes:
    """The text is the one that `key` names, or the comparison of that with its last round."""

    def __init__(self, remarks: Remarks, key: TextKey | None, text: Readable) -> None:
        self.key = key
        self._remarks = remarks
        self._text = text
        self._original = remarks.shelf.text(key) if key else None

    @property
    def is_comparison(self) -> bool:
        return self._original is not None and self._text is not self._original

    @property
    def threads(self) -> list[Thread]:
        this_round = self._remarks.round
        return this_round.threads if this_round and self.key == DOCUMENT else []

    def near(self, at: int) -> list[Note]:
        """In a change only those of that file, so that no other has to be read."""
        text = self._text
        threads = self.threads
        spots = [spot for spot in self._remarks.spots if spot[0] == self.key]
        if isinstance(text, Text):
            return self._placed(threads, spots)
        part = text.part_at(at)
        sources = (getattr(part, "path", ""), text.name)
        threads = [thread for thread in threads if thread.place.source in sources]
        if not self.is_comparison:
            spots = [spot for spot in spots if text.part_at(spot[1]) is part]
        return [note for note in self._placed(threads, spots) if text.part_at(note.first) is part]

    def count_in(self, file: FileChange) -> int:
        return sum(1 for note in self.near(file.at) if note.last > file.at)

    def all(self) -> list[Note]:
        """In reading order."""
        spots = [spot for spot in self._remarks.spots if spot[0] == self.key]
        return sorted(self._placed(self.threads, spots), key=lambda note: note.last)

    def without_place(self) -> list[Thread]:
        return [thread for thread in self.threads if thread.fate == "absent"]

    def spot_for(self, first: int, last: int) -> Spot | None:
        """None for lines that only the last round had."""
        assert self.key and self._original
        if not self.is_comparison:
            return self.key, first, last
        place = self._text.place(first, last)
        lines = None if place.side else self._original.lines_at(place)
        if lines is None:
            return None
        found = self._original.place(*lines)
        is_same = place.scope or (found.line, found.end_line) == (place.line, place.end_line)
        return (self.key, *lines) if is_same else None

    def _placed(self, threads: list[Thread], spots: list[Spot]) -> list[Note]:
        this_round = self._remarks.round
        notes = []
        for thread in threads:
            if this_round and (lines := this_round.lines_of(thread, self._text)):
                notes.append(Note(*lines, None, thread))
        for spot in spots:
            if lines := self.lines_of(spot):
                notes.append(Note(*lines, spot, None))
        return notes

    def lines_of(self, spot: Spot) -> tuple[int, int] | None:
        _, first, last = spot
        if self._original is None or not self.is_comparison:
            return first, last
        return self._text.lines_at(self._original.place(first, last))
