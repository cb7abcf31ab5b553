"""The gate that drops input while the guard lasts."""

from asktui._dialog.dialog import Mode
from asktui._dialog.targets import Area


class Guarded(Mode):
    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        pass
