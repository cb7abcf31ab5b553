"""One tool call's wait for an answer, for as long as its client will wait."""

from typing import Any

import anyio
from mcp.server.context import ServerRequestContext

from asktui._doors.mcp.clients import name_of, patience
from asktui._doors.mcp.held import Held, Holdings
from asktui._doors.mcp.receipts import Receipt
from asktui._doors.mcp.tools import still_open
from asktui._model.result.result import Result

Context = ServerRequestContext[Any]

_POLL_SECONDS = 0.1
_PROGRESS_SECONDS = 10


class Waiter:
    def __init__(
        self, context: Context, receipt: Receipt, holdings: Holdings, seconds: float | None, waits: bool
    ) -> None:
        self._session, self._receipt, self._holdings = context.session, receipt, holdings
        if seconds is None:
            seconds = patience(
                name_of(self._session), wants_progress="progress_token" in (context.meta or {})
            )
        self._waits = waits
        self._patience, self._started, self._next_report = seconds if waits else 0, anyio.current_time(), 0

    async def wait(self, held: Held) -> Result | None:
        """None once the client would wait no longer."""
        try:
            while (result := await held.poll()) is None:
                waited = anyio.current_time() - self._started
                if waited >= self._patience:
                    break
                if waited >= self._next_report:
                    self._next_report = int(waited) + _PROGRESS_SECONDS
                    # In whole seconds, since some clients show the number.
                    await self._session.report_progress(int(waited), message="Waiting for the user")
                await anyio.sleep(_POLL_SECONDS)
        except BaseException:  # The call was cancelled, or the client has gone: nobody would read the answer.
            self._holdings.close(held, delivered=False)
            raise
        return result

    def reply(self, held: Held, result: Result | None) -> Result:
        """The question closes once it is known what became of this reply, unless a ticket got through."""

        def settle(read: Receipt) -> None:
            if result or not read.result():
                self._holdings.close(held, delivered=read.result())

        self._receipt.add_done_callback(settle)
        return result or held.call.warned(still_open(held.ticket, waits=self._waits))
