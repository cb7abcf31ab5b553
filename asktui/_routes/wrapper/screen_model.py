"""What a terminal would show after a program's output, and which modes it would be in.

What leaves no mark on either, such as a title, a bell or a query, goes to the listener.
"""

from __future__ import annotations

import unicodedata
from collections import deque
from collections.abc import Sequence

from asktui._model.text import cluster_width, graphemes
from asktui._routes.wrapper.grid import Grid, GridRow
from asktui._routes.wrapper.modes import KeyStack, Modes
from asktui._routes.wrapper.pen import eraser, linked, restyled
from asktui._routes.wrapper.tokens import Tokenizer

_LINE_DRAWING = str.maketrans("`afgjklmnopqrstuvwxyz{|}~", "◆▒°±┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·")
_LONGEST_CLUSTER = 32
_HISTORY_ROWS = 2000
_one_cell = set(map(chr, range(0x20, 0x7F)))  # Characters that join nothing, learned as they come.


class Listener:
    """This one is for output that the real terminal has had too."""

    def passes(self, sequence: str) -> None:
        pass

    def answers(self, reply: str) -> None:
        """To a query about the cursor."""

    def scrolls_off(self, rows: list[GridRow]) -> None:
        """From the main screen into its history."""

    def clears(self, sequence: str) -> None:
        """Just before the main screen, or its history, is cleared. Terminals differ on what that keeps."""


class Model:
    pen: str

    def __init__(self, columns: int, height: int, encoding: str = "utf-8") -> None:
        self.listener, self.tokenizer = Listener(), Tokenizer(encoding)
        self.grid = self.main = Grid(columns, height)
        self.alternate = Grid(columns, height)
        self._history: deque[str] = deque(maxlen=_HISTORY_ROWS)
        self._reset()

    @property
    def on_alternate(self) -> bool:
        return self.grid is self.alternate

    @property
    def key_stack(self) -> KeyStack:
        return self.key_stacks[self.on_alternate]

    def text(self) -> str:
        """The screen in view, with no styles. The main one is led by what has scrolled off it."""
        earlier = () if self.on_alternate else self._history
        return "".join([*earlier, *map(GridRow.text, self.grid.rows)]).strip("\n")

    def resize(self, columns: int, height: int) -> None:
        self.main.resize(columns, height)
        self.alternate.resize(columns, height)
        self.top, self.bottom = 0, height - 1

    def feed(self, data: bytes) -> None:
        for text, parameters, name, control, string, _ in self.tokenizer.feed(data):
            if text:
                self._write(text)
            elif name == "m" and parameters[:1] not in ("<", "=", ">", "?"):
                self.pen = restyled(self.pen, parameters)
            elif name:
                self._control_sequence(parameters, name)
            elif control:
                self._control(control)
            elif string.startswith("\x1b]8;"):
                self.pen = linked(self.pen, string[4:].removesuffix("\x07").removesuffix("\x1b\\"))
            elif string:
                self.listener.passes(string)

    def _reset(self) -> None:
        self.modes, self.key_stacks = Modes(), (KeyStack([0]), KeyStack([0]))
        self.pen, self.from_top = "", False  # With `from_top`, rows count from the top margin.
        self.top, self.bottom = 0, len(self.grid.rows) - 1
        self._tabs, self._last = set(range(8, 1000, 8)), " "

    def _write(self, text: str) -> None:
        grid, modes = self.grid, self.modes
        if ("g1" if "shift" in modes else "g0") in modes:
            text = text.translate(_LINE_DRAWING)
        cells: Sequence[str] = text if text.isascii() or _one_cell.issuperset(text) else self._cells(text)
        self._last, at = text[-1], 0
        while at < len(cells):
            count = min(grid.columns - grid.x, len(cells) - at)
            if at + count < len(cells) and count and not cells[at + count]:
                count -= 1  # Half of a wide character would not do.
            if count:
                if "insert" in modes:
                    grid.rows[grid.y].shift(grid.x, count, "")
                grid.rows[grid.y].put(grid.x, cells[at : at + count], self.pen)
                grid.x, at = grid.x + count, at + count
            elif "wrap" in modes or grid.columns < 2:  # Wrapping is off, so the last cell takes all the rest.
                grid.rows[grid.y].put(grid.columns - 1, [cells[-1] or " "], self.pen)
                break
            else:
                row = grid.rows[grid.y]
                row.wraps, row.changed = (
                    grid.columns if row.cells[-1] != " " or row.pens[-1] else grid.x,
                    True,
                )
                grid.x = 0
                self._line_feed()
        if "wrap" in modes:
            grid.x = min(grid.x, grid.columns - 1)

    def _cells(self, text: str) -> list[str]:
        """A mark, or the rest of an emoji, may belong to the cell before the cursor."""
        grid, cells = self.grid, list[str]()
        row = grid.rows[grid.y]
        before = grid.x - 1 - (grid.x > 1 and not row.cells[grid.x - 1])
        if (
            before >= 0
            and (joined := next(graphemes(row.cells[before] + text[:_LONGEST_CLUSTER]))) != row.cells[before]
        ):
            text, grid.x = joined + text[len(joined) - len(row.cells[before]) :], before
        for cluster in graphemes(text):
            size = cluster_width(cluster)
            cells += [cluster[:_LONGEST_CLUSTER], ""][:size]
            if (
                size == 1 == len(cluster)
                and unicodedata.category(cluster)[0] in "LPSNZ"
                and cluster < "\U0001f000"
            ):
                _one_cell.add(cluster)
        return cells

    def _line_feed(self) -> None:
        grid = self.grid
        if grid.y == self.bottom:
            self._scroll(self.top, 1)
        elif grid.y < len(grid.rows) - 1:
            grid.y += 1
            grid.deepest = max(grid.deepest, grid.y)

    def _scroll(self, top: int, count: int, *, keeps: bool = True) -> None:
        grid = self.grid
        gone = grid.scroll(top, self.bottom, count, eraser(self.pen))
        into_history = keeps and count > 0 and top == 0 and grid is self.main
        # Rows that move with the history keep their place in it, and those under the margin do not.
        for row in grid.rows[self.bottom + 1 :] if into_history else grid.rows[top : self.bottom + 1]:
            row.changed = True
        if into_history:
            self._history.extend(map(GridRow.text, gone))
            self.listener.scrolls_off(gone)

    def _control(self, control: str) -> None:
        grid = self.grid
        match control:
            case "\r\n" | "\x1bE":
                grid.x = 0
                self._line_feed()
            case "\n" | "\v" | "\f" | "\x1bD":
                self._line_feed()
            case "\r":
                grid.x = 0
            case "\b":
                grid.move(grid.x - 1, grid.y)
            case "\t":
                if grid.x < grid.columns:
                    self._tab(1)
            case "\x1bM" if grid.y == self.top:
                self._scroll(self.top, -1)
            case "\x1bM":
                grid.move(grid.x, grid.y - 1)
            case "\x1b7" | "\x1b8":
                self._remember_cursor(control == "\x1b7")
            case "\x1b=" | "\x1b>":
                self.modes.put("keypad", control == "\x1b=", "\x1b=", "\x1b>")
            case "\x0e" | "\x0f":
                self.modes.put("shift", control == "\x0e", "\x0e", "\x0f")
            case "\x1bH":
                self._tabs.add(grid.x)
            case "\x1bc":
                self.grid = self.main
                self._reset()
                self.main.move(0, 0)
                self._erase_screen(2)
            case "\a":
                self.listener.passes(control)
            case _ if control[:2] in ("\x1b(", "\x1b)"):
                self.modes.put(
                    "g0" if control[1] == "(" else "g1", control[2:] == "0", control, control[:2] + "B"
                )

    def _control_sequence(self, parameters: str, name: str) -> None:
        grid, sign = self.grid, parameters[:1].strip("0123456789:;")
        numbers = [
            int(part) if part.isdecimal() and len(part) < 6 else 0
            for part in parameters[len(sign) :].split(";")
        ]
        first, count = numbers[0], numbers[0] or 1
        second = numbers[1] if len(numbers) > 1 else 0
        row, x = grid.rows[grid.y], min(grid.x, grid.columns - 1)
        match sign + name:
            case "K":
                row.erase(grid.x * (first == 0), x + 1 if first == 1 else grid.columns, eraser(self.pen))
            case "A" | "F":
                grid.move(x * (name == "A"), max(grid.y - count, self.top if grid.y >= self.top else 0))
            case "H" | "f" | "d":
                y = min(self.top + count - 1, self.bottom) if self.from_top else count - 1
                grid.move(x if name == "d" else second - 1, y)
            case "G" | "`":
                grid.move(count - 1, grid.y)
            case "B" | "E" | "e":
                grid.move(
                    x * (name != "E"),
                    min(grid.y + count, self.bottom) if grid.y <= self.bottom else grid.y + count,
                )
            case "C" | "a" | "D":
                grid.move(x + (-count if name == "D" else count), grid.y)
            case "?h" | "?l":
                for number in numbers:
                    self._private_mode(number, name == "h")
            case "J":
                self._erase_screen(first)
            case "X":
                row.erase(x, x + count, eraser(self.pen))
            case "@" | "P":
                row.shift(x, count if name == "@" else -count, eraser(self.pen))
            case "L" | "M":
                if self.top <= grid.y <= self.bottom:
                    self._scroll(grid.y, count if name == "M" else -count, keeps=False)
            case "S" | "T":
                self._scroll(self.top, count if name == "S" else -count)
            case "b":
                self._write(self._last * min(count, grid.columns))
            case "I" | "Z":
                self._tab(count if name == "I" else -count)
            case "g":
                self._tabs = set() if first == 3 else self._tabs - {x}
            case "r":
                bottom = min(second or len(grid.rows), len(grid.rows)) - 1
                if count - 1 < bottom:
                    self.top, self.bottom = count - 1, bottom
                    grid.move(0, self.top * self.from_top)
            case "s" | "u":
                self._remember_cursor(name == "s")
            case "h" | "l" if first == 4:
                self.modes.put("insert", name == "h", "\x1b[4h", "\x1b[4l")
            case " q":
                self.modes.put("cursor shape", first > 0, f"\x1b[{first} q", "\x1b[0 q")
            case ">m" if first in (0, 4):
                self.modes.put("other keys", second > 0, f"\x1b[>4;{second}m", "\x1b[>4m")
            case ">u" | "<u" | "=u":
                self.key_stack.act(sign, numbers)
            case "n" | "?n" if first == 6:
                self.listener.answers(f"\x1b[{sign}{grid.y + 1 - self.top * self.from_top};{x + 1}R")
            case "!p":
                self.pen, self.from_top, self.top, self.bottom = "", False, 0, len(grid.rows) - 1
                for mode in ("cursor", "cursor keys", "keypad", "insert", "g0", "g1", "shift"):
                    self.modes.pop(mode, None)
            case "c" | ">c" | "=c" | "n" | "?n" | "t" | ">q" | "?u" | "$p" | "?$p" | "?m" | "?S":
                self.listener.passes(f"\x1b[{parameters}{name}")

    def _private_mode(self, number: int, on: bool) -> None:
        if number in (47, 1047, 1049):
            if on and not self.on_alternate:
                if number == 1049:
                    self._remember_cursor(True)
                self.grid = self.alternate
                self.grid.erase_rows(0, len(self.grid.rows), "")
                self.grid.move(self.main.x, self.main.y)
            elif not on:
                self.grid = self.main
                if number == 1049:
                    self._remember_cursor(False)
        elif number == 1048:
            self._remember_cursor(on)
        elif number == 6:
            self.from_top = on
            self.grid.move(0, self.top * on)
        # Those would move the dialog's cells.
        elif not self.modes.put_private(number, on) and number not in (3, 69):
            self.listener.passes(f"\x1b[?{number}{'h' if on else 'l'}")

    def _remember_cursor(self, save: bool) -> None:
        grid = self.grid
        if save:
            grid.saved = (grid.x, grid.y, self.pen)
        else:
            x, y, _ = grid.saved
            grid.move(x, max(self.top, min(y, self.bottom)) if self.from_top else y)
            self.pen = grid.saved[2]

    def _tab(self, count: int) -> None:
        grid = self.grid
        stops = sorted((stop for stop in self._tabs if (stop - grid.x) * count > 0), reverse=count < 0)
        grid.move(next(iter(stops[abs(count) - 1 :]), grid.columns if count > 0 else 0), grid.y)

    def _erase_screen(self, part: int) -> None:
        grid, pen = self.grid, eraser(self.pen)
        whole = part == 2 or (part, grid.x, grid.y) == (0, 0, 0)
        if part == 3 or (whole and grid is self.main):
            self.listener.clears(f"\x1b[{part}J")
        if part == 3:
            self._history.clear()
        elif whole:
            grid.erase_rows(0, len(grid.rows), pen)
        elif part == 0:
            grid.rows[grid.y].erase(grid.x, grid.columns, pen)
            grid.erase_rows(grid.y + 1, len(grid.rows), pen)
        elif part == 1:
            grid.rows[grid.y].erase(0, grid.x + 1, pen)
            grid.erase_rows(0, grid.y, pen)
