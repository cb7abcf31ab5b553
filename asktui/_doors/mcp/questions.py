"""What the two tools do: put a question to the person by a route, or else by the client's own form."""

from __future__ import annotations

from collections.abc import Mapping
from time import monotonic

from asktui._agents.table import agent_behind
from asktui._doors.mcp import client_forms, protocol, tools
from asktui._doors.mcp.client_forms import OpenForm
from asktui._doors.mcp.form import Form
from asktui._doors.mcp.held import Held, Holdings
from asktui._doors.mcp.protocol import ToolCall
from asktui._doors.mcp.receipts import Receipt
from asktui._doors.mcp.waiter import Abandoned, Waiter
from asktui._doors.mcp.wire import Wire
from asktui._model.call import Call
from asktui._model.record import Record
from asktui._model.request.parse import understand
from asktui._model.request.request import InvalidRequest
from asktui._model.result.result import Result, Unavailable, crash, failure
from asktui._routes.calls import OpenCall
from asktui._routes.route import Asked
from asktui._system.config.loading import load_settings
from asktui._system.environment import process_id, working_folder
from asktui._system.project_files import in_project
from asktui._system.terminal.interrupts import Interrupts

_NO_COUNTDOWN = "timeoutSeconds: the client's own form was used, and it has no countdown"
_NO_SECRETS = "A secret is never asked through the client's own form."


class _Outcome(Record):
    reply: Result | Form  # With a form, the client is to call again.
    held: Held | None = None  # The question, if its end depends on what becomes of the reply.
    is_ticket: bool = False


class Questions:
    def __init__(
        self, wire: Wire, flags: Mapping[str, object], interrupts: Interrupts, max_wait: float | None
    ) -> None:
        self._wire = wire
        self._flags = flags
        self._interrupts = interrupts
        self._max_wait = max_wait
        self._holdings = Holdings()

    def serve(self, tool_call: ToolCall, receipt: Receipt) -> None:
        """The whole life of a tool call's thread. It ends once it is known what became of the reply."""
        try:
            outcome = self._run(tool_call, receipt)
            self._send(tool_call, outcome.reply, receipt)
        except Abandoned:
            if receipt.fate == "client left":  # It may have closed only our input, and still be reading.
                self._wire.send(protocol.error(tool_call.id, protocol.CONNECTION_CLOSED, "Connection closed"))
            return
        except Exception as error:
            self._send(tool_call, _as_result(error), receipt)
            return
        fate = receipt.wait()
        if fate == "read and cancelled" and agent_behind(tool_call.client.name).cancels_finished_calls:
            fate = "read"
        may_have_arrived = fate in ("read", "read and cancelled")
        if outcome.held is None or (outcome.is_ticket and may_have_arrived):
            return
        if may_have_arrived:
            outcome.held.leave_secrets()
        self._holdings.close(outcome.held, delivered=fate == "read")

    def withdraw_all(self) -> None:
        self._holdings.withdraw_unwanted(seconds=0)

    def _run(self, tool_call: ToolCall, receipt: Receipt) -> _Outcome:
        waiter = Waiter(self._wire, tool_call, receipt, self._max_wait)
        self._holdings.withdraw_unwanted()
        if tool_call.tool == tools.WAIT:
            return self._wait_for_answer(tool_call, waiter)
        return self._ask(tool_call, waiter)

    def _send(self, tool_call: ToolCall, reply: Result | Form, receipt: Receipt) -> None:
        if receipt.fate == "cancelled":
            return
        if isinstance(reply, Form):
            message = protocol.form_to_retry_with(tool_call, reply.params(), client_forms.state_of(reply))
        elif reply.attachments:
            from asktui._doors.mcp.images import reply_with_images

            state_dir = load_settings(self._flags).state_dir
            message = protocol.tool_reply(
                tool_call, reply_with_images(reply, tool_call.client.name, state_dir)
            )
        else:
            message = protocol.tool_reply(tool_call, tools.reply(reply))
        self._wire.send(message, receipt)

    def _wait_for_answer(self, tool_call: ToolCall, waiter: Waiter) -> _Outcome:
        ticket = tool_call.arguments.get("ticket")
        if not isinstance(ticket, str) or not ticket.strip():
            raise InvalidRequest("ticket: send the ticket that `ask` gave, as a string")
        return self._wait(self._holdings.resume(ticket.strip(), load_settings(self._flags)), waiter)

    def _ask(self, tool_call: ToolCall, waiter: Waiter) -> _Outcome:
        arrived_at = monotonic()
        call = self._call_of(tool_call)
        if tool_call.form_reply:
            form, sent_at = client_forms.from_state(tool_call.form_state, call, tool_call.client)
            step = client_forms.next_step(call, form, tool_call.form_reply, arrived_at - sent_at)
            if isinstance(step, Form):
                return _Outcome(step)
            return self._wait(self._hold_form(call, Asked(step)), waiter)

        waiter.check_wanted()
        held = self._holdings.hold(OpenCall.begin(call, self._interrupts, may_draw=False))
        outcome = self._wait(held, waiter)
        result = outcome.reply
        if isinstance(result, Result) and result.status == "unavailable" and tool_call.client.has_forms:
            self._holdings.close(held, delivered=False)
            return self._ask_by_form(call, tool_call.client, waiter, result)
        return outcome

    def _call_of(self, tool_call: ToolCall) -> Call:
        arguments = {name: value for name, value in tool_call.arguments.items() if name != "wait"}
        settings = load_settings(self._flags)  # Each time: a server outlives many edits of the file.
        understood = understand(arguments, in_project(settings.state_dir))
        return Call(
            request=understood.request,
            settings=settings,
            warnings=understood.warnings,
            agent=tool_call.client.name.removesuffix("-mcp-client"),
            folder=working_folder(),
            for_model=True,
            conversation=f"mcp-{process_id()}",  # Each conversation starts a server of its own.
        )

    def _ask_by_form(self, call: Call, client: protocol.Client, waiter: Waiter, no_route: Result) -> _Outcome:
        if any(question.secret for question in call.request.questions):
            return _Outcome(no_route.replace(text=f"{no_route.text}\n{_NO_SECRETS}"))
        form = Form(call.request, client_forms.widgets_of(client))
        if client.sends_envelopes:
            return _Outcome(form)
        return self._wait(self._hold_form(call, OpenForm(self._wire, call, form, no_route)), waiter)

    def _hold_form(self, call: Call, asked: Asked) -> Held:
        if call.request.timeout_seconds:
            call = call.replace(warnings=[*call.warnings, _NO_COUNTDOWN])
        return self._holdings.hold(OpenCall(call, asked))

    def _wait(self, held: Held, waiter: Waiter) -> _Outcome:
        try:
            result = waiter.wait(held)
        except Exception:
            self._holdings.close(held, delivered=False)
            raise
        if result:
            return _Outcome(result, held)
        ticket = held.call.warned(tools.still_open(held.ticket, waits=waiter.waits))
        return _Outcome(ticket, held, is_ticket=True)


def _as_result(error: Exception) -> Result:
    if isinstance(error, InvalidRequest):
        return failure("invalid", str(error))
    if isinstance(error, Unavailable):
        return failure("unavailable", str(error))
    return crash(error)
