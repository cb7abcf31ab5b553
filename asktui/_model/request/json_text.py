"""Text to a JSON value: strict JSON first, and a huge one refused before it is built in memory."""

from _json import make_scanner

from asktui._model.request.request import MAX_DEPTH, MAX_OPTIONS, MAX_QUESTIONS, TOO_DEEP, InvalidRequest

# Up to here parsing is cheap whatever the shape.
_FEW_VALUES = 100_000
# No 8 MiB of questions and labelled options has more containers, or more values, than these.
_MAX_CONTAINERS = 620_000
_MAX_VALUES = 1_500_000
_SLICE = 1 << 18  # Bytes. Splitting all at once would make millions of small objects.
_MOST_DIGITS = 18


class Repeated(list[object]):
    """The values of a field that one object gave several times."""


def load(text: str) -> object:
    if not text or text.isspace():
        raise InvalidRequest('the request is empty; send JSON like {"questions": [{"question": "…"}]}')
    check_shape(text)
    bare = text.strip(" \t\r\n")
    try:
        value, end = make_scanner(_Rules())(bare, 0)  # type: ignore[arg-type]
        if end == len(bare):
            return value
    except RecursionError:
        raise InvalidRequest(TOO_DEEP) from None
    except (
        ValueError,
        StopIteration,
        SystemError,
    ):  # Python 3.11 raises the last if `json` is not loaded.
        pass
    from asktui._model.request.lenient import load_leniently

    return load_leniently(text)


class _Rules:
    """For the scanner that `json.loads` is made of. The rest of `json` would delay the first frame by 5%."""

    def __init__(self) -> None:
        self.strict = False
        self.parse_float = str  # So that the option 3.10 is not shown as 3.1.
        self.parse_int = _integer
        self.parse_constant = str
        self.object_hook = None
        self.object_pairs_hook = _object


def _integer(digits: str) -> int | str:
    """A long one stays text too, since Python refuses to convert the longest."""
    return int(digits) if len(digits) <= _MOST_DIGITS else digits


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        seen: dict[str, Repeated] = {}
        for name, value in pairs:
            seen.setdefault(name, Repeated()).append(value)
        fields.update({name: values for name, values in seen.items() if len(values) > 1})
    return fields


def check_shape(text: str) -> None:
    """Refuses JSON that no request could be, by its punctuation alone, since its values would fill memory."""
    if text.count(",") + text.count("[") + text.count("{") < _FEW_VALUES:
        return
    skeleton = _skeleton(text)
    if skeleton.count(b"[") + skeleton.count(b"{") > _MAX_CONTAINERS or skeleton.count(b",") > _MAX_VALUES:
        raise _too_many()
    commas = 0  # So far, in the innermost open container.
    commas_outside: list[int] = []  # The same for each container around it.
    for mark in skeleton.replace(b"{}", b"").replace(b"[]", b""):
        if mark == ord(","):
            commas += 1
            if commas > MAX_OPTIONS:
                raise _too_many()
        elif mark in b"[{":
            commas_outside.append(commas)
            commas = 0
            if len(commas_outside) > MAX_DEPTH:
                raise InvalidRequest(TOO_DEEP)
        elif commas_outside:
            commas = commas_outside.pop()


def _skeleton(text: str) -> bytes:
    """The brackets and commas that stand outside strings: `{"a": ["x,y", 2]}` gives `{[,]}`.

    With the escaped quotes gone, every other piece between quotes is outside. That takes no step in Python
    for each value.
    """
    without_escapes = text.encode("utf-8", "replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    other_bytes = bytes(set(range(256)) - set(b'[]{},"'))
    marks = without_escapes.translate(None, other_bytes)
    outside = []
    quotes_before = 0
    for start in range(0, len(marks), _SLICE):
        pieces = marks[start : start + _SLICE].split(b'"')
        first_outside = quotes_before % 2
        outside.append(b"".join(pieces[first_outside::2]))
        quotes_before += len(pieces) - 1
    return b"".join(outside)


def _too_many() -> InvalidRequest:
    return InvalidRequest(
        f"the request has too many items; the limits are {MAX_QUESTIONS} questions, "
        f"and {MAX_OPTIONS:,} options a question"
    )
