"""Qwen Code: an MCP server, and a hook for its plans, in `settings.json`."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from asktui._agents.folders import own_file
from asktui._agents.hooks.qwen import EVENT, PLAN_TOOL
from asktui._agents.setup.hook_entries import HookEntries
from asktui._agents.setup.jsonc_editor import JsoncEditor
from asktui._agents.setup.own_tool import Switch
from asktui._agents.setup.planned_files import PlannedFiles
from asktui._agents.setup.server_entry import (
    TIME_LIMIT_MILLISECONDS,
    mcp_command,
    server_list_obstacles,
    strings_in,
)

_ENTRY = ("mcpServers", "asktui")
_VISIBLE = ("tools", "visible")  # Its model has to search for any MCP tool that is not listed there.
_DENIED = ("permissions", "deny")
_EXCLUDED = ("tools", "exclude")

_WHOLE_SERVER = "mcp__asktui"
_ASK_TOOL = "mcp__asktui__ask"
_OUR_TOOLS = (_ASK_TOOL, "mcp__asktui__wait_for_answer")
_OWN_TOOL_NAME = "ask_user_question"
_HOOKS = HookEntries("qwen", EVENT, TIME_LIMIT_MILLISECONDS)  # From 1000 up, it reads milliseconds.


def plan(files: PlannedFiles, remove: bool) -> None:
    files.edit_json(_settings_path(), _unregister if remove else _register)


def review_plans(files: PlannedFiles) -> None:
    files.edit_json(_settings_path(), lambda settings: _HOOKS.add_once(settings, PLAN_TOOL))


def obstacles(files: PlannedFiles) -> Iterator[tuple[str, str]]:
    path = _settings_path()
    for cause in files.read_json(path, _obstacles_in):
        yield path, cause


def _settings_path() -> str:
    return own_file("qwen", "settings.json")


def _register(settings: JsoncEditor) -> None:
    command, *args = mcp_command(settings.get(*_ENTRY, "args"))
    settings.update(*_ENTRY, values={"command": command, "args": args, "timeout": TIME_LIMIT_MILLISECONDS})
    for tool in _OUR_TOOLS:
        settings.include(*_VISIBLE, item=tool)
    _HOOKS.refresh(settings)


def _unregister(settings: JsoncEditor) -> None:
    _HOOKS.remove(settings)
    for tool in _OUR_TOOLS:
        settings.exclude(*_VISIBLE, item=tool)
    settings.delete(*_ENTRY)


def _obstacles_in(settings: JsoncEditor) -> list[str]:
    causes = server_list_obstacles(settings, fnmatchcase)
    if _ASK_TOOL in strings_in(settings.get("tools", "disabled")):
        causes.append(f'tools.disabled has "{_ASK_TOOL}"')
    for section, key in (_DENIED, _EXCLUDED):
        for rule in strings_in(settings.get(section, key)):
            if rule == _WHOLE_SERVER or fnmatchcase(_ASK_TOOL, rule):
                causes.append(f'{section}.{key} has "{rule}"')
    if _HOOKS.are_in(settings) and settings.get("disableAllHooks") is True:
        causes.append("disableAllHooks is true, so plans are not reviewed")
    return causes


class _AskUserQuestion(Switch):
    def path(self, files: PlannedFiles) -> str:
        return _settings_path()

    def is_off(self, text: str) -> bool:
        return _OWN_TOOL_NAME in strings_in(JsoncEditor(text).get(*_DENIED))

    def value(self, text: str) -> object:
        return None  # It was not in the list, and that is all there is to know.

    def switched_off(self, text: str) -> str:
        settings = JsoncEditor(text)
        settings.include(*_DENIED, item=_OWN_TOOL_NAME)
        return settings.text

    def restored(self, text: str, value: object) -> str:
        settings = JsoncEditor(text)
        settings.exclude(*_DENIED, item=_OWN_TOOL_NAME)
        return settings.text


OWN_TOOL = _AskUserQuestion()
