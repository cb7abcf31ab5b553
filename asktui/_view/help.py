"""The help page, made from the keys in force."""

from __future__ import annotations

from asktui._view.footer import short_name
from asktui._view.lines import fit, indent, span, wrap, wrap_text
from asktui.keybindings import ACTIONS, FIXED_KEYS, Keymap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from asktui._view.lines import Line

_TITLES = {"dialog": "Keys", "editor": "Keys in a text field"}
_KEY_COLUMN = 22


def help_lines(keymap: Keymap, warnings: Sequence[str], cells: int) -> Iterator[Line]:
    for warning in warnings:
        yield from wrap_text(warning, cells, "warning")
        yield []
    for section, title in _TITLES.items():
        if section != "dialog":
            yield []
        yield [("heading", title, None)]
        for keys, meaning in _entries(keymap, section):
            if cells >= 2 * _KEY_COLUMN + 12 and len(keys) < _KEY_COLUMN + 8:
                yield [*fit([span("key", keys)], max(_KEY_COLUMN, len(keys) + 2)), ("", meaning, None)]
            else:
                rows = wrap([("key", keys + "  ", None), ("muted", meaning, None)], cells, hang=2)
                yield from indent(rows, [], [("", "  ", None)])


def _entries(keymap: Keymap, section: str) -> Iterator[tuple[str, str]]:
    digits = all(list(keymap.keys("dialog", f"pick_{n}")) == [str(n)] for n in range(1, 10))
    for action, (_, meaning) in ACTIONS[section].items():
        keys = keymap.keys(section, action)
        if digits and action == "pick_1":
            yield "1-9", "Pick an option by its number"
        elif keys and not (digits and action.startswith("pick_")):
            yield " ".join(map(short_name, keys)), meaning
    if section == "dialog":
        yield from FIXED_KEYS.items()
