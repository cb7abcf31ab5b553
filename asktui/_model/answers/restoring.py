"""Puts back what was entered earlier: from a draft, or from before a chat."""

from asktui._model.answers.reply import Reply
from asktui._model.answers.sheet import Refusal, Sheet
from asktui._model.request.request import Question


def restore(sheet: Sheet, index: int, reply: Reply) -> None:
    """It was entered for a question that may have changed since, and none of its text may be hidden."""
    question = sheet.questions[index]
    disabled = {tick for tick in reply.ticks if question.options[tick].disabled}
    if not _still_fits(sheet, question, reply):
        reply.unconfirm()

    if not (reply.ticks or reply.settled or reply.unticked):  # Nothing was decided.
        reply.ticks = set(sheet.presets[index])
    elif reply.ticks & disabled:
        reply.ticks -= disabled
        reply.settled = False

    if reply.draft and not _takes_restored_text(question):
        reply.note = f"{reply.note}\n{reply.draft}" if reply.note else reply.draft
        reply.draft = ""
    if reply.entries and not question.multi and not reply.draft:
        reply.draft = reply.entries[0]

    sheet.replies[index] = reply
    if sheet.fault(index):
        reply.settled = False


def _takes_restored_text(question: Question) -> bool:
    return question.allow_other and not question.secret


def _still_fits(sheet: Sheet, question: Question, reply: Reply) -> bool:
    """Whether the question would take that answer today, just as it is."""
    if reply.count > 1 and not question.multi:
        return False
    if reply.entries and not _takes_restored_text(question):
        return False
    try:
        return all(sheet.accepted(question, entry) == entry for entry in reply.entries)
    except Refusal:
        return False


def left_by_cancel(sheet: Sheet) -> Sheet:
    """No pick and no answer. Ctrl+C asks nothing, so what was typed is kept, unconfirmed."""
    kept = sheet.only_remarks()
    if sheet.is_discarded or not sheet.manner.remembers:
        return kept
    kept.stray = sheet.stray
    kept.message = sheet.message
    for question, blank, reply in zip(sheet.questions, kept.replies, sheet.replies, strict=True):
        blank.note = reply.note
        if not question.secret:
            words = reply.copy()
            words.unconfirm()
            blank.draft = words.draft
    kept.objected = any(reply.draft or reply.note for reply in kept.replies)  # No countdown may send them.
    return kept


def go_to_lost_secret(sheet: Sheet, *, was_typed: bool) -> bool:
    """Whether the dialog now stands on one. On any other question, it would be typed again in the open."""
    for index, question in enumerate(sheet.questions):
        if question.secret and not sheet.is_answered(index) and (was_typed or index <= sheet.tab):
            sheet.tab = index
            return True
    return False


def go_to_unanswered(sheet: Sheet) -> None:
    waiting = (index for index in range(len(sheet.questions)) if not sheet.is_answered(index))
    when_all_answered = len(sheet.questions) if sheet.has_review else 0
    sheet.tab = next(waiting, when_all_answered)
