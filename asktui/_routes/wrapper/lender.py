"""All that the wrapper does beyond passing bytes on: the model, and lending the terminal to dialogs."""

from __future__ import annotations

import os
import select
import signal
import time
from time import monotonic

from asktui._routes.wrapper.agent_process import Dialogs, Wrapped, winsize
from asktui._routes.wrapper.catch_up import Hidden
from asktui._routes.wrapper.doorbell import Doorbell
from asktui._routes.wrapper.overlay import Overlay, dialog_size
from asktui._routes.wrapper.routing import InputRouter, holds_keys
from asktui._routes.wrapper.screen_model import Model
from asktui._routes.wrapper.unmodelled import Unmodelled
from asktui._system.terminal.device import Terminal

QUIET_SECONDS = 2.0
_IDLE, _STALL, _LAST_WORDS = 0.002, 0.2, 2.0


class Lender:
    def __init__(self, terminal: Terminal, agent: Wrapped, doorbell: Doorbell, *, bell: bool) -> None:
        self._terminal, self._agent, self._doorbell, self._bell = terminal, agent, doorbell, bell
        self.dialogs: Dialogs | None = None
        self.unsent: list[str] = []
        self._model = Model(*_legible(terminal.size()), terminal.encoding)
        self._unmodelled = Unmodelled(self._model)
        self._overlay: Overlay | None = None
        self._hidden: Hidden | None = None
        self._router, self._early_input = InputRouter(), b""
        self._last_key_at = self._ready_since = float("-inf")
        self._has_rung = self._must_paint = False

    def start_at(self, cursor: tuple[int, int] | None) -> None:
        """Others have written on the main screen.

        With no word on the cursor, its last row is the safe guess.
        """
        self._unmodelled.feed_all()
        main = self._model.main
        main.erase_rows(0, len(main.rows), "")
        main.move(*cursor or (0, len(main.rows)))

    def agent_wrote(self, data: bytes) -> None:
        if self._hidden:
            self._model.feed(data)
            self._must_paint |= "frame" not in self._model.modes
        else:
            self._terminal.write_bytes(data)
            self._unmodelled.add(data)

    def person_sent(self, data: bytes) -> None:
        if not (self.dialogs and self._overlay):
            self._agent.send(self._router.without_ours(data))
            self._last_key_at = monotonic() if holds_keys(data) else self._last_key_at
        elif not self._hidden:  # The dialog is about to show, and its guard is the one to judge these.
            self._early_input += data
        else:
            keys, replies, focus = self._router.split(data, self._overlay.top)
            self.dialogs.send(keys)
            self._agent.send(replies + focus * ("focus" in self._model.modes))

    def dialog_wrote(self) -> None:
        assert self.dialogs and self._overlay
        if (data := self.dialogs.read()) is None:
            self._dialog_ended()
        else:
            self._overlay.feed(data)
            self._must_paint = True

    def resize(self) -> None:
        was_hidden = self._hidden is not None
        self.give_back()
        self._unmodelled.feed_all()
        self._model.resize(*_legible(self._terminal.size()))
        if self._overlay:
            self._overlay.resize()
        if was_hidden:
            self._take()

    def work(self, *, idle: bool) -> float | None:
        """Do what is due. Returns the seconds until there may be more."""
        now = monotonic()
        if self._overlay and self._must_paint and self._overlay.has_frame:
            if not self._hidden and not self._can_take(now):
                return 0.01
            if not self._hidden:
                self._take()
            assert self._hidden
            self._router.expect_backgrounds(self._overlay.queries)
            self._overlay.paint(self._hidden)
            self._must_paint = False
        if self._doorbell.rung and not self.dialogs and self._must_wait_for_quiet(now):
            return min(0.25, self._last_key_at + QUIET_SECONDS - now)
        if self._unmodelled and idle:
            self._unmodelled.feed_some()
            return 0
        return _IDLE if self._unmodelled else None

    def give_back(self) -> None:
        if self._hidden:
            hidden, self._hidden = self._hidden, None
            self._terminal.write(hidden.give_back())
            self._terminal.write_bytes(self._model.tokenizer.unfinished)

    def end_dialog(self) -> None:
        """It saves its draft on a hang-up."""
        if dialogs := self.dialogs:
            dialogs.signal(signal.SIGHUP)
            while select.select([dialogs.master], [], [], _LAST_WORDS)[0] and dialogs.read() is not None:
                pass
            dialogs.signal(signal.SIGKILL)
            self._reap()

    def abandon(self) -> None:
        """After a fault, when the model cannot be trusted to draw. A new size makes the agent do that."""
        hidden, self._hidden = self._hidden, None
        self.end_dialog()
        if hidden:
            self._terminal.write(hidden.undo())
            columns, rows = self._terminal.size()
            self._agent.resize(winsize((columns, rows - 1)))
            time.sleep(0.05)
            self._agent.resize(self._terminal.window())

    def _must_wait_for_quiet(self, now: float) -> bool:
        """Opens the dialog, unless the person is typing."""
        waiting = self._doorbell.waiting()
        if waiting and now < self._last_key_at + QUIET_SECONDS:
            if self._bell and not self._has_rung:
                self._unmodelled.feed_all()
                self._has_rung = not self._model.tokenizer.unfinished  # Inside a title, a bell would end it.
                self._terminal.write("\a" * self._has_rung)
            return True
        self._has_rung = False
        if waiting:
            self.dialogs = Dialogs(self._terminal, winsize(dialog_size(self._model)))
            self.dialogs.start(self._doorbell.state_dir, self._doorbell.queue)
            self._overlay = Overlay(self._model, self.dialogs, self._terminal)
            self._router.start_afresh()
            self._ready_since = float("inf")
        return False

    def _can_take(self, now: float) -> bool:
        """Between sequences and outside a frame, unless the agent has stalled there."""
        self._unmodelled.feed_all()
        self._ready_since = min(self._ready_since, now)
        busy = self._model.tokenizer.unfinished or "frame" in self._model.modes
        return not busy or now - self._ready_since > _STALL

    def _take(self) -> None:
        self._hidden = Hidden(
            self._model, self._terminal.write, lambda reply: self._agent.send(reply.encode())
        )
        self._terminal.write(self._hidden.take())
        self._must_paint, early, self._early_input = True, self._early_input, b""
        self.person_sent(early)

    def _dialog_ended(self) -> None:
        status = self._reap()
        self.give_back()
        self._agent.send(self._early_input)  # No dialog was ever seen.
        self._early_input = b""
        if status:
            self._doorbell.turn_away(f"its dialog ended with status {status}", everyone=False)

    def _reap(self) -> int:
        assert self.dialogs and self._overlay
        dialogs, self.unsent = self.dialogs, [*self.unsent, *self._overlay.unsent][-20:]
        self.dialogs = self._overlay = None
        os.close(dialogs.master)
        os.close(dialogs.replies)
        return os.waitstatus_to_exitcode(os.waitpid(dialogs.pid, 0)[1])


def _legible(size: tuple[int, int]) -> tuple[int, int]:
    return max(size[0], 2), max(size[1], 1)
