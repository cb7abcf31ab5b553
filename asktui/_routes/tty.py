"""The route through this process's own terminal."""

import fcntl
import os

from asktui._frontends.present import present
from asktui._frontends.presentation import Call, Caller, Presentation
from asktui._model.result.result import Result, Unavailable
from asktui._model.settings import Settings
from asktui._routes.route import Asked, Route, routes_for
from asktui._system.store.folder import Folder
from asktui._system.terminal.device import Terminal
from asktui._system.terminal.interrupts import Interrupts


class AskedHere(Asked):
    """Shown by this very process, which waits until it has ended."""

    def __init__(self, call: Call, terminal: Terminal | None, interrupts: Interrupts) -> None:
        self._presentation = presentation = Presentation(call, interrupts, Caller())
        self.announce(call)
        self._result: Result = present(presentation, terminal)
        self.unsent = presentation.sheet.unsent()
        call.remember(self._result, self.unsent)
        if terminal:  # Above the result, where both go to one terminal.
            terminal.write(presentation.transcript(self._result))
        self.descriptors: list[int] = []

    def close(self, *, delivered: bool) -> None:
        self._presentation.draft.settle(self._result.status, delivered=delivered)
        if not delivered:
            self._presentation.take_back(self._result)
        while self.descriptors:
            os.close(self.descriptors.pop())


class OwnTerminal(Route):
    def check(self, settings: Settings) -> None:
        _check(Terminal.find(), settings)

    def open(self, call: Call, interrupts: Interrupts) -> Asked:
        terminal = Terminal.find()
        held = [terminal.descriptor]
        try:
            held += interrupts.blocking(lambda: _wait_for_turn(call.settings.state_dir, terminal))
            _check(terminal, call.settings)
        except Unavailable:
            for descriptor in held:
                os.close(descriptor)
            raise
        asked = AskedHere(call, terminal, interrupts)
        asked.descriptors = held  # The next call's turn comes once this result is printed.
        return asked


ROUTE = OwnTerminal()


def check_free(terminal: Terminal, *, insist: bool = False) -> None:
    if not terminal.in_foreground or (not insist and terminal.of_another_session):
        raise Unavailable("another program is in the terminal's foreground")
    if terminal.raw and not insist:
        raise Unavailable("another program is reading the terminal")


def _check(terminal: Terminal, settings: Settings) -> None:
    check_free(terminal, insist=settings.via != "auto")
    if "run" not in routes_for(settings):
        return
    try:
        folder = Folder(settings.state_dir, "questions")
    except OSError:
        return
    if any(name.endswith(".fifo") for name in folder.names()):
        from asktui._routes.wrappers import is_its_pty, own_wrapper

        if (wrapper := own_wrapper(folder)) and not is_its_pty(wrapper, terminal):
            raise Unavailable("this terminal was made by the agent, and nobody sees it")


def _wait_for_turn(state_dir: str, terminal: Terminal) -> list[int]:
    """Calls that share a terminal and a process group lock the same byte of one file."""
    try:
        lock = Folder(state_dir, "questions").open("terminal.lock", os.O_RDWR | os.O_CREAT)
        fcntl.lockf(lock, fcntl.LOCK_EX, 1, hash((os.getpgrp(), *terminal.identity)) % 2**31)
    except OSError:
        return []  # Asking matters more than queueing.
    return [lock]
