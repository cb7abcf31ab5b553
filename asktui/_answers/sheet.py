"""The answers so far, and every way to change them. The full screen and the menus share it.

- A pick, a confirmed text or Done settles a question and moves on.
- Three or more questions, or any multi, end on a review. Otherwise settling the last open one submits.
- Ticks count at Submit without Done. Text that was never confirmed does not.
- Erasing a typed answer takes it back, and a secret is never sent unless it was confirmed.
- The countdown keeps what the person entered, and marks what they did not choose themselves.
- An answer that breaks a rule is refused, and at zero an unmet rule gives no answers at all.
- Comments go with any answers. With a document, the countdown gives none.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from asktui._answers.manners import ASK, Manner
from asktui._request.model import Question, Request, asks_for_text, has_rules, recommended_of
from asktui._result.model import Answer, Comment, Ending

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._reading.shelf import Shelf, Spot
    from asktui._result.model import State, Status


# With JSON's escapes, at their worst, a result then still fits in a stored file.
MAX_TYPED = 4_000_000


class Refusal(ValueError):
    """The answer is not taken, and stays as it was entered. The message says what to do."""


class Reply:
    """What the person has entered for one question."""

    def __init__(self, ticks: Iterable[int] = ()) -> None:
        self.ticks = set(ticks)
        self.entries: list[str] = []
        self.settled = False
        self.draft = ""  # The text in the Other field, confirmed or not.
        self.note = ""
        self.typed_last = False  # The draft is newer than the pick.
        self.restored = False  # It came from a draft file, and was not confirmed again.

    def copy(self) -> Reply:
        twin = Reply()
        vars(twin).update(vars(self), ticks=set(self.ticks), entries=list(self.entries))
        return twin

    def unconfirm(self) -> None:
        """Only its words are left: what was typed, as a draft, and the note."""
        self.draft = "\n".join(dict.fromkeys(filter(None, map(_trimmed, (*self.entries, self.draft)))))
        self.ticks, self.entries, self.settled, self.typed_last = set(), [], False, True

    @property
    def count(self) -> int:
        return len(self.ticks) + len(self.entries)


class Sheet:
    def __init__(self, request: Request, manner: Manner = ASK) -> None:
        self.request, self.manner = request, manner
        self.questions = request.questions
        self.presets = [
            {at for at, option in enumerate(each.options) if option.ticked} for each in self.questions
        ]
        self.replies = [Reply(ticks) for ticks in self.presets]
        self.is_form = request.requested_schema is not None
        # Only the review's Submit gets past a choice that a form leaves optional.
        self.has_review = manner.reviews and (
            len(self.questions) >= 3 or any(each.multi or self.may_skip(each) for each in self.questions)
        )
        self.can_wait = False  # Whoever shows it can come back to it later.
        self.tab = 0
        self.ending: Ending | None = None
        self.stray = ""  # Typing that belongs to no question: the line that is shown, and those put away.
        self.put_away: list[str] = []
        self.message = ""  # A question to the agent.
        self.comments: dict[Spot, str] = {}
        self._shelf: Shelf | None = None
        self._other_options: dict[int, int | None] = {}
        self._previewed = [any(option.preview for option in each.options) for each in self.questions]

    @property
    def tab_count(self) -> int:
        return len(self.questions) + self.has_review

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
        if self.tab not in self._other_options:
            options = self.question.options if self.question.allow_other else ()
            asking = (
                at for at, each in enumerate(options) if asks_for_text(each.label) and not each.disabled
            )
            self._other_options[self.tab] = next(asking, None)
        return self._other_options[self.tab]

    @property
    def shelf(self) -> Shelf:
        from asktui._reading.shelf import Shelf

        self._shelf = self._shelf or Shelf(self.request)
        return self._shelf

    @property
    def anything_entered(self) -> bool:
        touched = any(map(self.is_touched, range(len(self.questions))))
        return touched or bool(self.comments) or _has_text(self.message)

    def may_skip(self, question: Question) -> bool:
        return self.is_form and bool(question.options) and not question.required

    def is_touched(self, index: int) -> bool:
        reply = self.replies[index]
        typed = _has_text(reply.draft) or _has_text(reply.note)
        return typed or self.is_answered(index) or reply.ticks != self.presets[index]

    def is_answered(self, index: int) -> bool:
        """By the person. What starts ticked is the caller's, until they take or change it."""
        reply = self.replies[index]
        own = bool(reply.entries) or (bool(reply.ticks) and reply.ticks != self.presets[index])
        return own or (reply.settled and self.questions[index].multi)

    def fault(self, index: int, count: int | None = None) -> str:
        """Why its answer cannot be sent as it stands, or with so many picks. Text is checked earlier."""
        if not has_rules(question := self.questions[index]):
            return ""
        from asktui._request.rules import count_fault

        return count_fault(
            question, self.replies[index].count if count is None else count, in_form=self.is_form
        )

    def unanswered(self) -> list[int]:
        """The questions that Submit would send as skipped."""
        return [
            i for i, question in enumerate(self.questions) if not (question.multi or self.replies[i].count)
        ]

    def unconfirmed(self, index: int) -> str:
        """Typed text that is no part of the answer."""
        reply = self.replies[index]
        text = _tidy(self.questions[index], reply.draft)
        return "" if text in reply.entries or reply.draft in reply.entries else text

    def automatic_pick(self, index: int) -> Sequence[int]:
        """The options that the countdown would choose: none, where the person has entered an answer."""
        question = self.questions[index]
        if not self._is_open(index):
            return ()
        if suggested := sorted({*self.presets[index], *recommended_of(question)}):
            return suggested
        # Where the caller has set rules for a choice, the first option is no safe guess.
        if self.is_form or question.required or question.max == 0:
            return ()
        return next(((at,) for at, option in enumerate(question.options) if not option.disabled), ())

    def automatic_text(self, index: int) -> str:
        return self.questions[index].default or "" if self._is_open(index) else ""

    def _is_open(self, index: int) -> bool:
        reply = self.replies[index]
        return not (
            reply.settled or reply.entries or reply.ticks != self.presets[index] or self.unconfirmed(index)
        )

    def unsent(self) -> list[str]:
        """What was typed, is no secret, and is not in the ending's answers."""
        answers = self.ending.answers if self.ending else ()
        sent = [_trimmed(text) for answer in answers for text in (*answer.custom, answer.note or "")]
        sent += [comment.text for comment in self.ending.comments] if self.ending else []
        sent += [self.ending.message or ""] if self.ending else []
        typed = [*self.put_away, self.stray, self.message, *self.comments.values()]
        for question, reply in zip(self.questions, self.replies, strict=True):
            typed += [reply.note] if question.secret else [*reply.entries, reply.draft, reply.note]
        sent += [
            text for text in map(_trimmed, self.put_away) if any(text in each for each in sent)
        ]  # Yanked.
        return [text for text in dict.fromkeys(map(_trimmed, typed)) if text and text not in sent]

    def check_size(self) -> None:
        if (size := self._typed_size()) > MAX_TYPED:
            raise Refusal(
                f"Your text has {size:,} characters, and the limit is {MAX_TYPED:,}. Shorten it to send it."
            )

    def restore(self, index: int, reply: Reply) -> None:
        """It was entered for a question that may have changed since, and none of its text may be hidden."""
        question = self.questions[index]
        takes_text = question.allow_other and not question.secret
        allowed = {tick for tick in reply.ticks if not question.options[tick].disabled}
        fits = question.multi or reply.count <= 1
        try:
            fits &= [
                self._accepted(question, entry) for entry in reply.entries if takes_text
            ] == reply.entries
        except Refusal:
            fits = False
        if not fits:
            reply.unconfirm()
        if reply.draft and not takes_text:
            reply.note, reply.draft = "\n".join(filter(None, (reply.note, reply.draft))), ""
        if reply.entries and not question.multi and not reply.draft:
            reply.draft = reply.entries[0]
        self.replies[index], reply.settled = reply, reply.settled and reply.ticks <= allowed
        reply.ticks &= allowed
        reply.settled &= not self.fault(index)

    def go_to_unanswered(self) -> None:
        waiting = (index for index in range(len(self.questions)) if not self.is_answered(index))
        self.tab = next(waiting, len(self.questions) * self.has_review)

    def go_to(self, tab: int) -> None:
        self.tab = tab % self.tab_count

    def choose(self, option: int) -> None:
        """Pick an option, or toggle it on a multi."""
        reply, chosen = self.reply, self.question.options[option]
        if chosen.disabled:
            reason = f": {chosen.disabled}" if isinstance(chosen.disabled, str) else "."
            raise Refusal(f"{chosen.label} cannot be chosen{reason}")
        if self.question.multi:
            reply.ticks ^= {option}
            reply.settled = False
        else:
            reply.ticks, reply.entries, reply.typed_last = {option}, [], False
            self.settle()

    def tickable(self, options: Iterable[int]) -> set[int]:
        return {at for at in options if not self.question.options[at].disabled} - {self.other_option}

    def toggle_all(self, options: Iterable[int]) -> None:
        reply, shown = self.reply, self.tickable(options)
        reply.ticks = reply.ticks - shown if shown <= reply.ticks else reply.ticks | shown
        reply.settled = False

    def open_to_recommendation(self) -> list[int]:
        suggesting = (at for at, each in enumerate(self.questions) if recommended_of(each) or each.default)
        return [index for index in suggesting if not self.is_answered(index)]

    def recommend(self) -> None:
        """They are shown on a review before they are sent, so a sheet that had none gains it."""
        if not any(recommended_of(question) or question.default for question in self.questions):
            raise Refusal("Nothing is recommended here.")
        for index in self.open_to_recommendation():
            question, reply = self.questions[index], self.replies[index]
            reply.ticks |= set(recommended_of(question))
            if question.default:
                reply.entries, reply.draft = [question.default], reply.draft or question.default
            reply.settled, reply.restored, reply.typed_last = not self.fault(index), False, False
        self.has_review, self.tab = True, len(self.questions)

    def write_draft(self, text: str) -> None:
        self.reply.typed_last |= text != self.reply.draft
        self.reply.draft = text
        if self.reply.entries and not self.question.multi and not _has_text(text):
            self.reply.entries, self.reply.settled = [], False
        # New text reopens a question that it adds to or rewrites. Beside a pick, it is only a draft.
        reopens = self.reply.settled and (self.question.multi or not self.question.options)
        if reopens and self.unconfirmed(self.tab):
            self.reply.settled = False

    def write_comment(self, spot: Spot, text: str) -> None:
        if _has_text(text):
            self.comments[spot] = text
        else:
            self.comments.pop(spot, None)

    def confirm_draft(self) -> None:
        """Make the typed text an answer. Nothing typed skips a text question."""
        if (self.take_draft() or not self.question.options) and not self.question.multi:
            self.settle()

    def take_draft(self) -> bool:
        """The same, without moving on. False if the text was blank or a repeat."""
        self.check_size()
        question, reply = self.question, self.reply
        text = _tidy(question, reply.draft)
        if question.default and (not text or reply.draft == question.default):
            text = question.default
        elif text:
            text = self._accepted(question, text)
        if question.multi:
            reply.draft = ""
            if not text or text in (*reply.entries, *(question.options[i].label for i in reply.ticks)):
                return False
            reply.entries.append(text)
            reply.settled = False
        elif text or not question.options:
            reply.ticks, reply.entries = set(), [text] if text else []
            reply.draft = reply.draft if _tidy(question, reply.draft) == text else text
        return bool(text)

    def _accepted(self, question: Question, text: str) -> str:
        if not has_rules(question):
            return text
        from asktui._request.rules import accepted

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
            reply.draft = reply.draft if self.unconfirmed(self.tab) else ""
            reply.ticks, reply.entries, reply.settled = set(), [], False

    def settle(self) -> None:
        """Take the question's answer as it stands, and move on."""
        if fault := self.fault(self.tab):
            raise Refusal(fault)
        self.reply.settled, self.reply.restored = True, False
        still_open = [index for index, reply in enumerate(self.replies) if not reply.settled]
        if self.has_review:
            self.tab += 1
        elif still_open:
            self.tab = still_open[0]
        else:
            self.submit()

    def submit(self) -> None:
        self.check_size()
        for index in range(len(self.questions)):
            if fault := self.fault(index):
                self.tab = index
                raise Refusal(fault)
        skipped = self.unanswered()
        answers = [
            self._answer(index, "skipped" if index in skipped else "answered", reply.ticks, reply.entries)
            for index, reply in enumerate(self.replies)
        ]
        self.ending = Ending("answered", answers, comments=self._comments())

    def chat(self) -> None:
        self.check_size()
        answers = [self._as_far_as_given(index) for index in range(len(self.questions))]
        self.ending = Ending("chat", answers, about=self.tab, comments=self._comments())

    def ask_back(self, about: int | None, option: int | None = None) -> None:
        self.chat()
        assert self.ending
        self.ending = self.ending.replace(about=about, option=option, message=_trimmed(self.message))

    def leave_for_later(self) -> None:
        if not self.can_wait:
            raise Refusal("Only in `asktui inbox` can a question be left for later.")
        self.close("pending")

    def expire(self, *, pick: bool) -> None:
        if answers := self.at_zero() if pick else None:
            self.ending = Ending("answered", answers, timed_out=True, comments=self._comments())
        else:
            self.ending = Ending("timeout", timed_out=True)

    def at_zero(self) -> list[Answer] | None:
        """The answers that the countdown would give, if it can give any."""
        if self.request.document or self._typed_size() > MAX_TYPED:
            return None
        answers = []
        for index, question in enumerate(self.questions):
            options, text = self.automatic_pick(index), self.automatic_text(index)
            answer = self._as_far_as_given(index, at_zero=True)
            if options or text:
                answer = self._answer(index, "auto", options, [text] if text else [])
            elif answer.state == "unfinished":
                try:
                    answer = answer.replace(custom=[self._accepted(question, each) for each in answer.custom])
                except Refusal:
                    return None
            count = len(answer.selected) + len(answer.custom)
            if self.fault(index, count) or (question.required and answer.state == "skipped"):
                return None
            answers.append(answer)
        return answers

    def close(self, status: Status) -> None:
        """End with no answers, unless the dialog has ended already."""
        self.ending = self.ending or Ending(status)

    def _comments(self) -> Sequence[Comment]:
        said = {spot: _trimmed(text) for spot, text in self.comments.items()}
        return self.shelf.comments(said) if said else ()

    def _typed_size(self) -> int:
        """A single-select's draft still holds its entry."""
        return (
            len(self.message)
            + sum(map(len, self.comments.values()))
            + sum(
                len(reply.note) + sum(map(len, reply.entries)) * question.multi + len(reply.draft)
                for question, reply in zip(self.questions, self.replies, strict=True)
            )
        )

    def _as_far_as_given(self, index: int, *, at_zero: bool = False) -> Answer:
        question, reply, text = self.questions[index], self.replies[index], self.unconfirmed(index)
        ticks, entries = reply.ticks, reply.entries
        replaces = bool(text) and not question.multi and (reply.typed_last or not reply.settled)
        if reply.settled and self.is_answered(index) and not replaces and not (at_zero and reply.restored):
            return self._answer(index, "answered", ticks, entries)
        if replaces:
            ticks, entries = set(), []
        if text and not question.secret and (replaces or question.multi):
            entries = [*entries, text]
        return self._answer(index, "unfinished" if ticks or entries else "skipped", ticks, entries)

    def _answer(self, index: int, state: State, ticks: Iterable[int], entries: list[str]) -> Answer:
        question = self.questions[index]
        options = [question.options[tick] for tick in sorted(ticks)]
        return Answer(
            id=question.id or "",
            question=question.question,
            state=state,
            selected=[option.label for option in options],
            values=[option.label if option.value is None else option.value for option in options],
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
