"""The answers so far, and every way to change them. The full screen and the menus share it.

- A pick, a confirmed text or Done settles a question and moves on.
- Three or more questions, or any multi, end on a review. Otherwise settling the last open one submits.
- Ticks count at Submit without Done. Text that was never confirmed does not.
- The countdown keeps what the person entered, and marks what they did not choose themselves.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from asktui._request.model import Question, Request, recommended_of
from asktui._result.model import Answer, Ending

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._result.model import State, Status


class Reply:
    """What the person has entered for one question."""

    def __init__(self) -> None:
        self.ticks: set[int] = set()
        self.entries: list[str] = []
        self.settled = False
        self.draft = ""  # The text in the Other field, confirmed or not.
        self.note = ""

    @property
    def count(self) -> int:
        return len(self.ticks) + len(self.entries)


class Sheet:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.questions = request.questions
        self.replies = [Reply() for _ in self.questions]
        self.has_review = len(self.questions) >= 3 or any(question.multi for question in self.questions)
        self.tab_count = len(self.questions) + self.has_review
        self.tab = 0
        self.ending: Ending | None = None
        self._previewed = [any(option.preview for option in each.options) for each in self.questions]

    @property
    def reviewing(self) -> bool:
        return self.tab == len(self.questions)

    @property
    def question(self) -> Question:
        return self.questions[self.tab]

    @property
    def reply(self) -> Reply:
        return self.replies[self.tab]

    @property
    def has_previews(self) -> bool:
        return not self.reviewing and self._previewed[self.tab]

    @property
    def anything_entered(self) -> bool:
        return any(map(self.is_touched, range(len(self.questions))))

    def is_touched(self, index: int) -> bool:
        reply = self.replies[index]
        return self.is_answered(index) or _has_text(reply.draft) or _has_text(reply.note)

    def is_answered(self, index: int) -> bool:
        reply = self.replies[index]
        return reply.count > 0 or (reply.settled and self.questions[index].multi)

    def unanswered(self) -> list[int]:
        """The questions that Submit would send as skipped."""
        return [
            i for i, question in enumerate(self.questions) if not (question.multi or self.replies[i].count)
        ]

    def unconfirmed(self, index: int) -> str:
        """Typed text that is no part of the answer."""
        text = _tidy(self.questions[index], self.replies[index].draft)
        return "" if text in self.replies[index].entries else text

    def automatic_pick(self, index: int) -> Sequence[int]:
        """The options that the countdown would choose: none, where the person has entered an answer."""
        question, reply = self.questions[index], self.replies[index]
        if reply.settled or reply.count or self.unconfirmed(index) or not question.options:
            return ()
        return recommended_of(question) or (0,)

    def go_to(self, tab: int) -> None:
        self.tab = tab % self.tab_count

    def choose(self, option: int) -> None:
        """Pick an option, or toggle it on a multi."""
        reply = self.reply
        if self.question.multi:
            reply.ticks ^= {option}
            reply.settled = False
        else:
            reply.ticks, reply.entries = {option}, []
            self.settle()

    def write_draft(self, text: str) -> None:
        self.reply.draft = text
        # New text reopens a question that it adds to or rewrites. Beside a pick, it is only a draft.
        reopens = self.reply.settled and (self.question.multi or not self.question.options)
        if reopens and self.unconfirmed(self.tab):
            self.reply.settled = False

    def confirm_draft(self) -> bool:
        """Make the typed text an answer. False if it was blank or a repeat, and changed none."""
        question, reply = self.question, self.reply
        text = _tidy(question, reply.draft)
        if question.multi:
            reply.draft = ""
            if (
                not text
                or text in reply.entries
                or any(question.options[i].label == text for i in reply.ticks)
            ):
                return False
            reply.entries.append(text)
            reply.settled = False
        elif text or not question.options:
            reply.ticks, reply.entries = set(), [text] if text else []
            self.settle()
        return bool(text)

    def remove_entry(self, entry: int) -> None:
        del self.reply.entries[entry]
        self.reply.settled = False

    def clear(self) -> None:
        reply = self.reply
        if reply.count:
            reply.draft = reply.draft if self.unconfirmed(self.tab) else ""
            reply.ticks, reply.entries, reply.settled = set(), [], False

    def settle(self) -> None:
        """Take the question's answer as it stands, and move on."""
        self.reply.settled = True
        still_open = [index for index, reply in enumerate(self.replies) if not reply.settled]
        if self.has_review:
            self.tab += 1
        elif still_open:
            self.tab = still_open[0]
        else:
            self.submit()

    def submit(self) -> None:
        skipped = self.unanswered()
        answers = [
            self._answer(index, "skipped" if index in skipped else "answered", reply.ticks, reply.entries)
            for index, reply in enumerate(self.replies)
        ]
        self.ending = Ending("answered", answers)

    def chat(self) -> None:
        answers = [self._as_far_as_given(index) for index in range(len(self.questions))]
        self.ending = Ending("chat", answers, about=self.tab)

    def expire(self, *, pick: bool) -> None:
        if not pick:
            self.ending = Ending("timeout", timed_out=True)
            return
        answers = []
        for index in range(len(self.questions)):
            options = self.automatic_pick(index)
            answers.append(
                self._answer(index, "auto", options, []) if options else self._as_far_as_given(index)
            )
        self.ending = Ending("answered", answers, timed_out=True)

    def close(self, status: Status) -> None:
        """End with no answers, unless the dialog has ended already."""
        self.ending = self.ending or Ending(status)

    def _as_far_as_given(self, index: int) -> Answer:
        reply, text = self.replies[index], self.unconfirmed(index)
        if reply.settled and self.is_answered(index):
            return self._answer(index, "answered", reply.ticks, reply.entries)
        kept = reply.entries if self.questions[index].multi else []
        entries = [*kept, text] if text else reply.entries
        return self._answer(
            index, "unfinished" if reply.ticks or entries else "skipped", reply.ticks, entries
        )

    def _answer(self, index: int, state: State, ticks: Iterable[int], entries: list[str]) -> Answer:
        question = self.questions[index]
        options = [question.options[tick] for tick in sorted(ticks)]
        return Answer(
            id=question.id or "",
            question=question.question,
            state=state,
            selected=[option.label for option in options],
            values=[option.value or option.label for option in options],
            custom=list(entries),
            note=_trimmed(self.replies[index].note) or None,
        )


def _has_text(text: str) -> bool:
    return bool(text) and not text.isspace()  # `strip` would copy a long paste on every key.


def _tidy(question: Question, text: str) -> str:
    # A space may be part of a password.
    return text.strip("\n") if question.secret and text.strip() else _trimmed(text)


def _trimmed(text: str) -> str:
    """Without the blanks around it, but pasted lines keep their indentation."""
    core = text.strip()
    if "\n" not in core:
        return core
    blanks = text[: len(text) - len(text.lstrip())]
    return blanks.rpartition("\n")[2] + core
