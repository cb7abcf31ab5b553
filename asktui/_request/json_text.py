"""Text to a JSON value: strict JSON first, since nearly every request is that."""

from __future__ import annotations

import json

from asktui._request.limits import TOO_DEEP, check_shape
from asktui._request.model import InvalidRequest


class Repeated(list[object]):
    """The values of a field that one object gave several times."""


def load(text: str) -> object:
    """Fractions stay text, so that the option 3.10 is not shown as 3.1."""
    if not text or text.isspace():
        raise InvalidRequest('the request is empty; send JSON like {"questions": [{"question": "…"}]}')
    check_shape(text)
    try:
        return json.loads(
            text,
            strict=False,
            parse_float=str,
            parse_int=_integer,
            parse_constant=str,
            object_pairs_hook=_object,
        )
    except RecursionError:
        raise InvalidRequest(TOO_DEEP) from None
    except ValueError:
        pass
    from asktui._request.lenient import load_leniently

    return load_leniently(text)


def _integer(digits: str) -> int | str:
    return int(digits) if len(digits) < 19 else digits


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        seen: dict[str, Repeated] = {}
        for name, value in pairs:
            seen.setdefault(name, Repeated()).append(value)
        fields.update({name: values for name, values in seen.items() if len(values) > 1})
    return fields
