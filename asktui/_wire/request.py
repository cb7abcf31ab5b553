"""The one parser: any accepted form of a request becomes a `Request`, and back to canonical JSON."""

from __future__ import annotations

from asktui._model import InvalidRequest, Question, Request, default_id, recommended_of
from asktui._record import Record
from asktui._spelling import as_seconds
from asktui._wire.decoding import decode_text
from asktui._wire.fields import Fields, Warnings, decoded, describe
from asktui._wire.limits import MAX_BYTES, MAX_OPTIONS, MAX_QUESTIONS, TOO_DEEP, TOO_LARGE
from asktui._wire.question import read_question
from asktui._wire.shapes import EXAMPLE, as_request_object

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Understood(Record):
    request: Request
    warnings: list[str]
    sent: list[object]  # The questions as they came, for formats that echo them.


def understand(source: object) -> Understood:
    """`source` is JSON as bytes or text, a decoded value, or typed values. Raises InvalidRequest."""
    if isinstance(source, bytes | str) and len(source) > MAX_BYTES:
        raise InvalidRequest(TOO_LARGE)
    if isinstance(source, bytes):
        try:
            source = decode_text(source)
        except ValueError as error:
            raise InvalidRequest(str(error)) from None
    try:
        return _request(decoded(source) if isinstance(source, str) else source)
    except RecursionError:
        raise InvalidRequest(TOO_DEEP) from None


def canonical(request: Request) -> dict[str, Any]:
    """An understood request as JSON, which reads back as the same request."""
    return _present(
        title=request.title,
        context=request.context,
        timeoutSeconds=request.timeout_seconds,
        questions=[
            _present(
                id=question.id,
                header=question.header,
                question=question.question,
                context=question.context,
                options=[_present(**vars(option)) for option in question.options],
                recommended=list(recommended_of(question)),
                multi=question.multi,
                allowOther=question.allow_other,
                placeholder=question.placeholder,
                secret=question.secret,
            )
            for question in request.questions
        ],
    )


def _present(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}


def _request(value: object) -> Understood:
    fields = Fields(as_request_object(value), "request", "", Warnings())
    sent = fields.items("questions")
    if not sent:
        raise InvalidRequest(f"questions: there are no questions; send at least one, like {EXAMPLE}")
    if len(sent) > MAX_QUESTIONS:
        raise fields.refuse("questions", f"{len(sent):,} questions are over the limit of {MAX_QUESTIONS}")
    for index, item in enumerate(sent):
        # Read out of turn, so that its refusal does not wait for a million options before it.
        if isinstance(item, dict) and any(
            isinstance(v, list) and len(v) > MAX_OPTIONS for v in item.values()
        ):
            read_question(item, index, Fields({}, "request", "", Warnings()))
    questions = []
    size = 0
    for index, item in enumerate(sent):
        questions.append(read_question(item, index, fields))
        # A request that came as values has had no size check yet.
        size += _size(questions[-1])
        if size > MAX_BYTES:
            raise InvalidRequest(TOO_LARGE)
    request = Request(
        _with_ids(questions), fields.line("title"), fields.paragraphs("context"), _timeout(fields)
    )
    return Understood(request, list(fields.warnings), sent)


def _size(question: Question) -> int:
    options = (len(o.label) + len(o.description or "") + len(o.preview or "") for o in question.options)
    return len(question.question) + len(question.context or "") + sum(options)


def _with_ids(questions: list[Question]) -> tuple[Question, ...]:
    taken: dict[str, int] = {}
    for index, question in enumerate(questions):
        if question.id and (first := taken.setdefault(question.id, index)) != index:
            raise InvalidRequest(
                f"questions[{index}].id: {describe(question.id)} is also the id of questions[{first}]; "
                "give each question its own"
            )

    def free_id(index: int) -> str:
        name = default_id(index)
        while name in taken:
            name += "_"
        return name

    return tuple(question.replace(id=question.id or free_id(at)) for at, question in enumerate(questions))


def _timeout(fields: Fields) -> float | None:
    if "timeout" in fields:
        fields.warn("timeout", 'ignored, as it may mean seconds or milliseconds; send "timeoutSeconds"')
    given = []
    for field, per_second in (("timeoutSeconds", 1), ("timeoutMs", 1000)):
        if field in fields:
            value = fields.get(field)
            if (number := as_seconds(value)) is None:
                raise fields.refuse(field, f"must be a number from 0 up, not {describe(value)}; 0 means none")
            given.append(number / per_second)
    if len(set(given)) > 1:
        fields.warn("timeoutMs", 'ignored, because "timeoutSeconds" is given too')
    return given[0] if given else None
