"""How large a request may be, and a check that refuses a huge one before it is built in memory."""

from __future__ import annotations

from asktui._request.model import InvalidRequest

MAX_BYTES = 8 << 20
MAX_QUESTIONS = 100
MAX_OPTIONS = 10_000
MAX_FIELD_BYTES = 1 << 20
MAX_DEPTH = 64

TOO_LARGE = "the request is larger than the limit of 8 MiB; send less text"
TOO_LONG = "is longer than the limit of 1 MiB for a field; shorten it"
TOO_DEEP = f"the request is nested more than {MAX_DEPTH} levels deep; send a flat list of questions"

# Up to here parsing is cheap whatever the shape.
_FEW_VALUES = 100_000
# No 8 MiB of questions and labelled options has more containers, or more values, than these.
_MAX_CONTAINERS = 620_000
_MAX_VALUES = 1_500_000
_SLICE = 1 << 18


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
