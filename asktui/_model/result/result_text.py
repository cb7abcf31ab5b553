"""A dialog's ending as a result, with the `text` that a model reads."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from asktui._model.request.request import APPROVE, Question, Request, own_id
from asktui._model.result.result import ENDING_TEXTS, NONE_SELECTED, Answer, Comment, Ending, Result
from asktui._model.text import one_line, to_json

SKIPPED = "(skipped)"
AUTO = "auto-selected after timeout"
UNFINISHED = "unfinished at timeout"

_QUOTED_LINES = 8
_CR = "\r"
_USE_THE_FILE = 'Use that file by its path in your commands, as in "$(cat PATH)". Do not read or print it.'
_ANSWER_AND_ASK_AGAIN = (
    "Answer that, and then ask again, with your answer in `context` if your tool has that. Keep the wording "
    "and options of each question that still stands, and the user gets back what they entered. "
    "Do not assume an answer."
)


def conclude(request: Request, ending: Ending) -> Result:
    answers = list(ending.answers)
    if ending.status == "chat":
        text = _chat_text(request, ending)
    elif ending.status != "answered":
        text = ENDING_TEXTS[ending.status]
    elif len(answers) == 1:
        text = _one_answer(request.questions[0], answers[0])
    else:
        text = "\n".join(["User answers:", *_named_answers(request, answers, UNFINISHED)])
    advice = [_USE_THE_FILE] if any(answer.secret_file for answer in answers) else []
    text = "\n".join([text, *advice, *comment_lines(ending.comments), *_next_round(ending)])
    result = Result(ending.status, ending.timed_out, answers, [], text, comments=tuple(ending.comments))
    return result.replace(message=ending.message or None, about=_about(request, ending))


def _about(request: Request, ending: Ending) -> dict[str, str] | None:
    if ending.message is None or ending.about is None:
        return None
    question = request.questions[ending.about]
    option = {} if ending.option is None else {"option": question.options[ending.option].label}
    return {"id": question.id or "", **option}


def in_a_file(answer: Answer) -> list[str]:
    """What stands for a secret that was kept from the agent."""
    return [f"(secret, kept in the file {answer.secret_file})"] if answer.secret_file else []


def indented(text: str) -> str:
    """Further lines are set in, so that none can pass for another answer."""
    return "  ".join(text.splitlines(keepends=True))


def note_lines(answer: Answer) -> list[str]:
    return [f"  note: {indented(answer.note)}"] if answer.note else []


def place_of(comment: Comment) -> str:
    # A file's name may hold a new line, and so pass for another comment.
    source = comment.source if comment.source.isprintable() else to_json(comment.source)
    if comment.scope:
        place = f"{source} (the whole file)"
    elif comment.end_line == comment.line:
        place = f"{source}:{comment.line}"
    else:
        place = f"{source}:{comment.line}-{comment.end_line}"
    if comment.side == "old":
        place += " (removed)"
    if comment.commit:
        place += f" in commit {comment.commit[:12]}"
    return place


def words_of(comment: Comment) -> str:
    """For a person: its text and its suggestion as one."""
    if comment.suggestion is None:
        return comment.text
    suggested = f"Replace with: {comment.suggestion}" if comment.suggestion else "Delete this."
    return f"{comment.text}\n{suggested}".lstrip("\n")


def comment_lines(comments: Sequence[Comment]) -> list[str]:
    """A long quote is cut here, and whole in the JSON."""
    lines = ["User comments:"] if comments else []
    for comment in comments:
        quoted = comment.quote.split("\n") if comment.quote or not comment.scope else []
        if len(quoted) > _QUOTED_LINES:
            quoted[_QUOTED_LINES - 2 : -1] = ["…"]
        lines.append(f"{place_of(comment)} [{comment.id}]" if comment.id else place_of(comment))
        lines += [f"  > {indented(line[:400].removesuffix(_CR))}" for line in quoted]
        if comment.text:
            lines.append(f"  comment: {indented(comment.text)}")
        if comment.suggestion:
            lines.append(
                f"  replace these lines with exactly this JSON string: {to_json(comment.suggestion)}"
            )
        elif comment.suggestion is not None:
            lines.append("  delete these lines")
    return lines


def _next_round(ending: Ending) -> list[str]:
    first = next((comment.id for comment in ending.comments if comment.id), None)
    if first is None:
        return []
    how = f'`replies`, like [{{"id": "{first}", "text": "…"}}] (or --reply {first}=…)'
    if any(answer.values == [APPROVE] for answer in ending.answers):
        return [f"Act on each comment. If you ask for this review again, answer them with {how}."]
    return [f"Act on each comment. Then ask for the same review again, and say what you did with {how}."]


def as_one_text(items: Iterable[str]) -> str:
    """`"Lint, then test"` is one pick, and `Lint, then test` is two."""
    return ", ".join(map(quoted_if_needed, items))


def quoted_if_needed(item: str) -> str:
    if any(mark in item for mark in ',"\n') or item in (SKIPPED, NONE_SELECTED):
        return to_json(item)
    return item


def picks_of(question: Question, answer: Answer) -> list[str]:
    """Its labels, to be joined with commas. A comma in a single-select's one label misleads nobody."""
    if question.multi:
        return [quoted_if_needed(label) for label in answer.selected]
    return [to_json(label) if _looks_like_no_label(label) else label for label in answer.selected]


def _looks_like_no_label(label: str) -> bool:
    return label.startswith('"') or label == SKIPPED


def _one_answer(question: Question, answer: Answer) -> str:
    lines = [f"User selected: {', '.join(picks_of(question, answer))}"] if answer.selected else []
    lines += [f"User provided custom input: {indented(entry)}" for entry in answer.custom]
    if answer.secret_file:
        lines.append(f"User provided a secret, kept in the file {answer.secret_file}")
    if not lines:
        nothing = SKIPPED if answer.state == "skipped" else NONE_SELECTED
        lines.append(f"User answered: {nothing}")
    lines = [line + _remark(answer, UNFINISHED) for line in lines]
    return "\n".join([*lines, *note_lines(answer)])


def _named_answers(request: Request, answers: Sequence[Answer], unfinished: str) -> list[str]:
    lines = []
    for index, (question, answer) in enumerate(zip(request.questions, answers, strict=True)):
        name = own_id(question, index) or one_line(answer.question)
        items = ", ".join([*picks_of(question, answer), *map(to_json, answer.custom), *in_a_file(answer)])
        if answer.state == "skipped":
            items = SKIPPED
        elif question.multi:
            items = f"[{items}]" if items else NONE_SELECTED
        lines += [f"{name}: {items}{_remark(answer, unfinished)}", *note_lines(answer)]
    return lines


def _remark(answer: Answer, unfinished: str) -> str:
    return {"auto": f" ({AUTO})", "unfinished": f" ({unfinished})"}.get(answer.state, "")


def _chat_text(request: Request, ending: Ending) -> str:
    question = None if ending.about is None else request.questions[ending.about]
    asked = one_line(question.question) if question else "(all of them)"
    if ending.message is None:
        lines = [
            f"User wants to chat about this question instead of answering it: {asked}",
            "Ask what they would like to discuss, and do not assume an answer.",
        ]
    else:
        option = (_about(request, ending) or {}).get("option")
        lines = [f"User asks back before answering this question: {asked}"]
        if option:
            lines.append(f"  about the option: {option}")
        if ending.message:
            lines.append(f"  message: {indented(ending.message)}")
        else:
            lines.append("  They want it explained.")
        lines.append(_ANSWER_AND_ASK_AGAIN)
    given = zip(request.questions, ending.answers, strict=True)
    if any(each.secret and (answer.custom or answer.secret_file) for each, answer in given):
        lines.append("The user does not get a secret back, so leave out its question when you ask again.")
    if any(answer.state != "skipped" or answer.note for answer in ending.answers):
        lines += ["Answers so far:", *_named_answers(request, ending.answers, "not confirmed")]
    return "\n".join(lines)
