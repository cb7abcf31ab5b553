"""Asks before a cancel throws away what was entered."""

from asktui._dialog.dialog import Hint, Mode, handles
from asktui._dialog.targets import Target
from asktui._events import Key
from asktui.keybindings import Action, InList


class Discard(Mode):
    def lets_countdown_pick(self) -> bool:
        return False

    @handles(InList.cancel)
    def _discard(self, _: Action) -> None:
        self.sheet.close("cancelled")

    def press(self, key: Key) -> None:
        self.close()

    def tap(self, target: Target | None, column: int) -> None:
        if target is InList.cancel:
            self.perform(target)
        self.close()

    def hints(self, cells: int) -> list[Hint | None]:
        asking = Hint(0, "Discard your answers?", style="warning bold")
        return [asking, self.cancel_button("Discard"), Hint(1, "Keep", "any other key")]
