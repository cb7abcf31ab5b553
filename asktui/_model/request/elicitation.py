"""An MCP elicitation form as questions. What cannot be asked whole is refused, and never half shown."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

from asktui._model.request.form_spellings import as_mcp_spells_it, implied_type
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
from asktui._model.request.rule_fields import checked, read_count, read_json_number
from asktui._model.text import one_line

_FORMATS = {"date": "date", "date-time": "datetime", "email": "email", "uri": "url"}
# JSON Schema's keywords that narrow a value. Where one is not enforced, an answer could break it unseen.
_NARROWING = {
    *("enum", "const", "oneOf", "anyOf", "allOf", "not", "if", "$ref", "$dynamicRef", "format", "pattern"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength"),
    *("items", "prefixItems", "contains", "minItems", "maxItems", "properties", "patternProperties"),
    *("propertyNames", "minProperties", "maxProperties"),
    *("dependencies", "dependentRequired", "dependentSchemas"),
}
_TITLED_LISTS = ("oneOf", "anyOf")
_Choice = tuple[str, str, str | None]  # Its value, title and description.
_YES_AND_NO = (Option("Yes", "Yes"), Option("No", "No"))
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
    properties = _Part(form.fields.get("properties", {}), f"{form.path}.properties")
    required = form.texts("required")
    if len(properties.fields) > MAX_QUESTIONS:
        raise form.refuse("properties", f"{len(properties.fields):,} are over the limit of {MAX_QUESTIONS}")
    if missing := [name for name in required if name not in properties.fields]:
        raise form.refuse("required", f"{describe(missing[0])} is no property; add it, or take it out")
    parts = {str(name): _property(properties, name, form) for name in properties.fields}
    questions = [_question(name, part, required=name in required) for name, part in parts.items()]
    if not questions:
        questions = [_ACCEPT_OR_DECLINE]
    questions[0] = questions[0].replace(context=form.words("description"))
    if len(questions) == 1:  # A lone tab would only repeat the question.
        questions[0] = questions[0].replace(header=None)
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
        self.fields = {name: item for name, item in value.items() if item is not None}
        self.path = path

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
        if value and len(value) > MAX_FIELD_BYTES // 4:  # A character has up to four bytes.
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

    def number(self, field: str) -> float | None:
        """This and `count` also put the number in the place of its text, for the schema that is kept."""
        if field in self.fields:
            self.fields[field] = read_json_number(field, self.fields[field], self.refuse)
        return self.fields.get(field)

    def count(self, field: str) -> int | None:
        if field in self.fields:
            self.fields[field] = read_count(field, self.fields[field], self.refuse)
        return self.fields.get(field)


def _property(properties: _Part, name: str, form: _Part) -> _Part:
    part = _Part(properties.fields[name], properties.place(str(name)))
    part.fields = as_mcp_spells_it(part.fields, form.fields)
    if "type" not in part.fields and (kind := implied_type(part.fields)):
        part.fields["type"] = kind
    if isinstance(items := part.fields.get("items"), Mapping):
        part.fields["items"] = as_mcp_spells_it(items, form.fields)
    return part


def _question(name: str, part: _Part, *, required: bool) -> Question:
    title = one_line(part.words("title") or clean(name)) or '""'
    asked = _wording(title, part.words("description"))
    question = Question(asked, id=name, header=title, recommended=(), required=required)
    return checked(_of_its_type(question, part), part.refuse, in_form=True)


def _wording(title: str, description: str | None) -> str:
    """A description is often the whole question, and as often only a remark on the title."""
    if not description:
        return title
    if title.lower() in description.lower():
        return description
    return f"{title}: {description}"


def _of_its_type(question: Question, part: _Part) -> Question:
    kind = part.fields.get("type")
    is_choice = any(keyword in part.fields for keyword in ("enum", *_TITLED_LISTS))
    if kind == "string" and is_choice:
        return _one_of(question, part)
    if kind in NUMERIC and is_choice:
        return _one_of(question, _with_numbers_as_text(part)).replace(type=kind)
    if kind == "string":
        return _text(question, part)
    if kind in NUMERIC:
        return _number(question, part)
    if kind == "boolean":
        return _yes_or_no(question, part)
    if kind == "array":
        return _any_of(question, part)
    # Where one of these stands in for a type, it is the better thing to name.
    part.allow(*_NARROWING - {"$ref", "anyOf", "allOf"})
    raise part.refuse(
        "type", f'is {describe(kind)}; an MCP form has "string", "number", "integer", "boolean" or "array"'
    )


def _number(question: Question, part: _Part) -> Question:
    if part.fields["type"] == "integer":
        _include_bounds(part)
    part.allow("minimum", "maximum", "format")  # A number's format, such as `int32`, is how it is stored.
    default = part.number("default")
    return question.replace(
        type=part.fields["type"],
        min=part.number("minimum"),
        max=part.number("maximum"),
        default=None if default is None else str(default),
    )


def _include_bounds(part: _Part) -> None:
    """Among whole numbers, "above 0" is "at least 1"."""
    if (above := part.number("exclusiveMinimum")) is not None:
        least = part.number("minimum")
        part.fields["minimum"] = max(math.floor(above) + 1, -math.inf if least is None else least)
        del part.fields["exclusiveMinimum"]
    if (below := part.number("exclusiveMaximum")) is not None:
        most = part.number("maximum")
        part.fields["maximum"] = min(math.ceil(below) - 1, math.inf if most is None else most)
        del part.fields["exclusiveMaximum"]


def _with_numbers_as_text(part: _Part) -> _Part:
    """A copy of a choice among numbers, since an option's value is text."""
    copy = _Part(part.fields, part.path)
    copy.fields["type"] = "string"

    def as_text(field: str, value: object) -> str:
        number = read_json_number(field, value, part.refuse)
        if part.fields["type"] == "integer" and not isinstance(number, int):
            raise part.refuse(field, f"{describe(value)} is no whole number")
        return str(number)

    if "default" in part.fields:
        copy.fields["default"] = as_text("default", part.fields["default"])
    if "enum" in part.fields:
        copy.fields["enum"] = [as_text("enum", value) for value in part.list("enum")]
    for field in _TITLED_LISTS:
        if field in part.fields:
            choices = [_Part(each, part.place(field)).fields for each in part.list(field)]
            copy.fields[field] = [
                each | {"type": "string", "const": as_text(field, each.get("const"))} for each in choices
            ]
    return copy


def _text(question: Question, part: _Part) -> Question:
    part.allow("format", "pattern", "minLength", "maxLength")
    if (named := part.text("format")) is not None and named not in _FORMATS:
        raise part.refuse("format", f"{describe(named)} is not in MCP; use one of: {', '.join(_FORMATS)}")
    return question.replace(
        type=_FORMATS.get(named or ""),
        default=part.text("default") or None,
        pattern=part.text("pattern") or None,
        min_length=part.count("minLength"),
        max_length=part.count("maxLength"),
    )


def _yes_or_no(question: Question, part: _Part) -> Question:
    part.allow()
    if not isinstance(default := part.fields.get("default"), bool | None):
        raise part.refuse("default", f"must be true or false, not {describe(default)}")
    recommended = {None: (), True: (0,), False: (1,)}[default]
    return question.replace(type="boolean", options=_YES_AND_NO, recommended=recommended, allow_other=False)


def _one_of(question: Question, part: _Part) -> Question:
    options = _options(part)
    default = part.text("default")
    recommended = _places(part, options, [] if default is None else [default])
    return question.replace(options=options, recommended=recommended, allow_other=False)


def _any_of(question: Question, part: _Part) -> Question:
    part.allow("items", "minItems", "maxItems")
    items = _Part(part.fields.get("items"), part.place("items"))
    if items.fields.get("type", "string") != "string":
        raise items.refuse("type", "a list in an MCP form is a choice among strings")
    options = _options(items)
    ticked = _places(part, options, part.texts("default"))
    least = part.count("minItems")
    most = part.count("maxItems")
    if 0 < len(ticked) < (least or 0):
        raise part.refuse("default", f'has fewer than "minItems", which is {least}; change one of them')
    options = tuple(option.replace(ticked=at in ticked) for at, option in enumerate(options))
    return question.replace(options=options, multi=True, allow_other=False, min=least, max=most)


def _options(part: _Part) -> tuple[Option, ...]:
    field = next((name for name in _TITLED_LISTS if name in part.fields), "enum")
    part.allow(field)
    choices = _enum_choices(part) if field == "enum" else _titled_choices(part, field)
    if not choices:
        raise part.refuse(field, "has nothing to choose from; list the choices")
    options: dict[str, Option] = {}
    for value, title, description in choices:
        label = one_line(clean(title)) or f'"{one_line(clean(value))}"'
        while label in options:  # Titles may repeat, and labels may not.
            label += f" ({one_line(clean(value))})"
        options[label] = Option(label, value, description)
    return tuple(options.values())


def _enum_choices(part: _Part) -> list[_Choice]:
    values = part.texts("enum")
    names = part.texts("enumNames")
    if names and len(names) != len(values):
        raise part.refuse(
            "enumNames", f'has {len(names)} names for the {len(values)} of "enum"; give one each'
        )
    titles = dict(zip(values, names or values, strict=True))  # A value that repeats is one choice.
    return [(value, title, None) for value, title in titles.items()]


def _titled_choices(part: _Part, field: str) -> list[_Choice]:
    choices = [_choice(_Part(each, f"{part.place(field)}[{at}]")) for at, each in enumerate(part.list(field))]
    if len({value for value, _, _ in choices}) < len(choices):
        raise part.refuse(field, 'repeats a "const"; make them differ')
    return choices


def _choice(part: _Part) -> _Choice:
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
