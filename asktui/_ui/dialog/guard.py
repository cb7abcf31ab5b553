"""Keeps keys and clicks that were not meant for the dialog from answering it."""

from __future__ import annotations

from asktui._model.keys import Mouse
from asktui._model.record import Record
from asktui._ui.dialog.targets import Target

_LONG_AGO = float("-inf")


class Guard:
    """Holds input back until the keyboard has been quiet, as the person may be typing elsewhere."""

    def __init__(self, seconds: float, now: float) -> None:
        self.seconds = seconds
        self._focused_at = _LONG_AGO
        self._dropped = False
        self.held_last_input = False
        self.arm(now)

    def arm(self, now: float) -> None:
        self._quiet_at = now + self.seconds

    def cover(self, now: float) -> None:
        """What is read at this moment was typed during the guard, however long ago that began."""
        if self.seconds:
            self._quiet_at = max(self._quiet_at, now + 1e-6)

    def holds(self, now: float) -> bool:
        return now < self._quiet_at

    def admits(self, now: float) -> bool:
        """What it does not admit prolongs it."""
        self.held_last_input = self.holds(now)
        if self.holds(now):
            self.arm(now)
            self._dropped = True
        return not self.holds(now)

    def focus(self, now: float) -> None:
        self._focused_at = now

    def just_focused(self, now: float) -> bool:
        return now - self._focused_at < self.seconds

    def dropping_until(self, now: float) -> float | None:
        """While the person should be told that a key was dropped, the time when that ends."""
        return self._quiet_at if self._dropped and self.holds(now) else None


class OpenGuard(Guard):
    """For a dialog that the person has opened. It holds nothing back, but words are still no commands."""

    def holds(self, now: float) -> bool:
        return False


DOUBLE_CLICK = 0.35
_WAYS = {"wheel_up": -1, "wheel_down": 1}


class Tap(Record):
    target: Target | None
    column: int  # Cells into the target.


class Wheel(Record):
    target: Target | None
    way: int


class _Press(Record):
    at: float
    x: int
    y: int


class Pointer:
    """A tap is a press and a release in one cell: no double click, and none that brings focus."""

    def __init__(self, guard: Guard, double_click: float) -> None:
        self._guard = guard
        self._double_click = double_click
        self._pressed: tuple[int, int] | None = None  # The cell where a release would now make a tap.
        self._last_press = _Press(_LONG_AGO, 0, 0)

    def read(self, mouse: Mouse, target: Target | None, column: int, now: float) -> Mouse | Tap | Wheel:
        """The report itself, where it means nothing yet."""
        cell = (mouse.x, mouse.y)
        pressed = self._pressed
        self._pressed = None
        if mouse.kind in _WAYS:
            return Wheel(target, _WAYS[mouse.kind])
        # Terminals report the focus before the press or after it.
        brings_focus = self._guard.just_focused(now)
        if mouse.kind == "press":
            if not brings_focus and not self._is_second_click(mouse, now):
                self._pressed = cell
            self._last_press = _Press(now, mouse.x, mouse.y)
        elif mouse.kind == "release" and pressed == cell and not brings_focus:
            return Tap(target, column)
        return mouse

    def _is_second_click(self, mouse: Mouse, now: float) -> bool:
        last = self._last_press
        is_near = mouse.y == last.y and abs(mouse.x - last.x) <= 1
        return is_near and now - last.at < self._double_click
