"""The lines of `asktui choose`, as a question's options."""

from __future__ import annotations

from collections.abc import Sequence

from asktui._model.request.request import Option, Question, Request
from asktui._model.text import one_line, well_formed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_LINES = 1_000_000
MAX_LINES_BYTES = 64 << 20


class Lines(Sequence[Option]):
    """Each becomes an option only when it is asked for, since most are never shown.

    Lines may repeat, and hold anything. So an option's value is its place among them.
    """

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, at: Any) -> Any:
        places = range(len(self.lines))
        if isinstance(at, slice):
            return [self[each] for each in places[at]]
        line = self.lines[at]
        label = well_formed(one_line(line) if "\n" in line else line)
        return Option(label, str(places[at]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lines) and self.lines == other.lines

    def __hash__(self) -> int:
        return len(self.lines)


def choice_among(question: Question, lines: list[str]) -> Request:
    return Request((question.replace(options=Lines(lines), allow_other=False),))


def detailed_options(question: Question) -> Sequence[Option]:
    """Where to look for a preview, a tick or a disabled option. Lines have none, and may be a million."""
    return () if isinstance(question.options, Lines) else question.options
