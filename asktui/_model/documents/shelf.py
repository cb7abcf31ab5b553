"""A request's texts by their keys, and the comments on them as a result gives them."""

from __future__ import annotations

import os
from collections.abc import Mapping

from asktui._model.documents.diff import Diff, looks_like_diff, uncoloured
from asktui._model.documents.source_text import Code, Prose, Text
from asktui._model.request.request import Request
from asktui._model.result.result import Comment

# A question, an option, and the field that holds the text. Below 0 there is no question, or no option.
TextKey = tuple[int, int, str]
DOCUMENT, CONTEXT = (-2, -1, "document"), (-1, -1, "context")
# A text, and the first and last of its lines, from 0. These sort in reading order.
Spot = tuple[TextKey, int, int]

_PROSE = ("", "md", "markdown", "mdx", "txt")


class Shelf:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._texts: dict[TextKey, Text | None] = {}

    def text(self, key: TextKey) -> Text | None:
        if key not in self._texts:
            name, text = self._source(key)
            self._texts[key] = _read(name, text, is_file=key == DOCUMENT) if text else None
        return self._texts[key]

    def holds(self, spot: Spot) -> bool:
        text = self.text(spot[0])
        return text is not None and 0 <= spot[1] <= spot[2] < len(text.lines)

    def comment(self, spot: Spot, said: str) -> Comment:
        key, first, last = spot
        text = self.text(key)
        assert text
        origin, end = text.ends(first, last)
        quote = "\n".join(text.lines[first : last + 1])
        return Comment(origin.source, origin.number, end, quote, said, origin.side)

    def comments(self, said: Mapping[Spot, str]) -> list[Comment]:
        return [self.comment(spot, said[spot]) for spot in sorted(said)]

    def _source(self, key: TextKey) -> tuple[str, str | None]:
        request, (tab, option, field) = self._request, key
        if key == DOCUMENT:
            return (request.document.name, request.document.text) if request.document else ("", None)
        if key == CONTEXT:
            return field, request.context
        if not 0 <= tab < len(request.questions) or option >= len((asked := request.questions[tab]).options):
            return "", None
        if option < 0:
            return field, {
                "context": asked.context,
                "question": asked.question,
                "fields": asked.unknown_fields,
            }.get(field)
        chosen = asked.options[option]
        return f"{field} of {chosen.label}", {
            "preview": chosen.preview,
            "description": chosen.description,
        }.get(field)


def _read(name: str, text: str, *, is_file: bool) -> Text:
    if not is_file:
        return Prose(name, text, as_written=name == "fields")
    ending = os.path.splitext(name)[1][1:].lower()
    if not (ending[:1].isalpha() and ending.isalnum()):  # A title, such as "Plan for 2.0".
        ending = os.path.basename(name).lower() if name.endswith("file") and " " not in name else ""
    if ending in ("diff", "patch") or (ending in ("", "txt") and looks_like_diff(uncoloured(text))):
        return Diff(name, uncoloured(text))
    if not ending and text.startswith("#!"):
        return Code(name, text, os.path.basename(text[:200].partition("\n")[0].split()[-1]))
    # What is piped in may be code, from which Markdown would take backticks and stars.
    return Prose(name, text, as_written=name == "stdin") if ending in _PROSE else Code(name, text, ending)
