"""Tables: their cells, and their rows on the screen. They wrap at words while that reads well, or are cut."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from asktui._model.text import is_narrow, safe, width
from asktui._ui.view.lines import Line, cut, fit, line_width, plain, wrap
from asktui._ui.view.theme import Glyphs

# No screen is so wide. Whoever asks for it wants a row for each line of the source.
UNBOUNDED = 1000
_PIECE = r"(?<!`)(`++).+?(?<!`)\1(?!`)|\\\||\||[^`\\|]+|."
_BREAK = r"(?i) ?<br ?/?> ?"
_CJK = r"[\u2e80-\uffdc]"  # Such text may break anywhere.
_NARROWEST, _ROOMY, _TALLEST = 8, 24, 4


def split_cells(line: str) -> list[str]:
    cells = [""]
    for match in re.finditer(_PIECE, line.strip().removeprefix("|")):
        if match[0] == "|":
            cells.append("")
        elif match[1]:
            cells[-1] += match[0].replace(" \\| ", " | ")  # With no spaces, it may be grep's own.
        else:
            cells[-1] += "|" if match[0] == "\\|" else match[0]
    return [cell.strip() for cell in (cells if cells[-1] else cells[:-1])]


def table(rows: list[list[Line]], aligns: list[str], cells: int, glyphs: Glyphs) -> Iterator[Line]:
    """The first row is the head. An alignment is its column's part of the rule, such as `--:`."""
    gap = f" {glyphs.continued} " if cells >= UNBOUNDED else "\n"
    rows = [[_broken(cell, gap) for cell in row] for row in rows]
    columns = [[safe(plain(cell or [])) for cell in column] for column in zip_longest(*rows)]
    widths = _widths(columns, cells)
    stroke = glyphs.divider[1]
    rule: Line = [("border", (stroke + glyphs.joints[2] + stroke).join(stroke * n for n in widths), None)]
    for at, row in enumerate(rows):
        for line in [*_row(row, widths, aligns, glyphs.side), *[rule] * (at == 0)]:
            yield cut(line, cells, glyphs.sideways)


def _broken(cell: Line, gap: str) -> Line:
    return [
        (style, text if "code" in style else re.sub(_BREAK, lambda _: gap, text), target)
        for style, text, target in cell
    ]


def _widths(columns: list[list[str]], cells: int) -> list[int]:
    whole = [max(1, *(width(line) for cell in column for line in cell.split("\n"))) for column in columns]
    least = [
        max(
            min(each, _ROOMY, max(_NARROWEST, each // _TALLEST)),
            *map(width, _words(" ".join(column))),
            1,
        )
        for each, column in zip(whole, columns, strict=True)
    ]
    room = cells - 3 * (len(columns) - 1)
    if cells >= UNBOUNDED or sum(least) > room:
        return whole
    widths = [min(each, room) for each in whole]
    while sum(widths) > room:
        widest = max((at for at, each in enumerate(widths) if each > least[at]), key=widths.__getitem__)
        widths[widest] -= 1
    return widths


def _words(text: str) -> list[str]:
    return (text if is_narrow(text) else re.sub(_CJK, " ", text)).replace("\n", " ").split(" ")


def _row(row: list[Line], widths: list[int], aligns: list[str], side: str) -> Iterator[Line]:
    for parts in zip_longest(*map(wrap, row or [[]], widths)):
        line: Line = []
        for at, cells in enumerate(widths):
            part = (parts[at] if at < len(parts) else None) or []
            align, spare = "".join(aligns[at : at + 1]), cells - line_width(part)
            before = 0 if not align.endswith(":") else spare // 2 if align.startswith(":") else spare
            part = [("", " " * before, None), *part]
            line += [("border", f" {side} ", None), *(part if at == len(widths) - 1 else fit(part, cells))]
        yield line[1:]
