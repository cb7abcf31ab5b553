"""The gate of a screen too small to read. It takes no answer, but it does not drop typing either."""

from asktui._dialog.dialog import Mode
from asktui._dialog.targets import Area
from asktui._events import Key


class Cramped(Mode):
    def press(self, key: Key) -> None:
        if self.beneath.hides_dialog or (key.text and self.dialog.editor):
            self.beneath.press(key)

    def paste(self, text: str) -> None:
        self.beneath.paste(text)

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        pass
