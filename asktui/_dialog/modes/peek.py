"""The screen underneath is shown, until any input, which does nothing else."""

from asktui._dialog.dialog import Mode
from asktui._dialog.targets import Area, Target
from asktui._events import Key


class Peek(Mode):
    hides_dialog = True

    def press(self, key: Key) -> None:
        self.close()

    def paste(self, text: str) -> None:
        self.close()

    def tap(self, target: Target | None, column: int) -> None:
        self.close()

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        self.close()
