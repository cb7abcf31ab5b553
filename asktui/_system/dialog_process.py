"""The process that runs a dialog for a Python program, which is its host.

They share a socket. The host sends one message, gets one line back, and sends a byte as its receipt.
The dialog closes when the socket does. This module has to load on Windows too, where it is never used.
"""

from __future__ import annotations

import os
import signal
import socket
import subprocess
import threading
from contextlib import suppress
from typing import TYPE_CHECKING

from asktui._model.result.result import Unavailable
from asktui._system.programs import own_command

if TYPE_CHECKING:
    from asktui._system.terminal.device import Terminal

_CHUNK = 1 << 16
_RECEIPT = b"."
_SECONDS_TO_END = 3


class DialogProcess:
    def __init__(self) -> None:
        self._terminal = _own_terminal()
        self._socket, self._its_socket = socket.socketpair()
        self._process: subprocess.Popen[bytes] | None = None
        self._received = bytearray()
        self._guarded_signals: list[int] = []

    def start(self) -> None:
        """Raises OSError."""
        with self._its_socket:
            descriptor = self._its_socket.fileno()
            command = [*own_command(), "_call", str(descriptor)]
            self._process = subprocess.Popen(command, pass_fds=[descriptor])

    def converse(self, message: bytes) -> None:
        """Returns when the process has closed its end."""
        self._guard_fatal_signals()
        with suppress(ConnectionError):
            self._socket.sendall(message)
            while chunk := self._socket.recv(_CHUNK):
                self._receive(chunk)

    async def converse_async(self, message: bytes) -> None:
        import asyncio

        loop = asyncio.get_running_loop()
        self._socket.setblocking(False)
        with suppress(ConnectionError):
            await loop.sock_sendall(self._socket, message)
            while chunk := await loop.sock_recv(self._socket, _CHUNK):
                self._receive(chunk)

    @property
    def reply(self) -> bytes | None:
        """None unless the whole line came."""
        return bytes(self._received) if self._received.endswith(b"\n") else None

    def wait(self) -> int:
        """Its exit code, or the negative of the signal that killed it."""
        assert self._process
        return self._process.wait()

    def close(self) -> None:
        """Leaves the terminal and the host's signals as they were found."""
        self._end()
        if self._terminal:
            was_killed = self._process is not None and self._process.returncode < 0
            if was_killed and self._terminal.in_foreground and self._terminal.changed:
                self._terminal.recover()
            os.close(self._terminal.descriptor)
        for number in self._guarded_signals:
            signal.signal(number, signal.SIG_DFL)

    def _receive(self, chunk: bytes) -> None:
        self._received += chunk
        if chunk.endswith(b"\n"):
            self._socket.send(_RECEIPT)

    def _end(self) -> None:
        """Waits for the process, since it restores the terminal on its way out."""
        self._socket.close()
        if self._process is None or self._process.poll() is not None:
            return
        self._process.terminate()
        try:
            self._process.wait(_SECONDS_TO_END)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _guard_fatal_signals(self) -> None:
        """A signal that would kill the host outright still does, after the terminal is restored."""
        if threading.current_thread() is not threading.main_thread():
            return  # Only that one may set a handler.
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, self._end_then_die)
                self._guarded_signals.append(number)

    def _end_then_die(self, number: int, _: object) -> None:
        self._end()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)


def was_interrupted(status: int) -> bool:
    """A process that handles a signal exits with 128 and its number."""
    return status in (-signal.SIGINT, 128 + signal.SIGINT)


def was_told_to_end(status: int) -> bool:
    return status in (-signal.SIGTERM, -signal.SIGHUP, -signal.SIGQUIT, 128 + signal.SIGTERM)


def _own_terminal() -> Terminal | None:
    """With its modes noted, in case the process is killed before it can put them back."""
    from asktui._system.terminal.device import Terminal

    try:
        terminal = Terminal.find()
    except Unavailable:
        return None
    terminal.remember()
    return terminal
