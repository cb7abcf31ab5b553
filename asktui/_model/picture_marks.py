"""How a picture stands in the person's text: as a mark, such as `[picture:login-3fa9c1.png]`.

A mark holds the name of the picture's copy, and that is all there is to know. So a picture goes wherever its
text goes: into a draft, a cut, an outside editor or the next request.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

MIME_TYPES = {"png": "image/png", "jpg": "image/jpeg", "gif": "image/gif", "webp": "image/webp"}
_OPENING = "[picture:"
_LONGEST_STEM = 12
_MARK = rf"\[picture:([\w-]{{1,{_LONGEST_STEM}}}-[0-9a-f]{{6}}\.(?:png|jpg|gif|webp))\]"
_LONGEST_MARK = len(_OPENING) + _LONGEST_STEM + len("-3fa9c1.webp]")


def name_of_copy(original: str, digest: str, ending: str) -> str:
    """The first words of the original's name, so that the person can tell their pictures apart."""
    first, *others = re.findall(r"[^\W_]+", original.rpartition(".")[0] or original) or ["picture"]
    stem = first[:_LONGEST_STEM]
    for word in others:
        if len(stem) + len(word) >= _LONGEST_STEM:
            break
        stem += f"-{word}"
    return f"{stem}-{digest[:6]}.{ending}"


def mark_of_picture(name: str) -> str:
    return f"{_OPENING}{name}]"


def marks_in(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """Those that reach into this part of the text. The name is a match's first group."""
    earliest = max(0, start - _LONGEST_MARK)
    latest = end + _LONGEST_MARK
    if text.find(_OPENING, earliest, latest) < 0:
        return
    for mark in re.compile(_MARK).finditer(text, earliest, latest):
        if mark.start() < end and mark.end() > start:
            yield mark


def unit_at(text: str, offset: int) -> tuple[int, int]:
    """The ends of the mark that the offset is inside, or else the offset twice."""
    mark = next(marks_in(text, offset, offset), None)
    return mark.span() if mark else (offset, offset)
