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
from asktui._model.keys import Key
from asktui._ui.dialog.dialog import Again, Dialog, Effect, Explain, Hint, handles
from asktui._ui.dialog.targets import FIELD, Area, Target
from asktui._ui.modes.answer_field import OtherField
from asktui._ui.modes.browsing import Browsing
from asktui._ui.modes.field import NoteField, TextField
from asktui.keybindings import Action, InField, InList

_NAMES: dict[type[Row] | None, str] = {
    OtherRow: "answer",
    CommentRow: "comment",
    SearchRow: "search",
    ExplainRow: "question",
}
_MOVES = (InField.up, InField.down, InField.left, InField.right, InField.previous, InField.next)


class StrayLine(TextField):
    edits = StrayRow
    hears_guarded_typing = True
    prefers = (InList.explain,)

    def __init__(self, dialog: Dialog, text: str, *, secret: bool) -> None:
        dialog.editors.pop((dialog.sheet.tab, StrayLine), None)
        super().__init__(dialog, text, secret=secret)

    def open(self) -> None:
        del self.dialog.stack[sum(isinstance(mode, Browsing) for mode in self.dialog.stack) :]
        super().open()
        self.store()

    def close(self) -> None:
        """Put it away."""
        if (text := self.editor.text).strip():
            self.editor.keep_for_yank()
            self.sheet.put_away += [] if self.editor.secret else [text]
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

    @handles(*_MOVES)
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

    @handles(InField.confirm)
    def _move_into_field(self, action: Action) -> Effect | None:
        dialog, place = self.dialog, self._place()
        if (named := self.beneath.row_named(self.editor.text)) is not None:
            self._remove()
            dialog.cursor = named
        if place is None:
            return None
        if place is ExplainRow:
            return self._explain(action)
        self._remove()
        while dialog.stack[-1].reading:
            dialog.stack.pop()
        if not dialog.editor:
            (OtherField if place is OtherRow else NoteField)(dialog).open()
        field = dialog.stack[-1]
        assert isinstance(field, TextField)
        field.take_over(self.editor.text)
        return None

    def _place(self) -> type[Row] | None:
        """Where Enter would put it. Masked text goes only where it stays masked."""
        field = next((mode for mode in self.dialog.stack[-2::-1] if not mode.reading), self.beneath)
        if self.sheet.reviewing:
            return None if self.editor.secret else field.edits
        question = self.sheet.question
        on_chat = self.dialog.is_on_chat and not self.editor.secret
        place = field.edits or (ExplainRow if on_chat else OtherRow if question.allow_other else NoteRow)
        if not place.count(self.sheet):
            return None
        return None if self.editor.secret and not (place is OtherRow and question.secret) else place

    def _remove(self) -> None:
        self.sheet.stray = ""
        self.dialog.stack.remove(self)

    def hints(self, cells: int) -> list[Hint | None]:
        place, wide = self._place(), cells > 50
        verb = f"{'Make it your' if wide else 'As'} {_NAMES.get(place, 'note')}"
        if (named := self.beneath.row_named(self.editor.text)) is not None:
            place, verb = OptionRow, f"Go to {self.sheet.question.options[named].label}"
        asks = self.sheet.manner.talks and not self.editor.secret and place is not ExplainRow
        return [
            self.button(0, InField.confirm, verb) if place else None,
            self.button(1, InList.explain, "Ask the agent") if asks else None,
            self.leave_button("Put it away" if wide else "Hide"),
        ]
