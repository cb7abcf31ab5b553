"""Fields that the parser does not know, as lines for the person. They may be the very thing to approve."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from asktui._model.request.object_reader import clean, is_list
from asktui._model.request.request import MAX_FIELD_BYTES
from asktui._model.text import one_line

# With room for a description beside it, in characters of four bytes.
_LONGEST = MAX_FIELD_BYTES // 8


def as_lines(fields: Sequence[tuple[str, object]]) -> str:
    lines, size = [], 0
    for line in _lines((f"{one_line(clean(name))}:", value) for name, value in fields):
        lines.append(line[: _LONGEST - size])
        if (size := size + len(line) + 1) > _LONGEST:
            lines.append("(cut short: the rest is too long to show)")
            break
    return "\n".join(lines)


def _lines(items: Iterable[tuple[str, object]]) -> Iterator[str]:
    for lead, value in items:
        inner: Iterable[str]
        if isinstance(value, Mapping) and value:
            inner = _lines((f"{one_line(clean(name))}:", item) for name, item in value.items())
        elif is_list(value) and value:
            inner = _lines(("-", item) for item in value)
        elif "\n" in (
            text := "null" if value is None else clean(value if isinstance(value, bool) else str(value))
        ):
            inner = text.split("\n")
        else:
            yield f"{lead} {text}"
            continue
        # Set in, so that no value can pass for another field.
        lines = (f"  {line}" for line in inner)
        yield f"-{next(lines)[1:]}" if lead == "-" else lead
        yield from lines
