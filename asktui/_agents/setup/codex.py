"""Codex: an MCP server in `config.toml`."""

import tomllib

from asktui._agents.setup import toml_table
from asktui._agents.setup.change import Change, edit_text
from asktui._agents.setup.command import TIME_LIMIT_SECONDS, mcp_command
from asktui._agents.setup.folders import folder
from asktui._agents.setup.variables import forwarded_variables


def plan(remove: bool) -> list[Change]:
    return [edit_text(folder("CODEX_HOME", ".codex") / "config.toml", _unregister if remove else _register)]


def _register(text: str) -> str:
    entry = toml_table.find(tomllib.loads(text), "mcp_servers", "asktui") or {}
    variables = entry.get("env_vars", [])
    if not isinstance(variables, list):
        raise ValueError("mcp_servers.asktui.env_vars should be a list")
    command, *args = mcp_command(entry.get("args"))
    wanted = {
        "command": command,
        "args": args,
        "tool_timeout_sec": TIME_LIMIT_SECONDS,
        "env_vars": variables + [name for name in forwarded_variables() if name not in variables],
    }
    return toml_table.update(text, "mcp_servers", "asktui", wanted)


def _unregister(text: str) -> str:
    return toml_table.delete(text, "mcp_servers", "asktui")
