"""The objects that bare lists, plain strings and wrapped tool calls stand for."""

from __future__ import annotations

from collections.abc import Mapping

from asktui._model.record import Record
from asktui._model.request.fields import CALL_FIELDS, MODELS, REVIEWED, TIMEOUTS, WRAPPERS, field_named
from asktui._model.request.object_reader import decoded, describe, is_list, unwrapped
from asktui._model.request.request import InvalidRequest
from asktui._model.spelling import fold_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

EXAMPLE = '{"questions": [{"question": "Which?", "options": [{"label": "A"}, {"label": "B"}]}]}'
# Where a lone question stands for the request, these of its fields are still the request's.
_OF_THE_REQUEST = {field.name for field in (*TIMEOUTS, *REVIEWED)}


def as_request_object(value: object) -> Mapping[Any, Any]:
    if isinstance(value, Record):
        value = _as_fields(value)
    value = unwrapped(value)
    if isinstance(value, str) or is_list(value):
        return {"questions": value or None}
    if not isinstance(value, Mapping):
        raise InvalidRequest(f"the request is {describe(value)}; send an object like {EXAMPLE}")
    if value.get("mode") == "url" and "url" in value and "message" in value:
        raise InvalidRequest('mode: an elicitation by "url" has no form to show; only "form" can be asked')
    if value.get("mode") == "form":
        value = {name: item for name, item in value.items() if name != "mode"}
    return _with_questions(value)


def _with_questions(sent: Mapping[Any, Any]) -> Mapping[Any, Any]:
    """An object may be a request, a tool call that wraps one, or a lone question."""
    names = {key: fold_name(str(key)) for key, item in sent.items() if item is not None}
    as_request_fields = {field_named("request", name) for name in names.values()}
    if as_request_fields & {"questions", "requestedSchema"}:
        return sent
    as_question_fields = {field_named("question", name) for name in names.values()}
    for key, name in names.items():
        if name == "question" and _holds_questions(sent[key]):
            return {"questions" if other == key else other: sent[other] for other in names}
        if name in WRAPPERS and isinstance(sent[key], dict | str) and "question" not in as_question_fields:
            return _from_tool_call(sent, names, key)
    if as_question_fields & {"question", "header", "options"}:
        return _from_lone_question(sent, names)
    return sent


def _from_tool_call(sent: Mapping[Any, Any], names: dict[Any, str], wrapper: object) -> Mapping[Any, Any]:
    """What stands beside the wrapper joins the request, unless it only describes the call."""
    inner = decoded(sent[wrapper]) if isinstance(sent[wrapper], str) else sent[wrapper]
    beside = {key: sent[key] for key, name in names.items() if key != wrapper and name not in CALL_FIELDS}
    return {**beside, **as_request_object(inner)}


def _from_lone_question(sent: Mapping[Any, Any], names: dict[Any, str]) -> Mapping[Any, Any]:
    question: dict[Any, Any] = {}
    request = {"questions": [question]}
    for key, name in names.items():
        owner = request if field_named("request", name) in _OF_THE_REQUEST else question
        owner[key] = sent[key]
    return request


def _as_fields(typed: Record) -> dict[str, object]:
    """What a subclass adds is its program's own, and no part of the request."""
    model = next((model for model in MODELS.values() if isinstance(typed, model)), type(typed))
    return {name: getattr(typed, name) for name in model._fields}


def _holds_questions(value: object) -> bool:
    if isinstance(value, list):
        return any(isinstance(item, dict) for item in value)
    return isinstance(value, dict)


def as_object(item: object, field: str, path: str) -> Mapping[Any, Any]:
    """A plain string or number stands for an object that has only `field`."""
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
