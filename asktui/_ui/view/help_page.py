"""The help page, made from the keys in force."""

from collections.abc import Iterator, Sequence

from asktui._ui.modes.overlays import BUTTONS
from asktui._ui.view.lines import Line, fit, indent, span, wrap, wrap_text
from asktui.keybindings import ACTIONS, FIXED_KEYS, PICKS, Action, Keymap, short_name

_TITLES = {"dialog": "Keys", "editor": "Keys in a text field", "reader": "Keys in the reader"}
_KEY_COLUMN = 22


def help_lines(keymap: Keymap, warnings: Sequence[str], cells: int, first: str) -> Iterator[Line]:
    for warning in warnings:
        yield from wrap_text(warning, cells, "warning")
        yield []
    for section, title in ({first: ""} | _TITLES).items():
        if section != first:
            yield []
        yield [("heading", title, None)]
        for keys, meaning, action in _entries(keymap, section):
            button = action if action in BUTTONS else None
            style = "key underline" if button else "key"
            if cells >= 2 * _KEY_COLUMN + 12 and len(keys) < _KEY_COLUMN + 8:
                yield [
                    *fit([span(style, keys, button)], max(_KEY_COLUMN, len(keys) + 2)),
                    ("", meaning, button),
                ]
            else:
                rows = wrap([(style, keys, button), ("muted", f"  {meaning}", button)], cells, hang=2)
                yield from indent(rows, [], [("", "  ", None)])


def _entries(keymap: Keymap, section: str) -> Iterator[tuple[str, str, Action]]:
    digits = all(keymap.keys(pick) == pick.default_keys for pick in PICKS)
    for action in [*ACTIONS[section].values(), *(FIXED_KEYS.values() if section == "dialog" else ())]:
        if digits and action is PICKS[0]:
            yield "1-9", "Pick an option by its number", action
        elif keymap.keys(action) and not (digits and action in PICKS):
            keys = [*map(short_name, keymap.keys(action))]
            yield (", " if " " in "".join(keys) else " ").join(keys), action.meaning, action
