"""The caller's side of a question that a pane or an inbox shows."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic

from asktui._frontends.presentation import Call
from asktui._model.result.result import Result, Unavailable
from asktui._model.result.result_text import failure
from asktui._model.settings import Settings
from asktui._routes.envelope import seal
from asktui._routes.route import CURE, Asked
from asktui._system.store.drafts import SPENT, spend_draft
from asktui._system.store.folder import unusable
from asktui._system.store.secrets import take_back
from asktui._system.store.spool import INBOX_LOCK, RECOVERY_SECONDS, STOPPED_AFTER, Pending, Spool, spool_of

# Opens a pane, and returns once the given test says that it serves the queue.
Launch = Callable[[Callable[[], bool]], None]
_MOST_LAUNCHES = 5
_WAKING_SECONDS = 2.0  # After the machine has slept, a running inbox's last sign of life is old too.


class Posted(Asked):
    """A question in the spool. Unless it is detached, it closes when this process ends."""

    reached = True

    def __init__(
        self, call: Call, spool: Spool, pending: Pending, launch: Launch | None, envelope: dict[str, object]
    ) -> None:
        self.call, self.ticket, self.has_ticket = call, pending.ticket, pending.has("detached")
        self._spool, self._pending, self._launch, self._envelope = spool, pending, launch, envelope
        self._queue, self._patient = pending.queue, bool(envelope.get("patient"))
        self._launches, self._result = 0, None
        # The inbox's last signs of life, and when they will have been too long ago.
        self._pulse: tuple[object, float] = (None, 0.0)
        self._next_look = self._grace_until = 0.0

    def poll(self) -> Result | None:
        result = self._result = self._result or self._pending.result()
        if result is None and not self._pending.has("question"):
            return self._vanished()
        if result is None and monotonic() > self._grace_until and (ending := self._ending()):
            if not self._pending.has("question"):  # Its files went while they were being looked at.
                return self._vanished()
            # Through the same door as an answer, which wins if it has just arrived.
            try:
                result = ending if self._pending.answer(ending) else self._pending.result()
            except OSError:
                result = self._pending.result() or ending
            self._result = result
        if (
            result
            and result.status in ("answered", "chat")
            and len(result.answers) != len(self.call.request.questions)
        ):
            return failure("error", "the stored result is damaged (its answers do not match)")
        return result

    def detach(self) -> None:
        self._pending.mark("detached")

    def close(self, *, delivered: bool) -> None:
        pending = self._pending
        if delivered and self._result and self._result.status in SPENT:
            spend_draft(self.call.settings.state_dir, self.ticket)
            if pending.has("rejoined"):
                with suppress(OSError):
                    pending.mark("collected")
        elif not delivered and not pending.has("rejoined") and (result := pending.result()):
            take_back(result, self.call.settings.state_dir)
        pending.remove()

    def launch(self, queue: str) -> None:
        """Returns once a pane serves the queue. Raises Unavailable."""
        self._launches += 1
        if self._launch is None or self._launches > _MOST_LAUNCHES:
            raise Unavailable("its pane was closed before its turn came")
        turn = None
        while (
            not self._is_served(queue) and (turn := self._spool.folder.take(f"opening-{queue}.lock")) is None
        ):
            time.sleep(0.01)
        if turn and not self._is_served(queue):
            self._launch(partial(self._is_served, queue))

    def _vanished(self) -> Result | None:
        if self._pending.has("collected"):
            return failure(
                "invalid", f'the answer for the ticket "{self.ticket}" was just collected by another wait'
            )
        if not self._spool.was_deleted():
            return failure("dismissed")
        try:
            self._pending.let_go()
            self._spool = spool_of(self.call.settings.state_dir)
            self._pending = self._spool.post(self._envelope, self._queue, self.ticket)
            if self.has_ticket:
                self.detach()
        except OSError as error:
            return failure(
                "error", f"its state folder was deleted, and cannot be made again ({error.strerror})"
            )
        self._grace_until = monotonic() + RECOVERY_SECONDS
        return None

    def _inbox_is_stopped(self) -> bool:
        """Only an inbox that is known to give signs of life can be missed."""
        now, folder = monotonic(), self._spool.folder
        if now >= self._next_look:
            self._next_look = now + 0.5
            inboxes = self._spool.inboxes()
            watched = [f"{self.ticket}.shower"] if inboxes and self._pending.showing else inboxes
            pulse = [folder.stamp(name) for name in watched]
            if not pulse or pulse != self._pulse[0]:
                # A series of short waits must miss it too.
                silent = time.time() - max(filter(None, pulse), default=time.time())
                self._pulse = (pulse, now + max(_WAKING_SECONDS, STOPPED_AFTER - max(0, silent)))
        return now > self._pulse[1]

    def _is_served(self, queue: str) -> bool:
        pending = self._pending
        return self._spool.folder.is_held(f"{queue}.lock") or pending.has("started") or pending.has("result")

    def _ending(self) -> Result | None:
        """Why no answer can come any more, if none can."""
        pending = self._pending
        queue = pending.queue
        if queue is None and not self._patient and self._inbox_is_stopped():
            return failure("unavailable", f"The inbox is stopped, or its terminal is frozen. {CURE}")
        # In this order: a server locks before it marks, and an inbox marks before a pane lets go.
        started = pending.has("started")
        if pending.showing:
            return None
        if queue is None and (self._patient or self._spool.folder.is_held(INBOX_LOCK)):
            return None
        if not pending.has("question"):
            return None
        if queue is None and self._launch:  # An inbox took it from its pane, and has gone.
            pending.unmark("started", "moved")
            return None
        if started:
            return None if self._spool.was_deleted() else failure("dismissed")
        if queue is None:
            return (
                None
                if self._spool.was_deleted()
                else failure("unavailable", f"The inbox was closed before its turn came. {CURE}")
            )
        try:
            if not self._is_served(queue):
                self.launch(queue)
        except (Unavailable, OSError) as reason:
            return failure("unavailable", f"No pane could show it: {reason}. {CURE}")
        return None


def open_spool(settings: Settings) -> Spool:
    try:
        spool = spool_of(settings.state_dir)
    except OSError as error:
        raise Unavailable(error.strerror) from None
    spool.sweep()
    return spool


def post(call: Call, queue: str | None = None, launch: Launch | None = None) -> Posted:
    """Hand the call to the pane of a queue, or with none, to an inbox. Raises Unavailable."""
    spool, envelope = open_spool(call.settings), seal(call)
    try:
        posted = Posted(call, spool, spool.post(envelope, queue), launch, envelope)
        try:
            if queue:
                posted.launch(queue)
        except BaseException:
            posted.close(delivered=False)
            raise
    except OSError as error:
        raise Unavailable(unusable(call.settings.state_dir, error)) from None
    posted.announce(call)
    return posted
