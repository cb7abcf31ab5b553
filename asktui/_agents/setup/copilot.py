"""Copilot CLI: an MCP server in `mcp-config.json`, and a hook for its plans in a file of its own."""

from collections.abc import Iterator

from asktui._agents.folders import own_file
from asktui._agents.hooks.copilot import EVENT, PLAN_TOOL
from asktui._agents.setup.hook_entries import flags_in, hook_command, listed_for
from asktui._agents.setup.jsonc_editor import JsoncEditor
from asktui._agents.setup.own_tool import Switch
from asktui._agents.setup.planned_files import PlannedFiles
from asktui._agents.setup.server_entry import (
    TIME_LIMIT_MILLISECONDS,
    mcp_command,
    strings_in,
    tool_list_obstacles,
)
from asktui._agents.table import TIME_LIMIT_SECONDS

_ENTRY = ("mcpServers", "asktui")
_HOOKS_FILE = "hooks/asktui.json"


def plan(files: PlannedFiles, remove: bool) -> None:
    files.edit_json(_path_of("mcp-config.json"), _unregister if remove else _register)
    hooks_path = _path_of(_HOOKS_FILE)
    if not remove:
        files.edit_json(hooks_path, _refresh_hooks)
    elif files.read_json(hooks_path, _our_hooks):
        files.edit_json(hooks_path, _remove_hooks)
        if files.json_value(hooks_path, "hooks") is None:
            files.put(hooks_path, None)


def review_plans(files: PlannedFiles) -> None:
    files.edit_json(_path_of(_HOOKS_FILE), _add_hook)


def obstacles(files: PlannedFiles) -> Iterator[tuple[str, str]]:
    config_path = _path_of("mcp-config.json")
    entry = files.json_value(config_path, *_ENTRY)
    for cause in tool_list_obstacles(entry, allow_key="tools"):
        yield config_path, cause
    settings_path = _path_of("settings.json")
    if "asktui" in strings_in(files.json_value(settings_path, "disabledMcpServers")):
        yield settings_path, "it is in disabledMcpServers; `copilot mcp enable asktui` undoes that"
    has_hook = files.read_json(_path_of(_HOOKS_FILE), _our_hooks)
    if has_hook and files.json_value(settings_path, "disableAllHooks") is True:
        yield settings_path, "disableAllHooks is true, so plans are not reviewed"


def _path_of(name: str) -> str:
    return own_file("copilot", name)


def _register(config: JsoncEditor) -> None:
    command, *args = mcp_command(config.get(*_ENTRY, "args"))
    entry = {"type": "local", "command": command, "args": args, "timeout": TIME_LIMIT_MILLISECONDS}
    config.update(*_ENTRY, values=entry)
    if config.get(*_ENTRY, "tools") is None:
        config.update(*_ENTRY, values={"tools": ["*"]})


def _unregister(config: JsoncEditor) -> None:
    config.delete(*_ENTRY)


def _our_hooks(config: JsoncEditor) -> dict[int, str]:
    """The flags that the person added to each, by its place in the list."""
    ours = {}
    for index in range(len(listed_for(config, EVENT))):
        flags = flags_in(config.get("hooks", EVENT, index, "bash"), "copilot")
        if flags is not None:
            ours[index] = flags
    return ours


def _hook(flags: str = "") -> dict[str, object]:
    return {"type": "command", "bash": hook_command("copilot", flags), "timeoutSec": TIME_LIMIT_SECONDS}


def _add_hook(config: JsoncEditor) -> None:
    if _our_hooks(config):
        return
    config.update(values={"version": 1})
    after_the_last = len(listed_for(config, EVENT))
    config.update("hooks", EVENT, after_the_last, values={"matcher": PLAN_TOOL, **_hook()})


def _refresh_hooks(config: JsoncEditor) -> None:
    for index, flags in _our_hooks(config).items():
        config.update("hooks", EVENT, index, values=_hook(flags))


def _remove_hooks(config: JsoncEditor) -> None:
    for index in reversed(_our_hooks(config)):  # A deletion moves those after it.
        config.delete("hooks", EVENT, index)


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
