"""Keeps input that was not meant for the dialog from answering it."""

from __future__ import annotations

_LONG_AGO = float("-inf")


class Guard:
    """Holds input back until the keyboard has been quiet, as the person may be typing elsewhere."""

    def __init__(self, seconds: float, now: float) -> None:
        self.seconds = seconds
        self._focused_at = _LONG_AGO
        self._dropped = False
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
        if self.holds(now):
            self._quiet_at, self._dropped = now + self.seconds, True
        return not self.holds(now)

    def focus(self, now: float) -> None:
        self._focused_at = now

    def just_focused(self, now: float) -> bool:
        return now - self._focused_at < self.seconds

    def dropping_until(self, now: float) -> float | None:
        """While the person should be told that a key was dropped, the time when that ends."""
        return self._quiet_at if self._dropped and self.holds(now) else None
