"""What runs in a pane that asktui opened: it serves one queue until that is empty, and closes."""

import os
import time

from asktui._queues.server import QueueServer
from asktui._result.model import Unavailable
from asktui._store.spool import Spool
from asktui._terminal.device import Terminal
from asktui._terminal.interrupts import Interrupts

_RETRY = 0.01


class _Pane(QueueServer):
    caller = ""  # The caller's pane, in tmux.

    def conversation(self) -> str:
        from asktui._routes.panes import run_program

        try:
            return (
                "\n" + run_program("tmux", "capture-pane", "-p", "-t", self.caller).rstrip()
                if self.caller
                else ""
            )
        except Unavailable:
            return ""


def serve_pane(
    interrupts: Interrupts, state_dir: str, queue: str, caller: str = "", zoomed: str = "-"
) -> None:
    try:
        pane = _Pane(Spool(state_dir), queue, Terminal.find(), interrupts, {"state_dir": state_dir})
        pane.caller = caller
        # Looked at again after letting go: a caller that saw the lock held has not opened a pane of its own.
        while not pane.stopped and pane.waiting() and (lock := _take_queue(pane.spool, queue)) is not None:
            while not pane.stopped and pane.waiting():
                if not pane.show_next():
                    time.sleep(_RETRY)
            os.close(lock)
    finally:
        if caller:
            _close_tmux_pane(zoomed)


def _take_queue(spool: Spool, queue: str) -> int | None:
    for _ in range(10):
        if (lock := spool.folder.take(f"{queue}.lock")) is not None:
            return lock
        time.sleep(_RETRY / 3)
    return None


def _close_tmux_pane(zoomed: str) -> None:
    """tmux gives back the space and the focus, but does not zoom again or close under remain-on-exit."""
    from asktui._routes.panes import run_program

    zoom_again = [";", "resize-pane", "-Z", "-t", zoomed] if zoomed != "-" else []
    try:
        run_program("tmux", "kill-pane", "-t", os.environ["TMUX_PANE"], *zoom_again)
    except (Unavailable, KeyError):
        return
