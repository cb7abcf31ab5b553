"""Bold, italics and strikes, read more strictly than Markdown does: marks go only where they are sure.

Underscores never go, as in `_total` and `total_`. Single stars lean their text but stay, as in `*cache*`.
"""

from collections.abc import Iterator
from itertools import groupby

from asktui._ui.view.lines import Line, plain

_STYLES = {"*": "italic", "**": "bold", "***": "bold italic", "~~": "strike"}
_BEFORE = frozenset(" \n([\"'“‘«—–¿¡")
_AFTER = frozenset(" \n)]\"'”’»—–…,;:!?-")
_POINTERS = ("args", "kwargs", "argv")
_WIDE = "\u2e80"  # From here on, scripts have no spaces between words.


def emphasised(spans: Line) -> Line:
    """Marks count only in spans that have no style yet."""
    text = plain(spans)
    if "*" not in text and "~~" not in text:
        return spans
    styles: list[str | None] = [style for style, piece, _ in spans for _ in piece]
    for start, end, mark in list(_pairs(text, styles)):
        for at in range(start, end):
            if styles[at] is not None:
                styles[at] = f"{_STYLES[mark]} {styles[at]}".strip()
        if mark != "*" or _is_sentence(text, start, end):
            styles[start : start + len(mark)] = styles[end - len(mark) : end] = [None] * len(mark)
    return [
        (style, "".join(letter for _, letter in run), None)
        for style, run in groupby(zip(styles, text, strict=True), lambda pair: pair[0])
        if style is not None
    ]


def _pairs(text: str, styles: list[str | None]) -> Iterator[tuple[int, int, str]]:
    opened: dict[str, int] = {}
    end = 0
    padded = text + "  "  # Also what comes before the start, at -1.
    for (letter, style), run in groupby(zip(text, styles, strict=True)):
        start, end = end, end + len(list(run))
        if style or letter not in "*~" or (mark := text[start:end]) not in _STYLES:
            continue
        before, after = padded[start - 1], padded[end : end + 8]
        # Beside a code span, what the span holds does not matter.
        code_before, code_after = bool(start and styles[start - 1]), any(styles[end : end + 1])
        if mark in opened and _closes("x" if code_before else before, after):
            yield opened.pop(mark), end, mark
        elif _opens(before, "x" if code_after else after):
            opened[mark] = start


def _opens(before: str, after: str) -> bool:
    if after[0].isspace() or after[0] in "/\\.,)":
        return False
    if any(after.startswith(name) and after[len(name)] != "*" for name in _POINTERS):
        return False
    return before in _BEFORE or before >= _WIDE or (after[0] >= _WIDE and before not in "/\\.")


def _closes(before: str, after: str) -> bool:
    if before.isspace() or before in "/\\(" or after[0] in "/\\":
        return False
    if after[0] == ".":
        return not (after[1].isalnum() or after[1] in "{*")
    return after[0] in _AFTER or max(before, after[0]) >= _WIDE


def _is_sentence(text: str, start: int, end: int) -> bool:
    """A line of its own, from a capital on, is no pattern."""
    alone = text[start - 1 : start] in ("", "\n") and text[end : end + 1] in ("", "\n")
    return alone and text[start + 1].isupper() and text.count(" ", start, end) > 2
