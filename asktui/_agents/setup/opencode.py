"""opencode: an MCP server in its global configuration."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from asktui._agents.folders import own_file
from asktui._agents.setup.jsonc_editor import JsoncEditor
from asktui._agents.setup.own_tool import Switch
from asktui._agents.setup.planned_files import PlannedFiles
from asktui._agents.setup.server_entry import TIME_LIMIT_MILLISECONDS, mcp_command

_ENTRY = ("mcp", "asktui")
_ASK_TOOL = "asktui_ask"
# opencode merges all three, and the first here wins.
_FILE_NAMES = ("opencode.jsonc", "opencode.json", "config.json")


def plan(files: PlannedFiles, remove: bool) -> None:
    paths = _config_paths(files)
    if remove:
        for path in paths:
            files.edit_json(path, _unregister)
        return
    with_an_entry = [path for path in paths if files.json_value(path, *_ENTRY)]
    path = with_an_entry[0] if with_an_entry else paths[0]
    files.edit_json(path, _register)


def obstacles(files: PlannedFiles) -> Iterator[tuple[str, str]]:
    weakest_first = list(reversed(_config_paths(files)))
    if obstacle := _disabled_entry(files, weakest_first):
        yield obstacle
    if obstacle := _denying_rule(files, weakest_first):
        yield obstacle


def _disabled_entry(files: PlannedFiles, paths: list[str]) -> tuple[str, str] | None:
    """The last file that has the setting decides."""
    obstacle = None
    for path in paths:
        enabled = files.json_value(path, *_ENTRY, "enabled")
        if enabled is False:
            obstacle = (path, 'the entry has "enabled": false')
        elif enabled is not None:
            obstacle = None
    return obstacle


def _denying_rule(files: PlannedFiles, paths: list[str]) -> tuple[str, str] | None:
    """The last rule that matches decides, and those of the older `tools` come first."""
    obstacle = None
    for section in ("tools", "permission"):
        for path in paths:
            for pattern, action in _rules(files.json_value(path, section)).items():
                if not fnmatchcase(_ASK_TOOL, pattern):
                    continue
                if action in (False, "deny"):
                    obstacle = (path, f'"{pattern}" in {section} denies its tool')
                else:
                    obstacle = None
    return obstacle


def _rules(section: object) -> dict[str, object]:
    """The action for each pattern of tool names. A section that is one word gives it to every tool."""
    if isinstance(section, str):
        return {"*": section}
    if isinstance(section, dict):
        return section
    return {}


def _config_paths(files: PlannedFiles) -> list[str]:
    """Those that exist, or else the one to make."""
    paths = [own_file("opencode", name) for name in _FILE_NAMES]
    existing = [path for path in paths if files.exists(path)]
    return existing or [own_file("opencode", "opencode.json")]


def _register(config: JsoncEditor) -> None:
    command = mcp_command(config.get(*_ENTRY, "command"))
    config.update(*_ENTRY, values={"type": "local", "command": command, "timeout": TIME_LIMIT_MILLISECONDS})


def _unregister(config: JsoncEditor) -> None:
    config.delete(*_ENTRY)


class _Question(Switch):
    """`"permission": "ask"` has to become `{"*": "ask", "question": "deny"}`, and later one word again.

    So the receipt keeps either that word, or `{"question": what it was}`.
    """

    def path(self, files: PlannedFiles) -> str:
        return _config_paths(files)[0]

    def is_off(self, text: str) -> bool:
        permission = JsoncEditor(text).get("permission")
        return _rules(permission).get("question") == "deny"

    def value(self, text: str) -> object:
        config = JsoncEditor(text)
        permission = config.get("permission")
        if isinstance(permission, str):
            return permission
        return {"question": config.get("permission", "question")}

    def switched_off(self, text: str) -> str:
        config = JsoncEditor(text)
        permission = config.get("permission")
        if isinstance(permission, str):
            config.update(values={"permission": {"*": permission}})
        config.update("permission", values={"question": "deny"})
        matching = [pattern for pattern in config.get("permission") if fnmatchcase("question", pattern)]
        deciding = matching[-1]
        if config.get("permission", deciding) != "deny":
            raise ValueError(f'in permission, "{deciding}" overrides "question"; put "question" after it')
        return config.text

    def restored(self, text: str, value: object) -> str:
        config = JsoncEditor(text)
        if isinstance(value, dict) and value.get("question") is not None:
            config.update("permission", values={"question": value["question"]})
        else:
            config.delete("permission", "question")
        if isinstance(value, str) and config.get("permission") == {"*": value}:
            config.update(values={"permission": value})
        return config.text


OWN_TOOL = _Question()
