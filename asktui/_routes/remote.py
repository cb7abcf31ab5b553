"""The caller's side of a question that a pane or an inbox shows."""

from __future__ import annotations

import os
import time
import zlib

from asktui._drivers.call import Call
from asktui._files.folder import unusable
from asktui._files.settings import Settings
from asktui._files.spool import INBOX_LOCK, Pending, Spool
from asktui._model import InvalidRequest, Result, Unavailable
from asktui._own_command import own_command
from asktui._routes.envelope import seal, unseal
from asktui._routes.openers import Opener, openers
from asktui._terminal.interrupts import Interrupted, Interrupts
from asktui._wire import results

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from asktui._drivers.present import Deliver

POLL = 0.05
NO_INBOX = "none is running"
WAYS = (
    "To fix this, the user can run `asktui inbox` in another terminal, start the agent inside tmux or "
    "zellij, or set `launcher` in asktui's config.toml."
)
CURE = f"{WAYS} `asktui doctor` tests the way."
# How long a pane has to say that it has started. A launcher that is still running may be a slow terminal.
_HANDSHAKE, _SLOW_HANDSHAKE = 4.0, 8.0
_MOST_LAUNCHES = 5


class Posted:
    """A question in the spool. Unless it is detached, it closes when this process ends."""

    def __init__(
        self, call: Call, spool: Spool, pending: Pending, opener: Opener | None, *, patient: bool
    ) -> None:
        self.call, self.ticket = call, pending.ticket
        self._spool, self._pending, self._opener, self._patient = spool, pending, opener, patient
        self._launches = 0

    def poll(self, *, keep: bool = False) -> Result | None:
        """The result, once there is one. Its files go with it, unless `keep`."""
        pending = self._pending
        result = pending.result()
        if result is None and (ending := self._ending()):
            # Through the same door as an answer, which wins if it has just arrived.
            try:
                result = ending if pending.answer(ending) else pending.result()
            except OSError:
                result = pending.result() or ending
        if result is None:
            return None
        if result.status in ("answered", "chat") and len(result.answers) != len(self.call.request.questions):
            result = results.failure("error", "the stored result is damaged (its answers do not match)")
        if not keep:
            pending.remove()
        return self.call.warned(result)

    def withdraw(self) -> None:
        self._pending.remove()

    def detach(self) -> None:
        self._pending.mark("detached")

    def collect(self, interrupts: Interrupts, deliver: Deliver, max_wait: float | None) -> Result:
        """Wait for the result, and hand it to `deliver`."""
        deadline = time.monotonic() + (float("inf") if max_wait is None else max_wait)
        has_ticket = self._pending.has("detached")
        try:
            while not (result := self.poll(keep=True)) and time.monotonic() < deadline:
                interrupts.sleep(POLL)
        except Interrupted:
            # An agent's time limit may end an `asktui wait`. The ticket stays good for the next.
            if not has_ticket or interrupts.status == "cancelled":
                self.withdraw()
            raise
        if result is None:
            self.detach()
            result = self.call.warned(results.pending(self.ticket))
        # The question stays for as long as someone holds a ticket that they have yet to use.
        awaited = result.status == "pending" if deliver(result) else has_ticket
        if not awaited:
            self.withdraw()
        return result

    def launch(self, queue: str) -> None:
        """Returns once a pane serves the queue. Raises Unavailable."""
        folder, opener = self._spool.folder, self._opener
        self._launches += 1
        if opener is None or self._launches > _MOST_LAUNCHES:
            raise Unavailable("its pane was closed before its turn came")
        turn = None
        while not self._is_served(queue) and (turn := folder.take(f"opening-{queue}.lock")) is None:
            time.sleep(0.01)
        if turn is None:
            return
        try:
            if not self._is_served(queue):
                self._open(opener, queue)
        finally:
            os.close(turn)

    def _open(self, opener: Opener, queue: str) -> None:
        # A pane gets its multiplexer's environment, which often lacks what the person's shell sets.
        editors = [f"{name}={os.environ[name]}" for name in ("VISUAL", "EDITOR") if os.environ.get(name)]
        command = [*(["env", *editors] if editors else []), *own_command()]
        process = opener.open([*command, "_pane", self.call.settings.state_dir, queue])
        began = time.monotonic()
        try:
            while not self._is_served(queue):
                running = process is not None and process.poll() is None
                if process and process.returncode and not self._is_served(queue):
                    raise Unavailable(f"it exited with status {process.returncode}, and showed nothing")
                if time.monotonic() - began > (_SLOW_HANDSHAKE if running else _HANDSHAKE):
                    raise Unavailable("its terminal never started the dialog")
                time.sleep(0.01)
        except BaseException:
            if process:
                process.terminate()
            raise

    def _is_served(self, queue: str) -> bool:
        pending = self._pending
        return self._spool.folder.is_held(f"{queue}.lock") or pending.has("started") or pending.has("result")

    def _ending(self) -> Result | None:
        """Why no answer can come any more, if none can."""
        pending = self._pending
        if not pending.has("question"):
            return results.failure("dismissed")
        # In this order: a shower locks before it marks, and an inbox marks before a pane lets go.
        started = pending.has("started")
        if pending.showing:
            return None
        queue = pending.queue
        if queue is None and (self._patient or self._spool.folder.is_held(INBOX_LOCK)):
            return None
        if queue is None and self._opener:  # An inbox took it from its pane, and has gone.
            pending.unmark("started", "moved")
            return None
        if started:
            return results.failure("dismissed")
        if queue is None:
            return results.failure("unavailable", f"The inbox was closed before its turn came. {CURE}")
        try:
            if not self._is_served(queue):
                self.launch(queue)
        except (Unavailable, OSError) as reason:
            return results.failure("unavailable", f"No pane could show it: {reason}. {CURE}")
        return None


def post(call: Call, tried: Sequence[str] = ()) -> Posted:
    """Hand the call to a pane or an inbox. Raises Unavailable, with each route's reason and the cure."""
    settings, reasons = call.settings, list(tried)
    via = "auto" if settings.via in ("tty", "plain", "stdio") else settings.via
    try:
        spool = Spool(settings.state_dir)
    except OSError as error:
        raise Unavailable("; ".join([*reasons, f"every other route: {error.strerror}"])) from None
    try:
        spool.sweep()
        for opener in openers(settings.launcher):
            try:
                if via in ("auto", opener.name):
                    return _post_to_pane(call, spool, opener)
            except Unavailable as reason:
                reasons.append(f"{opener.name}: {reason}")
        if via == "inbox" or (via == "auto" and spool.folder.is_held(INBOX_LOCK)):
            return Posted(call, spool, spool.post(seal(call), None), None, patient=via == "inbox")
    except OSError as error:
        raise Unavailable(unusable(settings.state_dir, error)) from None
    reasons += [f"inbox: {NO_INBOX}"] * (via == "auto")
    raise Unavailable(f"{'; '.join(reasons)}.\n{CURE}")


def resume(ticket: str, settings: Settings) -> Posted:
    """Raises InvalidRequest for a ticket that is not known."""
    try:
        spool = Spool(settings.state_dir)
        pending = spool.find(ticket.strip())
        if pending is None:
            raise ValueError("it is mistyped, was collected already, or is over a day old")
        pending.attend()
        envelope = pending.question()
        call = unseal(envelope, {"state_dir": settings.state_dir})
    except OSError as error:
        raise Unavailable(error.strerror) from None
    except ValueError as error:
        raise InvalidRequest(f'there is no question with the ticket "{ticket[:80]}": {error}') from None
    queue = pending.queue
    same_pane = (opener for opener in openers(settings.launcher) if queue and _queue_or_none(opener) == queue)
    return Posted(call, spool, pending, next(same_pane, None), patient=bool(envelope.get("patient")))


def _post_to_pane(call: Call, spool: Spool, opener: Opener) -> Posted:
    queue = _queue(opener)
    posted = Posted(call, spool, spool.post(seal(call), queue), opener, patient=False)
    try:
        posted.launch(queue)
    except BaseException:
        posted.withdraw()
        raise
    return posted


def _queue(opener: Opener) -> str:
    return f"{opener.name}-{zlib.crc32(os.fsencode(opener.queue())):08x}"


def _queue_or_none(opener: Opener) -> str | None:
    try:
        return _queue(opener)
    except Unavailable:
        return None
