"""The routes on which the caller's own process shows the dialog: its terminal, or its standard streams."""

from __future__ import annotations

from collections.abc import Sequence

from asktui._frontends.presentation import Caller, Place, Presentation, add_to_history
from asktui._model.call import Call
from asktui._model.result.result import Unavailable
from asktui._model.settings import Settings
from asktui._routes.route import Asked, Route, routes_for
from asktui._routes.showing import present, take_back_secrets
from asktui._system import descriptors
from asktui._system.store.folder import Folder
from asktui._system.terminal.device import Terminal
from asktui._system.terminal.interrupts import Interrupts


class AskedHere(Asked):
    reached = True

    def __init__(
        self, call: Call, terminal: Terminal | None, interrupts: Interrupts, held: Sequence[int] = ()
    ) -> None:
        """The descriptors in `held` keep the next call waiting until this one's result is printed."""
        super().__init__()
        self._presentation = Presentation(call, interrupts, Caller(), Place())
        self._terminal = terminal
        self._held = list(held)

    def show(self) -> None:
        presentation = self._presentation
        self._result = present(presentation, self._terminal)
        self.unsent = presentation.sheet.unsent()
        add_to_history(presentation.call, self._result, self.unsent)
        if self._terminal:  # Above the result, where both go to one terminal.
            self._terminal.write(presentation.transcript(self._result))

    def close(self, *, delivered: bool) -> None:
        from asktui._routes.lifecycle import result_arrived

        draft = self._presentation.draft
        state_dir = self._presentation.call.settings.state_dir
        if self._result and delivered:
            result_arrived(state_dir, draft.owner, self._result.status)
        elif self._result:
            take_back_secrets(self._result, state_dir)
        draft.let_go()
        while self._held:
            descriptors.close(self._held.pop())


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
                descriptors.close(descriptor)
            raise
        return AskedHere(call, terminal, interrupts, held)


class PlainLines(OwnTerminal):
    """`--via plain`. With no terminal, the replies can come from a piped stdin."""

    def open(self, call: Call, interrupts: Interrupts) -> Asked:
        try:
            return super().open(call, interrupts)
        except Unavailable:
            if not descriptors.stdin_has_more():
                raise
        return AskedHere(call, None, interrupts)


class Host(Route):
    """`--via stdio`. The host at the other end of the standard streams shows the menus."""

    def open(self, call: Call, interrupts: Interrupts) -> Asked:
        return AskedHere(call, None, interrupts)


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

        wrapper = own_wrapper(folder)
        if wrapper and not is_its_pty(wrapper, terminal):
            raise Unavailable("this terminal was made by the agent, and nobody sees it")


def _wait_for_turn(state_dir: str, terminal: Terminal) -> list[int]:
    try:
        lock = Folder(state_dir, "questions").open_to_lock("terminal.lock")
        descriptors.wait_for_turn(lock, terminal.identity)
    except OSError:
        return []  # Asking matters more than queueing.
    return [lock]
