"""Tables: their cells, and their rows on the screen. They wrap at words while that reads well, or are cut."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from asktui._model.text import is_narrow, safe, width
from asktui._ui.view.lines import Line, cut, fit, line_width, plain, wrap
from asktui._ui.view.theme import Glyphs

# No screen is so wide. Whoever asks for it wants a row for each line of the source.
UNBOUNDED = 1000
_PIECE = (
    r"(?<!`)(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)"  # A code span, in which a bar ends no cell.
    r"|\\\|"  # An escaped bar.
    r"|\|"  # The end of a cell.
    r"|[^`\\|]+|."  # Anything else.
)
_BREAK = r"(?i) ?<br ?/?> ?"
_CJK = r"[\u2e80-\uffdc]"  # Such text may break anywhere.
_BETWEEN = 3  # Cells from one column to the next.
# A column is squeezed until its longest cell takes about _TALLEST rows, within these two widths.
_TALLEST = 4
_NARROWEST = 8
_ROOMY = 24
_LONGEST_WORD = 30


def split_cells(line: str) -> list[str]:
    cells = [""]
    for match in re.finditer(_PIECE, line.strip().removeprefix("|")):
        piece = match[0]
        if piece == "|":
            cells.append("")
        elif piece == "\\|":
            cells[-1] += "|"
        elif match["ticks"]:
            cells[-1] += piece.replace(" \\| ", " | ")  # With no spaces, it may be grep's own.
        else:
            cells[-1] += piece
    if not cells[-1]:
        cells.pop()  # The line ended with a bar.
    return [cell.strip() for cell in cells]


def table(rows: list[list[Line]], aligns: list[str], cells: int, glyphs: Glyphs) -> Iterator[Line]:
    """The first row is the head. An alignment is its column's part of the rule, such as `--:`."""
    line_break = f" {glyphs.continued} " if cells >= UNBOUNDED else "\n"
    rows = [[with_breaks(cell, line_break) for cell in row] for row in rows]
    columns = [[safe(plain(cell or [])) for cell in column] for column in zip_longest(*rows)]
    widths = _widths(columns, cells)
    for at, row in enumerate(rows):
        for line in row_lines(row, widths, aligns, glyphs.side):
            yield cut(line, cells, glyphs.sideways)
        if at == 0:
            yield cut(rule(widths, glyphs), cells, glyphs.sideways)


def with_breaks(cell: Line, line_break: str) -> Line:
    """In place of each `<br>` that is not in code."""
    broken: Line = []
    for style, text, target in cell:
        if "code" not in style:
            text = line_break.join(re.split(_BREAK, text))
        broken.append((style, text, target))
    return broken


def _widths(columns: list[list[str]], cells: int) -> list[int]:
    """A table that cannot fit is left whole, to be cut at the edge: wrapping would not make it readable."""
    fitted = fitted_widths(columns, cells) if cells < UNBOUNDED else None
    return fitted or list(map(_whole_width, columns))


def fitted_widths(columns: list[list[str]], cells: int) -> list[int] | None:
    """The widest column that can still give a cell gives one, until the table fits.

    So columns of 6, 30 and 50 in a room of 60 become 6, 27 and 27. None if it would not fit even with every
    column at its least.
    """
    whole = list(map(_whole_width, columns))
    least = list(map(_least_width, columns, whole))
    room = cells - _BETWEEN * (len(columns) - 1)
    if sum(least) > room:
        return None
    widths = [min(each, room) for each in whole]
    while sum(widths) > room:
        can_give = [at for at in range(len(widths)) if widths[at] > least[at]]
        widest = max(can_give, key=lambda at: widths[at])
        widths[widest] -= 1
    return widths


def _whole_width(column: list[str]) -> int:
    return max(1, *(width(line) for cell in column for line in cell.split("\n")))


def _least_width(column: list[str], whole: int) -> int:
    """No word is broken, unless it is as long as an address."""
    text = " ".join(column).replace("\n", " ")
    if not is_narrow(text):
        text = re.sub(_CJK, " ", text)
    longest_word = min(max(map(width, text.split(" "))), _LONGEST_WORD)
    readable = min(max(whole // _TALLEST, _NARROWEST), _ROOMY)
    return max(min(readable, whole), longest_word)


def rule(widths: list[int], glyphs: Glyphs) -> Line:
    stroke = glyphs.divider[1]
    crossing = stroke + glyphs.joints[2] + stroke
    return [("border", crossing.join(stroke * cells for cells in widths), None)]


def row_lines(row: list[Line], widths: list[int], aligns: list[str], side: str) -> Iterator[Line]:
    """As many lines as its tallest cell. A row may have fewer cells than the table has columns."""
    wrapped_cells = map(wrap, row or [[]], widths)
    for parts in zip_longest(*wrapped_cells):
        line: Line = []
        for at, cells in enumerate(widths):
            part = parts[at] if at < len(parts) else None
            align = aligns[at] if at < len(aligns) else ""
            aligned = _aligned(part or [], align, cells)
            if at > 0:
                line.append(("border", f" {side} ", None))
            is_last = at == len(widths) - 1
            line += aligned if is_last else fit(aligned, cells)
        yield line


def _aligned(part: Line, align: str, cells: int) -> Line:
    spare = cells - line_width(part)
    if not align.endswith(":"):
        before = 0
    elif align.startswith(":"):
        before = spare // 2
    else:
        before = spare
    return [("", " " * before, None), *part]
