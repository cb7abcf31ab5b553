"""Gemini CLI: an MCP server in `settings.json`."""

import posixpath
import re
import tomllib
from collections.abc import Iterator

from asktui._agents.setup.jsonc_editor import JsoncEditor
from asktui._agents.setup.planned_files import PlannedFiles, Refused
from asktui._agents.setup.server_entry import TIME_LIMIT_MILLISECONDS, mcp_command, server_list_obstacles
from asktui._agents.setup.variables import folder_named_by, forwarded_variables

_ENTRY = ("mcpServers", "asktui")
# Gemini CLI keeps a variable with such a name from a server, unless the server's entry names it.
_LOOKS_SECRET = re.compile("TOKEN|SECRET|PASSW|KEY|AUTH|CRED|PRIVATE|CERT")
# An unset variable arrives empty. To asktui that is the same, but X would then look for no file at all.
_WHEN_UNSET = {"XAUTHORITY": "$HOME/.Xauthority"}
_POLICY_FILE = "policies/asktui-replace-builtin.toml"
_POLICY = """\
# Written by `asktui setup gemini --replace-builtin`, and deleted by `--remove`.
[[rule]]
toolName = "ask_user"
decision = "deny"
priority = 900
"""


def plan(files: PlannedFiles, remove: bool) -> None:
    files.edit_json(_path_of("settings.json"), _unregister if remove else _register)


def obstacles(files: PlannedFiles) -> Iterator[tuple[str, str]]:
    settings_path = _path_of("settings.json")
    for cause in files.read_json(settings_path, lambda settings: server_list_obstacles(settings, _is_named)):
        yield settings_path, cause
    enablement_path = _path_of("mcp-server-enablement.json")
    if files.json_value(enablement_path, "asktui", "enabled") is False:
        yield enablement_path, "it is disabled; `gemini mcp enable asktui` undoes that"


def _path_of(name: str) -> str:
    # The variable stands in for the home folder, not for `.gemini` itself.
    return posixpath.join(folder_named_by("GEMINI_CLI_HOME", default="~"), ".gemini", name)


def _is_named(name: str, item: str) -> bool:
    return name == item.strip().lower()


def _register(settings: JsoncEditor) -> None:
    command, *args = mcp_command(settings.get(*_ENTRY, "args"))
    settings.update(*_ENTRY, values={"command": command, "args": args, "timeout": TIME_LIMIT_MILLISECONDS})
    for name in forwarded_variables():
        if _LOOKS_SECRET.search(name) and settings.get(*_ENTRY, "env", name) is None:
            settings.update(*_ENTRY, "env", values={name: _reference_to(name)})


def _reference_to(name: str) -> str:
    """Such as `${ASKTUI_KEYMAP:-}`, which Gemini CLI expands as a shell would."""
    return "${" + name + ":-" + _WHEN_UNSET.get(name, "") + "}"


def _unregister(settings: JsoncEditor) -> None:
    settings.delete(*_ENTRY)


class _AskUser:
    """No `Switch`: a policy file of our own needs no receipt, and leaves the person's rules alone."""

    def switch_off(self, files: PlannedFiles) -> None:
        path = _path_of(_POLICY_FILE)
        if not files.exists(path):
            files.put(path, _POLICY.encode())
        elif not files.read(path, _is_our_policy):
            raise Refused(f"{path}: it holds rules that set-up did not write; give it another name")

    def restore(self, files: PlannedFiles) -> None:
        path = _path_of(_POLICY_FILE)
        if files.read(path, _is_our_policy):
            files.put(path, None)


def _is_our_policy(text: str) -> bool:
    return tomllib.loads(text) == tomllib.loads(_POLICY)


OWN_TOOL = _AskUser()
