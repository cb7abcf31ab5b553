"""Runs a presentation to its end, in the frontend that suits the terminal, and hands its result over."""

from __future__ import annotations

from asktui._frontends.presentation import Presentation, result_of
from asktui._model.result.result import Ending, Result, crash, with_warnings
from asktui._system.environment import variable
from asktui._system.store.folder import cause_of
from asktui._system.terminal.device import Terminal

_NEEDED_AT_THE_END = (
    "_agents.table",
    "_model.answers.stored",
    "_model.result.attaching",
    "_model.result.formats",
    "_model.result.history_entry",
    "_model.result.transcript",
    "_routes.lifecycle",
    "_system.processes",
    "_system.store.history_files",
    "_system.store.pictures",
    "_system.store.secrets",
)


def present(presentation: Presentation, terminal: Terminal | None) -> Result:
    """With no terminal, the menus go over the standard streams."""
    presentation.restore()
    return go_on_presenting(presentation, terminal)


def go_on_presenting(presentation: Presentation, terminal: Terminal | None) -> Result:
    """Answers that cannot be written anywhere are not given up: the dialog opens again, and says why."""
    call = presentation.call
    while True:
        try:
            result = _run_dialog(presentation, terminal)
        except OSError as error:
            _reopen(presentation, f"{call.settings.state_dir}/secrets", error)
            continue

        from asktui._routes.lifecycle import dialog_ended

        presentation.place.give_back_strays(presentation)
        dialog_ended(presentation.draft, result.status)
        presentation.keep_for_next_request(result)
        result = call.warned(with_warnings(result, presentation.warnings))
        try:
            presentation.caller.hand_over(result)
        except OSError as error:
            if result.answers:
                take_back_secrets(result, call.settings.state_dir)
                _reopen(presentation, call.settings.state_dir, error)
                continue
        return result


def take_back_secrets(result: Result, state_dir: str) -> None:
    """It reached nobody."""
    if any(answer.secret_file for answer in result.answers):
        from asktui._system.store.secrets import take_back

        take_back(result, state_dir)


def _reopen(presentation: Presentation, folder: str, error: OSError) -> None:
    cause = cause_of(error)
    presentation.sheet.ending = None
    presentation.notices = [f"Not sent: {folder} cannot be written ({cause}). Mend that, and answer again."]


def _run_dialog(presentation: Presentation, terminal: Terminal | None) -> Result:
    """Raises OSError if a secret's file cannot be written."""
    try:
        if terminal is None or presentation.call.settings.via == "plain" or variable("TERM") == "dumb":
            from asktui._frontends.line_by_line import run_menus

            run_menus(presentation, terminal)
        else:
            _run_full_screen(presentation, terminal)
    except Exception as error:
        return crash(error)
    return result_of(presentation.call, presentation.sheet.ending or Ending("dismissed"))


def _run_full_screen(presentation: Presentation, terminal: Terminal) -> None:
    from asktui._frontends.full_screen import FullScreen

    full = FullScreen(presentation, terminal)
    try:
        full.open()
        from asktui._frontends.event_loop import EventLoop  # Slow to load, so it follows the first frame.

        EventLoop(full, when_idle=_load_for_the_end).run()
    finally:
        full.leave()
    # Here Ctrl+C is a key, so SIGINT came from outside: the pane was killed, and nobody refused.
    sheet = presentation.sheet
    if (
        presentation.caller.is_remote
        and presentation.interrupts.status
        and sheet.ending == Ending("cancelled")
    ):
        sheet.ending = Ending("dismissed")


def _load_for_the_end() -> None:
    """While the person reads, so that the caller does not wait for it after their last key."""
    for name in _NEEDED_AT_THE_END:
        __import__(f"asktui.{name}")
