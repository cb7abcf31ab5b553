"""The two tools as a client sees them, and a result as their reply."""

from __future__ import annotations

from asktui._agents.description import ASK_DESCRIPTION, FIELD_HINTS, MEANWHILE, WAIT_DESCRIPTION
from asktui._model.request.fields import LISTS, json_schema
from asktui._model.result.result import FAILURES, Result, pending

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ASK = "ask"
WAIT = "wait_for_answer"

# Codex asks for approval of any tool that is not both of these.
_HARMLESS = {"readOnlyHint": True, "openWorldHint": False}
# Or Claude Code hides the tools behind its search, and puts a long review in a file.
_META = {"anthropic/alwaysLoad": True, "anthropic/maxResultSizeChars": 500_000}
_STRING = {"type": "string"}
_WAIT_FLAG = {"wait": {"anyOf": [{"type": "boolean"}, _STRING]}}
_TICKET_SCHEMA = {"type": "object", "required": ["ticket"], "properties": {"ticket": _STRING, **_WAIT_FLAG}}


def listed() -> list[dict[str, Any]]:
    request_schema = _loose(json_schema(), "request")
    request_schema["properties"] |= _WAIT_FLAG
    return [
        _tool(ASK, f"{ASK_DESCRIPTION}\n{MEANWHILE}", request_schema),
        _tool(WAIT, WAIT_DESCRIPTION, _TICKET_SCHEMA),
    ]


def reply(result: Result) -> dict[str, Any]:
    return {
        "content": [{"type": "text", "text": result.text}],
        "structuredContent": result.to_dict(),
        "isError": result.status in FAILURES,
    }


def still_open(ticket: str, *, waits: bool) -> Result:
    call = f"`{WAIT}` with the ticket {ticket}"
    if waits:
        next_step = f"Call {call} now."
    else:
        next_step = f"Do the work that does not depend on it, and then call {call}."
    return pending(ticket).replace(
        text="The user has not answered yet, and the question is still open. "
        f"{next_step} Do not ask again, and do not assume an answer."
    )


def _tool(name: str, description: str, schema: dict[str, Any]) -> dict[str, Any]:
    return {
        "name": name,
        "description": description,
        "inputSchema": schema,
        "annotations": _HARMLESS,
        "_meta": _META,
    }


def _loose(schema: dict[str, Any], level: str) -> dict[str, Any]:
    """Only the shape, since some clients turn down whatever misses it, and the parser is the judge.

    No field is required, as it may come under another name, and any may come as a string.
    """
    loose = {"type": schema["type"]}
    if "items" in schema:
        loose["items"] = _or_string(schema["items"], level)
    if "properties" in schema:
        loose["properties"] = {
            name: _loose_field(name, field, level)
            for name, field in schema["properties"].items()
            if name != "unknownFields"  # Only asktui fills it.
        }
    return loose


def _loose_field(name: str, schema: dict[str, Any], level: str) -> dict[str, Any]:
    field = _or_string(schema, LISTS.get(name, name))
    if hint := FIELD_HINTS.get(level, {}).get(name):
        return field | {"description": hint}
    return field


def _or_string(schema: dict[str, Any], level: str) -> dict[str, Any]:
    # Not a list of types, which some clients cannot turn into their model's own kind of schema.
    kinds = [_loose(kind, level) for kind in schema.get("anyOf", [schema])]
    if _STRING not in kinds:
        kinds.append(_STRING)
    return {"anyOf": kinds} if len(kinds) > 1 else kinds[0]
