"""The wrapper's loop. Whatever goes wrong in the lender, bytes go on passing between terminal and agent."""

from __future__ import annotations

import os
import re
import select
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic
from typing import TypeVar

from asktui._model.result.result_text import indented
from asktui._model.settings import Settings
from asktui._model.text import safe
from asktui._routes.wrapper.agent_process import Wrapped
from asktui._routes.wrapper.doorbell import Doorbell
from asktui._routes.wrapper.lender import Lender
from asktui._routes.wrappers import RUN_VARIABLE
from asktui._system.terminal.device import Terminal
from asktui._system.terminal.interrupts import Interrupts

T = TypeVar("T")
_FORWARDED = (
    signal.SIGINT,
    signal.SIGTERM,
    signal.SIGHUP,
    signal.SIGQUIT,
    signal.SIGUSR1,
    signal.SIGUSR2,
    signal.SIGTSTP,
)
_CURSOR_REPORT = re.compile(rb"\x1b\[(\d{1,4});(\d{1,4})R")
_MOST_UNSENT = 1 << 20


class Relay:
    def __init__(self, terminal: Terminal, interrupts: Interrupts, settings: Settings) -> None:
        self._terminal, self._interrupts, self._settings = terminal, interrupts, settings
        self._agent = Wrapped(terminal, terminal.window())
        self._doorbell = Doorbell(settings.state_dir, self._agent.slave)
        self._lender: Lender | None = Lender(terminal, self._agent, self._doorbell, bell=settings.bell)
        self._status: int | None = None
        self._fault = ""

    def run(self, command: Sequence[str]) -> int:
        """The agent's exit code, or the negative of its signal."""
        self._agent.start(
            command, {**os.environ, RUN_VARIABLE: self._doorbell.name}, self._terminal.descriptor
        )
        self._interrupts.note(*_FORWARDED, signal.SIGWINCH, signal.SIGCONT)
        self._doorbell.keep_up()
        try:
            self._enter()
            wait: float | None = None
            # A dialog outlives its agent, as the person may be in the middle of a secret.
            while self._status is None or (self._lender and self._lender.dialogs):
                idle = not self._serve(wait)
                wait = self._safely(lambda lender: lender.work(idle=idle))  # noqa: B023
        finally:
            self._safely(Lender.end_dialog)
            self._safely(Lender.give_back)
            self._doorbell.close()
            self._terminal.leave(keep_input=True)
        unsent = (
            [f"asktui: not sent: {indented(text)}" for text in self._lender.unsent] if self._lender else []
        )
        self._terminal.write("".join(f"{safe(line)}\n" for line in filter(None, [*unsent, self._fault])))
        return os.waitstatus_to_exitcode(self._status)

    def _serve(self, seconds: float | None) -> bool:
        """False if nothing came in that time."""
        agent, dialogs = self._agent, self._lender and self._lender.dialogs
        readers: dict[int, Callable[[], object]] = {self._interrupts.descriptor: self._take_signals}
        programs = [program for program in (agent, dialogs) if program and program.unsent]
        if not self._terminal.gone and len((dialogs or agent).unsent) < _MOST_UNSENT:
            readers[self._terminal.descriptor] = lambda: self._pass_input(self._terminal.read())
        if self._status is None:
            readers |= {agent.master: self._pass_output, agent.reports: self._take_status}
        if self._doorbell.descriptor is not None:
            readers[self._doorbell.descriptor] = self._doorbell.answer
        if dialogs:
            readers[dialogs.master] = lambda: self._safely(Lender.dialog_wrote)
        readable, writable, _ = select.select(readers, [program.master for program in programs], [], seconds)
        for program in programs:
            if program.master in writable:
                program.send()
        for descriptor in readable:
            readers[descriptor]()
            if descriptor in (self._interrupts.descriptor, agent.reports):
                break  # What was readable before a stop may not be now.
        if readable:
            self._doorbell.keep_up()
        return bool(readable)

    def _safely(self, work: Callable[[Lender], T]) -> T | None:
        lender = self._lender
        try:
            return work(lender) if lender else None
        except Exception as error:
            assert lender
            self._lender, self._fault = None, f"asktui: questions were turned off after a fault: {error!r}"
            with suppress(Exception):
                self._doorbell.turn_away(f"it has met a fault ({error!r})", everyone=True)
            self._doorbell.close()
            with suppress(Exception):
                lender.abandon()
            return None

    def _pass_input(self, data: bytes) -> None:
        if self._terminal.gone:
            self._hang_up(signal.SIGHUP)
        elif self._lender:
            self._safely(lambda lender: lender.person_sent(data))
        else:
            self._agent.send(data)

    def _pass_output(self) -> bool:
        data = self._agent.read() or b""
        if self._lender:
            self._safely(lambda lender: lender.agent_wrote(data))
        else:
            self._terminal.write_bytes(data)
        return bool(data)

    def _take_status(self) -> None:
        status, until = self._agent.status(), monotonic() + 1  # What it left running may never stop writing.
        while self._pass_output() and monotonic() < until:
            pass
        if not os.WIFSTOPPED(status):
            self._status = status
            return
        self._safely(Lender.give_back)
        self._terminal.leave(keep_input=True)
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(0, signal.SIGTSTP)  # The whole job, as the key would have stopped it.
        self._interrupts.note(signal.SIGTSTP)
        self._enter()
        self._resize()
        self._agent.signal(signal.SIGCONT)

    def _take_signals(self) -> None:
        seen = self._interrupts.take()
        if signal.SIGCONT in seen:
            self._terminal.pass_everything()
        if signal.SIGWINCH in seen:
            self._resize()
        for number in seen.intersection(_FORWARDED):
            if number in (signal.SIGHUP, signal.SIGTERM):
                self._hang_up(number)
            else:
                self._agent.signal(number)

    def _hang_up(self, number: int) -> None:
        self._safely(Lender.end_dialog)
        self._safely(Lender.give_back)
        self._safely(lambda _: self._doorbell.turn_away("its terminal has closed", everyone=True))
        self._agent.signal(number)

    def _resize(self) -> None:
        self._safely(Lender.resize)
        self._agent.resize(self._terminal.window())

    def _enter(self) -> None:
        """The model has to know where the cursor is. The agent's output waits in its pty meanwhile."""
        terminal = self._terminal
        terminal.pass_everything()
        terminal.write("\x1b[6n")
        came, until = b"", monotonic() + 0.25 + 2 * self._settings.escape_delay
        while (
            not (report := _CURSOR_REPORT.search(came))
            and not terminal.gone
            and terminal.readable(max(0, until - monotonic()))
        ):
            came += terminal.read()
            if monotonic() > until:
                break
        cursor = (int(report[2]) - 1, int(report[1]) - 1) if report else None
        self._safely(lambda lender: lender.start_at(cursor))
        self._agent.send(_CURSOR_REPORT.sub(b"", came, count=1))
