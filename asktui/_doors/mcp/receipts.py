"""Whether the reply to each call has reached the client. Only then may the person's draft go."""

import asyncio
from time import monotonic

from mcp_types import RequestId

from asktui._system.terminal.backlog import Backlog

Receipt = asyncio.Future[bool]
# Where the system cannot tell, a client that is still there after this long is taken to have read.
_PRESUMED_READ_SECONDS = 1.0


class Receipts:
    def __init__(self, backlog: Backlog) -> None:
        self._backlog = backlog
        self._open: dict[str, Receipt] = {}
        self._replies: dict[str, tuple[int, float]] = {}  # Where each ends in the stream, and its time.
        self.sent = 0  # The bytes written so far.

    @property
    def awaited(self) -> bool:
        return bool(self._replies)

    def expect(self, call: RequestId) -> None:
        self.settle(call, read=False)
        self._open[str(call)] = asyncio.get_running_loop().create_future()

    def of(self, call: RequestId | None) -> Receipt:
        if (receipt := self._open.get(str(call))) is None:  # It was cancelled before its handler began.
            receipt = asyncio.get_running_loop().create_future()
            receipt.set_result(False)
        return receipt

    def replied(self, call: RequestId) -> None:
        """Its reply is the last thing that was written."""
        if str(call) in self._open:
            self._replies[str(call)] = (self.sent, monotonic())

    def read_by_now(self, *, called_again: bool = False, left: bool = False) -> list[str]:
        if not self._replies or (left and not self._backlog.is_known):
            return []
        read_up_to = self.sent - self._backlog.size()
        written_by = monotonic() - (0 if self._backlog.is_known or called_again else _PRESUMED_READ_SECONDS)
        return [call for call, (end, at) in self._replies.items() if end <= read_up_to and at <= written_by]

    def settle(self, *calls: RequestId, read: bool) -> None:
        for call in map(str, calls):
            self._replies.pop(call, None)
            if receipt := self._open.pop(call, None):
                receipt.set_result(read)

    def client_left(self) -> None:
        self.settle(*self.read_by_now(left=True), read=True)
        self.settle(*self._open, read=False)
