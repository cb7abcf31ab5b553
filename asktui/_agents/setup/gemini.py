"""Gemini CLI: an MCP server, and a hook for its plans, in `settings.json`."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass

from asktui._agents.folders import own_file
from asktui._agents.hooks.gemini import EVENT, PLAN_TOOL
from asktui._agents.setup.hook_entries import HookEntries
from asktui._agents.setup.jsonc_editor import JsoncEditor
from asktui._agents.setup.planned_files import PlannedFiles, Refused
from asktui._agents.setup.server_entry import TIME_LIMIT_MILLISECONDS, mcp_command, server_list_obstacles
from asktui._agents.setup.variables import forwarded_variables

_ENTRY = ("mcpServers", "asktui")
# Gemini CLI keeps a variable with such a name from a server, unless the server's entry names it.
_LOOKS_SECRET = re.compile("TOKEN|SECRET|PASSW|KEY|AUTH|CRED|PRIVATE|CERT")
# An unset variable arrives empty. To asktui that is the same, but X would then look for no file at all.
_WHEN_UNSET = {"XAUTHORITY": "$HOME/.Xauthority"}
_HOOKS = HookEntries("gemini", EVENT, TIME_LIMIT_MILLISECONDS)
_DENY_ASK_USER = """\
# Written by `asktui setup gemini --replace-builtin`, and deleted by `--remove`.
[[rule]]
toolName = "ask_user"
decision = "deny"
priority = 900
"""
# Gemini goes on when a hook dies. With no terminal, or a rule that allows it, it would then start the work.
_ASK_ABOUT_PLANS = f"""\
# Written by `asktui setup gemini --plans`, and deleted by `--remove`.
[[rule]]
toolName = "{PLAN_TOOL}"
decision = "ask_user"
priority = 999
modes = ["plan"]
"""


@dataclass(frozen=True)
class _Policy:
    """A file of our own needs no receipt, and leaves the person's rules alone."""

    name: str
    rules: str

    def write(self, files: PlannedFiles) -> None:
        path = _path_of(self.name)
        if not files.exists(path):
            files.put(path, self.rules.encode())
        elif not files.read(path, self._is_ours):
            raise Refused(f"{path}: it holds rules that set-up did not write; give it another name")

    def delete(self, files: PlannedFiles) -> None:
        path = _path_of(self.name)
        if files.read(path, self._is_ours):
            files.put(path, None)

    def _is_ours(self, text: str) -> bool:
        return tomllib.loads(text) == tomllib.loads(self.rules)


_OWN_TOOL_POLICY = _Policy("policies/asktui-replace-builtin.toml", _DENY_ASK_USER)
_PLANS_POLICY = _Policy("policies/asktui-plans.toml", _ASK_ABOUT_PLANS)


def plan(files: PlannedFiles, remove: bool) -> None:
    files.edit_json(_path_of("settings.json"), _unregister if remove else _register)
    if remove:
        _PLANS_POLICY.delete(files)


def review_plans(files: PlannedFiles) -> None:
    _PLANS_POLICY.write(files)
    files.edit_json(_path_of("settings.json"), lambda settings: _HOOKS.add_once(settings, PLAN_TOOL))


def obstacles(files: PlannedFiles) -> Iterator[tuple[str, str]]:
    settings_path = _path_of("settings.json")
    for cause in files.read_json(settings_path, lambda settings: server_list_obstacles(settings, _is_named)):
        yield settings_path, cause
    has_hook = files.read_json(settings_path, _HOOKS.are_in)
    if has_hook and files.json_value(settings_path, "hooksConfig", "enabled") is False:
        yield settings_path, "hooksConfig.enabled is false, so plans are not reviewed"
    enablement_path = _path_of("mcp-server-enablement.json")
    if files.json_value(enablement_path, "asktui", "enabled") is False:
        yield enablement_path, "it is disabled; `gemini mcp enable asktui` undoes that"


def _path_of(name: str) -> str:
    return own_file("gemini", name)


def _is_named(name: str, item: str) -> bool:
    return name == item.strip().lower()


def _register(settings: JsoncEditor) -> None:
    command, *args = mcp_command(settings.get(*_ENTRY, "args"))
    settings.update(*_ENTRY, values={"command": command, "args": args, "timeout": TIME_LIMIT_MILLISECONDS})
    for name in forwarded_variables():
        if _LOOKS_SECRET.search(name) and settings.get(*_ENTRY, "env", name) is None:
            settings.update(*_ENTRY, "env", values={name: _reference_to(name)})
    _HOOKS.refresh(settings)


def _reference_to(name: str) -> str:
    """Such as `${ASKTUI_KEYMAP:-}`, which Gemini CLI expands as a shell would."""
    return "${" + name + ":-" + _WHEN_UNSET.get(name, "") + "}"


def _unregister(settings: JsoncEditor) -> None:
    _HOOKS.remove(settings)
    settings.delete(*_ENTRY)


class _AskUser:
    def switch_off(self, files: PlannedFiles) -> None:
        _OWN_TOOL_POLICY.write(files)

    def restore(self, files: PlannedFiles) -> None:
        _OWN_TOOL_POLICY.delete(files)


OWN_TOOL = _AskUser()
