"""Mouse reports become taps and turns of the wheel."""

from asktui._dialog.guard import Guard
from asktui._dialog.targets import Target
from asktui._events import Mouse
from asktui._record import Record

DOUBLE_CLICK = 0.35
_WAYS = {"wheel_up": -1, "wheel_down": 1}


class Tap(Record):
    target: Target | None
    column: int  # Cells into the target.


class Wheel(Record):
    target: Target | None
    way: int


class Pointer:
    """A tap is a press and a release in one cell: no double click, and none that brings focus."""

    def __init__(self, guard: Guard, double_click: float) -> None:
        self._guard, self._double_click = guard, double_click
        self._pressed: tuple[int, int] | None = None
        self._last = (float("-inf"), 0, 0)

    def read(self, mouse: Mouse, target: Target | None, column: int, now: float) -> Mouse | Tap | Wheel:
        """The report itself, where it means nothing yet."""
        cell, pressed, self._pressed = (mouse.x, mouse.y), self._pressed, None
        if mouse.kind in _WAYS:
            return Wheel(target, _WAYS[mouse.kind])
        # Terminals report the focus before the press or after it.
        focusing = self._guard.just_focused(now)
        if mouse.kind == "press":
            then, x, y = self._last
            repeated = now - then < self._double_click and mouse.y == y and abs(mouse.x - x) <= 1
            self._pressed, self._last = None if repeated or focusing else cell, (now, *cell)
        return Tap(target, column) if mouse.kind == "release" and pressed == cell and not focusing else mouse
