"""Gemini CLI: an MCP server in `settings.json`."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from asktui._agents.setup.command import TIME_LIMIT_SECONDS, mcp_command
from asktui._agents.setup.files import Files, Refused
from asktui._agents.setup.filters import server_filters
from asktui._agents.setup.folders import folder
from asktui._agents.setup.jsonc import Document
from asktui._agents.setup.variables import forwarded_variables

_ENTRY = ("mcpServers", "asktui")
# It takes a variable with such a name for a secret, and keeps it from a server whose entry does not name it.
_DROPPED = re.compile("TOKEN|SECRET|PASSW|KEY|AUTH|CRED|PRIVATE|CERT")
# An unset variable arrives empty. To asktui that is the same, but X would then look for no file at all.
_WHEN_UNSET = {"XAUTHORITY": "$HOME/.Xauthority"}
_POLICY = """\
# Written by `asktui setup gemini --replace-builtin`, and deleted by `--remove`.
[[rule]]
toolName = "ask_user"
decision = "deny"
priority = 900
"""


def plan(files: Files, remove: bool) -> None:
    path = _home() / "settings.json"
    files.edit_json(path, (lambda settings: settings.delete(*_ENTRY)) if remove else _register)


def obstacles(files: Files) -> Iterator[tuple[Path, str]]:
    path = _home() / "settings.json"
    causes = files.read_json(path, lambda settings: list(server_filters(settings, _is_named)))
    yield from ((path, cause) for cause in causes)
    path = _home() / "mcp-server-enablement.json"
    if files.read_json(path, lambda servers: servers.get("asktui", "enabled")) is False:
        yield path, "it is disabled; `gemini mcp enable asktui` undoes that"


def _home() -> Path:
    # The variable stands in for the home folder, not for `.gemini` itself.
    return folder("GEMINI_CLI_HOME", "") / ".gemini"


def _is_named(name: str, item: str) -> bool:
    return name == item.strip().lower()


def _register(settings: Document) -> None:
    command, *args = mcp_command(settings.get(*_ENTRY, "args"))
    settings.update(*_ENTRY, values={"command": command, "args": args, "timeout": TIME_LIMIT_SECONDS * 1000})
    for name in filter(_DROPPED.search, forwarded_variables()):
        if settings.get(*_ENTRY, "env", name) is None:
            settings.update(*_ENTRY, "env", values={name: f"${{{name}:-{_WHEN_UNSET.get(name, '')}}}"})


class _AskUser:
    """A policy file of our own needs no receipt, and leaves the person's rules alone."""

    def switch_off(self, files: Files) -> None:
        if files.content(self._path()) is None:
            files.put(self._path(), _POLICY.encode())
        elif not self._is_ours(files):
            raise Refused(f"{self._path()}: it holds rules that set-up did not write; give it another name")

    def restore(self, files: Files) -> None:
        if self._is_ours(files):
            files.put(self._path(), None)

    def _path(self) -> Path:
        return _home() / "policies" / "asktui-replace-builtin.toml"

    def _is_ours(self, files: Files) -> bool:
        return files.read(self._path(), tomllib.loads) == tomllib.loads(_POLICY)


OWN_TOOL = _AskUser()
