"""A dialog on a screen of some size. It draws with no help from prompt_toolkit."""

from collections.abc import Sequence

from asktui._model.answers.sheet import Sheet
from asktui._model.call import Call
from asktui._system.processor_time import ProcessorBudget
from asktui._ui.dialog.dialog import Dialog
from asktui._ui.dialog.guard import Guard
from asktui._ui.dialog.scrolling import Seen
from asktui._ui.modes.lists import follow_sheet
from asktui._ui.view.canvas import Look
from asktui._ui.view.frame import Frame, Pane
from asktui._ui.view.theme import ASCII, UNICODE
from asktui.countdown import Countdown
from asktui.layout import is_legible, lay_out


class Screen:
    def __init__(self, call: Call, sheet: Sheet, notices: Sequence[str], now: float, *, live: bool) -> None:
        """A live dialog has no colours in its first frame's code. A replay has a guard only if it asks."""
        self.settings, self.live, keymap = call.settings, live, call.settings.keymap
        countdown, guard = (
            Countdown(self.settings.timeout_for(call.request), now),
            Guard(self.settings.guard * (live or "guard" in self.settings.flagged), now),
        )
        self.dialog = Dialog(sheet, keymap, countdown, guard, pick_at_zero=self.settings.on_timeout == "pick")
        self.dialog.notices = self.dialog.warnings = notices
        if self.settings.side_by_side:
            self.dialog.side_by_side = "with room"
        follow_sheet(self.dialog)
        if call.request.document:
            from asktui._ui.modes.reader import open_document

            open_document(self.dialog)
        self.look = Look(ASCII if self.settings.ascii else UNICODE, ProcessorBudget(), highlight=not live)
        self.frame = Frame(Pane(), Pane(), Pane(), Pane(), Seen())
        self.resize((80, 24))

    def resize(self, size: tuple[int, int]) -> None:
        self.size, self.dialog.legible, self.stale = size, is_legible(size), True

    def draw(self, now: float) -> Frame:
        """Lay the dialog out, and then tell it what was shown."""
        self.frame, self.stale = lay_out(self.dialog, self.look, self.size, now), False
        self.dialog.shown(self.frame.seen)
        return self.frame
