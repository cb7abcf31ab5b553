"""What runs under an agent's lines in `asktui run`: it serves that wrapper's queue until it is empty."""

from __future__ import annotations

import json

from asktui._frontends.call import Presentation
from asktui._queues.pane import PaneServer
from asktui._result.model import Result
from asktui._routes.wrappers import TO_WRAPPER
from asktui._store.folder import Lock
from asktui._terminal.device import Terminal
from asktui._terminal.interrupts import Interrupts


class _Under(PaneServer):
    def take_locks(self) -> list[Lock]:
        return [self.spool.folder.share(f"{self.queue}.lock")]

    def conversation(self) -> str:
        self._tell(peek=True)
        return ""

    def leave_transcript(self, presentation: Presentation, result: Result) -> None:
        """The screen is the agent's, so text that was not sent is shown when the agent has ended."""
        if presentation.call.settings.transcript:
            for text in presentation.sheet.unsent():
                self._tell(unsent=[text[:10_000]])

    def _tell(self, **said: object) -> None:
        self.terminal.write(f"{TO_WRAPPER}{json.dumps(said)}\a")


def serve_under(interrupts: Interrupts, state_dir: str, queue: str) -> None:
    _Under(queue, Terminal.find(), interrupts, state_dir, {}).serve()
