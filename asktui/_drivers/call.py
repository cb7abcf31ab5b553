"""One request on its way to a person, and the dialog that is built for it."""

from __future__ import annotations

import os

from asktui._files.settings import Settings
from asktui._model import Request, Result
from asktui._record import Record
from asktui._rules.dialog import Dialog
from asktui._rules.guard import DOUBLE_CLICK, Clicks, Guard
from asktui._rules.sheet import Sheet
from asktui._view.screen import Screen
from asktui._view.stage import Stage
from asktui._view.theme import ASCII, UNICODE
from asktui._wire.results import with_warnings
from asktui.countdown import Countdown
from asktui.preview import Previews

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Call(Record):
    request: Request
    settings: Settings
    warnings: Sequence[str] = ()  # About the request, for its sender.
    agent: str = ""
    folder: str = ""  # Where it was asked from, if not here.
    sent: Sequence[object] = ()  # The questions as they came, for whoever collects a ticket.

    @property
    def asked_from(self) -> str:
        try:
            return self.folder or os.getcwd()
        except OSError:
            return "?"

    def warned(self, result: Result) -> Result:
        """The result, led by what was wrong with this call's request and settings."""
        return with_warnings(result, [*self.warnings, *self.settings.warnings])


class Host:
    """Whatever shows a dialog for another process. This one, for a process's own dialog, does nothing."""

    for_another = False
    check_every: float | None = None

    def still_wanted(self) -> bool:
        return True

    def origin(self) -> str:
        """Who asks."""
        return ""

    def underneath(self) -> str:
        """What a peek should show, where the terminal's own screen is not the conversation."""
        return ""


def build_stage(call: Call, sheet: Sheet, notices: Sequence[str], now: float, *, live: bool) -> Stage:
    """Only a live dialog guards against stray input, and draws before its colours are ready."""
    settings = call.settings
    dialog = Dialog(
        sheet,
        settings.keymap,
        Countdown(settings.timeout_for(call.request), now),
        Guard(settings.guard if live else 0, now),
        pick_at_zero=settings.on_timeout == "pick",
    )
    dialog.notices = notices
    glyphs = ASCII if settings.ascii else UNICODE
    previews = Previews(glyphs, colours_wait=live)
    clicks = Clicks(DOUBLE_CLICK if live else 0) if settings.mouse else None
    return Stage(dialog, Screen(dialog, glyphs, previews, notices), previews, clicks)
