"""The config's `[colors]`: a person's own colour for any role."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress

from asktui._model.settings import SETTINGS
from asktui._model.spelling import fold_name, nearest, suggestion
from asktui._ui.view.theme import ROLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._system.config.toml_file import TomlFile

_BASIC = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_NAMES = {name: str(at) for at, name in enumerate((*_BASIC, *(f"bright {name}" for name in _BASIC)))}
_NAMES |= {"grey": "8", "gray": "8", "default": "default"}


def read_colors(file: TomlFile, section: str) -> dict[str, str]:
    colors: dict[str, str] = {}
    if not isinstance(file.table[section], dict):
        file.fault(f'"{section}" is a section; write [colors], and under it accent = "#ff0066"', section)
        return colors
    for name, value in file.table[section].items():
        try:
            if fold_name(name) in map(fold_name, SETTINGS):
                raise ValueError(f"this is a setting, and no role; move it above [{section}]")
            if fold_name(name) not in ROLES:
                raise ValueError(f"unknown role; {suggestion(name, ROLES)}")
            colors[fold_name(name)] = _color(value)
        except ValueError as error:
            file.fault(f"[{section}] {name}: {error}", section, name)
    return colors


def known_colors(sent: Mapping[str, object]) -> dict[str, str]:
    """Those that came with a question from another process."""
    colors = {}
    for role in ROLES:
        with suppress(KeyError, ValueError):
            colors[role] = _color(sent[role])
    return colors


def _color(value: object) -> str:
    """`#rrggbb`, a number up to 255, or `default`."""
    word = fold_name(str(value)[:80]).removeprefix("ansi")
    if re.fullmatch("#[0-9a-f]{6}", word):
        return word
    if re.fullmatch("#[0-9a-f]{3}", word):
        return "#" + "".join(2 * digit for digit in word[1:])
    if re.fullmatch("[0-9]{1,3}", str(value).strip()) and int(word) < 256:
        return str(int(word))
    if named := next((number for name, number in _NAMES.items() if fold_name(name) == word), None):
        return named
    near = f"#{word}" if re.fullmatch("[0-9a-f]{6}", word) else nearest(str(value), _NAMES)
    cure = (
        f'did you mean "{near}"?' if near else 'write one like "#ff0066", a number up to 255, or "bright red"'
    )
    raise ValueError(f'"{str(value)[:80]}" is not a colour; {cure}')
