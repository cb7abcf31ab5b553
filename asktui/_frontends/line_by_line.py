"""Runs the menus over lines of text, for a person (`plain`) or for a host (`stdio`)."""

import signal
from time import monotonic
from typing import Protocol

from asktui._frontends.host_lines import HostLines, labels_of
from asktui._frontends.plain_lines import PlainLines
from asktui._frontends.presentation import Presentation
from asktui._model.answers.at_zero import expire, note_presence
from asktui._model.answers.menus import Menus
from asktui._model.answers.sheet import Refusal
from asktui._system.store.activity import Activity
from asktui._system.terminal.device import Terminal
from asktui._system.terminal.line_reader import LineReader
from asktui.countdown import Countdown


class _Continued(Exception):
    """Back from a suspension, after which the shell has turned echo on and the prompt is far up."""


class Lines(Protocol):
    reader: LineReader

    def show(self, menus: Menus, countdown: Countdown, now: float, error: str) -> None:
        """Put the current prompt, after saying what was wrong with the last reply."""

    def is_stale(self, line: bytes) -> bool:
        """Whether it replies to a question that has ended."""

    def take(self, menus: Menus, line: bytes, now: float) -> None:
        """Act on a reply. Raises ValueError, having changed nothing, if it is wrong."""

    def is_being_typed(self, menus: Menus) -> bool:
        """Whether a reply has grown since this was last asked."""

    def close(self, menus: Menus) -> None: ...


def run_menus(presentation: Presentation, terminal: Terminal | None) -> None:
    call, sheet, notices = presentation.call, presentation.sheet, presentation.notices
    interrupts, caller, settings, menus = (
        presentation.interrupts,
        presentation.caller,
        call.settings,
        Menus(sheet),
    )
    pick = settings.on_timeout == "pick"
    lines: Lines = HostLines(notices, labels_of(call, caller.ticket))
    for_person = terminal is not None or settings.via != "stdio"
    if for_person:
        interrupts.note(signal.SIGCONT)
        lines = PlainLines(
            terminal, settings, [*filter(None, [presentation.place.caption(call)]), *notices], monotonic()
        )
    countdown = Countdown(settings.timeout_for(call.request), monotonic())
    error, activity = "", Activity(settings.state_dir)
    try:
        while not sheet.ending:
            lines.show(menus, countdown, monotonic(), error)
            try:
                line = _next_line(lines, countdown, presentation, activity)
                while line is None and lines.is_being_typed(menus):
                    note_presence(sheet)
                    countdown.restart(monotonic(), typing=bool(menus.field))
                    line = _next_line(lines, countdown, presentation, activity)
            except _Continued:
                countdown.restart(monotonic(), typing=menus.typing)
                continue
            if line is None:
                break
            try:
                lines.take(menus, line, monotonic())
                error, by_person = "", True
            except ValueError as wrong:
                error, by_person = str(wrong), for_person or isinstance(wrong, Refusal)
            # A wrong line shows that a person is there. From a host, one that fits no prompt is a bug.
            if by_person:
                sheet.objected |= sheet.manner.takes_yes_or_no
                note_presence(sheet)
                countdown.restart(monotonic(), typing=menus.typing)
                activity.note()
            if not sheet.ending:
                presentation.draft.save()
    except (EOFError, BrokenPipeError):
        sheet.close(interrupts.status or "dismissed")
        if (
            isinstance(lines, PlainLines)
            and caller.is_remote
            and not interrupts.status
            and not caller.still_waiting()
        ):
            lines.swallow_rest_of_line(menus, presentation)
        if terminal and lines.reader.ended:
            terminal.gone = True  # Or an inbox would show the same question again.
    finally:
        lines.close(menus)
    if not sheet.ending:
        expire(sheet, pick=pick)


def _next_line(
    lines: Lines, countdown: Countdown, presentation: Presentation, activity: Activity
) -> bytes | None:
    """None when the countdown ends. Raises EOFError when the dialog must close."""
    interrupts, caller = presentation.interrupts, presentation.caller
    while not interrupts.status and caller.still_waiting():
        now = monotonic()
        if countdown.seconds and (seconds := activity.seconds_since_another()) is not None:
            countdown.put_off(now - seconds)
        if countdown.expired(now):
            return None
        change = countdown.next_change(now)
        waits = [wait for wait in (caller.check_every, change and change - now) if wait is not None]
        line = lines.reader.line(min(waits, default=None), interrupts.descriptor)
        if line is not None and not lines.is_stale(line):
            return line
        if signal.SIGCONT in interrupts.take():
            raise _Continued
    raise EOFError
