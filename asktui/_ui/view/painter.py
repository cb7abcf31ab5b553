"""Rows to escape sequences. A changed row is written whole, and no cell is placed by trust in a width."""

from asktui._model.text import cluster_width, drawable, graphemes, is_narrow
from asktui._ui.view.frame import caret_in
from asktui._ui.view.lines import Line, address_in
from asktui._ui.view.theme import Theme

# Synchronized output (mode 2026): the terminal shows the frame only once it is whole.
FRAME_START = "\x1b[?2026h\x1b[?25l"  # It hides the cursor too.
FRAME_END = "\x1b[?2026l"
_SHOW_CURSOR = "\x1b[?25h"
_RESET_STYLE = "\x1b[0m"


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
        self._theme = theme
        self._rows = [[] for _ in self._rows]

    def paint(self, rows: list[Line]) -> str:
        """What turns the last frame into this one: nothing, if they look the same.

        A row is compared twice. Comparing its spans is cheap, and spares most rows from being encoded.
        Comparing its escapes spares the terminal a row that differs only in what a tap on it means.
        When the cursor goes from the first option to the second:

            the question    same spans                    skipped
            the options     other spans, other escapes    those two rows are written, each whole
            a blank row     other target, same escapes    encoded, but not written
        """
        if len(rows) != len(self._rows):
            self._rows = [[]] * len(rows)
            self._written = [""] * len(rows)
        changes = []
        for y, row in enumerate(rows):
            if row == self._rows[y]:
                continue
            encoded = self._encode(row)
            if encoded != self._written[y]:
                self._written[y] = encoded
                changes.append(f"\x1b[{y + 1}H{encoded}")
        self._rows = rows
        cursor = _cursor(rows)
        if not changes and cursor == self._cursor:
            return ""
        self._cursor = cursor
        return f"{FRAME_START}{''.join(changes)}{_RESET_STYLE}{cursor}{FRAME_END}"

    def _encode(self, row: Line) -> str:
        """Terminals disagree on the width of all but ASCII, even of borders and markers.

        So whatever follows other text is sent to its own column (CSI G), and an error cannot add up along
        the row. The spans `│`, ` a👍` and `b` become, styles aside:

            │   CSI 2 G   ␣a   CSI 2 X 👍 CSI 6 G   CSI 6 G   b
        """
        theme = self._theme
        parts = []
        column = 1
        column_in_doubt = False
        current_style = None
        current_address = ""
        for style, text, _ in row:
            if not text:
                continue
            if column_in_doubt:
                parts.append(f"\x1b[{column}G")
            if style != current_style:
                current_style = style
                parts.append(theme.sequence(style))
                address = address_in(style) if theme.links else ""
                if address != current_address:
                    current_address = address
                    parts.append(_hyperlink(address))
            column_in_doubt = not text.isascii()
            if not column_in_doubt or is_narrow(text):
                parts.append(text)
                column += len(text)
                continue
            for cluster in graphemes(text):
                cells = cluster_width(cluster)
                column += cells
                if cluster.isascii():
                    parts.append(cluster)
                elif cells:
                    # Its cells are erased first (CSI X), in case the terminal draws it narrower.
                    parts.append(f"\x1b[{cells}X{drawable(cluster)}\x1b[{column}G")
        if current_address:
            parts.append(_hyperlink(""))
        return "".join(parts)


def _hyperlink(address: str) -> str:
    """With no address, it ends the link."""
    return f"\x1b]8;;{address}\x1b\\"


def _cursor(rows: list[Line]) -> str:
    """A caret with a target is on a marker. Screen readers follow it there, but a block would hide it."""
    caret = caret_in(rows)
    if caret is None:
        return ""
    x, y = caret
    move = f"\x1b[{y + 1};{x + 1}H"
    target = next(target for style, _, target in rows[y] if style == "caret")
    if target is None:
        return move + _SHOW_CURSOR
    return move
