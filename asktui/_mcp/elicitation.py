"""Asking through the client's own form, when no route reaches the person."""

import asyncio
import secrets
import time

from mcp.server.session import ServerSession
from mcp.shared.exceptions import MCPError
from mcp_types import CallToolRequestParams, ElicitRequest, ElicitResult, InputRequiredResult
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from asktui._agents.table import agent_behind
from asktui._mcp.clients import name_of
from asktui._mcp.form import form_for, result_of
from asktui._request.model import Request
from asktui._result.model import Result
from asktui._result.text import failure
from asktui._routes.route import CURE, Asked

_KEY = "answers"
_TOO_QUICK_FOR_A_PERSON_NS = 500_000_000


def has_forms(session: ServerSession) -> bool:
    offered = session.client_capabilities and session.client_capabilities.elicitation
    # A bare `elicitation: {}` is from before there were modes, and means forms.
    return bool(offered and (offered.form is not None or offered.url is None))


def asks_by_retrying(session: ServerSession) -> bool:
    """From protocol 2026-07-28 a server returns its form, and the client calls again with it filled in."""
    return session.protocol_version in MODERN_PROTOCOL_VERSIONS


def form_to_retry_with(request: Request) -> InputRequiredResult:
    form = ElicitRequest(params=form_for(request))
    return InputRequiredResult(input_requests={_KEY: form}, request_state=str(time.monotonic_ns()))


def retried_result(session: ServerSession, request: Request, retry: CallToolRequestParams) -> Result | None:
    response = (retry.input_responses or {}).get(_KEY)
    if not isinstance(response, ElicitResult):
        return None
    state = retry.request_state or ""
    return _result(session, request, response, sent_at=int(state) if state.isdecimal() else 0)


def _result(session: ServerSession, request: Request, response: ElicitResult, sent_at: int) -> Result:
    at_once = time.monotonic_ns() - sent_at < _TOO_QUICK_FOR_A_PERSON_NS
    refused = response.action != "accept" and agent_behind(name_of(session)).refuses_forms_unseen
    # An accepted form with no content would read as an empty multi, which is a real answer.
    if at_once and (refused or (response.action == "accept" and response.content is None)):
        return failure("unavailable", f"No route works, and the client turned its own form down.\n{CURE}")
    return result_of(request, response)


class OpenForm(Asked):
    """A form sent on an older protocol. Like a dialog, it can outlast the call that opened it."""

    def __init__(self, session: ServerSession, request: Request, unavailable: Result) -> None:
        self.ticket = f"form-{secrets.token_hex(4)}"
        self._asking = asyncio.create_task(self._ask(session, request, unavailable))

    def poll(self) -> Result | None:
        if self._asking.cancelled():
            return failure("dismissed")
        return self._asking.result() if self._asking.done() else None

    def close(self, *, delivered: bool) -> None:
        self._asking.get_loop().call_soon_threadsafe(self._asking.cancel)

    @staticmethod
    async def _ask(session: ServerSession, request: Request, unavailable: Result) -> Result:
        form, sent_at = form_for(request), time.monotonic_ns()
        try:
            response = await session.elicit_form(form.message, form.requested_schema)
        except MCPError as error:
            return unavailable.replace(
                text=f"{unavailable.text}\nThe client would not show its form: {error}"
            )
        return _result(session, request, response, sent_at)
