"""`asktui hook claude`: answers Claude Code's AskUserQuestion from a PreToolUse hook."""

from __future__ import annotations

import json
from collections.abc import Mapping

from asktui._cli.output import complain, say
from asktui._cli.sources import read_all
from asktui._drivers.call import Call
from asktui._files.settings import load_settings
from asktui._model import Result
from asktui._routes import dispatch
from asktui._terminal.interrupts import Interrupts
from asktui._wire.decoding import decode_text
from asktui._wire.formats import claude_shape
from asktui._wire.request import understand
from asktui._wire.results import to_json

_DENIED = ("cancelled", "chat", "timeout")


def hook(flags: Mapping[str, object], interrupts: Interrupts) -> None:
    """Printing nothing leaves the question to Claude Code's own dialog."""
    try:
        event = json.loads(decode_text(interrupts.blocking(lambda: read_all(0))), strict=False)
        if not isinstance(event, dict) or event.get("tool_name") != "AskUserQuestion":
            return
        tool_input = event.get("tool_input")
        understood = understand(tool_input)
    except (ValueError, RecursionError) as error:
        complain(f"the hook's input cannot be asked: {error}")
        return

    def deliver(result: Result) -> bool:
        for warning in result.warnings:
            complain(f"warning: {warning}")
        decision: dict[str, object]
        if result.status == "answered":
            rest = tool_input if isinstance(tool_input, dict) else {}
            decision = {
                "permissionDecision": "allow",
                "updatedInput": rest | claude_shape(result, understood.sent),
            }
        elif result.status in _DENIED:
            decision = {"permissionDecision": "deny", "permissionDecisionReason": result.text}
        else:
            complain(result.text)
            return False
        say(to_json({"hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}}) + "\n")
        return True

    interrupts.watch_reader(1)
    folder = event["cwd"] if isinstance(event.get("cwd"), str) else ""
    call = Call(understood.request, load_settings(flags), understood.warnings, "Claude Code", folder)
    dispatch.ask(call, interrupts, deliver)
