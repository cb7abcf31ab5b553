"""A request's texts by their keys."""

from __future__ import annotations

from asktui._model.documents.change import Change
from asktui._model.documents.source_text import Code, Prose, Text, ending_of, is_prose_file
from asktui._model.request.request import CONVERSATION, Document, Request

Readable = Text | Change

# A question, an option, and the field that holds the text. Below 0 there is no question, or no option.
TextKey = tuple[int, int, str]
DOCUMENT = (-2, -1, "document")
CONTEXT = (-1, -1, "context")

# A text, and the first and last of its lines, from 0. These sort in reading order, and drafts store them.
Spot = tuple[TextKey, int, int]


class Shelf:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._texts: dict[TextKey, Readable | None] = {}

    def text(self, key: TextKey) -> Readable | None:
        if key not in self._texts:
            self._texts[key] = self._read(key)
        return self._texts[key]

    def holds(self, spot: Spot) -> bool:
        key, first, last = spot
        text = self.text(key)
        return text is not None and 0 <= first <= last < text.line_count

    def _read(self, key: TextKey) -> Readable | None:
        if key == DOCUMENT:
            return read_document(self._request.document) if self._request.document else None
        name, text = self._source(key)
        return Prose(name, text, as_written=name == "fields") if text else None

    def _source(self, key: TextKey) -> tuple[str, str | None]:
        tab, option, field = key
        if key == CONTEXT:
            return field, self._request.context
        if not 0 <= tab < len(self._request.questions):
            return "", None
        question = self._request.questions[tab]
        if option < 0:
            texts = {"context": question.context, "question": question.question}
            return field, {**texts, "fields": question.unknown_fields}.get(field)
        if option >= len(question.options):
            return "", None
        chosen = question.options[option]
        return f"{field} of {chosen.label}", {
            "preview": chosen.preview,
            "description": chosen.description,
        }.get(field)


def change_in(document: Document) -> Change | None:
    """None if it is no diff. Raises ValueError for one whose lines cannot be placed."""
    ending = ending_of(document.name)
    may_be_diff = document.name != CONVERSATION and ending in ("diff", "patch", "txt", "")
    if not (document.git or may_be_diff):
        return None
    from asktui._model.documents.diff_syntax import as_plain_diff, looks_like_diff, read_change

    diff = document.text if document.git else as_plain_diff(document.text)
    if document.git or ending in ("diff", "patch") or looks_like_diff(diff):
        return read_change(document.name, diff, document.whole_files)
    return None


def read_document(document: Document) -> Readable:
    """Raises ValueError for a diff whose lines cannot be placed."""
    if change := change_in(document):
        return change
    name = document.name
    text = document.text
    if name == CONVERSATION:
        return Text(name, text)
    ending = ending_of(name)
    if not ending and text.startswith("#!"):
        interpreter = text[:200].partition("\n")[0].split()[-1]
        return Code(name, text, interpreter.rpartition("/")[2])
    if is_prose_file(name):
        # What is piped in may be code, from which Markdown would take backticks and stars.
        return Prose(name, text, as_written=name == "stdin")
    return Code(name, text, ending)


def headline(text: Readable) -> str:
    """Its subject and its size."""
    if not isinstance(text, Text):
        return f"{text.subject}: {text.size_in_words}"
    lines = "1 line" if text.line_count == 1 else f"{text.line_count:,} lines"
    title = text.lines[0].removeprefix("# ")[:100] if text.lines[0].startswith("# ") else ""
    return f"{text.name} ({title}): {lines}" if title else f"{text.name}: {lines}"
