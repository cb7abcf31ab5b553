"""The gate that drops commands while the guard lasts. Typing goes to the stray line before it gets here."""

from asktui._dialog.dialog import Mode
from asktui._dialog.targets import Area
from asktui._events import Key


class Guarded(Mode):
    def press(self, key: Key) -> None:
        self.beneath.missed = key.name

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        pass
