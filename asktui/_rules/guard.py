"""Keeps input that was not meant for the dialog from answering it."""

from __future__ import annotations

from asktui._events import Mouse

DOUBLE_CLICK = 0.35
_LONG_AGO = float("-inf")


class Guard:
    """Drops input until the keyboard has been quiet, as the person may be typing elsewhere."""

    def __init__(self, seconds: float, now: float) -> None:
        self._seconds = seconds
        self._focused_at = _LONG_AGO
        self._dropped = False
        self.arm(now)

    def arm(self, now: float) -> None:
        self._quiet_at = now + self._seconds

    def admits(self, now: float) -> bool:
        if now >= self._quiet_at:
            return True
        self._quiet_at, self._dropped = now + self._seconds, True
        return False

    def lift(self) -> None:
        self._quiet_at = _LONG_AGO

    def focus(self, now: float) -> None:
        self._focused_at = now

    def just_focused(self, now: float) -> bool:
        return now - self._focused_at < self._seconds

    def dropping_until(self, now: float) -> float | None:
        """While the person should be told that a key was dropped, the time when that ends."""
        return self._quiet_at if self._dropped and now < self._quiet_at else None


class Clicks:
    """A click is a press and a release in one cell, and not the second half of a double click."""

    def __init__(self, double_click: float) -> None:
        self._double_click = double_click
        self._pressed: Mouse | None = None
        self._last = (_LONG_AGO, 0, 0)

    def press(self, mouse: Mouse, now: float) -> None:
        then, x, y = self._last
        repeated = now - then < self._double_click and mouse.y == y and abs(mouse.x - x) <= 1
        self._pressed = None if repeated else mouse
        self._last = (now, mouse.x, mouse.y)

    def spoil(self) -> None:
        self._pressed = None

    def completes(self, mouse: Mouse) -> bool:
        pressed, self._pressed = self._pressed, None
        return pressed is not None and (pressed.x, pressed.y) == (mouse.x, mouse.y)
