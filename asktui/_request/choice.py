"""The request of `asktui choose`."""

from collections.abc import Iterable

from asktui._request.model import Option, Question, Request
from asktui._text import one_line, well_formed


def choice_among(question: Question, lines: Iterable[str]) -> Request:
    """Lines may repeat, and hold anything. So an option's value is its place among them."""
    labels = (well_formed(one_line(line) if "\n" in line else line) for line in lines)
    options = tuple(Option(label, str(at), None, None, False, False) for at, label in enumerate(labels))
    return Request((question.replace(options=options, allow_other=False),))
