"""The one validator: what a question's rules are in words, and whether an answer keeps them."""

from __future__ import annotations

from asktui._model.request.request import NEEDS_ANSWER, NUMERIC, Question

_KINDS = {
    "number": "A number",
    "integer": "A whole number",
    "date": "A date, like 2027-03-04",
    "datetime": "A date and a time, like 2027-03-04 14:30",
    "email": "An email address",
    "url": "A URL",
}


def rules_in_words(question: Question) -> list[str]:
    """Sentences."""
    rules = ["Required"] * question.required
    bounds = _span(question.min, question.max)
    if question.multi and bounds:
        rules.append(f"Choose {bounds}")
    if question.type in _KINDS and question.allow_other:
        rules.append(", ".join(filter(None, (_KINDS[question.type], "" if question.multi else bounds))))
    if lengths := _lengths(question):
        rules.append(lengths[0].upper() + lengths[1:])
    return [
        *(f"{rule}." for rule in rules),
        *(
            [f"{'Typed text must' if question.options else 'Must'} match {question.pattern}"]
            if question.pattern
            else []
        ),
    ]


def accepted(question: Question, typed: str) -> str:
    """Typed text as the caller gets it. Raises ValueError with what is wrong, and quotes no secret."""
    try:
        text = _read(question.type, typed)
    except ValueError:
        if question.secret:
            raise ValueError(f"That is not {_KINDS[question.type or ''].replace('A', 'a', 1)}.") from None
        raise
    if question.type in NUMERIC and not question.multi:
        from asktui._model.request.numbers import as_json_number

        if not _within(as_json_number(text), question.min, question.max):
            raise ValueError(f"The number must be {_span(question.min, question.max)}.")
    text = typed if question.secret else text  # Nobody could see that 0042 had become 42.
    text = _fitting_pattern(question, text) if question.pattern else text
    if not _within(len(text), question.min_length, question.max_length):
        raise ValueError(f"It must have {_lengths(question)}, and has {len(text):,}.")
    return text


def count_fault(question: Question, count: int, *, in_form: bool) -> str:
    """What is wrong with giving so many picks and entries, if anything.

    In a form, a list that is not required may be left out, and one that is may be empty.
    """
    if not count and question.required and not (question.multi and (in_form or question.min)):
        return NEEDS_ANSWER
    if not question.multi or _within(count, question.min, question.max):
        return ""
    if in_form and not count and not question.required:
        return ""
    return f"Choose {_span(question.min, question.max)}; you have {count or 'none'}."


def _read(kind: str | None, typed: str) -> str:
    if kind in NUMERIC:
        from asktui._model.request.numbers import read_number

        return read_number(typed, whole=kind == "integer")
    if kind in ("date", "datetime"):
        from asktui._model.request.dates import read_date, read_datetime

        return read_date(typed) if kind == "date" else read_datetime(typed)
    if kind in ("email", "url"):
        from asktui._model.request.addresses import read_email, read_url

        return read_email(typed) if kind == "email" else read_url(typed)
    return typed


def _fitting_pattern(question: Question, text: str) -> str:
    """An input method's full-width letters and digits count as the plain ones, where only those would fit."""
    import unicodedata

    from asktui._model.request.patterns import matches

    narrow = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    plain = text if question.secret else unicodedata.normalize("NFC", text).translate(narrow)
    for reading in dict.fromkeys((text, plain)):
        if (fits := matches(question.pattern or "", reading)) is None:
            raise ValueError("The pattern takes too long to check this text. Try other text.")
        if fits:
            return reading
    raise ValueError(f"It must match {question.pattern}")


def _lengths(question: Question) -> str:
    span = _span(question.min_length or None, question.max_length)
    return span and f"{span} character{'s' * (not span.endswith(' 1'))}"


def _within(value: float, least: float | None, most: float | None) -> bool:
    return (least is None or value >= least) and (most is None or value <= most)


def _span(least: float | None, most: float | None) -> str:
    if least is None or most is None:
        return f"at least {least}" if least is not None else f"at most {most}" if most is not None else ""
    return f"exactly {least}" if least == most else f"{least} to {most}"
