"""What the countdown does to a sheet.

It keeps what the person entered, and marks what they did not choose themselves. With a document, or with a
rule that is unmet, it gives no answers at all.
"""

from collections.abc import Sequence

from asktui._model.answers.reply import has_text
from asktui._model.answers.sheet import Refusal, Sheet
from asktui._model.answers.wording import shown
from asktui._model.request.request import has_rules, recommended_of
from asktui._model.result.result import Answer, Ending
from asktui._model.text import one_line


def expire(sheet: Sheet, *, pick: bool) -> None:
    if answers := answers_at_zero(sheet) if pick else None:
        sheet.ending = Ending("answered", answers, timed_out=True, comments=sheet.said_comments())
    else:
        sheet.ending = Ending("timeout", timed_out=True)


def answers_at_zero(sheet: Sheet) -> list[Answer] | None:
    """The answers that the countdown would give, if it can give any."""
    if sheet.request.document or sheet.is_too_long or _is_in_doubt(sheet):
        return None
    answers = []
    for index, question in enumerate(sheet.questions):
        options, text = automatic_pick(sheet, index), automatic_text(sheet, index)
        answer = sheet.as_far_as_given(index, at_zero=True)
        if options or text:
            answer = sheet.answer(index, "auto", options, [text] if text else [])
        elif answer.state == "unfinished":
            try:
                answer = answer.replace(custom=[sheet.accepted(question, each) for each in answer.custom])
            except Refusal:
                return None
        count = len(answer.selected) + len(answer.custom)
        if sheet.fault(index, count) or (question.required and answer.state == "skipped"):
            return None
        answers.append(answer)
    return answers


def _is_in_doubt(sheet: Sheet) -> bool:
    """Words that the agent would not get may be an objection."""
    # An exit status cannot mark a pick as automatic, so there any sign of another mind will do.
    stirred = sheet.manner.takes_yes_or_no and bool(sheet.objected or sheet.put_away)
    return stirred or has_text(sheet.message) or has_text(sheet.stray)


def automatic_pick(sheet: Sheet, index: int) -> Sequence[int]:
    """The options that the countdown would choose: none, where the person has entered an answer."""
    question = sheet.questions[index]
    if not _is_open(sheet, index):
        return ()
    if suggested := sorted({*sheet.presets[index], *recommended_of(question)}):
        return suggested
    # Where the caller has set rules for a choice, the first option is no safe guess.
    if sheet.is_form or question.required or question.max == 0:
        return ()
    return next(((at,) for at, option in enumerate(question.options) if not option.disabled), ())


def automatic_text(sheet: Sheet, index: int) -> str:
    return sheet.questions[index].default or "" if _is_open(sheet, index) else ""


def _is_open(sheet: Sheet, index: int) -> bool:
    reply = sheet.replies[index]
    return not (
        reply.settled or reply.entries or reply.ticks != sheet.presets[index] or sheet.unconfirmed(index)
    )


def countdown_outcome(sheet: Sheet, *, pick: bool) -> tuple[str, str]:
    """What the countdown will do, as a verb and what it acts on."""
    if (
        not pick
        or sheet.request.document
        or _is_in_doubt(sheet)
        or (any(map(has_rules, sheet.questions)) and not answers_at_zero(sheet))
    ):
        return "gives up", ""
    if not sheet.reviewing and (text := automatic_text(sheet, sheet.tab)):
        return "takes", one_line(shown(sheet.question, text))
    if not sheet.reviewing and (options := automatic_pick(sheet, sheet.tab)):
        return "picks", ", ".join(sheet.question.options[option].label for option in options[:9])
    if any(automatic_pick(sheet, at) or automatic_text(sheet, at) for at in range(len(sheet.questions))):
        return "picks", "the rest"
    return ("submits" if sheet.anything_entered else "skips"), ""
