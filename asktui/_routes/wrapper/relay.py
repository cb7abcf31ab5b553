"""The wrapper's loop. Whatever goes wrong in the lender, bytes go on passing between terminal and agent."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic
from typing import TypeVar

from asktui._model.result.result_text import indented
from asktui._model.settings import Settings
from asktui._model.text import safe
from asktui._routes.wrapper.doorbell import Doorbell
from asktui._routes.wrapper.lender import Lender
from asktui._routes.wrappers import RUN_VARIABLE
from asktui._system.terminal.device import Terminal
from asktui._system.terminal.interrupts import Interrupts
from asktui._system.terminal.job import Job, ends_the_job
from asktui._system.terminal.ptys import Dialogs, Wrapped, wait_for_input

T = TypeVar("T")
_WHERE_IS_THE_CURSOR = "\x1b[6n"
_CURSOR_REPORT = re.compile(rb"\x1b\[(?P<row>\d{1,4});(?P<column>\d{1,4})R")
_MOST_UNSENT = 1 << 20
_SECONDS_FOR_LAST_OUTPUT = 1


class Relay:
    def __init__(
        self, terminal: Terminal, interrupts: Interrupts, settings: Settings, agent_name: str
    ) -> None:
        self._terminal = terminal
        self._settings = settings
        self._job = Job(interrupts)
        self._agent = Wrapped(terminal, terminal.window())
        self._doorbell = Doorbell(settings.state_dir, self._agent.slave)
        # None after a fault.
        self._lender: Lender | None = Lender(terminal, self._agent, self._doorbell, settings, agent_name)
        self._fault = ""

    def run(self, command: Sequence[str]) -> int:
        """The agent's exit code, or the negative of its signal."""
        self._agent.start(command, {RUN_VARIABLE: self._doorbell.name}, self._terminal)
        self._job.catch_signals()
        self._doorbell.keep_up()
        try:
            self._enter()
            exit_code = self._serve_to_the_end()
        finally:
            self._close_dialog()
            self._doorbell.close()
            self._terminal.leave(keep_input=True)
        self._say_last_words()
        return exit_code

    @property
    def _dialogs(self) -> Dialogs | None:
        return self._lender.dialogs if self._lender else None

    def _serve_to_the_end(self) -> int:
        seconds: float | None = None
        # A dialog outlives its agent, as the person may be in the middle of a secret.
        while self._agent.exit_code is None or self._dialogs:
            had_input = self._serve(seconds)
            seconds = self._safely(Lender.work, not had_input)
        return self._agent.exit_code

    def _serve(self, seconds: float | None) -> bool:
        """False if nothing came in that time."""
        dialogs = self._dialogs
        readers = self._readers(dialogs)
        programs = (self._agent, dialogs) if dialogs else (self._agent,)
        readable = wait_for_input(readers, programs, seconds)
        if not readable:
            return False
        for source in readable:
            readers[source]()
            if source in (self._job.descriptor, self._agent.reports):
                break  # What was readable before a stop may not be now.
        self._doorbell.keep_up()
        return True

    def _readers(self, dialogs: Dialogs | None) -> dict[int, Callable[[], object]]:
        """What to do when each descriptor is readable, the most urgent first."""
        readers: dict[int, Callable[[], object]] = {self._job.descriptor: self._take_signals}
        gets_the_keys = dialogs or self._agent
        if not self._terminal.gone and len(gets_the_keys.unsent) < _MOST_UNSENT:
            readers[self._terminal.descriptor] = self._pass_input
        if self._agent.exit_code is None:
            readers[self._agent.master] = self._pass_output
            readers[self._agent.reports] = self._take_report
        if self._doorbell.descriptor is not None:
            readers[self._doorbell.descriptor] = self._doorbell.answer
        if dialogs:
            readers[dialogs.master] = lambda: self._safely(Lender.dialog_wrote)
        return readers

    def _safely(self, method: Callable[..., T], *arguments: object) -> T | None:
        """Call a method of the lender, if there still is one. A fault in it is the end of the lender."""
        lender = self._lender
        if lender is None:
            return None
        try:
            return method(lender, *arguments)
        except Exception as error:
            self._go_on_without(lender, error)
            return None

    def _go_on_without(self, lender: Lender, error: Exception) -> None:
        self._lender = None
        self._fault = f"asktui: questions were turned off after a fault: {error!r}"
        with suppress(Exception):
            self._doorbell.turn_away(f"it has met a fault ({error!r})", everyone=True)
        self._doorbell.close()
        with suppress(Exception):
            lender.abandon()

    def _pass_input(self) -> None:
        data = self._terminal.read()
        if self._terminal.gone:
            self._stop_asking()
            self._agent.hang_up()
        elif self._lender:
            self._safely(Lender.person_sent, data)
        else:
            self._agent.send(data)

    def _pass_output(self) -> bool:
        """False if there was none."""
        data = self._agent.read() or b""
        if self._lender:
            self._safely(Lender.agent_wrote, data)
        else:
            self._terminal.write_bytes(data)
        return bool(data)

    def _take_report(self) -> None:
        """The agent has ended, or has been stopped."""
        self._agent.take_report()
        deadline = monotonic() + _SECONDS_FOR_LAST_OUTPUT  # What it left running may never stop writing.
        while self._pass_output() and monotonic() < deadline:
            pass
        if self._agent.exit_code is None:
            self._suspend()

    def _suspend(self) -> None:
        self._safely(Lender.give_back)
        self._terminal.leave(keep_input=True)
        self._job.stop()
        self._enter()
        self._resize()
        self._agent.resume()

    def _take_signals(self) -> None:
        signalled = self._job.take_signals()
        if signalled.continued:
            self._terminal.pass_everything()  # The shell has had the terminal, and set its own modes.
        if signalled.resized:
            self._resize()
        for number in signalled.for_the_agent:
            if ends_the_job(number):
                self._stop_asking()
            self._agent.signal(number)

    def _close_dialog(self) -> None:
        self._safely(Lender.end_dialog)
        self._safely(Lender.give_back)

    def _stop_asking(self) -> None:
        self._close_dialog()
        self._safely(Lender.turn_everyone_away, "its terminal has closed")

    def _resize(self) -> None:
        self._safely(Lender.resize)
        self._agent.resize(self._terminal.window())

    def _enter(self) -> None:
        """The model has to know where the cursor is. The agent's output waits in its pty meanwhile."""
        self._terminal.pass_everything()
        self._terminal.write(_WHERE_IS_THE_CURSOR)
        came = self._read_to_cursor_report()
        cursor = None
        if report := _CURSOR_REPORT.search(came):
            cursor = (int(report["column"]) - 1, int(report["row"]) - 1)
        self._safely(Lender.start_at, cursor)
        typed_meanwhile = _CURSOR_REPORT.sub(b"", came, count=1)
        self._agent.send(typed_meanwhile)

    def _read_to_cursor_report(self) -> bytes:
        """All that came, also if no report did."""
        deadline = monotonic() + 0.25 + 2 * self._settings.escape_delay
        came = b""
        while not self._terminal.gone and self._terminal.readable(max(0, deadline - monotonic())):
            came += self._terminal.read()
            if _CURSOR_REPORT.search(came) or monotonic() > deadline:
                break
        return came

    def _say_last_words(self) -> None:
        """What could not be said while the screen was the agent's."""
        if self._lender:
            lines = [f"asktui: not sent: {indented(text)}" for text in self._lender.unsent]
        else:
            lines = [self._fault]
        self._terminal.write("".join(f"{safe(line)}\n" for line in lines))
