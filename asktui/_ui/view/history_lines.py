"""An entry of the history, as lines to read."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from asktui._model.result.result_text import AUTO, NONE_SELECTED, quoted_if_needed
from asktui._model.result.transcript import ENDINGS, asked_back
from asktui._model.text import one_line, safe, unaccented
from asktui._ui.view.lines import Line, indent, wrap_text
from asktui._ui.view.theme import Glyphs

_REMARKS = {"auto": f"[{AUTO}, not your choice]", "unfinished": "[not confirmed]"}
_MOST_OPTIONS = 9
_Row = tuple[str, str, str]  # What leads it, its text, and its style.


def entry_lines(
    entry: Mapping[str, Any], glyphs: Glyphs, words: Sequence[str], columns: int
) -> Iterator[Line]:
    """With no columns, nothing is wrapped. What the agent explained is shown only where a search found it."""
    for lead, text, style in _rows(entry, glyphs, words):
        hanging = " " * len(lead)
        if columns > len(lead) + 10:
            yield from indent(
                wrap_text(text, columns - len(lead), style), [("muted", lead, None)], [("", hanging, None)]
            )
        else:
            yield [("muted", lead, None), (style, safe(text).replace("\n", f"\n{hanging}"), None)]


def _rows(entry: Mapping[str, Any], glyphs: Glyphs, words: Sequence[str]) -> Iterator[_Row]:
    when = datetime.fromisoformat(entry["time"]).astimezone().strftime("%Y-%m-%d %H:%M")
    heads = (when, f"{entry['agent']} in {entry['project']}", entry.get("title"), entry.get("document"))
    yield "", one_line(f" {glyphs.dot} ".join(filter(None, heads))), "heading"
    # A form's context is its message, without which its answers say little.
    if (context := entry.get("context")) and (entry.get("form") or _holds(context, words)):
        yield "  ", context, "muted"
    for question in entry["questions"]:
        yield from _question_rows(question, glyphs, words)
    for comment in entry.get("comments", ()):
        yield "  ", f"{comment['place']}: {comment['text']}", ""
        if _holds(quote := comment.get("quote", ""), words):
            yield "    > ", quote, "muted"
    if "message" in entry or "about" in entry:
        yield "  ", asked_back(entry.get("message"), entry.get("about")), "accent"
    elif entry["status"] != "answered":
        yield "  ", ENDINGS.get(entry["status"], entry["status"].title()), "warning"
    for text in entry.get("notSent", ()):
        yield "  Not sent: ", text, "warning"


def _question_rows(question: Mapping[str, Any], glyphs: Glyphs, words: Sequence[str]) -> Iterator[_Row]:
    yield "  ", one_line(question["question"]), "bold"
    if "unknownFields" in question:
        yield "    ", question["unknownFields"], "muted"
    selected, state = question.get("selected", []), question.get("state")
    typed = [
        *(f'"{text}"' for text in question.get("custom", ())),
        *([f"(secret, {question['secret']})"] if "secret" in question else []),
    ]
    if state:
        given = (
            "(skipped)"
            if state == "skipped"
            else ", ".join([*map(quoted_if_needed, selected), *typed]) or NONE_SELECTED
        )
        style = {"answered": "chosen", "skipped": "muted"}.get(state, "warning bold")
        yield f"    {glyphs.answer} ", f"{given} {_REMARKS.get(state, '')}".rstrip(), style
    if "note" in question:
        yield "    note: ", question["note"], ""
    options = question.get("options", ())
    others = [option["label"] for option in options if option["label"] not in selected]
    shown = [label for at, label in enumerate(others) if at < _MOST_OPTIONS or _holds(label, words)]
    more = len(others) - len(shown) + question.get("moreOptions", 0)
    others = shown + [f"and {more:,} more"] * (more > 0)
    if others:
        yield "    not chosen: " if state else "    options: ", f" {glyphs.dot} ".join(others), "muted"
    for option in options if words else ():
        if _holds(option.get("description", ""), words):
            yield "    ", f"{option['label']}: {option['description']}", "muted"


def _holds(text: str, words: Sequence[str]) -> bool:
    return bool(words) and any(word in unaccented(text) for word in words)
