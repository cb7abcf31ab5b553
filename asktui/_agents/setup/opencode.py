"""opencode: an MCP server in its global configuration."""

from asktui._agents.setup.change import Change, edit_text
from asktui._agents.setup.command import TIME_LIMIT_SECONDS, mcp_command
from asktui._agents.setup.folders import folder
from asktui._agents.setup.jsonc import Document

_ENTRY = ("mcp", "asktui")
# opencode merges all three, and the first here wins.
_NAMES = ("opencode.jsonc", "opencode.json", "config.json")


def plan(remove: bool) -> list[Change]:
    home = folder("XDG_CONFIG_HOME", ".config") / "opencode"
    removals = [edit_text(home / name, _unregister) for name in _NAMES]
    if remove:
        return removals
    registered = [change.path for change in removals if change.before != change.after]
    existing = [change.path for change in removals if change.before is not None]
    return [edit_text((registered or existing or [home / "opencode.json"])[0], _register)]


def _register(text: str) -> str:
    config = Document(text)
    command = mcp_command(config.get(*_ENTRY, "command"))
    config.update(*_ENTRY, values={"type": "local", "command": command, "timeout": TIME_LIMIT_SECONDS * 1000})
    return config.text


def _unregister(text: str) -> str:
    config = Document(text)
    return config.text if config.delete(*_ENTRY) else text
