"""The full-screen dialog on a real terminal: its input, its timers, and the signals around it."""

from __future__ import annotations

import os
import signal
from time import monotonic

from asktui._drivers.call import Host
from asktui._events import Event
from asktui._files.drafts import SAVE_AFTER, Draft
from asktui._terminal.device import Terminal
from asktui._terminal.interrupts import Interrupts
from asktui._text import safe
from asktui._view.frame import Frame
from asktui._view.painter import Painter
from asktui._view.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._terminal.decoder import Decoder
    from asktui._view.lines import Line

# Inside `$(…)` a shell ignores SIGTSTP, as there would be no job for `fg`. Stopping there would hang it.
_CAN_SUSPEND = signal.getsignal(signal.SIGTSTP) != signal.SIG_IGN
JOB_SIGNALS = (signal.SIGWINCH, signal.SIGCONT, *[signal.SIGTSTP] * _CAN_SUSPEND)


class Session:
    """An event loop calls `read` and `handle` on input, `wake` on a signal or timer, and then draws."""

    def __init__(
        self,
        stage: Stage,
        painter: Painter,
        terminal: Terminal,
        interrupts: Interrupts,
        draft: Draft,
        host: Host,
        *,
        mouse: bool,
    ) -> None:
        self.stage, self.terminal, self.interrupts = stage, terminal, interrupts
        self._dialog, self._sheet = stage.dialog, stage.dialog.sheet
        self._painter, self._draft, self._host, self._mouse = painter, draft, host, mouse
        self._decoder: Decoder | None = None
        self._due: dict[str, float | None] = {}
        stage.screen.head.origin = host.origin()

    @property
    def over(self) -> bool:
        return self._sheet.ending is not None

    def enter(self) -> None:
        self.interrupts.note(*JOB_SIGNALS)
        self.terminal.enter(mouse=self._mouse)
        self._painter.forget()
        self._schedule("host", self._host.check_every)

    def begin(self) -> None:
        """Keys are being read from now on, so the guard and the countdown count from here."""
        now = monotonic()
        self._dialog.begin(now)
        self._due["dialog"] = self._dialog.next_change(now)

    def leave(self) -> None:
        self.terminal.leave()
        for number in JOB_SIGNALS:
            signal.signal(number, signal.SIG_DFL)

    def frame(self) -> Frame:
        now, size = monotonic(), self.terminal.size()
        if size != self.stage.size:
            self.stage.size = size
            self._painter.forget()
        self._due["dialog"] = self._dialog.next_change(now)
        return self.stage.frame(now)

    def paint(self, rows: list[Line]) -> None:
        if not self._dialog.peeking:
            self.terminal.write(self._painter.paint(rows))

    def read(self) -> list[Event]:
        if self._decoder is None:
            from asktui._terminal.decoder import Decoder

            self._decoder = Decoder(self.terminal.encoding)
        events: list[Event] = []
        # An editor or a suspension may have used up what the event loop saw.
        if self.terminal.readable(0):
            late = monotonic() > (self._due.get("input") or float("inf"))
            events = self._decoder.feed(self.terminal.read(), late=late)
            self._schedule("input", self._decoder.patience)
            if self._decoder.patience:
                self._dialog.resume(monotonic())  # A long paste is the person at work.
        self._check_end()
        return events

    def handle(self, event: Event) -> None:
        dialog = self._dialog
        was_peeking = dialog.peeking
        self.stage.handle(event, monotonic())
        if not self._due.get("draft"):
            self._schedule("draft", SAVE_AFTER)
        if dialog.peeking != was_peeking:
            self.terminal.show_screen(not dialog.peeking)
            self._painter.forget()
            if dialog.peeking:
                self.terminal.write(safe(self._host.underneath()))
        errand, dialog.errand = dialog.errand, ""
        if errand and (errand != "suspend" or _CAN_SUSPEND):
            self._step_aside(errand)

    def next_wake(self) -> float | None:
        """Seconds until `wake` has work. None when idle."""
        times = [time for time in self._due.values() if time is not None]
        return max(0.0, min(times) - monotonic()) if times else None

    def wake(self) -> bool:
        """Whether the screen may have changed."""
        seen = self.interrupts.take()
        if signal.SIGTSTP in seen:
            self._step_aside("suspend")
        elif signal.SIGCONT in seen and not self.interrupts.status:
            # Stopped from outside: the shell may have changed the modes and the screen since.
            self.terminal.leave()
            self._come_back()
        if seen:
            self._painter.forget()
        self._check_end()
        now = monotonic()
        due = [name for name, time in self._due.items() if time is not None and time <= now]
        if due and self.terminal.readable(0):
            # What the person has just sent comes before any deadline.
            due = [name for name in due if name not in ("input", "dialog")]
        for name in due:
            self._due[name] = None
        return any([bool(seen), *(self._timer(name, now) for name in due)])

    def _timer(self, name: str, now: float) -> bool:
        if name == "input" and self._decoder:
            for event in self._decoder.give_up():
                self.handle(event)
        elif name == "dialog":
            self._dialog.tick(now)
        elif name == "draft":
            known = len(self._draft.warnings)
            self._draft.save()
            self._dialog.notices = self._draft.warnings[known:] or self._dialog.notices
            return len(self._draft.warnings) > known
        elif name == "host":
            self._schedule("host", self._host.check_every)
            if not self._host.still_wanted():
                self._sheet.close("dismissed")
            shown, self.stage.screen.head.origin = self.stage.screen.head.origin, self._host.origin()
            return shown != self.stage.screen.head.origin
        return True

    def _schedule(self, name: str, seconds: float | None) -> None:
        self._due[name] = None if seconds is None else monotonic() + seconds

    def _check_end(self) -> None:
        if self.interrupts.status or self.terminal.gone:
            self._sheet.close(self.interrupts.status or "dismissed")

    def _step_aside(self, errand: str) -> None:
        self._draft.save()
        self.leave()
        if errand == "suspend":
            os.killpg(0, signal.SIGTSTP)  # The whole job, as the key would have stopped it.
        else:
            self._edit_outside()
        self._check_end()
        if not self.over:
            self._come_back()
        elif errand != "suspend":
            self.terminal.recover()  # The editor was ended halfway.

    def _come_back(self) -> None:
        # After `bg`, this stops us again until `fg`, or until a signal asks for the end.
        signal.signal(signal.SIGCONT, signal.SIG_DFL)
        self.terminal.read_lines(echo=False)
        self._check_end()
        if not self.over:
            self.enter()
            self._dialog.peeking = False
            self._dialog.resume(monotonic())

    def _edit_outside(self) -> None:
        from asktui._terminal.outside_editor import EditorFailed, edit_outside

        def must_end() -> bool:
            return bool(self.interrupts.status) or not self._host.still_wanted()

        try:
            self._dialog.take_edited(edit_outside(self._dialog.editor.text, self.terminal, must_end))
        except EditorFailed as failure:
            self._dialog.notices = (str(failure),)
        if must_end():
            self._sheet.close(self.interrupts.status or "dismissed")
