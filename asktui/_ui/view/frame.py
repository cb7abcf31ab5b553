"""One whole screen: its panes, and the border around them."""

from collections.abc import Iterable, Sequence

from asktui._model.record import Record
from asktui._model.text import clip, safe, width
from asktui._ui.dialog.scrolling import Seen
from asktui._ui.dialog.targets import Target
from asktui._ui.view.lines import Line, fit, line_width, span
from asktui._ui.view.theme import Glyphs

FILLED_UP_TO = 30  # On a taller screen, the dialog ends where its content does.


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
        columns, rows = size
        margin = columns - self.foot.cells
        rows_below = rows - self.foot.y - len(self.foot.lines)
        if not margin and not rows_below:
            return self
        blanks = [fit([], self.foot.cells)] * rows_below
        head = _widened(self.head, margin)
        foot = _widened(self.foot.replace(lines=[*self.foot.lines, *blanks]), margin)
        if self.preview.cells:
            return Frame(head, self.options, _widened(self.preview, margin), foot, self.seen)
        return Frame(head, _widened(self.options, margin), Pane(), foot, self.seen)

    def target_at(self, x: int, y: int) -> tuple[Target | None, int]:
        """What is in a cell, and how many cells into it that is. A target may cover several spans."""
        rows = self.rows()
        if not 0 <= y < len(rows):
            return None, 0
        column = 0
        current = None
        current_from = 0
        for _, text, target in rows[y]:
            if text and target != current:
                current = target
                current_from = column
            column += width(text)
            if x < column:
                return target, x - current_from
        return None, 0


def _widened(pane: Pane, margin: int) -> Pane:
    lines = [[*line, ("", " " * margin, None)] for line in pane.lines]
    return Pane(pane.x, pane.y, pane.cells + margin, lines)


def compose(panes: Iterable[Pane]) -> list[Line]:
    """The rows of the screen. Panes leave no gaps, so each is added to the right of those before it."""
    rows: list[Line] = []
    for pane in sorted(panes, key=lambda pane: pane.x):
        missing = pane.y + len(pane.lines) - len(rows)
        rows += [[]] * missing
        for y, line in enumerate(pane.lines, pane.y):
            rows[y] = rows[y] + line
    return rows


def caret_in(rows: list[Line]) -> tuple[int, int] | None:
    for y, row in enumerate(rows):
        for at, (style, _, _) in enumerate(row):
            if style == "caret":
                return line_width(row[:at]), y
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
        right: Line = [side] if closed else []
        inner = cells - 2 - len(right)  # The left side and a space come first.
        blank: Line = [side, ("", " " * (inner + 1), target), *right]
        boxed: list[Line] = [[side, ("", " ", target), *fit(line, inner, target), *right] for line in lines]
        return boxed + [blank] * (height - len(lines))

    def divider(self, columns: int, joint_at: int, joint: str) -> Line:
        """With no joint if `joint_at` is 0."""
        left, stroke, right = tuple(self._glyphs.divider)
        line = left + stroke * (columns - 2) + right
        if joint_at:
            line = line[:joint_at] + joint + line[joint_at + 1 :]
        return [("border", line, None)]

    def captioned(
        self, corners: str, columns: int, caption: str, aside: str = "", aside_style: str = ""
    ) -> Line:
        """Such as `╭─ caption ───── aside ─╮`. Where they meet, the caption gives way."""
        left, stroke, right = tuple(corners)
        if aside:
            aside = f" {aside} "
        room = columns - 4 - width(aside)  # Each end is a corner and a stroke.
        caption = clip(safe(caption), room - 3, self._glyphs.ellipsis)  # Two spaces, and a stroke after it.
        if caption:
            caption = f" {caption} "
        line: Line = [
            ("border", left + stroke, None),
            span("title", caption),
            ("border", stroke * (room - width(caption)), None),
            (aside_style, aside, None),
        ]
        return [*fit(line, columns - 2), ("border", stroke + right, None)]
