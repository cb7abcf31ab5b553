"""The terminal modes that an agent and a dialog may each want their own way."""

from __future__ import annotations

from collections.abc import Mapping

# Within a group, one mode replaces the others.
_MOUSE, _MOUSE_FORMAT = (9, 1000, 1001, 1002, 1003), (1005, 1006, 1015, 1016)
_PRIVATE = {
    **dict.fromkeys(_MOUSE, "mouse"),
    **dict.fromkeys(_MOUSE_FORMAT, "mouse format"),
    1: "cursor keys",
    7: "wrap",
    25: "cursor",
    1004: "focus",
    2004: "paste",
    2026: "frame",
}
_ON_BY_DEFAULT = (7, 25)
_DEEPEST_KEY_STACK = 16


class Modes(dict[str, tuple[str, str]]):
    """Those that differ from a fresh terminal's, each with the sequences that set and undo it."""

    def put(self, name: str, differs: bool, on: str, off: str) -> None:
        if differs:
            self[name] = (on, off)
        else:
            self.pop(name, None)

    def put_private(self, number: int, on: bool) -> bool:
        """False if it is not one that is kept here."""
        name = _PRIVATE.get(number)
        if name is None:
            return False
        setting, undoing = (f"\x1b[?{number}{letter}" for letter in ("hl" if on else "lh"))
        before = self.get(name, ("", ""))
        # Terminals differ on whether a group's members add up, so each is said again.
        if name.startswith("mouse"):
            if not on and name == "mouse format" and setting not in before[1]:
                return True
            setting, undoing = (
                before[0].replace(setting, "") + setting,
                undoing + before[1].replace(undoing, ""),
            )
        self.put(name, on != (number in _ON_BY_DEFAULT), setting, undoing)
        return True

    def switch_to(self, wanted: Mapping[str, tuple[str, str]]) -> str:
        undo = (off for name, (on, off) in self.items() if wanted.get(name) != (on, off))
        return "".join([*undo, *(on for name, (on, off) in wanted.items() if self.get(name) != (on, off))])


class KeyStack(list[int]):
    """One screen's flags of the kitty keyboard protocol, above the flags that it started with."""

    def act(self, sign: str, numbers: list[int]) -> None:
        if sign == ">":
            self.append(numbers[0])
            del self[1:-_DEEPEST_KEY_STACK]
        elif sign == "<":
            count = numbers[0] or 1
            self[:] = self[:-count] or [0]
        else:
            how = numbers[1] if len(numbers) > 1 else 1
            self[-1] = {2: self[-1] | numbers[0], 3: self[-1] & ~numbers[0]}.get(how, numbers[0])

    def switch_to(self, wanted: list[int]) -> str:
        same = next(
            (at for at, pair in enumerate(zip(self, wanted, strict=False)) if pair[0] != pair[1]),
            min(len(self), len(wanted)),
        )
        pops = len(self) - max(same, 1)
        parts = [f"\x1b[<{pops}u"] * (pops > 0) + [f"\x1b[={wanted[0]};1u"] * (same == 0)
        return "".join(parts + [f"\x1b[>{flags}u" for flags in wanted[max(same, 1) :]])
