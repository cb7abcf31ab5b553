"""Reads a question's rules, and refuses those that nobody could keep."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress

from asktui._model.request.object_reader import ObjectReader, clean, describe, is_list
from asktui._model.request.request import DATED, NUMERIC, InvalidRequest, Question, recommended_of
from asktui._model.request.rules import accepted, date_bounds, numeric_bounds
from asktui._model.spelling import as_boolean

Refuse = Callable[[str, str], InvalidRequest]  # Takes a field and the message.
_DATE_LENGTH = len("2027-03-04")
_EXACT_IN_A_FLOAT = 2**53


def with_rules(question: Question, fields: ObjectReader) -> Question:
    """What cannot be a rule here may be meant for the person, so it is shown as an unknown field is."""
    question = question.replace(
        required=_required(fields),
        min=_bound("min", question, fields),
        max=_bound("max", question, fields),
        min_length=_length("minLength", question, fields),
        max_length=_length("maxLength", question, fields),
        pattern=_pattern(question, fields),
        default=None if question.options else _default_text(fields),
    )
    return checked(question, fields.refuse)


def _required(fields: ObjectReader) -> bool:
    required = as_boolean(fields.get("required"))
    if required is None and "required" in fields:
        fields.only_show("required", "send true or false")
    optional = as_boolean(fields.get("optional"))
    if optional is None and "optional" in fields:
        fields.only_show("optional", "send true or false")
    if required is None:
        return optional is False
    if optional == required:
        fields.warn("optional", 'ignored, because "required" says otherwise')
    return required


def _default_text(fields: ObjectReader) -> str | None:
    values = fields.get("defaultValues")
    if "default" in fields or values in (None, []):
        return fields.text("default")
    if is_list(values) and len(values) == 1:
        values = values[0]
    if isinstance(values, str | int | float):
        return clean(values).strip() or None
    fields.only_show("defaultValues", 'a typed answer has one default; send it as "default"')
    return None


def _bound(name: str, question: Question, fields: ObjectReader) -> float | str | None:
    if name not in fields:
        return None
    value = fields.get(name)
    if question.multi:
        if name == "max" and value == -1:  # Other tools say "no limit" so.
            return None
        return read_count(name, value, fields.refuse)
    if question.type in NUMERIC:
        return read_json_number(name, value, fields.refuse)
    if question.options and value == 1:  # A single-select takes one as it is.
        return None
    if question.type in DATED:
        return _date_bound(name, value, fields.refuse, may_have_time=question.type == "datetime")
    fields.only_show(name, 'it bounds a "multi", or a "type" of "number", "integer", "date" or "datetime"')
    return None


def _date_bound(name: str, value: object, refuse: Refuse, *, may_have_time: bool) -> str:
    from asktui._model.request.dates import read_date, read_date_or_datetime

    text = str(value) if isinstance(value, str | int) else ""
    try:
        return read_date_or_datetime(text) if may_have_time else read_date(text)
    except ValueError as error:
        raise refuse(name, f"must be a date as text, not {describe(value)}. {error}") from None


def _length(name: str, question: Question, fields: ObjectReader) -> int | None:
    if not _acts_on_typed_text(name, question, fields):
        return None
    return read_count(name, fields.get(name), fields.refuse)


def _pattern(question: Question, fields: ObjectReader) -> str | None:
    if not _acts_on_typed_text("pattern", question, fields):
        return None
    pattern = fields.text("pattern")
    # Beside options, it may be a glob that the question is about.
    if question.options and (fault := _pattern_fault(pattern)):
        fields.only_show("pattern", f"it {fault}")
        return None
    return pattern


def _acts_on_typed_text(name: str, question: Question, fields: ObjectReader) -> bool:
    if name not in fields:
        return False
    if not question.allow_other:
        fields.only_show(name, "nothing is typed for this question")
    return question.allow_other


def read_json_number(name: str, value: object, refuse: Refuse) -> float:
    number = _finite_number(name, value, refuse)
    if number == int(number) and abs(number) < _EXACT_IN_A_FLOAT:
        return int(number)
    return number


def read_count(name: str, value: object, refuse: Refuse) -> int:
    number = _finite_number(name, value, refuse)
    if number < 0 or number != int(number):
        raise refuse(name, f"must be a whole number from 0 up, not {describe(value)}")
    return int(number)


def _finite_number(name: str, value: object, refuse: Refuse) -> float:
    """The parser keeps fractions and long integers as text, so a number may come as either."""
    if isinstance(value, str | int | float) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):
            if math.isfinite(float(value)):
                is_whole = str(value).strip().lstrip("+-").isdecimal()
                return int(value) if is_whole else float(value)
    raise refuse(name, f"must be a number, not {describe(value)}")


def checked(question: Question, refuse: Refuse, *, in_form: bool = False) -> Question:
    """With its default in the form that an answer has."""
    _check_bounds(question, refuse, in_form=in_form)
    _check_lengths(question, refuse)
    if question.options:
        _check_options(question, refuse)
    if question.multi:
        _check_counts(question, refuse, in_form=in_form)
    if fault := _pattern_fault(question.pattern):
        raise refuse("pattern", fault)
    if not (default := question.default):
        return question
    if question.type in NUMERIC:
        from asktui._model.request.numbers import as_sent

        default = as_sent(default)
    try:
        return question.replace(default=accepted(question, default))
    except ValueError as error:
        raise refuse("default", f"breaks the question's own rule; change one of them. {error}") from None


def _names_of_bounds(question: Question, *, in_form: bool) -> tuple[str, str]:
    """The sender's words for `min` and `max`."""
    if not in_form:
        return "min", "max"
    if question.multi:
        return "minItems", "maxItems"
    return "minimum", "maximum"


def _crossed(least: object, most: object, name_of_most: str) -> str:
    return f'{least} is above "{name_of_most}", which is {most}; swap them, or drop one'


def _check_bounds(question: Question, refuse: Refuse, *, in_form: bool) -> None:
    low, high = _names_of_bounds(question, in_form=in_form)
    earliest, latest = date_bounds(question)
    if earliest and latest:
        from asktui._model.request.dates import is_after

        if is_after(earliest, latest):
            raise refuse(low, _crossed(earliest, latest, high))
    least, most = numeric_bounds(question)
    if least is None or most is None:
        return
    if least > most:
        raise refuse(low, _crossed(least, most, high))
    if question.type == "integer" and math.ceil(least) > most:
        raise refuse(low, f'no whole number lies between it and "{high}"; widen them')


def _check_lengths(question: Question, refuse: Refuse) -> None:
    least = question.min_length or 0
    most = math.inf if question.max_length is None else question.max_length
    if least > most:
        raise refuse("minLength", _crossed(least, most, "maxLength"))
    if question.required and most == 0 and not question.options:
        raise refuse("maxLength", "is 0, and an answer is required; raise it")
    if question.type == "date" and not least <= _DATE_LENGTH <= most:
        raise refuse("type", f'a date has {_DATE_LENGTH} characters; drop "minLength" and "maxLength"')


def _pattern_fault(pattern: str | None) -> str:
    if not pattern:
        return ""
    from asktui._model.request.patterns import fault_of

    return fault_of(pattern)


def _check_options(question: Question, refuse: Refuse) -> None:
    recommended = recommended_of(question)
    for index, option in enumerate(question.options):
        if option.disabled and (option.ticked or index in recommended):
            state = "ticked" if option.ticked else "recommended"
            raise refuse(f"options[{index}]", f"is disabled, and {state} too; drop one of the two")
    if not question.allow_other and all(option.disabled for option in question.options):
        raise refuse("options", "all are disabled, and nothing can be typed; enable one")


def _check_counts(question: Question, refuse: Refuse, *, in_form: bool) -> None:
    low, high = _names_of_bounds(question, in_form=in_form)
    least, most = numeric_bounds(question)
    enabled = [option for option in question.options if not option.disabled]
    if least and least > len(enabled) and not question.allow_other:
        raise refuse(low, f"is {least}, but only {len(enabled)} can be chosen; lower it")
    if most is None:
        return
    if most == 0 and question.required and not in_form:
        raise refuse(high, "is 0, and an answer is required; raise it")
    ticked = [option for option in question.options if option.ticked]
    for state, count in (("ticked", len(ticked)), ("recommended", len(recommended_of(question)))):
        if count > most:
            raise refuse(high, f"is {most}, but {count} options are {state}; raise it, or mark fewer")
