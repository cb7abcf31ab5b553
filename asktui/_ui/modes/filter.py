"""The fields that narrow a list to the options that match."""

from types import MappingProxyType

from asktui._model.answers.rows import DoneRow, OptionRow, Rows
from asktui._model.keys import Key
from asktui._ui.dialog.dialog import Dialog, Effect, Hint, handles
from asktui._ui.dialog.editor import Editor
from asktui._ui.dialog.matches import Matches
from asktui._ui.dialog.targets import ListRow, Target
from asktui._ui.modes.browsing import Listing
from asktui._ui.modes.field import LineField
from asktui.keybindings import Action, InField, InList


class FilterField(LineField):
    """The field that narrows the list to the options that match it."""

    edits = OptionRow
    meanings = MappingProxyType(
        {
            InField.confirm: "Take the match under the cursor",
            InField.back: "Close the filter",
            **dict.fromkeys((InField.next, InField.previous), ""),
            **dict.fromkeys((InField.newline, InField.external, InField.attach), ""),
        }
    )

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(dialog, "")
        self.editor = Editor("", dialog.cuts)  # Each search starts afresh.
        self._matches = Matches(self.sheet.question.options)
        self._came_from = dialog.cursor

    def open(self) -> None:
        super().open()
        self.dialog.move_cursor(self.dialog.cursor)

    def close(self) -> None:
        row = self.dialog.row
        self.dialog.cursor = row.index if self._matches and self.editor.text else self._came_from
        super().close()

    def rows(self) -> Rows:
        return self._matches

    def store(self) -> None:
        if self._matches.search(self.editor.text):
            self.dialog.cursor = 0

    def tap(self, target: Target | None, column: int) -> Effect | None:
        if not isinstance(target, ListRow):
            return super().tap(target, column)
        self.dialog.cursor = target.at
        self.take()
        return None

    @property
    def _is_sure(self) -> bool:
        return self.dialog.cursor < self._matches.sure

    def take(self) -> None:
        row = self.dialog.row
        listing = self.beneath
        if isinstance(row, OptionRow) and isinstance(listing, Listing):
            self.close()
            self.dialog.cursor = row.index
            listing.choose(row)

    @handles(InField.confirm)
    def _confirm(self, _: Action) -> None:
        """`/clear` may have been meant for the agent, and its letters are in many a label."""
        if self._is_sure:
            self.take()
        elif self._matches:
            self.close()

    @handles(InField.up, InField.down)
    def _move(self, action: Action) -> None:
        self.beneath.perform(InList.up if action is InField.up else InList.down)

    @handles(InList.toggle_all)
    def _toggle_all(self, _: Action) -> None:
        if self.sheet.question.multi:
            self.sheet.toggle_all(self._matches.indexes)

    def _confirm_label(self) -> str:
        if not self._is_sure:
            return "Go there"
        if not self.sheet.question.multi:
            return "Select"
        return "Untick" if self.dialog.row.selected(self.sheet) else "Tick"

    def hints(self, cells: int) -> list[Hint | None]:
        return [
            self.button(0, InField.confirm, self._confirm_label()) if self._matches else None,
            self.leave_button("Close filter" if cells > 32 else "Close"),
        ]


class Picker(FilterField):
    """The filter of `asktui choose`, which is open from the start and never closes."""

    hears_guarded_typing = True
    in_use = False
    prefers = (InList.toggle_all,)
    meanings = MappingProxyType(
        {
            **FilterField.meanings,
            InField.confirm: "Select, or finish ticking",
            InField.back: "Cancel",
            InField.next: "Tick where several can be chosen, and move down",
            InField.previous: "The same, and move up",
        }
    )

    def open(self) -> None:
        super().open()
        if self.sheet.query:  # From a draft.
            self.paste(self.sheet.query)

    def close(self) -> None:
        pass

    def store(self) -> None:
        self.missed = ""
        self.sheet.query = self.editor.text
        if self._matches.search(self.editor.text):  # Whoever types `main` does not mean `domain`.
            self.dialog.cursor = self._matches.place_of_whole(self.editor.text)

    def press(self, key: Key) -> None:
        if key.name != "space" or not self._space_ticks:
            super().press(key)
        elif not self.dialog.guard.held_last_input:  # Or it may be part of a sentence for someone else.
            self.take()

    @property
    def _space_ticks(self) -> bool:
        """Once a filter is typed, it parts the words of that."""
        return self.sheet.question.multi and not self.editor.text

    def take(self) -> None:
        if isinstance(row := self.dialog.row, OptionRow):
            row.choose(self.sheet)

    def tap(self, target: Target | None, column: int) -> Effect | None:
        if isinstance(target, Action):
            return self.perform(target) if target in self.handlers else None
        return super().tap(target, column)

    @handles(InField.confirm, InList.submit)
    def _confirm(self, _: Action) -> None:
        if not self.sheet.question.multi:
            self.take()
            return
        if self._takes_match:
            if not self._matches:
                return
            self.take()
        DoneRow().choose(self.sheet)

    @property
    def _takes_match(self) -> bool:
        """With nothing ticked, Enter means the line under the cursor, as in fzf."""
        return not self.sheet.reply.count

    @handles(InField.previous, InField.next)
    def _tick(self, action: Action) -> None:
        if self.sheet.question.multi:
            self.take()
        elif self.editor.text:  # It was meant to complete the word, and Enter is about to follow.
            return
        self._move(InField.down if action is InField.next else InField.up)

    @handles(InField.back)
    def _cancel(self, _: Action) -> None:
        self.beneath.perform(InList.cancel)

    def hints(self, cells: int) -> list[Hint | None]:
        sheet = self.sheet
        cancel = self.leave_button("Cancel")
        if not sheet.question.multi:
            return [self.button(0, InField.confirm, "Select") if self._matches else None, cancel]
        tick = self.button(0, InField.next, "Untick" if self.dialog.row.selected(sheet) else "Tick")
        if tick and self._space_ticks:
            tick = tick.replace(key="space")
        if self._takes_match:
            return [self.button(0, InField.confirm, "Select"), tick, cancel] if self._matches else [cancel]
        return [self.button(0, InField.confirm, DoneRow().label(sheet)), tick, cancel]
