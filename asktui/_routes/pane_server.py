"""What runs in a pane that asktui opened: it serves one queue until that is empty, and closes."""

from __future__ import annotations

import os
import re
import termios
import time
from contextlib import suppress

from asktui._frontends.presentation import Call, Presentation
from asktui._model.result.result import Result, Unavailable
from asktui._model.text import safe
from asktui._routes.queue_server import QueueServer
from asktui._routes.route import fitted_height
from asktui._system.store.folder import Lock
from asktui._system.terminal.device import Terminal
from asktui._system.terminal.interrupts import Interrupts

_RETRY = 0.01
_HISTORY_LINES = 2000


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


class _ZellijPane(PaneServer):
    """It floats over its caller, so for a peek it shrinks into a corner."""

    def conversation(self) -> str:
        self._move("-x", "75%", "-y", "0", "--width", "25%", "--height", "5")
        return "\nAny key goes back."

    def peek_ended(self) -> None:
        from asktui._routes.zellij import PLACE

        self._move(*PLACE)

    def _move(self, *place: str) -> None:
        from asktui._routes.panes import run_program

        with suppress(Unavailable):  # An older zellij cannot.
            pane = os.environ.get("ZELLIJ_PANE_ID", "")
            run_program("zellij", "action", "change-floating-pane-coordinates", "--pane-id", pane, *place)


class _TmuxPane(PaneServer):
    own = beside = ""  # This pane, and the caller's.
    _has_zoomed = False  # For the reader. Any other zoom is the person's or the route's, and stays.

    def conversation(self) -> str:
        return "\n" + _tmux("capture-pane", "-p", "-t", self.beside).rstrip()

    def history(self) -> str:
        captured = _tmux("capture-pane", "-p", "-J", "-S", f"-{_HISTORY_LINES}", "-t", self.beside)
        return "\n".join(line.rstrip() for line in captured.split("\n")).strip("\n")

    def make_room(self, rows: int | None) -> None:
        asked = "#{window_zoomed_flag} #{pane_active} #{window_layout}"
        facts = _tmux("display-message", "-p", "-t", self.own, asked).split(maxsplit=2) if self.own else []
        if len(facts) != 3:
            return
        zoomed, focused, toggle_zoom = facts[0] == "1", facts[1] == "1", ("-Z", "-t", self.own)
        self._has_zoomed &= zoomed and focused
        if rows is None:
            if focused and not zoomed:  # Zooming takes the focus.
                self._has_zoomed = True
                self._resize(*toggle_zoom)
        elif self._has_zoomed or not zoomed:
            # This ends a zoom too. tmux moves a pane's lower edge, and ours may be a third pane's upper one.
            if height := self._callers_new_height(facts[2], rows):
                self._resize("-t", self.beside, "-y", str(height))
            elif zoomed:
                self._resize(*toggle_zoom)
            self._has_zoomed = False

    def _callers_new_height(self, layout: str, rows: int) -> int | None:
        """None if it stays, as it does once the person has moved the two panes apart."""
        cells = re.findall(r"(\d+)x(\d+),(\d+),(\d+),(\d+)", layout)
        panes = {f"%{cell[4]}": tuple(map(int, cell[:4])) for cell in cells}
        if not (self.own in panes and self.beside in panes):
            return None
        (width, above, left, top), own = panes[self.beside], panes[self.own]
        height = fitted_height(rows, above + own[1])
        if own != (width, own[1], left, top + above + 1) or not height or height == own[1]:
            return None
        return above + own[1] - height

    def _resize(self, *how: str) -> None:
        report = ("display-message", "-p", "-t", self.own, "#{pane_width} #{pane_height}")
        size = tuple(map(int, _tmux("resize-pane", *how, ";", *report).split()))
        if len(size) == 2:  # tmux has resized its cells, and would tell the pty up to 250 ms later.
            with suppress(termios.error):
                termios.tcsetwinsize(self.terminal.descriptor, (size[1], size[0]))

    def leave_transcript(self, presentation: Presentation, result: Result) -> None:
        """The transcript goes with the pane, so text that was not sent is left in a buffer."""
        if unsent := presentation.sheet.unsent():
            _tmux("load-buffer", "-b", "asktui", "-", feed="\n".join(unsent))
            _tmux("display-message", "asktui: what you typed and did not send is in the buffer asktui")


def serve_pane(
    interrupts: Interrupts, state_dir: str, queue: str, beside: str = "", zoomed: str = "-"
) -> None:
    if not beside:
        kind = _ZellijPane if queue.startswith("zellij-") else PaneServer
        kind(queue, Terminal.find(), interrupts, state_dir, {}).serve()
        return
    own = os.environ.get("TMUX_PANE", "")
    try:
        # Opened behind another dialog, which may have been just about to close.
        if zoomed == "behind":
            from asktui._routes.tmux import DIALOG_HAS_FOCUS

            _tmux("if-shell", "-F", "-t", own, DIALOG_HAS_FOCUS, "", f"select-pane -t {own}")
        pane = _TmuxPane(queue, Terminal.find(), interrupts, state_dir, {})
        pane.own, pane.beside = own, beside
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
