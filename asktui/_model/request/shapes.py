"""The objects that bare lists, plain strings and wrapped tool calls stand for."""

from __future__ import annotations

from collections.abc import Mapping

from asktui._model.record import Record
from asktui._model.request.fields import ALIASES, CALL_FIELDS, MODELS, REVIEWED, TIMEOUTS, WRAPPERS
from asktui._model.request.object_reader import decoded, describe, is_list, unwrapped
from asktui._model.request.request import InvalidRequest
from asktui._model.spelling import fold_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

EXAMPLE = '{"questions": [{"question": "Which?", "options": [{"label": "A"}, {"label": "B"}]}]}'


def as_request_object(value: object) -> Mapping[Any, Any]:
    if isinstance(value, Record):
        value = _as_fields(value)
    if isinstance(value := unwrapped(value), str) or is_list(value):
        return {"questions": value if value else None}
    if not isinstance(value, Mapping):
        raise InvalidRequest(f"the request is {describe(value)}; send an object like {EXAMPLE}")
    if value.get("mode") == "url" and "url" in value and "message" in value:
        raise InvalidRequest('mode: an elicitation by "url" has no form to show; only "form" can be asked')
    if value.get("mode") == "form":
        value = {name: item for name, item in value.items() if name != "mode"}
    given = {key: fold_name(str(key)) for key, item in value.items() if item is not None}
    as_request = {key: ALIASES["request"].get(name, ("",))[0] for key, name in given.items()}
    as_question = {key: ALIASES["question"].get(name, ("",))[0] for key, name in given.items()}
    if {"questions", "requestedSchema"} & set(as_request.values()):
        return value
    for key, name in given.items():
        if name == "question" and _holds_questions(value[key]):
            return {"questions" if other == key else other: value[other] for other in given}
        if name in WRAPPERS and isinstance(value[key], dict | str) and "question" not in as_question.values():
            inner = as_request_object(decoded(value[key]) if isinstance(value[key], str) else value[key])
            beside = {
                other: value[other]
                for other, name in given.items()
                if other != key and name not in CALL_FIELDS
            }
            return {**beside, **inner}
    if not {"question", "header", "options"} & set(as_question.values()):
        return value
    lifted = {
        key for key, field in as_request.items() if any(field == each.name for each in (*TIMEOUTS, *REVIEWED))
    }
    question = {key: value[key] for key in given if key not in lifted}
    return {"questions": [question], **{key: value[key] for key in lifted}}


def _as_fields(typed: Record) -> dict[str, object]:
    """What a subclass adds is its program's own, and no part of the request."""
    model = next((model for model in MODELS.values() if isinstance(typed, model)), type(typed))
    return {name: getattr(typed, name) for name in model._fields}


def _holds_questions(value: object) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(isinstance(v, dict) for v in value))


def as_object(item: object, field: str, path: str) -> Mapping[Any, Any]:
    if isinstance(item, Record):
        return _as_fields(item)
    if isinstance(item, str) and item.startswith('{"') and item.endswith("}"):
        inner = decoded_if_json(item)
        # An object encoded as a string; any other JSON is what the person is to read.
        if isinstance(inner, dict) and field in inner:
            return inner
    if isinstance(item, str | int | float):
        return {field: item}
    if not isinstance(item, Mapping):
        raise InvalidRequest(f'{path}: is {describe(item)}; send a string, or an object with "{field}"')
    return item


def decoded_if_json(text: str) -> object:
    try:
        return decoded(text)
    except InvalidRequest:
        return text
