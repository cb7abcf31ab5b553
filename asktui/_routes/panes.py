"""What the routes that open a terminal of their own share."""

import os
import subprocess
import time
import zlib
from collections.abc import Callable
from functools import partial
from time import monotonic

from asktui._frontends.presentation import Call
from asktui._model.result.result import Unavailable
from asktui._model.settings import Settings
from asktui._routes.posted import open_spool, post
from asktui._routes.route import Asked, Route
from asktui._system.programs import own_command
from asktui._system.terminal.interrupts import Interrupts

# How long a pane has to say that it has started. A launcher that is still running may be a slow terminal.
_HANDSHAKE, _SLOW_HANDSHAKE = 4.0, 8.0


class PaneRoute(Route):
    def place(self, settings: Settings) -> str:
        """Calls from the same place take turns in one pane. Raises Unavailable if it cannot work here."""
        raise NotImplementedError

    def start(self, command: list[str], settings: Settings) -> subprocess.Popen[bytes] | None:
        """Start the command on a new terminal. Returns the process, where it is our child."""
        raise NotImplementedError

    def queue(self, settings: Settings) -> str:
        return f"{type(self).__name__.lower()}-{zlib.crc32(os.fsencode(self.place(settings))):08x}"

    def check(self, settings: Settings) -> None:
        self.place(settings)
        open_spool(settings)

    def open(self, call: Call, interrupts: Interrupts) -> Asked:
        queue = self.queue(call.settings)
        return interrupts.blocking(lambda: post(call, queue, partial(self.launch, call.settings)))

    def launch(self, settings: Settings, is_served: Callable[[], bool]) -> None:
        """Returns once a pane serves the queue. Raises Unavailable."""
        # A pane gets its multiplexer's environment, which often lacks what the person's shell sets.
        editors = [f"{name}={os.environ[name]}" for name in ("VISUAL", "EDITOR") if os.environ.get(name)]
        command = [*(["env", *editors] if editors else []), *own_command()]
        process = self.start([*command, "_pane", settings.state_dir, self.queue(settings)], settings)
        began = monotonic()
        try:
            while not is_served():
                running = process is not None and process.poll() is None
                if process and process.returncode and not is_served():
                    raise Unavailable(f"it exited with status {process.returncode}, and showed nothing")
                if monotonic() - began > (_SLOW_HANDSHAKE if running else _HANDSHAKE):
                    raise Unavailable("its terminal never started the dialog")
                time.sleep(0.01)
        except BaseException:
            if process:
                process.terminate()
            raise


def run_program(*command: str, feed: str = "") -> str:
    try:
        done = subprocess.run(
            command, input=feed, capture_output=True, text=True, errors="replace", timeout=3
        )
    except OSError as error:
        raise Unavailable(f"{command[0]} cannot be run ({error.strerror})") from None
    except subprocess.TimeoutExpired:
        raise Unavailable(f"{command[0]} does not answer") from None
    if done.returncode:
        raise Unavailable((done.stderr.strip() or f"it failed with status {done.returncode}").splitlines()[0])
    return done.stdout
