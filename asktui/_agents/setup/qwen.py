"""Qwen Code: an MCP server in `settings.json`."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from asktui._agents.setup.command import TIME_LIMIT_SECONDS, mcp_command
from asktui._agents.setup.files import Files
from asktui._agents.setup.filters import server_filters, strings
from asktui._agents.setup.folders import folder
from asktui._agents.setup.jsonc import Document
from asktui._agents.setup.own_tool import Switch

_ENTRY = ("mcpServers", "asktui")
_ASK = "mcp__asktui__ask"
# Its model has to search for any MCP tool that is not listed there.
_VISIBLE, _TOOLS = ("tools", "visible"), (_ASK, "mcp__asktui__wait_for_answer")
_DENIED, _OWN = ("permissions", "deny"), "ask_user_question"


def plan(files: Files, remove: bool) -> None:
    files.edit_json(_settings(), _unregister if remove else _register)


def obstacles(files: Files) -> Iterator[tuple[Path, str]]:
    return ((_settings(), cause) for cause in files.read_json(_settings(), _causes))


def _settings() -> Path:
    return folder("QWEN_HOME", ".qwen") / "settings.json"


def _register(settings: Document) -> None:
    command, *args = mcp_command(settings.get(*_ENTRY, "args"))
    settings.update(*_ENTRY, values={"command": command, "args": args, "timeout": TIME_LIMIT_SECONDS * 1000})
    for tool in _TOOLS:
        settings.include(*_VISIBLE, item=tool)


def _unregister(settings: Document) -> None:
    for tool in _TOOLS:
        settings.exclude(*_VISIBLE, item=tool)
    settings.delete(*_ENTRY)


def _causes(settings: Document) -> list[str]:
    causes = list(server_filters(settings, fnmatchcase))
    if _ASK in strings(settings.get("tools", "disabled")):
        causes.append(f'tools.disabled has "{_ASK}"')
    for keys in (_DENIED, ("tools", "exclude")):
        rules = strings(settings.get(*keys))
        ours = (rule for rule in rules if rule == "mcp__asktui" or fnmatchcase(_ASK, rule))
        causes += (f'{".".join(keys)} has "{rule}"' for rule in ours)
    return causes


class _AskUserQuestion(Switch):
    def path(self, files: Files) -> Path:
        return _settings()

    def is_off(self, text: str) -> bool:
        return _OWN in strings(Document(text).get(*_DENIED))

    def value(self, text: str) -> object:
        return None  # It was not in the list, and that is all there is to know.

    def switched_off(self, text: str) -> str:
        settings = Document(text)
        settings.include(*_DENIED, item=_OWN)
        return settings.text

    def restored(self, text: str, value: object) -> str:
        settings = Document(text)
        settings.exclude(*_DENIED, item=_OWN)
        return settings.text


OWN_TOOL = _AskUserQuestion()
