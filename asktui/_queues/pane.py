"""What runs in a pane that asktui opened: it serves one queue until that is empty, and closes."""

from __future__ import annotations

import os
import time

from asktui._frontends.call import Call, Presentation
from asktui._queues.server import QueueServer
from asktui._result.model import Result, Unavailable
from asktui._store.folder import Lock
from asktui._terminal.device import Terminal
from asktui._terminal.interrupts import Interrupts
from asktui._text import safe

_RETRY = 0.01


class PaneServer(QueueServer):
    def take_locks(self) -> list[Lock]:
        for _ in range(10):
            if lock := self.spool.folder.take(f"{self.queue}.lock"):
                return [lock]
            time.sleep(_RETRY / 3)
        return []

    def announce(self, call: Call) -> None:
        self.terminal.write(f"\x1b]2;asktui: {safe(call.asker[:120])}\x1b\\")

    def serve(self) -> None:
        """Its lock is held until the process ends, so the next pane opens only when this one has gone."""
        self.reopen()
        while self.locks and not self.stopped and self.waiting():
            if not self.show_next():
                time.sleep(_RETRY)


class _TmuxPane(PaneServer):
    beside = ""  # The caller's pane.

    def conversation(self) -> str:
        return "\n" + _tmux("capture-pane", "-p", "-t", self.beside).rstrip()

    def leave_transcript(self, presentation: Presentation, result: Result) -> None:
        """The transcript goes with the pane, so text that was not sent is left in a buffer."""
        if unsent := presentation.sheet.unsent():
            _tmux("load-buffer", "-b", "asktui", "-", feed="\n".join(unsent))
            _tmux("display-message", "asktui: what you typed and did not send is in the buffer asktui")


def serve_pane(
    interrupts: Interrupts, state_dir: str, queue: str, beside: str = "", zoomed: str = "-"
) -> None:
    if not beside:
        PaneServer(queue, Terminal.find(), interrupts, state_dir, {}).serve()
        return
    own = os.environ.get("TMUX_PANE", "")
    try:
        # Opened behind another dialog, which may have been just about to close.
        if zoomed == "behind":
            from asktui._routes.tmux import DIALOG_HAS_FOCUS

            _tmux("if-shell", "-F", "-t", own, DIALOG_HAS_FOCUS, "", f"select-pane -t {own}")
        pane = _TmuxPane(queue, Terminal.find(), interrupts, state_dir, {})
        pane.beside = beside
        pane.serve()
    finally:
        # tmux gives back the space and the focus, but does not zoom again or close under remain-on-exit.
        if own:
            _tmux(
                "kill-pane",
                "-t",
                own,
                *([";", "resize-pane", "-Z", "-t", zoomed] if zoomed.startswith("%") else []),
            )


def _tmux(*words: str, feed: str = "") -> str:
    from asktui._routes.panes import run_program

    try:
        return run_program("tmux", *words, feed=feed)
    except Unavailable:
        return ""
