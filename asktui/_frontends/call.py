"""One request on its way to a person: the call, who waits for it, and its time before the person."""

import os
from collections.abc import Sequence

from asktui._answers.sheet import Sheet
from asktui._answers.wording import COMES_BACK, RESTORED, WITHDRAWN
from asktui._config.setting_table import Settings
from asktui._record import Record
from asktui._request.model import Request
from asktui._result.model import Result
from asktui._result.text import with_warnings
from asktui._store.drafts import Draft
from asktui._terminal.interrupts import Interrupts
from asktui._text import one_line, safe


class Call(Record):
    request: Request
    settings: Settings
    warnings: Sequence[str] = ()  # About the request, for its sender.
    agent: str = ""
    folder: str = ""  # Where it was asked from, if not here.
    sent: Sequence[object] = ()  # The questions as they came, for whoever collects a ticket.

    @property
    def asked_from(self) -> str:
        try:
            return self.folder or os.getcwd()
        except OSError:
            return "?"

    @property
    def asker(self) -> str:
        return one_line(f"{self.agent} in {os.path.basename(self.folder.rstrip('/')) or self.folder}")

    def warned(self, result: Result) -> Result:
        """The result, led by what was wrong with this call's request and settings."""
        return with_warnings(result, [*self.warnings, *self.settings.warnings])


class Caller:
    """Who waits for the answer, as the dialog sees it. This one is the dialog's own process."""

    is_remote = False
    check_every: float | None = None
    ticket = ""

    def still_waiting(self) -> bool:
        return True

    def hand_over(self, result: Result) -> None:
        """Raises OSError if the result cannot be stored for it."""

    def let_go(self) -> None:
        """Another may show the question now."""

    def description(self) -> str:
        return ""

    def conversation(self) -> str:
        """What a peek should show, where the terminal's own screen is not the conversation."""
        return ""

    def history(self) -> str:
        """The conversation as plain text, as far back as it can be had, for the reader."""
        return ""

    def make_room(self, rows: int | None) -> None:
        """The dialog would like so many rows, or with None, the whole screen."""


class Presentation:
    """A call with its sheet and its draft."""

    def __init__(self, call: Call, interrupts: Interrupts, caller: Caller) -> None:
        self.call, self.interrupts, self.caller = call, interrupts, caller
        self.sheet = Sheet(call.request)
        self.draft = Draft(self.sheet, call.settings.state_dir, call.asked_from, caller.ticket)
        restored = [RESTORED] * self.draft.restore()
        self.notices = [*restored, *self.editor_notice, *call.settings.warnings, *self.draft.warnings]

    @property
    def editor_notice(self) -> list[str]:
        path = self.draft.editor_file
        return [f"Your editor was closed. Open {path} in it again to recover unsaved text."] if path else []

    def last_round(self) -> str:
        """The document as the person last saw it, if it has changed since."""
        if not (document := self.call.request.document):
            return ""
        from asktui._store.rounds import last_round

        return last_round(self.call.settings.state_dir, self.call.asked_from, document)

    def keep_round(self, result: Result) -> None:
        """Only once the person has had their say. Until then, they compare with the round before."""
        if (document := self.call.request.document) and result.answers:
            from asktui._store.rounds import keep_round

            keep_round(self.call.settings.state_dir, self.call.asked_from, document)

    def withdraw(self) -> str:
        """The question is no longer this dialog's. Returns the notice that stays on its screen."""
        self.draft.settle("dismissed", delivered=False)
        self.caller.let_go()
        return f"{WITHDRAWN} {COMES_BACK}" if self.draft.is_kept else WITHDRAWN

    def transcript(self, result: Result) -> str:
        from asktui._result.transcript import transcript

        settings = self.call.settings
        wanted = settings.transcript and result.status != "error"
        lines = (
            [transcript(self.call.request, result, self.sheet.unsent(), ascii=settings.ascii)]
            if wanted
            else []
        )
        lines += map(safe, self.editor_notice) if result.status == "dismissed" else ()
        return "".join(f"{line}\n" for line in lines)
