"""The wrapper's end of its queue: callers ring a named pipe, and it holds the queue's lock while any wait."""

from __future__ import annotations

from contextlib import suppress
from time import monotonic

from asktui._model.result.result import failure
from asktui._routes.lifecycle import Pending, State, open_questions
from asktui._routes.wrappers import wrapper_name
from asktui._system import descriptors
from asktui._system.environment import process_id
from asktui._system.store.folder import Lock
from asktui._system.store.spool import spool_of
from asktui._system.terminal.device import Terminal


class Doorbell:
    def __init__(self, state_dir: str, pty: int) -> None:
        self.name = wrapper_name(process_id(), Terminal(pty).identity)
        self.state_dir = state_dir
        self.queue = f"run-{self.name}"
        self.descriptor: int | None = None
        self._lock: Lock | None = None
        self._next_check = 0.0

    def keep_up(self) -> None:
        """Put the pipe in place, also after a cleaner took it.

        Only activity calls this, so idling costs nothing.
        """
        if monotonic() < self._next_check:
            return
        self._next_check = monotonic() + 0.25
        with suppress(OSError):
            folder = spool_of(self.state_dir).folder
            if self.descriptor is None or not folder.has(f"{self.queue}.fifo"):
                self._stop_listening()
                self.descriptor = folder.listen(f"{self.queue}.fifo")
                self._lock = self._lock and folder.share(f"{self.queue}.lock")

    def answer(self) -> None:
        assert self.descriptor is not None
        with suppress(OSError):
            descriptors.read_within(self.descriptor, 0)
            self._lock = self._lock or spool_of(self.state_dir).folder.share(f"{self.queue}.lock")

    @property
    def rung(self) -> bool:
        return self._lock is not None

    def waiting(self) -> list[Pending]:
        """With none left, the queue is let go, so the next caller rings again."""
        try:
            found = [each for each in open_questions(spool_of(self.state_dir)) if each.queue == self.queue]
        except OSError:
            found = []
        self._lock = self._lock if found else None
        return found

    def turn_away(self, reason: str, *, everyone: bool) -> None:
        """The dialog has died. Unless it died of the question on its screen, none could be shown."""
        waiting = self.waiting()
        shown = [pending for pending in waiting if pending.state() is not State.QUEUED]
        for pending in waiting if everyone or not shown else shown:
            with suppress(OSError):
                pending.end(
                    failure("dismissed") if pending in shown else failure("unavailable", f"run: {reason}.")
                )

    def close(self) -> None:
        self._stop_listening()
        self._lock = None
        self._next_check = float("inf")
        with suppress(OSError):
            for name in (f"{self.queue}.fifo", f"{self.queue}.lock", f"opening-{self.queue}.lock"):
                spool_of(self.state_dir).folder.remove(name)

    def _stop_listening(self) -> None:
        if self.descriptor is not None:
            descriptors.close(self.descriptor)
            self.descriptor = None
