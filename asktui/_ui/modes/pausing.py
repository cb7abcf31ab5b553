"""Keys that were taken as commands, and may yet turn out to be the start of a sentence."""

from __future__ import annotations

from asktui._model.keys import Key
from asktui._ui.dialog.dialog import Again, Dialog, Effect, Mode, handles
from asktui._ui.dialog.targets import Area, ListRow, Tab, Target
from asktui._ui.modes.browsing import Browsing
from asktui.keybindings import Action, InList

CLOSE = 0.4  # Seconds between two keys of one word.


class RecentKeys:
    """Each came close after the last. It knows how the dialog stood before the first."""

    def __init__(self, dialog: Dialog) -> None:
        self._dialog = dialog
        self.text = ""
        self.last_at = 0.0

        sheet = dialog.sheet
        self._replies = [reply.copy() for reply in sheet.replies]
        self._remarks = sheet.remarks.copy()
        self._go_back_in_reader = dialog.reading.remember() if dialog.reading else None
        self._had_review = sheet.has_review
        self._tab = sheet.tab
        self._cursor = dialog.cursor
        self._cursors = dict(dialog.cursors)
        self._cuts = list(dialog.cuts)
        self._stack = [mode for mode in dialog.stack if isinstance(mode, Browsing)]  # With no overlay.

    def add(self, text: str, now: float) -> None:
        self.text += text
        self.last_at = now

    def undo(self) -> None:
        self.text = ""

        sheet = self._dialog.sheet
        sheet.replies = self._replies
        sheet.remarks.take_over(self._remarks)
        sheet.has_review = self._had_review
        sheet.tab = self._tab
        sheet.ending = None

        dialog = self._dialog
        dialog.tab = self._tab
        dialog.cursor = self._cursor
        dialog.cursors = self._cursors
        dialog.cuts[:] = self._cuts  # In place, since the editors share the list.
        dialog.stack[:] = self._stack
        if self._go_back_in_reader:
            self._go_back_in_reader()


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
    """A printable key would have ended the dialog. Its pick waits a moment, in case a sentence follows."""

    takes_text = True

    def __init__(self, dialog: Dialog, recent: RecentKeys) -> None:
        super().__init__(dialog)
        self._recent = recent
        self._ending = self.sheet.ending  # Held back until the time is up.
        self.sheet.ending = None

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
