"""One client's questions: putting each to the person by a route, or else by the client's own form."""

import os
from collections.abc import Mapping
from functools import partial

import anyio
from mcp_types import CallToolRequestParams, InputRequiredResult

from asktui._doors.mcp import client_forms as elicitation
from asktui._doors.mcp.clients import name_of
from asktui._doors.mcp.held import Holdings
from asktui._doors.mcp.receipts import Receipts
from asktui._doors.mcp.waiter import Context, Waiter
from asktui._model.call import Call
from asktui._model.request.document import inside
from asktui._model.request.object_reader import describe
from asktui._model.request.parse import understand
from asktui._model.request.request import InvalidRequest
from asktui._model.result.result import Result
from asktui._model.spelling import as_boolean
from asktui._routes.calls import OpenCall
from asktui._system.config.loading import load_settings
from asktui._system.terminal.interrupts import Interrupts

_NO_COUNTDOWN = "timeoutSeconds: the client's own form was used, and it has no countdown"
_NO_SECRETS = "A secret is never asked through the client's own form."


class Questions:
    def __init__(
        self, flags: Mapping[str, object], interrupts: Interrupts, max_wait: float | None, receipts: Receipts
    ) -> None:
        self._flags, self._interrupts, self._max_wait, self._receipts = flags, interrupts, max_wait, receipts
        self._holdings = Holdings()

    async def ask(self, context: Context, params: CallToolRequestParams) -> Result | InputRequiredResult:
        waiter, session, holdings = self._waiter(context, params), context.session, self._holdings
        arguments = {name: value for name, value in (params.arguments or {}).items() if name != "wait"}
        understood = await anyio.to_thread.run_sync(understand, arguments, _in_project)
        request, warnings = understood.request, understood.warnings
        # Settings are read for each call: a server outlives many edits of the config file.
        call = Call(
            request, load_settings(self._flags), warnings, name_of(session).removesuffix("-mcp-client")
        )
        by_form = call.replace(warnings=[*warnings, _NO_COUNTDOWN]) if request.timeout_seconds else call
        if step := elicitation.retried(session, call, params):
            if not isinstance(step, Result):
                return elicitation.to_retry_with(step)
            return by_form.warned(step)
        await holdings.tidy()
        held = holdings.hold(
            await anyio.to_thread.run_sync(partial(OpenCall.begin, call, self._interrupts, may_draw=False))
        )
        result = await waiter.wait(held)
        if result is None or result.status != "unavailable" or not elicitation.has_forms(session):
            return waiter.reply(held, result)
        holdings.close(held, delivered=False)
        if any(question.secret for question in request.questions):
            return result.replace(text=f"{result.text}\n{_NO_SECRETS}")
        form = elicitation.first_form(session, request)
        if elicitation.asks_by_retrying(session):
            return elicitation.to_retry_with(form)
        held = holdings.hold(OpenCall(by_form, elicitation.OpenForm(call, session, form, result)))
        return waiter.reply(held, await waiter.wait(held))

    async def wait_for_answer(self, context: Context, params: CallToolRequestParams) -> Result:
        ticket = (params.arguments or {}).get("ticket")
        if not isinstance(ticket, str) or not (ticket := ticket.strip()):
            raise InvalidRequest("ticket: send the ticket that `ask` gave, as a string")
        waiter, holdings = self._waiter(context, params), self._holdings
        await holdings.tidy()
        held = holdings.find(ticket) or holdings.hold(OpenCall.resume(ticket, load_settings(self._flags)))
        return waiter.reply(held, await waiter.wait(held))

    async def withdraw_all(self) -> None:
        await self._holdings.tidy(idle_seconds=0)

    def _waiter(self, context: Context, params: CallToolRequestParams) -> Waiter:
        wanted = (params.arguments or {}).get("wait")
        if (waits := True if wanted in (None, "") else as_boolean(wanted)) is None:
            raise InvalidRequest(f"wait: must be true or false, not {describe(wanted)}")
        return Waiter(context, self._receipts.of(context.request_id), self._holdings, self._max_wait, waits)


def _in_project(path: str) -> str:
    """A client that has no project starts its servers at the root or at home, and that bounds nothing."""
    folder = os.getcwd()
    if folder in ("/", os.path.realpath(os.path.expanduser("~"))):
        raise ValueError(
            'is not read, as this server runs in no project\'s folder; send its text as "document"'
        )
    return inside(folder)(path)
