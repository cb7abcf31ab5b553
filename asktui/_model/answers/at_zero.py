"""What the countdown does to a sheet.

It keeps what the person entered, and marks what they did not choose themselves. Where that could be taken for
their word, it gives no answers at all.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from asktui._model.answers.reply import Reply, has_text
from asktui._model.answers.sheet import Refusal, Sheet
from asktui._model.answers.wording import shown
from asktui._model.request.request import YES_OR_NO, Question, recommended_of
from asktui._model.result.result import Answer, Ending
from asktui._model.text import one_line

_YES_WORDS = (
    "y|yes|yeah|yep|sure|ok|okay|approved?|(?:always )?allow|confirm|accept|proceed|continue|go ahead|"
    "(?:i )?agree|grant|permit|authori[sz]e|oui|ja|s[íì]|sim|да"
)
_YES = rf"(?i)\W*(?:(?:{_YES_WORDS})\b|是|はい)"


def expire(sheet: Sheet, *, pick: bool) -> None:
    answers = answers_at_zero(sheet) if pick else None
    if answers:
        sheet.ending = Ending("answered", answers, timed_out=True, comments=sheet.remarks.as_sent())
    else:
        sheet.ending = Ending("timeout", timed_out=True)


def note_presence(sheet: Sheet) -> None:
    """Someone is here, so a yes is theirs to say, whatever the caller recommends."""
    if not sheet.objected:
        sheet.objected = any(_suggests_yes(sheet, index) for index in range(len(sheet.questions)))


def answers_at_zero(sheet: Sheet) -> list[Answer] | None:
    """The answers that the countdown would give, if it can give one for every question."""
    if sheet.request.document or sheet.is_too_long or _is_in_doubt(sheet):
        return None
    answers = []
    for index in range(len(sheet.questions)):
        answer = _answer_at_zero(sheet, index)
        if answer is None:
            return None
        answers.append(answer)
    return answers


def _answer_at_zero(sheet: Sheet, index: int) -> Answer | None:
    question = sheet.questions[index]
    if _is_open(sheet, index):
        answer = _automatic_answer(sheet, index)
    else:
        answer = _entered_answer(sheet, index)
    if answer is None or (question.required and answer.state == "skipped"):
        return None
    if sheet.fault(index, len(answer.selected) + len(answer.custom)):
        return None
    return answer


def _automatic_answer(sheet: Sheet, index: int) -> Answer | None:
    """For a question that the person has not touched."""
    question = sheet.questions[index]
    if _suggests_yes(sheet, index) and (sheet.objected or sheet.put_away or sheet.anything_entered):
        return None
    if suggested := _suggested(sheet, index):
        return sheet.answer(index, "auto", suggested, [])
    if question.default:
        return sheet.answer(index, "auto", (), [question.default])
    if not sheet.marks_answers:
        return None

    first = next((at for at, option in enumerate(question.options) if not option.disabled), None)
    # Where the caller has set rules for a choice, the first option is no safe guess.
    if first is None or sheet.is_form or question.required or question.max == 0:
        return sheet.answer(index, "skipped", (), [])
    if question.type in YES_OR_NO or _is_yes(question, first):
        return None  # Silence is not consent.
    return sheet.answer(index, "auto", [first], [])


def _suggested(sheet: Sheet, index: int) -> list[int]:
    return sorted({*sheet.presets[index], *recommended_of(sheet.questions[index])})


def _suggests_yes(sheet: Sheet, index: int) -> bool:
    question = sheet.questions[index]
    if question.default and re.match(_YES, question.default):
        return True
    return any(_is_yes(question, option) for option in _suggested(sheet, index))


def _is_yes(question: Question, option: int) -> bool:
    if question.type in YES_OR_NO and option == 0:
        return True
    return bool(re.match(_YES, question.options[option].label))


def _entered_answer(sheet: Sheet, index: int) -> Answer | None:
    answer = sheet.as_far_as_given(index, at_zero=True)
    if answer.state == "answered":
        return answer
    was_skipped_on_purpose = answer.state == "skipped" and sheet.replies[index].settled
    if not (sheet.marks_answers or was_skipped_on_purpose):
        return None
    try:
        return answer.replace(custom=[sheet.accepted(sheet.questions[index], each) for each in answer.custom])
    except Refusal:
        return None


def needs_no_mark(question: Question, answer: Answer) -> bool:
    """Whether an answer that the countdown gave is the person's own, or else the caller's."""
    if answer.state != "auto":
        return answer.state == "answered"
    is_preset = any(option.ticked for option in question.options)
    return is_preset or bool(recommended_of(question) or question.default)


def _is_in_doubt(sheet: Sheet) -> bool:
    """Words that the agent would not get may be an objection."""
    if has_text(sheet.message) or has_text(sheet.stray):
        return True
    if sheet.objected and any(map(_has_restored_words, sheet.replies)):  # As after a cancel.
        return True
    # An exit status cannot mark a pick as automatic, so there any sign of another mind will do.
    return sheet.manner.takes_yes_or_no and bool(sheet.objected or sheet.put_away)


def _has_restored_words(reply: Reply) -> bool:
    return reply.restored and (has_text(reply.draft) or has_text(reply.note))


def _is_open(sheet: Sheet, index: int) -> bool:
    reply = sheet.replies[index]
    return not (
        reply.settled or reply.entries or reply.ticks != sheet.presets[index] or sheet.unconfirmed(index)
    )


def countdown_outcome(sheet: Sheet, *, pick: bool) -> tuple[str, str]:
    """What the countdown will do, as a verb and what it acts on."""
    answers: Sequence[Answer] | None = answers_at_zero(sheet) if pick else None
    if not answers:
        return "gives up", ""
    if not sheet.reviewing and (here := answers[sheet.tab]).state == "auto":
        if here.custom:
            return "takes", one_line(shown(sheet.question, here.custom[0]))
        return "picks", ", ".join(here.selected[:9])
    if any(answer.state == "auto" for answer in answers):
        return "picks", "the rest"
    if sheet.anything_entered:
        return "submits", ""
    return "skips", ""
