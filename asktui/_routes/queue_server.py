"""The showing side of a queue of pending questions, which panes and the inbox share."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from time import monotonic, sleep

from asktui._frontends.presentation import Caller, Place, Presentation, add_to_history
from asktui._model.call import Call
from asktui._model.result.result import Result, failure
from asktui._model.text import one_line
from asktui._routes.envelope import unseal
from asktui._routes.lifecycle import Pending, State, open_questions
from asktui._routes.showing import present, take_back_secrets
from asktui._system.store.folder import Lock
from asktui._system.store.spool import spool_of
from asktui._system.terminal.device import Terminal
from asktui._system.terminal.interrupts import Interrupts

_BEAT_SECONDS = 0.5
_DOUBLED_SECONDS = 0.5  # Between two presses of a key that were meant as one.


class QueueServer(Place):
    """Shows the questions of one queue, oldest first. The inbox's queue is None."""

    def __init__(
        self,
        queue: str | None,
        terminal: Terminal | None,
        interrupts: Interrupts,
        state_dir: str,
        flags: Mapping[str, object],
    ) -> None:
        self.queue = queue
        self.interrupts = interrupts
        self.state_dir = state_dir
        self.flags = {**flags, "state_dir": state_dir}
        self.spool = spool_of(state_dir)
        self.locks: list[Lock] = []  # They tell callers that the queue is served.
        self._terminal = terminal
        self._next_beat = 0.0

    @property
    def terminal(self) -> Terminal:
        """Only an inbox for a host has none."""
        assert self._terminal
        return self._terminal

    @property
    def stopped(self) -> bool:
        return bool(self.interrupts.status) or self.terminal.gone

    def beat(self, *more: Lock | None) -> None:
        """A sign of life, by which callers know that it is not stopped."""
        if monotonic() >= self._next_beat:
            self._next_beat = monotonic() + _BEAT_SECONDS
            for lock in filter(None, (*self.locks, *more)):
                lock.touch()

    def is_ours(self, pending: Pending) -> bool:
        return pending.queue == self.queue

    def waiting(self) -> list[Pending]:
        return [pending for pending in open_questions(self.spool) if self.is_ours(pending)]

    def caption(self, call: Call) -> str:
        behind = [pending for pending in self.waiting() if pending.state() is not State.SHOWN]
        return f"{len(behind)} more waiting" if behind else ""

    def show_next(self) -> bool:
        """False if there was none to show."""
        return any(self.show(pending) for pending in self.waiting())

    def show(self, pending: Pending) -> bool:
        """False if another is showing it."""
        caller = RemoteCaller(self, pending)
        try:
            if not pending.show():
                return False
            self._present(caller)
        except (ValueError, OSError) as error:
            with suppress(OSError):
                caller.hand_over(failure("error", f"the pending question cannot be shown: {error}"))
        finally:
            if caller.cannot_be_answered:
                pending.withdraw()  # Or it would be asked again and again. Its draft stays.
            pending.let_go()
        return True

    def announce(self, call: Call) -> None:
        """Called before a question opens."""

    def leave_transcript(self, presentation: Presentation, result: Result) -> None:
        """The question has ended."""
        self.terminal.write(presentation.transcript(result))

    def went_elsewhere(self, presentation: Presentation, result: Result) -> None:
        """The question is still open, and whoever shows it to its end will write its history."""
        if not presentation.draft.is_kept:  # What was typed here does not go with it.
            self.leave_transcript(presentation, failure("dismissed"))

    def will_be_shown_again(self, caller: RemoteCaller) -> bool:
        """Of an open question whose dialog here has closed."""
        return not self.is_ours(caller.pending)

    def _present(self, caller: RemoteCaller) -> None:
        envelope = caller.pending.files.question()
        caller.is_patient = bool(envelope.get("patient"))
        call = unseal(envelope, self.flags)
        self.announce(call)
        presentation = Presentation(call, self.interrupts, caller, self)
        result = present(presentation, self._terminal)
        presentation.draft.let_go()
        if result.status == self.interrupts.status == "cancelled":
            self.interrupts.status = None  # In plain lines Ctrl+C is a signal, for this question alone.

        if not caller.has_result:
            take_back_secrets(result, self.state_dir)
            presentation.sheet.ending = None  # So that all of its text counts as not sent.
            if caller.has_moved or (caller.pending.is_open and self.will_be_shown_again(caller)):
                self.went_elsewhere(presentation, result)
                return
            result = failure("dismissed")
        add_to_history(call, result, presentation.sheet.unsent())
        self.leave_transcript(presentation, result)
        if result.status == "cancelled" and self._terminal and call.settings.guard and self.waiting():
            self._outwait_ctrl_c()

    def _outwait_ctrl_c(self) -> None:
        """No guard holds that key back, and a second press would cancel a question that nobody has read."""
        self.terminal.read_lines(echo=False)  # Here it is a signal.
        quiet_at = monotonic() + _DOUBLED_SECONDS
        while monotonic() < quiet_at:
            self.beat()
            sleep(_DOUBLED_SECONDS / 20)
            if self.interrupts.status == "cancelled":
                self.interrupts.status = None
                quiet_at = monotonic() + _DOUBLED_SECONDS


class RemoteCaller(Caller):
    is_remote = True
    check_every = 0.1

    def __init__(self, server: QueueServer, pending: Pending) -> None:
        self.pending = pending
        self.ticket = pending.ticket
        self.is_patient = False  # It named the inbox, and so waits for the next.
        self.has_result = False  # From this dialog.
        self.has_moved = False  # An inbox has asked for its question.
        self.cannot_be_answered = False
        self._server = server

    def still_waiting(self) -> bool:
        lock = self.pending.files.lock
        self._server.beat(lock)
        if lock is None or not self.pending.is_open:
            return False
        self.has_moved = not self._server.is_ours(self.pending)
        return not self.has_moved

    def hand_over(self, result: Result) -> None:
        # A dialog that was merely closed leaves no result: another may show it, or its caller concludes.
        if result.status not in ("dismissed", "pending"):
            self.cannot_be_answered = True  # Until the result is written.
            self.has_result = self.pending.end(result)
        self.cannot_be_answered = False

    def let_go(self) -> None:
        self.pending.let_go()


def asker_of(call: Call) -> str:
    from asktui._agents.table import title_of

    return one_line(f"{title_of(call.agent)} in {call.project}")
