"""Puts one call before the person, from restoring its draft to handing over its result."""

from __future__ import annotations

import os

from asktui._drivers.call import Call, Host
from asktui._files.drafts import Draft
from asktui._model import Ending, Result
from asktui._rules.sheet import Sheet
from asktui._rules.wording import RESTORED
from asktui._terminal.device import Terminal
from asktui._terminal.interrupts import Interrupts
from asktui._wire.results import conclude, crash, failure, with_warnings
from asktui._wire.transcript import transcript

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Deliver = Callable[[Result], bool]  # False if the result reached nobody.


def is_plain(via: str) -> bool:
    return via == "plain" or os.environ.get("TERM") == "dumb"


def present(
    call: Call, terminal: Terminal | None, interrupts: Interrupts, host: Host, deliver: Deliver
) -> Result:
    """With no terminal, the menus go over the standard streams."""
    settings, sheet = call.settings, Sheet(call.request)
    draft = Draft(sheet, settings.state_dir, call.asked_from)
    notices = [RESTORED] * draft.restore() + [*settings.warnings, *draft.warnings]
    try:
        if terminal and not is_plain(settings.via):
            from asktui._drivers.full_screen import run_full_screen

            run_full_screen(call, sheet, notices, terminal, interrupts, draft, host)
            # Here Ctrl+C is a key, so SIGINT came from outside: the pane was killed, and nobody refused.
            if host.for_another and interrupts.status and sheet.ending == Ending("cancelled"):
                sheet.ending = Ending("dismissed")
        else:
            from asktui._drivers.menus import run_menus

            run_menus(call, sheet, notices, terminal, interrupts, draft, host)
        assert sheet.ending
        result = conclude(call.request, sheet.ending)
    except Exception as error:
        result = crash(error)
    result = call.warned(with_warnings(result, draft.warnings))
    # Before the caller hears, since it may ask again at once.
    draft.settle(result.status, delivered=False)

    def leave_transcript(of: Result) -> None:
        if terminal and settings.transcript and of.status != "error":
            terminal.write(transcript(call.request, of, ascii=settings.ascii) + "\n")

    if not host.for_another:
        leave_transcript(result)  # Above the result, where both go to one terminal.
    delivered = deliver(result)
    draft.settle(result.status, delivered=delivered)
    if host.for_another:
        leave_transcript(result if delivered else failure("dismissed"))
    return result
