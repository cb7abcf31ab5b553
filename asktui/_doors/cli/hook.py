"""`asktui hook claude`: answers Claude Code's questions, reviews its plans, and fills its servers' forms."""

import json
import os

from asktui._agents.table import AGENTS
from asktui._doors.cli.invocation import Invocation, complain, say
from asktui._doors.cli.sources import read_all
from asktui._model.answers.manners import FORM
from asktui._model.call import Call
from asktui._model.request.parse import understand
from asktui._model.result.formats import claude_shape, elicitation_reply
from asktui._model.result.result import Result
from asktui._model.result.result_text import to_json
from asktui._model.text import decode_text
from asktui._routes.calls import Deliver, OpenCall
from asktui._system.config.loading import load_settings

_CLAUDE = AGENTS["claude"]
_DENIED = ("cancelled", "chat", "timeout")


def hook(run: Invocation) -> int:
    """Printing nothing leaves the question to Claude Code's own dialog."""
    interrupts = run.interrupts
    try:
        event = json.loads(decode_text(interrupts.blocking(lambda: read_all(0))), strict=False)
        if not isinstance(event, dict) or _is_remote():
            return 0
        if event.get("hook_event_name") == _CLAUDE.form_event:
            return _fill_form(run, event)
        if event.get("tool_name") not in ("AskUserQuestion", _CLAUDE.plan_tool):
            return 0
        tool_input, is_plan = event.get("tool_input"), event["tool_name"] == _CLAUDE.plan_tool
        understood = understand(_review_of(tool_input) if is_plan else tool_input)
    except (ValueError, RecursionError) as error:
        complain(f"the hook's input cannot be asked: {error}")
        return 0

    def deliver(result: Result) -> bool:
        for warning in result.warnings:
            complain(f"warning: {warning}")
        decision: dict[str, object]
        if result.status == "answered" and is_plan:
            decision = _verdict(result, tool_input)
        elif result.status == "answered":
            rest = tool_input if isinstance(tool_input, dict) else {}
            decision = {
                "permissionDecision": "allow",
                "updatedInput": rest | claude_shape(result, understood.request, understood.sent),
            }
        elif result.status in _DENIED:
            decision = _denial(result)
        else:
            complain(result.text)
            return False
        output: dict[str, object] = {"hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}}
        if result.status == "cancelled":  # A denial alone lets the model go on. The person reads the reason.
            output |= {"continue": False, "stopReason": "You cancelled the question."}
        say(to_json(output) + "\n")
        return True

    call = Call(understood.request, load_settings(run.flags), understood.warnings, for_model=True)
    return _ask(run, event, call, deliver)


def _ask(run: Invocation, event: dict[str, object], call: Call, deliver: Deliver) -> int:
    run.interrupts.watch_reader(1)
    call = call.replace(
        agent=_CLAUDE.title, folder=folder if isinstance(folder := event.get("cwd"), str) else ""
    )
    OpenCall.begin(call, run.interrupts).wait(run.interrupts, deliver)
    return 0


def _fill_form(run: Invocation, event: dict[str, object]) -> int:
    """Raises ValueError for one that cannot be shown whole."""
    server = event.get("mcp_server_name")
    # asktui's own server sends a form only when no dialog can open.
    if event.get("mode") not in (None, "form") or server == "asktui":
        return 0
    if not isinstance(schema := event.get("requested_schema"), dict):
        raise ValueError("requested_schema holds no form")
    title = f"The MCP server {server} asks" if server else "An MCP server asks"
    request = understand({"title": title, "message": event.get("message"), "requestedSchema": schema}).request

    def deliver(result: Result) -> bool:
        reply = elicitation_reply(result, request)
        if reply is None or result.status == "dismissed":
            complain(result.text)
            return False
        say(to_json({"hookSpecificOutput": {"hookEventName": _CLAUDE.form_event, **reply}}) + "\n")
        return True

    # The server could not be told that a countdown had filled it in.
    settings = load_settings({**run.flags, "on_timeout": "fail"})
    return _ask(run, event, Call(request, settings, manner=FORM), deliver)


def _review_of(tool_input: object) -> dict[str, object]:
    plan = tool_input.get("plan") if isinstance(tool_input, dict) else None
    if not isinstance(plan, str):
        raise ValueError("tool_input.plan holds no text")
    return {"document": {"name": "plan.md", "text": plan}}


def _verdict(result: Result, tool_input: object) -> dict[str, object]:
    (answer,) = result.answers
    if answer.values != ["approve"]:
        return _denial(result)
    # The model is never shown the reason for an `allow`.
    said = {"additionalContext": result.text} if result.comments or answer.note else {}
    return {"permissionDecision": "allow", "updatedInput": tool_input, **said}


def _denial(result: Result) -> dict[str, object]:
    return {"permissionDecision": "deny", "permissionDecisionReason": result.text}


def _is_remote() -> bool:
    """A hook that waited on this machine would keep the question from the phone or the browser."""
    return any(
        os.environ.get(name, "").lower() not in ("", "0", "false") for name in _CLAUDE.remote_variables
    )
