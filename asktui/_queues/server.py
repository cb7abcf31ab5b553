"""The showing side of a pending question, which the pane and the inbox share."""

import os
from collections.abc import Mapping

from asktui._frontends.call import Call, Caller, Presentation
from asktui._frontends.present import present
from asktui._result.model import Result
from asktui._result.text import failure
from asktui._routes.envelope import unseal
from asktui._store.spool import Pending, Spool
from asktui._terminal.device import Terminal
from asktui._terminal.interrupts import Interrupts
from asktui._text import one_line


class QueueServer(Caller):
    """Shows the questions of one queue, oldest first. The inbox's queue is None.

    To the dialog, it stands for the caller.
    """

    is_remote = True
    check_every = 0.1

    def __init__(
        self,
        spool: Spool,
        queue: str | None,
        terminal: Terminal,
        interrupts: Interrupts,
        flags: Mapping[str, object],
    ) -> None:
        self.spool, self._queue = spool, queue
        self._terminal, self._interrupts, self._flags = terminal, interrupts, flags
        self._current: tuple[Pending, Call] | None = None

    @property
    def stopped(self) -> bool:
        return bool(self._interrupts.status) or self._terminal.gone

    def waiting(self) -> list[Pending]:
        return [pending for pending in self.spool.open_questions() if pending.queue == self._queue]

    def show_next(self) -> bool:
        """False if there was none to show."""
        for pending in self.waiting():
            try:
                if not pending.claim():
                    continue
                self._show(pending)
            except (ValueError, OSError) as error:
                self._deliver(pending, failure("error", f"the pending question cannot be shown: {error}"))
            finally:
                self._current = None
                pending.let_go()
            return True
        return False

    def announce(self, call: Call) -> None:
        """Called before a question opens."""

    def still_waiting(self) -> bool:
        return self._current is not None and self._current[0].open and self._current[0].queue == self._queue

    def description(self) -> str:
        behind = sum(not pending.showing for pending in self.waiting())
        return f"{behind} more waiting" if behind else ""

    def _show(self, pending: Pending) -> None:
        call = unseal(pending.question(), self._flags)
        self._current = (pending, call)
        pending.mark("started")
        self.announce(call)
        presentation = Presentation(call, self._interrupts, self)
        result = present(presentation, self._terminal)
        delivered = self._deliver(pending, result)
        presentation.draft.settle(result.status, delivered=delivered)
        self._terminal.write(presentation.transcript(result if delivered else failure("dismissed")))
        if result.status == self._interrupts.status == "cancelled":
            self._interrupts.status = None  # In plain lines Ctrl+C is a signal, for this question alone.

    def _deliver(self, pending: Pending, result: Result) -> bool:
        # A dialog that was merely closed leaves no result: another may show it, or its caller concludes.
        if result.status == "dismissed":
            return False
        try:
            return pending.wanted and pending.answer(result)
        except OSError:
            pending.remove()  # Or it would be asked again and again. Its draft stays.
            return False


def asker(call: Call) -> str:
    return one_line(f"{call.agent} in {os.path.basename(call.folder.rstrip('/')) or call.folder}")
