"""Stdin and stdout. The SDK's own transport reads a line of any length, and cannot tell what was read."""

import asyncio
import math
import os
import select
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

import anyio
from mcp.shared.message import SessionMessage
from mcp_types import (
    ErrorData,
    JSONRPCError,
    JSONRPCMessage,
    JSONRPCNotification,
    JSONRPCRequest,
    JSONRPCResponse,
)

from asktui._doors.mcp import tools
from asktui._doors.mcp.messages import Messages, Unreadable
from asktui._doors.mcp.receipts import Receipts
from asktui._model.result.result_text import failure
from asktui._system.terminal.backlog import Backlog

_CALL = "tools/call"
_CHUNK = 1 << 20
_FIRST_LOOK_SECONDS, _LATER_LOOK_SECONDS = 0.002, 0.1
_LAST_WORDS_SECONDS = 1.0


@contextmanager
def own_streams() -> Iterator[tuple[int, int]]:
    """Stdin and stdout, moved to where no child and no stray `print` can disturb the protocol."""
    reading, writing = os.dup(0), os.dup(1)
    with open(os.devnull, "r+b") as nowhere:
        os.dup2(nowhere.fileno(), 0)
        os.dup2(nowhere.fileno(), 1)
    was_blocking = os.get_blocking(writing)
    os.set_blocking(writing, False)
    try:
        yield reading, writing
    finally:
        os.set_blocking(writing, was_blocking)


class Wire:
    def __init__(self, reading: int, writing: int) -> None:
        self._reading, self._writing = reading, writing
        self._backlog = Backlog(writing)
        self.receipts = Receipts(self._backlog)
        # With no bound, so that a client that does not read holds up nothing but its own replies.
        self._received, self.incoming = anyio.create_memory_object_stream[SessionMessage](math.inf)
        self.outgoing, self._to_write = anyio.create_memory_object_stream[SessionMessage](math.inf)
        self._listening = anyio.CancelScope()
        self._replied = asyncio.Event()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with anyio.create_task_group() as writer:
            writer.start_soon(self._write_messages)
            async with anyio.create_task_group() as others:
                others.start_soon(self._read_messages)
                others.start_soon(self._watch)
                yield
                others.cancel_scope.cancel()
            self.outgoing.close()
            writer.cancel_scope.deadline = anyio.current_time() + _LAST_WORDS_SECONDS

    async def _read_messages(self) -> None:
        """Until the client leaves."""
        messages = Messages()
        with self._received, self._listening:
            while data := await self._next_bytes():
                for message in messages.feed(data):
                    self._receive(message)
        self.receipts.client_left()

    async def _write_messages(self) -> None:
        """Until `outgoing` and its clones are closed."""
        async for item in self._to_write:
            message = item.message
            try:
                await self._write(message.model_dump_json(by_alias=True, exclude_unset=True).encode() + b"\n")
            except OSError:
                self._backlog.doubt()
                self._listening.cancel()
                return
            if isinstance(message, JSONRPCResponse):
                self.receipts.replied(message.id)
                self._replied.set()
            elif isinstance(message, JSONRPCError) and message.id is not None:
                self.receipts.settle(message.id, read=False)

    async def _watch(self) -> None:
        """No system signals that a pipe has been emptied, so this looks."""
        while await self._replied.wait():
            pause = _FIRST_LOOK_SECONDS
            while self.receipts.awaited:
                await anyio.sleep(pause)
                pause = min(2 * pause, _LATER_LOOK_SECONDS)
                read = self.receipts.read_by_now()
                # A client reads the reply to a cancelled call only to drop it, so its input comes first.
                if not select.select([self._reading], [], [], 0)[0]:
                    self.receipts.settle(*read, read=True)
            self._replied.clear()

    async def _next_bytes(self) -> bytes:
        while True:
            await anyio.wait_readable(self._reading)
            try:
                with suppress(BlockingIOError):
                    return os.read(self._reading, _CHUNK)
            except OSError:
                self._backlog.doubt()
                return b""

    async def _write(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            try:
                count = os.write(self._writing, rest)
            except BlockingIOError:
                await anyio.wait_writable(self._writing)
            else:
                self.receipts.sent += count
                rest = rest[count:]

    def _receive(self, message: JSONRPCMessage | Unreadable) -> None:
        if isinstance(message, Unreadable):
            self._refuse(message)
            return
        if isinstance(message, JSONRPCRequest) and message.method == _CALL:
            # Or a question that is asked again at once would find the draft of its last answer.
            self.receipts.settle(*self.receipts.read_by_now(called_again=True), read=True)
            self.receipts.expect(message.id)
        elif isinstance(message, JSONRPCNotification) and message.method == "notifications/cancelled":
            self.receipts.settle(str((message.params or {}).get("requestId")), read=False)
        self._received.send_nowait(SessionMessage(message))

    def _refuse(self, line: Unreadable) -> None:
        error = JSONRPCError(jsonrpc="2.0", id=line.id, error=ErrorData(code=line.code, message=line.reason))
        if line.method is None:
            if line.id is not None:  # The reply to a form, for which a call is waiting.
                self._received.send_nowait(SessionMessage(error))
        elif line.method == _CALL and line.id is not None:
            # As a result, since not every client shows its model a protocol error.
            result = tools.reply(failure("invalid", line.reason)).model_dump(by_alias=True, exclude_none=True)
            self.outgoing.send_nowait(
                SessionMessage(JSONRPCResponse(jsonrpc="2.0", id=line.id, result=result))
            )
        elif not line.method.startswith("notifications/"):
            self.outgoing.send_nowait(SessionMessage(error))
