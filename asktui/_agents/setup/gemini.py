"""Gemini CLI: an MCP server in `settings.json`."""

from asktui._agents.setup.change import Change, edit_text
from asktui._agents.setup.command import TIME_LIMIT_SECONDS, mcp_command
from asktui._agents.setup.folders import folder
from asktui._agents.setup.jsonc import Document

_ENTRY = ("mcpServers", "asktui")


def plan(remove: bool) -> list[Change]:
    # The variable stands in for the home folder, not for `.gemini` itself.
    path = folder("GEMINI_CLI_HOME", "") / ".gemini" / "settings.json"
    return [edit_text(path, _unregister if remove else _register)]


def _register(text: str) -> str:
    settings = Document(text)
    command, *args = mcp_command(settings.get(*_ENTRY, "args"))
    settings.update(*_ENTRY, values={"command": command, "args": args, "timeout": TIME_LIMIT_SECONDS * 1000})
    return settings.text


def _unregister(text: str) -> str:
    settings = Document(text)
    return settings.text if settings.delete(*_ENTRY) else text
