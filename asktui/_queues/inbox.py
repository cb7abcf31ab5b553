"""`asktui inbox`: answers other processes' questions on this terminal."""

import os
import signal
from collections.abc import Mapping

from asktui._config.settings import load_settings
from asktui._frontends.call import Call
from asktui._queues.server import QueueServer
from asktui._routes.tty import check_free
from asktui._store.folder import Lock, unusable
from asktui._store.spool import INBOX_LOCK, Pending
from asktui._terminal.device import Terminal
from asktui._terminal.interrupts import Interrupts
from asktui._terminal.line_reader import LineReader
from asktui._text import safe

_POLL = 0.1


class _Inbox(QueueServer):
    name = ""

    def take_locks(self) -> list[Lock]:
        self.name = self.name or f"inbox-{os.urandom(4).hex()}.lock"
        return [self.spool.folder.share(name) for name in (self.name, INBOX_LOCK)]

    def is_ours(self, pending: Pending) -> bool:
        return pending.queue is None and pending.taker in ("", self.name)

    def origin(self, call: Call) -> str:
        return ", ".join(filter(None, (f"From {call.asker}", super().origin(call))))

    def announce(self, call: Call) -> None:
        self.terminal.write(f"\n{safe(call.asker)}:\n")

    def serve(self) -> None:
        terminal, reader = self.terminal, LineReader(self.terminal.descriptor)
        terminal.read_lines(echo=False)
        self.reopen()
        # Whoever starts an inbox while a question is open elsewhere has probably not found it, or
        # is not there.
        self._take_all()
        said = ""
        while not self.stopped:
            self.beat()
            if self.show_next():
                terminal.read_lines(echo=False)
                said = ""
                continue
            if (status := self._idle_line()) != said:
                self.spool.sweep()
                terminal.write(f"\n{status}\n")
                said = status
            if reader.line(_POLL, self.interrupts.descriptor) is not None:
                self._take_all()
            self.interrupts.take()
            if not self.spool.folder.has(INBOX_LOCK):
                self.spool.was_deleted()  # Lets whoever is deleting the folder finish.
                self.reopen()

    def _take_all(self) -> None:
        try:
            for pending in self.spool.open_questions():
                pending.mark("moved", self.name)
        except OSError as error:
            self.terminal.write(safe(f"\nNo question can be taken: {unusable(self._state_dir, error)}.\n"))

    def _idle_line(self) -> str:
        if elsewhere := [
            each for each in self.spool.open_questions() if each.showing or not self.is_ours(each)
        ]:
            place = "in a pane elsewhere" if any(each.queue for each in elsewhere) else "in another inbox"
            return f"Open {place}: {len(elsewhere)}. Press Enter to answer here instead."
        return "Waiting for questions. Ctrl+C quits."


def serve_inbox(interrupts: Interrupts, flags: Mapping[str, object]) -> None:
    """Returns when the person or a signal closes it. Raises Unavailable or OSError if it cannot open."""
    settings = load_settings(flags)
    terminal = Terminal.find()
    check_free(terminal, insist=True)
    inbox = _Inbox(None, terminal, interrupts, settings.state_dir, flags)
    signal.signal(signal.SIGTSTP, signal.SIG_IGN)  # A stopped inbox would take questions, and show none.
    try:
        inbox.serve()
    except EOFError:
        return
    finally:
        terminal.leave()
