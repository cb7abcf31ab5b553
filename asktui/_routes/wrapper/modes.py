"""The terminal modes that an agent and a dialog may each want their own way."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import NamedTuple

# Each is named for how it differs from a fresh terminal.
APPLICATION_CURSOR_KEYS = "application cursor keys"
APPLICATION_KEYPAD = "application keypad"
BRACKETED_PASTE = "bracketed paste"
CURSOR_HIDDEN = "cursor hidden"
CURSOR_SHAPE = "cursor shape"
FOCUS_REPORTS = "focus reports"
G0_DRAWS_LINES = "G0 draws lines"  # A terminal has two character sets, and uses G0 unless it is shifted.
G1_DRAWS_LINES = "G1 draws lines"
IN_FRAME = "in a frame"  # Synchronized output: the terminal shows nothing new until the frame ends.
INSERTING = "inserting"
MODIFY_OTHER_KEYS = "modifyOtherKeys"
MOUSE = "mouse"
MOUSE_FORMAT = "mouse format"
NO_WRAP = "no wrap"
SHIFTED_TO_G1 = "shifted to G1"

CHARACTER_SETS = (G0_DRAWS_LINES, G1_DRAWS_LINES, SHIFTED_TO_G1)

# By their number in `CSI ? NUMBER h`, which sets one, and `CSI ? NUMBER l`, which resets it.
_PRIVATE = {
    1: APPLICATION_CURSOR_KEYS,
    7: NO_WRAP,
    25: CURSOR_HIDDEN,
    1004: FOCUS_REPORTS,
    2004: BRACKETED_PASTE,
    2026: IN_FRAME,
    **dict.fromkeys((9, 1000, 1001, 1002, 1003), MOUSE),
    **dict.fromkeys((1005, 1006, 1015, 1016), MOUSE_FORMAT),
}
_SET_WHEN_FRESH = (7, 25)
_DEEPEST_KEY_STACK = 16


class Switch(NamedTuple):
    """The sequences that make a mode differ from a fresh terminal's, and that undo it."""

    on: str
    off: str


HIDE_CURSOR = Switch("\x1b[?25l", "\x1b[?25h")
START_FRAME = Switch("\x1b[?2026h", "\x1b[?2026l")
STOP_WRAPPING = Switch("\x1b[?7l", "\x1b[?7h")
_NO_SWITCH = Switch("", "")


class Modes(dict[str, Switch]):
    """Only those that differ from a fresh terminal's."""

    def put(self, name: str, differs: bool, on: str, off: str) -> None:
        if differs:
            self[name] = Switch(on, off)
        else:
            self.pop(name, None)

    def put_private(self, number: int, is_set: bool) -> bool:
        """False if it is not one that is kept here."""
        name = _PRIVATE.get(number)
        if name is None:
            return False
        setting = f"\x1b[?{number}h"
        resetting = f"\x1b[?{number}l"
        if name in (MOUSE, MOUSE_FORMAT):
            self._put_in_group(name, is_set, Switch(setting, resetting))
        elif number in _SET_WHEN_FRESH:
            self.put(name, not is_set, resetting, setting)
        else:
            self.put(name, is_set, setting, resetting)
        return True

    def _put_in_group(self, group: str, is_set: bool, member: Switch) -> None:
        """Terminals differ on whether a group's members add up, so all are kept, in the order they came."""
        before = self.get(group, _NO_SWITCH)
        if is_set:
            on = before.on.replace(member.on, "") + member.on
            off = member.off + before.off.replace(member.off, "")
            self[group] = Switch(on, off)
        # Resetting any kind of mouse report ends them all, but a format is ended only by its own number.
        elif group == MOUSE or member.off in before.off:
            self.pop(group, None)

    def only(self, names: Collection[str]) -> Modes:
        return Modes({name: switch for name, switch in self.items() if name in names})

    def without(self, names: Collection[str]) -> Modes:
        return Modes({name: switch for name, switch in self.items() if name not in names})

    def switch_to(self, wanted: Mapping[str, Switch]) -> str:
        """What to write to a terminal that has these modes, so that it has those."""
        undoing = [switch.off for name, switch in self.items() if wanted.get(name) != switch]
        setting = [switch.on for name, switch in wanted.items() if self.get(name) != switch]
        return "".join(undoing + setting)


class KeyStack(list[int]):
    """One screen's flags of the kitty keyboard protocol. The first are those that it started with."""

    def push(self, flags: int) -> None:
        self.append(flags)
        del self[1:-_DEEPEST_KEY_STACK]

    def drop(self, count: int) -> None:
        del self[-count:]
        if not self:
            self.append(0)

    def change(self, flags: int, how: int) -> None:
        if how == 2:
            self[-1] |= flags
        elif how == 3:
            self[-1] &= ~flags
        else:
            self[-1] = flags

    def switch_to(self, wanted: list[int]) -> str:
        """From [0, 1, 5] to [0, 7], say, it pops two and pushes 7."""
        kept = 0
        while kept < min(len(self), len(wanted)) and self[kept] == wanted[kept]:
            kept += 1
        kept = max(kept, 1)
        parts = []
        if len(self) > kept:
            parts.append(f"\x1b[<{len(self) - kept}u")
        if self[0] != wanted[0]:
            parts.append(f"\x1b[={wanted[0]};1u")
        parts += [f"\x1b[>{flags}u" for flags in wanted[kept:]]
        return "".join(parts)


class KeyStacks(NamedTuple):
    main: KeyStack
    alternate: KeyStack
