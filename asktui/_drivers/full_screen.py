"""Runs the full-screen dialog.

Importing prompt_toolkit takes several times as long as everything else before the first frame. So the
frame is painted first, and keys are served from a bare loop while another thread does the import.
"""

from __future__ import annotations

import os
import select
from time import monotonic

from asktui._drivers.call import Call, Host, build_stage
from asktui._drivers.session import Session
from asktui._files.drafts import Draft
from asktui._rules.sheet import Sheet
from asktui._terminal.device import Terminal
from asktui._terminal.interrupts import Interrupts, start_deaf
from asktui._view.painter import Painter
from asktui._view.theme import theme_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_LOOK_AT_LOADER = 0.02
_LONGEST_SWALLOW = 3.0


def run_full_screen(
    call: Call,
    sheet: Sheet,
    notices: Sequence[str],
    terminal: Terminal,
    interrupts: Interrupts,
    draft: Draft,
    host: Host,
) -> None:
    """Returns when the sheet has an ending, with the terminal as it was."""
    settings = call.settings
    stage = build_stage(call, sheet, notices, monotonic(), live=True)
    painter = Painter(theme_for(settings.theme, os.environ))
    session = Session(stage, painter, terminal, interrupts, draft, host, mouse=settings.mouse)
    try:
        session.enter()
        session.paint(session.frame().rows())
        if settings.bell:
            terminal.write("\a")
        if settings.notify:
            from asktui._terminal.notification import notify

            notify(terminal, call.request.questions[0].question)
        _serve_while_loading(session)
        if not session.over:
            from asktui._drivers.application import run_application

            run_application(session)
        if host.for_another and stage.dialog.field and not host.still_wanted():
            _swallow_typing(terminal, settings.guard)
    finally:
        session.leave()


def _swallow_typing(terminal: Terminal, quiet: float) -> None:
    """The question was withdrawn in mid-sentence, and the rest of that is not for the agent."""
    until = monotonic() + _LONGEST_SWALLOW
    while monotonic() < until and terminal.readable(min(quiet, _LONGEST_SWALLOW)) and terminal.read():
        pass


def _serve_while_loading(session: Session) -> None:
    import threading

    session.begin()
    _serve(session, 0)
    loader = threading.Thread(target=_load, args=(session,), daemon=True)
    start_deaf(loader.start)
    while loader.is_alive() and not session.over:
        wait = session.next_wake()
        _serve(session, _LOOK_AT_LOADER if wait is None else min(wait, _LOOK_AT_LOADER))


def _serve(session: Session, seconds: float) -> None:
    select.select([session.terminal.descriptor, session.interrupts.descriptor], [], [], seconds)
    events = session.read()
    for event in events:
        session.handle(event)
    changed = session.wake() or events or session.stage.previews.colours_ready
    if changed and not session.over:
        session.paint(session.frame().rows())


def _load(session: Session) -> None:
    try:
        session.stage.previews.load_lexers()
        import asktui._drivers.application  # noqa: F401
    except Exception:
        return  # The main thread meets the same failure, and reports it.
