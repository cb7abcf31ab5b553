"""The Python API's side in the host program: a process of its own runs the dialog.

That leaves the host's signal handlers, event loop and threads alone, and gives the dialog a main
thread, where a deadline can interrupt a slow preview. The child closes when its socket does.
"""

from __future__ import annotations

import json
import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from asktui._model.request.parse import understand
from asktui._model.result.result import Result, Unavailable, from_dict
from asktui._model.result.result_text import crash, failure
from asktui._model.spelling import as_seconds
from asktui._system.config.loading import check_settings
from asktui._system.programs import NO_WINDOWS, own_command

if TYPE_CHECKING:
    from asktui._system.terminal.device import Terminal

_CHUNK = 1 << 16


class Child:
    def __init__(self, request: object, settings: Mapping[str, object]) -> None:
        understood = understand(request)
        max_wait = settings.get("max_wait")
        if max_wait is not None and as_seconds(max_wait) is None:
            raise ValueError("max_wait: must be a number of seconds from 0 up")
        flags = check_settings({name: value for name, value in settings.items() if name != "max_wait"})
        # Both ends are this very package, so the child need not parse the request again.
        self._message = pickle.dumps((understood.request, understood.warnings, flags, as_seconds(max_wait)))
        self._received = bytearray()
        self._process: subprocess.Popen[bytes] | None = None
        self._failure = failure("unavailable", NO_WINDOWS) if sys.platform == "win32" else None
        self._guarded: list[int] = []
        self._terminal = None if self._failure else _own_terminal()

    def __enter__(self) -> Self:
        self._socket, theirs = socket.socketpair()
        with theirs:
            try:
                if not self._failure:
                    command = [*own_command(), "_call", str(theirs.fileno())]
                    self._process = subprocess.Popen(command, pass_fds=[theirs.fileno()])
            except OSError as error:
                self._failure = crash(error)
        return self

    def __exit__(self, *_: object) -> None:
        self._close()
        if self._terminal:
            killed = self._process and self._process.returncode < 0
            if killed and self._terminal.in_foreground and self._terminal.changed:
                self._terminal.recover()
            os.close(self._terminal.descriptor)
        for number in self._guarded:
            signal.signal(number, signal.SIG_DFL)

    def wait(self) -> Result:
        if self._process:
            self._guard_fatal_signals()
            with suppress(ConnectionError):
                self._socket.sendall(self._message)
                while chunk := self._socket.recv(_CHUNK):
                    self._receive(chunk)
        return self._result()

    async def wait_async(self) -> Result:
        import asyncio

        if self._process:
            loop = asyncio.get_running_loop()
            self._socket.setblocking(False)
            with suppress(ConnectionError):
                await loop.sock_sendall(self._socket, self._message)
                while chunk := await loop.sock_recv(self._socket, _CHUNK):
                    self._receive(chunk)
        return self._result()

    def _receive(self, chunk: bytes) -> None:
        self._received += chunk
        if chunk.endswith(b"\n"):
            self._socket.send(b".")

    def _result(self) -> Result:
        if self._process is None:
            assert self._failure
            return self._failure
        status = self._process.wait()
        if self._received.endswith(b"\n"):
            return from_dict(json.loads(self._received))
        if status in (-signal.SIGINT, 130):
            return failure("cancelled")
        if status in (-signal.SIGTERM, -signal.SIGHUP, -signal.SIGQUIT, 143):
            return failure("dismissed")
        return failure("error", f"the dialog's process ended with status {status}")

    def _close(self) -> None:
        """Returns once the terminal is restored."""
        self._socket.close()
        if self._process and self._process.poll() is None:
            self._process.terminate()
            try:
                self._process.wait(3)
            except subprocess.TimeoutExpired:
                self._process.kill()
                self._process.wait()

    def _guard_fatal_signals(self) -> None:
        """A signal that would kill the host outright still does, after the terminal is restored."""

        def close_then_die(number: int, _: object) -> None:
            self._close()
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                if signal.getsignal(number) == signal.SIG_DFL:
                    signal.signal(number, close_then_die)
                    self._guarded.append(number)


def _own_terminal() -> Terminal | None:
    """With its modes noted, in case the child is killed before it can put them back."""
    from asktui._system.terminal.device import Terminal

    try:
        terminal = Terminal.find()
    except Unavailable:
        return None
    terminal.remember()
    return terminal
