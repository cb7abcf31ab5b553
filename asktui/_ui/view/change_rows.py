"""The rows of a change as they are drawn.

▾ src/pricing.py ─────────────────────────── +1 -1
         ⋯ 8 lines · def total(order):
  9   9      for price, quantity in order:
 10     -        amount += price * quantity
     10 +        amount += price + quantity
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from asktui._model.documents.change import DiffLine, FileChange
from asktui._model.documents.changed_words import Block
from asktui._model.documents.display import ChangeDisplay, Gap, Heading, LineRow, Row
from asktui._model.text import clip, safe, width
from asktui._ui.dialog.notes import Notes
from asktui._ui.view.canvas import Canvas
from asktui._ui.view.lines import (
    LazyLines,
    Line,
    cut,
    fit,
    indent,
    line_width,
    plain,
    restyle,
    with_ranges,
    wrap,
    wrap_text,
)
from asktui._ui.view.outline_list import clipped_path, counts_of, words_about
from asktui._ui.view.visible import drawable, with_hidden_shown
from asktui.keybindings import InReader

_SIGNS = {"context": " ", "added": "+", "removed": "-"}
_SIGN_CELLS = 2
_FEWEST_DIGITS = 3
_BOTH_NUMBERS_FROM = 50  # In fewer cells, a line has only the number of its own side.
_LONGEST_DRAWN = 200_000  # Characters of one line.
_CACHED = 4000


class ChangeRows:
    def __init__(self, canvas: Canvas, display: ChangeDisplay, notes: Notes, cells: int) -> None:
        self._canvas = canvas
        self._look = canvas.look
        self._glyphs = canvas.glyphs
        self._display = display
        self._notes = notes
        self._cells = cells
        self._found: dict[int, tuple[Row, FileChange | None]] = {}
        self._numbers: dict[int, str] = {}
        if self._look.colouring:
            self._look.colouring.begin_frame()

    def numbers(self, at: int) -> str:
        """They stand in the margin, and are as wide for all of one file's lines."""
        if at not in self._numbers:
            self._numbers[at] = self._numbers_of(at)
        return self._numbers[at]

    def _numbers_of(self, at: int) -> str:
        row, file = self._row(at)
        if file is None or isinstance(row, Heading):
            return ""
        left, right = (row.left, row.right) if isinstance(row, LineRow) else (None, None)
        old = _number(left.old if left else None, file)
        new = _number(right.new if right else None, file)
        if self._is_split(file):
            return old
        if self._cells < _BOTH_NUMBERS_FROM or file.status in ("added", "deleted"):
            return new if right else old
        return f"{old} {new}"

    def rows(self, at: int, skip: int) -> LazyLines:
        row, file = self._row(at)
        cells = self._room(at)
        if file is None:
            return LazyLines(self._message(at, cells))
        if isinstance(row, Heading):
            return LazyLines(self._heading(file, cells))
        if isinstance(row, Gap):
            return LazyLines([self._gap(row, cells)])
        assert isinstance(row, LineRow)

        known = self._look.text_rows
        has_colours = [self._colours(file, line) is not None for line in (row.left, row.right) if line]
        key = (row, cells, skip, *has_colours)
        if key not in known:
            if len(known) > _CACHED:
                known.clear()
            if self._is_split(file):
                known[key] = LazyLines(self._side_by_side(file, row, cells, skip))
            else:
                known[key] = LazyLines(self._side(file, row.line, row.block, cells, skip))
        return known[key]

    def cut_line(self, at: int) -> Line:
        """Code is wrapped, until the person scrolls sideways."""
        return []

    def overhang(self, at: int) -> int:
        row, file = self._row(at)
        if file is None or not isinstance(row, LineRow):
            return 0
        cells = self._halves(file, self._room(at))[0] if self._is_split(file) else self._room(at)
        widest = max(
            line_width(self._styled(file, line, row.block)) for line in (row.left, row.right) if line
        )
        return widest + _SIGN_CELLS - cells

    def _row(self, at: int) -> tuple[Row, FileChange | None]:
        if at not in self._found:
            part = self._display.text.part_at(at)
            self._found[at] = (self._display.row(at), part if isinstance(part, FileChange) else None)
        return self._found[at]

    def _room(self, at: int) -> int:
        return self._cells - len(self.numbers(at)) - 1  # The bar of a comment takes one.

    def _is_split(self, file: FileChange) -> bool:
        """A file that has only one side takes the whole width."""
        return self._display.is_split and file.status not in ("added", "deleted")

    def _message(self, at: int, cells: int) -> Iterator[Line]:
        part = self._display.text.part_at(at)
        text = part.source_lines[at - part.at][:_LONGEST_DRAWN].removesuffix("\r")
        style = "warning" if at == part.at and part.commit else ""
        return wrap_text(with_hidden_shown(text).expandtabs(4), cells, style)

    def _heading(self, file: FileChange, cells: int) -> Iterator[Line]:
        """What happened follows the name, or stands under it where it does not fit."""
        glyphs = self._glyphs
        is_viewed = self._canvas.sheet.remarks.is_viewed(file)
        is_folded = self._display.is_folded(file) and bool(file.headers)
        words = words_about(self._canvas, file)
        if is_viewed:
            words.insert(0, f"{glyphs.check} viewed")
        if is_folded and (hidden := self._notes.count_in(file)):
            words.append("1 comment" if hidden == 1 else f"{hidden} comments")
        if self._display.is_expanded(file):
            words.append("whole file")
        told = safe(f" {glyphs.dot} ".join(words))

        counts = counts_of(file)
        room = cells - line_width(counts)
        path = safe(with_hidden_shown(file.path[-1000:] or self._display.text.name).replace("\n", " "))
        sign = glyphs.folds[1 if is_folded else 0] if file.headers else glyphs.bullet
        line: Line = [
            ("muted", sign, InReader.fold),
            (
                "muted bold" if is_viewed else "heading",
                f" {clipped_path(path, room - 4, glyphs.ellipsis)} ",
                None,
            ),
        ]
        fits_beside = line_width(line) + width(told) + 4 <= room
        if told and fits_beside:
            line.append(("muted", f"{glyphs.dot} {told} ", None))
        yield [*line, ("border", glyphs.divider[1] * (room - line_width(line)), None), *counts]
        if told and not fits_beside:
            yield from indent(wrap_text(told, cells - 2, "muted"), [("", "  ", None)])

    def _gap(self, gap: Gap, cells: int) -> Line:
        glyphs = self._glyphs
        told = [with_hidden_shown(gap.heading[:400]).expandtabs(4).strip()]
        if gap.hidden:
            told.insert(0, "1 line" if gap.hidden == 1 else f"{gap.hidden:,} lines")
        text = f"{glyphs.gap} " + f" {glyphs.dot} ".join(filter(None, told))
        return [("muted", clip(safe(text), cells, glyphs.ellipsis), InReader.expand if gap.hidden else None)]

    def _halves(self, file: FileChange, cells: int) -> tuple[int, int]:
        """Between them stand a stroke, the new line's number and a space."""
        both = cells - len(_number(None, file)) - 2
        return max(4, both // 2), max(4, both - both // 2)

    def _side_by_side(self, file: FileChange, row: LineRow, cells: int, skip: int) -> Iterator[Line]:
        left_cells, right_cells = self._halves(file, cells)
        left = self._side(file, row.left, row.block, left_cells, skip) if row.left else ()
        right = self._side(file, row.right, row.block, right_cells, skip) if row.right else ()
        number = _number(row.right.new if row.right else None, file)
        for old, new in zip_longest(left, right):
            between: Line = [("border", self._glyphs.side, None), ("muted", f"{number} ", None)]
            yield [*fit(old or [], left_cells), *between, *(new or [])]
            number = " " * len(number)

    def _side(
        self, file: FileChange, line: DiffLine, block: Block | None, cells: int, skip: int
    ) -> Iterator[Line]:
        """Its sign, its text, and its tint out to the edge."""
        glyphs = self._glyphs
        tint = "" if line.kind == "context" else f"{line.kind}-line"
        room = max(1, cells - _SIGN_CELLS)
        styled = self._styled(file, line, block)
        rows: Iterable[Line]
        if skip:
            rows = [cut(styled, room, glyphs.sideways, skip, (InReader.left, InReader.right))]
        elif len(line.text) <= room and line_width(styled) <= room:
            rows = [styled]
        else:
            text = plain(styled[:4])
            hang = min(len(text) - len(text.lstrip(" ")), room // 3)
            rows = indent(wrap(styled, room, hang=hang), [], [(tint, " " * hang, None)])
        bar = f"{tint} {line.kind} {line.kind}-sign"
        sign = (f"{bar} bold", _SIGNS[line.kind], None)
        for row in rows:
            yield [sign, (tint, " ", None), *row, (tint, " " * (room - line_width(row)), None)]
            sign = (bar if tint else "muted", glyphs.continued, None)

    def _styled(self, file: FileChange, line: DiffLine, block: Block | None) -> Line:
        glyphs = self._glyphs
        text = line.text.removesuffix("\r")[:_LONGEST_DRAWN]
        coloured = self._colours(file, line)
        styled: Line = coloured if coloured and len(text) == _length(coloured) else [("", text, None)]
        remarks = []
        if len(line.text) > _LONGEST_DRAWN:
            remarks.append(f" {glyphs.ellipsis} and {len(line.text) - _LONGEST_DRAWN:,} more characters")
        if block is None:
            return [*drawable(styled, glyphs), *(("warning", remark, None) for remark in remarks)]

        changed = block.marks(line)
        styled = restyle(styled, f"{line.kind}-line")
        styled = with_ranges(styled, changed, f"{line.kind}-word")
        styled = with_ranges(styled, _telling_blanks(text, changed), "blanks")
        if line.text.endswith("\r") and not file.is_crlf:
            remarks.append(glyphs.carriage_return)
        if line.lacks_newline and not file.is_link:
            remarks.append(" (no newline at the end)")
        return [
            *drawable(styled, glyphs),
            *((f"{line.kind}-line warning", remark, None) for remark in remarks),
        ]

    def _colours(self, file: FileChange, line: DiffLine) -> Line | None:
        return self._look.colouring.of(file, line) if self._look.colouring else None


def _number(number: int | None, file: FileChange) -> str:
    return str(number or "").rjust(max(_FEWEST_DIGITS, file.digits))


def _length(line: Line) -> int:
    return sum(len(text) for _, text, _ in line)


def _telling_blanks(text: str, changed: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Those at the end of a line, and those that are all that changed at their place."""
    blanks = [(start, end) for start, end in changed if text[start:end].isspace()]
    end_of_text = len(text.rstrip(" \t"))
    return [*(each for each in blanks if each[1] <= end_of_text), (end_of_text, len(text))]
