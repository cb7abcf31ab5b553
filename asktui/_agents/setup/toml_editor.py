"""Changes one table, `[parent.name]`, of a TOML file and nothing else. Faults are ValueErrors.

tomlkit keeps comments, but takes the comment above a table for the end of the table before it:

    [mcp_servers.asktui]
    command = "asktui"
                              <- here the table ends for the person
    # For work
                              <- and here for tomlkit
    [profiles.work]

It would delete "# For work" with our table, or put a new key between that comment and its own table.
So the table's lines are found here first. To delete, they are cut out. To update, tomlkit is given
the text only up to their end, and the rest is joined on again untouched.

Each edit is also made to the parsed data, and the new text is refused unless it reads back as just that.
"""

import re
import tomllib
from itertools import zip_longest
from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import Array, InlineTable

_KEY = r"""[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*"""  # Bare, or in either kind of quotes.
_DOTTED_KEYS = rf"{_KEY}(?:\.{_KEY})*"
# A line with `[a.b]` or `[[a.b]]`, and perhaps a comment.
_HEADER = re.compile(rf"^[ \t]*\[\[?(?P<keys>{_DOTTED_KEYS})\]\]?[ \t]*(?:#.*)?\r?$", re.MULTILINE)
_LONGEST_ONE_LINE_LIST = 8
_ITEMS_A_LINE = 4


class _Section(NamedTuple):
    """A header and the lines under it, without the comments and blank lines at their end."""

    keys: list[str]
    start: int
    end: int


def read_table(text: str, parent: str, name: str) -> dict[str, Any]:
    """Empty if there is no such table."""
    return _find_table(tomllib.loads(text), parent, name) or {}


def update_table(text: str, parent: str, name: str, values: dict[str, Any]) -> str:
    """Keys of the table that `values` does not name are kept."""
    data = tomllib.loads(text)
    table = _find_table(data, parent, name)
    old_values = table or {}
    changed = {key: value for key, value in values.items() if old_values.get(key) != value}
    if not changed:
        return text
    if table is None:
        edited = _with_new_table(text, parent, name, values)
    else:
        edited = _with_changed_keys(text, parent, name, changed)
    data.setdefault(parent, {})[name] = old_values | values
    _require_reads_as(edited, data, parent)
    return edited


def delete_table(text: str, parent: str, name: str) -> str:
    """Tables inside it, such as `[parent.name.env]`, go too."""
    data = tomllib.loads(text)
    if _find_table(data, parent, name) is None:
        return text
    for section in reversed(_sections(text)):  # A cut moves all that comes after it.
        if section.keys[:2] == [parent, name]:
            text = _without_section(text, section)
    document = tomlkit.parse(text)
    if name in document.get(parent, {}):  # It has no header: it is written inline, or with dotted keys.
        del document[parent][name]
        text = tomlkit.dumps(document)
    del data[parent][name]
    _require_reads_as(text, data, parent)
    return text


def delete_key(text: str, parent: str, name: str, key: str) -> str:
    """The table goes with its last key."""
    data = tomllib.loads(text)
    if list(data[parent][name]) == [key]:
        return delete_table(text, parent, name)
    document = tomlkit.parse(text)
    del document[parent][name][key]
    edited = tomlkit.dumps(document)
    del data[parent][name][key]
    _require_reads_as(edited, data, parent)
    return edited


def _find_table(data: dict[str, Any], parent: str, name: str) -> dict[str, Any] | None:
    tables = data.get(parent, {})
    if not isinstance(tables, dict):
        raise ValueError(f"{parent} should be a table")
    table = tables.get(name)
    if not isinstance(table, dict | None):
        raise ValueError(f"{parent}.{name} should be a table")
    return table


def _with_changed_keys(text: str, parent: str, name: str, values: dict[str, Any]) -> str:
    end = _end_of_table(text, parent, name)
    document = tomlkit.parse(text[:end])
    for key, value in values.items():
        document[parent][name][key] = _laid_out(value)
    return tomlkit.dumps(document) + text[end:]


def _with_new_table(text: str, parent: str, name: str, values: dict[str, Any]) -> str:
    document = tomlkit.parse(text)
    tables = document.get(parent)
    if isinstance(tables, InlineTable):  # TOML lets no header add to `parent = {...}`.
        tables[name] = values
        return tomlkit.dumps(document)
    table = {key: _laid_out(value) for key, value in values.items()}
    section = tomlkit.dumps({parent: {name: table}})
    if not text:
        return section
    if not text.endswith("\n"):
        text += "\n"
    return text + "\n" + section


def _without_section(text: str, section: _Section) -> str:
    head = text[: section.start]
    if head.endswith("\n\n"):  # The blank line that `_with_new_table` put above it.
        head = head.removesuffix("\n")
    return head + text[section.end :]


def _end_of_table(text: str, parent: str, name: str) -> int:
    """The end of the text, for a table that has no header of its own."""
    for section in _sections(text):
        if section.keys == [parent, name]:
            return section.end
    return len(text)


def _sections(text: str) -> list[_Section]:
    sections = []
    headers = _headers(text)
    for header, next_header in zip_longest(headers, headers[1:]):
        limit = next_header.start() if next_header else len(text)
        lines = text[header.start() : limit].splitlines(keepends=True)
        # The last line of a multi-line string can look like a comment.
        while _is_blank_or_comment(lines[-1]) and _is_finished("".join(lines[:-1])):
            lines.pop()
        keys = [key.strip().strip("\"'") for key in re.findall(_KEY, header["keys"])]
        sections.append(_Section(keys, start=header.start(), end=header.start() + len("".join(lines))))
    return sections


def _headers(text: str) -> list[re.Match[str]]:
    """A line of a multi-line string or list can look like one. The text before such a line is unfinished."""
    headers = []
    start = 0
    for candidate in _HEADER.finditer(text):
        if _is_finished(text[start : candidate.start()]):
            headers.append(candidate)
            start = candidate.start()
    return headers


def _is_finished(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _is_blank_or_comment(line: str) -> bool:
    content = line.strip()
    return not content or content.startswith("#")


def _laid_out(value: Any) -> Any:
    """A long list is spread over several lines."""
    if not isinstance(value, list) or len(value) <= _LONGEST_ONE_LINE_LIST:
        return value
    array: Array = tomlkit.array()
    for start in range(0, len(value), _ITEMS_A_LINE):
        array.add_line(*value[start : start + _ITEMS_A_LINE], indent="  ")
    array.add_line(indent="")  # For the closing bracket.
    return array


def _require_reads_as(text: str, expected: dict[str, Any], parent: str) -> None:
    refusal = ValueError(f"its {parent} cannot be edited without changing something else")
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise refusal from error
    data.setdefault(parent, {})  # It vanishes from the text with its last table.
    if data != expected:
        raise refusal
