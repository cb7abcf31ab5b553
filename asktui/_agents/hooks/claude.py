"""Claude Code: its questions, its plans, and its servers' forms."""

from collections.abc import Mapping

from asktui._agents.hooks.errand import CANCELLED, Errand, Event, PlanReview, Printed
from asktui._model.answers.manners import FORM
from asktui._model.result.formats import claude_shape, elicitation_reply
from asktui._model.result.result import Result

TOOL_EVENT = "PreToolUse"
FORM_EVENT = "Elicitation"
QUESTION_TOOL = "AskUserQuestion"
PLAN_TOOL = "ExitPlanMode"


def errand_for(event: Event) -> Errand | None:
    if event.text("hook_event_name") == FORM_EVENT:
        return _form_in(event)
    if event.text("tool_name") == QUESTION_TOOL:
        return _Question(event.fields.get("tool_input"))
    if event.text("tool_name") == PLAN_TOOL:
        return _Plan(event.text("tool_input", "plan"))
    return None


def unasked(message: str) -> Printed:
    return {"systemMessage": message}


class _Question(Errand):
    def __init__(self, tool_input: object) -> None:
        super().__init__(tool_input)
        self._tool_input = tool_input if isinstance(tool_input, dict) else {}

    def reply(self, result: Result) -> Printed:
        if result.status == "cancelled":
            return _end_of_turn(result.text)
        if result.status != "answered":
            return _denial(result.text)
        answers = claude_shape(result, self.understood.request, self.understood.sent)
        return _about_the_call(permissionDecision="allow", updatedInput=self._tool_input | answers)


class _Plan(PlanReview):
    def sent_back(self, reason: str) -> Printed:
        return _denial(reason)

    def cancelled(self, reason: str) -> Printed:
        return _end_of_turn(reason)

    def approved_with_remarks(self, text: str) -> Printed:
        return _about_the_call(additionalContext=text)


class _Form(Errand):
    manner = FORM
    for_model = False
    # The server could not be told that a countdown had filled it in.
    flags: Mapping[str, object] = {"on_timeout": "fail"}

    def reply(self, result: Result) -> Printed:
        reply = elicitation_reply(result, self.understood.request)
        if reply is None:
            return {}
        return {"hookSpecificOutput": {"hookEventName": FORM_EVENT, **reply}}


def _form_in(event: Event) -> _Form | None:
    server = event.text("mcp_server_name")
    # asktui's own server sends a form only when no dialog can open.
    if event.fields.get("mode") not in (None, "form") or server == "asktui":
        return None
    schema = event.fields.get("requested_schema")
    if not isinstance(schema, dict):
        raise ValueError("requested_schema holds no form")
    title = f"The MCP server {server} asks" if server else "An MCP server asks"
    return _Form({"title": title, "message": event.fields.get("message"), "requestedSchema": schema})


def _about_the_call(**fields: object) -> Printed:
    return {"hookSpecificOutput": {"hookEventName": TOOL_EVENT, **fields}}


def _denial(reason: str) -> Printed:
    return _about_the_call(permissionDecision="deny", permissionDecisionReason=reason)


def _end_of_turn(reason: str) -> Printed:
    """A denial alone lets the model go on."""
    return _denial(reason) | {"continue": False, "stopReason": CANCELLED}
