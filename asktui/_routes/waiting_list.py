"""The inbox's list of what waits, which is itself a dialog."""

from collections.abc import Collection

from asktui._frontends.presentation import Caller, Place, Presentation
from asktui._model.answers.manners import LIST
from asktui._model.answers.sheet import Sheet
from asktui._model.call import Call
from asktui._model.request.request import Option, Question, Request
from asktui._model.settings import Settings
from asktui._model.text import one_line
from asktui._routes.lifecycle import Pending, State, open_questions
from asktui._routes.queue_server import QueueServer
from asktui._routes.showing import present

_LONGEST_QUESTION = 200


def pick_waiting(server: QueueServer, settings: Settings, left: Collection[str]) -> Pending | None:
    """None if the person closes it, or nothing waits any more."""
    waiting = _Waiting(server, left)
    if not (options := waiting.options()):
        return None
    request = Request([Question("Which one next?", options, "ticket", allow_other=False)], "Inbox")
    # Opening a question answers nothing, and that question has a guard of its own.
    call = Call(request, settings.replace(timeout=0, guard=0, bell=False, notify=False), manner=LIST)
    presentation = Presentation(call, server.interrupts, waiting, waiting)
    waiting.sheet = presentation.sheet
    answers = present(presentation, server.terminal).answers
    files = server.spool.find(answers[0].values[0]) if answers and answers[0].values else None
    return Pending(files) if files else None


class _Waiting(Caller, Place):
    """It keeps the list up to date. Rows are only added, so none moves from under a key."""

    check_every = 0.25
    sheet: Sheet

    def __init__(self, server: QueueServer, left: Collection[str]) -> None:
        self._server = server
        self._left = left
        self._gone: dict[str, Option] = {}  # Each row as it will be once its question has gone.
        self._ages: list[int] = []

    def options(self) -> list[Option]:
        rows = dict(self._gone)
        self._ages = []
        for pending in sorted(open_questions(self._server.spool), key=lambda each: each.ticket in self._left):
            facts = pending.summary()
            self._ages.append(facts["seconds"])
            asker = one_line(f"{facts['agent']} in {facts['project']}")
            label = ", ".join(filter(None, (asker, _age(facts["seconds"]), self._whereabouts(pending))))
            asked = one_line(facts["question"])
            if len(asked) > _LONGEST_QUESTION:
                asked = f"{asked[:_LONGEST_QUESTION]}…"
            rows[pending.ticket] = Option(label, pending.ticket, asked)
            self._gone[pending.ticket] = Option(asker, pending.ticket, asked, disabled="no longer waiting")
        return list(rows.values())

    def _whereabouts(self, pending: Pending) -> str:
        if pending.ticket in self._left:
            return "left for later"
        return "open elsewhere" if pending.state() is State.SHOWN else ""

    def still_waiting(self) -> bool:
        self._server.beat()
        if (options := self.options()) != self.sheet.question.options:
            self.sheet.questions = [self.sheet.question.replace(options=options)]
        return bool(self._ages)

    def caption(self, call: Call) -> str:
        return f"{len(self._ages)} waiting, the oldest for {_age(max(self._ages))}" if self._ages else ""


def _age(seconds: int) -> str:
    minutes = seconds // 60
    return f"{minutes // 60} h {minutes % 60} min" if minutes >= 60 else f"{minutes or '<1'} min"
