"""What became of the reply to each call. Only once the client has read it may the person's draft go."""

from __future__ import annotations

import threading
from time import monotonic

from asktui._system.terminal.backlog import Backlog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from asktui._doors.mcp.protocol import RequestId

    Fate = Literal["read", "read and cancelled", "cancelled", "client left"]

# Where the system cannot tell, a client that is still there after this long is taken to have read.
_PRESUMED_READ_SECONDS = 1.0


class Receipt:
    """A fate that comes before the reply tells the call's thread to give up."""

    def __init__(self, call: RequestId) -> None:
        self.key = str(call)  # Some clients cancel the call 7 as "7".
        self.fate: Fate | None = None
        self._settled = threading.Event()

    def settle(self, fate: Fate) -> None:
        self.fate = fate
        self._settled.set()

    def wait(self, seconds: float | None = None) -> Fate | None:
        self._settled.wait(seconds)
        return self.fate


class Receipts:
    """A reply has been read once the bytes written, less the backlog, reach its end.

    Not for two threads at once: the wire has the lock.
    """

    def __init__(self, backlog: Backlog) -> None:
        self._backlog = backlog
        self._open: dict[str, Receipt] = {}
        self._replies: dict[Receipt, tuple[int, float]] = {}  # Where each ends in the stream, and its time.
        self.bytes_written = 0

    @property
    def any_unread(self) -> bool:
        return bool(self._replies)

    def expect(self, call: RequestId) -> Receipt:
        self.cancel(call)  # Two replies with one id could not be told apart.
        receipt = Receipt(call)
        self._open[receipt.key] = receipt
        return receipt

    def cancel(self, call: RequestId) -> None:
        """Where the reply has been read too, nothing tells which of the two the client did first."""
        receipt = self._open.get(str(call))
        if receipt is None:
            return
        if receipt in self.read_by_now(client_went_on=True):
            self.settle([receipt], "read and cancelled")
        else:
            self.settle([receipt], "cancelled")

    def replied(self, receipt: Receipt) -> None:
        """Its reply is the last thing that was written."""
        if receipt.fate is None:
            self._replies[receipt] = (self.bytes_written, monotonic())

    def read_by_now(self, *, client_went_on: bool = False) -> list[Receipt]:
        if not self._replies:
            return []
        read_up_to = self.bytes_written - self._backlog.size()
        written_by = monotonic()
        if not self._backlog.is_known and not client_went_on:
            written_by -= _PRESUMED_READ_SECONDS
        return [each for each, (end, at) in self._replies.items() if end <= read_up_to and at <= written_by]

    def settle(self, receipts: list[Receipt], fate: Fate) -> None:
        for receipt in receipts:
            del self._open[receipt.key]
            self._replies.pop(receipt, None)
            receipt.settle(fate)

    def client_left(self) -> None:
        if self._backlog.is_known:
            self.settle(self.read_by_now(), "read")
        self.settle(list(self._open.values()), "client left")
