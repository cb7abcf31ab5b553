"""What covers the question: the help, made from the keys in force, or a message."""

from collections.abc import Iterator, Sequence

from asktui._ui.dialog.targets import HELP
from asktui._ui.modes.overlays import BUTTONS
from asktui._ui.view.canvas import Canvas
from asktui._ui.view.lines import LazyLines, Line, fit, indent, span, wrap, wrap_text
from asktui.keybindings import ACTIONS, FIXED_KEYS, PICKS, Action, Keymap, short_name

_TITLES = {"dialog": "Keys", "editor": "Keys in a text field", "reader": "Keys in the reader"}
_KEY_COLUMN = 22
_LONGEST_KEYS = 29  # Up to here, keys may push their meaning to the right.
_TWO_COLUMNS_FROM = 56


def covering_lines(canvas: Canvas, cells: int, height: int) -> list[Line]:
    dialog = canvas.dialog
    message = dialog.stack[-1].message
    if message:
        lines = wrap_text(message, cells, "warning")
    else:
        first = "reader" if dialog.reading else "dialog"
        lines = _help_lines(dialog.keymap, dialog.warnings, cells, first)
    return canvas.window(HELP, LazyLines(lines, short=True), cells, height)


def _help_lines(keymap: Keymap, warnings: Sequence[str], cells: int, first: str) -> Iterator[Line]:
    for warning in warnings:
        yield from wrap_text(warning, cells, "warning")
        yield []
    others = [section for section in _TITLES if section != first]
    for section in (first, *others):
        if section != first:
            yield []
        yield [("heading", _TITLES[section], None)]
        for keys, meaning, action in _entries(keymap, section):
            yield from _entry_lines(keys, meaning, action, cells)


def _entries(keymap: Keymap, section: str) -> Iterator[tuple[str, str, Action]]:
    """The keys, the meaning and the action of each. The nine digits share one, unless any was rebound."""
    actions = list(ACTIONS[section].values())
    if section == "dialog":
        actions += FIXED_KEYS.values()
    picks_are_digits = all(keymap.keys(pick) == pick.default_keys for pick in PICKS)
    for action in actions:
        if picks_are_digits and action in PICKS:
            if action is PICKS[0]:
                yield "1-9", "Pick an option by its number", action
        elif keymap.keys(action):
            names = [short_name(key) for key in keymap.keys(action)]
            has_sequence = any(" " in name for name in names)
            separator = ", " if has_sequence else " "
            yield separator.join(names), action.meaning, action


def _entry_lines(keys: str, meaning: str, action: Action, cells: int) -> Iterator[Line]:
    button = action if action in BUTTONS else None
    style = "key underline" if button else "key"
    if cells >= _TWO_COLUMNS_FROM and len(keys) <= _LONGEST_KEYS:
        key_column = fit([span(style, keys, button)], max(_KEY_COLUMN, len(keys) + 2))
        yield [*key_column, ("", meaning, button)]
    else:
        rows = wrap([(style, keys, button), ("muted", f"  {meaning}", button)], cells, hang=2)
        yield from indent(rows, [], [("", "  ", None)])
