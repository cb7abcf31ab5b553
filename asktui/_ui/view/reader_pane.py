"""The reader's screen: numbered lines, with comments under them and an earlier round's lines above."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate, chain, pairwise

from asktui._model.answers.rows import CommentRow, SearchRow
from asktui._model.documents.shelf import DOCUMENT
from asktui._ui.dialog.reading import Reading
from asktui._ui.dialog.targets import TextLine
from asktui._ui.view.canvas import Canvas
from asktui._ui.view.footer import footer_lines, notice_lines, typing_lines
from asktui._ui.view.frame import FILLED_UP_TO, Border, Frame, Pane
from asktui._ui.view.head import Head
from asktui._ui.view.items import field_lines
from asktui._ui.view.lines import MARKER, LazyLines, Line, fit, indent, plain, wrap_text
from asktui._ui.view.page import Pagination
from asktui._ui.view.passages import Passages


def reader_frame(canvas: Canvas, reading: Reading, size: tuple[int, int], now: float) -> Frame:
    (columns, rows), dialog, glyphs = size, canvas.dialog, canvas.glyphs
    border, cells = Border(glyphs), columns - 4
    foot = notice_lines(dialog.notices, glyphs.ellipsis, cells, min(3, rows // 6))
    if dialog.editor_of(SearchRow):
        foot.append([("current", "/ ", None), *field_lines(canvas, SearchRow, "Search", cells - 2, 1)[0]])
    foot += typing_lines(canvas, cells, max(1, min(4, rows // 6)))
    foot += footer_lines(dialog.hints(cells, now), cells, 1 + (rows >= 12))[: 1 + (rows >= 12)]
    below = [
        *[border.divider(columns, 0, "")] * (rows >= 18),
        *border.around(foot, columns),
        border.captioned(glyphs.bottom, columns, dialog.origin),
    ]
    height = rows - 1 - len(below)
    page = _Lines(canvas, reading, cells, height).page()
    height = len(page) if rows > FILLED_UP_TO else height
    body = border.around(page, columns, height)
    top = _title(canvas, reading, columns, now)
    return Frame(
        Pane(0, 0, columns, [top]),
        Pane(0, 1, columns, body),
        Pane(),
        Pane(0, 1 + height, columns, below),
        canvas.seen,
    )


def _title(canvas: Canvas, reading: Reading, columns: int, now: float) -> Line:
    page, count, glyphs = canvas.seen.page, len(reading.text.lines), canvas.glyphs
    assert page
    name = reading.text.title(page.cursor)[-300:]
    if reading.key == DOCUMENT and canvas.dialog.last_round:
        name += f" {glyphs.dot} changed" + " since the last round" * (columns > len(name) + 60)
    aside, style = Head(canvas).countdown(columns // 2, now)
    if not aside or canvas.dialog.countdown.paused(now):
        aside = (
            f"{glyphs.arrows[1]} {count - page.beyond[0]:,} more"
            if page.beyond
            else "end" * (page.top > (0, 0))
        )
        style = "muted"
    return Border(glyphs).captioned(glyphs.top, columns, name, aside, style)


class _Lines:
    def __init__(self, canvas: Canvas, reading: Reading, cells: int, height: int) -> None:
        self._canvas, self._reading, self._glyphs, self._height = canvas, reading, canvas.glyphs, height
        self._digits = len(str(reading.text.highest_number))
        self._cells = cells - self._digits - 4
        self._passages = Passages(canvas.look, reading.text, self._cells)
        self._editing = canvas.dialog.editor_of(CommentRow) is not None
        self._comments = {
            spot[1:]: said for spot, said in canvas.sheet.comments.items() if spot[0] == reading.key
        }
        self._skip = reading.skip
        self._known: dict[int, LazyLines] = {}
        self._own_rows_from: dict[int, int] = {}

    def page(self) -> list[Line]:
        reading = self._reading
        page, shown = Pagination(reading, self._rows_of, self._height).find(editing=self._editing)
        if self._skip:
            reach = max(self._passages.overhang(at) for at in dict(shown))
            if self._skip > max(reach, 0):
                self._skip, self._known = max(reach, 0), {}
                page, shown = Pagination(reading, self._rows_of, self._height).find(editing=self._editing)
        self._canvas.seen.page = page.replace(skip=self._skip)
        # On the cursored line's first row, or the nearest to that in view.
        first = self._own_rows_from.get(page.cursor, 0)
        pointed = min(
            (place for place in shown if place[0] == page.cursor),
            key=lambda place: abs(place[1] - first),
            default=None,
        )
        return [
            fit(
                [*self._margin(at, row, (at, row) == pointed), *self._rows_of(at).take(row, 1)[0]],
                self._cells + self._digits + 5,
                TextLine(at),
            )
            for at, row in shown
        ]

    def _margin(self, at: int, row: int, here: bool) -> Line:
        reading, glyphs, first = self._reading, self._glyphs, row == self._own_rows_from.get(at, 0)
        number = (reading.text.number(at) if first else None) or ""
        bar = ("", "  ", None)
        if reading.anchor is not None and reading.selection[0] <= at <= reading.selection[1]:
            bar = ("current", glyphs.side + " ", None)
        elif any(start <= at <= end for start, end in self._comments):
            bar = ("warning", glyphs.side + " ", None)
        elif reading.changes and (row < self._own_rows_from.get(at, 0) or at in reading.changes.added):
            bar = (
                ("removed bold", "- ", None)
                if row < self._own_rows_from.get(at, 0)
                else ("added bold", "+ ", None)
            )
        caret = [MARKER] * (here and not self._canvas.dialog.mode.editor)
        pointer = glyphs.pointer if here else " "
        return [*caret, ("current" if here else "muted", f"{pointer}{number:>{self._digits}} ", None), bar]

    def _rows_of(self, at: int) -> LazyLines:
        if at not in self._known:
            reading, own = self._reading, self._passages.rows(at, self._skip)
            before, last = self._removed(at), at == len(reading.text.lines) - 1
            self._own_rows_from[at] = len(before)
            rows = (_with_matches(row, reading.query) for row in own) if reading.query else own
            self._known[at] = LazyLines(
                chain(before, rows, self._said(at), self._removed(at + 1, "- ") * last)
            )
        return self._known[at]

    def _removed(self, at: int, sign: str = "") -> list[Line]:
        """With a `sign` where the margin, which is a new line's, has none for them."""
        changes = self._reading.changes
        lines = changes.removed.get(at, ()) if changes else ()
        return [row for line in lines for row in wrap_text(sign + line.expandtabs(4), self._cells, "removed")]

    def _said(self, at: int) -> Iterator[Line]:
        pen: Line = [("warning", self._glyphs.pen + " ", None)]
        edited, cells = self._reading.selection if self._editing else None, self._cells - 2
        for spot in sorted(spot for spot in self._comments if spot[1] == at and spot != edited):
            yield from indent(
                wrap_text(self._comments[spot].strip(), cells, "warning"), pen, [("", "  ", None)]
            )
        if edited and edited[1] == at:
            field = field_lines(self._canvas, CommentRow, "Your comment", cells, max(1, self._height // 2))
            yield from indent(field, pen, [("", "  ", None)])


def _with_matches(row: Line, query: str) -> Line:
    flags = re.IGNORECASE if query == query.lower() else 0
    found = [match.span() for match in re.finditer(re.escape(query[:200]), plain(row), flags)]
    if not found:
        return row
    marked: Line = []
    for (style, text, target), start in zip(
        row, accumulate((len(s[1]) for s in row), initial=0), strict=False
    ):
        cuts = sorted(
            {0, len(text), *(end - start for ends in found for end in ends if 0 < end - start < len(text))}
        )
        for left, right in pairwise(cuts):
            hit = any(first <= start + left < last for first, last in found)
            marked.append(("match" if hit else style, text[left:right], target))
    return marked
