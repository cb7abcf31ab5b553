"""Which options a question recommends, however it says so."""

from __future__ import annotations

from collections.abc import Sequence

from asktui._request.reader import ObjectReader, clean, describe
from asktui._request.shapes import decoded_if_json
from asktui._spelling import as_seconds
from asktui._text import one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._request.model import Option


def read_recommended(
    fields: ObjectReader, options: Sequence[Option], marked: list[int], multi: bool
) -> tuple[int, ...]:
    """`marked` are the options that call themselves recommended."""
    field = "default" if options and "recommended" not in fields else "recommended"
    value = fields.get(field)
    if value is None and not marked:
        return ()
    names = _option_names(options)
    if isinstance(value, str) and value.startswith("[") and one_line(value) not in names:
        value = decoded_if_json(value)
    found = []
    for wanted in value if isinstance(value, list | tuple) else [] if value is None else [value]:
        # A number is an index to `recommended`, but first of all a value to `default`.
        as_value = field == "default" and type(wanted) is int
        index = _find_option(str(wanted) if as_value else wanted, names, len(options))
        if index is None:
            fields.warn(
                field,
                f"{describe(wanted)} matches no option, and is dropped; give a label, or an index from 0",
            )
        else:
            found.append(index)
    if multi:
        return tuple(sorted({*found, *marked}))
    chosen = [*found, *marked][:1]
    if chosen and set(marked) - set(chosen):
        fields.warn("recommended", f"several options are recommended; options[{chosen[0]}] is used")
    return tuple(chosen)


def _option_names(options: Sequence[Option]) -> dict[str, int]:
    """Labels outrank values, and both outrank the same in another case."""
    names: dict[str, int] = {}
    for spell in (str, str.casefold):
        for index, option in enumerate(options):
            names.setdefault(spell(option.label), index)
        for index, option in enumerate(options):
            names.setdefault(spell(one_line(option.value or "")), index)
    return names


def _find_option(wanted: object, names: dict[str, int], count: int) -> int | None:
    if not isinstance(wanted, str | int | float):
        return None
    if isinstance(wanted, bool):
        return names.get("yes" if wanted else "no", names.get(clean(wanted)))
    number = as_seconds(wanted)
    index = int(number) if number is not None and number.is_integer() and number < count else None
    if index is not None and not isinstance(wanted, str):
        return index
    name = one_line(clean(wanted))
    return names.get(name, names.get(name.casefold(), index))
