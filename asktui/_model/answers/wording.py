"""What the full screen and the menus both say about a sheet."""

from asktui._model.answers.sheet import OUTDATED, Sheet
from asktui._model.request.request import (
    Option,
    Question,
    Request,
    has_rules,
    own_id,
    recommended_of,
    says_recommended,
)
from asktui._model.result.result_text import NONE_SELECTED
from asktui._model.text import one_line

REVIEW_TITLE = "Review answers"
RECOMMENDED = " (Recommended)"
RESTORED = "Restored what you had entered earlier."
WITHDRAWN = "This question was withdrawn, or has moved to an inbox."
COMES_BACK = "What you entered comes back with it, unless it is secret."
SECRET = "(secret)"
SECRETS_AGAIN = "A secret is never kept, so it has to be typed again."
_SUMMARY_LENGTH = 400


def tab_name(question: Question, index: int) -> str:
    return question.header or own_id(question, index) or f"Q{index + 1}"


def document_in_full(request: Request) -> str:
    """For where there is no reader."""
    document = request.document
    return f"{document.name}\n\n{document.text.rstrip()}" if document else ""


def recommendation(question: Question, option: int) -> str:
    """What follows the label."""
    wanted = option in recommended_of(question) and not says_recommended(question.options[option].label)
    return RECOMMENDED if wanted else ""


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
        return "Kept in a file." if brief else "Kept in a file: the agent gets only its path."
    return "Sent to the agent." * question.secret


def unavailable(option: Option) -> str:
    """What follows the label."""
    reason = f": {option.disabled}" if isinstance(option.disabled, str) else ""
    return f" (unavailable{reason})" if option.disabled else ""


def shown(question: Question, typed: str) -> str:
    return SECRET if question.secret else typed


def selection(sheet: Sheet, index: int) -> list[str]:
    question, reply = sheet.questions[index], sheet.replies[index]
    labels = [question.options[tick].label for tick in sorted(reply.ticks)]
    return labels + [shown(question, entry) for entry in reply.entries]


def running_selection(sheet: Sheet) -> str:
    items = (one_line(item[:_SUMMARY_LENGTH]) for item in selection(sheet, sheet.tab)[:_SUMMARY_LENGTH])
    if untaken_recommendations(sheet) and not sheet.reply.count:
        return "Nothing is ticked yet, not even what is recommended"
    return "Selected: " + (", ".join(items) or "none")


def untaken_recommendations(sheet: Sheet) -> bool:
    """On a multi, they are easily taken for ticks."""
    untaken = set(recommended_of(sheet.question)) - sheet.reply.ticks
    return sheet.question.multi and bool(untaken) and not sheet.is_answered(sheet.tab)


def reviewed_answer(sheet: Sheet, index: int) -> str:
    return ", ".join(selection(sheet, index)) or (
        NONE_SELECTED if sheet.questions[index].multi else "unanswered"
    )


def answer_warnings(sheet: Sheet, index: int) -> list[str]:
    text = sheet.unconfirmed(index)
    warnings = (
        sheet.fault(index),
        OUTDATED * sheet.replies[index].outdated,
        text and f"Not confirmed, so not sent: {shown(sheet.questions[index], text)}",
    )
    return [warning for warning in warnings if warning]


def review_warnings(sheet: Sheet) -> list[str]:
    faulty = [index for index in range(len(sheet.questions)) if sheet.fault(index)]
    skipped = len(set(sheet.unanswered()) - set(faulty))
    typed = sum(bool(sheet.unconfirmed(index)) for index in range(len(sheet.questions)))
    warnings = [
        (len(faulty), f"{len(faulty)} question{'s need' if len(faulty) > 1 else ' needs'} attention first"),
        (skipped, f"{skipped} unanswered question{'s' * (skipped > 1)} will be skipped"),
        (typed, f"{typed} unconfirmed draft{'s' * (typed > 1)} will not be sent"),
    ]
    return [warning for count, warning in warnings if count]
