"""`asktui inbox`: answers other processes' questions on this terminal, or through a host."""

import os
import signal
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Self

from asktui._frontends.host_lines import tell_host
from asktui._frontends.presentation import Call, Presentation
from asktui._model.result.result import Ending, Result
from asktui._model.result.result_text import conclude, failure
from asktui._model.result.transcript import transcript
from asktui._model.text import safe
from asktui._routes.queue_server import QueueServer
from asktui._routes.tty import check_free
from asktui._routes.waiting_list import pick_waiting
from asktui._system.config.loading import load_settings
from asktui._system.store.folder import Lock, unusable
from asktui._system.store.spool import INBOX_LOCK, Pending
from asktui._system.terminal.device import Terminal
from asktui._system.terminal.interrupts import Interrupts
from asktui._system.terminal.line_reader import STDIN, LineReader

_POLL = 0.1


class _Inbox(QueueServer):
    name = ""
    can_wait = True

    def __init__(
        self, terminal: Terminal | None, interrupts: Interrupts, flags: Mapping[str, object]
    ) -> None:
        super().__init__(None, terminal, interrupts, load_settings(flags).state_dir, flags)
        self.left: dict[str, Presentation] = {}  # For later, by ticket, in the order that they were left.

    def take_locks(self) -> list[Lock]:
        self.name = self.name or f"inbox-{os.urandom(4).hex()}.lock"
        return [self.spool.folder.share(name) for name in (self.name, INBOX_LOCK)]

    def is_ours(self, pending: Pending) -> bool:
        return pending.queue is None and pending.taker in ("", self.name)

    def left_for_later(self, pending: Pending, presentation: Presentation) -> None:
        self.left[pending.ticket] = presentation

    def show(self, pending: Pending) -> bool:
        if not pending.showing:
            self.left.pop(pending.ticket, None)
        return super().show(pending)

    def serve(self) -> None:
        self.reopen()
        # Whoever starts an inbox while a question is open elsewhere has probably not found it, or
        # is not there.
        self.take(self.spool.open_questions())
        while not self.stopped:
            self.beat()
            if not self.show_next():
                self.idle()
                self.interrupts.take()
            if not self.spool.folder.has(INBOX_LOCK):
                self.spool.was_deleted()  # Lets whoever is deleting the folder finish.
                self.reopen()

    def idle(self) -> None:
        """Waits for a moment. Raises EOFError at the end of its input."""
        raise NotImplementedError

    def take(self, questions: list[Pending]) -> None:
        for pending in questions:
            pending.mark("moved", self.name)

    def beat(self, *more: Lock | None) -> None:
        """No dialog ends for one that was left and is withdrawn, and it belongs in the history too."""
        super().beat(*more)
        for ticket in [ticket for ticket in self.left if not Pending(self.spool.folder, ticket).open]:
            presentation = self.left.pop(ticket)
            presentation.call.remember(failure("dismissed"), presentation.sheet.unsent())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Of one that waits on, only the typing is worth an entry, in case nobody ever shows it again."""
        for presentation in self.left.values():
            call, unsent = presentation.call, presentation.sheet.unsent()
            if not presentation.caller.outlives_server():
                call.remember(failure("dismissed"), unsent)
            elif unsent:
                call.remember(conclude(call.request, Ending("pending")), unsent)


class _PersonsInbox(_Inbox):
    _said = ""
    _choosing = False  # Between questions, the list is shown.
    _chosen = ""

    def origin(self, call: Call) -> str:
        return ", ".join(filter(None, (f"From {call.asker}", super().origin(call))))

    def announce(self, call: Call) -> None:
        self.terminal.write(f"\n{safe(call.asker)}:\n")

    def leave_transcript(self, presentation: Presentation, result: Result) -> None:
        if result.status != "pending":
            super().leave_transcript(presentation, result)
        elif presentation.call.settings.transcript:  # The whole of it comes when it ends.
            self.terminal.write("Left for later.\n")

    def serve(self) -> None:
        self._reader = LineReader(self.terminal.descriptor)
        self.terminal.read_lines(echo=False)
        super().serve()

    def show_next(self) -> bool:
        waiting = self.waiting()
        if chosen := [pending for pending in waiting if pending.ticket == self._chosen]:
            shown = self.show(chosen[0])  # Not until whoever has it lets go.
        elif self._choosing and self.left:
            self._choose()
            shown = False
        else:
            shown = any(self.show(pending) for pending in waiting if pending.ticket not in self.left)
        if shown:
            self.terminal.read_lines(echo=False)
            self._said, self._chosen, self._choosing = "", "", True
        return shown

    def _choose(self) -> None:
        pending = pick_waiting(self, load_settings(self.flags), self.left)
        self.terminal.read_lines(echo=False)
        self._choosing, self._chosen = False, pending.ticket if pending else ""
        self.take([pending] if pending else [])

    def idle(self) -> None:
        if self._chosen and any(pending.ticket == self._chosen for pending in self.waiting()):
            time.sleep(_POLL / 10)
            return
        if (status := self._idle_line()) != self._said:
            self.spool.sweep()
            self.terminal.write(f"\n{status}\n")
            self._said = status
        if self._reader.line(_POLL, self.interrupts.descriptor) is not None:
            self._choosing = True
            self.take([] if self.left else self.spool.open_questions())

    def take(self, questions: list[Pending]) -> None:
        try:
            super().take(questions)
        except OSError as error:
            self.terminal.write(safe(f"\nNo question can be taken: {unusable(self._state_dir, error)}.\n"))

    def _idle_line(self) -> str:
        if self.left:
            return f"Left for later: {len(self.left)}. Press Enter for the list. Ctrl+C quits."
        others = (each for each in self.spool.open_questions() if each.taker != self.name)
        if elsewhere := [each for each in others if each.showing or not self.is_ours(each)]:
            place = "in a pane elsewhere" if any(each.queue for each in elsewhere) else "in another inbox"
            return f"Open {place}: {len(elsewhere)}. Press Enter to answer here instead."
        return "Waiting for questions. Ctrl+C quits."


class _HostsInbox(_Inbox):
    """A program draws the menus. It has no list, so a question that is left goes to the back."""

    @property
    def stopped(self) -> bool:
        return bool(self.interrupts.status) or STDIN.ended

    def show_next(self) -> bool:
        turns = {ticket: turn for turn, ticket in enumerate(self.left)}
        return any(map(self.show, sorted(self.waiting(), key=lambda pending: turns.get(pending.ticket, -1))))

    def leave_transcript(self, presentation: Presentation, result: Result) -> None:
        """Not the result itself, which may hold a secret."""
        # What has come by now was meant for the question that has ended.
        with suppress(EOFError):
            while STDIN.line(0) is not None:
                pass
        said = transcript(presentation.call.request, result, presentation.sheet.unsent())
        try:
            tell_host({"status": result.status, "transcript": said, **presentation.caller.labels()})
        except OSError:
            STDIN.ended = True

    def idle(self) -> None:
        STDIN.line(_POLL, self.interrupts.descriptor)  # It replies to nothing.


def serve_inbox(interrupts: Interrupts, flags: Mapping[str, object]) -> None:
    """Returns when the person or a signal closes it. Raises Unavailable or OSError if it cannot open."""
    signal.signal(signal.SIGTSTP, signal.SIG_IGN)  # A stopped inbox would take questions, and show none.
    if flags.get("via") == "stdio":
        interrupts.watch_reader(1)
        with suppress(EOFError), _HostsInbox(None, interrupts, flags) as hosts:
            hosts.serve()
        return
    terminal = Terminal.find()
    check_free(terminal, insist=True)
    try:
        with suppress(EOFError), _PersonsInbox(terminal, interrupts, flags) as persons:
            persons.serve()
    finally:
        terminal.leave()
