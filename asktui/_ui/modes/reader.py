"""The reader: a preview, the document, a context or the conversation on the full screen, with comments."""

from __future__ import annotations

from asktui._model.answers.remarks import Remarks
from asktui._model.answers.rows import OptionRow
from asktui._model.answers.sheet import Refusal
from asktui._model.documents.display import ChangeDisplay, TextDisplay
from asktui._model.documents.shelf import CONTEXT, DOCUMENT, Readable, Spot, TextKey
from asktui._model.documents.source_text import Text
from asktui._model.request.request import CONVERSATION
from asktui._ui.dialog.dialog import Dialog, Hint, handles
from asktui._ui.dialog.notes import Notes
from asktui._ui.dialog.reading import Reading
from asktui._ui.modes.among_files import AmongFiles
from asktui._ui.modes.commenting import Commenting
from asktui.keybindings import Action, InList, InReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._model.documents.change import FileChange

_COMPARISON = (-2, -1, "comparison")  # Its reading is kept beside the document's.


class Reader(Commenting, AmongFiles):
    def close(self) -> None:
        super().close()
        self.dialog.stack[0].come_back_from_reader()

    def show(self, spot: Spot) -> None:
        key, _, last = spot
        lines = self.reading.notes.lines_of(spot) if key == self.reading.key else None
        if lines is None:
            self.reading = reading_of(self.dialog, key) or self.reading
        self.reading.anchor = None
        self.reading.go_to(self.reading.display.reveal(lines[1] if lines else last), "around cursor")

    @handles(InReader.previous, InReader.next)
    def _switch(self, action: Action) -> None:
        keys = _keys(self.dialog)
        if action is InReader.previous:
            keys.reverse()
        at = keys.index(self.reading.key) + 1 if self.reading.key in keys else 0
        others = (reading_of(self.dialog, key) for key in keys[at:] + keys[:at])
        self.reading = next(filter(None, others), self.reading)

    @handles(InReader.previous_part, InReader.next_part)
    def _leap(self, action: Action) -> None:
        reading = self.reading
        stop = reading.display.next_stop(reading.cursor, 1 if action is InReader.next_part else -1)
        if stop is not None:
            reading.go_to(stop, "around cursor")

    @handles(InReader.comments)
    def _list_comments(self, _: Action) -> None:
        from asktui._ui.modes.comment_list import CommentList

        if not self._count:
            raise Refusal("There are no comments yet.")
        CommentList(self).open()

    @property
    def _can_compare(self) -> bool:
        this_round = self.sheet.remarks.round
        return self.reading.key == DOCUMENT and this_round is not None and this_round.has_changed

    @handles(InReader.changes)
    def _compare(self, _: Action) -> None:
        readings = self.dialog.readings
        this_round = self.sheet.remarks.round
        if self.reading.notes.is_comparison:
            self._go_to_same_place(readings[DOCUMENT])
        elif not (self._can_compare and this_round and this_round.comparison):
            self.dialog.notices = ("There is no earlier round that differs.",)
        elif _COMPARISON in readings:
            self.reading = readings[_COMPARISON]
        else:
            self.reading = readings[_COMPARISON] = _reading(self.dialog, DOCUMENT, this_round.comparison)

    def _go_to_same_place(self, reading: Reading) -> None:
        if spot := self.reading.notes.spot_for(*self.reading.selection):
            reading.go_to(reading.display.row_showing(spot[2]), "around cursor")
        self.reading = reading

    @handles(InReader.back)
    def _leave(self, action: Action) -> None:
        if self.reading.notes.is_comparison and self.reading.anchor is None:
            self._compare(action)
        else:
            self._back(action)

    def hints(self, cells: int) -> list[Hint | None]:
        reading = self.reading
        button = self.button
        if reading.anchor is not None:
            return [
                *self.range_hints(),
                button(1, InReader.copy, "Copy"),
                button(0, InReader.back, "Drop range"),
            ]
        is_comparison = reading.notes.is_comparison
        hints = [
            button(0, InReader.back, "Back" if is_comparison else self.back_label()),
            *self.comment_hints(),
        ]
        if self._can_compare and not is_comparison:
            hints.append(button(1, InReader.changes, "What changed"))
        hints += self.file_hints()
        if isinstance(reading.text, Text):
            hints.append(button(5, InReader.outline, "Outline") if reading.text.has_outline else None)
            hints.append(button(5, InReader.range, "Range"))
        hints.append(button(4 if isinstance(reading.text, Text) else 5, InReader.search, "Search"))
        return [*hints, self.other_text_hint(), button(1, InList.help, "Help")]

    def back_label(self) -> str:
        return "Answer" if self.reading.key == DOCUMENT else "Back"

    def other_text_hint(self) -> Hint | None:
        texts = [key for key in _keys(self.dialog) if key and self.sheet.remarks.shelf.text(key)]
        if len(texts) > 1 or self.dialog.origin:
            return self.button(5, InReader.next, "Next text")
        return None


def open_reader(dialog: Dialog) -> None:
    """On the first of the texts that there are."""
    readings = (reading_of(dialog, key) for key in _keys(dialog))
    if reading := next(filter(None, readings), None):
        Reader(dialog, reading).open()
        dialog.stack[-1].in_use = True
    else:
        dialog.notices = ("There is nothing more to read here.",)


def reading_of(dialog: Dialog, key: TextKey | None) -> Reading | None:
    if key in dialog.readings:
        return dialog.readings[key]
    if key and (text := dialog.sheet.remarks.shelf.text(key)):
        dialog.readings[key] = _reading(dialog, key, text)
    elif not key and (history := dialog.history().rstrip()):
        reading = dialog.readings[key] = _reading(dialog, None, Text(CONVERSATION, history))
        reading.go_to(reading.display.last, "to end")
    return dialog.readings.get(key)


def _reading(dialog: Dialog, key: TextKey | None, text: Readable) -> Reading:
    remarks = dialog.sheet.remarks
    notes = Notes(remarks, key, text)
    if isinstance(text, Text):
        return Reading(TextDisplay(text), notes)

    def commented(file: FileChange) -> set[int]:
        return {at for note in notes.near(file.at) for at in (note.first, note.last)}

    return Reading(ChangeDisplay(text, lambda file: _starts_folded(file, remarks, notes), commented), notes)


def _starts_folded(file: FileChange, remarks: Remarks, notes: Notes) -> bool:
    """Unless something in it waits to be read or to be sent."""
    if not (file.made_by_tool or remarks.is_viewed(file)):
        return False
    return not any(
        note.spot or (note.thread and note.thread.said[-1].by_agent) for note in notes.near(file.at)
    )


def _keys(dialog: Dialog) -> list[TextKey | None]:
    """A question or a description of several lines may hold a drawing, which only the reader shows whole."""
    shelf = dialog.sheet.remarks.shelf
    tab = dialog.sheet.tab
    row = dialog.row
    options = [row.index] if isinstance(row, OptionRow) else []
    previews = [(tab, option, "preview") for option in options]
    others = [
        (tab, -1, "fields"),
        (tab, -1, "question"),
        *((tab, option, "description") for option in options),
    ]
    long_ones = [key for key in others if (text := shelf.text(key)) and text.line_count > 1]
    return [*previews, DOCUMENT, CONTEXT, (tab, -1, "context"), *long_ones, None]
