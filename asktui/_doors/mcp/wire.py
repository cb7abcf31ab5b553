"""The connection to the client: one thread reads, one writes, and any may send."""

from __future__ import annotations

import itertools
import threading
from collections.abc import Callable, Iterator
from queue import SimpleQueue

from asktui._doors.mcp import protocol
from asktui._doors.mcp.messages import Messages, Unreadable, as_line
from asktui._doors.mcp.receipts import Receipt, Receipts
from asktui._system.server_streams import ServerStreams

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._doors.mcp.protocol import Json, RequestId

_FIRST_LOOK_SECONDS = 0.002
_LATER_LOOK_SECONDS = 0.1
_LAST_WORDS_SECONDS = 1.0


class Wire:
    def __init__(self, streams: ServerStreams) -> None:
        self._streams = streams
        self._receipts = Receipts(streams.backlog)
        # A write and its count are one step, or the client could read a reply that is not yet on record.
        self._receipts_lock = threading.Lock()
        self._form_ids = itertools.count(1)
        self._open_forms: dict[str, Callable[[Json], None]] = {}
        # With no bound, so that a client that does not read holds up nothing but its own replies.
        self._outgoing: SimpleQueue[tuple[bytes, Receipt | None] | None] = SimpleQueue()
        self._cannot_write = False
        self._writer = threading.Thread(target=self._write_lines, daemon=True)
        self._writer.start()

    # For any thread

    def send(self, message: Json, receipt: Receipt | None = None) -> None:
        self._outgoing.put((as_line(message), receipt))

    def send_form(self, form: Json, on_response: Callable[[Json], None]) -> int:
        """The reading thread will call `on_response`. Returns the id, for `withdraw_form`."""
        id = next(self._form_ids)
        self._open_forms[str(id)] = on_response
        self.send(protocol.form_request(id, form))
        return id

    def withdraw_form(self, id: int) -> None:
        if self._open_forms.pop(str(id), None):
            self.send(protocol.cancellation(id))

    # For the reading thread

    def incoming(self) -> Iterator[Json | Unreadable]:
        """Until the client leaves."""
        messages = Messages()
        while data := self._next_bytes():
            yield from messages.feed(data)

    def take_response(self, response: Json) -> None:
        if on_response := self._open_forms.pop(str(response["id"]), None):
            on_response(response)

    def expect_reply_to(self, call: RequestId) -> Receipt:
        with self._receipts_lock:
            # Or a question that is asked again at once would find the draft of its last answer.
            self._receipts.settle(self._receipts.read_by_now(client_went_on=True), "read")
            return self._receipts.expect(call)

    def cancel(self, call: RequestId) -> None:
        with self._receipts_lock:
            self._receipts.cancel(call)

    def client_left(self) -> None:
        with self._receipts_lock:
            self._receipts.client_left()

    def finish_writing(self) -> None:
        """A client that has closed only our input may still be reading."""
        self._outgoing.put(None)
        self._writer.join(_LAST_WORDS_SECONDS)

    def _next_bytes(self) -> bytes:
        """No system signals that a pipe has been emptied, so while a reply is unread this keeps looking."""
        pause = _FIRST_LOOK_SECONDS
        while not self._cannot_write:
            with self._receipts_lock:
                read = self._receipts.read_by_now()
                # A client reads the reply to a cancelled call only to drop it, so its input comes first.
                data = self._streams.read()
                if data is not None:
                    return data
                self._receipts.settle(read, "read")
                timeout = pause if self._receipts.any_unread else None
            self._streams.wait_for_input(timeout)
            pause = min(2 * pause, _LATER_LOOK_SECONDS)
        return b""

    # The writing thread

    def _write_lines(self) -> None:
        try:
            while item := self._outgoing.get():
                self._write(*item)
        except OSError:
            self._cannot_write = True
            self._streams.wake_reader()

    def _write(self, line: bytes, receipt: Receipt | None) -> None:
        rest = memoryview(line)
        while rest:
            with self._receipts_lock:
                count = self._streams.write(rest)
                self._receipts.bytes_written += count
                rest = rest[count:]
                if receipt and not rest:
                    self._receipts.replied(receipt)
                    self._streams.wake_reader()
            if rest:
                self._streams.wait_for_room()
