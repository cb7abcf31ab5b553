"""Reads a question's rules, and refuses those that nobody could keep."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping

from asktui._model.request.object_reader import ObjectReader, describe
from asktui._model.request.request import NUMERIC, InvalidRequest, Question, recommended_of
from asktui._model.request.rules import accepted
from asktui._model.spelling import as_boolean

Refuse = Callable[[str, str], InvalidRequest]  # Takes a field and the message.


def with_rules(question: Question, fields: ObjectReader) -> Question:
    """What cannot be a rule here may be meant for the person, so it is shown as an unknown field is."""
    required = fields.get("required")
    if required is not None and as_boolean(required) is None:
        fields.only_show("required", "send true or false")
    rules: dict[str, object] = {"required": bool(as_boolean(required))}
    for name in (name for name in ("min", "max") if name in fields):
        if question.multi and (name, fields.get(name)) == ("max", -1):  # Other tools say "no limit" so.
            continue
        if question.multi or question.type in NUMERIC:
            rules[name] = read_bound(name, fields.get(name), fields.refuse, counts=question.multi)
        elif not (question.options and fields.get(name) == 1):  # A single-select takes one as it is.
            fields.only_show(name, 'it bounds a "multi", or a "type" of "number" or "integer"')
    for name, attribute in (("minLength", "min_length"), ("maxLength", "max_length"), ("pattern", "pattern")):
        if name in fields and not question.allow_other:
            fields.only_show(name, "nothing is typed for this question")
        elif name == "pattern" and question.options and (fault := _pattern_fault(fields.text(name))):
            fields.only_show(name, f"it {fault}")
        elif name in fields:
            is_text = name == "pattern"
            rules[attribute] = (
                fields.text(name)
                if is_text
                else read_bound(name, fields.get(name), fields.refuse, counts=True)
            )
    if not question.options:
        rules["default"] = fields.text("default")
    return checked(question.replace(**rules), fields.refuse)


def read_bound(name: str, value: object, refuse: Refuse, *, counts: bool) -> float:
    """The parser keeps fractions as text, so a number may come as either."""
    try:
        if (
            isinstance(value, bool)
            or not isinstance(value, str | int | float)
            or not math.isfinite(float(value))
        ):
            raise ValueError(value)
        number = int(value) if str(value).strip().lstrip("+-").isdecimal() else float(value)
    except (ValueError, OverflowError):
        raise refuse(name, f"must be a number, not {describe(value)}") from None
    if counts and (number < 0 or number != int(number)):
        raise refuse(name, f"must be a whole number from 0 up, not {describe(value)}")
    return int(number) if number == int(number) and (counts or abs(number) < 2**53) else number


def checked(question: Question, refuse: Refuse, names: Mapping[str, str] = {}) -> Question:
    """With its default in the form that an answer has. `names` has the sender's words for `min` and `max`."""
    low, high = names.get("min", "min"), names.get("max", "max")
    bounds = (
        (low, high, question.min, question.max),
        ("minLength", "maxLength", question.min_length, question.max_length),
    )
    for first, second, least, most in bounds:
        if least is not None and most is not None and least > most:
            raise refuse(first, f'{least} is above "{second}", which is {most}; swap them, or drop one')
    if (
        question.type == "integer"
        and not question.multi
        and question.min is not None
        and question.max is not None
        and math.ceil(question.min) > question.max
    ):
        raise refuse(low, f'no whole number lies between it and "{high}"; widen them')
    if question.required and question.max_length == 0 and not question.options:
        raise refuse("maxLength", "is 0, and an answer is required; raise it")
    if question.type == "date" and not (question.min_length or 0) <= 10 <= (
        10 if question.max_length is None else question.max_length
    ):
        raise refuse("type", 'a date has 10 characters; drop "minLength" and "maxLength"')
    if question.options:
        _check_options(question, refuse, low, high, in_form=bool(names))
    if fault := _pattern_fault(question.pattern):
        raise refuse("pattern", fault)
    default = question.default
    if default and question.type in NUMERIC:
        from asktui._model.request.numbers import as_sent

        default = as_sent(default)
    try:
        return question.replace(default=default and accepted(question, default))
    except ValueError as error:
        raise refuse("default", f"breaks the question's own rule; change one of them. {error}") from None


def _pattern_fault(pattern: str | None) -> str:
    if not pattern:
        return ""
    from asktui._model.request.patterns import fault_of

    return fault_of(pattern)


def _check_options(question: Question, refuse: Refuse, low: str, high: str, *, in_form: bool) -> None:
    options, recommended = question.options, recommended_of(question)
    enabled = sum(not option.disabled for option in options)
    for index, option in enumerate(options):
        if option.disabled and (option.ticked or index in recommended):
            state = "ticked" if option.ticked else "recommended"
            raise refuse(f"options[{index}]", f"is disabled, and {state} too; drop one of the two")
    if not enabled and not question.allow_other:
        raise refuse("options", "all are disabled, and nothing can be typed; enable one")
    if not question.multi:
        return
    if not question.allow_other and (question.min or 0) > enabled:
        raise refuse(low, f"is {question.min}, but only {enabled} can be chosen; lower it")
    if question.max == 0 and question.required and not in_form:
        raise refuse(high, "is 0, and an answer is required; raise it")
    for state, count in (
        ("ticked", sum(option.ticked for option in options)),
        ("recommended", len(recommended)),
    ):
        if question.max is not None and count > question.max:
            raise refuse(high, f"is {question.max}, but {count} options are {state}; raise it, or mark fewer")
