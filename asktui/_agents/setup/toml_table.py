"""Change one table, `[parent.name]`, of a TOML file and nothing else. Faults are ValueErrors.

To tomlkit, the comment above a table is the end of the table before it: it would be deleted with
that one, or parted from its own by a new key. So the table's lines are found here first.
"""

import re
import tomllib
from typing import Any

import tomlkit
from tomlkit.items import Array, InlineTable

_KEY = r"""[ \t]*(?:[\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*"""
_HEADER = re.compile(rf"^[ \t]*\[\[?({_KEY}(?:\.{_KEY})*)\]\]?[ \t]*(?:#.*)?\r?$", re.MULTILINE)
_ITEMS_A_LINE = 4


def find(config: dict[str, Any], parent: str, name: str) -> dict[str, Any] | None:
    tables = config.get(parent, {})
    if not isinstance(tables, dict):
        raise ValueError(f"{parent} should be a table")
    table = tables.get(name)
    if not isinstance(table, dict | None):
        raise ValueError(f"{parent}.{name} should be a table")
    return table


def update(text: str, parent: str, name: str, values: dict[str, Any]) -> str:
    """Keys of the table that `values` does not name are kept."""
    config = tomllib.loads(text)
    table = find(config, parent, name)
    changed = {key: value for key, value in values.items() if (table or {}).get(key) != value}
    if not changed:
        return text

    end = next((end for keys, _, end in _sections(text) if keys == [parent, name]), len(text))
    document = tomlkit.parse(text[:end])
    if table is not None:
        for key, value in changed.items():
            document[parent][name][key] = _laid_out(value)
        edited = tomlkit.dumps(document) + text[end:]
    elif isinstance(tables := document.get(parent), InlineTable):
        tables[name] = values
        edited = tomlkit.dumps(document)
    else:
        gap = "" if not text else "\n" if text.endswith("\n") else "\n\n"
        edited = text + gap + tomlkit.dumps({parent: {name: {k: _laid_out(v) for k, v in values.items()}}})

    config.setdefault(parent, {})[name] = (table or {}) | values
    return _checked(edited, config, parent)


def delete(text: str, parent: str, name: str) -> str:
    config = tomllib.loads(text)
    if find(config, parent, name) is None:
        return text
    for keys, start, end in reversed(_sections(text)):
        if keys[:2] == [parent, name]:
            head = text[:start]
            text = (head[:-1] if head.endswith("\n\n") else head) + text[end:]
    document = tomlkit.parse(text)
    if name in document.get(parent, {}):  # Written inline, or with dotted keys.
        del document[parent][name]
        text = tomlkit.dumps(document)
    del config[parent][name]
    return _checked(text, config, parent)


def delete_key(text: str, parent: str, name: str, key: str) -> str:
    """The table goes with its last key."""
    config = tomllib.loads(text)
    if config[parent][name].keys() == {key}:
        return delete(text, parent, name)
    document = tomlkit.parse(text)
    del document[parent][name][key]
    del config[parent][name][key]
    return _checked(tomlkit.dumps(document), config, parent)


def _sections(text: str) -> list[tuple[list[str], int, int]]:
    """Each table's keys, and its span without the comments and blank lines at its end."""
    headers = list(_HEADER.finditer(text))
    sections = []
    for header, limit in zip(headers, [*(h.start() for h in headers[1:]), len(text)], strict=False):
        lines = text[header.start() : limit].splitlines(keepends=True)
        while lines[-1].strip()[:1] in ("", "#"):
            lines.pop()
        keys = [key.strip().strip("\"'") for key in re.findall(_KEY, header[1])]
        sections.append((keys, header.start(), header.start() + sum(map(len, lines))))
    return sections


def _laid_out(value: Any) -> Any:
    if not isinstance(value, list) or len(value) <= 2 * _ITEMS_A_LINE:
        return value
    array: Array = tomlkit.array()
    for start in range(0, len(value), _ITEMS_A_LINE):
        array.add_line(*value[start : start + _ITEMS_A_LINE], indent="  ")
    array.add_line(indent="")
    return array


def _checked(text: str, expected: dict[str, Any], parent: str) -> str:
    """An edit of text is only trusted once it reads back as what was meant."""
    try:
        intact = {parent: {}} | tomllib.loads(text) == expected
    except tomllib.TOMLDecodeError:
        intact = False
    if not intact:
        raise ValueError(f"its {parent} cannot be edited without changing something else")
    return text
