"""One call before the person: its sheet, its draft, and in the end its result."""

from __future__ import annotations

from asktui._answers.sheet import Sheet
from asktui._answers.wording import RESTORED
from asktui._frontends.call import Call, Caller
from asktui._result.model import Result
from asktui._result.transcript import transcript
from asktui._store.drafts import Draft
from asktui._terminal.interrupts import Interrupts


class Presentation:
    def __init__(self, call: Call, interrupts: Interrupts, caller: Caller) -> None:
        self.call, self.interrupts, self.caller = call, interrupts, caller
        self.sheet = Sheet(call.request)
        self.draft = Draft(self.sheet, call.settings.state_dir, call.asked_from)
        self.notices = [RESTORED] * self.draft.restore() + [*call.settings.warnings, *self.draft.warnings]

    def transcript(self, result: Result) -> str:
        settings = self.call.settings
        wanted = settings.transcript and result.status != "error"
        return transcript(self.call.request, result, ascii=settings.ascii) + "\n" if wanted else ""
