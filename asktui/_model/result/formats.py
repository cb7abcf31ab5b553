"""A result as each `--format` prints it."""

from __future__ import annotations

from collections.abc import Sequence

from asktui._model.request.request import NUMERIC, Question, Request
from asktui._model.result.result import Answer, Result
from asktui._model.result.result_text import AUTO, UNFINISHED, as_one_text, comment_lines, in_a_file
from asktui._model.text import to_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ACTIONS = {"chat": "decline", "cancelled": "cancel", "dismissed": "cancel", "timeout": "cancel"}
_REMARKS = {"auto": f"{AUTO}, not a user choice", "unfinished": f"{UNFINISHED}, not confirmed by the user"}


def formatted(name: str, result: Result, request: Request | None, sent: Sequence[object]) -> str:
    """All that goes to stdout."""
    if name == "json":
        return to_json(result.to_dict()) + "\n"
    if name == "text":
        return result.text + "\n"
    if name == "elicitation" and (reply := elicitation_reply(result, request)):
        return to_json(reply) + "\n"
    if result.status != "answered" or request is None:
        return ""
    if name == "object":
        return to_json(as_object(result, request)) + "\n"
    if name == "value":
        return "".join(f"{line}\n" for line in _value_lines(result, request))
    if name == "claude":
        return to_json(claude_shape(result, request, sent)) + "\n"
    result = _with_comments_as_note(result)
    if name == "codex":
        return to_json(_codex_shape(result, request)) + "\n"
    if name == "gemini":
        return to_json(_gemini_shape(result, request)) + "\n"
    return to_json(_opencode_shape(result)) + "\n"


def values_of(answer: Answer) -> list[str]:
    values = [*answer.values, *answer.custom]
    if answer.secret_file:
        values.append(answer.secret_file)
    return values


def _value_lines(result: Result, request: Request) -> list[str]:
    """Each answer but the last takes exactly one line, so that those after it keep their places."""
    *earlier, last = result.answers
    lines = []
    for question, answer in zip(request.questions, earlier, strict=False):
        values = values_of(answer)
        if question.multi or any("\n" in value for value in values):
            lines.append(as_one_text(values))
        else:
            lines.append("".join(values))
    if last.state == "skipped":
        return [*lines, ""]
    return [*lines, *values_of(last)]


def as_object(result: Result, request: Request) -> dict[str, object]:
    values: dict[str, object] = {}
    for question, answer in zip(request.questions, result.answers, strict=True):
        given = [_typed(question, value) for value in values_of(answer)]
        # A form's optional list has to be left out where it may not be empty.
        if answer.state != "skipped" and (given or not question.min):
            values[answer.id] = given if question.multi else given[0]
    return values


def elicitation_reply(result: Result, request: Request | None) -> dict[str, object] | None:
    if result.status != "answered" or request is None:
        return {"action": _ACTIONS[result.status]} if result.status in _ACTIONS else None
    if request.requested_schema is None or request.requested_schema["properties"]:
        return {"action": "accept", "content": as_object(result, request)}
    # A form with no fields was asked as one question: accept or decline.
    if result.answers[0].values == ["accept"]:
        return {"action": "accept", "content": {}}
    return {"action": "decline"}


def _typed(question: Question, value: str) -> object:
    """An option's value or a secret's path that is not of the type stays text."""
    if question.type == "boolean":
        return {"Yes": True, "No": False}.get(value, value)
    if question.type in NUMERIC:
        from asktui._model.request.numbers import as_json_number, as_sent, read_number

        try:
            return as_json_number(read_number(as_sent(value), whole=False))
        except ValueError:
            return value
    return value


def claude_shape(result: Result, request: Request, sent: Sequence[object]) -> dict[str, Any]:
    answers: dict[str, str] = {}
    annotations = {}
    given = _with_comments_as_note(result).answers
    for question, answer, original in zip(request.questions, given, sent, strict=True):
        # Claude Code looks an answer up by the exact text that it sent.
        as_sent = original.get("question") if isinstance(original, dict) else None
        key = as_sent if isinstance(as_sent, str) else answer.question
        if key in answers:
            key = f"{key} ({answer.id})"
        if answer.state != "skipped":
            answers[key] = _joined(question, answer)
        if note := _note(answer):
            annotations[key] = {"notes": note}
    return {"questions": list(sent), "answers": answers, "annotations": annotations}


def _codex_shape(result: Result, request: Request) -> dict[str, Any]:
    answers = {}
    for question, answer in zip(request.questions, result.answers, strict=True):
        entries = [*answer.custom, *in_a_file(answer)]
        only_typed = question.options and not question.multi and entries
        picks = ["None of the above"] if only_typed else answer.selected
        typed = [f"user_note: {text}" for text in (*entries, _note(answer)) if text]
        answers[answer.id] = {"answers": [*picks, *typed]}
    return {"answers": answers}


def _gemini_shape(result: Result, request: Request) -> dict[str, Any]:
    answers = {}
    for index, answer in enumerate(result.answers):
        note = _note(answer)
        if answer.state != "skipped" or note:
            parts = [_joined(request.questions[index], answer), f"(note: {note})" if note else ""]
            answers[str(index)] = " ".join(filter(None, parts))
    return {"answers": answers}


def _opencode_shape(result: Result) -> dict[str, Any]:
    answers = []
    for answer in result.answers:
        items = _items(answer)
        if note := _note(answer):
            items.append(f"note: {note}")
        answers.append(items)
    return {"answers": answers}


def _with_comments_as_note(result: Result) -> Result:
    """No agent's shape has a place for comments, so they join the first answer's note."""
    if not result.comments:
        return result
    first, *rest = result.answers
    note = "\n".join(filter(None, (first.note, *comment_lines(result.comments))))
    return result.replace(answers=[first.replace(note=note), *rest])


def _items(answer: Answer) -> list[str]:
    return [*answer.selected, *answer.custom, *in_a_file(answer)]


def _joined(question: Question, answer: Answer) -> str:
    if question.multi:
        return as_one_text(_items(answer))
    return "".join(_items(answer))


def _note(answer: Answer) -> str:
    """No agent's shape has a mark for what the countdown did, so the note says it."""
    return "; ".join(filter(None, (answer.note, _REMARKS.get(answer.state))))
