"""Keeps input that was not meant for the dialog from answering it."""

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

    def cover(self, now: float) -> None:
        """What is read at this moment was typed during the guard, however long ago that began."""
        if self._seconds:
            self._quiet_at = max(self._quiet_at, now + 1e-6)

    def holds(self, now: float) -> bool:
        return now < self._quiet_at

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
