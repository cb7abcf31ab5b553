"""A dialog as the history keeps it: with no secret, and of a bounded size."""

from __future__ import annotations

import json
from collections.abc import Sequence

from asktui._model.request.request import Question, Request
from asktui._model.result.result import Answer, Result
from asktui._model.result.result_text import place_of, words_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LARGEST = 256 * 1024
_SHORTEST_CUT = 8
_LONGEST_TYPED = 50_000
_LONGEST_ASKED = 1000
_MOST_ITEMS = 50


def entry_of(request: Request, result: Result, unsent: Sequence[str]) -> dict[str, Any]:
    """What the agent wrote is cut well before what the person did. Empty fields are left out."""
    longest = _LONGEST_TYPED
    while True:
        entry = _Cut(longest).entry(request, result, unsent)
        if len(json.dumps(entry)) <= _LARGEST or longest <= _SHORTEST_CUT:
            return entry
        longest //= 2


class _Cut:
    """Makes an entry in which no text or list is longer than `longest`."""

    def __init__(self, longest: int) -> None:
        self._longest = longest
        self._most = min(_MOST_ITEMS, longest)

    def entry(self, request: Request, result: Result, unsent: Sequence[str]) -> dict[str, Any]:
        answers: Sequence[Answer | None] = result.answers or [None for _ in request.questions]
        comments = [
            {
                "place": self._asked(place_of(each)),
                "quote": self._asked(each.quote),
                "text": self._typed(words_of(each)),
            }
            for each in result.comments[: self._longest]
        ]
        return _filled(
            status=result.status,
            timedOut=result.timed_out,
            title=self._asked(request.title),
            context=self._asked(request.context),
            form=request.requested_schema is not None,
            document=request.document and self._asked(request.document.name),
            questions=[self._question(*pair) for pair in zip(request.questions, answers, strict=True)],
            comments=comments,
            message=self._typed(result.message),
            about={name: self._asked(text) for name, text in (result.about or {}).items()},
            notSent=[*map(self._typed, unsent[: self._longest])],
        )

    def _question(self, question: Question, answer: Answer | None) -> dict[str, Any]:
        options = [
            _filled(label=self._asked(option.label), description=self._asked(option.description))
            for option in question.options[: self._most]
        ]
        asked = _filled(
            id=self._asked(question.id),
            question=self._asked(question.question),
            unknownFields=self._asked(question.unknown_fields),
            options=options,
            moreOptions=len(question.options) - len(options),
        )
        if not answer:
            return asked
        return asked | _filled(
            state=answer.state,
            selected=[*map(self._asked, answer.selected[: self._longest])],
            custom=[] if question.secret else [*map(self._typed, answer.custom[: self._longest])],
            secret=_fate_of_secret(question, answer),
            note=self._typed(answer.note),
        )

    def _asked(self, text: str | None) -> str:
        return _short(text or "", min(_LONGEST_ASKED, max(_SHORTEST_CUT, self._longest // 16)))

    def _typed(self, text: str | None) -> str:
        return _short(text or "", self._longest)


def _fate_of_secret(question: Question, answer: Answer) -> str:
    if answer.secret_file:
        return "kept in a file"
    if question.secret and answer.custom:
        return "sent"
    return ""


def _short(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"


def _filled(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
