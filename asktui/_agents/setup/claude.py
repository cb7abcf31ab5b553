"""Claude Code: hooks in `settings.json` for its own question tool, its plans and its servers' forms."""

from collections.abc import Iterator

from asktui._agents.folders import own_file
from asktui._agents.hooks.claude import FORM_EVENT, PLAN_TOOL, QUESTION_TOOL, TOOL_EVENT
from asktui._agents.setup.hook_entries import HookEntries
from asktui._agents.setup.jsonc_editor import JsoncEditor
from asktui._agents.setup.planned_files import PlannedFiles
from asktui._agents.setup.server_entry import strings_in
from asktui._agents.table import TIME_LIMIT_SECONDS

_TOOL_HOOKS = HookEntries("claude", TOOL_EVENT, TIME_LIMIT_SECONDS)
_FORM_HOOKS = HookEntries("claude", FORM_EVENT, TIME_LIMIT_SECONDS)
_MATCHERS_OF_EVERY_TOOL = ("", "*", ".*")


def plan(files: PlannedFiles, remove: bool) -> None:
    files.edit_json(_settings_path(), _unregister if remove else _register)


def review_plans(files: PlannedFiles) -> None:
    files.edit_json(_settings_path(), _register_for_plans)


def show_forms(files: PlannedFiles) -> None:
    files.edit_json(_settings_path(), _FORM_HOOKS.add_once)  # With no matcher, it is for every server.


def obstacles(files: PlannedFiles) -> Iterator[tuple[str, str]]:
    path = _settings_path()
    if files.json_value(path, "disableAllHooks") is True:
        yield path, "disableAllHooks is true"
    if QUESTION_TOOL in strings_in(files.json_value(path, "permissions", "deny")):
        yield path, f'permissions.deny has "{QUESTION_TOOL}", the tool that the hook answers'


def _settings_path() -> str:
    return own_file("claude", "settings.json")


def _register(settings: JsoncEditor) -> None:
    _TOOL_HOOKS.refresh(settings)
    _FORM_HOOKS.refresh(settings)
    gets_questions = any(matcher != PLAN_TOOL for matcher in _TOOL_HOOKS.matchers(settings))
    if not gets_questions:
        _TOOL_HOOKS.add(settings, QUESTION_TOOL)


def _register_for_plans(settings: JsoncEditor) -> None:
    # The person may have widened a matcher, and a second hook would then ask twice.
    for matcher in _TOOL_HOOKS.matchers(settings):
        if matcher in _MATCHERS_OF_EVERY_TOOL or PLAN_TOOL in matcher:
            return
    _TOOL_HOOKS.add(settings, PLAN_TOOL)


def _unregister(settings: JsoncEditor) -> None:
    _FORM_HOOKS.remove(settings)
    _TOOL_HOOKS.remove(settings)
