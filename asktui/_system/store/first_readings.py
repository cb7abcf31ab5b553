"""How asktui may have read a request when it named a draft `HASH.json`, with no owner.

It dropped an option's unknown fields, which now end its description, and saw no recommendation in `ticked`
or in a label that starts with the word. An understood request does not tell which of these it had.
"""

import re
from collections.abc import Iterator
from itertools import islice, product

from asktui._model.request.request import Option, Question, Request, recommended_of, says_recommended

_FIELD_LINE = re.compile(r"[^:]*:( |$)|  ")
_MOST_READINGS = 1024
_MOST_OPTIONS = 20_000  # Over all readings, since each is hashed before the first frame.


def first_readings(request: Request) -> Iterator[tuple[Request, list[int]]]:
    """Each with the questions whose options say more now than the person was shown."""
    each = [
        [
            question.replace(options=options, recommended=recommended)
            for options in dict.fromkeys(_options_without_fields(question))
            for recommended in dict.fromkeys(_recommendations(question))
        ]
        for question in request.questions
    ]
    size = sum(len(question.options) for question in request.questions) + 1
    for questions in islice(product(*each), min(_MOST_READINGS, _MOST_OPTIONS // size + 1)):
        pairs = enumerate(zip(questions, request.questions, strict=True))
        yield request.replace(questions=questions), [at for at, (a, b) in pairs if a.options != b.options]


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
