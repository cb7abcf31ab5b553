"""Copilot CLI: an MCP server in `mcp-config.json`."""

import posixpath
from collections.abc import Iterator

from asktui._agents.setup.jsonc_editor import JsoncEditor
from asktui._agents.setup.own_tool import Switch
from asktui._agents.setup.planned_files import PlannedFiles
from asktui._agents.setup.server_entry import (
    TIME_LIMIT_MILLISECONDS,
    mcp_command,
    strings_in,
    tool_list_obstacles,
)
from asktui._agents.setup.variables import folder_named_by

_ENTRY = ("mcpServers", "asktui")


def plan(files: PlannedFiles, remove: bool) -> None:
    files.edit_json(_path_of("mcp-config.json"), _unregister if remove else _register)


def obstacles(files: PlannedFiles) -> Iterator[tuple[str, str]]:
    config_path = _path_of("mcp-config.json")
    entry = files.json_value(config_path, *_ENTRY)
    for cause in tool_list_obstacles(entry, allow_key="tools"):
        yield config_path, cause
    settings_path = _path_of("settings.json")
    if "asktui" in strings_in(files.json_value(settings_path, "disabledMcpServers")):
        yield settings_path, "it is in disabledMcpServers; `copilot mcp enable asktui` undoes that"


def _path_of(name: str) -> str:
    return posixpath.join(folder_named_by("COPILOT_HOME", default="~/.copilot"), name)


def _register(config: JsoncEditor) -> None:
    command, *args = mcp_command(config.get(*_ENTRY, "args"))
    entry = {"type": "local", "command": command, "args": args, "timeout": TIME_LIMIT_MILLISECONDS}
    config.update(*_ENTRY, values=entry)
    if config.get(*_ENTRY, "tools") is None:
        config.update(*_ENTRY, values={"tools": ["*"]})


def _unregister(config: JsoncEditor) -> None:
    config.delete(*_ENTRY)


class _AskUser(Switch):
    def path(self, files: PlannedFiles) -> str:
        return _path_of("settings.json")

    def is_off(self, text: str) -> bool:
        return self.value(text) is False

    def value(self, text: str) -> object:
        return JsoncEditor(text).get("askUser")

    def switched_off(self, text: str) -> str:
        settings = JsoncEditor(text)
        settings.update(values={"askUser": False})
        return settings.text

    def restored(self, text: str, value: object) -> str:
        settings = JsoncEditor(text)
        if value is None:
            settings.delete("askUser")
        else:
            settings.update(values={"askUser": value})
        return settings.text


OWN_TOOL = _AskUser()
