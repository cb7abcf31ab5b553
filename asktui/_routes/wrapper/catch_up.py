"""Takes the terminal from an agent, and gives it back as the agent's output alone would have left it.

The main screen is not touched meanwhile. Then its rows are written again from the first that changed,
with moves that count from the cursor, so the terminal scrolls them into its own history.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable

from asktui._model.record import Record
from asktui._routes.wrapper.grid import GridRow
from asktui._routes.wrapper.modes import KeyStack, Modes
from asktui._routes.wrapper.pen import switch_pen
from asktui._routes.wrapper.screen_model import Listener, Model

_MOST_ROWS, _MOST_CHARACTERS = 10_000, 4_000_000
_MOST_CLEARINGS, _CLEAR_HISTORY = 200, "\x1b[3J"
# Pictures would land on the dialog, and shell marks on the wrong row.
_DRAWS = re.compile(r"\x1b(?:P[\d;]*q|_G(?![^;]*a=q)|\](?:133|1337;(?:Multipart)?File|66|99999))")


class _Line(Record):
    text: str
    wraps: int
    starts_wide: bool
    changed: bool


def _line(row: GridRow) -> _Line:
    return _Line(row.encoded(placed=False), row.wraps, not row.cells[1], row.changed)


class Hidden(Listener):
    """The agent, from when a dialog takes the terminal. It listens to the agent's model."""

    def __init__(
        self, model: Model, to_terminal: Callable[[str], None], to_agent: Callable[[str], None]
    ) -> None:
        self._model, self._to_terminal, self._to_agent = model, to_terminal, to_agent
        # The real terminal's, which the dialog's painter goes on changing.
        self.modes, self.keys = Modes(model.modes), KeyStack(model.key_stacks[1])
        self._found = ({name: mode for name, mode in self.modes.items() if name != "frame"}, list(self.keys))
        # Leaving the alternate screen brings it back.
        self._saved_pen = model.main.saved[2] * model.on_alternate
        self._main_keys = KeyStack(model.key_stacks[0])
        self._written: list[str] = []  # For the main screen, up to the last time that it was cleared.
        self._since_clearing = 0  # How many of those stand from the last clearing on.
        self._start_afresh(model.main.y)
        self._entering = "" if model.on_alternate else "\x1b[?1049h"
        model.listener = self

    def take(self) -> str:
        """CAN breaks off a sequence that the agent has stalled in."""
        model = self._model
        cancel = "\x18" * bool(model.tokenizer.unfinished)
        margins = "\x1b[?6l" * model.from_top + "\x1b[r" * self._has_margins
        plain = {name: mode for name, mode in self.modes.items() if name not in ("g0", "g1", "shift")}
        charset, self.modes = self.modes.switch_to(plain), Modes(plain)  # Or entering would save it too.
        return cancel + charset + switch_pen(model.pen, "") + self._entering + margins

    def give_back(self) -> str:
        """It ends where the tokenizer's unfinished bytes can follow."""
        model = self._model
        model.listener = Listener()
        plain = Modes({"cursor": ("\x1b[?25l", "\x1b[?25h"), "frame": ("\x1b[?2026h", "\x1b[?2026l")})
        parts = [self.modes.switch_to(plain), "\x1b[0m", self.keys.switch_to(model.key_stacks[1])]
        main = self._main_keys.switch_to(model.key_stacks[0]) + "".join(self._written) + self._rows_written()
        if main or self._entering or not model.on_alternate:
            parts += [
                "\x1b[?1049l\x1b[0m",
                switch_pen(self._saved_pen, ""),
                main,
                f"\x1b[{model.main.x + 1}G",
            ]
            if model.on_alternate:
                parts += [
                    switch_pen("", model.main.saved[2]),
                    "\x1b[?1049h",
                    switch_pen(model.main.saved[2], ""),
                ]
        if model.on_alternate:
            parts += [f"\x1b[{y}H\x1b[2K" for y in range(1, len(model.grid.rows) + 1)]
            parts += [
                "\x1b[?7l",
                *(f"\x1b[{y}H{row.encoded(placed=True)}" for y, row in enumerate(model.grid.rows, 1)),
                f"\x1b[?7h\x1b[{model.grid.y + 1}H",
            ]
        return "".join([*parts, self._cursor(), plain.switch_to(model.modes)])

    def undo(self) -> str:
        """Back to the screen and the modes that it took over, trusting nothing that came since."""
        return (
            self.modes.switch_to(self._found[0])
            + self.keys.switch_to(self._found[1])
            + "\x1b[0m"
            + "\x1b[?1049l" * bool(self._entering)
        )

    def passes(self, sequence: str) -> None:
        if not _DRAWS.match(sequence):
            self._to_terminal(sequence)

    def answers(self, reply: str) -> None:
        self._to_agent(reply)

    def scrolls_off(self, rows: list[GridRow]) -> None:
        for row in rows:
            line = _line(row)
            # A screenful is always kept, since it stands for rows that the real screen still has.
            if len(self._first) < len(self._model.main.rows):
                self._first.append(line)
                continue
            self._later.append(line)
            self._later_size += len(line.text)
            while len(self._later) > _MOST_ROWS or self._later_size > _MOST_CHARACTERS:
                self._later_size -= len(self._later.popleft().text)

    def clears(self, sequence: str) -> None:
        main, written = self._model.main, self._written
        written += [self._rows_written(), f"\x1b[{main.y + 1}H{sequence}"]
        if sequence != _CLEAR_HISTORY:
            self._since_clearing = 1
        elif self._since_clearing:  # All before that is now gone from screen and history alike.
            self._since_clearing += 2
            del written[: -self._since_clearing]
        while len(written) > 2 and (
            len(written) > _MOST_CLEARINGS or sum(map(len, written)) > _MOST_CHARACTERS
        ):
            del written[0]
        self._start_afresh(main.y)

    @property
    def _has_margins(self) -> bool:
        return (self._model.top, self._model.bottom) != (0, len(self._model.grid.rows) - 1)

    def _start_afresh(self, cursor_row: int) -> None:
        self._first: list[_Line] = []
        self._later: deque[_Line] = deque()
        self._later_size, self._cursor_row = 0, cursor_row
        self._model.main.deepest = cursor_row
        for row in self._model.main.rows:
            row.changed = False

    def _rows_written(self) -> str:
        """From the real cursor's row to the model's, by way of every row that differs."""
        main, history = self._model.main, [*self._first, *self._later]
        lines = history + [_line(row) for row in main.rows]
        cursor = len(history) + main.y
        changed = [at for at, line in enumerate(lines) if line.changed]
        # The real screen scrolls only as far as the agent's cursor has been.
        last = max(
            len(lines) - 1 if history else main.deepest, cursor, *(at for at in changed if lines[at].text)
        )
        if not changed:
            return _moved(self._cursor_row, last) + _moved(last, cursor)
        last = max([last, *(at for at, line in enumerate(lines) if line.text)])
        start = min(changed[0], last)
        while start and lines[start - 1].wraps:
            start -= 1
        # In two parts, since some terminals take erasing from their top left corner for a clearing.
        parts = [_moved(self._cursor_row, start), "\r\x1b[K\x1b[2G\x1b[J\r"]
        for at in range(start, last + 1):
            parts += [lines[at].text, "" if at == last else self._joint(lines[at], lines[at + 1])]
        return "".join(parts) + _moved(last, cursor)

    def _joint(self, line: _Line, following: _Line) -> str:
        """What does not fit makes the terminal wrap, and so remember that the rows are one line."""
        gap = self._model.main.columns - line.wraps
        return " \r" if gap == 0 else "" if gap == 1 and line.wraps and following.starts_wide else "\r\n"

    def _cursor(self) -> str:
        """The saved cursor, the margins, the cursor and the pen. The real cursor is on the model's row."""
        model, grid = self._model, self._model.grid
        parts = []
        if grid.saved != (0, 0, ""):
            x, y, pen = grid.saved
            up = grid.y - min(y, len(grid.rows) - 1)
            there, back = (f"\x1b[{abs(up)}{way}" * bool(up) for way in ("AB" if up > 0 else "BA"))
            parts += [there, f"\x1b[{x + 1}G", switch_pen("", pen), "\x1b7", switch_pen(pen, ""), back]
        if self._has_margins or model.from_top:  # Either sends the cursor home.
            parts += [f"\x1b[{model.top + 1};{model.bottom + 1}r", "\x1b[?6h" * model.from_top]
            parts.append(f"\x1b[{max(0, grid.y - model.top * model.from_top) + 1}H")
        if grid.x < grid.columns:
            return "".join([*parts, f"\x1b[{grid.x + 1}G", switch_pen("", model.pen)])
        # Only writing the last cell leaves the cursor ready to wrap.
        row = grid.rows[grid.y]
        x = grid.columns - 1 - (not row.cells[-1])
        return "".join(
            [
                *parts,
                f"\x1b[{x + 1}G",
                switch_pen("", row.pens[x]),
                row.cells[x],
                switch_pen(row.pens[x], model.pen),
            ]
        )


def _moved(start: int, end: int) -> str:
    """Down by line feeds, which scroll where they must."""
    return "\n" * (end - start) if end >= start else f"\x1b[{start - end}A"
