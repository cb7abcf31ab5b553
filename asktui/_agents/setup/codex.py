"""Codex: an MCP server in `config.toml`."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from asktui._agents.setup import toml_table
from asktui._agents.setup.command import TIME_LIMIT_SECONDS, mcp_command
from asktui._agents.setup.files import Files
from asktui._agents.setup.filters import tool_filters
from asktui._agents.setup.folders import folder
from asktui._agents.setup.own_tool import Switch
from asktui._agents.setup.variables import forwarded_variables

_ENTRY = ("mcp_servers", "asktui")
_TOOL = ("tools", "experimental_request_user_input")


def plan(files: Files, remove: bool) -> None:
    files.edit(_config(), (lambda text: toml_table.delete(text, *_ENTRY)) if remove else _register)


def obstacles(files: Files) -> Iterator[tuple[Path, str]]:
    entry = files.read(_config(), lambda text: _table(text, _ENTRY))
    if entry.get("enabled") is False:
        yield _config(), "the entry has enabled = false"
    yield from ((_config(), cause) for cause in tool_filters(entry, "enabled_tools", "disabled_tools"))


def _config() -> Path:
    return folder("CODEX_HOME", ".codex") / "config.toml"


def _table(text: str, keys: tuple[str, str]) -> dict[str, Any]:
    return toml_table.find(tomllib.loads(text), *keys) or {}


def _register(text: str) -> str:
    entry = _table(text, _ENTRY)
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
    return toml_table.update(text, *_ENTRY, wanted)


class _RequestUserInput(Switch):
    def path(self, files: Files) -> Path:
        return _config()

    def is_off(self, text: str) -> bool:
        return self.value(text) is False

    def value(self, text: str) -> object:
        enabled = _table(text, _TOOL).get("enabled")
        if not isinstance(enabled, bool | None):
            raise ValueError(f"{'.'.join(_TOOL)}.enabled should be true or false")
        return enabled

    def switched_off(self, text: str) -> str:
        return toml_table.update(text, *_TOOL, {"enabled": False})

    def restored(self, text: str, value: object) -> str:
        if value is None:
            return toml_table.delete_key(text, *_TOOL, "enabled")
        return toml_table.update(text, *_TOOL, {"enabled": value})


OWN_TOOL = _RequestUserInput()
