"""Marks for what a reviewer could not otherwise see in a line."""

from __future__ import annotations

import re

from asktui._model.text import safe
from asktui._ui.view.lines import Line
from asktui._ui.view.theme import Glyphs

# What takes no room, or changes the order of other text. A byte that is not UTF-8 is a surrogate here.
_HIDDEN = (
    "[\x80-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\u3164\ufeff\uffa0"
    "\ud800-\udfff\ufff9-\ufffb\U000e0000-\U000e01ef]"
    "|(?<![^ -~])[\u200c\u200d\ufe00-\ufe0e]"  # Emoji and some scripts need these, though never after ASCII.
)
_ODD_SPACE = "[\xa0\u2000-\u200a\u202f\u205f]"
_TAB_STOP = 4


def with_hidden_shown(text: str) -> str:
    if text.isascii():
        return text
    return re.sub(_HIDDEN, lambda found: _name_of(found[0]), text)


def _name_of(character: str) -> str:
    code = ord(character)
    return f"<{code - 0xDC00:02X}>" if 0xDC80 <= code <= 0xDCFF else f"<U+{code:04X}>"


def drawable(line: Line, glyphs: Glyphs) -> Line:
    """Safe, with its tabs expanded. Blanks in a span whose style has "blanks" are drawn as marks."""
    drawn: Line = []
    column = 0
    for style, text, _ in line:
        shows_blanks = "blanks" in style
        if shows_blanks:
            text = text.replace(" ", glyphs.dot)
        if "\t" in text:
            text = _with_tabs_expanded(text, column, glyphs.tab if shows_blanks else " ")
        column += len(text)
        if text.isascii():
            drawn.append((style, safe(text), None))
            continue
        odd = f"{_HIDDEN}|{_ODD_SPACE}" if "-word" in style else _HIDDEN
        for at, piece in enumerate(re.split(f"({odd})", text)):
            if at % 2:
                drawn.append(("match", _name_of(piece), None))
            elif piece:
                drawn.append((style, safe(piece), None))
    return drawn


def _with_tabs_expanded(text: str, column: int, mark: str) -> str:
    first, *pieces = text.split("\t")
    expanded = [first]
    column += len(first)
    for piece in pieces:
        cells = _TAB_STOP - column % _TAB_STOP
        expanded.append(mark.ljust(cells) + piece)
        column += cells + len(piece)
    return "".join(expanded)
