"""The one way in and out for a call, whichever door it comes through."""

from __future__ import annotations

import os
from collections.abc import Callable
from time import monotonic

from asktui._frontends.presentation import Call
from asktui._model.result.result import Result, Unavailable
from asktui._model.result.result_text import failure, pending, with_warnings
from asktui._model.settings import Settings
from asktui._routes.route import Asked, reach
from asktui._system.terminal.interrupts import Interrupted, Interrupts

POLL_SECONDS = 0.05
SCRIPT_VARIABLE = "ASKTUI_SCRIPT"
Deliver = Callable[[Result], bool]  # False if the result reached nobody.


class OpenCall:
    """A call from the moment that a door has it, until its result has left. Every failure is a result."""

    def __init__(self, call: Call, asked: Asked) -> None:
        self.call, self.asked = call, asked
        self._result: Result | None = None

    @classmethod
    def begin(
        cls, call: Call, interrupts: Interrupts, *, may_draw: bool = True, may_script: bool = True
    ) -> OpenCall:
        """On the process's own terminal, this returns only when the dialog has ended."""
        try:
            if may_script and (script := os.environ.get(SCRIPT_VARIABLE)):
                from asktui._routes.scripted import answer, as_scripted

                call = as_scripted(call)
                return cls(call, answer(call, script, interrupts))
            return cls(call, reach(call, interrupts, may_draw=may_draw))
        except Unavailable as reason:
            return cls(call, Asked(failure("unavailable", str(reason))))
        except Interrupted as interrupted:
            return cls(call, Asked(failure(interrupted.status)))

    @classmethod
    def resume(cls, ticket: str, settings: Settings) -> OpenCall:
        """Raises InvalidRequest for a ticket that is not known."""
        from asktui._routes.tickets import resume

        posted = resume(ticket, settings)
        return cls(posted.call, posted)

    def poll(self) -> Result | None:
        """The result, once there is one. It is kept, since more than one may be waiting for it."""
        if self._result is None and (result := self.asked.poll()):
            self._result = with_warnings(self.call.warned(result), self.asked.warnings)
        return self._result

    def close(self, *, delivered: bool) -> None:
        from asktui._system.store.secrets import sweep

        self._result, settings = self._result or failure("dismissed"), self.call.settings
        self.asked.close(delivered=delivered)
        sweep(settings.state_dir)
        if self.asked.reached and settings.on_close:
            from asktui._routes.alerts import alert

            self.asked.reached = False  # Two that wait for one ticket may both close it.
            alert("on_close", settings.on_close, self.call, self._result.status)

    def wait(self, interrupts: Interrupts, deliver: Deliver, max_wait: float | None = None) -> Result:
        """For doors that block. The result has been handed to `deliver`, once, when this returns."""
        deadline = monotonic() + (float("inf") if max_wait is None else max_wait)
        try:
            while not (result := self.poll()) and monotonic() < deadline:
                interrupts.sleep(POLL_SECONDS)
        except Interrupted as interrupted:
            # An agent's time limit may end an `asktui wait`. The ticket stays good for the next.
            result = self.call.warned(failure(interrupted.status))
            if not self.asked.has_ticket or interrupted.status == "cancelled":
                self._result = result
                self.close(delivered=False)
            deliver(result)
            return result
        if result is None:
            self.asked.detach()
            result = self.call.warned(pending(self.asked.ticket))
        delivered = deliver(result)
        # The question stays for as long as someone holds a ticket that they have yet to use.
        if not (result.status == "pending" if delivered else self.asked.has_ticket):
            self.close(delivered=delivered)
        return result
