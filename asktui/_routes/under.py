"""What runs under an agent's lines in `asktui run`: it serves that wrapper's queue until it is empty."""

from __future__ import annotations

import json
import os
import select

from asktui._frontends.presentation import Presentation
from asktui._model.result.result import Result
from asktui._routes.pane_server import PaneServer
from asktui._routes.wrappers import TO_WRAPPER
from asktui._system.store.folder import Lock
from asktui._system.terminal.device import Terminal
from asktui._system.terminal.interrupts import Interrupts

_REPLY_SECONDS = 2.0


class _Under(PaneServer):
    replies: int | None = None  # A pipe from the wrapper. One that started before an upgrade may give none.

    def take_locks(self) -> list[Lock]:
        return [self.spool.folder.share(f"{self.queue}.lock")]

    def conversation(self) -> str:
        self._tell(peek=True)
        return ""

    def history(self) -> str:
        return self._ask(history=True)

    def make_room(self, rows: int | None) -> None:
        self._ask(room=rows)

    def leave_transcript(self, presentation: Presentation, result: Result) -> None:
        """The screen is the agent's, so text that was not sent is shown when the agent has ended."""
        if presentation.call.settings.transcript:
            for text in presentation.sheet.unsent():
                self._tell(unsent=[text[:10_000]])

    def _tell(self, **said: object) -> None:
        self.terminal.write(f"{TO_WRAPPER}{json.dumps(said)}\a")

    def _ask(self, **said: object) -> str:
        """Waits for the wrapper's reply, which ends in a NUL."""
        if (pipe := self.replies) is None:
            return ""
        while select.select([pipe], [], [], 0)[0] and os.read(pipe, 1 << 16):
            pass  # A reply that came too late.
        self._tell(**said)
        reply = b""
        while not reply.endswith(b"\0"):
            if not (select.select([pipe], [], [], _REPLY_SECONDS)[0] and (more := os.read(pipe, 1 << 16))):
                return ""
            reply += more
        return reply[:-1].decode(errors="replace")


def serve_under(interrupts: Interrupts, state_dir: str, queue: str, replies: str = "") -> None:
    server = _Under(queue, Terminal.find(), interrupts, state_dir, {})
    if replies:
        server.replies = int(replies)
        os.set_inheritable(server.replies, False)
    server.serve()
