"""The stray line: typing that is not a command.

It may have been meant for the agent, so it answers nothing.
"""

from __future__ import annotations

from asktui._model.answers.rows import (
    CommentRow,
    ExplainRow,
    NoteRow,
    OptionRow,
    OtherRow,
    Row,
    SearchRow,
    StrayRow,
)
from asktui._model.documents.shelf import DOCUMENT
from asktui._model.keys import Key
from asktui._model.text import clip, safe
from asktui._ui.dialog.dialog import Again, Dialog, Effect, Explain, Hint, handles
from asktui._ui.dialog.matches import Matches
from asktui._ui.dialog.targets import FIELD, Area, Target
from asktui._ui.modes.answer_field import OtherField
from asktui._ui.modes.browsing import Browsing
from asktui._ui.modes.field import NoteField, ProseField, TextField
from asktui._ui.modes.filter import FilterField
from asktui._ui.modes.reader import Reader
from asktui.keybindings import Action, InField, InList, InReader

_NAMES: dict[type[Row] | None, str] = {
    OtherRow: "answer",
    CommentRow: "comment",
    SearchRow: "search",
    ExplainRow: "question",
}
_WAYS_OUT_OF_VI = (":q", ":q!", ":qa", ":wq", ":x")


class StrayLine(ProseField):
    edits = StrayRow
    hears_guarded_typing = True
    prefers = (InList.explain,)

    def __init__(self, dialog: Dialog, text: str, *, secret: bool) -> None:
        dialog.editors.pop((dialog.sheet.tab, StrayLine), None)
        super().__init__(dialog, text, secret=secret)

    def open(self) -> None:
        stack = self.dialog.stack
        stack[:] = [mode for mode in stack if isinstance(mode, Browsing)]  # Any overlay closes.
        super().open()
        self.store()

    def close(self) -> None:
        """Put it away."""
        if (text := self.editor.text).strip():
            self.editor.keep_for_yank()
            if not self.editor.secret:
                self.sheet.put_away.append(text)
        self._remove()

    def tap(self, target: Target | None, column: int) -> Effect | None:
        if target is InList.explain:
            return self.perform(target)
        if isinstance(target, Area) or target is None:
            self.close()
            return None
        return super().tap(target, column)

    def press(self, key: Key) -> None:
        if key.text:
            self._end_missed_line()
        super().press(key)

    def paste(self, text: str) -> None:
        self._end_missed_line()
        super().paste(text)

    def _end_missed_line(self) -> None:
        """Or two messages to the agent would run into one word."""
        if self.missed == "enter" and not self.editor.secret:
            self.editor.insert("\n")

    def store(self) -> None:
        self.missed = ""
        self.sheet.stray = "" if self.editor.secret else self.editor.text
        if not self.editor.text:
            self._remove()

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        if area == FIELD:
            super().scroll(area, way, rows)
        else:
            self.beneath.scroll(area, way, rows)

    @handles(InField.up, InField.down)
    def _put_away_and_act(self, _: Action) -> Effect:
        self.close()
        return Again()

    @handles(InList.explain)
    def _explain(self, _: Action) -> Effect | None:
        if not self.sheet.manner.talks:
            return None
        if self.editor.secret:
            self.close()
            return Explain()
        self._remove()
        return Explain(self.editor.text)

    def give_way(self, key: str) -> bool:
        """Goes away if it holds only the command that this key gives."""
        if self._named_row is None or not self.dialog.stack[0].is_said_again(self.editor.text, key):
            return False
        self._remove()
        return True

    @property
    def _named_row(self) -> int | None:
        """A lone option number is never made a typed answer."""
        beneath = self.dialog.stack[: self.dialog.stack.index(self)]
        if self.editor.secret or any(mode.editor for mode in beneath):
            return None
        return beneath[0].row_named(self.editor.text)

    @property
    def _filter_words(self) -> str:
        """What follows the filter's key, where that finds an option. `/clear` seldom does."""
        text = self.editor.text
        listing = self.dialog.stack[0]
        if self.editor.secret or self.beneath is not listing or self.sheet.reviewing:
            return ""
        if text[:1] not in self.dialog.keymap.keys(InList.filter):
            return ""
        matches = Matches(self.sheet.question.options)
        matches.search(text[1:])
        return text[1:] if matches.sure else ""

    @handles(InField.confirm)
    def _move_into_field(self, action: Action) -> Effect | None:
        dialog = self.dialog
        if (row := self._named_row) is not None:
            self._go_back_to_list()
            dialog.cursor = row
            return None
        if reader := self._document_reader:
            self._move_into_comment(reader)
            return None
        if words := self._filter_words:
            self._remove()
            FilterField(dialog).open()
            dialog.mode.paste(words)
            return None

        place = self._place()
        if place is None:
            return None
        if place is ExplainRow:
            return self._explain(action)
        self._go_back_to_list()
        if not dialog.editor:
            opened = OtherField(dialog) if place is OtherRow else NoteField(dialog)
            opened.open()
        field = dialog.stack[-1]
        assert isinstance(field, TextField)
        if not self.editor.secret:
            self.sheet.moved_strays.append(self.editor.text)
        field.take_over(self.editor.text)
        return None

    @property
    def _document_reader(self) -> Reader | None:
        """Words that are typed over the text under review are about the line at the cursor."""
        reader = self.beneath
        if isinstance(reader, Reader) and reader.reading.key == DOCUMENT and not self.editor.secret:
            return reader
        return None

    def _move_into_comment(self, reader: Reader) -> None:
        text = self.editor.text
        if text in _WAYS_OUT_OF_VI:
            self._remove()
            reader.close()
            return
        reader.perform(InReader.comment)  # Where that is refused, this line stays.
        self._remove()
        field = self.dialog.stack[-1]
        assert isinstance(field, TextField)
        field.take_over(text)

    def _go_back_to_list(self) -> None:
        self._remove()
        while self.dialog.stack[-1].reading:
            self.dialog.stack[-1].close()

    def _place(self) -> type[Row] | None:
        """Where Enter would put it. Masked text goes only where it stays masked."""
        if self._document_reader:
            return CommentRow
        below = reversed(self.dialog.stack[:-1])
        field = next((mode for mode in below if not mode.reading), self.beneath)
        if self.sheet.reviewing:
            return None if self.editor.secret else field.edits
        place = field.edits or self._place_in_list()
        if not place.count(self.sheet):
            return None
        stays_masked = place is OtherRow and self.sheet.question.secret
        if self.editor.secret and not stays_masked:
            return None
        return place

    def _place_in_list(self) -> type[Row]:
        """Where it goes when no field is open."""
        if self.dialog.is_on_chat and not self.editor.secret:
            return ExplainRow
        if self.sheet.question.allow_other:
            return OtherRow
        return NoteRow

    def _remove(self) -> None:
        self.sheet.stray = ""
        self.dialog.stack.remove(self)

    def hints(self, cells: int) -> list[Hint | None]:
        place = self._place()
        wide = cells > 50
        name = _NAMES.get(place, "note")
        verb = f"Make it your {name}" if wide else f"As {name}"
        if self._document_reader and self.editor.text in _WAYS_OUT_OF_VI:
            verb = "Leave the text"
        elif (row := self._named_row) is not None:
            place = OptionRow
            verb = f"Go to {clip(safe(self.sheet.question.options[row].label), 24, '…')}"
        elif self._filter_words:
            place = OptionRow
            verb = "Filter"
        asks = self.sheet.manner.talks and not self.editor.secret and place is not ExplainRow
        return [
            self.button(0, InField.confirm, verb) if place else None,
            self.button(1, InList.explain, "Ask the agent") if asks else None,
            self.leave_button("Put it away" if wide else "Hide"),
        ]
