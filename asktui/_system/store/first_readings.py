"""How an earlier release may have read a request, and so named its draft.

An understood request does not tell how it was spelled, so each possible reading is tried.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, product

from asktui._model.request.request import Option, Question, Request, recommended_of, says_recommended

_FIELD_LINE = re.compile(r"[^:]*:( |$)|  ")
_MOST_READINGS = 1024
_MOST_OPTIONS = 20_000  # Over all readings, since each is hashed before the first frame.


Reading = tuple[Request, list[int]]  # With the questions that say more now than the person was shown.


def first_readings(request: Request) -> Iterator[Reading]:
    """For a draft named `HASH.json`, with no owner.

    That release dropped an option's unknown fields, which now end its description, and saw no
    recommendation in `ticked` or in a label that starts with the word.
    """
    each = [
        [
            question.replace(options=options, recommended=recommended)
            for options in dict.fromkeys(_options_without_fields(question))
            for recommended in dict.fromkeys(_recommendations(question))
        ]
        for question in request.questions
    ]
    for questions in _combinations(request, each):
        pairs = enumerate(zip(questions, request.questions, strict=True))
        yield request.replace(questions=questions), [at for at, (a, b) in pairs if a.options != b.options]


def readings_without_hints(request: Request) -> Iterator[Reading]:
    """From when `inputType` and `defaultValues` were only shown."""
    each = [dict.fromkeys(_without_hints(question)) for question in request.questions]
    for questions in islice(_combinations(request, each), 1, None):  # The first is today's reading.
        pairs = enumerate(zip(questions, request.questions, strict=True))
        yield request.replace(questions=questions), [at for at, (a, b) in pairs if a != b]


def _combinations(request: Request, each: Iterable[Iterable[Question]]) -> Iterator[tuple[Question, ...]]:
    size = sum(len(question.options) for question in request.questions) + 1
    return islice(product(*each), min(_MOST_READINGS, _MOST_OPTIONS // size + 1))


def _without_hints(question: Question) -> Iterator[Question]:
    for typed in (question, question.replace(secret=False)):
        yield typed
        if question.default or question.recommended:
            yield typed.replace(default=None, recommended=())


def _options_without_fields(question: Question) -> Iterator[tuple[Option, ...]]:
    yield tuple(question.options)
    for kept in (0, 1):  # A description's own first line may look like a field.
        yield tuple(
            option.replace(description=_without_fields(option.description or "", kept))
            for option in question.options
        )


def _without_fields(description: str, kept: int) -> str | None:
    lines = description.split("\n")
    while len(lines) > kept and _FIELD_LINE.match(lines[-1]):
        lines.pop()
    return "\n".join(lines) or None


def _recommendations(question: Question) -> Iterator[tuple[int, ...]]:
    now = tuple(recommended_of(question))
    yield now
    # With a word before it, a mark counts only at the end.
    labels = {at: question.options[at].label for at in now}
    yield tuple(at for at in now if says_recommended(f"x{labels[at]}") or not says_recommended(labels[at]))
    yield ()
