"""What the person has entered for one question, and the form in which typed text is sent."""

from __future__ import annotations

from collections.abc import Iterable

from asktui._model.request.request import Question


class Reply:
    def __init__(self, ticks: Iterable[int] = ()) -> None:
        self.ticks = set(ticks)
        self.entries: list[str] = []
        self.settled = False
        self.draft = ""  # The text in the Other field, confirmed or not.
        self.note = ""
        self.typed_last = False  # The draft is newer than the pick.
        self.restored = False  # It came from a draft file, and was not confirmed again.
        self.outdated = False  # What is said about its pick has changed since.
        self.unticked = False  # As it was stored: all that started ticked had been unticked.

    def copy(self) -> Reply:
        twin = Reply()
        vars(twin).update(vars(self), ticks=set(self.ticks), entries=list(self.entries))
        return twin

    def unconfirm(self) -> None:
        """Only its words are left: what was typed, as a draft, and the note."""
        self.draft = "\n".join(dict.fromkeys(filter(None, map(trimmed, (*self.entries, self.draft)))))
        self.ticks, self.entries, self.settled, self.typed_last = set(), [], False, True
        self.unticked = False

    @property
    def count(self) -> int:
        return len(self.ticks) + len(self.entries)


def has_text(text: str) -> bool:
    return bool(text) and not text.isspace()  # `strip` would copy a long paste on every key.


def tidy(question: Question, text: str) -> str:
    # A space may be part of a password.
    return text.strip("\n") if question.secret and text.strip() else trimmed(text)


def trimmed(text: str) -> str:
    """Without the blanks around it, but pasted lines keep their indentation."""
    core = text.strip()
    if "\n" not in core:
        return core
    blanks = text[: len(text) - len(text.lstrip())]
    return blanks.rpartition("\n")[2] + core
