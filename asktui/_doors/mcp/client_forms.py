"""Asking through the client's own form, when no route reaches the person."""

import asyncio
import json
import secrets
from time import monotonic

from mcp.server.session import ServerSession
from mcp.shared.exceptions import MCPError
from mcp_types import CallToolRequestParams, ElicitRequest, ElicitResult, InputRequiredResult
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from asktui._doors.mcp.clients import widgets_of
from asktui._doors.mcp.form import Form, Refused
from asktui._frontends.presentation import add_to_history
from asktui._model.call import Call
from asktui._model.request.request import InvalidRequest, Request
from asktui._model.result.result import FAILURES, Ending, Result
from asktui._model.result.result_text import conclude, failure
from asktui._routes.route import CURE, Asked

_KEY = "answers"
TOO_QUICK_FOR_A_PERSON = 0.5


def has_forms(session: ServerSession) -> bool:
    offered = session.client_capabilities and session.client_capabilities.elicitation
    # A bare `elicitation: {}` is from before there were modes, and means forms.
    return bool(offered and (offered.form is not None or offered.url is None))


def asks_by_retrying(session: ServerSession) -> bool:
    """From protocol 2026-07-28 a server returns its form, and the client calls again with it filled in."""
    return session.protocol_version in MODERN_PROTOCOL_VERSIONS


def first_form(session: ServerSession, request: Request) -> Form:
    return Form(request, widgets_of(session))


def to_retry_with(form: Form) -> InputRequiredResult:
    return InputRequiredResult(
        input_requests={_KEY: ElicitRequest(params=form.params())},
        request_state=json.dumps([monotonic(), form.first, form.refused]),
    )


def retried(session: ServerSession, call: Call, retry: CallToolRequestParams) -> Result | Form | None:
    response = (retry.input_responses or {}).get(_KEY)
    if not isinstance(response, ElicitResult):
        return None
    try:
        sent_at, first, earlier = json.loads(retry.request_state or "")
        refused = earlier and Refused(dict(earlier[0]), str(earlier[1]))
        form, seconds = (
            Form(call.request, widgets_of(session), first and dict(first), refused),
            monotonic() - sent_at,
        )
    except (ValueError, TypeError, LookupError):
        raise InvalidRequest("requestState: send it back as it came with the form") from None
    return _next_step(call, form, response, seconds)


def _next_step(call: Call, form: Form, response: ElicitResult, seconds: float) -> Result | Form:
    step = _outcome(form, response, seconds)
    if isinstance(step, Result):
        _remember(call, form, step)
    return step


def _outcome(form: Form, response: ElicitResult, seconds: float) -> Result | Form:
    """Clients turn forms down, or accept their defaults, in the name of a person who saw nothing."""
    at_once = seconds < TOO_QUICK_FOR_A_PERSON
    if response.action != "accept":
        unseen = _unseen("turned its own form down without showing it")
        return unseen if at_once else conclude(form.request, Ending("cancelled"))
    # A client that cannot draw some field may ask only for approval, and then has no content.
    if response.content is None or (at_once and form.is_untouched(response.content)):
        return _unseen("accepted its own form without showing its fields")
    return form.accepted(response.content)


def _remember(call: Call, form: Form, result: Result) -> None:
    unsent = [] if result.answers else form.typed()
    if unsent or result.status not in (*FAILURES, "dismissed"):
        add_to_history(call, result, unsent)


def _unseen(deed: str) -> Result:
    return failure("unavailable", f"No route works, and the client {deed}.\n{CURE}")


class OpenForm(Asked):
    """A form sent on an older protocol. Like a dialog, it can outlast the call that opened it."""

    def __init__(self, call: Call, session: ServerSession, form: Form, unavailable: Result) -> None:
        self._call = call
        self.ticket = f"form-{secrets.token_hex(4)}"
        self._asking = asyncio.create_task(self._ask(session, form, unavailable))

    def poll(self) -> Result | None:
        if self._asking.cancelled():
            return failure("dismissed")
        return self._asking.result() if self._asking.done() else None

    def close(self, *, delivered: bool) -> None:
        self._asking.get_loop().call_soon_threadsafe(self._asking.cancel)

    async def _ask(self, session: ServerSession, step: Form | Result, unavailable: Result) -> Result:
        while isinstance(step, Form):
            params, sent_at = step.params(), monotonic()
            try:
                response = await session.elicit_form(params.message, params.requested_schema)
            except asyncio.CancelledError:
                _remember(self._call, step, failure("dismissed"))
                raise
            except MCPError as error:
                _remember(self._call, step, unavailable)
                return unavailable.replace(
                    text=f"{unavailable.text}\nThe client would not show its form: {error}"
                )
            step = _next_step(self._call, step, response, monotonic() - sent_at)
        return step
