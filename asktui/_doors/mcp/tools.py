"""The two tools as a client sees them, and a result as their reply."""

from typing import Any

from mcp_types import CallToolResult, TextContent, Tool, ToolAnnotations

from asktui._agents.description import ASK_DESCRIPTION, FIELD_HINTS, MEANWHILE, WAIT_DESCRIPTION
from asktui._model.request.fields import LISTS, json_schema
from asktui._model.result.result import FAILURES, Result
from asktui._model.result.result_text import pending

ASK = "ask"
WAIT = "wait_for_answer"

# Codex asks for approval of any tool that is not both of these.
_HARMLESS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_STRING = {"type": "string"}
_WAIT_FLAG = {"wait": {"anyOf": [{"type": "boolean"}, _STRING]}}
_TICKET_SCHEMA = {"type": "object", "required": ["ticket"], "properties": {"ticket": _STRING, **_WAIT_FLAG}}


def listed() -> list[Tool]:
    schema = _loose(json_schema(), "request")
    schema["properties"] |= _WAIT_FLAG
    return [
        Tool(
            name=ASK,
            description=f"{ASK_DESCRIPTION}\n{MEANWHILE}",
            input_schema=schema,
            annotations=_HARMLESS,
        ),
        Tool(name=WAIT, description=WAIT_DESCRIPTION, input_schema=_TICKET_SCHEMA, annotations=_HARMLESS),
    ]


def still_open(ticket: str, *, waits: bool = True) -> Result:
    call = f"`{WAIT}` with the ticket {ticket}"
    next_step = (
        f"Call {call} now." if waits else f"Do the work that does not depend on it, and then call {call}."
    )
    return pending(ticket).replace(
        text="The user has not answered yet, and the question is still open. "
        f"{next_step} Do not ask again, and do not assume an answer."
    )


def reply(result: Result) -> CallToolResult:
    return CallToolResult(
        content=[TextContent(text=result.text)],
        structured_content=result.to_dict(),
        is_error=result.status in FAILURES,
    )


def _loose(schema: dict[str, Any], level: str) -> dict[str, Any]:
    """Only the shape, since some clients turn down whatever misses it, and the parser is the judge.

    No field is required, as it may come under another name, and any may come as a string.
    """
    loose = {"type": schema["type"]}
    if "items" in schema:
        loose["items"] = _or_string(schema["items"], level)
    if "properties" in schema:
        hints = FIELD_HINTS.get(level, {})
        loose["properties"] = {
            name: _or_string(field, LISTS.get(name, name))
            | ({"description": hints[name]} if name in hints else {})
            for name, field in schema["properties"].items()
            if name != "unknownFields"
        }
    return loose


def _or_string(schema: dict[str, Any], level: str) -> dict[str, Any]:
    # Not a list of types, which some clients cannot turn into their model's own kind of schema.
    kinds = [_loose(kind, level) for kind in schema.get("anyOf", [schema])]
    if _STRING not in kinds:
        kinds.append(_STRING)
    return {"anyOf": kinds} if len(kinds) > 1 else kinds[0]
