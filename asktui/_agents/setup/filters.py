"""The lists by which agents keep a registered server, or its tool, from the model."""

from collections.abc import Callable, Iterator

from asktui._agents.setup.jsonc import Document


def strings(value: object) -> list[str]:
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def tool_filters(entry: object, only: str = "", never: str = "") -> Iterator[str]:
    """`only` and `never` are the keys of the entry's two lists."""
    if not isinstance(entry, dict):
        return
    if isinstance(entry.get(only), list) and not {"ask", "*"} & set(strings(entry[only])):
        yield f'the entry\'s {only} lacks "ask"'
    if "ask" in strings(entry.get(never)):
        yield f'the entry\'s {never} has "ask"'


def server_filters(settings: Document, matches: Callable[[str, str], bool]) -> Iterator[str]:
    """Gemini CLI's, which Qwen Code has inherited. `matches` takes a name and an item of a list."""
    allowed, excluded = settings.get("mcp", "allowed"), settings.get("mcp", "excluded")
    if isinstance(allowed, list) and not any(matches("asktui", item) for item in strings(allowed)):
        yield 'mcp.allowed lacks "asktui"'
    yield from (f'mcp.excluded has "{item}"' for item in strings(excluded) if matches("asktui", item))
    yield from tool_filters(settings.get("mcpServers", "asktui"), "includeTools", "excludeTools")
