"""Claude Code: hooks in `settings.json` for its own question tool, its plans and its servers' forms.

Each event has a list of groups, and each group a list of hooks, which others may share with ours:

    {"hooks": {"PreToolUse": [{"matcher": "AskUserQuestion", "hooks": [{"command": "asktui hook claude"}]}]}}
"""

import posixpath
import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple

from asktui._agents.setup.jsonc_editor import JsoncEditor
from asktui._agents.setup.planned_files import PlannedFiles
from asktui._agents.setup.server_entry import TIME_LIMIT_SECONDS, strings_in
from asktui._agents.setup.variables import folder_named_by
from asktui._agents.table import AGENTS
from asktui._system.shell import installed_command

_QUESTION_TOOL = "AskUserQuestion"
_PLAN_TOOL = AGENTS["claude"].plan_tool
_TOOL_EVENT = "PreToolUse"
_FORM_EVENT = AGENTS["claude"].form_event
_MATCHERS_OF_EVERY_TOOL = ("", "*", ".*")
# Wherever asktui was installed at the time.
_OUR_COMMAND = re.compile(r"""\basktui(?:/__main__\.py)?['"]?\s+hook\s+claude(?P<flags>\s.*|)$""")


class _OurHook(NamedTuple):
    group: int  # Among the event's groups.
    position: int  # Among the group's hooks.
    flags: str  # What the person added to the command, with the space before it.


def plan(files: PlannedFiles, remove: bool) -> None:
    files.edit_json(_settings_path(), _unregister if remove else _register)


def review_plans(files: PlannedFiles) -> None:
    files.edit_json(_settings_path(), _register_for_plans)


def show_forms(files: PlannedFiles) -> None:
    files.edit_json(_settings_path(), _register_for_forms)


def obstacles(files: PlannedFiles) -> Iterator[tuple[str, str]]:
    path = _settings_path()
    if files.json_value(path, "disableAllHooks") is True:
        yield path, "disableAllHooks is true"
    if _QUESTION_TOOL in strings_in(files.json_value(path, "permissions", "deny")):
        yield path, f'permissions.deny has "{_QUESTION_TOOL}", the tool that the hook answers'


def _settings_path() -> str:
    return posixpath.join(folder_named_by("CLAUDE_CONFIG_DIR", default="~/.claude"), "settings.json")


def _register(settings: JsoncEditor) -> None:
    # asktui may have moved since these were written.
    for event in (_TOOL_EVENT, _FORM_EVENT):
        for hook in _our_hooks(settings, event):
            settings.update(
                "hooks", event, hook.group, "hooks", hook.position, values=_hook_entry(hook.flags)
            )
    gets_questions = any(matcher != _PLAN_TOOL for matcher in _our_matchers(settings))
    if not gets_questions:
        _add_group(settings, _TOOL_EVENT, matcher=_QUESTION_TOOL)


def _register_for_plans(settings: JsoncEditor) -> None:
    # The person may have widened a matcher, and a second hook would then ask twice.
    for matcher in _our_matchers(settings):
        if matcher in _MATCHERS_OF_EVERY_TOOL or _PLAN_TOOL in matcher:
            return
    _add_group(settings, _TOOL_EVENT, matcher=_PLAN_TOOL)


def _register_for_forms(settings: JsoncEditor) -> None:
    if not _our_hooks(settings, _FORM_EVENT):
        _add_group(settings, _FORM_EVENT)  # With no matcher, it is for every server.


def _unregister(settings: JsoncEditor) -> None:
    for event in (_FORM_EVENT, _TOOL_EVENT):
        for hook in reversed(_our_hooks(settings, event)):  # A deletion moves those after it.
            group = ("hooks", event, hook.group)
            if len(settings.get(*group, "hooks")) == 1:
                settings.delete(*group)
            else:
                settings.delete(*group, "hooks", hook.position)


def _hook_entry(flags: str = "") -> dict[str, object]:
    command = shlex.join([*installed_command(), "hook", "claude"])
    return {"type": "command", "command": command + flags, "timeout": TIME_LIMIT_SECONDS}


def _add_group(settings: JsoncEditor, event: str, matcher: str = "") -> None:
    group: dict[str, object] = {}
    if matcher:
        group["matcher"] = matcher
    group["hooks"] = [_hook_entry()]
    after_the_last = len(_groups(settings, event))
    settings.update("hooks", event, after_the_last, values=group)


def _groups(settings: JsoncEditor, event: str) -> list[object]:
    groups = settings.get("hooks", event)
    if groups is None:
        return []
    if not isinstance(groups, list):
        raise ValueError(f"hooks.{event} should be a list")
    return groups


def _our_hooks(settings: JsoncEditor, event: str) -> list[_OurHook]:
    ours = []
    for group_index, group in enumerate(_groups(settings, event)):
        if not isinstance(group, dict) or not isinstance(group.get("hooks"), list):
            continue
        for position, hook in enumerate(group["hooks"]):
            if not isinstance(hook, dict):
                continue
            if match := _OUR_COMMAND.search(str(hook.get("command"))):
                ours.append(_OurHook(group_index, position, match["flags"]))
    return ours


def _our_matchers(settings: JsoncEditor) -> list[str]:
    matchers = []
    for hook in _our_hooks(settings, _TOOL_EVENT):
        matcher = settings.get("hooks", _TOOL_EVENT, hook.group, "matcher")
        matchers.append(str(matcher or ""))
    return matchers
