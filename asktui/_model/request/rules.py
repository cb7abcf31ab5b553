"""The one validator: what a question's rules are in words, and whether an answer keeps them."""

from __future__ import annotations

from asktui._model.request.request import DATED, NEEDS_ANSWER, NUMERIC, Question
from asktui._model.text import FROM_FULL_WIDTH

_KINDS = {
    "number": "A number",
    "integer": "A whole number",
    "date": "A date, like 2027-03-04",
    "datetime": "A date and a time, like 2027-03-04 14:30",
    "email": "An email address",
    "url": "A URL",
}
_DATED_KINDS = {"date": "date", "datetime": "date and time"}


def rules_in_words(question: Question) -> list[str]:
    """Sentences."""
    sentences = []
    if question.required:
        sentences.append("Required.")
    if question.multi and (counts := _span(*numeric_bounds(question))):
        sentences.append(f"Choose {counts}.")
    if question.type in _KINDS and question.allow_other:
        sentences.append(f"{_kind_in_words(question, question.type)}.")
    if lengths := _lengths(question):
        sentences.append(f"{lengths.capitalize()}.")
    if question.pattern:  # With no full stop, which would pass for a part of it.
        subject = "Typed text must" if question.options else "Must"
        sentences.append(f"{subject} match {question.pattern}")
    return sentences


def accepted(question: Question, typed: str) -> str:
    """Typed text as the caller gets it. Raises ValueError with what is wrong, and quotes no secret."""
    try:
        text = _read(question.type, typed)
    except ValueError:
        if question.secret:
            raise ValueError(f"That is not {_KINDS[question.type or ''].replace('A', 'a', 1)}.") from None
        raise
    if not question.multi:
        _check_bounds(question, text)
    if question.secret:
        text = typed  # Nobody could see that 0042 had become 42.
    if question.pattern:
        text = _fitting_pattern(question.pattern, text, secret=question.secret)
    if not _within(len(text), question.min_length, question.max_length):
        raise ValueError(f"It must have {_lengths(question)}, and has {len(text):,}.")
    return text


def count_fault(question: Question, count: int, *, in_form: bool) -> str:
    """What is wrong with giving so many picks and entries, if anything.

    In a form, a list that is not required may be left out, and one that is may be empty.
    """
    if not question.multi:
        return NEEDS_ANSWER if question.required and not count else ""
    least, most = numeric_bounds(question)
    if not count:
        if in_form and not question.required:
            return ""
        if question.required and not in_form and not least:
            return NEEDS_ANSWER
    if _within(count, least, most):
        return ""
    return f"Choose {_span(least, most)}; you have {count or 'none'}."


def numeric_bounds(question: Question) -> tuple[float | None, float | None]:
    """`min` and `max`, where they bound a number or a count."""
    least = None if isinstance(question.min, str) else question.min
    most = None if isinstance(question.max, str) else question.max
    return least, most


def date_bounds(question: Question) -> tuple[str, str]:
    """`min` and `max`, where they bound a date. One that does not is empty."""
    earliest = question.min if isinstance(question.min, str) else ""
    latest = question.max if isinstance(question.max, str) else ""
    return earliest, latest


def _kind_in_words(question: Question, kind: str) -> str:
    if period := _period(*date_bounds(question)):  # In place of the example, which may lie outside it.
        return f"A {_DATED_KINDS[kind]}, {period}"
    if not question.multi and (span := _span(*numeric_bounds(question))):
        return f"{_KINDS[kind]}, {span}"
    return _KINDS[kind]


def _check_bounds(question: Question, text: str) -> None:
    if question.type in NUMERIC:
        from asktui._model.request.numbers import as_json_number

        least, most = numeric_bounds(question)
        if not _within(as_json_number(text), least, most):
            raise ValueError(f"The number must be {_span(least, most)}.")
    elif question.type in DATED:
        from asktui._model.request.dates import is_after

        earliest, latest = date_bounds(question)
        if (earliest and is_after(earliest, text)) or (latest and is_after(text, latest)):
            raise ValueError(f"The {_DATED_KINDS[question.type]} must be {_period(earliest, latest)}.")


def _read(kind: str | None, typed: str) -> str:
    if kind in NUMERIC:
        from asktui._model.request.numbers import read_number

        return read_number(typed, whole=kind == "integer")
    if kind in DATED:
        from asktui._model.request.dates import read_date, read_datetime

        return read_date(typed) if kind == "date" else read_datetime(typed)
    if kind in ("email", "url"):
        from asktui._model.request.addresses import read_email, read_url

        return read_email(typed) if kind == "email" else read_url(typed)
    return typed


def _fitting_pattern(pattern: str, text: str, *, secret: bool) -> str:
    """An input method's full-width letters and digits count as the plain ones, where only those would fit."""
    import unicodedata

    from asktui._model.request.patterns import matches

    readings = [text]
    if not secret and (plain := unicodedata.normalize("NFC", text).translate(FROM_FULL_WIDTH)) != text:
        readings.append(plain)
    for reading in readings:
        fits = matches(pattern, reading)
        if fits is None:
            raise ValueError("The pattern takes too long to check this text. Try other text.")
        if fits:
            return reading
    raise ValueError(f"It must match {pattern}")


def _lengths(question: Question) -> str:
    span = _span(question.min_length or None, question.max_length)
    if not span:
        return ""
    return f"{span} character" if span.endswith(" 1") else f"{span} characters"


def _within(value: float, least: float | None, most: float | None) -> bool:
    return (least is None or value >= least) and (most is None or value <= most)


def _span(least: float | None, most: float | None) -> str:
    if least is None and most is None:
        return ""
    if most is None:
        return f"at least {least}"
    if least is None:
        return f"at most {most}"
    if least == most:
        return f"exactly {least}"
    return f"{least} to {most}"


def _period(earliest: str, latest: str) -> str:
    if not earliest and not latest:
        return ""
    from asktui._model.request.dates import as_shown

    if not latest:
        return f"{as_shown(earliest)} or later"
    if not earliest:
        return f"{as_shown(latest)} or earlier"
    if earliest == latest:
        return f"on {as_shown(earliest)}"
    return f"from {as_shown(earliest)} to {as_shown(latest)}"
