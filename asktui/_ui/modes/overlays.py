"""The small modes that stand over the dialog for a moment, and take its input meanwhile."""

from __future__ import annotations

from asktui._model.keys import Key
from asktui._ui.dialog.dialog import Dialog, Effect, Hint, Mode, handles
from asktui._ui.dialog.targets import Area, Target
from asktui.keybindings import Action, Fixed, InList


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


# The footer seldom has these, and someone who only taps needs a way to them.
BUTTONS = (
    InList.read,
    InList.peek,
    InList.explain,
    InList.recommend,
    InList.toggle_all,
    InList.submit,
    InList.later,
)


class Help(Mode):
    """The page of keys. It scrolls, and any other key closes it. Some of its keys are buttons."""

    shows_help = True

    @handles(InList.up, InList.down, InList.scroll_up, InList.scroll_down)
    def _page(self, action: Action) -> None:
        self.page(-1 if action in (InList.up, InList.scroll_up) else 1)

    def press(self, key: Key) -> None:
        self.close()

    def tap(self, target: Target | None, column: int) -> Effect | None:
        if target is InList.scroll_down:
            self.page(1)
            return None
        self.close()
        return self.beneath.tap(target, column) if target in BUTTONS else None

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        self.dialog.scrolling.scroll(area, way, rows, self.sheet.tab)

    def hints(self, cells: int) -> list[Hint | None]:
        return [Hint(0, "Close", "any key"), self.button(1, InList.scroll_down, "Scroll")]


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
