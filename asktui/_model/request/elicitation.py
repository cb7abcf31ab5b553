"""An MCP elicitation form as questions. What MCP does not allow is refused, and never half shown."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from asktui._model.request.object_reader import clean, describe, excerpt, is_list
from asktui._model.request.request import (
    MAX_FIELD_BYTES,
    MAX_OPTIONS,
    MAX_QUESTIONS,
    NUMERIC,
    TOO_LONG,
    InvalidRequest,
    Option,
    Question,
)
from asktui._model.request.rule_fields import checked, read_bound
from asktui._model.text import one_line

_FORMATS = {"date": "date", "date-time": "datetime", "email": "email", "uri": "url"}
# JSON Schema's keywords that narrow a value. Where one is not enforced, an answer could break it unseen.
_NARROWING = {
    *("enum", "const", "oneOf", "anyOf", "allOf", "not", "if", "$ref", "$dynamicRef", "format", "pattern"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength"),
    *("items", "prefixItems", "contains", "minItems", "maxItems", "properties", "patternProperties"),
    *(
        "propertyNames",
        "minProperties",
        "maxProperties",
        "dependencies",
        "dependentRequired",
        "dependentSchemas",
    ),
}
_ACCEPT_OR_DECLINE = Question(
    "Do you accept?",
    (Option("Accept", "accept"), Option("Decline", "decline")),
    "action",
    recommended=(),
    allow_other=False,
    required=True,
)


def read_form(sent: object) -> tuple[dict[str, Any], tuple[Question, ...]]:
    """The schema with its numbers as numbers, and a question for each property."""
    form = _Part(sent, "requestedSchema")
    form.allow("properties")
    if form.fields.get("type", "object") != "object":
        raise form.refuse("type", 'must be "object"')
    properties, required = (
        _Part(form.fields.get("properties", {}), f"{form.path}.properties"),
        form.texts("required"),
    )
    if len(properties.fields) > MAX_QUESTIONS:
        raise form.refuse("properties", f"{len(properties.fields):,} are over the limit of {MAX_QUESTIONS}")
    if missing := [name for name in required if name not in properties.fields]:
        raise form.refuse("required", f"{describe(missing[0])} is no property; add it, or take it out")
    parts = {
        str(name): _Part(value, properties.place(str(name))) for name, value in properties.fields.items()
    }
    questions = [_question(name, part, name in required) for name, part in parts.items()] or [
        _ACCEPT_OR_DECLINE
    ]
    first = questions[0]  # A lone tab would only repeat it.
    questions[0] = first.replace(
        context=form.words("description"), header=first.header if questions[1:] else None
    )
    schema = {
        "type": "object",
        **form.fields,
        "properties": {name: part.fields for name, part in parts.items()},
    }
    return schema, tuple(questions)


class _Part:
    """One object of the schema. Its names and values are taken exactly, as the server will check them."""

    def __init__(self, value: object, path: str) -> None:
        if not isinstance(value, Mapping):
            raise InvalidRequest(f"{path}: is {describe(value)}; send an object, once")
        self.fields, self.path = {name: item for name, item in value.items() if item is not None}, path

    def place(self, field: str) -> str:
        return f"{self.path}.{excerpt(field)}"

    def refuse(self, field: str, message: str) -> InvalidRequest:
        return InvalidRequest(f"{self.place(field)}: {message}")

    def allow(self, *keywords: str) -> None:
        for name in self.fields:
            if name in _NARROWING and name not in keywords:
                raise self.refuse(name, "an MCP form cannot have it here; take it out")

    def text(self, field: str) -> str | None:
        value = self.fields.get(field)
        if not isinstance(value, str | None):
            raise self.refuse(field, f"must be a string, not {describe(value)}")
        if value and len(value) > MAX_FIELD_BYTES // 4:
            raise self.refuse(field, TOO_LONG)
        return value

    def words(self, field: str) -> str | None:
        """Text that is only read."""
        return clean(self.text(field) or "").strip() or None

    def list(self, field: str) -> Sequence[Any]:
        if not is_list(value := self.fields.get(field, ())):
            raise self.refuse(field, f"must be a list, not {describe(value)}")
        if len(value) > MAX_OPTIONS:
            raise self.refuse(field, f"{len(value):,} are over the limit of {MAX_OPTIONS:,}")
        return value

    def texts(self, field: str) -> Sequence[str]:
        if not all(isinstance(item, str) for item in self.list(field)):
            raise self.refuse(field, "must be a list of strings")
        return self.list(field)

    def number(self, field: str, *, counts: bool = False) -> Any:
        if field in self.fields:
            self.fields[field] = read_bound(field, self.fields[field], self.refuse, counts=counts)
        return self.fields.get(field)


def _question(name: str, part: _Part, required: bool) -> Question:
    title, description = one_line(part.words("title") or clean(name)) or '""', part.words("description")
    # A description is often the whole question, and as often only a remark on the title.
    asked = (
        description
        if description and title.lower() in description.lower()
        else ": ".join(filter(None, (title, description)))
    )
    question = Question(asked, id=name, header=title, recommended=(), required=required)
    kind, is_choice = part.fields.get("type"), "enum" in part.fields or "oneOf" in part.fields
    if kind == "string":
        question = _one_of(question, part) if is_choice else _text(question, part)
    elif kind in NUMERIC:
        part.allow("minimum", "maximum")
        default = part.number("default")
        question = question.replace(type=kind, min=part.number("minimum"), max=part.number("maximum"))
        question = question.replace(default=None if default is None else str(default))
    elif kind == "boolean":
        question = _yes_or_no(question, part)
    elif kind == "array":
        return checked(_any_of(question, part), part.refuse, {"min": "minItems", "max": "maxItems"})
    else:
        part.allow(*_NARROWING - {"$ref", "anyOf", "allOf"})
        raise part.refuse(
            "type",
            f'is {describe(kind)}; an MCP form has "string", "number", "integer", "boolean" or "array"',
        )
    return checked(question, part.refuse, {"min": "minimum", "max": "maximum"})


def _text(question: Question, part: _Part) -> Question:
    part.allow("format", "pattern", "minLength", "maxLength")
    if (named := part.text("format")) is not None and named not in _FORMATS:
        raise part.refuse("format", f"{describe(named)} is not in MCP; use one of: {', '.join(_FORMATS)}")
    return question.replace(
        type=_FORMATS.get(named or ""),
        default=part.text("default") or None,
        pattern=part.text("pattern") or None,
        min_length=part.number("minLength", counts=True),
        max_length=part.number("maxLength", counts=True),
    )


def _yes_or_no(question: Question, part: _Part) -> Question:
    part.allow()
    if not isinstance(default := part.fields.get("default"), bool | None):
        raise part.refuse("default", f"must be true or false, not {describe(default)}")
    options, recommended = (
        (Option("Yes", "Yes"), Option("No", "No")),
        () if default is None else (int(not default),),
    )
    return question.replace(type="boolean", options=options, recommended=recommended, allow_other=False)


def _one_of(question: Question, part: _Part) -> Question:
    options, default = _options(part), part.text("default")
    recommended = _places(part, options, [] if default is None else [default])
    return question.replace(options=options, recommended=recommended, allow_other=False)


def _any_of(question: Question, part: _Part) -> Question:
    part.allow("items", "minItems", "maxItems")
    items = _Part(part.fields.get("items"), part.place("items"))
    if items.fields.get("type", "string") != "string":
        raise items.refuse("type", "a list in an MCP form is a choice among strings")
    options = _options(items, "anyOf")
    ticked = _places(part, options, part.texts("default"))
    least, most = part.number("minItems", counts=True), part.number("maxItems", counts=True)
    if 0 < len(ticked) < (least or 0):
        raise part.refuse("default", f'has fewer than "minItems", which is {least}; change one of them')
    options = tuple(option.replace(ticked=at in ticked) for at, option in enumerate(options))
    return question.replace(options=options, multi=True, allow_other=False, min=least, max=most)


def _options(part: _Part, *more: str) -> tuple[Option, ...]:
    field = next((name for name in ("oneOf", *more) if name in part.fields), "enum")
    part.allow(field)
    if field == "enum":
        values, names = part.texts("enum"), part.texts("enumNames")
        if names and len(names) != len(values):
            raise part.refuse(
                "enumNames", f'has {len(names)} names for the {len(values)} of "enum"; give one each'
            )
        choices = [
            (value, title, None) for value, title in dict(zip(values, names or values, strict=True)).items()
        ]
    else:
        choices = [
            _choice(_Part(each, f"{part.place(field)}[{at}]")) for at, each in enumerate(part.list(field))
        ]
        if len({value for value, _, _ in choices}) < len(choices):
            raise part.refuse(field, 'repeats a "const"; make them differ')
    if not choices:
        raise part.refuse(field, "has nothing to choose from; list the choices")
    options: dict[str, Option] = {}
    for value, title, description in choices:
        label = one_line(clean(title)) or f'"{one_line(clean(value))}"'
        while label in options:
            label += f" ({one_line(clean(value))})"
        options[label] = Option(label, value, description)
    return tuple(options.values())


def _choice(part: _Part) -> tuple[str, str, Any]:
    part.allow("const")
    if (value := part.text("const")) is None or part.fields.get("type", "string") != "string":
        raise InvalidRequest(f'{part.path}: send {{"const": "…", "title": "…"}}')
    return value, part.words("title") or value, part.words("description")


def _places(part: _Part, options: Sequence[Option], values: Sequence[str]) -> tuple[int, ...]:
    places = {option.value: at for at, option in enumerate(options)}
    if unknown := [value for value in values if value not in places]:
        raise part.refuse(
            "default", f"{describe(unknown[0])} is none of the choices; give one of their values"
        )
    return tuple(sorted({places[value] for value in values}))
