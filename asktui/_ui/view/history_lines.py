"""An entry of the history, as lines to read."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from asktui._model.result.result import NONE_SELECTED
from asktui._model.result.result_text import AUTO, quoted_if_needed
from asktui._model.result.transcript import ENDINGS, asked_back
from asktui._model.text import one_line, safe, unaccented
from asktui._ui.view.lines import Line, indent, wrap_text
from asktui._ui.view.theme import Glyphs

_REMARKS = {"auto": f"[{AUTO}, not your choice]", "unfinished": "[not confirmed]"}
_STYLES = {"answered": "chosen", "skipped": "muted"}
_MOST_OPTIONS = 9
_TOO_NARROW = 10  # Columns for a text, in which wrapping it would not help.


class _Row(NamedTuple):
    lead: str
    text: str
    style: str = ""


def entry_lines(
    entry: Mapping[str, Any], when: str, glyphs: Glyphs, words: Sequence[str], columns: int
) -> Iterator[Line]:
    """With no columns, nothing is wrapped. What the agent explained is shown only where a search found it."""
    yield from _lines(_heading(entry, when, glyphs), columns)
    for row in _rows(entry, glyphs, words):
        yield from _lines(row, columns)


def _lines(row: _Row, columns: int) -> Iterator[Line]:
    lead: Line = [("muted", row.lead, None)]
    hanging = " " * len(row.lead)
    room = columns - len(row.lead)
    if room > _TOO_NARROW:
        yield from indent(wrap_text(row.text, room, row.style), lead, [("", hanging, None)])
    else:
        text = safe(row.text).replace("\n", f"\n{hanging}")
        yield [*lead, (row.style, text, None)]


def _heading(entry: Mapping[str, Any], when: str, glyphs: Glyphs) -> _Row:
    parts = (when, f"{entry['agent']} in {entry['project']}", entry.get("title"), entry.get("document"))
    text = f" {glyphs.dot} ".join(part for part in parts if part)
    return _Row("", one_line(text), "heading")


def _rows(entry: Mapping[str, Any], glyphs: Glyphs, words: Sequence[str]) -> Iterator[_Row]:
    context = entry.get("context")
    # A form's context is its message, without which its answers say little.
    if context and (entry.get("form") or _holds(context, words)):
        yield _Row("  ", context, "muted")
    for question in entry["questions"]:
        yield from _question_rows(question, glyphs, words)
    for comment in entry.get("comments", ()):
        yield _Row("  ", f"{comment['place']}: {comment['text']}")
        if _holds(comment.get("quote", ""), words):
            yield _Row("    > ", comment["quote"], "muted")
    if "message" in entry or "about" in entry:
        yield _Row("  ", asked_back(entry.get("message"), entry.get("about")), "accent")
    elif entry["status"] != "answered":
        yield _Row("  ", ENDINGS.get(entry["status"], entry["status"].title()), "warning")
    for text in entry.get("notSent", ()):
        yield _Row("  Not sent: ", text, "warning")


def _question_rows(question: Mapping[str, Any], glyphs: Glyphs, words: Sequence[str]) -> Iterator[_Row]:
    yield _Row("  ", one_line(question["question"]), "bold")
    if "unknownFields" in question:
        yield _Row("    ", question["unknownFields"], "muted")
    state = question.get("state")
    if state:
        text = f"{_answer(question)} {_REMARKS.get(state, '')}".rstrip()
        yield _Row(f"    {glyphs.answer} ", text, _STYLES.get(state, "warning bold"))
    if "note" in question:
        yield _Row("    note: ", question["note"])
    if others := _not_chosen(question, words):
        lead = "    not chosen: " if state else "    options: "
        yield _Row(lead, f" {glyphs.dot} ".join(others), "muted")
    for option in question.get("options", ()):
        if _holds(option.get("description", ""), words):
            yield _Row("    ", f"{option['label']}: {option['description']}", "muted")


def _answer(question: Mapping[str, Any]) -> str:
    if question["state"] == "skipped":
        return "(skipped)"
    parts = [quoted_if_needed(label) for label in question.get("selected", ())]
    parts += [f'"{text}"' for text in question.get("custom", ())]
    if "secret" in question:
        parts.append(f"(secret, {question['secret']})")
    return ", ".join(parts) or NONE_SELECTED


def _not_chosen(question: Mapping[str, Any], words: Sequence[str]) -> list[str]:
    """The first few labels, any that the search found, and a count of the rest."""
    selected = question.get("selected", ())
    labels = [option["label"] for option in question.get("options", ()) if option["label"] not in selected]
    shown = [label for at, label in enumerate(labels) if at < _MOST_OPTIONS or _holds(label, words)]
    more = len(labels) - len(shown) + question.get("moreOptions", 0)
    if more > 0:
        shown.append(f"and {more:,} more")
    return shown


def _holds(text: str, words: Sequence[str]) -> bool:
    return any(word in unaccented(text) for word in words)
