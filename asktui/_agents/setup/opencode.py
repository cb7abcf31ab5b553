"""opencode: an MCP server in its global configuration."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from asktui._agents.setup.command import TIME_LIMIT_SECONDS, mcp_command
from asktui._agents.setup.files import Files
from asktui._agents.setup.folders import folder
from asktui._agents.setup.jsonc import Document
from asktui._agents.setup.own_tool import Switch

_ENTRY = ("mcp", "asktui")
# opencode merges all three, and the first here wins.
_NAMES = ("opencode.jsonc", "opencode.json", "config.json")


def plan(files: Files, remove: bool) -> None:
    paths = _paths(files)
    registered = [path for path in paths if files.read_json(path, lambda config: config.get(*_ENTRY))]
    if remove:
        for path in paths:
            files.edit_json(path, lambda config: config.delete(*_ENTRY))
    else:
        files.edit_json((registered or paths)[0], _register)


def obstacles(files: Files) -> Iterator[tuple[Path, str]]:
    configs = {path: files.read(path, Document) for path in reversed(_paths(files))}
    enabled = [(path, files.read_json(path, lambda each: each.get(*_ENTRY, "enabled"))) for path in configs]
    for path, value in [pair for pair in enabled if pair[1] is not None][-1:]:
        if value is False:
            yield path, 'the entry has "enabled": false'
    # The last rule that matches decides, and those of the older `tools` come first.
    rules = [
        (path, f'"{pattern}" in {section} denies its tool', action in (False, "deny"))
        for section in ("tools", "permission")
        for path, config in configs.items()
        for pattern, action in _rules(config, section).items()
        if fnmatchcase("asktui_ask", pattern)
    ]
    yield from ((path, cause) for path, cause, denies in rules[-1:] if denies)


def _paths(files: Files) -> list[Path]:
    """Those that exist, or else the one to make."""
    home = folder("XDG_CONFIG_HOME", ".config") / "opencode"
    existing = [home / name for name in _NAMES if files.content(home / name) is not None]
    return existing or [home / "opencode.json"]


def _rules(config: Document, section: str) -> dict[str, object]:
    rules = config.get(section)
    return {"*": rules} if isinstance(rules, str) else rules if isinstance(rules, dict) else {}


def _register(config: Document) -> None:
    command = mcp_command(config.get(*_ENTRY, "command"))
    config.update(*_ENTRY, values={"type": "local", "command": command, "timeout": TIME_LIMIT_SECONDS * 1000})


class _Question(Switch):
    def path(self, files: Files) -> Path:
        return _paths(files)[0]

    def is_off(self, text: str) -> bool:
        return _rules(Document(text), "permission").get("question") == "deny"

    def value(self, text: str) -> object:
        permission = Document(text).get("permission")
        if isinstance(permission, str):  # One word for every tool.
            return permission
        return {"question": Document(text).get("permission", "question")}

    def switched_off(self, text: str) -> str:
        config = Document(text)
        if isinstance(word := config.get("permission"), str):
            config.update(values={"permission": {"*": word}})
        config.update("permission", values={"question": "deny"})
        *_, last = (pattern for pattern in config.get("permission") if fnmatchcase("question", pattern))
        if config.get("permission", last) != "deny":
            raise ValueError(f'in permission, "{last}" overrides "question"; put "question" after it')
        return config.text

    def restored(self, text: str, value: object) -> str:
        config = Document(text)
        if isinstance(value, dict) and value.get("question") is not None:
            config.update("permission", values={"question": value["question"]})
        else:
            config.delete("permission", "question")
        if isinstance(value, str) and config.get("permission") == {"*": value}:
            config.update(values={"permission": value})
        return config.text


OWN_TOOL = _Question()
