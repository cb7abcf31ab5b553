"""Codex: an MCP server in `config.toml`, and a hook for its plans in `hooks.json`."""

from collections.abc import Iterator

from asktui._agents.folders import own_file
from asktui._agents.hooks.codex import EVENT
from asktui._agents.setup.hook_entries import HookEntries
from asktui._agents.setup.own_tool import Switch
from asktui._agents.setup.planned_files import PlannedFiles
from asktui._agents.setup.server_entry import mcp_command, tool_list_obstacles
from asktui._agents.setup.toml_editor import delete_key, delete_table, read_table, update_table
from asktui._agents.setup.variables import forwarded_variables
from asktui._agents.table import TIME_LIMIT_SECONDS

_ENTRY = ("mcp_servers", "asktui")
_OWN_TOOL_TABLE = ("tools", "experimental_request_user_input")
_HOOKS = HookEntries("codex", EVENT, TIME_LIMIT_SECONDS)


def plan(files: PlannedFiles, remove: bool) -> None:
    files.edit(_config_path(), _unregister if remove else _register)
    files.edit_json(_hooks_path(), _HOOKS.remove if remove else _HOOKS.refresh)


def review_plans(files: PlannedFiles) -> None:
    files.edit_json(_hooks_path(), _HOOKS.add_once)


def obstacles(files: PlannedFiles) -> Iterator[tuple[str, str]]:
    path = _config_path()
    entry = files.read(path, lambda text: read_table(text, *_ENTRY))
    if entry.get("enabled") is False:
        yield path, "the entry has enabled = false"
    for cause in tool_list_obstacles(entry, allow_key="enabled_tools", deny_key="disabled_tools"):
        yield path, cause


def _config_path() -> str:
    return own_file("codex", "config.toml")


def _hooks_path() -> str:
    return own_file("codex", "hooks.json")


def _register(text: str) -> str:
    entry = read_table(text, *_ENTRY)
    listed = entry.get("env_vars", [])
    if not isinstance(listed, list):
        raise ValueError("mcp_servers.asktui.env_vars should be a list")
    missing = [name for name in forwarded_variables() if name not in listed]
    command, *args = mcp_command(entry.get("args"))
    wanted = {
        "command": command,
        "args": args,
        "tool_timeout_sec": TIME_LIMIT_SECONDS,
        "env_vars": listed + missing,
    }
    return update_table(text, *_ENTRY, wanted)


def _unregister(text: str) -> str:
    return delete_table(text, *_ENTRY)


class _RequestUserInput(Switch):
    def path(self, files: PlannedFiles) -> str:
        return _config_path()

    def is_off(self, text: str) -> bool:
        return self.value(text) is False

    def value(self, text: str) -> object:
        enabled = read_table(text, *_OWN_TOOL_TABLE).get("enabled")
        if not isinstance(enabled, bool | None):
            raise ValueError(f"{'.'.join(_OWN_TOOL_TABLE)}.enabled should be true or false")
        return enabled

    def switched_off(self, text: str) -> str:
        return update_table(text, *_OWN_TOOL_TABLE, {"enabled": False})

    def restored(self, text: str, value: object) -> str:
        if value is None:
            return delete_key(text, *_OWN_TOOL_TABLE, "enabled")
        return update_table(text, *_OWN_TOOL_TABLE, {"enabled": value})


OWN_TOOL = _RequestUserInput()
