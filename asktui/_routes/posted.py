"""The caller's side of a question that a pane or an inbox shows."""

import os
import time
from collections.abc import Callable
from functools import partial

from asktui._config.setting_table import Settings
from asktui._frontends.call import Call
from asktui._result.model import Result, Unavailable
from asktui._result.text import failure
from asktui._routes.envelope import seal
from asktui._routes.route import CURE, Asked
from asktui._store.folder import unusable
from asktui._store.spool import INBOX_LOCK, Pending, Spool

# Opens a pane, and returns once the given test says that it serves the queue.
Launch = Callable[[Callable[[], bool]], None]
_MOST_LAUNCHES = 5


class Posted(Asked):
    """A question in the spool. Unless it is detached, it closes when this process ends."""

    def __init__(
        self, call: Call, spool: Spool, pending: Pending, launch: Launch | None, *, patient: bool
    ) -> None:
        self.call, self.ticket, self.has_ticket = call, pending.ticket, pending.has("detached")
        self._spool, self._pending, self._launch, self._patient = spool, pending, launch, patient
        self._launches = 0

    def poll(self) -> Result | None:
        pending = self._pending
        result = pending.result()
        if result is None and (ending := self._ending()):
            # Through the same door as an answer, which wins if it has just arrived.
            try:
                result = ending if pending.answer(ending) else pending.result()
            except OSError:
                result = pending.result() or ending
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
        self._pending.remove()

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
        if turn is None:
            return
        try:
            if not self._is_served(queue):
                self._launch(partial(self._is_served, queue))
        finally:
            os.close(turn)

    def _is_served(self, queue: str) -> bool:
        pending = self._pending
        return self._spool.folder.is_held(f"{queue}.lock") or pending.has("started") or pending.has("result")

    def _ending(self) -> Result | None:
        """Why no answer can come any more, if none can."""
        pending = self._pending
        if not pending.has("question"):
            return failure("dismissed")
        # In this order: a server locks before it marks, and an inbox marks before a pane lets go.
        started = pending.has("started")
        if pending.showing:
            return None
        queue = pending.queue
        if queue is None and (self._patient or self._spool.folder.is_held(INBOX_LOCK)):
            return None
        if queue is None and self._launch:  # An inbox took it from its pane, and has gone.
            pending.unmark("started", "moved")
            return None
        if started:
            return failure("dismissed")
        if queue is None:
            return failure("unavailable", f"The inbox was closed before its turn came. {CURE}")
        try:
            if not self._is_served(queue):
                self.launch(queue)
        except (Unavailable, OSError) as reason:
            return failure("unavailable", f"No pane could show it: {reason}. {CURE}")
        return None


def open_spool(settings: Settings) -> Spool:
    try:
        spool = Spool(settings.state_dir)
    except OSError as error:
        raise Unavailable(error.strerror) from None
    spool.sweep()
    return spool


def post(call: Call, queue: str | None = None, launch: Launch | None = None) -> Posted:
    """Hand the call to the pane of a queue, or with none, to an inbox. Raises Unavailable."""
    spool = open_spool(call.settings)
    try:
        posted = Posted(
            call, spool, spool.post(seal(call), queue), launch, patient=call.settings.via == "inbox"
        )
        try:
            if queue:
                posted.launch(queue)
        except BaseException:
            posted.close(delivered=False)
            raise
    except OSError as error:
        raise Unavailable(unusable(call.settings.state_dir, error)) from None
    return posted
