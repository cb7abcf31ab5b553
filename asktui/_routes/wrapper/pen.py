"""A cell's style as one string: its SGR parameters, and after a NUL, its hyperlink."""

from __future__ import annotations

from functools import lru_cache

# What each code takes away. The colours replace their like, and the rest add up.
_ENDS = {
    22: (1, 2),
    23: (3,),
    24: (4,),
    25: (5, 6),
    27: (7,),
    28: (8,),
    29: (9,),
    39: (38,),
    49: (48,),
    55: (53,),
    59: (58,),
}
_SLOTS = {
    **dict.fromkeys((*range(30, 38), *range(90, 98)), 38),
    **dict.fromkeys((*range(40, 48), *range(100, 108)), 48),
    **{code: code for codes in _ENDS.values() for code in codes},
    21: 4,
}
_LONGEST_LINK = 2048


@lru_cache(maxsize=4096)
def restyled(pen: str, parameters: str) -> str:
    codes, nul, link = pen.partition("\0")
    return ";".join(_slots(f"{codes};{parameters}").values()) + nul + link


def linked(pen: str, link: str) -> str:
    """`link` is what follows `OSC 8;`, and has no address where a link ends."""
    codes = pen.partition("\0")[0]
    return f"{codes}\0{link}" if link.partition(";")[2] and len(link) <= _LONGEST_LINK else codes


@lru_cache(maxsize=256)
def eraser(pen: str) -> str:
    """Erased cells take the background alone."""
    return _slots(pen.partition("\0")[0]).get(48, "")


@lru_cache(maxsize=4096)
def switch_pen(old: str, new: str) -> str:
    (old_codes, _, old_link), (codes, _, link) = old.partition("\0"), new.partition("\0")
    style = "" if codes == old_codes else f"\x1b[0;{codes}m" if codes else "\x1b[0m"
    return style + ("" if link == old_link else f"\x1b]8;{link or ';'}\x1b\\")


def _slots(parameters: str) -> dict[int, str]:
    slots: dict[int, str] = {}
    parts = parameters.split(";")[:64]
    while parts:
        part = parts.pop(0)[:32]
        number = part.partition(":")[0]
        code = int(number) if number.isdecimal() else -1 if number else 0
        if code in (38, 48, 58) and ":" not in part:
            count = 4 if parts[:1] == ["2"] else 2
            part, parts = ";".join([part, *(each[:3] for each in parts[:count])]), parts[count:]
            if part.count(";") < count:
                break
        if code == 0:
            slots.clear()
        elif code in _SLOTS and part != "4:0":
            slots[_SLOTS[code]] = part
        for ended in _ENDS.get(24 if part == "4:0" else code, ()):
            slots.pop(ended, None)
    return slots
