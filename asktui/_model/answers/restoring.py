"""Puts back what was entered earlier: from a draft, or from before a chat."""

from asktui._model.answers.reply import Reply
from asktui._model.answers.sheet import Refusal, Sheet


def restore(sheet: Sheet, index: int, reply: Reply) -> None:
    """It was entered for a question that may have changed since, and none of its text may be hidden."""
    question = sheet.questions[index]
    takes_text = question.allow_other and not question.secret
    allowed = {tick for tick in reply.ticks if not question.options[tick].disabled}
    fits = question.multi or reply.count <= 1
    try:
        fits &= [sheet.accepted(question, entry) for entry in reply.entries if takes_text] == reply.entries
    except Refusal:
        fits = False
    if not fits:
        reply.unconfirm()
    if not (reply.ticks or reply.settled or reply.unticked):
        reply.ticks, allowed = set(sheet.presets[index]), sheet.presets[index]
    if reply.draft and not takes_text:
        reply.note, reply.draft = "\n".join(filter(None, (reply.note, reply.draft))), ""
    if reply.entries and not question.multi and not reply.draft:
        reply.draft = reply.entries[0]
    sheet.replies[index], reply.settled = reply, reply.settled and reply.ticks <= allowed
    reply.ticks &= allowed
    reply.settled &= not sheet.fault(index)


def go_to_lost_secret(sheet: Sheet, *, was_typed: bool) -> bool:
    """Whether the dialog now stands on one. On any other question, it would be typed again in the open."""
    for index, question in enumerate(sheet.questions):
        if question.secret and not sheet.is_answered(index) and (was_typed or index <= sheet.tab):
            sheet.tab = index
            return True
    return False


def go_to_unanswered(sheet: Sheet) -> None:
    waiting = (index for index in range(len(sheet.questions)) if not sheet.is_answered(index))
    sheet.tab = next(waiting, len(sheet.questions) * sheet.has_review)
