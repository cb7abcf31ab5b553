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
        self._open: dict[str, OpenCall] = {}

    async def ask(self, context: Context, params: CallToolRequestParams) -> Result | InputRequiredResult:
        deadline, session = self._deadline(context), context.session
        understood = understand(params.arguments or {})
        request, warnings = understood.request, understood.warnings
        # Settings are read for each call: a server outlives many edits of the config file.
        call = Call(
            request, load_settings(self._flags), warnings, name_of(session).removesuffix("-mcp-client")
        )
        by_form = call.replace(warnings=[*warnings, _NO_COUNTDOWN]) if request.timeout_seconds else call
        if result := elicitation.retried_result(session, request, params):
            return await self._wait(context, OpenCall(by_form, Asked(result)), deadline)

        opened = await anyio.to_thread.run_sync(
            partial(OpenCall.begin, call, self._interrupts, may_draw=False)
        )
        result = await self._wait(context, opened, deadline)
        if result.status != "unavailable" or not elicitation.has_forms(session):
            return result
        if any(question.secret for question in request.questions):
            return result.replace(text=f"{result.text}\n{_NO_SECRETS}")
        if elicitation.asks_by_retrying(session):
            return elicitation.form_to_retry_with(request)
        return await self._wait(
            context, OpenCall(by_form, elicitation.OpenForm(session, request, result)), deadline
        )

    async def wait_for_answer(self, context: Context, ticket: object) -> Result:
        if not isinstance(ticket, str) or not (ticket := ticket.strip()):
            raise InvalidRequest("ticket: send the ticket that `ask` gave, as a string")
        opened = self._open.get(ticket) or OpenCall.resume(ticket, load_settings(self._flags))
        return await self._wait(context, opened, self._deadline(context))

    def withdraw_all(self) -> None:
        for opened in self._open.values():
            opened.close(delivered=False)

    async def _wait(self, context: Context, opened: OpenCall, deadline: float) -> Result:
        ticket, started, reports = opened.asked.ticket, anyio.current_time(), 0
        self._open[ticket] = opened
        try:
            while (result := opened.poll()) is None:
                now = anyio.current_time()
                if now >= deadline:
                    return opened.call.warned(still_open(ticket))
                if now >= started + reports * _PROGRESS_SECONDS:
                    reports += 1
                    await context.session.report_progress(now - self._started, message="Waiting for the user")
                await anyio.sleep(_POLL_SECONDS)
        except BaseException:  # The call was cancelled, or the client has gone: nobody would read the answer.
            self._open.pop(ticket, None)
            opened.close(delivered=False)
            raise
        self._open.pop(ticket, None)
        opened.close(delivered=True)
        return result

    def _deadline(self, context: Context) -> float:
        seconds = self._max_wait
        if seconds is None:
            wants_progress = "progress_token" in (context.meta or {})
            seconds = patience(name_of(context.session), wants_progress=wants_progress)
        return anyio.current_time() + seconds
