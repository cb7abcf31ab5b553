"""The small modes that stand over the dialog for a moment, and take its input meanwhile."""

from __future__ import annotations

from asktui._model.answers.rows import HelpRow
from asktui._model.keys import Key
from asktui._ui.dialog.dialog import Dialog, Effect, Hint, Mode, handles
from asktui._ui.dialog.editor import EDITS, Editor
from asktui._ui.dialog.targets import HELP, Area, FieldLine, Target
from asktui.keybindings import Action, Fixed, InField, InList


class Cramped(Mode):
    """The gate of a screen too small to read. It takes no answer, but it does not drop typing either."""

    def press(self, key: Key) -> None:
        if self.beneath.hides_dialog or (key.text and self.dialog.editor):
            self.beneath.press(key)

    def paste(self, text: str) -> None:
        self.beneath.paste(text)

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        pass


class Discard(Mode):
    """Asks before a cancel throws away what was entered."""

    def lets_countdown_pick(self) -> bool:
        return False

    @handles(InList.cancel)
    def _discard(self, _: Action) -> None:
        self.sheet.is_discarded = True
        self.sheet.close("cancelled")

    def press(self, key: Key) -> None:
        self.close()

    def tap(self, target: Target | None, column: int) -> None:
        if target is InList.cancel:
            self.perform(target)
        self.close()

    def hints(self, cells: int) -> list[Hint | None]:
        if self.sheet.has_remarks:
            label = "Cancel, and keep the comments for next time?" if cells >= 70 else "Comments are kept."
            asking = Hint(0, label, style="warning bold")
            return [asking, self.cancel_button("Cancel"), Hint(1, "Stay", "any other key")]
        asking = Hint(0, "Discard your answers?", style="warning bold")
        return [asking, self.cancel_button("Discard"), Hint(1, "Keep", "any other key")]


class Guarded(Mode):
    """The gate that drops commands while the guard lasts. Typing goes to the stray line first."""

    def press(self, key: Key) -> None:
        self.beneath.missed = key.name

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        pass


class _HelpPage(Mode):
    """The page of keys. It scrolls, and some of its keys are buttons."""

    shows_help = True

    def open(self) -> None:
        super().open()
        self.dialog.scrolling.offsets[HELP] = 0

    @handles(InList.scroll_up, InList.scroll_down)
    def _page(self, action: Action) -> None:
        self.scroll(HELP, -1 if action is InList.scroll_up else 1, None)

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        self.dialog.scrolling.scroll(HELP, way, rows, self.sheet.tab)

    def tap(self, target: Target | None, column: int) -> Effect | None:
        """A button closes the help, and acts where that was opened."""
        if target is InList.scroll_down:
            return self.perform(target)
        self.close()
        if isinstance(target, Action) and target in self.beneath.handlers:
            return self.beneath.perform(target)
        return None


class Help(_HelpPage):
    """Any key that neither scrolls nor searches closes it."""

    prefers = (Fixed.search_help,)

    @handles(InList.up, InList.down)
    def _step(self, action: Action) -> None:
        self.scroll(HELP, -1 if action is InList.up else 1, 1)

    @handles(Fixed.search_help)
    def _search(self, _: Action) -> None:
        self.close()
        HelpSearch(self.dialog).open()

    def press(self, key: Key) -> None:
        self.close()

    def tap(self, target: Target | None, column: int) -> Effect | None:
        if target is Fixed.search_help:
            return self.perform(target)
        return super().tap(target, column)

    def hints(self, cells: int) -> list[Hint | None]:
        return [
            self.button(0, Fixed.search_help, "Search"),
            self.button(1, InList.scroll_down, "Scroll"),
            Hint(0, "Close", "esc"),
        ]


class HelpSearch(_HelpPage):
    """The same page, narrowed to the keys that match what is typed."""

    takes_text = True
    in_use = True
    edits = HelpRow
    editor: Editor

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(dialog)
        self.editor = Editor("", [])

    def press(self, key: Key) -> None:
        self.paste(key.text)

    def paste(self, text: str) -> None:
        self.editor.insert(text.replace("\n", " "))
        self.dialog.scrolling.offsets[HELP] = 0

    @handles(*(action for action in EDITS if action is not InField.newline))
    def _edit(self, action: Action) -> None:
        self.editor.perform(action)
        self.dialog.scrolling.offsets[HELP] = 0

    @handles(InField.up, InField.down)
    def _step(self, action: Action) -> None:
        self.scroll(HELP, -1 if action is InField.up else 1, 1)

    @handles(InField.back, InField.confirm)
    def _leave(self, _: Action) -> None:
        self.close()

    def tap(self, target: Target | None, column: int) -> Effect | None:
        if isinstance(target, FieldLine):
            self.editor.move_to(target.row, column)
            return None
        return super().tap(target, column)

    def hints(self, cells: int) -> list[Hint | None]:
        close = Hint(0, "Close", self.dialog.keymap.shown_key(InField.back))
        return [self.button(1, InList.scroll_down, "Scroll"), close]


class Peek(Mode):
    """The screen underneath is shown, until any input, which does nothing else."""

    hides_dialog = True

    def press(self, key: Key) -> None:
        self.close()

    def paste(self, text: str) -> None:
        self.close()

    def tap(self, target: Target | None, column: int) -> None:
        self.close()

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        self.close()


QUIET = 5.0


class Withdrawn(Mode):
    """The question is gone while the person was typing.

    The rest of that must reach neither the agent nor the next.
    """

    def __init__(self, dialog: Dialog, reason: str, seconds: float = QUIET) -> None:
        super().__init__(dialog)
        self.message = reason
        self._seconds = seconds

    def deadline(self) -> float:
        return self.dialog.last_input_at + self._seconds

    def press(self, key: Key) -> None:
        if key.name in ("enter", "escape"):
            self.time_is_up()

    def tap(self, target: Target | None, column: int) -> None:
        if target is Fixed.cancel:
            self.time_is_up()

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        pass

    @handles(Fixed.cancel)
    def time_is_up(self, _: Action | None = None) -> None:
        self.sheet.close("dismissed")

    def hints(self, cells: int) -> list[Hint | None]:
        return [Hint(0, "Close", "enter", Fixed.cancel), Hint(1, "Other keys are ignored")]
