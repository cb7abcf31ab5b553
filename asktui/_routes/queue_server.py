"""The showing side of a queue of pending questions, which panes and the inbox share."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from time import monotonic

from asktui._frontends.present import present
from asktui._frontends.presentation import Call, Caller, Presentation
from asktui._model.result.result import Ending, Result
from asktui._model.result.result_text import conclude, failure
from asktui._routes.envelope import unseal
from asktui._system.store.folder import Lock, project_of
from asktui._system.store.spool import RECOVERY_SECONDS, Pending, spool_of
from asktui._system.terminal.device import Terminal
from asktui._system.terminal.interrupts import Interrupts

_BEAT_SECONDS = 0.5


class QueueServer:
    """Shows the questions of one queue, oldest first. The inbox's queue is None."""

    can_wait = False  # The person may leave a question for later.

    def __init__(
        self,
        queue: str | None,
        terminal: Terminal | None,
        interrupts: Interrupts,
        state_dir: str,
        flags: Mapping[str, object],
    ) -> None:
        self.queue, self._terminal, self.interrupts = queue, terminal, interrupts
        self._state_dir, self.flags = state_dir, {**flags, "state_dir": state_dir}
        self.spool = spool_of(state_dir)
        self.locks: list[Lock] = []
        self._next_beat = 0.0

    @property
    def terminal(self) -> Terminal:
        """Only an inbox for a host has none."""
        assert self._terminal
        return self._terminal

    @property
    def stopped(self) -> bool:
        return bool(self.interrupts.status) or self.terminal.gone

    def take_locks(self) -> list[Lock]:
        """Those that tell callers that the queue is served."""
        raise NotImplementedError

    def reopen(self) -> None:
        """After its folder, or its lock in it, was deleted."""
        self.spool, self.locks = spool_of(self._state_dir), []
        self.locks = self.take_locks()

    def beat(self, *more: Lock | None) -> None:
        """A sign of life, by which callers know that it is not stopped."""
        if monotonic() >= self._next_beat:
            self._next_beat = monotonic() + _BEAT_SECONDS
            for lock in filter(None, (*self.locks, *more)):
                lock.touch()

    def is_ours(self, pending: Pending) -> bool:
        return pending.queue == self.queue

    def waiting(self) -> list[Pending]:
        return [pending for pending in self.spool.open_questions() if self.is_ours(pending)]

    def show_next(self) -> bool:
        """False if there was none to show."""
        return any(map(self.show, self.waiting()))

    def show(self, pending: Pending) -> bool:
        """False if another is showing it."""
        caller = RemoteCaller(self, pending)
        try:
            if not pending.claim():
                return False
            self._show(caller)
        except (ValueError, OSError) as error:
            with suppress(OSError):
                caller.hand_over(failure("error", f"the pending question cannot be shown: {error}"))
        finally:
            if caller.cannot_be_answered:
                caller.pending.remove()  # Or it would be asked again and again. Its draft stays.
            caller.let_go()
        return True

    def left_for_later(self, pending: Pending, presentation: Presentation) -> None:
        pass

    def announce(self, call: Call) -> None:
        """Called before a question opens."""

    def origin(self, call: Call) -> str:
        behind = sum(not pending.showing for pending in self.waiting())
        return f"{behind} more waiting" if behind else ""

    def conversation(self) -> str:
        return ""

    def peek_ended(self) -> None:
        pass

    def history(self) -> str:
        return ""

    def make_room(self, rows: int | None) -> None:
        """As `Caller.make_room`. When it returns, the terminal has its new size."""

    def leave_transcript(self, presentation: Presentation, result: Result) -> None:
        self.terminal.write(presentation.transcript(result))

    def _show(self, caller: RemoteCaller) -> None:
        caller.envelope = caller.pending.question()
        call = caller.call = unseal(caller.envelope, self.flags)
        caller.pending.mark("started")
        self.announce(call)
        presentation = Presentation(call, self.interrupts, caller)
        result = present(presentation, self._terminal)
        if not caller.delivered:
            presentation.take_back(result)
            presentation.draft.settle(result.status, delivered=False)
            presentation.sheet.ending = None  # So the transcript has its text, as not sent.
        elif caller.envelope.get("spends_draft"):
            presentation.draft.let_go()
        else:
            presentation.draft.settle(result.status, delivered=True)
        told = result if caller.delivered or result.status == "pending" else failure("dismissed")
        if not caller.delivered and self.stopped and caller.outlives_server():
            told = conclude(call.request, Ending("pending"))
        if told.status == "pending":
            self.left_for_later(caller.pending, presentation)
        elif caller.delivered or (not caller.has_moved and (self.stopped or not caller.pending.open)):
            call.remember(told, presentation.sheet.unsent())
        self.leave_transcript(presentation, told)
        if result.status == self.interrupts.status == "cancelled":
            self.interrupts.status = None  # In plain lines Ctrl+C is a signal, for this question alone.


class RemoteCaller(Caller):
    is_remote = True
    check_every = 0.1
    call: Call

    def __init__(self, server: QueueServer, pending: Pending) -> None:
        self._server, self.pending, self.ticket = server, pending, pending.ticket
        self.can_wait = server.can_wait
        self.envelope: dict[str, object] = {}
        self.delivered = self.cannot_be_answered = self._detached = False
        self.has_moved = False  # An inbox has taken it, and will write its history.
        self._grace_until = 0.0

    def outlives_server(self) -> bool:
        """An inbox gives back what it took from a pane, and a caller that named it waits for the next."""
        stays = bool(self.envelope.get("patient")) or self.pending.has("pane")
        return self.can_wait and stays and self.pending.open

    def still_waiting(self) -> bool:
        self._server.beat(self.pending.lock)
        if not self.pending.lock:
            return False
        if self._is_wanted():
            self._detached = self.pending.has("detached")
            self.has_moved = not self._server.is_ours(self.pending)
            return not (self.has_moved or self.pending.has("result"))
        return monotonic() < self._grace_until

    def hand_over(self, result: Result) -> None:
        # A dialog that was merely closed leaves no result: another may show it, or its caller concludes.
        if result.status not in ("dismissed", "pending"):
            self.cannot_be_answered = True
            self.delivered = (self._is_wanted() or monotonic() < self._grace_until) and self.pending.answer(
                result
            )
        self.cannot_be_answered = False

    def let_go(self) -> None:
        self.pending.let_go()

    def description(self) -> str:
        return self._server.origin(self.call)

    def labels(self) -> dict[str, str]:
        return {"ticket": self.ticket, "agent": self.call.agent, "project": project_of(self.call.folder)}

    def conversation(self) -> str:
        return self._server.conversation()

    def peek_ended(self) -> None:
        self._server.peek_ended()

    def history(self) -> str:
        return self._server.history()

    def make_room(self, rows: int | None) -> None:
        self._server.make_room(rows)

    def _is_wanted(self) -> bool:
        """A question whose folder was deleted is put back."""
        server = self._server
        if self.pending.wanted:
            return True
        if self.envelope and server.spool.was_deleted():
            self._grace_until = monotonic() + RECOVERY_SECONDS
            with suppress(OSError):
                server.reopen()
                self.pending = server.spool.put_back(
                    self.ticket, self.envelope, server.queue, detached=self._detached
                )
        return False
