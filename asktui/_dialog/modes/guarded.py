"""The gate that drops commands while the guard lasts. Typing goes to the stray line before it gets here."""

from asktui._dialog.dialog import Mode
from asktui._dialog.targets import Area


class Guarded(Mode):
    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        pass
