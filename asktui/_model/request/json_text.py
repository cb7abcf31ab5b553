"""Text to a JSON value: strict JSON first, and a huge one refused before it is built in memory."""

import json

from asktui._model.request.request import MAX_DEPTH, MAX_OPTIONS, MAX_QUESTIONS, TOO_DEEP, InvalidRequest

# Up to here parsing is cheap whatever the shape.
_FEW_VALUES = 100_000
# No 8 MiB of questions and labelled options has more containers, or more values, than these.
_MAX_CONTAINERS = 620_000
_MAX_VALUES = 1_500_000
_SLICE = 1 << 18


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
    from asktui._model.request.lenient import load_leniently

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


def check_shape(text: str) -> None:
    if text.count(",") + text.count("[") + text.count("{") < _FEW_VALUES:
        return
    skeleton = _skeleton(text)
    if skeleton.count(b"[") + skeleton.count(b"{") > _MAX_CONTAINERS or skeleton.count(b",") > _MAX_VALUES:
        raise _too_many()
    outer: list[int] = []
    commas = 0
    for mark in skeleton.replace(b"{}", b"").replace(b"[]", b""):
        if mark == ord(","):
            commas += 1
            if commas > MAX_OPTIONS:
                raise _too_many()
        elif mark in b"[{":
            outer.append(commas)
            commas = 0
            if len(outer) > MAX_DEPTH:
                raise InvalidRequest(TOO_DEEP)
        elif outer:
            commas = outer.pop()


def _skeleton(text: str) -> bytes:
    """The brackets and commas that stand outside strings."""
    others = bytes(set(range(256)) - set(b'[]{},"'))
    data = text.encode("utf-8", "replace").replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, others)
    outside = []
    in_string = 0
    for start in range(0, len(data), _SLICE):
        pieces = data[start : start + _SLICE].split(b'"')
        outside.append(b"".join(pieces[in_string::2]))
        in_string = (in_string + len(pieces) - 1) % 2
    return b"".join(outside)


def _too_many() -> InvalidRequest:
    return InvalidRequest(
        f"the request has too many items; the limits are {MAX_QUESTIONS} questions, "
        f"and {MAX_OPTIONS:,} options a question"
    )
