"""What the routes that open a terminal of their own share: the caller's half, and the pane's."""

from __future__ import annotations

import time
import zlib
from collections.abc import Callable
from functools import partial
from time import monotonic

from asktui._agents.table import agent_in_background
from asktui._model.call import Call
from asktui._model.result.result import Unavailable
from asktui._model.settings import Settings
from asktui._model.text import safe
from asktui._routes.posted import open_spool, post
from asktui._routes.queue_server import QueueServer, asker_of
from asktui._routes.route import Asked, Route, route_named
from asktui._system.environment import variable
from asktui._system.programs import own_command
from asktui._system.store.folder import Lock
from asktui._system.terminal.device import Terminal
from asktui._system.terminal.interrupts import Interrupts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._system.programs import Process

_HANDSHAKE = 4.0  # How long a pane has to say that it has started.
_SLOW_HANDSHAKE = 8.0  # A launcher that is still running may be a slow terminal.
_RETRY = 0.01


class PaneRoute(Route):
    name: str  # As in the settings' table. It starts the name of its queues.
    opens_beside_caller = True

    def place(self, settings: Settings) -> str:
        """Calls from the same place take turns in one pane. Raises Unavailable if it cannot work here."""
        raise NotImplementedError

    def start(self, command: list[str], settings: Settings) -> Process | None:
        """Start the command on a new terminal. Returns the process, where it is our child."""
        raise NotImplementedError

    def patience(self, settings: Settings) -> float:
        """The seconds that the process from `start` may run before its pane has started."""
        return _SLOW_HANDSHAKE

    def serve(self, interrupts: Interrupts, state_dir: str, queue: str, *words: str) -> None:
        """What that command does there. `words` are those that `start` added to it."""
        PaneServer(queue, interrupts, state_dir).serve()

    def queue(self, settings: Settings) -> str:
        place = self.place(settings).encode(errors="surrogateescape")
        return f"{self.name}-{zlib.crc32(place):08x}"

    def check(self, settings: Settings) -> None:
        self._check_caller(settings)
        self.place(settings)
        open_spool(settings)

    def open(self, call: Call, interrupts: Interrupts) -> Asked:
        self._check_caller(call.settings)
        queue = self.queue(call.settings)
        return interrupts.blocking(lambda: post(call, queue, partial(self.launch, call.settings)))

    def launch(self, settings: Settings, is_served: Callable[[], bool]) -> None:
        """Returns once a pane serves the queue. Raises Unavailable."""
        command = [*own_command(), "_pane", settings.state_dir, self.queue(settings)]
        # A pane gets its multiplexer's environment, which often lacks what the person's shell sets.
        if editors := [f"{name}={variable(name)}" for name in ("VISUAL", "EDITOR") if variable(name)]:
            command = ["env", *editors, *command]
        process = self.start(command, settings)
        try:
            _wait_for_handshake(process, is_served, self.patience(settings))
        except BaseException:
            if process:
                process.terminate()
            raise

    def _check_caller(self, settings: Settings) -> None:
        agent = agent_in_background()
        if agent and self.opens_beside_caller and "via" not in settings.flagged:
            raise Unavailable(f"this is a background session of {agent.title}, which has no terminal")


def _wait_for_handshake(process: Process | None, is_served: Callable[[], bool], patience: float) -> None:
    began = monotonic()
    while not is_served():
        is_running = process is not None and process.poll() is None
        if process and process.returncode and not is_served():
            raise Unavailable(f"it exited with status {process.returncode}, and showed nothing")
        if monotonic() - began > (patience if is_running else _HANDSHAKE):
            raise Unavailable("its terminal never started the dialog")
        time.sleep(_RETRY)


class PaneServer(QueueServer):
    """It serves one queue until that is empty."""

    def __init__(self, queue: str, interrupts: Interrupts, state_dir: str) -> None:
        super().__init__(queue, Terminal.find(), interrupts, state_dir, {})

    def take_lock(self) -> Lock | None:
        """None if another pane serves the queue. A caller that only looks has the lock for an instant."""
        for _ in range(10):
            if lock := self.spool.folder.take(f"{self.queue}.lock"):
                return lock
            time.sleep(_RETRY / 3)
        return None

    def announce(self, call: Call) -> None:
        self.terminal.write(f"\x1b]2;asktui: {safe(asker_of(call)[:120])}\x1b\\")

    def serve(self) -> None:
        """Its lock is held until the process ends, so the next pane opens only when this one has gone."""
        lock = self.take_lock()
        if lock is None:
            return
        self.locks = [lock]
        while not self.stopped and self.waiting():
            if not self.show_next():
                time.sleep(_RETRY)


def serve_pane(interrupts: Interrupts, state_dir: str, queue: str, *words: str) -> None:
    """The command `_pane`, which a route starts on its new terminal."""
    route = route_named(queue.partition("-")[0])
    assert isinstance(route, PaneRoute)
    route.serve(interrupts, state_dir, queue, *words)
