"""One client's open questions: putting them to the person, and waiting for as long as the client will."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import anyio
from mcp.server.context import ServerRequestContext
from mcp_types import CallToolRequestParams, InputRequiredResult

from asktui._calls import OpenCall
from asktui._config.settings import load_settings
from asktui._frontends.call import Call
from asktui._mcp import elicitation
from asktui._mcp.clients import name_of, patience
from asktui._mcp.held import Held, Holdings
from asktui._mcp.receipts import Receipt
from asktui._mcp.tools import still_open
from asktui._request.model import InvalidRequest
from asktui._request.parse import understand
from asktui._result.model import Result
from asktui._routes.route import Asked
from asktui._terminal.interrupts import Interrupts

Context = ServerRequestContext[Any]

_POLL_SECONDS = 0.1
_PROGRESS_SECONDS = 10.0
_NO_COUNTDOWN = "timeoutSeconds: the client's own form was used, and it has no countdown"
_NO_SECRETS = "A secret is never asked through the client's own form."


class Questions:
    def __init__(self, flags: Mapping[str, object], interrupts: Interrupts, max_wait: float | None) -> None:
        self._flags, self._interrupts, self._max_wait = flags, interrupts, max_wait
        self._started = anyio.current_time()  # Progress is counted from here, so it only ever rises.
        self._holdings = Holdings()

    async def ask(
        self, context: Context, receipt: Receipt, params: CallToolRequestParams
    ) -> Result | InputRequiredResult:
        deadline, session = self._deadline(context), context.session
        understood = await anyio.to_thread.run_sync(understand, params.arguments or {})
        request, warnings = understood.request, understood.warnings
        # Settings are read for each call: a server outlives many edits of the config file.
        call = Call(
            request, load_settings(self._flags), warnings, name_of(session).removesuffix("-mcp-client")
        )
        wait = partial(self._wait, context, receipt, deadline)
        hold = self._holdings.hold
        by_form = call.replace(warnings=[*warnings, _NO_COUNTDOWN]) if request.timeout_seconds else call
        if result := elicitation.retried_result(session, request, params):
            return await wait(hold(OpenCall(by_form, Asked(result))))

        await self._holdings.tidy()
        opened = await anyio.to_thread.run_sync(
            partial(OpenCall.begin, call, self._interrupts, may_draw=False)
        )
        result = await wait(hold(opened))
        if result.status != "unavailable" or not elicitation.has_forms(session):
            return result
        if any(question.secret for question in request.questions):
            return result.replace(text=f"{result.text}\n{_NO_SECRETS}")
        if elicitation.asks_by_retrying(session):
            return elicitation.form_to_retry_with(request)
        return await wait(hold(OpenCall(by_form, elicitation.OpenForm(session, request, result))))

    async def wait_for_answer(self, context: Context, receipt: Receipt, ticket: object) -> Result:
        if not isinstance(ticket, str) or not (ticket := ticket.strip()):
            raise InvalidRequest("ticket: send the ticket that `ask` gave, as a string")
        holdings = self._holdings
        await holdings.tidy()
        held = holdings.find(ticket) or holdings.hold(OpenCall.resume(ticket, load_settings(self._flags)))
        return await self._wait(context, receipt, self._deadline(context), held)

    async def withdraw_all(self) -> None:
        await self._holdings.tidy(idle_seconds=0)

    async def _wait(self, context: Context, receipt: Receipt, deadline: float, held: Held) -> Result:
        try:
            result = await self._result_by(deadline, context, held)
        except BaseException:  # The call was cancelled, or the client has gone: nobody would read the answer.
            self._holdings.close(held, delivered=False)
            raise

        def settle(read: Receipt) -> None:
            if result or not read.result():  # Otherwise the client now has its ticket.
                self._holdings.close(held, delivered=read.result())

        receipt.add_done_callback(settle)
        return result or held.call.warned(still_open(held.ticket))

    async def _result_by(self, deadline: float, context: Context, held: Held) -> Result | None:
        started, reports = anyio.current_time(), 0
        while (result := await held.poll()) is None and (now := anyio.current_time()) < deadline:
            if now >= started + reports * _PROGRESS_SECONDS:
                reports += 1
                await context.session.report_progress(now - self._started, message="Waiting for the user")
            await anyio.sleep(_POLL_SECONDS)
        return result

    def _deadline(self, context: Context) -> float:
        seconds = self._max_wait
        if seconds is None:
            wants_progress = "progress_token" in (context.meta or {})
            seconds = patience(name_of(context.session), wants_progress=wants_progress)
        return anyio.current_time() + seconds
