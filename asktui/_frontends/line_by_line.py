"""Runs the menus over lines of text, for a person (`plain`) or for a host (`stdio`)."""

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
from asktui._system.terminal.interrupts import JobControl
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
    _Exchange(presentation, terminal).run()


class _Exchange:
    """A prompt and its reply, again and again, until the sheet has an ending."""

    def __init__(self, presentation: Presentation, terminal: Terminal | None) -> None:
        call = presentation.call
        self._presentation = presentation
        self._terminal = terminal
        self._interrupts = presentation.interrupts
        self._caller = presentation.caller
        self._sheet = presentation.sheet
        self._menus = Menus(presentation.sheet)
        self._job = JobControl(presentation.interrupts)
        self._is_with_person = terminal is not None or call.settings.via != "stdio"
        self._countdown = Countdown(call.settings.timeout_for(call.request), monotonic())
        self._activity = Activity(call.settings.state_dir)
        self._error = ""  # What was wrong with the last reply.

    def run(self) -> None:
        lines = self._open_lines()
        try:
            self._converse(lines)
        except (EOFError, BrokenPipeError):
            self._break_off(lines)
        finally:
            lines.close(self._menus)
        if not self._sheet.ending:
            expire(self._sheet, pick=self._presentation.call.settings.on_timeout == "pick")

    def _open_lines(self) -> Lines:
        call = self._presentation.call
        notices = self._presentation.notices
        if not self._is_with_person:
            return HostLines(notices, labels_of(call, self._caller.ticket))
        self._job.catch_continuation()
        if caption := self._presentation.place.caption(call):
            notices = [caption, *notices]
        lines = PlainLines(self._terminal, call.settings, monotonic())
        lines.open(notices)
        return lines

    def _converse(self, lines: Lines) -> None:
        """Until the sheet or the countdown ends. Raises EOFError when the dialog must close."""
        while not self._sheet.ending:
            lines.show(self._menus, self._countdown, monotonic(), self._error)
            try:
                line = self._reply(lines)
            except _Continued:
                self._countdown.restart(monotonic(), typing=self._menus.typing)
                continue
            if line is None:
                return
            self._take(lines, line)
            if not self._sheet.ending:
                self._presentation.draft.save()

    def _reply(self, lines: Lines) -> bytes | None:
        """None when the countdown ends, and nobody is in the middle of a line."""
        line = self._next_line(lines)
        while line is None and lines.is_being_typed(self._menus):
            note_presence(self._sheet)
            self._countdown.restart(monotonic(), typing=bool(self._menus.field))
            line = self._next_line(lines)
        return line

    def _next_line(self, lines: Lines) -> bytes | None:
        """None when the countdown ends."""
        countdown = self._countdown
        while not self._interrupts.status and self._caller.still_waiting():
            now = monotonic()
            if countdown.seconds and (seconds := self._activity.seconds_since_another()) is not None:
                countdown.put_off(now - seconds)
            if countdown.expired(now):
                return None
            line = lines.reader.line(self._longest_wait(now), self._interrupts.descriptor)
            if line is not None and not lines.is_stale(line):
                return line
            self._job.take_signals()
            if self._job.was_continued:
                raise _Continued
        raise EOFError

    def _longest_wait(self, now: float) -> float | None:
        """Until the caller or the countdown has to be looked at again."""
        waits = []
        if self._caller.check_every is not None:
            waits.append(self._caller.check_every)
        if (change := self._countdown.next_change(now)) is not None:
            waits.append(change - now)
        return min(waits, default=None)

    def _take(self, lines: Lines, line: bytes) -> None:
        try:
            lines.take(self._menus, line, monotonic())
            self._error = ""
        except ValueError as wrong:
            self._error = str(wrong)
            # A wrong line shows that a person is there. From a host, one that fits no prompt is a bug.
            if not self._is_with_person and not isinstance(wrong, Refusal):
                return
        if self._sheet.manner.takes_yes_or_no:
            self._sheet.objected = True
        note_presence(self._sheet)
        self._countdown.restart(monotonic(), typing=self._menus.typing)
        self._activity.note()

    def _break_off(self, lines: Lines) -> None:
        """A signal has come, the input has ended, or the caller no longer waits."""
        status = self._interrupts.status
        self._sheet.close(status or "dismissed")
        may_be_withdrawn = self._caller.is_remote and not status
        if isinstance(lines, PlainLines) and may_be_withdrawn and not self._caller.still_waiting():
            lines.swallow_rest_of_line(self._menus, self._presentation)
        if self._terminal and lines.reader.ended:
            self._terminal.gone = True  # Or an inbox would show the same question again.
