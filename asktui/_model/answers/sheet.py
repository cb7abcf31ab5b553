"""The answers so far, and every way to change them. The full screen and the menus share it.

- A pick, a confirmed text or Done settles a question and moves on.
- Three or more questions, or any multi, end on a review. Otherwise settling the last open one submits.
- Ticks count at Submit without Done. Text that was never confirmed does not.
- Erasing a typed answer takes it back, and a secret is never sent unless it was confirmed.
- An answer that breaks a rule is refused.
- Comments go with any answers.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from asktui._model.answers.manners import ASK, Manner
from asktui._model.answers.remarks import Remarks
from asktui._model.answers.reply import Reply, has_text, subjects_of, tidy, trimmed
from asktui._model.request.line_options import detailed_options
from asktui._model.request.request import (
    NEEDS_ANSWER,
    Question,
    Request,
    has_rules,
    option_for_text,
    recommended_of,
)
from asktui._model.result.result import Answer, Ending

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._model.result.result import State, Status


# With JSON's escapes, at their worst, a result then still fits in a stored file.
MAX_TYPED = 4_000_000
OUTDATED = "Its details have changed since you picked it"


class Refusal(ValueError):
    """The answer is not taken, and stays as it was entered. The message says what to do."""


class Sheet:
    def __init__(self, request: Request, manner: Manner = ASK, *, marks_answers: bool = True) -> None:
        self.request = request
        self.manner = manner
        self.marks_answers = marks_answers  # The caller can tell the countdown's answers from the person's.
        self.questions = request.questions
        self.presets = [
            {at for at, option in enumerate(detailed_options(each)) if option.ticked}
            for each in self.questions
        ]
        self.replies = [Reply(ticks) for ticks in self.presets]
        self.is_form = request.requested_schema is not None
        # Only the review's Submit gets past a choice or a default that a form leaves optional.
        self.has_review = manner.reviews and (
            len(self.questions) >= 3 or any(each.multi or self.may_skip(each) for each in self.questions)
        )
        self.can_wait = False  # Whoever shows it can come back to it later.
        self.tab = 0
        self.ending: Ending | None = None
        self.stray = ""  # Typing that belongs to no question: the line that is shown, and those put away.
        self.put_away: list[str] = []
        self.moved_strays: list[str] = []  # Into a field.
        self.cuts_a_sentence = False  # The agent's prompt holds a line that was not sent.
        self.objected = False  # The person has shown that they may not want what the countdown would send.
        self.is_discarded = False  # They were asked, and do not want what they entered.
        self.query = ""  # Of a filter that is always open.
        self.message = ""  # A question to the agent.
        self.editor_file = ""  # What an outside editor had open when it was cut short.
        self.had_secret = False  # An earlier dialog held one, which is lost.
        self.remarks = Remarks(request)
        self._other_options = [option_for_text(question) for question in self.questions]
        self._previewed = [
            any(option.preview for option in detailed_options(each)) for each in self.questions
        ]

    @property
    def tab_count(self) -> int:
        if self.has_review:
            return len(self.questions) + 1
        return len(self.questions)

    @property
    def is_one_page(self) -> bool:
        """An MCP form is, and so are several questions that take only text. A lone tab is a page as it is."""
        if self.tab_count == 1:
            return False
        if self.is_form:
            return True
        return len(self.questions) > 1 and not any(question.options for question in self.questions)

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
    def other_option(self) -> int | None:
        """The option that asks for text, as `Other (please specify)` does."""
        return self._other_options[self.tab]

    @cached_property
    def subjects(self) -> list[str]:
        return subjects_of(self.request)

    @property
    def anything_entered(self) -> bool:
        touched = any(map(self.is_touched, range(len(self.questions))))
        return touched or bool(self.remarks.count) or has_text(self.message)

    @property
    def holds_secret(self) -> bool:
        pairs = zip(self.questions, self.replies, strict=True)
        return any(question.secret and (reply.entries or reply.draft) for question, reply in pairs)

    def may_skip(self, question: Question) -> bool:
        return self.is_form and bool(question.options or question.default) and not question.required

    def is_touched(self, index: int) -> bool:
        reply = self.replies[index]
        typed = has_text(reply.draft) or has_text(reply.note)
        return typed or self.is_answered(index) or reply.ticks != self.presets[index]

    def is_answered(self, index: int) -> bool:
        """By the person. What starts ticked is the caller's, until they take or change it."""
        reply = self.replies[index]
        if reply.entries:
            return True
        if reply.ticks and reply.ticks != self.presets[index]:
            return True
        return reply.settled and self.questions[index].multi

    def is_done(self, index: int) -> bool:
        """Answered, with nothing left to look at."""
        if not self.is_answered(index) or self.fault(index) or self.replies[index].outdated:
            return False
        is_rewritten = not self.questions[index].options and self.unconfirmed(index)
        return not is_rewritten

    def fault(self, index: int, count: int | None = None) -> str:
        """Why its answer cannot be sent as it stands, or with so many picks. Text is checked earlier."""
        if refusal := self.replies[index].refusal:
            return refusal
        if not has_rules(question := self.questions[index]):
            return ""
        from asktui._model.request.rules import count_fault

        if count is None:
            count = self.replies[index].count
        return count_fault(question, count, in_form=self.is_form)

    def unanswered(self) -> list[int]:
        """The questions that Submit would send as skipped."""
        return [index for index in range(len(self.questions)) if self.is_left_out(index)]

    def is_left_out(self, index: int) -> bool:
        """No ticks are an answer too, except to a form's optional list that was only passed."""
        question = self.questions[index]
        if self.replies[index].count:
            return False
        if not question.multi:
            return True
        return self.may_skip(question) and not self.is_touched(index)

    def unconfirmed(self, index: int) -> str:
        """Typed text that is no part of the answer."""
        reply = self.replies[index]
        text = tidy(self.questions[index], reply.draft)
        return "" if text in reply.entries or reply.draft in reply.entries else text

    def unsent(self) -> list[str]:
        """What was typed, is no secret, and is not in the ending."""
        ending = self.ending or Ending("dismissed")
        sent = [ending.message or "", *(comment.text for comment in ending.comments)]
        for answer in ending.answers:
            sent += map(trimmed, (*answer.custom, answer.note or ""))

        # A stray line that was put away may have been yanked into a field since.
        typed = [line for line in self.put_away if not any(trimmed(line) in text for text in sent)]
        typed += [self.stray, self.message]
        if not ending.comments:
            typed += self.remarks.in_words()
        for question, reply in zip(self.questions, self.replies, strict=True):
            if not question.secret:
                typed += [*reply.entries, reply.draft]
            typed.append(reply.note)
        return [text for text in dict.fromkeys(map(trimmed, typed)) if text and text not in sent]

    @property
    def has_remarks(self) -> bool:
        """Comments, or the note that stands for them where there is no reader. A cancel keeps these."""
        has_note = any(has_text(reply.note) for reply in self.replies)
        return self.remarks.is_touched or (has_note and self.request.document is not None)

    def only_remarks(self) -> Sheet:
        kept = Sheet(self.request, self.manner)
        kept.remarks = self.remarks
        if self.request.document:
            for blank, reply in zip(kept.replies, self.replies, strict=True):
                blank.note = reply.note
        return kept

    @property
    def is_too_long(self) -> bool:
        return self._typed_size() > MAX_TYPED

    def check_size(self) -> None:
        if (size := self._typed_size()) > MAX_TYPED:
            raise Refusal(
                f"Your text has {size:,} characters, and the limit is {MAX_TYPED:,}. Shorten it to send it."
            )

    def go_to(self, tab: int) -> None:
        self.tab = tab % self.tab_count

    def choose(self, option: int) -> None:
        """Pick an option, or toggle it on a multi."""
        reply = self.reply
        chosen = self.question.options[option]
        if chosen.disabled:
            reason = f": {chosen.disabled}" if isinstance(chosen.disabled, str) else "."
            raise Refusal(f"{chosen.label} cannot be chosen{reason}")
        if self.question.multi:
            reply.ticks ^= {option}
            reply.settled = False
        else:
            reply.ticks = {option}
            reply.entries = []
            reply.typed_last = False
            self.settle()

    def tickable(self, options: Iterable[int]) -> set[int]:
        disabled = {at for at, option in enumerate(detailed_options(self.question)) if option.disabled}
        return set(options) - disabled - {self.other_option}

    def toggle_all(self, options: Iterable[int]) -> None:
        reply = self.reply
        shown = self.tickable(options)
        if shown <= reply.ticks:
            reply.ticks = reply.ticks - shown
        else:
            reply.ticks = reply.ticks | shown
        reply.settled = False

    def open_to_recommendation(self) -> list[int]:
        suggesting = (at for at, each in enumerate(self.questions) if recommended_of(each) or each.default)
        return [index for index in suggesting if not (self.is_answered(index) or self._has_own_text(index))]

    def _has_own_text(self, index: int) -> bool:
        return not self.questions[index].multi and bool(self.unconfirmed(index))

    def recommend(self) -> None:
        """They are shown on a review before they are sent, so a sheet that had none gains it."""
        if not any(recommended_of(question) or question.default for question in self.questions):
            raise Refusal("Nothing is recommended here.")
        for index in self.open_to_recommendation():
            question = self.questions[index]
            reply = self.replies[index]
            reply.ticks |= set(recommended_of(question))
            if question.default:
                reply.entries = [question.default]
                reply.draft = reply.draft or question.default
            reply.settled = not self.fault(index)
            reply.restored = False
            reply.typed_last = False
        self.has_review = True
        self.tab = len(self.questions)

    def write_draft(self, text: str) -> None:
        if text != self.reply.draft:
            self.reply.typed_last = True
            self.reply.refusal = ""
        self.reply.draft = text
        if self.reply.entries and not self.question.multi and not has_text(text):
            self.reply.entries = []
            self.reply.settled = False
        # New text reopens a question that it adds to or rewrites. Beside a pick, it is only a draft.
        reopens = self.reply.settled and (self.question.multi or not self.question.options)
        if reopens and self.unconfirmed(self.tab):
            self.reply.settled = False

    def confirm_draft(self) -> None:
        """Make the typed text an answer. Nothing typed skips a text question."""
        was_taken = self.take_draft()
        if self.question.multi:  # More may be added, until Done.
            return
        if was_taken or not self.question.options:
            self.settle()

    def keep_draft(self) -> None:
        """The same for Tab, which also completes a path in a shell, and so never ends the dialog."""
        try:
            self.take_draft()
        except Refusal as refusal:
            if not self.question.options:  # Beside options, a pick may yet take its place.
                self.reply.refusal = str(refusal)
            raise
        self.reply.confirm()

    def take_draft(self) -> bool:
        """Make the typed text an entry, and stay on the question. False if the text was blank or a repeat."""
        self.check_size()
        question = self.question
        reply = self.reply
        text = tidy(question, reply.draft)
        if question.default and (not text or reply.draft == question.default):
            text = question.default
        elif text:
            text = self.accepted(question, text)
        reply.refusal = ""
        if question.multi:
            reply.draft = ""
            if not text or text in (*reply.entries, *(question.options[i].label for i in reply.ticks)):
                return False
            reply.entries.append(text)
            reply.settled = False
        elif text or not question.options:
            reply.ticks = set()
            reply.entries = [text] if text else []
            if tidy(question, reply.draft) != text:  # The field shows what will be sent.
                reply.draft = text
        return bool(text)

    def accepted(self, question: Question, text: str) -> str:
        if not has_rules(question):
            return text
        from asktui._model.request.rules import accepted

        try:
            return accepted(question, text)
        except ValueError as error:
            raise Refusal(str(error)) from None

    def remove_entry(self, entry: int) -> None:
        del self.reply.entries[entry]
        self.reply.settled = False

    def clear(self) -> None:
        reply = self.reply
        if reply.count:
            if not self.unconfirmed(self.tab):
                reply.draft = ""
            reply.ticks = set()
            reply.entries = []
            reply.settled = False

    def settle(self) -> None:
        """Take the question's answer as it stands, and move on."""
        if fault := self.fault(self.tab):
            raise Refusal(fault)
        self.reply.confirm()
        still_open = [index for index, reply in enumerate(self.replies) if not reply.settled]
        if self.has_review:
            self.tab += 1
        elif still_open:
            self.tab = still_open[0]
        else:
            self.submit()

    def submit(self) -> None:
        self.check_size()
        unanswered = self.unanswered()
        answers = []
        for index, reply in enumerate(self.replies):
            is_skipped = index in unanswered or self._is_unseen_multi(index)
            self._check_before_sending(index, is_skipped=is_skipped)
            if is_skipped:
                answers.append(self.answer(index, "skipped", (), []))
            else:
                answers.append(self.answer(index, "answered", reply.ticks, reply.entries))
        self.ending = Ending("answered", answers, comments=self.remarks.as_sent())

    def _is_in_view(self, index: int) -> bool:
        return self.reviewing or index == self.tab

    def _is_unseen_multi(self, index: int) -> bool:
        """With no review, a multi that was never touched may never have been seen."""
        if self.is_one_page and self.replies[index].count:
            return False
        return self.questions[index].multi and not self._is_in_view(index) and not self.is_touched(index)

    def _check_before_sending(self, index: int, *, is_skipped: bool) -> None:
        """Goes to the question and raises Refusal, if it needs the person first."""
        if refusal := self.replies[index].refusal:
            self.tab = index
            raise Refusal(refusal)
        if is_skipped and self.questions[index].required:
            self.tab = index
            raise Refusal(NEEDS_ANSWER)
        if fault := self.fault(index, 0 if is_skipped else None):
            self.tab = index
            raise Refusal(fault)
        if self.replies[index].outdated and not self._is_in_view(index):
            self.tab = index
            self.replies[index].outdated = False
            raise Refusal(f"{OUTDATED}.")

    def finish_reading(self) -> None:
        """Of a review with no verdict. A note can only have come from a draft, and goes along."""
        self.check_size()
        self.ending = Ending("answered", [self.as_far_as_given(0)], comments=self.remarks.as_sent())

    def chat(self) -> None:
        self.check_size()
        answers = [self.as_far_as_given(index) for index in range(len(self.questions))]
        self.ending = Ending("chat", answers, about=self.tab, comments=self.remarks.as_sent())

    def ask_back(self, about: int | None, option: int | None = None) -> None:
        self.chat()
        assert self.ending
        self.ending = self.ending.replace(about=about, option=option, message=trimmed(self.message))

    def leave_for_later(self) -> None:
        if not self.can_wait:
            raise Refusal("Only in `asktui inbox` can a question be left for later.")
        self.close("pending")

    def close(self, status: Status) -> None:
        """End with no answers, unless the dialog has ended already."""
        self.ending = self.ending or Ending(status)

    def _typed_size(self) -> int:
        size = len(self.message) + self.remarks.size
        for question, reply in zip(self.questions, self.replies, strict=True):
            size += len(reply.note) + len(reply.draft)
            if question.multi:  # A single-select's draft still holds its entry.
                size += sum(map(len, reply.entries))
        return size

    def as_far_as_given(self, index: int, *, at_zero: bool = False) -> Answer:
        """The answer, for an ending that the person did not submit: a chat, or the countdown's."""
        question = self.questions[index]
        reply = self.replies[index]
        text = self.unconfirmed(index)
        text_replaces_pick = bool(text) and not question.multi and (reply.typed_last or not reply.settled)
        is_confirmed = reply.settled and not (at_zero and reply.restored)
        if is_confirmed and self.is_answered(index) and not text_replaces_pick:
            return self.answer(index, "answered", reply.ticks, reply.entries)

        ticks = set() if text_replaces_pick else reply.ticks
        entries = [] if text_replaces_pick else reply.entries
        if text and not question.secret and (text_replaces_pick or question.multi):
            entries = [*entries, text]
        return self.answer(index, "unfinished" if ticks or entries else "skipped", ticks, entries)

    def answer(self, index: int, state: State, ticks: Iterable[int], entries: list[str]) -> Answer:
        question = self.questions[index]
        options = [question.options[tick] for tick in sorted(ticks)]
        return Answer(
            id=question.id or "",
            question=question.question,
            state=state,
            selected=[option.label for option in options],
            values=[option.label if option.value is None else option.value for option in options],
            custom=list(entries),
            note=trimmed(self.replies[index].note) or None,
        )
