"""The Markdown that most requests hold, drawn with no parser: code spans, emphasis, and a flat list.

Loading mistune takes nearly three times as long as starting Python, so this draws what it can be sure of.
A property test holds it equal to mistune. Emphasis is always read here, even in what mistune parses.
"""

from collections.abc import Iterator
from itertools import groupby

from asktui._ui.view.lines import PROSE, Line, indent, plain, wrap

_OTHER_MARKS = ("](", "<http", "\\`", "``")
_EMPHASES = {"*": "italic", "**": "bold", "***": "bold italic", "~~": "strike"}
_BEFORE_OPENING = frozenset(" \n([\"'“‘«—–¿¡")
_AFTER_CLOSING = frozenset(" \n)]\"'”’»—–…,;:!?-")
_STARRED_NAMES = ("args", "kwargs", "argv")
_UNSPACED = "\u2e80"  # From here on, scripts have no spaces between words.


def simple_markdown(text: str, cells: int, bullet: str) -> list[Line] | None:
    """A paragraph, a list, or one and then the other. None where only mistune can tell."""
    cells = min(cells, PROSE)
    paragraph: Line = []
    items: list[Line] = []
    for line in text.split("\n"):
        is_item = line.startswith("- ") and cells >= 10
        if items and not is_item:
            return None
        spans = _with_code_spans(line[2:] if is_item else line)
        if spans is None:
            return None
        if is_item:
            rows = wrap(emphasised(spans), cells - 2)
            items += indent(rows, [("muted", bullet + " ", None)], [("", "  ", None)])
            continue
        if paragraph:
            paragraph.append(("", "\n", None))
        paragraph += spans
    if not paragraph:
        return items
    return [*wrap(emphasised(paragraph), cells), *items]


def _with_code_spans(line: str) -> Line | None:
    """None if the line may hold any other Markdown than these and emphasis."""
    starts_as_prose = line[:1].isalpha() or line.startswith(("`", "**", '"', "("))
    if not starts_as_prose or not line.isprintable() or line.endswith(" "):
        return None
    if line.count("`") % 2 == 1 or any(mark in line for mark in _OTHER_MARKS):
        return None
    spans: Line = []
    for at, piece in enumerate(line.split("`")):
        is_code = at % 2 == 1
        if is_code and piece != piece.strip():
            return None
        spans.append(("code" if is_code else "", piece, None))
    return spans


def emphasised(spans: Line) -> Line:
    """Bold, italics and strikes, read more strictly than Markdown does: marks go only where they are sure.

    Underscores never go, as in `_total` and `total_`. Single stars lean their text but stay, as in `*cache*`.
    Marks count only in spans that have no style yet.

    Each character is given a style, or None if it is to go, and equal neighbours are then joined again:

        text     a    ␣    *      *      b        *      *
        styles   ""   ""   None   None   "bold"   None   None
    """
    text = plain(spans)
    if "*" not in text and "~~" not in text:
        return spans
    styles: list[str | None] = []
    for own_style, piece, _ in spans:
        styles += [own_style] * len(piece)
    pairs = list(_pairs(text, styles))  # All are found before any style changes.
    for start, end, mark in pairs:
        for at in range(start, end):
            if styles[at] is not None:
                styles[at] = f"{_EMPHASES[mark]} {styles[at]}".strip()
        if mark != "*" or _is_sentence(text, start, end):
            gone = [None] * len(mark)
            styles[start : start + len(mark)] = gone
            styles[end - len(mark) : end] = gone
    joined: Line = []
    for style, run in groupby(zip(styles, text, strict=True), lambda pair: pair[0]):
        if style is not None:
            joined.append((style, "".join(letter for _, letter in run), None))
    return joined


def _pairs(text: str, styles: list[str | None]) -> Iterator[tuple[int, int, str]]:
    """Where each emphasis starts and ends, its marks included, and which mark it has."""
    opened_at: dict[str, int] = {}
    padded = text + "  "
    end = 0
    for (letter, style), run in groupby(zip(text, styles, strict=True)):
        start = end
        end += len(list(run))
        if style or letter not in "*~":
            continue
        mark = text[start:end]
        if mark not in _EMPHASES:
            continue
        before = text[start - 1] if start > 0 else " "
        after = padded[end : end + 8]
        # A code span that is emphasised counts as a word, whatever it holds.
        last_inside = "x" if start > 0 and styles[start - 1] else before
        first_inside = "x" if end < len(text) and styles[end] else after
        if mark in opened_at and _closes(last_inside, after):
            yield opened_at.pop(mark), end, mark
        elif _opens(before, first_inside):
            opened_at[mark] = start


def _opens(before: str, after: str) -> bool:
    """By the character before a mark, and the few after it."""
    if after[0].isspace() or after[0] in "/\\.,)":  # `a * b`, `**/x`, `*.tmp`
        return False
    if any(after.startswith(name) and after[len(name)] != "*" for name in _STARRED_NAMES):  # `**kwargs`
        return False
    if before in _BEFORE_OPENING or before >= _UNSPACED:
        return True
    return after[0] >= _UNSPACED and before not in "/\\."


def _closes(before: str, after: str) -> bool:
    if before.isspace() or before in "/\\(" or after[0] in "/\\":  # `src/**`, `count(*`
        return False
    if after[0] == ".":  # A full stop, unless it is the dot of `test*.py`.
        return not (after[1].isalnum() or after[1] in "{*")
    return after[0] in _AFTER_CLOSING or before >= _UNSPACED or after[0] >= _UNSPACED


def _is_sentence(text: str, start: int, end: int) -> bool:
    """A line of its own, from a capital on, is no pattern."""
    starts_line = start == 0 or text[start - 1] == "\n"
    ends_line = end == len(text) or text[end] == "\n"
    return starts_line and ends_line and text[start + 1].isupper() and text.count(" ", start, end) > 2
