"""Copilot CLI: an MCP server in `mcp-config.json`."""

from collections.abc import Iterator
from pathlib import Path

from asktui._agents.setup.command import TIME_LIMIT_SECONDS, mcp_command
from asktui._agents.setup.files import Files
from asktui._agents.setup.filters import strings, tool_filters
from asktui._agents.setup.folders import folder
from asktui._agents.setup.jsonc import Document
from asktui._agents.setup.own_tool import Switch

_ENTRY = ("mcpServers", "asktui")


def plan(files: Files, remove: bool) -> None:
    files.edit_json(_file("mcp-config.json"), _unregister if remove else _register)


def obstacles(files: Files) -> Iterator[tuple[Path, str]]:
    path = _file("mcp-config.json")
    entry = files.read_json(path, lambda config: config.get(*_ENTRY))
    yield from ((path, cause) for cause in tool_filters(entry, only="tools"))
    path = _file("settings.json")
    if "asktui" in strings(files.read_json(path, lambda settings: settings.get("disabledMcpServers"))):
        yield path, "it is in disabledMcpServers; `copilot mcp enable asktui` undoes that"


def _file(name: str) -> Path:
    return folder("COPILOT_HOME", ".copilot") / name


def _register(config: Document) -> None:
    command, *args = mcp_command(config.get(*_ENTRY, "args"))
    entry = {"type": "local", "command": command, "args": args, "timeout": TIME_LIMIT_SECONDS * 1000}
    config.update(*_ENTRY, values=entry)
    if config.get(*_ENTRY, "tools") is None:
        config.update(*_ENTRY, values={"tools": ["*"]})


def _unregister(config: Document) -> None:
    config.delete(*_ENTRY)


class _AskUser(Switch):
    def path(self, files: Files) -> Path:
        return _file("settings.json")

    def is_off(self, text: str) -> bool:
        return self.value(text) is False

    def value(self, text: str) -> object:
        return Document(text).get("askUser")

    def switched_off(self, text: str) -> str:
        return self.restored(text, False)

    def restored(self, text: str, value: object) -> str:
        settings = Document(text)
        if value is None:
            settings.delete("askUser")
        else:
            settings.update(values={"askUser": value})
        return settings.text


OWN_TOOL = _AskUser()
