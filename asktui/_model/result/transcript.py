"""The few lines that stay on the person's terminal."""

from collections.abc import Mapping, Sequence

from asktui._model.request.request import Question, Request, heading, plain_question
from asktui._model.result.result import NONE_SELECTED, Answer, Result
from asktui._model.result.result_text import AUTO, UNFINISHED, indented, picks_of, place_of, words_of
from asktui._model.text import clip, one_line, safe

ENDINGS = {
    "cancelled": "Cancelled",
    "dismissed": "Closed without an answer",
    "timeout": "Timed out without an answer",
    "chat": "Chat about this",
    "pending": "Left for later",
}
_LONGEST_TEXT = 400
_LONGEST_UNSENT = 10_000  # This may be the only copy.


def transcript(request: Request, result: Result, unsent: Sequence[str] = (), *, ascii: bool = False) -> str:
    """Safe to write to a terminal. Secrets are masked, and long texts cut short."""
    dot, arrow, dash, ellipsis = ("-", "->", "-", "...") if ascii else ("·", "→", "—", "…")
    remarks = {
        "auto": f" ({AUTO} {dash} not a user choice)",
        "unfinished": f" ({UNFINISHED})" if result.timed_out else " (not confirmed)",
    }

    def short(text: str, cells: int = _LONGEST_TEXT) -> str:
        start = text[: cells * 8]  # Several characters can share a cell, and a long paste is slow to measure.
        return clip(safe(start), cells, ellipsis)

    lines = []
    if request.title or len(request.questions) > 1:  # A bare "Ask" says nothing that the question does not.
        lines.append(short(heading(request, dot)))
    for index, question in enumerate(request.questions):
        line = f"[{short(question.id or '')}] " if len(request.questions) > 1 else ""
        line += short(one_line(plain_question(request, question)))
        if not result.answers:
            lines.append(line)
            continue
        answer = result.answers[index]
        given = indented(short(_items(question, answer)))
        remark = remarks.get(answer.state, "")
        lines.append(f"{line} {arrow} {given}{remark}")
        if answer.note:
            lines.append(f"  note: {indented(short(answer.note))}")
    lines += [f"  {short(place_of(each))}: {indented(short(words_of(each)))}" for each in result.comments]
    if result.message or result.about:
        lines.append(f"{arrow} {indented(short(asked_back(result.message, result.about), _LONGEST_UNSENT))}")
    elif result.status in ENDINGS:
        lines.append(f"{arrow} {ENDINGS[result.status]}")
    return "\n".join([*lines, *(f"Not sent: {indented(short(text, _LONGEST_UNSENT))}" for text in unsent)])


def asked_back(message: str | None, about: Mapping[str, str] | None) -> str:
    option = f" about {about['option']}" if about and "option" in about else ""
    return f"Asked back{option}: {message}" if message else f"Asked for an explanation{option}"


def _items(question: Question, answer: Answer) -> str:
    if answer.state == "skipped":
        return "(skipped)"
    typed = ["(secret)" if question.secret else f'"{entry}"' for entry in answer.custom]
    if answer.secret_file:
        typed.append("(secret, kept in a file)")
    return ", ".join([*picks_of(question, answer), *typed]) or NONE_SELECTED
