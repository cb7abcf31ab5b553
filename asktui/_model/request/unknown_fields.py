"""Fields that the parser does not know, as lines for the person. They may be the very thing to approve."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from asktui._model.request.object_reader import clean, is_list
from asktui._model.request.request import MAX_FIELD_BYTES
from asktui._model.text import one_line

# With room for a description beside it, in characters of four bytes.
_LONGEST = MAX_FIELD_BYTES // 8


def as_lines(fields: Sequence[tuple[str, object]]) -> str:
    """Laid out much as YAML is."""
    lines = []
    size = 0
    for line in _field_lines(fields):
        lines.append(line[: _LONGEST - size])
        size += len(line) + 1
        if size > _LONGEST:
            lines.append("(cut short: the rest is too long to show)")
            break
    return "\n".join(lines)


def _field_lines(fields: Iterable[tuple[str, object]]) -> Iterator[str]:
    for name, value in fields:
        yield from _lines(f"{one_line(clean(name))}:", value)


def _item_lines(items: Iterable[object]) -> Iterator[str]:
    for item in items:
        yield from _lines("-", item)


def _lines(lead: str, value: object) -> Iterator[str]:
    """`lead` is a field's name, or the dash of an item."""
    if isinstance(value, Mapping) and value:
        inner = _field_lines(value.items())
    elif is_list(value) and value:
        inner = _item_lines(value)
    elif "\n" in (text := _as_text(value)):
        inner = iter(text.split("\n"))
    else:
        yield f"{lead} {text}"
        return
    yield f"- {next(inner)}" if lead == "-" else lead
    for line in inner:
        yield f"  {line}"  # Set in, so that no value can pass for another field.


def _as_text(value: object) -> str:
    if value is None:
        return "null"
    return clean(value if isinstance(value, bool) else str(value))
