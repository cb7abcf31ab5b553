"""What the full screen and the menus both say about a sheet."""

from asktui._model.answers.sheet import OUTDATED, Sheet
from asktui._model.request.request import (
    Option,
    Question,
    has_rules,
    own_id,
    recommended_of,
    says_recommended,
)
from asktui._model.result.result import NONE_SELECTED
from asktui._model.text import one_line

REVIEW_TITLE = "Review answers"
ANSWER = "Answer"  # In place of the name of a field that only wraps a value.
RECOMMENDED = " (Recommended)"
DEFAULT = " (default)"  # A form's server recommends nothing.
STILL_OPEN = "You passed this one. Confirm it to send your answers."
RESTORED = "Restored what you had entered earlier."
WITHDRAWN = "This question was withdrawn, or has moved to an inbox."
COMES_BACK = "What you entered comes back with it, unless it is secret."
SECRET = "(secret)"
SECRETS_AGAIN = "A secret is never kept, so it has to be typed again."
_SUMMARY_LENGTH = 400


def tab_name(question: Question, index: int) -> str:
    return question.header or own_id(question, index) or f"Q{index + 1}"


def document_in_full(sheet: Sheet) -> str:
    """For where there is no reader."""
    if sheet.remarks.round is None:
        return ""
    from asktui._model.documents.in_full import in_full

    return in_full(sheet.remarks.round)


def recommendation(sheet: Sheet, option: int) -> str:
    """What follows the label."""
    question = sheet.question
    if option not in recommended_of(question) or says_recommended(question.options[option].label):
        return ""
    return DEFAULT if sheet.is_form else RECOMMENDED


def tab_label(sheet: Sheet) -> str:
    """Tab leaves a default untaken, where a web form would send it."""
    has_default = sheet.question.default or (sheet.is_form and recommended_of(sheet.question))
    return "Skip" if has_default and not sheet.is_touched(sheet.tab) else "Next"


def terms(sheet: Sheet, index: int) -> str:
    """The rules, and a hint that has no other place."""
    question = sheet.questions[index]
    if question.required and question.options and sheet.tab_count == 1:  # Nobody would think to skip it.
        question = question.replace(required=False)
    told = []
    if question.default and question.placeholder:  # The default has its place in the field.
        told.append(f"Hint: {question.placeholder.rstrip('.')}.")
    if has_rules(question):
        from asktui._model.request.rules import rules_in_words

        told += rules_in_words(question)
    return " ".join(told)


def secrets_fate(question: Question, *, brief: bool = False) -> str:
    if question.secret_file:
        return "Kept in a file." if brief else "Kept in a file: only its path is sent."
    if not question.secret:
        return ""
    return "Sent as it is." if brief else "Sent as it is to the program that asks."


def unavailable(option: Option) -> str:
    """What follows the label."""
    reason = f": {option.disabled}" if isinstance(option.disabled, str) else ""
    return f" (unavailable{reason})" if option.disabled else ""


def shown(question: Question, typed: str) -> str:
    return SECRET if question.secret else typed


def selection(sheet: Sheet, index: int, most: int | None = None) -> list[str]:
    question = sheet.questions[index]
    reply = sheet.replies[index]
    labels = [question.options[tick].label for tick in sorted(reply.ticks)[:most]]
    return labels + [shown(question, entry) for entry in reply.entries[:most]]


def running_selection(sheet: Sheet) -> str:
    items = (one_line(item[:_SUMMARY_LENGTH]) for item in selection(sheet, sheet.tab, _SUMMARY_LENGTH))
    if untaken_recommendations(sheet) and not sheet.reply.count:
        return "Nothing is ticked yet, not even what is recommended"
    return "Selected: " + (", ".join(items) or "none")


def untaken_recommendations(sheet: Sheet) -> bool:
    """On a multi, they are easily taken for ticks."""
    untaken = set(recommended_of(sheet.question)) - sheet.reply.ticks
    return sheet.question.multi and bool(untaken) and not sheet.is_answered(sheet.tab)


def reviewed_answer(sheet: Sheet, index: int) -> str:
    if selected := ", ".join(selection(sheet, index)):
        return selected
    return "unanswered" if sheet.is_left_out(index) else NONE_SELECTED


def answer_warnings(sheet: Sheet, index: int) -> list[str]:
    if refusal := sheet.replies[index].refusal:
        return [f"Not taken: {shown(sheet.questions[index], sheet.unconfirmed(index))}", refusal]
    warnings = []
    if fault := sheet.fault(index):
        warnings.append(fault)
    if sheet.replies[index].outdated:
        warnings.append(OUTDATED)
    if text := sheet.unconfirmed(index):
        warnings.append(f"Not confirmed, so not sent: {shown(sheet.questions[index], text)}")
    return warnings


def review_warnings(sheet: Sheet) -> list[str]:
    indexes = range(len(sheet.questions))
    faulty = [index for index in indexes if sheet.fault(index)]
    skipped = [index for index in sheet.unanswered() if index not in faulty]
    drafts = [index for index in indexes if sheet.unconfirmed(index) and not sheet.replies[index].refusal]
    warnings = []
    if faulty:
        verb = "needs" if len(faulty) == 1 else "need"
        warnings.append(f"{_counted(len(faulty), 'question')} {verb} attention first")
    if skipped:
        warnings.append(f"{_counted(len(skipped), 'unanswered question')} will be skipped")
    if drafts:
        warnings.append(f"{_counted(len(drafts), 'unconfirmed draft')} will not be sent")
    return warnings


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
