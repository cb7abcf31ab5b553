"""`asktui inbox`: answers other processes' questions on this terminal."""

import os
import signal
from collections.abc import Mapping

from asktui._config.settings import load_settings
from asktui._frontends.call import Call
from asktui._queues.server import QueueServer, asker
from asktui._routes.tty import check_free
from asktui._store.spool import INBOX_LOCK, Pending, Spool
from asktui._terminal.device import Terminal
from asktui._terminal.interrupts import Interrupts
from asktui._terminal.line_reader import LineReader
from asktui._text import safe

_POLL = 0.1


class _Inbox(QueueServer):
    def description(self) -> str:
        who = f"From {asker(self._current[1])}" if self._current else ""
        return ", ".join(filter(None, (who, super().description())))

    def announce(self, call: Call) -> None:
        self._terminal.write(f"\n{safe(asker(call))}:\n")

    def in_panes(self) -> list[Pending]:
        return [pending for pending in self.spool.open_questions() if pending.queue]

    def take_from_panes(self) -> None:
        for pending in self.in_panes():
            pending.mark("moved")

    def serve(self, state_dir: str) -> None:
        terminal, reader = self._terminal, LineReader(self._terminal.descriptor)
        lock = self.spool.folder.share(INBOX_LOCK)
        # Whoever starts an inbox while a pane is open has probably not found that pane.
        self.take_from_panes()
        said = ""
        while not self.stopped:
            if self.show_next():
                said = ""
                continue
            if (status := self._idle_line()) != said:
                self.spool.sweep()
                terminal.read_lines(echo=False)
                terminal.write(f"\n{status}\n")
                said = status
            if reader.line(_POLL, self._interrupts.descriptor) is not None:
                self.take_from_panes()
            self._interrupts.take()
            if not self.spool.folder.has(INBOX_LOCK):  # Cleaners of /tmp remove old files.
                os.close(lock)
                self.spool = Spool(state_dir)
                lock = self.spool.folder.share(INBOX_LOCK)

    def _idle_line(self) -> str:
        if count := len(self.in_panes()):
            return f"Open in a pane elsewhere: {count}. Press Enter to answer here instead."
        return "Waiting for questions. Ctrl+C quits."


def serve_inbox(interrupts: Interrupts, flags: Mapping[str, object]) -> None:
    """Returns when the person or a signal closes it. Raises Unavailable or OSError if it cannot open."""
    settings = load_settings(flags)
    terminal = Terminal.find()
    check_free(terminal, insist=True)
    inbox = _Inbox(
        Spool(settings.state_dir), None, terminal, interrupts, {**flags, "state_dir": settings.state_dir}
    )
    signal.signal(signal.SIGTSTP, signal.SIG_IGN)  # A stopped inbox would take questions, and show none.
    try:
        inbox.serve(settings.state_dir)
    except EOFError:
        return
    finally:
        terminal.leave()
