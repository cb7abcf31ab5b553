"""Asking through the client's own form, when no route reaches the person.

One question may take several forms. In the handshake era an `OpenForm` sends each in turn. In the envelope
era the server keeps nothing: each form leaves as a result, with a state that the client sends back.
"""

from __future__ import annotations

import json
import secrets
import threading
from time import monotonic
from typing import Any

from asktui._doors.mcp.form import Form, Refused
from asktui._doors.mcp.form_fields import Widgets
from asktui._doors.mcp.protocol import Client, FormReply, ProtocolError, read_form_reply
from asktui._doors.mcp.wire import Wire
from asktui._frontends.presentation import add_to_history
from asktui._model.call import Call
from asktui._model.request.request import InvalidRequest
from asktui._model.result.result import FAILURES, Ending, Result, crash, failure
from asktui._model.result.result_text import conclude
from asktui._routes.route import CURE, Asked

TOO_QUICK_FOR_A_PERSON = 0.5
_FIRST_PROTOCOL_WITH_LISTS = "2025-11-25"


def widgets_of(client: Client) -> Widgets:
    name = client.name.lower()
    has_lists = client.version >= _FIRST_PROTOCOL_WITH_LISTS and "codex" not in name
    return Widgets(lists=has_lists, own_other="copilot" in name)


def next_step(call: Call, form: Form, reply: FormReply, seconds: float) -> Result | Form:
    """The form that must follow, or the result, which is then in the history."""
    step = _judged(form, reply, at_once=seconds < TOO_QUICK_FOR_A_PERSON)
    if isinstance(step, Result):
        _remember(call, form, step)
    return step


def _judged(form: Form, reply: FormReply, *, at_once: bool) -> Result | Form:
    """Clients turn forms down, or accept their defaults, in the name of a person who saw nothing."""
    if reply.action != "accept":
        if at_once:
            return _unseen("turned its own form down without showing it")
        return conclude(form.request, Ending("cancelled"))
    # A client that cannot draw some field may ask only for approval, and then has no content.
    if reply.content is None or (at_once and form.is_untouched(reply.content)):
        return _unseen("accepted its own form without showing its fields")
    return form.accepted(reply.content)


def _unseen(deed: str) -> Result:
    return failure("unavailable", f"No dialog can open, and the client {deed}.\n{CURE}")


def _remember(call: Call, form: Form, result: Result) -> None:
    """A form has no draft, so the history is the only place for text that was typed and not sent."""
    unsent = [] if result.answers else form.typed()
    person_ended_it = result.status not in (*FAILURES, "dismissed")
    if unsent or person_ended_it:
        add_to_history(call, result, unsent)


def state_of(form: Form) -> str:
    return json.dumps([monotonic(), form.first, form.refused])


def from_state(state: object, call: Call, client: Client) -> tuple[Form, float]:
    """The form that a retried call has filled in, and when it was sent."""
    try:
        sent_at, first, refused = json.loads(str(state))
        if first is not None:
            first = dict(first)
        if refused is not None:
            content, reason = refused
            refused = Refused(dict(content), str(reason))
        return Form(call.request, widgets_of(client), first, refused), float(sent_at)
    except (ValueError, TypeError):
        raise InvalidRequest("requestState: send it back as it came with the form") from None


class OpenForm(Asked):
    """Like a dialog, it can outlast the tool call that opened it."""

    def __init__(self, wire: Wire, call: Call, form: Form, no_route: Result) -> None:
        super().__init__()
        self.ticket = f"form-{secrets.token_hex(4)}"
        self._wire = wire
        self._call = call
        self._no_route = no_route
        self._lock = threading.Lock()  # Responses come on the reading thread, and `close` on a call's.
        with self._lock:
            self._send(form)

    def close(self, *, delivered: bool) -> None:
        with self._lock:
            if self._result is None:
                self._wire.withdraw_form(self._request_id)
                self._fail(failure("dismissed"))

    def _send(self, form: Form) -> None:
        params = form.params()
        self._form = form
        self._sent_at = monotonic()
        self._request_id = self._wire.send_form(params, self._on_response)

    def _on_response(self, response: dict[str, Any]) -> None:
        with self._lock:
            try:
                if self._result is None:
                    self._take(response)
            except ProtocolError as error:
                self._fail(failure("error", f"the client's form came back wrong: {error}"))
            except Exception as error:  # It is this question's failure, and must not end the server.
                self._result = crash(error)

    def _take(self, response: dict[str, Any]) -> None:
        if not isinstance(response.get("result"), dict):
            reason = f"The client would not show its form: {response['error']['message']}"
            self._fail(self._no_route.replace(text=f"{self._no_route.text}\n{reason}"))
            return
        reply = read_form_reply(response["result"])
        step = next_step(self._call, self._form, reply, monotonic() - self._sent_at)
        if isinstance(step, Form):
            self._send(step)
        else:
            self._result = step

    def _fail(self, result: Result) -> None:
        _remember(self._call, self._form, result)
        self._result = result
