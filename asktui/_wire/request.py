"""The one parser: any accepted form of a request becomes a `Request`, and back to canonical JSON."""

from __future__ import annotations

from asktui._model import (
    CHAT_LABEL,
    NEXT_LABEL,
    OTHER_LABEL,
    InvalidRequest,
    Option,
    Question,
    Request,
    default_id,
    recommended_of,
    says_recommended,
)
from asktui._record import Record
from asktui._spelling import as_seconds, fold_name
from asktui._text import one_line
from asktui._wire.aliases import ALIASES, QUESTION_TYPES, TIMEOUT_FIELDS, WRAPPERS
from asktui._wire.decoding import decode_text
from asktui._wire.fields import Fields, Warnings, clean, decoded, describe, excerpt
from asktui._wire.limits import MAX_BYTES, MAX_OPTIONS, MAX_QUESTIONS, TOO_DEEP, TOO_LARGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_EXAMPLE = '{"questions": [{"question": "Which?", "options": [{"label": "A"}, {"label": "B"}]}]}'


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
    warnings = Warnings()
    fields = Fields(_as_request(value), "request", "", warnings)
    sent = fields.items("questions")
    if not sent:
        raise InvalidRequest(f"questions: there are no questions; send at least one, like {_EXAMPLE}")
    if len(sent) > MAX_QUESTIONS:
        raise fields.refuse("questions", f"{len(sent):,} questions are over the limit of {MAX_QUESTIONS}")
    questions = []
    ids: dict[str | None, int] = {}
    size = 0
    for index, item in enumerate(sent):
        question = _question(item, index, warnings)
        if (first := ids.setdefault(question.id, index)) != index:
            raise InvalidRequest(
                f"questions[{index}].id: {describe(question.id)} is also the id of questions[{first}]; "
                "give each question its own"
            )
        # A request that came as values has had no size check yet.
        size += len(question.question) + len(question.context or "") + sum(map(_size, question.options))
        if size > MAX_BYTES:
            raise InvalidRequest(TOO_LARGE)
        questions.append(question)
    request = Request(tuple(questions), fields.line("title"), fields.paragraphs("context"), _timeout(fields))
    return Understood(request, list(warnings), sent)


def _size(option: Option) -> int:
    return len(option.label) + len(option.description or "") + len(option.preview or "")


def _as_request(value: object) -> dict[Any, Any]:
    """The request object that a bare list, a bare question or a wrapped call stands for."""
    if isinstance(value, Record):
        value = vars(value)
    if isinstance(value, list | tuple | str):
        return {"questions": value if value else None}
    if not isinstance(value, dict):
        raise InvalidRequest(f"the request is {describe(value)}; send an object like {_EXAMPLE}")
    given = {key: fold_name(str(key)) for key, item in value.items() if item is not None}
    as_request = {key: ALIASES["request"].get(name, ("",))[0] for key, name in given.items()}
    as_question = {key: ALIASES["question"].get(name, ("",))[0] for key, name in given.items()}
    if "questions" in as_request.values():
        return value
    for key, name in given.items():
        if name == "question" and _holds_questions(value[key]):
            return {"questions" if other == key else other: value[other] for other in given}
        if name in WRAPPERS and isinstance(value[key], dict | str) and "question" not in as_question.values():
            return _as_request(decoded(value[key]) if isinstance(value[key], str) else value[key])
    if not {"question", "header", "options"} & set(as_question.values()):
        return value
    lifted = {key for key, field in as_request.items() if field in TIMEOUT_FIELDS}
    question = {key: value[key] for key in given if key not in lifted}
    return {"questions": [question], **{key: value[key] for key in lifted}}


def _holds_questions(value: object) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(isinstance(v, dict) for v in value))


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


def _question(item: object, index: int, warnings: Warnings) -> Question:
    path = f"questions[{index}]"
    fields = Fields(_as_object(item, "question", path), "question", path, warnings)
    header = fields.line("header")
    text = fields.text("question") or header
    if not text:
        raise InvalidRequest(f'{path}: has no question text; add "question": "…"')
    named_type = fields.line("type")
    kind = QUESTION_TYPES.get(fold_name(named_type or ""))
    if named_type and not kind:
        fields.warn(
            "type", f'{describe(named_type)} is unknown, and ignored; use "multi": true for several picks'
        )
    items = fields.items("options") or (["Yes", "No"] if kind == "yesno" else [])
    options, marked = _options(items, fields)
    multi = fields.flag("multi")
    multi = kind == "multi" if multi is None else multi
    if not options and (multi or kind == "choice"):
        fields.warn("options", "there are none to choose from, so the question takes free text")
    allow_other = fields.flag("allowOther") is not False
    return Question(
        question=text,
        options=options,
        id=fields.line("id") or default_id(index),
        header=header,
        context=fields.paragraphs("context"),
        recommended=_recommended(fields, options, marked, multi),
        multi=multi and bool(options),
        allow_other=allow_other or not options,
        placeholder=fields.line("placeholder"),
        secret=bool(fields.flag("secret")) or kind == "secret",
    )


def _as_object(item: object, field: str, path: str) -> dict[Any, Any]:
    if isinstance(item, Record):
        return vars(item)
    if isinstance(item, str) and item.startswith('{"') and item.endswith("}"):
        inner = _decoded_if_json(item)
        # An object encoded as a string; any other JSON is what the person is to read.
        if isinstance(inner, dict) and field in inner:
            return inner
    if isinstance(item, str | int | float):
        return {field: item}
    if not isinstance(item, dict):
        raise InvalidRequest(f'{path}: is {describe(item)}; send a string, or an object with "{field}"')
    return item


def _decoded_if_json(text: str) -> object:
    try:
        return decoded(text)
    except InvalidRequest:
        return text


def _options(items: Sequence[object], question: Fields) -> tuple[tuple[Option, ...], list[int]]:
    """The options, and which of them call themselves recommended."""
    if len(items) > MAX_OPTIONS:
        raise question.refuse("options", f"{len(items):,} options are over the limit of {MAX_OPTIONS:,}")
    options, marked = [], []
    labels: dict[str, int] = {}
    for index, item in enumerate(items):
        path = f"{question.path}.options[{index}]"
        fields = Fields(_as_object(item, "label", path), "option", path, question.warnings)
        value = fields.text("value")
        label = fields.line("label") or one_line(value or "")
        if not label:
            raise InvalidRequest(f'{path}: has no label; add "label": "…"')
        if label in (OTHER_LABEL, CHAT_LABEL, NEXT_LABEL):
            raise InvalidRequest(f'{path}: "{label}" is reserved for a row that the dialog adds; remove it')
        if (first := labels.setdefault(label, index)) != index:
            raise InvalidRequest(
                f'{path}: repeats the label "{excerpt(label)}" of options[{first}]; make the labels differ'
            )
        options.append(
            Option(label, value or label, fields.paragraphs("description"), fields.text("preview"))
        )
        if fields.flag("recommended") or says_recommended(label):
            marked.append(index)
    return tuple(options), marked


def _recommended(
    fields: Fields, options: Sequence[Option], marked: list[int], multi: bool
) -> tuple[int, ...]:
    value = fields.get("recommended")
    if value is None and not marked:
        return ()
    names = _option_names(options)
    if isinstance(value, str) and value.startswith("[") and one_line(value) not in names:
        value = _decoded_if_json(value)
    found = []
    for wanted in value if isinstance(value, list | tuple) else [] if value is None else [value]:
        index = _find_option(wanted, names, len(options))
        if index is None:
            fields.warn(
                "recommended",
                f"{describe(wanted)} matches no option, and is dropped; give a label, or an index from 0",
            )
        else:
            found.append(index)
    if multi:
        return tuple(sorted({*found, *marked}))
    chosen = [*found, *marked][:1]
    if chosen and set(marked) - set(chosen):
        fields.warn("recommended", f"several options are recommended; options[{chosen[0]}] is used")
    return tuple(chosen)


def _option_names(options: Sequence[Option]) -> dict[str, int]:
    """Labels outrank values, and both outrank the same in another case."""
    names: dict[str, int] = {}
    for spell in (str, str.casefold):
        for index, option in enumerate(options):
            names.setdefault(spell(option.label), index)
        for index, option in enumerate(options):
            names.setdefault(spell(one_line(option.value or "")), index)
    return names


def _find_option(wanted: object, names: dict[str, int], count: int) -> int | None:
    if not isinstance(wanted, str | int | float):
        return None
    if isinstance(wanted, bool):
        return names.get("yes" if wanted else "no", names.get(clean(wanted)))
    number = as_seconds(wanted)
    index = int(number) if number is not None and number.is_integer() and number < count else None
    if index is not None and not isinstance(wanted, str):
        return index
    name = one_line(clean(wanted))
    return names.get(name, names.get(name.casefold(), index))
