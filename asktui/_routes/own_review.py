"""The review that the person opens with a key under `asktui run`. Its comments go into the agent's prompt.

The uncommitted work and the conversation are two reviews, each with its own draft. Tab leaves one for the
other, and ending either ends both.
"""

from __future__ import annotations

from asktui._frontends.presentation import Caller, Presentation, add_to_history, result_of
from asktui._model.answers.manners import OWN_REVIEW
from asktui._model.call import Call
from asktui._model.request.document import checked
from asktui._model.request.request import CONVERSATION, Document, Question, Request
from asktui._model.result.result import Result
from asktui._model.result.result_text import comment_lines
from asktui._model.text import safe
from asktui._routes.calls import with_subject
from asktui._routes.showing import go_on_presenting
from asktui._routes.under_run import Under
from asktui._system.config.loading import load_settings
from asktui._system.descriptors import keep_from_children
from asktui._system.environment import checkout_root, go_to_folder, working_folder
from asktui._system.git import NothingToReview, read_git
from asktui._system.terminal.interrupts import Interrupts

# Plain lines have no reader, and ask this under the text.
_QUESTION = Question("What do you want to tell the agent about this?", id="comment")
_NOT_PASTED = (
    "Nothing was typed, since this program takes no paste just now. Your comments are kept: the same key "
    "shows them again, and they are printed when the program ends. Press any key."
)


class _Person(Caller):
    """Nobody waits for this review, but the caption has to tell of questions that come meanwhile."""

    is_remote = True
    check_every = 0.25


class _OwnReview(Under):
    def __init__(self, queue: str, interrupts: Interrupts, state_dir: str, replies: int, agent: str) -> None:
        super().__init__(queue, interrupts, state_dir, replies)
        self._agent = agent
        self._opened: list[Presentation] = []

    def caption(self, call: Call) -> str:
        count = len(self.waiting())
        if count == 0:
            return ""
        return "A question is waiting" if count == 1 else f"{count} questions are waiting"

    def cuts_a_sentence(self) -> bool:
        return False

    def run(self) -> None:
        change, trouble = _uncommitted_work(self.state_dir)
        shown = self._open(change or self._conversation(), has_other=change is not None)
        shown.notices += trouble
        while (result := go_on_presenting(shown, self.terminal)).status == "pending":
            shown.sheet.ending = None
            shown.notices = []
            if len(self._opened) == 1:
                self._open(self._conversation(), has_other=True)
            shown = next(each for each in self._opened if each is not shown)
        if result.status == "answered":
            self._send(shown, result)
        elif result.status == "error":
            self.wait_until_read(result.text)

    def _conversation(self) -> Document:
        return Document(CONVERSATION, self.conversation().rstrip() or "The agent has said nothing yet.")

    def _open(self, document: Document, *, has_other: bool) -> Presentation:
        # The person has asked for it, so nothing is to be announced or timed.
        settings = load_settings(self.flags).replace(timeout=0, bell=False, notify=False)
        request = Request((_QUESTION,), document=document)
        call = with_subject(Call(request, settings, folder=working_folder(), manner=OWN_REVIEW))
        call = call.replace(agent=self._agent, reviewed_agent=self._agent)
        presentation = Presentation(call, self.interrupts, _Person(), self)
        presentation.sheet.can_wait = has_other
        presentation.restore()
        self._opened.append(presentation)
        return presentation

    def _send(self, last: Presentation, last_result: Result) -> None:
        from asktui._routes.lifecycle import result_arrived

        results = [last_result if each is last else _finished(each) for each in self._opened]
        text = _for_prompt(results)
        if text and not self.paste_on_leaving(text):
            self.print_at_the_end(text)
            self.wait_until_read(f"{text}\n{_NOT_PASTED}")
            return
        for presentation, result in zip(self._opened, results, strict=True):
            result_arrived(self.state_dir, presentation.draft.owner, result.status)
            if _for_prompt([result]):
                add_to_history(presentation.call, result, ())

    def wait_until_read(self, text: str) -> None:
        self.terminal.write(f"{safe(text)}\n")
        self.terminal.pass_everything()
        while not (self.stopped or self.terminal.readable(_Person.check_every)):
            pass
        self.terminal.leave()


def _uncommitted_work(state_dir: str) -> tuple[Document | None, list[str]]:
    """With the reason, where there is some and it cannot be shown."""
    try:
        if checkout_root() is None:
            return None, []
        return checked(read_git("uncommitted", (), state_dir)), []
    except NothingToReview:
        return None, ["Nothing is uncommitted, so this is the conversation."]
    except (OSError, ValueError) as error:
        return None, [f"The uncommitted work cannot be shown: {error}"]


def _finished(presentation: Presentation) -> Result:
    """Of the review that the person had left for the other."""
    presentation.sheet.finish_reading()
    assert presentation.sheet.ending
    result = result_of(presentation.call, presentation.sheet.ending)
    presentation.keep_for_next_request(result)
    return result


def _for_prompt(results: list[Result]) -> str:
    """It ends in a new line, on which the person can go on."""
    answers = [answer for result in results for answer in result.answers]
    lines = [text for answer in answers for text in (*answer.custom, answer.note) if text]
    lines += comment_lines([comment for result in results for comment in result.comments])
    return "".join(f"{line}\n" for line in lines)


def review_for_wrapper(
    interrupts: Interrupts, state_dir: str, queue: str, agent: str, folder: str, replies: str
) -> None:
    """The command `_review`, which the wrapper starts on its second pty."""
    keep_from_children(int(replies))
    go_to_folder(folder)
    _OwnReview(queue, interrupts, state_dir, int(replies), agent).run()
