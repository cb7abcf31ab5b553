"""A printable key would have ended the dialog. Its pick is shown for a moment, in case a sentence follows."""

from __future__ import annotations

from asktui._dialog.dialog import Again, Dialog, Effect, Mode, handles
from asktui._dialog.recent import CLOSE, RecentKeys
from asktui._dialog.targets import Area, ListRow, Tab, Target
from asktui._events import Key
from asktui.keybindings import Action, InList

# After such a pick, these keys say nothing either way, and the wait starts again.
IDLE_ACTIONS = (
    InList.up,
    InList.down,
    InList.first,
    InList.last,
    InList.previous,
    InList.next,
    InList.toggle,
)


class Pausing(Mode):
    takes_text = True

    def __init__(self, dialog: Dialog, recent: RecentKeys) -> None:
        super().__init__(dialog)
        self._recent, self._ending, self.sheet.ending = recent, self.sheet.ending, None

    def deadline(self) -> float:
        return self._recent.last_at + CLOSE

    @handles(InList.confirm)
    def time_is_up(self, _: Action | None = None) -> None:
        self.sheet.ending = self._ending

    @handles(InList.cancel)
    def _take_back(self, _: Action) -> None:
        self._recent.undo()

    def press(self, key: Key) -> Effect | None:
        if key.text:
            return None
        self._recent.undo()
        return Again()

    def tap(self, target: Target | None, column: int) -> Effect | None:
        self._recent.undo()
        return self.dialog.mode.tap(target, column) if isinstance(target, ListRow | Tab) else None

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        pass
