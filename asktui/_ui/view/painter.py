"""Rows to escape sequences. A changed row is written whole, and no cell is placed by trust in a width."""

from asktui._model.text import cluster_width, drawable, graphemes, is_narrow
from asktui._ui.view.frame import caret_in
from asktui._ui.view.lines import Line
from asktui._ui.view.links import address_in
from asktui._ui.view.theme import Theme

# Synchronized output (mode 2026): the terminal shows the frame only once it is whole.
FRAME_START, FRAME_END = "\x1b[?2026h\x1b[?25l", "\x1b[?2026l"


class Painter:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self.forget()

    def forget(self) -> None:
        """The screen no longer holds what was painted."""
        self._rows: list[Line] = []
        self._written: list[str] = []
        self._cursor = ""

    def use(self, theme: Theme) -> None:
        """The next frame rewrites the rows that this changes."""
        self._theme, self._rows = theme, [[] for _ in self._rows]

    def paint(self, rows: list[Line]) -> str:
        """What turns the last frame into this one: nothing, if they look the same."""
        if len(rows) != len(self._rows):
            self._rows, self._written = [[]] * len(rows), [""] * len(rows)
        changes = []
        for y, row in enumerate(rows):
            if row != self._rows[y] and (encoded := self._encode(row)) != self._written[y]:
                self._written[y] = encoded
                changes.append(f"\x1b[{y + 1}H{encoded}")
        cursor = _cursor(rows)
        self._rows, moved, self._cursor = rows, cursor != self._cursor, cursor
        if not changes and not moved:
            return ""
        return f"{FRAME_START}{''.join(changes)}\x1b[0m{cursor}{FRAME_END}"

    def _encode(self, row: Line) -> str:
        sequence = self._theme.sequence
        parts = []
        column, current, astray, link = 1, None, False, ""
        for style, text, _ in row:
            if not text:
                continue
            if astray:
                parts.append(f"\x1b[{column}G")
            if style != current:
                parts.append(sequence(current := style))
                if self._theme.links and (address := address_in(style)) != link:
                    parts.append(_hyperlink(link := address))
            # Even borders and markers are wide on some terminals, so what follows is placed afresh.
            astray = not text.isascii()
            if not astray or is_narrow(text):
                parts.append(text)
                column += len(text)
                continue
            for cluster in graphemes(text):
                cells = cluster_width(cluster)
                column += cells
                if cluster.isascii():
                    parts.append(cluster)
                elif cells:
                    # Its cells are erased first, in case the terminal draws it narrower than we think.
                    parts.append(f"\x1b[{cells}X{drawable(cluster)}\x1b[{column}G")
        return "".join(parts) + (_hyperlink("") if link else "")


def _hyperlink(address: str) -> str:
    return f"\x1b]8;;{address}\x1b\\"


def _cursor(rows: list[Line]) -> str:
    """A caret with a target is on a marker. Screen readers follow it there, but a block would hide it."""
    if not (caret := caret_in(rows)):
        return ""
    x, y = caret
    target = next(target for style, _, target in rows[y] if style == "caret")
    return f"\x1b[{y + 1};{x + 1}H" + "\x1b[?25h" * (target is None)
