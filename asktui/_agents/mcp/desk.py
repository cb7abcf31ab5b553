"""One client's open questions: putting them to the person, and waiting for as long as the client will."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import anyio
from mcp.server.context import ServerRequestContext
from mcp_types import CallToolRequestParams, InputRequiredResult

from asktui._agents.mcp import elicitation
from asktui._agents.mcp.clients import name_of, patience
from asktui._agents.mcp.tools import still_open
from asktui._drivers.call import Call
from asktui._files.settings import load_settings
from asktui._model import InvalidRequest, Result, Unavailable
from asktui._routes.remote import post, resume
from asktui._wire.request import understand
from asktui._wire.results import failure, with_warnings

Context = ServerRequestContext[Any]

_POLL_SECONDS = 0.1
_PROGRESS_SECONDS = 10.0
_NO_COUNTDOWN = "timeoutSeconds: the client's own form was used, and it has no countdown"
_NO_SECRETS = "A secret is never asked through the client's own form."


class Showing(Protocol):
    """A dialog or a form."""

    @property
    def ticket(self) -> str: ...
    def poll(self) -> Result | None: ...
    def withdraw(self) -> None: ...


class OpenQuestion:
    """Keeps its result, since more than one call may be waiting for it."""

    def __init__(self, showing: Showing, warnings: Sequence[str] = ()) -> None:
        self.ticket = showing.ticket
        self._showing = showing
        self._warnings = warnings
        self._result: Result | None = None

    def poll(self) -> Result | None:
        self._result = self._result or self._showing.poll()
        return self._result and with_warnings(self._result, self._warnings)

    def withdraw(self) -> None:
        if self._result is None:
            self._result = failure("dismissed")
            self._showing.withdraw()


class Desk:
    def __init__(self, flags: Mapping[str, object]) -> None:
        self._flags = dict(flags)
        max_wait = self._flags.pop("max_wait", None)
        self._max_wait = float(max_wait) if isinstance(max_wait, int | float) else None
        self._started = anyio.current_time()  # Progress is counted from here, so it only ever rises.
        self._open: dict[str, OpenQuestion] = {}

    async def ask(self, context: Context, params: CallToolRequestParams) -> Result | InputRequiredResult:
        deadline = self._deadline(context)
        understood = understand(params.arguments or {})
        request, warnings = understood.request, understood.warnings
        form_warnings = [*warnings, _NO_COUNTDOWN] if request.timeout_seconds else warnings
        if result := elicitation.retried_result(context.session, request, params):
            return with_warnings(result, form_warnings)

        # Settings are read for each call: a server outlives many edits of the config file.
        settings = load_settings(self._flags)
        agent = name_of(context.session).removesuffix("-mcp-client")
        call = Call(request, settings, warnings=warnings, agent=agent)
        try:
            posted = await anyio.to_thread.run_sync(post, call)
        except Unavailable as error:
            result = failure("unavailable", str(error))
        else:
            result = await self._wait(context, OpenQuestion(posted), deadline)

        if result.status != "unavailable" or not elicitation.has_forms(context.session):
            return with_warnings(result, warnings)
        if any(question.secret for question in request.questions):
            return with_warnings(result.replace(text=f"{result.text}\n{_NO_SECRETS}"), warnings)
        if elicitation.asks_by_retrying(context.session):
            return elicitation.form_to_retry_with(request)
        form = elicitation.OpenForm(context.session, request, result)
        return await self._wait(context, OpenQuestion(form, form_warnings), deadline)

    async def wait_for_answer(self, context: Context, ticket: object) -> Result:
        if not isinstance(ticket, str) or not (ticket := ticket.strip()):
            raise InvalidRequest("ticket: send the ticket that `ask` gave, as a string")
        question = self._open.get(ticket) or OpenQuestion(resume(ticket, load_settings(self._flags)))
        return await self._wait(context, question, self._deadline(context))

    def withdraw_all(self) -> None:
        for question in self._open.values():
            question.withdraw()

    async def _wait(self, context: Context, question: OpenQuestion, deadline: float) -> Result:
        self._open[question.ticket] = question
        started, reports = anyio.current_time(), 0
        try:
            while (result := question.poll()) is None:
                now = anyio.current_time()
                if now >= deadline:
                    return still_open(question.ticket)
                if now >= started + reports * _PROGRESS_SECONDS:
                    reports += 1
                    await context.session.report_progress(now - self._started, message="Waiting for the user")
                await anyio.sleep(_POLL_SECONDS)
        except BaseException:  # The call was cancelled, or the client has gone: nobody would read the answer.
            self._open.pop(question.ticket, None)
            question.withdraw()
            raise
        self._open.pop(question.ticket, None)
        return result

    def _deadline(self, context: Context) -> float:
        seconds = self._max_wait
        if seconds is None:
            wants_progress = "progress_token" in (context.meta or {})
            seconds = patience(name_of(context.session), wants_progress=wants_progress)
        return anyio.current_time() + seconds
