"""A call's time before the person: its sheet, its draft, who waits for it, and where it is shown."""

from __future__ import annotations

import time
from collections.abc import Sequence
from functools import partial

from asktui._model.answers.wording import COMES_BACK, RESTORED, SECRETS_AGAIN, WITHDRAWN
from asktui._model.call import Call
from asktui._model.result.result import Ending, Result
from asktui._model.text import safe
from asktui._system.store.drafts import Draft
from asktui._system.store.folder import exists, home
from asktui._system.terminal.interrupts import Interrupts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._frontends.earlier_rounds import EarlierRounds
    from asktui._model.result.attaching import Attaching
    from asktui._system.store.chats import Chat
    from asktui._ui.dialog.dialog import Dialog


class Caller:
    """Who waits for the answer, as the dialog sees it. This one is the dialog's own process."""

    is_remote = False
    check_every: float | None = None  # Seconds between calls of `still_waiting`.
    ticket = ""

    def still_waiting(self) -> bool:
        return True

    def hand_over(self, result: Result) -> None:
        """Raises OSError if the result cannot be stored for it."""

    def let_go(self) -> None:
        """Another may show the question now."""


class Place:
    """Where the dialog is shown. This one is the caller's own terminal, which needs none of this."""

    can_wait = False  # The person may leave a question for later.

    def caption(self, call: Call) -> str:
        """Who asks and what else waits, where that is not obvious."""
        return ""

    def begin_peek(self) -> str:
        """What to show, where the terminal's own screen is not the conversation."""
        return ""

    def end_peek(self) -> None:
        pass

    def conversation(self) -> str:
        """As plain text, as far back as it can be had, for the reader."""
        return ""

    def cuts_a_sentence(self) -> bool:
        """Whether the agent's prompt holds a line that was not sent."""
        return False

    def give_back_strays(self, presentation: Presentation) -> None:
        """The dialog has closed, and the agent has no answer yet."""

    def make_room(self, rows: int | None) -> None:
        """So many rows, or with None the whole screen. When it returns, the terminal has its new size."""


class Presentation:
    def __init__(self, call: Call, interrupts: Interrupts, caller: Caller, place: Place) -> None:
        self.call = call
        self.interrupts = interrupts
        self.caller = caller
        self.place = place
        self.sheet = call.blank_sheet()
        self.sheet.can_wait = place.can_wait
        self.sheet.cuts_a_sentence = place.cuts_a_sentence()
        self.draft = Draft(self.sheet, call.settings.state_dir, call.folder, caller.ticket)
        self.notices: list[str] = []
        self.dialog: Dialog | None = None  # The last that showed it on the full screen.
        self._rounds: EarlierRounds | None = None

    def restore(self) -> None:
        """Puts back what was entered earlier, and says so."""
        sheet = self.sheet
        if sheet.request.document:
            from asktui._frontends.earlier_rounds import EarlierRounds

            self._rounds = EarlierRounds(self.call, sheet, self.draft)
        has_draft = self.draft.restore()
        if self._go_on_after_chat(has_draft) or has_draft:
            from asktui._model.answers.restoring import go_to_lost_secret

            if sheet.anything_entered or sheet.stray or sheet.put_away:
                self.notices.append(RESTORED)
            if go_to_lost_secret(sheet, was_typed=sheet.had_secret):
                self.notices.append(SECRETS_AGAIN)
        if self._rounds:
            self.notices += self._rounds.take_unsent()
        self.notices += [*self.editor_notice, *self.call.settings.warnings, *self.draft.warnings]

    def _go_on_after_chat(self, has_draft: bool) -> bool:
        """A draft of this very request is newer, or the same."""
        were_chats = exists(self.call.settings.state_dir, "chats") or exists(home(), "chats")
        if not (self.call.manner.remembers and were_chats):
            return False
        chat = self._chat()
        replies = chat.replies_for(self.sheet)
        comments = chat.comments_for(self.sheet)
        if not (replies or comments):
            return False
        if not has_draft:
            from asktui._model.answers.restoring import go_to_unanswered, restore

            for index, reply in replies.items():
                restore(self.sheet, index, reply)
            self.sheet.remarks.comments = comments
            go_to_unanswered(self.sheet)
            self.draft.save()
        chat.forget()
        return True

    def _chat(self) -> Chat:
        from asktui._agents.table import name_of_caller
        from asktui._system.store.chats import Chat

        return Chat(self.call.settings.state_dir, name_of_caller(self.call.agent), self.call.folder)

    @property
    def editor_notice(self) -> list[str]:
        path = self.sheet.editor_file
        return [f"Your editor was closed. Open {path} in it again to recover unsaved text."] if path else []

    @property
    def warnings(self) -> list[str]:
        """For the caller."""
        return [*self.draft.warnings, *(self._rounds.warnings if self._rounds else ())]

    def keep_for_next_request(self, result: Result) -> None:
        if result.status == "chat" and self.call.manner.talks:
            self._chat().keep(self.sheet)
        if self._rounds:
            self._rounds.keep(result)

    def step_aside(self) -> str:
        """The question is no longer this dialog's, which is still open. Returns what to tell the person."""
        self.draft.save(last=True)
        self.draft.let_go()
        self.caller.let_go()
        return f"{WITHDRAWN} {COMES_BACK}" if self.draft.is_kept else WITHDRAWN

    def transcript(self, result: Result) -> str:
        from asktui._model.result.transcript import transcript

        settings = self.call.settings
        lines = []
        if settings.transcript and result.status != "error":
            lines.append(transcript(self.call.request, result, self.sheet.unsent(), ascii=settings.ascii))
        if result.status == "dismissed":
            lines += map(safe, self.editor_notice)
        return "".join(f"{line}\n" for line in lines)


def attaching(call: Call) -> Attaching:
    """For any text that leaves the dialog, where a picture's mark would mean nothing."""
    from asktui._model.result.attaching import Attaching
    from asktui._system.store.pictures import hand_out

    return Attaching(partial(hand_out, call.settings.state_dir))


def result_of(call: Call, ending: Ending) -> Result:
    """Raises OSError if a secret's file cannot be written."""
    from asktui._model.result.result_text import conclude

    if any(question.secret_file for question in call.request.questions):
        from asktui._system.store.secrets import put_in_files

        ending = put_in_files(ending, call.request, call.settings.state_dir)
    pictures = attaching(call)
    result = conclude(call.request, pictures.with_paths(call.request, ending))
    return result.replace(attachments=pictures.attachments, warnings=pictures.warnings)


def add_to_history(call: Call, result: Result, unsent: Sequence[str]) -> None:
    if not call.settings.history:
        return
    from asktui._agents.table import name_of_caller, title_of
    from asktui._model.result.history_entry import entry_of
    from asktui._system.store import history_files

    entry = {
        "time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "agent": title_of(name_of_caller(call.agent)),
        "project": call.project,
        "folder": call.folder,
        **entry_of(call.request, result, unsent),
    }
    history_files.add(entry, call.settings.state_dir)
