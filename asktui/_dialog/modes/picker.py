"""The filter of `asktui choose`, which is open from the start and never closes."""

from asktui._answers.rows import DoneRow, OptionRow
from asktui._dialog.dialog import Effect, Hint, handles
from asktui._dialog.modes.filter import FilterField
from asktui._dialog.targets import Target
from asktui.keybindings import Action, InField, InList


class Picker(FilterField):
    hears_guarded_typing = True
    in_use = False
    prefers = (InList.toggle_all,)

    def open(self) -> None:
        super().open()
        if self.sheet.query:  # From a draft.
            self.paste(self.sheet.query)

    def close(self) -> None:
        pass

    def store(self) -> None:
        self.missed, self.sheet.query = "", self.editor.text
        if self._matches.search(self.editor.text):  # Whoever types `main` does not mean `domain`.
            self.dialog.cursor = self._matches.place_of_whole(self.editor.text)

    def take(self) -> None:
        if isinstance(row := self.dialog.row, OptionRow):
            row.choose(self.sheet)

    def tap(self, target: Target | None, column: int) -> Effect | None:
        if isinstance(target, Action):
            return self.perform(target) if target in self.handlers else None
        return super().tap(target, column)

    @handles(InField.confirm, InList.submit)
    def _confirm(self, _: Action) -> None:
        if self.sheet.question.multi:
            DoneRow().choose(self.sheet)
        else:
            self.take()

    @handles(InField.previous, InField.next)
    def _tick(self, action: Action) -> None:
        if self.sheet.question.multi:
            self.take()
        self._move(InField.down if action is InField.next else InField.up)

    @handles(InField.back)
    def _cancel(self, _: Action) -> None:
        self.beneath.perform(InList.cancel)

    def hints(self, cells: int) -> list[Hint | None]:
        sheet, cancel = self.sheet, self.leave_button("Cancel")
        if not sheet.question.multi:
            return [self.button(0, InField.confirm, "Select") if self._matches else None, cancel]
        tick = self.button(0, InField.next, "Untick" if self.dialog.row.selected(sheet) else "Tick")
        return [self.button(0, InField.confirm, DoneRow().label(sheet)), tick, cancel]
