"""What a terminal would show after a program's output, and which modes it would be in.

A terminal cannot be asked what is on it. So to draw a dialog over an agent, and to put the agent back
afterwards, the wrapper plays the same bytes on this model. On a screen of 4 columns and 2 rows:

    fed          rows            cursor
    abcd         abcd, blank     x 4, y 0    Past the edge: a row wraps only when more text comes.
    e            abcd, e         x 1, y 1    The first row notes that it wraps.
    CR LF f      e, f            x 1, y 1    "abcd" has scrolled off, and the listener is told.
    CSI A CSI 2K blank, f        x 1, y 0    Up a row, and erase it.

What leaves no mark on screen or modes, such as a title, a bell or a query, goes to the listener.
The comments give each sequence's name in xterm's list of control sequences.
"""

from __future__ import annotations

import unicodedata
from collections import deque
from collections.abc import Sequence

from asktui._model.text import cluster_width, graphemes
from asktui._routes.wrapper.grid import SECOND_HALF, Grid, GridRow, SavedCursor
from asktui._routes.wrapper.modes import (
    APPLICATION_CURSOR_KEYS,
    APPLICATION_KEYPAD,
    CHARACTER_SETS,
    CURSOR_HIDDEN,
    CURSOR_SHAPE,
    G0_DRAWS_LINES,
    G1_DRAWS_LINES,
    INSERTING,
    MODIFY_OTHER_KEYS,
    NO_WRAP,
    SHIFTED_TO_G1,
    KeyStack,
    KeyStacks,
    Modes,
)
from asktui._routes.wrapper.pen import eraser, linked, restyled
from asktui._routes.wrapper.tokens import SIGNS, Tokenizer, read_parameters

_LINE_DRAWING = str.maketrans("`afgjklmnopqrstuvwxyz{|}~", "◆▒°±┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·")
_LINK = "\x1b]8;"
_LONGEST_CLUSTER = 32
_HISTORY_ROWS = 2000
_FIRST_EMOJI = "\U0001f000"
_UNDONE_BY_SOFT_RESET = (
    CURSOR_HIDDEN,
    APPLICATION_CURSOR_KEYS,
    APPLICATION_KEYPAD,
    INSERTING,
    *CHARACTER_SETS,
)

# What a sequence erases.
_FROM_CURSOR, _TO_CURSOR, _ALL, _HISTORY = range(4)

# Private modes that do more than switch something on.
_ORIGIN = 6
_ALTERNATE_SCREEN = (47, 1047)
_SAVED_CURSOR = 1048
_ALTERNATE_SCREEN_AND_SAVED_CURSOR = 1049
_MOVE_THE_COLUMNS = (3, 69)  # 132 columns, and side margins.

_one_cell = set(map(chr, range(0x20, 0x7F)))  # Characters that join nothing, learned as they come.


class Listener:
    """This one is for output that the real terminal has had too."""

    def passes(self, sequence: str) -> None:
        """One that means nothing to the model."""

    def answers(self, reply: str) -> None:
        """To a query about the cursor."""

    def scrolls_off(self, rows: list[GridRow]) -> None:
        """From the main screen into its history."""

    def clears(self, sequence: str) -> None:
        """Just before the main screen, or its history, is cleared. Terminals differ on what that keeps."""


class Model:
    def __init__(self, columns: int, height: int, encoding: str = "utf-8") -> None:
        self.listener = Listener()
        self.tokenizer = Tokenizer(encoding)
        self.main = Grid(columns, height)
        self.alternate = Grid(columns, height)
        self._history: deque[str] = deque(maxlen=_HISTORY_ROWS)
        self._start_fresh()

    def _start_fresh(self) -> None:
        self.grid = self.main  # The one in view.
        self.modes = Modes()
        self.key_stacks = KeyStacks(KeyStack([0]), KeyStack([0]))
        self.pen = ""
        # The margins: only the rows from `top` to `bottom` scroll.
        self.top = 0
        self.bottom = len(self.grid.rows) - 1
        self.from_top = False  # Whether rows are counted from the top margin.
        self._tab_stops = set(range(8, 1000, 8))
        self._last_character = " "

    @property
    def on_alternate(self) -> bool:
        return self.grid is self.alternate

    @property
    def key_stack(self) -> KeyStack:
        return self.key_stacks.alternate if self.on_alternate else self.key_stacks.main

    @property
    def has_margins(self) -> bool:
        return self.top != 0 or self.bottom != len(self.grid.rows) - 1

    @property
    def origin(self) -> int:
        """The row that the program calls the first."""
        return self.top if self.from_top else 0

    def text(self) -> str:
        """The screen in view, with no styles. The main one is led by what has scrolled off it."""
        earlier = "" if self.on_alternate else "".join(self._history)
        in_view = "".join(row.text() for row in self.grid.rows)
        return (earlier + in_view).strip("\n")

    def resize(self, columns: int, height: int) -> None:
        self.main.resize(columns, height)
        self.alternate.resize(columns, height)
        self._drop_margins()

    def feed(self, data: bytes) -> None:
        for text, parameters, name, control, string, _ in self.tokenizer.feed(data):
            if text:
                self._write(text)
            elif name == "m" and parameters[:1] not in SIGNS:  # SGR, by far the commonest.
                self.pen = restyled(self.pen, parameters)
            elif name:
                self._control_sequence(parameters, name)
            elif control:
                self._control(control)
            elif string.startswith(_LINK):
                link = string.removeprefix(_LINK).removesuffix("\x07").removesuffix("\x1b\\")
                self.pen = linked(self.pen, link)
            elif string:
                self.listener.passes(string)

    # Text

    def _write(self, text: str) -> None:
        """As much as fits in the row at a time, since a cell at a time would be too slow."""
        grid = self.grid
        modes = self.modes
        draws_lines = G1_DRAWS_LINES if SHIFTED_TO_G1 in modes else G0_DRAWS_LINES
        if draws_lines in modes:
            text = text.translate(_LINE_DRAWING)
        self._last_character = text[-1]
        cells: Sequence[str] = text
        if not text.isascii() and not _one_cell.issuperset(text):
            cells = _cells_of(self._rejoined(text))

        start = 0
        while start < len(cells):
            end = start + grid.columns - grid.x
            if end >= len(cells):
                end = len(cells)
            elif end > start and cells[end] == SECOND_HALF:
                end -= 1  # Half of a wide character would not do.
            row = grid.rows[grid.y]
            if end > start:
                if INSERTING in modes:
                    row.insert_blanks(grid.x, end - start, "")
                row.put(grid.x, cells[start:end], self.pen)
                grid.x += end - start
                start = end
            elif NO_WRAP in modes or grid.columns < 2:
                # Each character overwrites the last cell, so only the final one counts.
                row.put(grid.columns - 1, [cells[-1] or " "], self.pen)
                break
            else:
                self._wrap(row)
        if NO_WRAP in modes:
            grid.x = min(grid.x, grid.columns - 1)

    def _wrap(self, row: GridRow) -> None:
        grid = self.grid
        # A wide character that did not fit leaves a blank cell, which is no part of the line.
        ends_blank = row.cells[-1] == " " and not row.pens[-1]
        row.wraps_at = grid.x if ends_blank else grid.columns
        row.changed = True
        grid.x = 0
        self._line_feed()

    def _rejoined(self, text: str) -> str:
        """A mark, or the rest of an emoji, may belong to the character before the cursor.

        Then the cursor steps back, and that character is written again with the text.
        """
        grid = self.grid
        if grid.x == 0:
            return text
        row = grid.rows[grid.y]
        x = row.start_of_character(grid.x - 1)
        before = row.cells[x]
        first_cluster = next(graphemes(before + text[:_LONGEST_CLUSTER]))
        if first_cluster == before:
            return text
        grid.x = x
        return first_cluster + text[len(first_cluster) - len(before) :]

    # Which sequence does what

    def _control(self, control: str) -> None:
        grid = self.grid
        match control:
            case "\r\n" | "\x1bE":  # NEL
                grid.x = 0
                self._line_feed()
            case "\n" | "\v" | "\f" | "\x1bD":  # IND
                self._line_feed()
            case "\r":
                grid.x = 0
            case "\b":
                grid.move(grid.x - 1, grid.y)
            case "\t":
                if grid.x < grid.columns:
                    self._tab_forward(1)
            case "\x1bM":  # RI
                self._reverse_line_feed()
            case "\x1b7":  # DECSC
                self._save_cursor()
            case "\x1b8":  # DECRC
                self._restore_cursor()
            case "\x1b=" | "\x1b>":  # DECKPAM, DECKPNM
                self.modes.put(APPLICATION_KEYPAD, control == "\x1b=", "\x1b=", "\x1b>")
            case "\x0e" | "\x0f":  # SO, SI
                self.modes.put(SHIFTED_TO_G1, control == "\x0e", "\x0e", "\x0f")
            case "\x1bH":  # HTS
                self._tab_stops.add(grid.x)
            case "\x1bc":  # RIS
                self._start_fresh()
                self.main.move(0, 0)
                self._erase_screen(_ALL)
            case "\a":
                self.listener.passes(control)
            case _ if control.startswith("\x1b("):
                self.modes.put(G0_DRAWS_LINES, control == "\x1b(0", control, "\x1b(B")
            case _ if control.startswith("\x1b)"):
                self.modes.put(G1_DRAWS_LINES, control == "\x1b)0", control, "\x1b)B")

    def _control_sequence(self, parameters: str, name: str) -> None:
        """The commonest come first."""
        sign, numbers, first, second = read_parameters(parameters)
        count = first or 1
        grid = self.grid
        row = grid.rows[grid.y]
        x = min(grid.x, grid.columns - 1)  # On the screen, also when the next character would wrap.
        match sign + name:
            case "K":  # EL
                self._erase_in_row(row, first)
            case "A":  # CUU
                grid.move(x, self._row_above(count))
            case "H" | "f":  # CUP, HVP
                grid.move(second - 1, self._row_numbered(count))
            case "G" | "`":  # CHA, HPA
                grid.move(count - 1, grid.y)
            case "B" | "e":  # CUD, VPR
                grid.move(x, self._row_below(count))
            case "C" | "a":  # CUF, HPR
                grid.move(x + count, grid.y)
            case "D":  # CUB
                grid.move(x - count, grid.y)
            case "?h" | "?l":  # DECSET, DECRST
                for number in numbers:
                    self._private_mode(number, is_set=name == "h")
            case "d":  # VPA
                grid.move(x, self._row_numbered(count))
            case "E":  # CNL
                grid.move(0, self._row_below(count))
            case "F":  # CPL
                grid.move(0, self._row_above(count))
            case "J":  # ED
                self._erase_screen(first)
            case "X":  # ECH
                row.erase(x, x + count, eraser(self.pen))
            case "@":  # ICH
                row.insert_blanks(x, count, eraser(self.pen))
            case "P":  # DCH
                row.delete(x, count, eraser(self.pen))
            case "L":  # IL
                if self.top <= grid.y <= self.bottom:
                    self._push_rows_down(grid.y, count)
            case "M":  # DL
                if self.top <= grid.y <= self.bottom:
                    self._pull_rows_up(grid.y, count)
            case "S":  # SU
                self._scroll_up(count)
            case "T":  # SD
                self._push_rows_down(self.top, count)
            case "b":  # REP
                self._write(self._last_character * min(count, grid.columns))
            case "I":  # CHT
                self._tab_forward(count)
            case "Z":  # CBT
                self._tab_back(count)
            case "g" if first == 3:  # TBC
                self._tab_stops.clear()
            case "g":
                self._tab_stops.discard(x)
            case "r":  # DECSTBM
                self._set_margins(count, second or len(grid.rows))
            case "s":  # SCOSC
                self._save_cursor()
            case "u":  # SCORC
                self._restore_cursor()
            case "h" | "l" if first == 4:  # IRM
                self.modes.put(INSERTING, name == "h", "\x1b[4h", "\x1b[4l")
            case " q":  # DECSCUSR
                self.modes.put(CURSOR_SHAPE, first > 0, f"\x1b[{first} q", "\x1b[0 q")
            case ">m" if first in (0, 4):  # XTMODKEYS
                self.modes.put(MODIFY_OTHER_KEYS, second > 0, f"\x1b[>4;{second}m", "\x1b[>4m")
            case ">u":
                self.key_stack.push(first)
            case "<u":
                self.key_stack.drop(count)
            case "=u":
                self.key_stack.change(first, how=second)
            case "n" | "?n" if first == 6:  # DSR, for the cursor's place.
                self.listener.answers(f"\x1b[{sign}{grid.y - self.origin + 1};{x + 1}R")
            case "!p":  # DECSTR
                self._soft_reset()
            # Queries that only the real terminal can answer, and orders to its window.
            case "c" | ">c" | "=c" | "n" | "?n" | "t" | ">q" | "?u" | "$p" | "?$p" | "?m" | "?S":
                self.listener.passes(f"\x1b[{parameters}{name}")

    def _private_mode(self, number: int, *, is_set: bool) -> None:
        if self.modes.put_private(number, is_set):
            return
        if number in _ALTERNATE_SCREEN or number == _ALTERNATE_SCREEN_AND_SAVED_CURSOR:
            with_cursor = number == _ALTERNATE_SCREEN_AND_SAVED_CURSOR
            if is_set:
                self._enter_alternate(with_cursor)
            else:
                self._leave_alternate(with_cursor)
        elif number == _SAVED_CURSOR:
            if is_set:
                self._save_cursor()
            else:
                self._restore_cursor()
        elif number == _ORIGIN:
            self.from_top = is_set
            self.grid.move(0, self.origin)
        elif number not in _MOVE_THE_COLUMNS:  # Those would move a dialog's cells.
            letter = "h" if is_set else "l"
            self.listener.passes(f"\x1b[?{number}{letter}")

    def _enter_alternate(self, with_cursor: bool) -> None:
        if self.on_alternate:
            return
        if with_cursor:
            self._save_cursor()
        self.grid = self.alternate
        self.grid.erase_rows(0, len(self.grid.rows), "")
        self.grid.move(self.main.x, self.main.y)

    def _leave_alternate(self, with_cursor: bool) -> None:
        self.grid = self.main
        if with_cursor:
            self._restore_cursor()

    def _soft_reset(self) -> None:
        self.pen = ""
        self.from_top = False
        self._drop_margins()
        for mode in _UNDONE_BY_SOFT_RESET:
            self.modes.pop(mode, None)

    # The cursor

    def _row_above(self, count: int) -> int:
        """A margin stops the cursor, unless it is beyond that already."""
        y = self.grid.y
        return max(y - count, self.top) if y >= self.top else y - count

    def _row_below(self, count: int) -> int:
        y = self.grid.y
        return min(y + count, self.bottom) if y <= self.bottom else y + count

    def _row_numbered(self, number: int) -> int:
        if self.from_top:
            return min(self.top + number - 1, self.bottom)
        return number - 1

    def _save_cursor(self) -> None:
        self.grid.saved = SavedCursor(self.grid.x, self.grid.y, self.pen)

    def _restore_cursor(self) -> None:
        x, y, self.pen = self.grid.saved
        if self.from_top:
            y = max(self.top, min(y, self.bottom))
        self.grid.move(x, y)

    def _tab_forward(self, count: int) -> None:
        grid = self.grid
        ahead = sorted(stop for stop in self._tab_stops if stop > grid.x)
        x = ahead[count - 1] if count <= len(ahead) else grid.columns
        grid.move(x, grid.y)

    def _tab_back(self, count: int) -> None:
        grid = self.grid
        behind = sorted(stop for stop in self._tab_stops if stop < grid.x)
        x = behind[-count] if count <= len(behind) else 0
        grid.move(x, grid.y)

    # Scrolling

    def _set_margins(self, first_row: int, last_row: int) -> None:
        """These count from 1."""
        last_row = min(last_row, len(self.grid.rows))
        if first_row < last_row:
            self.top = first_row - 1
            self.bottom = last_row - 1
            self.grid.move(0, self.origin)

    def _drop_margins(self) -> None:
        self.top = 0
        self.bottom = len(self.grid.rows) - 1

    def _line_feed(self) -> None:
        grid = self.grid
        if grid.y == self.bottom:
            self._scroll_up(1)
        elif grid.y < len(grid.rows) - 1:
            grid.y += 1
            grid.deepest = max(grid.deepest, grid.y)

    def _reverse_line_feed(self) -> None:
        grid = self.grid
        if grid.y == self.top:
            self._push_rows_down(self.top, 1)
        else:
            grid.move(grid.x, grid.y - 1)

    def _scroll_up(self, count: int) -> None:
        """Only what leaves the very top of the main screen goes into the history."""
        grid = self.grid
        if self.top > 0 or grid is not self.main:
            self._pull_rows_up(self.top, count)
            return
        gone = grid.scroll_up(0, self.bottom, count, eraser(self.pen))
        # Rows that move with the history keep their place in it, and those under the margin do not.
        for row in grid.rows[self.bottom + 1 :]:
            row.changed = True
        for row in gone:
            self._history.append(row.text())
        self.listener.scrolls_off(gone)

    def _pull_rows_up(self, top: int, count: int) -> None:
        self.grid.scroll_up(top, self.bottom, count, eraser(self.pen))
        self._mark_moved(top)

    def _push_rows_down(self, top: int, count: int) -> None:
        self.grid.scroll_down(top, self.bottom, count, eraser(self.pen))
        self._mark_moved(top)

    def _mark_moved(self, top: int) -> None:
        for row in self.grid.rows[top : self.bottom + 1]:
            row.changed = True

    # Erasing

    def _erase_in_row(self, row: GridRow, part: int) -> None:
        grid = self.grid
        pen = eraser(self.pen)
        if part == _FROM_CURSOR:
            row.erase(grid.x, grid.columns, pen)
        elif part == _TO_CURSOR:
            row.erase(0, grid.x + 1, pen)
        else:
            row.erase(0, grid.columns, pen)

    def _erase_screen(self, part: int) -> None:
        grid = self.grid
        pen = eraser(self.pen)
        is_at_home = grid.x == 0 and grid.y == 0
        if part == _HISTORY:
            self.listener.clears(f"\x1b[{part}J")
            self._history.clear()
        elif part == _ALL or (part == _FROM_CURSOR and is_at_home):
            if grid is self.main:
                self.listener.clears(f"\x1b[{part}J")
            grid.erase_rows(0, len(grid.rows), pen)
        elif part == _FROM_CURSOR:
            self._erase_in_row(grid.rows[grid.y], part)
            grid.erase_rows(grid.y + 1, len(grid.rows), pen)
        elif part == _TO_CURSOR:
            self._erase_in_row(grid.rows[grid.y], part)
            grid.erase_rows(0, grid.y, pen)


def _cells_of(text: str) -> list[str]:
    cells = []
    for cluster in graphemes(text):
        width = cluster_width(cluster)
        if width == 0:
            continue
        cells.append(cluster[:_LONGEST_CLUSTER])
        if width > 1:
            cells.append(SECOND_HALF)
        elif cluster not in _one_cell and _joins_nothing(cluster):
            _one_cell.add(cluster)
    return cells


def _joins_nothing(cluster: str) -> bool:
    """A lone letter, punctuation mark, symbol, number or space."""
    return len(cluster) == 1 and cluster < _FIRST_EMOJI and unicodedata.category(cluster)[0] in "LPSNZ"
