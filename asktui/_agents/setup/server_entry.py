"""asktui's entry among an agent's MCP servers: the command in it, and the lists that can shut it out."""

from collections.abc import Callable, Iterator

from asktui._agents.setup.jsonc_editor import JsoncEditor
from asktui._agents.table import LONGEST_WAIT_SECONDS, TIME_LIMIT_SECONDS
from asktui._system.shell import installed_command

TIME_LIMIT_MILLISECONDS = TIME_LIMIT_SECONDS * 1000


def mcp_command(registered: object) -> list[str]:
    """The command to register. `registered` is what the entry holds so far, which may be anything."""
    return [*installed_command(), "mcp", "--max-wait", str(LONGEST_WAIT_SECONDS), *_own_flags(registered)]


def _own_flags(registered: object) -> list[str]:
    """Those that the person added: of `mcp --max-wait 5 --no-bell`, only `--no-bell`."""
    if not isinstance(registered, list) or "mcp" not in registered:
        return []
    flags = []
    previous = ""
    for word in map(str, registered[registered.index("mcp") + 1 :]):
        is_max_wait = word == "--max-wait" or word.startswith("--max-wait=")
        is_its_value = previous == "--max-wait"
        if not is_max_wait and not is_its_value:
            flags.append(word)
        previous = word
    return flags


def strings_in(value: object) -> list[str]:
    """Of a setting that should be a list of strings, as much as is one."""
    if not isinstance(value, list):
        return []
    return [item for item in value if isinstance(item, str)]


def tool_list_obstacles(entry: object, allow_key: str, deny_key: str = "") -> Iterator[str]:
    """How the entry's own lists of tools keep `ask` from the model."""
    if not isinstance(entry, dict):
        return
    allowed = entry.get(allow_key)
    if isinstance(allowed, list) and "ask" not in allowed and "*" not in allowed:
        yield f'the entry\'s {allow_key} lacks "ask"'
    if "ask" in strings_in(entry.get(deny_key)):
        yield f'the entry\'s {deny_key} has "ask"'


def server_list_obstacles(settings: JsoncEditor, matches: Callable[[str, str], bool]) -> list[str]:
    """Gemini CLI's lists, which Qwen Code has inherited. `matches` takes a name and an item of a list."""
    causes = []
    allowed = settings.get("mcp", "allowed")
    if isinstance(allowed, list) and not any(matches("asktui", item) for item in strings_in(allowed)):
        causes.append('mcp.allowed lacks "asktui"')
    for item in strings_in(settings.get("mcp", "excluded")):
        if matches("asktui", item):
            causes.append(f'mcp.excluded has "{item}"')
    entry = settings.get("mcpServers", "asktui")
    causes.extend(tool_list_obstacles(entry, allow_key="includeTools", deny_key="excludeTools"))
    return causes
