"""The prompt_toolkit application that runs a session."""

from __future__ import annotations

import asyncio
import selectors
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import DummyOutput

from asktui._drivers.session import JOB_SIGNALS, Session
from asktui._events import Event
from asktui.layout import DialogLayout


class _Decoded(KeyPress):
    """Our keymap has names that prompt_toolkit's keys lack, so every event rides on one key."""

    def __init__(self, event: Event) -> None:
        super().__init__(Keys.Ignore, "")
        self.event = event


class _SessionInput(Input):
    """The session decodes the bytes, and has set the terminal's modes already."""

    def __init__(self, session: Session, after_read: Callable[[], None]) -> None:
        self._session, self._after_read = session, after_read

    def fileno(self) -> int:
        return self._session.terminal.descriptor

    def typeahead_hash(self) -> str:
        return f"asktui-{id(self)}"

    def read_keys(self) -> list[KeyPress]:
        keys: list[KeyPress] = [_Decoded(event) for event in self._session.read()]
        if not keys:
            self._after_read()
        return keys

    @property
    def closed(self) -> bool:
        return False

    def raw_mode(self) -> AbstractContextManager[None]:
        return nullcontext()

    def cooked_mode(self) -> AbstractContextManager[None]:
        return nullcontext()

    def detach(self) -> AbstractContextManager[None]:
        return nullcontext()

    @contextmanager
    def attach(self, input_ready_callback: Callable[[], None]) -> Iterator[None]:
        loop = asyncio.get_running_loop()
        loop.add_reader(self.fileno(), input_ready_callback)
        try:
            yield
        finally:
            loop.remove_reader(self.fileno())


class _SizeOnly(DummyOutput):
    """The session's painter does the writing."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def get_size(self) -> Size:
        columns, rows = self._session.stage.size
        return Size(rows=rows, columns=columns)


class _Runner:
    def __init__(self, session: Session, loop: asyncio.AbstractEventLoop) -> None:
        self._session, self._loop = session, loop
        self._timer: asyncio.TimerHandle | None = None
        self._layout = DialogLayout(session.frame())
        bindings = KeyBindings()
        bindings.add(Keys.Ignore, eager=True, save_before=lambda _: False)(self._handle)
        self.application: Application[None] = Application(
            layout=self._layout,
            key_bindings=bindings,
            full_screen=True,
            input=_SessionInput(session, self._carry_on),
            output=_SizeOnly(session),
            before_render=self._draw,
            after_render=self._paint,
            include_default_pygments_style=False,
            enable_page_navigation_bindings=False,
            max_render_postpone_time=None,
            terminal_size_polling_interval=None,
        )
        # There are no chords to wait for, so no timer follows a key. None is documented, though not typed.
        self.application.timeoutlen = None  # type: ignore[assignment]

    def start(self) -> None:
        self._loop.set_exception_handler(self._fail)
        self._loop.add_reader(self._session.interrupts.descriptor, self._wake)
        # Once the application has put in its own handler for resizes, ours goes back beside it.
        self._loop.call_soon(self._session.interrupts.note, *JOB_SIGNALS)

    def _handle(self, press: KeyPressEvent) -> None:
        for key in press.key_sequence:
            if isinstance(key, _Decoded):
                self._session.handle(key.event)
        self._carry_on()

    def _draw(self, _: object) -> None:
        if not self._session.over:
            self._layout.frame = self._session.frame()

    def _paint(self, _: object) -> None:
        session, rows = self._session, self._layout.take_rows()
        if not session.over:
            session.paint(rows)
            if not session.terminal.readable(0):
                session.stage.screen.prepare(*session.stage.size)
        self._carry_on()

    def _wake(self) -> None:
        if self._session.wake():
            self.application.invalidate()
        self._carry_on()

    def _carry_on(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._session.over:
            if self.application.is_running and not self.application.is_done:
                self.application.exit()
        elif (seconds := self._session.next_wake()) is not None:
            self._timer = self._loop.call_later(seconds, self._wake)

    def _fail(self, _: object, context: dict[str, Any]) -> None:
        if self.application.is_running and not self.application.is_done:
            self._session.stage.dialog.sheet.close("dismissed")  # Stops any further drawing.
            self.application.exit(exception=context.get("exception") or RuntimeError(context["message"]))


def run_application(session: Session) -> None:
    # macOS's default selector, kqueue, cannot watch /dev/tty.
    loop = asyncio.SelectorEventLoop(selectors.SelectSelector())
    try:
        runner = _Runner(session, loop)
        loop.run_until_complete(
            runner.application.run_async(runner.start, set_exception_handler=False, handle_sigint=False)
        )
    finally:
        loop.close()
