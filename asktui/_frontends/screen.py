"""A dialog on a screen of some size. It draws with no help from prompt_toolkit."""

from collections.abc import Sequence

from asktui._model.answers.sheet import Sheet
from asktui._model.call import Call
from asktui._system.processor_time import ProcessorBudget
from asktui._ui.dialog.dialog import Dialog
from asktui._ui.dialog.guard import Guard, OpenGuard
from asktui._ui.dialog.scrolling import Seen
from asktui._ui.modes.lists import follow_sheet
from asktui._ui.view.canvas import Look
from asktui._ui.view.frame import Frame, Pane
from asktui._ui.view.theme import ASCII, UNICODE
from asktui.countdown import Countdown
from asktui.layout import is_legible, lay_out

_TOO_NARROW_FOR_TWO = 60  # Columns. A window that shrinks below them no longer shows old beside new.


class Screen:
    def __init__(
        self,
        call: Call,
        sheet: Sheet,
        notices: Sequence[str],
        now: float,
        *,
        live: bool,
        earlier: Dialog | None = None,
    ) -> None:
        """`live` is false in a replay. The reader goes on where it was in an `earlier` dialog."""
        settings = call.settings
        self.settings = settings
        self.live = live

        countdown = Countdown(settings.timeout_for(call.request), now)
        has_guard = live or "guard" in settings.flagged  # A replay has one only if it asks.
        kind = OpenGuard if sheet.manner.only_reads else Guard
        guard = kind(settings.guard if has_guard else 0, now)
        pick_at_zero = settings.on_timeout == "pick"
        self.dialog = Dialog(sheet, settings.keymap, countdown, guard, pick_at_zero=pick_at_zero)
        self.dialog.notices = notices
        self.dialog.warnings = notices
        if self.settings.side_by_side:
            self.dialog.side_by_side = "with room"
        if earlier:
            self.dialog.readings = earlier.readings
            self.dialog.side_by_side = earlier.side_by_side
        follow_sheet(self.dialog)
        if call.request.document:
            from asktui._ui.modes.review_start import open_document

            open_document(self.dialog)

        glyphs = ASCII if settings.ascii else UNICODE
        # Colours in code would delay a live dialog's first frame, so its event loop turns them on.
        self.look = Look(glyphs, ProcessorBudget(), highlight=not live)
        self.frame = Frame(Pane(), Pane(), Pane(), Pane(), Seen())
        self.resize((80, 24))

    def resize(self, size: tuple[int, int]) -> None:
        self.size = size
        if size[0] < _TOO_NARROW_FOR_TWO and self.dialog.side_by_side == "always":
            self.dialog.side_by_side = "with room"
        self.dialog.legible = is_legible(size)
        self.stale = True  # `frame` no longer shows how things stand.

    def draw(self, now: float) -> Frame:
        """Lay the dialog out, and then tell it what was shown."""
        self.frame = lay_out(self.dialog, self.look, self.size, now)
        self.stale = False
        self.dialog.shown(self.frame.seen)
        return self.frame
