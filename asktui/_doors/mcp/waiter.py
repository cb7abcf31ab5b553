"""One tool call's wait for an answer, for as long as its client will wait."""

import math
from time import monotonic

from asktui._agents.table import agent_behind
from asktui._doors.mcp import protocol
from asktui._doors.mcp.held import Held
from asktui._doors.mcp.protocol import ToolCall
from asktui._doors.mcp.receipts import Receipt
from asktui._doors.mcp.wire import Wire
from asktui._model.request.object_reader import describe
from asktui._model.request.request import InvalidRequest
from asktui._model.result.result import Result
from asktui._model.spelling import as_boolean

_POLL_SECONDS = 0.1
_PROGRESS_SECONDS = 10


class Abandoned(Exception):
    """The call was cancelled, or the client has gone: nobody would read the answer."""


def patience(client_name: str, *, wants_progress: bool) -> float:
    """How many seconds a call may last."""
    agent = agent_behind(client_name)
    if agent.progress_restarts_limit and wants_progress:
        return math.inf
    return agent.call_seconds


class Waiter:
    def __init__(self, wire: Wire, tool_call: ToolCall, receipt: Receipt, max_wait: float | None) -> None:
        """Raises InvalidRequest for a `wait` that is neither true nor false."""
        self._wire = wire
        self._receipt = receipt
        self._progress_token = tool_call.progress_token
        self._started = monotonic()
        self._next_report = 0
        self.waits = _wants_to_wait(tool_call.arguments.get("wait"))
        if not self.waits:
            self._patience = 0.0
        elif max_wait is not None:
            self._patience = max_wait
        else:
            self._patience = patience(tool_call.client.name, wants_progress=self._progress_token is not None)

    def check_wanted(self) -> None:
        if self._receipt.fate:
            raise Abandoned

    def wait(self, held: Held) -> Result | None:
        """None once the client would wait no longer. Raises Abandoned."""
        while True:
            result = held.poll()
            self.check_wanted()
            waited = monotonic() - self._started
            if result or waited >= self._patience:
                return result
            self._report(int(waited))  # In whole seconds, since some clients show the number.
            self._receipt.wait(_POLL_SECONDS)

    def _report(self, waited: int) -> None:
        if self._progress_token is not None and waited >= self._next_report:
            self._next_report = waited + _PROGRESS_SECONDS
            self._wire.send(protocol.progress(self._progress_token, waited))


def _wants_to_wait(sent: object) -> bool:
    if sent in (None, ""):
        return True
    waits = as_boolean(sent)
    if waits is None:
        raise InvalidRequest(f"wait: must be true or false, not {describe(sent)}")
    return waits
