"""One whole screen: its panes, and the border around them."""

from collections.abc import Iterable, Sequence

from asktui._model.record import Record
from asktui._model.text import clip, safe, width
from asktui._ui.dialog.scrolling import Seen
from asktui._ui.dialog.targets import Target
from asktui._ui.view.lines import Line, fit, span
from asktui._ui.view.theme import Glyphs


class Pane(Record):
    """Every line is exactly `cells` wide, its part of the border included."""

    x: int = 0
    y: int = 0
    cells: int = 0
    lines: Sequence[Line] = ()


class Frame(Record):
    head: Pane
    options: Pane
    preview: Pane
    foot: Pane
    seen: Seen

    def rows(self) -> list[Line]:
        return compose([self.head, self.options, self.preview, self.foot])

    def filling(self, size: tuple[int, int]) -> "Frame":
        """With blanks to its right and below it, out to the screen's edges."""
        (columns, rows), foot = size, self.foot
        margin, below = columns - foot.cells, rows - foot.y - len(foot.lines)
        if not margin and not below:
            return self

        def widened(pane: Pane) -> Pane:
            lines = [[*line, ("", " " * margin, None)] for line in pane.lines]
            return Pane(pane.x, pane.y, pane.cells + margin, lines)

        body = (
            (self.options, widened(self.preview)) if self.preview.cells else (widened(self.options), Pane())
        )
        foot = widened(foot.replace(lines=[*foot.lines, *[fit([], foot.cells)] * below]))
        return Frame(widened(self.head), *body, foot, self.seen)

    def target_at(self, x: int, y: int) -> tuple[Target | None, int]:
        """What is in a cell, and how many cells into it that is."""
        rows = self.rows()
        column = began = 0
        last = None
        for _, text, target in rows[y] if 0 <= y < len(rows) else ():
            if text and target != last:
                began, last = column, target
            column += width(text)
            if x < column:
                return target, x - began
        return None, 0


def compose(panes: Iterable[Pane]) -> list[Line]:
    rows: list[Line] = []
    for pane in sorted(panes, key=lambda pane: pane.x):
        rows += [[]] * (pane.y + len(pane.lines) - len(rows))
        for y, line in enumerate(pane.lines, pane.y):
            rows[y] = rows[y] + line
    return rows


def caret_in(rows: list[Line]) -> tuple[int, int] | None:
    for y, row in enumerate(rows):
        for at, (style, _, _) in enumerate(row):
            if style == "caret":
                return sum(width(text) for _, text, _ in row[:at]), y
    return None


class Border:
    def __init__(self, glyphs: Glyphs) -> None:
        self._glyphs = glyphs

    def around(
        self,
        lines: list[Line],
        cells: int,
        height: int = 0,
        target: Target | None = None,
        *,
        closed: bool = True,
    ) -> list[Line]:
        """The lines between the sides, filled up to `height`. An open pane has no right side."""
        side = ("border", self._glyphs.side, None)
        right = [side] * closed
        inner = cells - 2 - closed
        blank: Line = [side, ("", " " * (inner + 1), target), *right]
        boxed: list[Line] = [[side, ("", " ", target), *fit(line, inner, target), *right] for line in lines]
        return boxed + [blank] * (height - len(lines))

    def divider(self, columns: int, joint_at: int, joint: str) -> Line:
        left, stroke, right = tuple(self._glyphs.divider)
        line = left + stroke * (columns - 2) + right
        return [("border", line[:joint_at] + joint + line[joint_at + 1 :] if joint_at else line, None)]

    def captioned(
        self, corners: str, columns: int, caption: str, aside: str = "", aside_style: str = ""
    ) -> Line:
        left, stroke, right = tuple(corners)
        aside = f" {aside} " if aside else ""
        caption = clip(safe(caption), columns - 7 - width(aside), self._glyphs.ellipsis)
        caption = f" {caption} " if caption else ""
        line: Line = [
            ("border", left + stroke, None),
            span("title", caption),
            ("border", stroke * (columns - 4 - width(caption) - width(aside)), None),
            (aside_style, aside, None),
        ]
        return [*fit(line, columns - 2), ("border", stroke + right, None)]
