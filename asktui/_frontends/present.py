"""Runs a presentation to its end, in the frontend that suits the terminal."""

import os
from time import monotonic

from asktui._frontends.call import Presentation
from asktui._result.model import Ending, Result
from asktui._result.text import conclude, crash, with_warnings
from asktui._terminal.device import Terminal

_LONGEST_SWALLOW = 3.0


def present(presentation: Presentation, terminal: Terminal | None) -> Result:
    """With no terminal, the menus go over the standard streams."""
    call, sheet, draft = presentation.call, presentation.sheet, presentation.draft
    try:
        if terminal and call.settings.via != "plain" and os.environ.get("TERM") != "dumb":
            _run_full_screen(presentation, terminal)
        else:
            from asktui._frontends.line_by_line import run_menus

            run_menus(presentation, terminal)
        assert sheet.ending
        result = conclude(call.request, sheet.ending)
    except Exception as error:
        result = crash(error)
    # Before the caller hears, since it may ask again at once.
    draft.settle(result.status, delivered=False)
    return call.warned(with_warnings(result, draft.warnings))


def _run_full_screen(presentation: Presentation, terminal: Terminal) -> None:
    from asktui._frontends.full_screen import FullScreen

    full = FullScreen(presentation, terminal)
    try:
        full.open()
        from asktui._frontends.event_loop import EventLoop

        EventLoop(full).run()
        if full.caller.is_remote and full.dialog.editor and not full.caller.still_waiting():
            _swallow_typing(full.terminal, full.settings.guard)
    finally:
        full.leave()
    # Here Ctrl+C is a key, so SIGINT came from outside: the pane was killed, and nobody refused.
    if full.caller.is_remote and full.interrupts.status and full.sheet.ending == Ending("cancelled"):
        full.sheet.ending = Ending("dismissed")


def _swallow_typing(terminal: Terminal, quiet: float) -> None:
    """The question was withdrawn in mid-sentence, and the rest of that is not for the agent."""
    until = monotonic() + _LONGEST_SWALLOW
    while monotonic() < until and terminal.readable(min(quiet, _LONGEST_SWALLOW)) and terminal.read():
        pass
