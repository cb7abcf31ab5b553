"""One request on its way to a person: the call, who waits for it, and its time before the person."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence

from asktui._model.answers.manners import ASK, Manner
from asktui._model.answers.sheet import Sheet
from asktui._model.answers.wording import COMES_BACK, RESTORED, SECRETS_AGAIN, WITHDRAWN
from asktui._model.record import Record
from asktui._model.request.request import Request
from asktui._model.result.result import Ending, Result
from asktui._model.result.result_text import conclude, with_warnings
from asktui._model.settings import Settings
from asktui._model.text import one_line, safe
from asktui._system.store.drafts import Draft
from asktui._system.store.folder import project_of
from asktui._system.terminal.interrupts import Interrupts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from asktui._system.store.chats import Chat


class Call(Record):
    request: Request
    settings: Settings
    warnings: Sequence[str] = ()  # About the request, for its sender.
    agent: str = ""
    folder: str = ""  # Where it was asked from, if not here.
    sent: Sequence[object] = ()  # The questions as they came, for whoever collects a ticket.
    manner: Manner = ASK

    def __init__(self, *values: Any, **named: Any) -> None:
        super().__init__(*values, **named)
        if self.settings.secret_files:
            questions = tuple(each.replace(secret_file=each.secret) for each in self.request.questions)
            vars(self)["request"] = self.request.replace(questions=questions)

    @property
    def asked_by(self) -> str:
        if self.agent:
            return self.agent
        from asktui._agents.table import AGENTS
        from asktui._system.processes import name_of_process

        traces = (agent.title for agent in AGENTS.values() if any(map(os.environ.get, agent.variables)))
        return (
            os.environ.get("ASKTUI_AGENT") or next(traces, "") or name_of_process(os.getppid()) or "A program"
        )

    @property
    def asked_from(self) -> str:
        try:
            return self.folder or os.getcwd()
        except OSError:
            return "?"

    @property
    def asker(self) -> str:
        return one_line(f"{self.agent} in {project_of(self.folder)}")

    def remember(self, result: Result, unsent: Sequence[str]) -> None:
        if self.settings.history:
            from asktui._model.result.history_entry import entry_of
            from asktui._system.store import history_files as history

            when = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
            origin = {
                "agent": self.asked_by,
                "project": project_of(self.asked_from),
                "folder": self.asked_from,
            }
            entry = {"time": when, **origin, **entry_of(self.request, result, unsent)}
            history.add(entry, self.settings.state_dir)

    def concluded(self, ending: Ending) -> Result:
        """Raises OSError if a secret's file cannot be written."""
        if any(question.secret_file for question in self.request.questions):
            from asktui._system.store.secrets import put_in_files

            ending = put_in_files(ending, self.request, self.settings.state_dir)
        return conclude(self.request, ending)

    def warned(self, result: Result) -> Result:
        """The result, led by what was wrong with this call's request and settings."""
        return with_warnings(result, [*self.warnings, *self.settings.warnings])


class Caller:
    """Who waits for the answer, as the dialog sees it. This one is the dialog's own process."""

    is_remote = False
    check_every: float | None = None
    ticket = ""
    can_wait = False  # The person may leave the question for later.

    def still_waiting(self) -> bool:
        return True

    def outlives_server(self) -> bool:
        """Whether it goes on waiting when whoever shows it has gone."""
        return False

    def hand_over(self, result: Result) -> None:
        """Raises OSError if the result cannot be stored for it."""

    def let_go(self) -> None:
        """Another may show the question now."""

    def description(self) -> str:
        return ""

    def labels(self) -> dict[str, str]:
        """What tells this question from others, to a host that gets many."""
        return {}

    def conversation(self) -> str:
        """What a peek should show, where the terminal's own screen is not the conversation."""
        return ""

    def peek_ended(self) -> None:
        pass

    def history(self) -> str:
        """The conversation as plain text, as far back as it can be had, for the reader."""
        return ""

    def make_room(self, rows: int | None) -> None:
        """The dialog would like so many rows, or with None, the whole screen."""


class Presentation:
    """A call with its sheet and its draft."""

    def __init__(self, call: Call, interrupts: Interrupts, caller: Caller) -> None:
        self.call, self.interrupts, self.caller = call, interrupts, caller
        self.sheet = Sheet(call.request, call.manner)
        self.sheet.can_wait = caller.can_wait
        self.draft = Draft(self.sheet, call.settings.state_dir, call.asked_from, caller.ticket)
        has_draft = self.draft.restore()
        goes_on, sheet = self._go_on_after_chat(has_draft) or has_draft, self.sheet
        restored = [RESTORED] * bool(goes_on and (sheet.anything_entered or sheet.stray or sheet.put_away))
        if goes_on:
            from asktui._model.answers.restoring import go_to_lost_secret

            restored += [SECRETS_AGAIN] * go_to_lost_secret(sheet, was_typed=self.draft.had_secret)
        self.notices = [*restored, *self.editor_notice, *call.settings.warnings, *self.draft.warnings]

    def _go_on_after_chat(self, has_draft: bool) -> bool:
        """A draft of this very request is newer, or the same."""
        if not (
            self.call.manner.remembers and os.path.isdir(os.path.join(self.call.settings.state_dir, "chats"))
        ):
            return False
        chat = self._chat()
        replies, comments = chat.replies_for(self.sheet), chat.comments_for(self.sheet)
        if not (replies or comments):
            return False
        if not has_draft:
            from asktui._model.answers.restoring import go_to_unanswered, restore

            for index, reply in replies.items():
                restore(self.sheet, index, reply)
            self.sheet.comments = comments
            go_to_unanswered(self.sheet)
            self.draft.save()
        chat.forget()
        return True

    def _chat(self) -> Chat:
        from asktui._system.store.chats import Chat

        return Chat(self.call.settings.state_dir, self.call.asked_by, self.call.asked_from)

    @property
    def editor_notice(self) -> list[str]:
        path = self.draft.editor_file
        return [f"Your editor was closed. Open {path} in it again to recover unsaved text."] if path else []

    def last_round(self) -> str:
        """The document as the person last saw it, if it has changed since."""
        if not (document := self.call.request.document):
            return ""
        from asktui._system.store.rounds import last_round

        return last_round(self.call.settings.state_dir, self.call.asked_from, document)

    def keep(self, result: Result) -> None:
        """What the agent's next request will need. It may come as soon as this result is handed over."""
        (self.draft.discard if result.status == "cancelled" else self.draft.save)()
        if result.status == "chat" and self.call.manner.talks:
            self._chat().keep(self.sheet)
        # Only once the person has had their say. Until then, they compare with the round before.
        if (document := self.call.request.document) and result.answers:
            from asktui._system.store.rounds import keep_round

            keep_round(self.call.settings.state_dir, self.call.asked_from, document)

    def take_back(self, result: Result) -> None:
        """It reached nobody."""
        if any(answer.secret_file for answer in result.answers):
            from asktui._system.store.secrets import take_back

            take_back(result, self.call.settings.state_dir)

    def withdraw(self) -> str:
        """The question is no longer this dialog's. Returns the notice that stays on its screen."""
        self.draft.settle("dismissed", delivered=False)
        self.caller.let_go()
        return f"{WITHDRAWN} {COMES_BACK}" if self.draft.is_kept else WITHDRAWN

    def transcript(self, result: Result) -> str:
        from asktui._model.result.transcript import transcript

        settings = self.call.settings
        wanted = settings.transcript and result.status != "error"
        lines = (
            [transcript(self.call.request, result, self.sheet.unsent(), ascii=settings.ascii)]
            if wanted
            else []
        )
        lines += map(safe, self.editor_notice) if result.status == "dismissed" else ()
        return "".join(f"{line}\n" for line in lines)
