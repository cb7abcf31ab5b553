"""Runs a full screen's application, on the one event loop: its input, its signals and its timers."""

import gc
from asyncio import TimerHandle
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any

from asktui._frontends.application import DialogApplication
from asktui._frontends.file_finder import FileFinder
from asktui._frontends.full_screen import FullScreen
from asktui._model.keys import Event, Focus
from asktui._system.descriptors import new_event_loop
from asktui._system.processor_time import ProcessorBudget
from asktui._system.store.activity import Activity
from asktui._system.store.drafts import SAVE_AFTER
from asktui._system.terminal.decoder import Decoder
from asktui._ui.dialog.dialog import Suspend
from asktui._ui.modes.field import TextField
from asktui._ui.view.canvas import Look
from asktui._ui.view.frame import compose
from asktui.layout import prepare_previews

_SLICE = 0.02  # Seconds of lexing before timers and signals have their turn.
_SETTLED = 0.05  # Seconds after the start, by when the keys that waited for it are done.


class EventLoop:
    def __init__(self, full_screen: FullScreen, when_idle: Callable[[], None]) -> None:
        """`when_idle` is called once, soon after the start."""
        self._when_idle = when_idle
        self._full = full_screen
        self._terminal = full_screen.terminal
        self._dialog = full_screen.dialog
        self._screen = full_screen.screen
        self._application = DialogApplication(full_screen.screen)
        # Now there is time for colours in code.
        self._screen.look = Look(self._screen.look.glyphs, ProcessorBudget(), defers=True)
        self._decoder = Decoder(self._terminal.encoding, full_screen.settings.escape_delay)
        self._activity = Activity(full_screen.settings.state_dir)
        self._finder = FileFinder(self._dialog, full_screen.presentation.call.folder)
        self._loop = new_event_loop()
        self._timers: dict[Callable[[], None], TimerHandle] = {}  # By the work that each will do.
        self._application.before_render += self._draw
        self._application.after_render += self._paint

    def run(self) -> None:
        gc.freeze()  # Or some key would wait while the collector goes through all that was loaded.
        try:
            running = self._application.run_async(
                self._start, set_exception_handler=False, handle_sigint=False
            )
            self._loop.run_until_complete(running)
        finally:
            self._finder.close()
            self._loop.close()
            gc.unfreeze()

    def _start(self) -> None:
        loop = self._loop
        loop.set_exception_handler(self._fail)
        loop.add_reader(self._terminal.descriptor, self._step, self._read)
        loop.add_reader(self._full.interrupts.descriptor, self._step, self._take_signals)
        # Once the application has put in its own handler for resizes, ours goes back beside it.
        loop.call_soon(self._full.job.catch_signals)
        loop.call_soon(self._step, partial(self._read, typed_ahead=True))
        self._schedule(self._check_caller, self._full.caller.check_every)
        self._schedule(self._use_idle_time, _SETTLED)

    def _step(self, work: Callable[[], None]) -> None:
        """All that the loop does goes through here, so that nothing follows the dialog's end."""
        if not self._dialog.sheet.ending:
            work()
            self._full.check_end()
        if self._dialog.sheet.ending and not self._application.is_done and self._application.future:
            self._application.exit()

    def _schedule(self, work: Callable[[], None], seconds: float | None) -> None:
        """In place of any earlier timer for the same work."""
        if timer := self._timers.pop(work, None):
            timer.cancel()
        if seconds is not None:
            self._timers[work] = self._loop.call_later(seconds, self._step, work)

    def _read(self, *, typed_ahead: bool = False) -> None:
        # An editor or a suspension may have used up what the loop saw.
        if not self._terminal.readable(0):
            return
        now = monotonic()
        if typed_ahead:  # While prompt_toolkit loaded. That counts as during the guard, however long it took.
            self._dialog.guard.cover(now)
        data = self._terminal.read()
        events = self._decoder.feed(data, late=self._is_overdue(self._give_up))
        if self._full.suit_background(data):
            self._application.invalidate()
        self._schedule(self._give_up, self._decoder.patience)
        if self._decoder.patience:  # Half of a key or of a paste shows that the person is here.
            self._dialog.resume(now)
        if self._decoder.is_in_paste:
            self._dialog.last_input_at = now
            self._dialog.last_typed_at = now
        self._send(events, now)

    def _is_overdue(self, work: Callable[[], None]) -> bool:
        timer = self._timers.get(work)
        return timer is not None and timer.when() < self._loop.time()

    def _give_up(self) -> None:
        """The rest of an escape sequence or a paste has not come."""
        if not self._terminal.readable(0):  # What the person has just sent comes before any deadline.
            self._send(self._decoder.give_up(), monotonic())
            if self._decoder.paste_stalled:
                self._dialog.notices = ("The paste has not ended yet. If no more is coming, press Esc.",)

    def _send(self, events: list[Event], now: float) -> None:
        for event in self._application.gathered(events, now):
            self._finder.prepare_for(event)
            for effect in self._application.send(event, now):
                self._full.carry_out(effect)
                now = monotonic()
        field = self._dialog.stack[-1]
        if isinstance(field, TextField) and (dropped := field.pointing.dropped_as_keys(events)):
            self._full.carry_out(dropped)
        self._find_files()
        if self._dialog.half_typed:  # No handler has run, so prompt_toolkit sees no reason to draw.
            self._application.invalidate()
        if any(not isinstance(event, Focus) for event in events):
            self._activity.note()
        if events and self._save not in self._timers:
            self._schedule(self._save, SAVE_AFTER)

    def _find_files(self) -> None:
        self._schedule(self._find_files, self._finder.work(self._application.invalidate))

    def _take_signals(self) -> None:
        job = self._full.job
        job.take_signals()
        if job.is_told_to_suspend:
            self._full.carry_out(Suspend())
        elif job.was_continued and not self._full.interrupts.status:
            # Stopped from outside: the shell may have changed the modes and the screen since.
            self._terminal.leave(keep_input=True)
            self._full.come_back()
        self._full.painter.forget()
        self._application.invalidate()

    def _tick(self) -> None:
        if (seconds := self._activity.seconds_since_another()) is not None:
            self._dialog.countdown.put_off(monotonic() - seconds)
        if not self._terminal.readable(0):
            self._dialog.tick(monotonic())
        self._application.invalidate()

    def _save(self) -> None:
        del self._timers[self._save]
        draft = self._full.draft
        known = len(draft.warnings)
        draft.save()
        if new_warnings := draft.warnings[known:]:
            self._dialog.notices = new_warnings
            self._application.invalidate()

    def _use_idle_time(self) -> None:
        if self._terminal.readable(0):
            self._schedule(self._use_idle_time, _SETTLED)
        else:
            self._when_idle()

    def _check_caller(self) -> None:
        caller = self._full.caller
        self._schedule(self._check_caller, caller.check_every)
        questions = self._dialog.sheet.questions  # The inbox's list revises its own in `still_waiting`.
        if not caller.still_waiting():
            self._withdraw()
            return
        origin = self._full.caption()
        if origin != self._dialog.origin or self._dialog.sheet.questions is not questions:
            self._dialog.origin = origin
            self._application.invalidate()

    def _withdraw(self) -> None:
        self._read()  # A key that has just come counts as typing.
        is_told_already = bool(self._dialog.stack[-1].message)
        if not is_told_already and not self._dialog.sheet.ending:
            self._full.withdraw()
            self._application.invalidate()

    def _draw(self, _: object) -> None:
        self._application.placed.clear()
        if not self._dialog.sheet.ending:
            now = monotonic()
            change = self._dialog.next_change(now)
            self._schedule(self._tick, None if change is None else change - now)
            self._full.draw()

    def _paint(self, _: object) -> None:
        if not self._dialog.sheet.ending:
            self._full.paint(compose(self._application.placed))
            if not self._terminal.readable(0):
                prepare_previews(self._dialog, self._screen.look, self._screen.frame)
            if self._dialog.reading:
                self._schedule(self._colour, 0)

    def _colour(self) -> None:
        """A slice at a time, and never while a key waits."""
        colouring = self._screen.look.colouring
        if not (colouring and colouring.is_behind):
            return
        started = monotonic()
        while colouring.is_behind and not self._terminal.readable(0) and monotonic() - started < _SLICE:
            colouring.work()
        if colouring.is_behind:
            self._schedule(self._colour, 0)
        else:
            self._application.invalidate()

    def _fail(self, _: object, context: dict[str, Any]) -> None:
        if self._application.future and not self._application.is_done:
            self._dialog.sheet.close("dismissed")  # Stops any further drawing.
            self._application.exit(exception=context.get("exception") or RuntimeError(context["message"]))
