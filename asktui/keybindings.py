"""The one table of actions. Bindings, footer, help and the example keymap all read it. Private to asktui."""

from __future__ import annotations

__all__: list[str] = []

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    Bindings = Mapping[str, Mapping[str, Sequence[str]]]

# Section, then action, then its default keys and what it does.
ACTIONS: dict[str, dict[str, tuple[str, str]]] = {
    "dialog": {
        "up": ("up k ctrl+p", "Move up"),
        "down": ("down j ctrl+n", "Move down"),
        "first": ("home g", "Go to the first row"),
        "last": ("end G", "Go to the last row"),
        "previous": ("shift+tab left h", "Previous question"),
        "next": ("tab right l", "Next question"),
        "confirm": ("enter ctrl+j", "Select, or finish ticking"),
        "toggle": ("space", "Tick or untick"),
        "clear": ("x", "Clear the selection"),
        "other": ("o", "Type your own answer"),
        "note": ("n", "Add or edit a note"),
        "filter": ("/", "Filter the options"),
        "scroll_up": ("pageup ctrl+u", "Scroll up"),
        "scroll_down": ("pagedown ctrl+d", "Scroll down"),
        **{f"pick_{number}": (str(number), f"Pick option {number}") for number in range(1, 10)},
        "peek": ("ctrl+o", "Peek at the screen underneath"),
        "help": ("?", "Show this help"),
        "chat": ("", "Chat about this"),
        "cancel": ("escape", "Cancel"),
    },
    "editor": {
        "confirm": ("enter", "Confirm (in a note, a new line)"),
        "back": ("escape", "Leave the field and keep its text"),
        "newline": ("ctrl+j alt+enter shift+enter", "New line"),
        "left": ("left ctrl+b", "Move left"),
        "right": ("right ctrl+f", "Move right"),
        "up": ("up ctrl+p", "Move up"),
        "down": ("down ctrl+n", "Move down"),
        "word_left": ("alt+b ctrl+left", "Move a word left"),
        "word_right": ("alt+f ctrl+right", "Move a word right"),
        "line_start": ("home ctrl+a", "Go to the start of the line"),
        "line_end": ("end ctrl+e", "Go to the end of the line"),
        "backspace": ("backspace", "Delete to the left"),
        "delete": ("delete ctrl+d", "Delete to the right"),
        "kill_word_left": ("ctrl+w alt+backspace", "Cut a word to the left"),
        "kill_word_right": ("alt+d", "Cut a word to the right"),
        "kill_to_start": ("ctrl+u", "Cut to the start of the line"),
        "kill_to_end": ("ctrl+k", "Cut to the end of the line"),
        "yank": ("ctrl+y", "Put back the last cut"),
        "yank_pop": ("alt+y", "Swap that for an earlier cut"),
        "undo": ("ctrl+_", "Undo"),
        "external": ("ctrl+g", "Edit in $VISUAL or $EDITOR"),
        "previous": ("shift+tab", "Leave, to the previous question"),
        "next": ("tab", "Leave, to the next question"),
    },
}
FIXED_KEYS = {"ctrl+c": "Cancel at once", "ctrl+z": "Suspend"}

# What an unbound key stands in for: terminals, keyboards and input methods differ on these.
_STAND_INS = {
    "ctrl+h": "backspace",
    "shift+backspace": "backspace",
    "ctrl+backspace": "alt+backspace",
    "ctrl+alt+h": "alt+backspace",
    "ctrl+delete": "alt+d",
    "alt+left": "ctrl+left",
    "alt+right": "ctrl+right",
    "\u3000": "space",
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
}


class Keymap:
    """The keys in force: the defaults, under a person's own bindings."""

    def __init__(self, own: Bindings | None = None) -> None:
        self.own: Bindings = own or {}
        self._keys: dict[tuple[str, str], Sequence[str]] = {}
        for section, actions in ACTIONS.items():
            bound = self.own.get(section, {})
            taken = {key for keys in bound.values() for key in keys}
            for action, (defaults, _) in actions.items():
                kept = [key for key in defaults.split() if key not in taken]
                self._keys[section, action] = bound.get(action, kept)
        self._actions = {
            (section, key): action for (section, action), keys in self._keys.items() for key in keys
        }

    def keys(self, section: str, action: str) -> Sequence[str]:
        return self._keys[section, action]

    def action(self, section: str, key: str) -> str | None:
        return self._actions.get((section, key)) or self._actions.get((section, _STAND_INS.get(key, "")))

    def as_toml(self) -> str:
        """A keymap file that spells out every binding."""
        import json

        lines = [
            "# asktui reads keymap.toml beside its config.toml, by default in ~/.config/asktui.",
            "# A list replaces an action's keys, and [] unbinds it. Leave out what you do not change.",
            "# Ctrl+C always cancels, and Ctrl+Z suspends.",
        ]
        for section, actions in ACTIONS.items():
            lines += ["", f"[{section}]"]
            for action, (_, meaning) in actions.items():
                keys = json.dumps(list(self.keys(section, action)), ensure_ascii=False)
                lines.append(f"{f'{action} = {keys}':<50} # {meaning}")
        return "\n".join(lines) + "\n"
