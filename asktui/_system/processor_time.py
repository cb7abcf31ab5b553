"""A deadline for Markdown and highlighting, whose regular expressions can run for minutes on odd input."""

from __future__ import annotations

import gc
import time
from collections.abc import Callable

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from typing import TypeVar

    T = TypeVar("T")
else:
    import _signal as signal  # The same, without the enums that are slow to make.

_PER_FRAME = 0.2  # Seconds.
_AGAIN = 0.02


class OutOfTime(BaseException):
    """Not an Exception, so that no library mistakes it for one of its own."""


class ProcessorBudget:
    """Processor time, so that a busy machine does not change what is drawn.

    Only a signal can interrupt a regular expression, and only on the main thread. That is one reason
    why `asktui.ask` runs the dialog in a process of its own.
    """

    def __init__(self) -> None:
        self.refill()

    def refill(self) -> None:
        self._left = _PER_FRAME

    def spend(self, work: Callable[[], T]) -> T:
        """Raises TimeoutError if the work takes more than this frame has left."""
        if self._left <= 0:
            raise TimeoutError
        # In a large program, one collection of garbage could use up the time of a harmless text.
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return self._under_timer(work)
        except OutOfTime:
            raise TimeoutError from None
        finally:
            if was_collecting:
                gc.enable()

    def _under_timer(self, work: Callable[[], T]) -> T:
        try:
            previous = signal.signal(signal.SIGVTALRM, _interrupt)
        except ValueError:  # A replay, off the main thread.
            return work()
        started = time.thread_time()
        try:
            try:
                # It repeats, since Python drops an exception that lands in a finalizer.
                signal.setitimer(signal.ITIMER_VIRTUAL, self._left, _AGAIN)
                return work()
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)  # The signal may have cut the first attempt short.
            signal.signal(signal.SIGVTALRM, previous or signal.SIG_DFL)
            self._left -= time.thread_time() - started


def _interrupt(*_: object) -> None:
    raise OutOfTime
