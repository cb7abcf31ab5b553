"""The one parser: any accepted form of a request becomes a `Request`."""

from __future__ import annotations

from asktui._model.record import Record
from asktui._model.request.fields import canonical
from asktui._model.request.object_reader import ObjectReader, Warnings, decoded, describe
from asktui._model.request.question import check_sizes, read_question, with_unknown
from asktui._model.request.request import (
    MAX_BYTES,
    MAX_QUESTIONS,
    TOO_DEEP,
    TOO_LARGE,
    InvalidRequest,
    Question,
    Request,
    Sources,
    default_id,
)
from asktui._model.request.shapes import EXAMPLE, as_object, as_request_object
from asktui._model.spelling import as_seconds
from asktui._model.text import decode_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Never


class Understood(Record):
    request: Request
    warnings: list[str]
    sent: list[object]  # The questions as they came, for formats that echo them.


def _refuse(*_: object) -> Never:
    raise ValueError('cannot be read from here; send the text as "document"')


_NO_SOURCES = Sources(_refuse, _refuse)
_NAMES_A_DOCUMENT = ("document", "reviewFile", "reviewGit", "reviewPaths")


def understand(source: object, sources: Sources = _NO_SOURCES) -> Understood:
    """`source` is JSON as bytes or text, a decoded value, or typed values. Raises InvalidRequest."""
    if isinstance(source, bytes | str) and len(source) > MAX_BYTES:
        raise InvalidRequest(TOO_LARGE)
    if isinstance(source, bytes):
        try:
            source = decode_text(source)
        except ValueError as error:
            raise InvalidRequest(str(error)) from None
    try:
        return _request(decoded(source) if isinstance(source, str) else source, sources)
    except RecursionError:
        raise InvalidRequest(TOO_DEEP) from None


def _request(value: object, sources: Sources) -> Understood:
    given = as_request_object(value)
    fields = ObjectReader(given, "request", "", Warnings())
    sent = fields.items("questions")
    if "requestedSchema" in fields:
        return _form(fields, sent)
    review = _review(fields, sources)
    if review and not sent:
        from asktui._model.request.document import VERDICT

        sent = [VERDICT]
    if not sent:
        raise InvalidRequest(f"questions: there are no questions; send at least one, like {EXAMPLE}")
    if len(sent) > MAX_QUESTIONS:
        raise fields.refuse("questions", f"{len(sent):,} questions are over the limit of {MAX_QUESTIONS}")
    # Sizes come first, so that a refusal does not wait for a million options before it to be read.
    ObjectReader(given, "request", "", Warnings()).attributes()
    for index, item in enumerate(sent):
        check_sizes(item, index)
    questions = []
    size = 0
    for index, item in enumerate(sent):
        questions.append(read_question(item, index, fields))
        # A request that came as values has had no size check yet.
        size += _size(questions[-1])
        if size > MAX_BYTES:
            raise InvalidRequest(TOO_LARGE)
    questions[0] = with_unknown(questions[0], fields.unknown)
    request = Request(_with_ids(questions), **fields.attributes(), timeout_seconds=_timeout(fields), **review)
    return Understood(request, list(fields.warnings), sent)


def _review(fields: ObjectReader, sources: Sources) -> dict[str, Any]:
    """The request's attributes that are about a document, if it has one."""
    if any(field in fields for field in _NAMES_A_DOCUMENT):
        from asktui._model.request.document import annotations_in, document_in, replies_in

        if document := document_in(fields, sources):
            return {
                "document": document,
                "replies": replies_in(fields),
                "annotations": annotations_in(fields),
            }
    for field in ("replies", "annotations"):
        if fields.get(field):
            fields.only_show(field, 'it goes with "document", "reviewFile" or "reviewGit"')
    return {}


def _form(fields: ObjectReader, sent: list[object]) -> Understood:
    from asktui._model.request.elicitation import read_form

    schema = fields.get("requestedSchema")
    schema, questions = read_form(decoded(schema) if isinstance(schema, str) else schema)
    # `check` prints the questions that a form gives beside it.
    asked = [as_object(item, "question", "questions").get("question") for item in sent]
    has_document = any(fields.get(field) for field in _NAMES_A_DOCUMENT)
    if has_document or asked not in ([], [each.question for each in questions]):
        raise fields.refuse("requestedSchema", "is given beside questions or a document; send one of them")
    read = fields.attributes()
    if not (read["context"] or schema["properties"]):
        raise fields.refuse(
            "message", "is missing, and the form has no properties; say what is to be accepted"
        )
    if fields.unknown:  # The questions are made anew from the schema each time, and the context is kept.
        from asktui._model.request.unknown_fields import as_lines

        read["context"] = "\n\n".join(filter(None, (read["context"], as_lines(fields.unknown)))) or None
    request = Request(questions, **read, timeout_seconds=_timeout(fields), requested_schema=schema)
    if len(repr(schema)) > MAX_BYTES:
        raise InvalidRequest(TOO_LARGE)
    return Understood(request, list(fields.warnings), canonical(request)["questions"])


def _size(question: Question) -> int:
    options = (len(o.label) + len(o.description or "") + len(o.preview or "") for o in question.options)
    texts = (question.question, question.context, question.unknown_fields, question.default)
    return sum(len(text or "") for text in texts) + sum(options)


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


def _timeout(fields: ObjectReader) -> float | None:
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
