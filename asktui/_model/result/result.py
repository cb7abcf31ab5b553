"""What comes back, to JSON and from it, and the results that no dialog gave."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from asktui._model.record import Record
from asktui._model.text import well_formed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    State = Literal["answered", "auto", "unfinished", "skipped"]
    Status = Literal[
        "answered", "error", "invalid", "unavailable", "chat", "pending", "timeout", "cancelled", "dismissed"
    ]

EXIT_CODES = {
    "answered": 0,
    "error": 1,
    "invalid": 2,
    "unavailable": 3,
    "chat": 4,
    "pending": 5,
    "timeout": 124,
    "cancelled": 130,
    "dismissed": 143,
}
NO = 6  # The exit status of an answer that is not the yes which `confirm` or `review` asked for.
FORMATS = ("json", "text", "value", "claude", "codex", "gemini", "opencode", "object", "elicitation")
TYPED_FORMATS = ("object", "elicitation")
# These have no place for a note, or a mark for what the countdown did.
BARE_FORMATS = ("value", *TYPED_FORMATS)
NONE_SELECTED = "none selected"
# The text of a result that has no answers.
ENDING_TEXTS = {
    "cancelled": "User cancelled the question. Do not assume an answer: stop, and wait for the user.",
    "dismissed": "The question was closed before the user answered it. Do not assume an answer.",
    "pending": "The user has left the question for later.",
    "timeout": "The user did not answer in time, and nothing was selected. Do not assume an answer.",
}
FAILURES = {
    "error": "Something failed, so there is no answer: {}",
    "invalid": "Invalid request: {}",
    "unavailable": "The question was never shown. Do not assume an answer.\n{}",
}


class Unavailable(Exception):
    """A route cannot reach the person. The message says why."""


class Answer(Record):
    """The outcome of one question. `secret_file` is the path of a secret that is kept out of `custom`."""

    id: str
    question: str
    state: State
    selected: list[str]
    values: list[str]
    custom: list[str]
    note: str | None
    secret_file: str | None = None


class Comment(Record):
    """What the person said about some lines, counted from 1. `side` is "old" for a diff's removed lines.

    `scope` is "file" for a comment on all of one. `suggestion` is to replace the lines, and an empty one
    deletes them. `commit` tells which one of a log the lines are in. `id` is what a reply names.
    """

    source: str
    line: int
    end_line: int
    quote: str
    text: str
    side: str | None = None
    scope: str | None = None
    suggestion: str | None = None
    commit: str | None = None
    id: str | None = None


class Attachment(Record):
    """A picture that the person showed. `path` is a private copy, which lasts a day."""

    path: str
    mime_type: str


class Result(Record):
    """The outcome of one dialog. `text` says all of it in words, for a model to read.

    After `chat`, `message` is what the person asks back, and `about` has an `id` and an `option`.
    """

    status: Status
    timed_out: bool
    answers: list[Answer]
    warnings: list[str]
    text: str
    ticket: str | None = None
    replayed: bool = False
    comments: Sequence[Comment] = ()
    message: str | None = None
    about: Mapping[str, str] | None = None
    attachments: Sequence[Attachment] = ()

    def to_dict(self) -> dict[str, Any]:
        """The JSON object that the command prints."""
        fields = _to_json(self, Result)
        fields["answers"] = [_to_json(answer, Answer) for answer in self.answers]
        fields["warnings"] = list(self.warnings)
        if self.comments:
            fields["comments"] = [_to_json(comment, Comment) for comment in self.comments]
        if self.attachments:
            fields["attachments"] = [_to_json(each, Attachment) for each in self.attachments]
        return fields


class Ending(Record):
    """How a dialog ended, before it is put into words."""

    status: Status
    answers: Sequence[Answer] = ()
    timed_out: bool = False
    about: int | None = None  # The question that the person wants to chat about.
    comments: Sequence[Comment] = ()
    message: str | None = None  # What they ask back. It is empty where they only want an explanation.
    option: int | None = None  # The one that they ask about.


def failure(status: Status, reason: str = "") -> Result:
    """A result with no answers, for an ending that no dialog reported."""
    text = ENDING_TEXTS.get(status) or FAILURES[status].format(well_formed(reason))
    return Result(status, False, [], [], text)


def crash(error: BaseException) -> Result:
    return failure("error", f"{type(error).__name__}: {error}")


def pending(ticket: str) -> Result:
    text = (
        f"The user has not answered yet, and the question is still open. Run `asktui wait {ticket}` to wait."
    )
    return Result("pending", False, [], [], text, ticket)


def with_warnings(result: Result, warnings: Sequence[str]) -> Result:
    return result.replace(warnings=list(dict.fromkeys(map(well_formed, [*warnings, *result.warnings]))))


def from_dict(fields: Mapping[str, Any]) -> Result:
    """The reverse of `Result.to_dict`. It leaves out fields that a later version has added."""
    answers = [Answer(**_from_json(Answer, answer)) for answer in fields["answers"]]
    comments = tuple(Comment(**_from_json(Comment, comment)) for comment in fields.get("comments", ()))
    result = Result(**_from_json(Result, {**fields, "answers": answers, "comments": comments}))
    attachments = tuple(Attachment(**_from_json(Attachment, each)) for each in fields.get("attachments", ()))
    return result.replace(attachments=attachments)


def _to_json(record: Record, model: type[Record]) -> dict[str, Any]:
    """A field that has a default is left out while it is empty. An empty suggestion says something."""
    written = {}
    for name in model._fields:
        value = getattr(record, name)
        if value or name not in model._defaults or (name, value) == ("suggestion", ""):
            written[_camel(name)] = value
    return written


def _from_json(model: type[Record], fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: fields[_camel(name)] for name in model._fields if _camel(name) in fields}


def _camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)
