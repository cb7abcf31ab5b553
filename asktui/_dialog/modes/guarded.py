"""The gate that drops input while the guard lasts."""

from __future__ import annotations

from asktui._dialog.dialog import Hint, Mode
from asktui._dialog.targets import Area


class Guarded(Mode):
    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        pass

    def hints(self, cells: int) -> list[Hint | None]:
        message = "Keys ignored until you pause typing" if cells >= 35 else "Keys ignored: pause typing"
        return [Hint(0, message, style="warning")]
