"""A cell's style as one string: its SGR parameters, and after a NUL, its hyperlink.

Bold red is "1;31", and the plain pen is "". Strings are cheap to compare and to cache by, and a screen
has thousands of cells but few pens.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

_RESET = 0
_UNDERLINE = 4
_NO_UNDERLINE = 24
_FOREGROUND = 38
_BACKGROUND = 48
_UNDERLINE_COLOUR = 58
_UNKNOWN = -1

# A pen has a slot for each attribute. These codes empty slots.
_EMPTIES = {
    22: (1, 2),  # Bold and dim.
    23: (3,),  # Italic.
    _NO_UNDERLINE: (_UNDERLINE,),
    25: (5, 6),  # Blinking.
    27: (7,),  # Reverse.
    28: (8,),  # Concealed.
    29: (9,),  # Struck out.
    39: (_FOREGROUND,),
    49: (_BACKGROUND,),
    55: (53,),  # Overlined.
    59: (_UNDERLINE_COLOUR,),
}
# And these fill one. So a colour replaces its like, and the rest add up.
_FILLS = {
    **{slot: slot for slots in _EMPTIES.values() for slot in slots},
    **dict.fromkeys((*range(30, 38), *range(90, 98)), _FOREGROUND),
    **dict.fromkeys((*range(40, 48), *range(100, 108)), _BACKGROUND),
    21: _UNDERLINE,  # A double one.
}
_LONGEST_LINK = 2048
_MOST_PARAMETERS = 64
_LONGEST_PARAMETER = 32


@lru_cache(maxsize=4096)
def restyled(pen: str, parameters: str) -> str:
    """After `CSI parameters m`. "1;31" with "22;32" gives "32"."""
    codes, nul, link = pen.partition("\0")
    slots = _slots(f"{codes};{parameters}")
    return ";".join(slots.values()) + nul + link


def linked(pen: str, link: str) -> str:
    """`link` is what follows `OSC 8;`, and has no address where a link ends."""
    codes, _, _ = pen.partition("\0")
    _, _, address = link.partition(";")
    if address and len(link) <= _LONGEST_LINK:
        return f"{codes}\0{link}"
    return codes


@lru_cache(maxsize=256)
def eraser(pen: str) -> str:
    """Erased cells take the background alone."""
    codes, _, _ = pen.partition("\0")
    return _slots(codes).get(_BACKGROUND, "")


@lru_cache(maxsize=4096)
def switch_pen(old: str, new: str) -> str:
    """What to write to a terminal that has the old pen."""
    old_codes, _, old_link = old.partition("\0")
    codes, _, link = new.partition("\0")
    sequences = ""
    if codes != old_codes:
        sequences += f"\x1b[0;{codes}m" if codes else "\x1b[0m"
    if link != old_link:
        sequences += f"\x1b]8;{link or ';'}\x1b\\"
    return sequences


def _slots(parameters: str) -> dict[int, str]:
    slots: dict[int, str] = {}
    for code, attribute in _attributes(parameters):
        if code == _RESET:
            slots.clear()
        elif code in _FILLS:
            slots[_FILLS[code]] = attribute
        elif code in _EMPTIES:
            for slot in _EMPTIES[code]:
                slots.pop(slot, None)
    return slots


def _attributes(parameters: str) -> Iterator[tuple[int, str]]:
    """Each with its code. "1;38;5;9" has two: "1", and the colour "38;5;9"."""
    parts = parameters.split(";")[:_MOST_PARAMETERS]
    while parts:
        attribute = parts.pop(0)[:_LONGEST_PARAMETER]
        code = _code(attribute)
        if code in (_FOREGROUND, _BACKGROUND, _UNDERLINE_COLOUR) and ":" not in attribute:
            # What follows is `2;RED;GREEN;BLUE`, or `5;INDEX`.
            count = 4 if parts and parts[0] == "2" else 2
            if len(parts) < count:
                return
            for part in parts[:count]:
                attribute += f";{part[:3]}"
            del parts[:count]
        yield code, attribute


def _code(attribute: str) -> int:
    if attribute == "4:0":  # The underline whose style is "none".
        return _NO_UNDERLINE
    number, _, _ = attribute.partition(":")
    if number.isdecimal():
        return int(number)
    return _UNKNOWN if number else _RESET
