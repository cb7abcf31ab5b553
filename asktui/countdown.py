"""The idle countdown. It is handed the time, and never reads a clock. Private to asktui."""

__all__: list[str] = []

FIELD_PATIENCE = 60.0
_NEVER = float("inf")


class Countdown:
    """Runs for `seconds` after the person last did anything. With 0 seconds it is off."""

    def __init__(self, seconds: float, now: float) -> None:
        self.seconds = seconds
        self._runs_from = now

    def restart(self, now: float, *, typing: bool = False) -> None:
        """Someone in a field may be thinking, so they get a minute before the count begins."""
        self._runs_from = now + FIELD_PATIENCE if typing else now

    def put_off(self, since: float) -> None:
        """The person was at another dialog then."""
        self._runs_from = max(self._runs_from, since)

    def hold(self) -> None:
        """Pause until the next restart."""
        self._runs_from = _NEVER

    def paused(self, now: float) -> bool:
        return now < self._runs_from

    def seconds_left(self, now: float) -> int:
        """Rounded up, as shown."""
        whole, fraction = divmod(self._time_left(now), 1)
        return max(0, int(whole) + 1 if fraction else int(whole))

    def expired(self, now: float) -> bool:
        return self.seconds > 0 and not self.paused(now) and self.seconds_left(now) == 0

    def next_change(self, now: float) -> float | None:
        """When what it shows will next differ."""
        if not self.seconds or self._runs_from == _NEVER:
            return None
        if self.paused(now):
            return self._runs_from
        if self.expired(now):
            return now
        fraction = self._time_left(now) % 1
        return now + (fraction or 1.0)

    def _time_left(self, now: float) -> float:
        """To the microsecond, so that times that differ only by float error count as equal."""
        elapsed = max(0.0, now - self._runs_from)
        return round(self.seconds - elapsed, 6)
