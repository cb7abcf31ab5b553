"""The one way in and out for a call, whichever door it comes through."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from time import monotonic

from asktui._model.call import Call
from asktui._model.result.result import Result, Unavailable, failure, pending, with_warnings
from asktui._model.settings import Settings
from asktui._model.text import one_line, safe
from asktui._routes.route import Asked, reach
from asktui._system.environment import variable, working_folder
from asktui._system.terminal.interrupts import Interrupted, Interrupts

POLL_SECONDS = 0.05
_LONGEST_FACT = 1000
SCRIPT_VARIABLE = "ASKTUI_SCRIPT"
Deliver = Callable[[Result], bool]  # False if the result reached nobody.


class OpenCall:
    """A call from the moment that a door has it, until its result has left. Every failure is a result."""

    def __init__(self, call: Call, asked: Asked) -> None:
        self.call = call
        self.asked = asked
        self._warnings: list[str] = []
        self._result: Result | None = None

    @classmethod
    def begin(
        cls, call: Call, interrupts: Interrupts, *, may_draw: bool = True, may_script: bool = True
    ) -> OpenCall:
        """Finds the call a route. On the process's own terminal, the dialog opens in `wait`."""
        call = call.replace(folder=call.folder or working_folder())
        if call.request.document:
            call = with_subject(call)
        try:
            if may_script and (script := variable(SCRIPT_VARIABLE)):
                from asktui._routes.scripted import answer, as_scripted

                call = as_scripted(call).with_secrets_kept()
                return cls(call, answer(call, script, interrupts))
            call = call.with_secrets_kept()
            opened = cls(call, reach(call, interrupts, may_draw=may_draw))
        except Unavailable as reason:
            return cls(call, Asked(failure("unavailable", str(reason))))
        except Interrupted as interrupted:
            return cls(call, Asked(failure(interrupted.status)))
        if call.settings.on_open:
            opened._warnings = _alert("on_open", call.settings.on_open, call)
        return opened

    @classmethod
    def resume(cls, ticket: str, settings: Settings) -> OpenCall:
        """Raises InvalidRequest for a ticket that is not known."""
        from asktui._routes.tickets import resume

        posted = resume(ticket, settings)
        return cls(posted.call, posted)

    def poll(self) -> Result | None:
        """The result, once there is one. It is kept, since more than one may be waiting for it."""
        if self._result is None and (result := self.asked.poll()):
            self._result = with_warnings(self.call.warned(result), self._warnings)
        return self._result

    def close(self, *, delivered: bool) -> None:
        from asktui._system.store.pictures import sweep_pictures
        from asktui._system.store.secrets import sweep

        settings = self.call.settings
        self._result = self._result or failure("dismissed")
        self.asked.close(delivered=delivered)
        sweep(settings.state_dir)
        sweep_pictures(settings.state_dir)
        if self.asked.reached and settings.on_close:
            self.asked.reached = False  # Two that wait for one ticket may both close it.
            _alert("on_close", settings.on_close, self.call, self._result.status)

    def wait(self, interrupts: Interrupts, deliver: Deliver, max_wait: float | None = None) -> Result:
        """For doors that block. The result has been handed to `deliver`, once, when this returns."""
        self.asked.show()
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
        is_held = result.status == "pending" if delivered else self.asked.has_ticket
        if not is_held:
            self.close(delivered=delivered)
        return result


def with_subject(call: Call) -> Call:
    from asktui._agents.table import agent_in_charge
    from asktui._system.store.series import subject_of

    assert call.request.document
    subject = subject_of(call.request.document, call.folder)
    return call.replace(subject=subject, reviewed_agent=call.agent or agent_in_charge())


def _alert(setting: str, command: Sequence[str], call: Call, status: str = "") -> list[str]:
    """Starts the person's own command, and does not wait for it. Gives a warning if it cannot be started."""
    from asktui._agents.table import name_of_caller, title_of
    from asktui._system.programs import start_apart

    facts = {
        "ASKTUI_QUESTION": call.request.questions[0].question,
        "ASKTUI_AGENT": title_of(name_of_caller(call.agent)),
        "ASKTUI_PROJECT": call.project,
        "ASKTUI_STATUS": status,
    }
    try:
        start_apart(command, {name: safe(one_line(text[:_LONGEST_FACT])) for name, text in facts.items()})
    except Unavailable as reason:
        return [f"{setting}: {reason}"]
    return []
