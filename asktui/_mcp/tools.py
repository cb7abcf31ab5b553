"""The two tools as a client sees them, and a result as their reply."""

from typing import Any

from mcp_types import CallToolResult, TextContent, Tool, ToolAnnotations

from asktui._agents.description import ASK_DESCRIPTION, WAIT_DESCRIPTION
from asktui._request.fields import json_schema
from asktui._result.model import FAILURES, Result
from asktui._result.text import pending

ASK = "ask"
WAIT = "wait_for_answer"

# Codex asks for approval of any tool that is not both of these.
_HARMLESS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_TICKET_SCHEMA: dict[str, Any] = {
    "type": "object",
    "required": ["ticket"],
    "properties": {"ticket": {"type": "string", "description": "As the open question's result gave it."}},
}


def listed(*, loosely: bool) -> list[Tool]:
    schema = _loosened(json_schema()) if loosely else json_schema()
    return [
        Tool(name=ASK, description=ASK_DESCRIPTION, input_schema=schema, annotations=_HARMLESS),
        Tool(name=WAIT, description=WAIT_DESCRIPTION, input_schema=_TICKET_SCHEMA, annotations=_HARMLESS),
    ]


def still_open(ticket: str) -> Result:
    return pending(ticket).replace(
        text="The user has not answered yet, and the question is still open. "
        f"Call `{WAIT}` with the ticket {ticket} now. Do not ask again, and do not assume an answer."
    )


def reply(result: Result) -> CallToolResult:
    return CallToolResult(
        content=[TextContent(text=result.text)],
        structured_content=result.to_dict(),
        is_error=result.status in FAILURES,
    )


def _loosened(schema: dict[str, Any]) -> dict[str, Any]:
    """No field is required, since it may come under another name, and any may come as a string."""
    loose = {keyword: rule for keyword, rule in schema.items() if keyword != "required"}
    if "properties" in schema:
        loose["properties"] = {name: _or_string(field) for name, field in schema["properties"].items()}
    if "items" in schema:
        loose["items"] = _or_string(schema["items"])
    return loose


def _or_string(schema: dict[str, Any]) -> dict[str, Any]:
    if schema.get("type") == "string":
        return schema
    loose = _loosened(schema)
    described = {"description": loose.pop("description")} if "description" in loose else {}
    return described | {"anyOf": [*loose.get("anyOf", [loose]), {"type": "string"}]}
