"""Runs a presentation to its end, in the frontend that suits the terminal."""

from __future__ import annotations

import errno
import os

from asktui._frontends.presentation import Presentation
from asktui._model.result.result import Ending, Result
from asktui._model.result.result_text import crash, with_warnings
from asktui._system.terminal.device import Terminal


def present(presentation: Presentation, terminal: Terminal | None) -> Result:
    """With no terminal, the menus go over the standard streams. The draft is saved, and not yet settled."""
    call, sheet = presentation.call, presentation.sheet
    while True:
        result = None
        try:
            _run_frontend(presentation, terminal)
        except Exception as error:
            result = crash(error)
        try:
            result = result or call.concluded(sheet.ending or Ending("dismissed"))
            presentation.keep(result)
            result = call.warned(with_warnings(result, presentation.draft.warnings))
            presentation.caller.hand_over(result)
            return result
        except OSError as error:
            if result and not result.answers:
                return result
            if result:
                presentation.take_back(result)
            place = call.settings.state_dir if result else os.path.join(call.settings.state_dir, "secrets")
            sheet.ending, cause = None, os.strerror(error.errno or errno.EIO)
            presentation.notices = [
                f"Not sent: {place} cannot be written ({cause}). Mend that, and answer again."
            ]


def _run_frontend(presentation: Presentation, terminal: Terminal | None) -> None:
    if not terminal or presentation.call.settings.via == "plain" or os.environ.get("TERM") == "dumb":
        from asktui._frontends.line_by_line import run_menus

        run_menus(presentation, terminal)
        return
    from asktui._frontends.full_screen import FullScreen

    full = FullScreen(presentation, terminal)
    try:
        full.open()
        from asktui._frontends.event_loop import EventLoop

        EventLoop(full).run()
    finally:
        full.leave()
    # Here Ctrl+C is a key, so SIGINT came from outside: the pane was killed, and nobody refused.
    if full.caller.is_remote and full.interrupts.status and full.sheet.ending == Ending("cancelled"):
        full.sheet.ending = Ending("dismissed")
