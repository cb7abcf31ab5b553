"""What the person has entered for one question, and the form in which typed text is sent."""

from __future__ import annotations

from collections.abc import Iterable

from asktui._model.request.request import Document, Question, Request
from asktui._model.text import well_formed


class Reply:
    def __init__(self, ticks: Iterable[int] = ()) -> None:
        self.ticks = set(ticks)
        self.entries: list[str] = []
        self.settled = False
        self.draft = ""  # The text in the Other field, confirmed or not.
        self.refusal = ""  # Why the draft was not taken when its field was left. An edit ends it.
        self.note = ""
        self.typed_last = False  # The draft is newer than the pick.
        self.restored = False  # It came from a draft file, and was not confirmed again.
        self.outdated = False  # What is said about its pick has changed since.
        self.unticked = False  # As it was stored: all that started ticked had been unticked.

    def copy(self) -> Reply:
        twin = Reply()
        vars(twin).update(vars(self), ticks=set(self.ticks), entries=list(self.entries))
        return twin

    def confirm(self) -> None:
        self.settled = True
        self.restored = False
        self.outdated = False

    def unconfirm(self) -> None:
        """Only its words are left: what was typed, as a draft, and the note."""
        texts = [trimmed(text) for text in (*self.entries, self.draft)]
        distinct = dict.fromkeys(text for text in texts if text)
        self.draft = "\n".join(distinct)
        self.ticks = set()
        self.entries = []
        self.settled = False
        self.typed_last = True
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


def subjects_of(request: Request) -> list[str]:
    """For each question, a mark of what it asks about: a document, a form's message or a payload.

    A pick comes back only with the same mark: a Yes to one payout is no Yes to another.
    """
    whole = document_mark(request)
    if request.requested_schema:
        whole += mark_of(request.context)
    return [whole + mark_of(question.unknown_fields) for question in request.questions]


def document_mark(request: Request) -> str:
    if not request.document:
        return ""
    return mark_of(f"{request.document.name}\n{lasting_text(request.document)}")


def lasting_text(document: Document) -> str:
    """What stored things are named by: the text without a diff's own line ends and odd bytes."""
    if document.git:
        return document.text
    return well_formed(document.text).replace("\r\n", "\n").replace("\r", " ")


def mark_of(text: str | None) -> str:
    if not text:
        return ""
    import hashlib

    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]
