"""The question is gone while the person was typing.

The rest of that must reach neither the agent nor the next.
"""

from __future__ import annotations

from asktui._dialog.dialog import Dialog, Hint, Mode, handles
from asktui._dialog.targets import Area, Target
from asktui._events import Key
from asktui.keybindings import Action, Fixed

QUIET = 5.0


class Withdrawn(Mode):
    def __init__(self, dialog: Dialog, reason: str, seconds: float = QUIET) -> None:
        super().__init__(dialog)
        self.message, self._seconds = reason, seconds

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
