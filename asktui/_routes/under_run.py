"""The route through the `asktui run` that the caller is under, and what runs under the agent's lines."""

from __future__ import annotations

import json

from asktui._frontends.presentation import Presentation, attaching
from asktui._model.answers.strays import as_one_text, forget_strays, unused_strays
from asktui._model.result.result import Result, Unavailable
from asktui._model.settings import Settings
from asktui._model.text import clip, one_line, safe
from asktui._routes.panes import PaneRoute, PaneServer
from asktui._routes.posted import open_spool
from asktui._routes.wrappers import RUN_VARIABLE, TO_WRAPPER, own_wrapper
from asktui._system.descriptors import keep_from_children, read_within
from asktui._system.environment import variable
from asktui._system.store.folder import Lock
from asktui._system.terminal.interrupts import Interrupts

_REPLY_SECONDS = 2.0
_NOTICE_SECONDS = 4.0
_LONGEST_UNSENT = 10_000
_PART = 8000  # Characters. JSON may make twelve of one.


class UnderRun(PaneRoute):
    name = "run"

    def place(self, settings: Settings) -> str:
        if not (name := own_wrapper(open_spool(settings).folder)):
            raise Unavailable("not under `asktui run`")
        return name

    def queue(self, settings: Settings) -> str:
        return f"run-{self.place(settings)}"

    def start(self, command: list[str], settings: Settings) -> None:
        """The wrapper starts the dialog itself, once the person is not typing."""
        if not open_spool(settings).folder.ring(f"{self.queue(settings)}.fifo", b"."):
            raise Unavailable("it has ended")


def is_under_run(settings: Settings) -> bool:
    """The variable is enough, even where a sandbox or another state folder hides the wrapper."""
    if variable(RUN_VARIABLE):
        return True
    try:
        UnderRun().place(settings)
    except Unavailable:
        return False
    return True


class Under(PaneServer):
    """It tells the wrapper what it needs by a private sequence on its terminal, and hears back on a pipe."""

    def __init__(self, queue: str, interrupts: Interrupts, state_dir: str, replies: int) -> None:
        super().__init__(queue, interrupts, state_dir)
        self._replies = replies
        self._not_pasted = ""  # A stray line that the person has yet to be told of.

    def take_lock(self) -> Lock:
        return self.spool.folder.share(f"{self.queue}.lock")  # With the wrapper.

    def begin_peek(self) -> str:
        self._tell(peek=True)
        return ""

    def conversation(self) -> str:
        return self._ask(history=True)

    def make_room(self, rows: int | None) -> None:
        self._ask(room=rows)

    def cuts_a_sentence(self) -> bool:
        return self._ask(holds_line=True) == "true"

    def give_back_strays(self, presentation: Presentation) -> None:
        sheet = presentation.sheet
        self._not_pasted = ""
        lines = unused_strays(sheet)
        if not lines or self.terminal.gone or self.interrupts.status == "dismissed":
            return
        text = attaching(presentation.call).text(as_one_text(lines))
        if len(text) <= _LONGEST_UNSENT and self.paste(text):
            forget_strays(sheet, lines)
        else:
            self._not_pasted = text

    def leave_transcript(self, presentation: Presentation, result: Result) -> None:
        """The screen is the agent's, so text that was not sent is shown when the agent has ended."""
        if presentation.call.settings.transcript:
            for text in presentation.sheet.unsent():
                self.print_at_the_end(text)
        if self._not_pasted:
            self._say_not_pasted()

    def paste(self, text: str) -> bool:
        """Into the agent's prompt."""
        self._tell_in_parts(text)
        return self._ask(paste=True) == "true"

    def paste_on_leaving(self, text: str) -> bool:
        self._tell_in_parts(text)
        return self._ask(paste_on_leaving=True) == "true"

    def _tell_in_parts(self, text: str) -> None:
        """The wrapper drops a very long sequence."""
        for start in range(0, len(text), _PART):
            self._tell(part=text[start : start + _PART])

    def print_at_the_end(self, text: str) -> None:
        self._tell(unsent=[text[:_LONGEST_UNSENT]])

    def _say_not_pasted(self) -> None:
        """Once the agent has its answer, so that only the person waits."""
        text = clip(safe(one_line(self._not_pasted)), 200, "...")
        self._not_pasted = ""
        self.terminal.write(f"Not sent, and it could not be pasted into the agent's prompt:\n{text}\n")
        self.terminal.write("Press any key.\n")
        self.terminal.pass_everything()
        self.terminal.readable(_NOTICE_SECONDS)
        self.terminal.leave()

    def _tell(self, **said: object) -> None:
        self.terminal.write(f"{TO_WRAPPER}{json.dumps(said)}\a")

    def _ask(self, **said: object) -> str:
        """Waits for the wrapper's reply, which ends in a NUL."""
        while read_within(self._replies, 0):
            pass  # A reply that came too late.
        self._tell(**said)
        reply = b""
        while not reply.endswith(b"\0"):
            more = read_within(self._replies, _REPLY_SECONDS)
            if not more:
                return ""
            reply += more
        return reply[:-1].decode(errors="replace")


def serve_under(interrupts: Interrupts, state_dir: str, queue: str, replies: str) -> None:
    """The command `_under`, which the wrapper starts on its second pty."""
    keep_from_children(int(replies))
    Under(queue, interrupts, state_dir, int(replies)).serve()
