"""The caller's side of a question that a pane or an inbox shows."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from time import monotonic

from asktui._model.call import Call
from asktui._model.result.result import Result, Unavailable, failure
from asktui._model.settings import Settings
from asktui._routes.envelope import seal
from asktui._routes.lifecycle import STOPPED_AFTER, Pending, State, result_arrived
from asktui._routes.route import CURE, Asked, StateFolderUnusable
from asktui._routes.showing import take_back_secrets
from asktui._system.store.folder import unusable
from asktui._system.store.spool import INBOX_LOCK, Spool, spool_of

# Opens a pane, and returns once the given test says that it serves the queue.
Launch = Callable[[Callable[[], bool]], None]

_MOST_LAUNCHES = 5
_WAKING_SECONDS = 2.0  # After the machine has slept, a running inbox's last sign of life is old too.


class Posted(Asked):
    """A question in the spool. Unless it is detached, it closes when this process ends."""

    reached = True

    def __init__(self, call: Call, pending: Pending, launch: Launch | None, *, is_patient: bool) -> None:
        """A patient caller named the inbox, and so waits for one to start."""
        super().__init__()
        self.call = call
        self.ticket = pending.ticket
        self.has_ticket = pending.has_ticket
        self._pending = pending
        self._folder = pending.files.spool.folder
        self._launch = launch
        self._launches = 0
        self._is_patient = is_patient
        self._pulse = _InboxPulse(pending)
        self._is_stored = False  # The result is the one in the spool.

    def poll(self) -> Result | None:
        if self._result is None:
            self._result = self._look()
        return self._result

    def detach(self) -> None:
        self._pending.detach()

    def close(self, *, delivered: bool) -> None:
        pending = self._pending
        state_dir = self.call.settings.state_dir
        if delivered and self._result and self._is_stored:
            result_arrived(state_dir, self.ticket, self._result.status)
            pending.collect()
            return
        may_be_in_use = self.leaves_secrets or pending.has_several_waiters
        if not may_be_in_use and (result := pending.files.result()):
            take_back_secrets(result, state_dir)
        pending.withdraw()

    def launch(self, queue: str) -> None:
        """Returns once a pane serves the queue. Raises Unavailable."""
        self._launches += 1
        if self._launch is None or self._launches > _MOST_LAUNCHES:
            raise Unavailable("its pane was closed before its turn came")
        while not self._is_served(queue):
            # Of several callers at once, one opens the pane, and holds this until it has.
            if turn := self._folder.take(f"opening-{queue}.lock"):
                if not self._is_served(queue):
                    self._launch(partial(self._is_served, queue))
                del turn
                return
            time.sleep(0.01)

    def _look(self) -> Result | None:
        pending = self._pending
        queue = pending.queue  # Before the state, since an inbox asks for it before a pane lets go.
        match state := pending.state():
            case State.ENDED:
                return self._stored_result()
            case State.COLLECTED:
                reason = f'the answer for the ticket "{self.ticket}" was just collected by another wait'
                return failure("invalid", reason)
            case State.GONE | State.ABANDONED:
                return failure("dismissed")
        ending = self._ending_in_pane(state, queue) if queue else self._ending_in_inbox(state)
        if ending is None or pending.queue != queue:
            return None
        try:
            pending.end(ending)  # By the same door as an answer, which wins if it has just arrived.
        except OSError:
            return self._stored_result() or ending
        return self._stored_result()

    def _stored_result(self) -> Result | None:
        result = self._pending.files.result()
        if result is None:
            return None
        self._is_stored = True
        if result.status in ("answered", "chat") and len(result.answers) != len(self.call.request.questions):
            return failure("error", "the stored result is damaged (its answers do not match)")
        return result

    def _ending_in_pane(self, state: State, queue: str) -> Result | None:
        """Why no answer can come any more, if none can."""
        if state is State.LEFT:  # Its pane has died.
            return failure("dismissed")
        if state is State.QUEUED and not self._is_served(queue):
            try:
                self.launch(queue)
            except (Unavailable, OSError) as reason:
                return failure("unavailable", f"No pane could show it: {reason}. {CURE}")
        return None

    def _ending_in_inbox(self, state: State) -> Result | None:
        if self._is_patient:
            return None
        if self._pulse.has_stopped(state):
            return failure("unavailable", f"The inbox is stopped, or its terminal is frozen. {CURE}")
        if state is State.SHOWN or self._folder.is_held(INBOX_LOCK):
            return None
        if self._launch:  # An inbox took it from its pane, and has gone.
            self._pending.give_back()
            return None
        if self._pending.is_put_off:
            return None
        if state is State.LEFT:
            return failure("dismissed")
        return failure("unavailable", f"The inbox was closed before its turn came. {CURE}")

    def _is_served(self, queue: str) -> bool:
        return self._folder.is_held(f"{queue}.lock") or self._pending.state() is not State.QUEUED


class _InboxPulse:
    """A running inbox keeps touching its locks. One that is stopped holds them, and does not."""

    def __init__(self, pending: Pending) -> None:
        self._files = pending.files
        self._stamps: list[float | None] = []
        self._missed_at = 0.0
        self._next_look = 0.0

    def has_stopped(self, state: State) -> bool:
        now = monotonic()
        if now >= self._next_look:
            self._next_look = now + 0.5
            stamps = self._signs_of_life(state)
            if not stamps or stamps != self._stamps:
                # The silence before this look counts too, or a series of short waits would never miss it.
                silence = max(0.0, time.time() - max(filter(None, stamps), default=time.time()))
                self._stamps = stamps
                self._missed_at = now + max(_WAKING_SECONDS, STOPPED_AFTER - silence)
        return now > self._missed_at

    def _signs_of_life(self, state: State) -> list[float | None]:
        spool = self._files.spool
        inboxes = spool.inboxes()
        if inboxes and state is State.SHOWN:
            return [self._files.stamp("shower")]
        return [spool.folder.stamp(name) for name in inboxes]


def open_spool(settings: Settings) -> Spool:
    try:
        spool = spool_of(settings.state_dir)
    except OSError as error:
        raise StateFolderUnusable(error.strerror) from None
    spool.sweep()
    return spool


def post(call: Call, queue: str | None = None, launch: Launch | None = None) -> Posted:
    """Hand the call to the pane of a queue, or with none, to an inbox. Raises Unavailable."""
    spool = open_spool(call.settings)
    try:
        pending = Pending(spool.new_files())
        pending.post(seal(call), queue)
        posted = Posted(call, pending, launch, is_patient=call.settings.via == "inbox")
        try:
            if queue:
                posted.launch(queue)
        except BaseException:
            posted.close(delivered=False)
            raise
    except OSError as error:
        raise StateFolderUnusable(unusable(call.settings.state_dir, error)) from None
    return posted
