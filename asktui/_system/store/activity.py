"""When a key was last pressed in any dialog of this state folder. Someone who answers one is not away."""

from __future__ import annotations

import time

from asktui._system.store.spool import spool_of

_NAME = "activity.lock"


class Activity:
    """Without a usable folder, each dialog knows only of its own keys."""

    def __init__(self, state_dir: str) -> None:
        self._state_dir = state_dir
        self._known = self._stamp(touch=False)

    def note(self) -> None:
        self._known = self._stamp(touch=True)

    def seconds_since_another(self) -> float | None:
        """None unless another dialog has had a key since this was last asked."""
        known = self._known
        self._known = self._stamp(touch=False)
        if self._known is None or self._known == known:
            return None
        return max(0.0, time.time() - self._known)

    def _stamp(self, *, touch: bool) -> float | None:
        try:
            folder = spool_of(self._state_dir).folder
            if touch:
                folder.share(_NAME).touch()
            return folder.stamp(_NAME)
        except OSError:
            return None
