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

_NAMED_COLORS = {
    "black": "0",
    "red": "1",
    "green": "2",
    "yellow": "3",
    "blue": "4",
    "magenta": "5",
    "cyan": "6",
    "white": "7",
    "bright black": "8",
    "bright red": "9",
    "bright green": "10",
    "bright yellow": "11",
    "bright blue": "12",
    "bright magenta": "13",
    "bright cyan": "14",
    "bright white": "15",
    "grey": "8",
    "gray": "8",
    "default": "default",
}
_LONGEST_QUOTE = 80


def read_colors(file: TomlFile, section: str) -> dict[str, str]:
    """The colour of each role that has one. A faulty entry is reported and left out."""
    table = file.table[section]
    if not isinstance(table, dict):
        file.fault(f'"{section}" is a section; write [colors], and under it accent = "#ff0066"', section)
        return {}
    colors = {}
    for name, value in table.items():
        try:
            role = _role(name, section)
            colors[role] = _color(value)
        except ValueError as error:
            file.fault(f"[{section}] {name}: {error}", section, name)
    return colors


def known_colors(sent: Mapping[str, object]) -> dict[str, str]:
    """The valid ones among those that came with a question from another process."""
    colors = {}
    for role in ROLES:
        if role in sent:
            with suppress(ValueError):
                colors[role] = _color(sent[role])
    return colors


def _role(name: str, section: str) -> str:
    role = fold_name(name)
    if any(role == fold_name(setting) for setting in SETTINGS):
        raise ValueError(f"this is a setting, and no role; move it above [{section}]")
    if role not in ROLES:
        raise ValueError(f"unknown role; {suggestion(name, ROLES)}")
    return role


def _color(value: object) -> str:
    """In one of three forms: `#rrggbb`, a number up to 255, or `default`."""
    written = str(value)
    shortened = written[:_LONGEST_QUOTE]
    word = fold_name(shortened).removeprefix("ansi")
    if re.fullmatch("#[0-9a-f]{6}", word):
        return word
    if re.fullmatch("#[0-9a-f]{3}", word):
        return "#" + "".join(digit + digit for digit in word.removeprefix("#"))
    # As it was written, since folding would make 1 of -1.
    if re.fullmatch("[0-9]{1,3}", written.strip()) and int(word) <= 255:
        return str(int(word))
    for name, color in _NAMED_COLORS.items():
        if fold_name(name) == word:
            return color
    raise ValueError(f'"{shortened}" is not a colour; {_cure(written, word)}')


def _cure(written: str, word: str) -> str:
    if re.fullmatch("[0-9a-f]{6}", word):
        return f'did you mean "#{word}"?'
    if name := nearest(written, _NAMED_COLORS):
        return f'did you mean "{name}"?'
    return 'write one like "#ff0066", a number up to 255, or "bright red"'
