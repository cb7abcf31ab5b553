"""Takes the terminal from an agent, and gives it back as the agent's output alone would have left it.

A dialog uses the alternate screen, so the main one stays as it was while the agent writes on to its model.
Painting the model's rows afterwards would not do: what scrolled off meanwhile belongs in the terminal's own
history, and only scrolling puts it there. So the rows are written again as running text, from the first
that changed. With three rows, and an agent that adds to "two" and prints two more lines:

    the real screen    the model            written to catch up
    one                one    scrolled off  nothing, as it has not changed
    two▏               two!                 two! CR LF
                       three                three CR LF, which scrolls "one" into the history
                       four▏                four

Every move counts from the cursor. So it is right even where the model has only guessed the cursor's row.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable

from asktui._model.record import Record
from asktui._routes.wrapper.grid import NOTHING_SAVED, SECOND_HALF, GridRow
from asktui._routes.wrapper.modes import (
    CHARACTER_SETS,
    CURSOR_HIDDEN,
    HIDE_CURSOR,
    IN_FRAME,
    START_FRAME,
    STOP_WRAPPING,
    KeyStack,
    Modes,
)
from asktui._routes.wrapper.pen import switch_pen
from asktui._routes.wrapper.screen_model import Listener, Model

_MOST_ROWS = 10_000
_MOST_CHARACTERS = 4_000_000
_MOST_PIECES = 200  # Of `_earlier`, where each clearing makes two.

_CANCEL = "\x18"
_PLAIN_PEN = "\x1b[0m"
_SAVE_CURSOR = "\x1b7"
_ENTER_ALTERNATE = "\x1b[?1049h"  # It saves the cursor, with its pen and character sets.
_LEAVE_ALTERNATE = "\x1b[?1049l"  # And this brings them back.
_COUNT_FROM_MARGIN = "\x1b[?6h"
_COUNT_FROM_SCREEN = "\x1b[?6l"
_NO_MARGINS = "\x1b[r"
_CLEAR_HISTORY = "\x1b[3J"
_ERASE_ROW = "\x1b[2K"
# In two parts, since some terminals take erasing from their top left corner for a clearing.
_ERASE_FROM_THIS_ROW = "\r\x1b[K\x1b[2G\x1b[J\r"

# Pictures would land on the dialog, and shell marks on the wrong row.
_DRAWS = re.compile(
    r"\x1bP[\d;]*q"  # A sixel picture.
    r"|\x1b_G(?![^;]*a=q)"  # One of kitty's, but not its query.
    r"|\x1b\]1337;(?:Multipart)?File"  # One of iTerm2's.
    r"|\x1b\]133"  # A shell mark.
    r"|\x1b\]66"  # Text of another size.
    r"|\x1b\]99999"  # What the tokenizer has left of a huge string.
)
_WHILE_CATCHING_UP = Modes({CURSOR_HIDDEN: HIDE_CURSOR, IN_FRAME: START_FRAME})


class _Line(Record):
    """What it takes to write a row again."""

    text: str
    wraps_at: int
    starts_wide: bool
    changed: bool


def _line(row: GridRow) -> _Line:
    return _Line(row.encoded(placed=False), row.wraps_at, row.cells[1] == SECOND_HALF, row.changed)


class Hidden(Listener):
    """The agent, from when a dialog takes the terminal. It listens to the agent's model."""

    def __init__(
        self, model: Model, to_terminal: Callable[[str], None], to_agent: Callable[[str], None]
    ) -> None:
        self._model = model
        self._to_terminal = to_terminal
        self._to_agent = to_agent

        # The real terminal's, which the dialog's painter goes on changing.
        self.modes = Modes(model.modes)
        self.keys = KeyStack(model.key_stacks.alternate)

        # How the real terminal was found.
        self._found_on_alternate = model.on_alternate
        self._found_modes = model.modes.without([IN_FRAME])
        self._found_keys = KeyStack(model.key_stacks.alternate)
        self._found_main_keys = KeyStack(model.key_stacks.main)
        self._pen_on_leaving_alternate = model.main.saved.pen if model.on_alternate else ""

        self._earlier: list[str] = []  # What to write to the main screen, up to its last clearing.
        self._since_clearing = 0  # How many of those pieces stand from the screen's last clearing on.
        self._start_afresh()
        model.listener = self

    def take(self) -> str:
        """What to write so that the terminal is on a plain alternate screen."""
        model = self._model
        parts = []
        if model.tokenizer.unfinished:  # The agent has stalled in a sequence.
            parts.append(_CANCEL)
        plain = self.modes.without(CHARACTER_SETS)  # Before entering, which would save them too.
        parts.append(self.modes.switch_to(plain))
        self.modes = plain
        parts.append(switch_pen(model.pen, ""))
        if not self._found_on_alternate:
            parts.append(_ENTER_ALTERNATE)
        if model.from_top:
            parts.append(_COUNT_FROM_SCREEN)
        if model.has_margins:
            parts.append(_NO_MARGINS)
        return "".join(parts)

    def give_back(self) -> str:
        """What to write so that the terminal is as the model. The tokenizer's unfinished bytes can follow."""
        model = self._model
        model.listener = Listener()
        parts = [
            self.modes.switch_to(_WHILE_CATCHING_UP),
            _PLAIN_PEN,
            self.keys.switch_to(model.key_stacks.alternate),
            self._main_screen(),
        ]
        if model.on_alternate:
            parts.append(self._alternate_screen())
        parts += [
            self._saved_cursor(),
            self._margins(),
            self._cursor_and_pen(),
            _WHILE_CATCHING_UP.switch_to(model.modes),
        ]
        return "".join(parts)

    def undo(self) -> str:
        """Back to the screen and the modes that it took over, trusting nothing that came since."""
        parts = [self.modes.switch_to(self._found_modes), self.keys.switch_to(self._found_keys), _PLAIN_PEN]
        if not self._found_on_alternate:
            parts.append(_LEAVE_ALTERNATE)
        return "".join(parts)

    # While the agent is hidden

    def passes(self, sequence: str) -> None:
        if not _DRAWS.match(sequence):
            self._to_terminal(sequence)

    def answers(self, reply: str) -> None:
        self._to_agent(reply)

    def scrolls_off(self, rows: list[GridRow]) -> None:
        for row in rows:
            line = _line(row)
            # A screenful is always kept, since it stands for rows that the real screen still has.
            if len(self._first_off) < len(self._model.main.rows):
                self._first_off.append(line)
                continue
            self._later_off.append(line)
            self._later_size += len(line.text)
            while len(self._later_off) > _MOST_ROWS or self._later_size > _MOST_CHARACTERS:
                dropped = self._later_off.popleft()
                self._later_size -= len(dropped.text)

    def clears(self, sequence: str) -> None:
        """Some terminals keep a cleared screen in their history, so it is written and then cleared again."""
        earlier = self._earlier
        earlier.append(self._changed_rows())
        earlier.append(_to_row(self._model.main.y) + sequence)
        if sequence != _CLEAR_HISTORY:
            self._since_clearing = 1
        elif self._since_clearing:  # All before that is now gone from screen and history alike.
            self._since_clearing += 2
            del earlier[: -self._since_clearing]
        while len(earlier) > 2 and (len(earlier) > _MOST_PIECES or sum(map(len, earlier)) > _MOST_CHARACTERS):
            del earlier[0]
        self._start_afresh()

    def _start_afresh(self) -> None:
        """Once `_earlier` is written, the real main screen is as the model's is now."""
        main = self._model.main
        self._first_off: list[_Line] = []
        self._later_off: deque[_Line] = deque()
        self._later_size = 0
        self._real_cursor_row = main.y
        main.deepest = main.y
        for row in main.rows:
            row.changed = False

    # The steps of giving back

    def _main_screen(self) -> str:
        """It ends on the screen that the agent is on."""
        model = self._model
        keys = self._found_main_keys.switch_to(model.key_stacks.main)
        changes = keys + "".join(self._earlier) + self._changed_rows()
        if not changes and self._found_on_alternate and model.on_alternate:
            return ""
        parts = [
            _LEAVE_ALTERNATE,
            _PLAIN_PEN,
            switch_pen(self._pen_on_leaving_alternate, ""),  # A link outlasts the plain pen.
            changes,
            _to_column(model.main.x),
        ]
        if model.on_alternate:
            pen = model.main.saved.pen
            parts += [switch_pen("", pen), _ENTER_ALTERNATE, switch_pen(pen, "")]
        return "".join(parts)

    def _changed_rows(self) -> str:
        """From the real cursor's row to the model's, by way of every row that differs.

        Rows are counted from the top of the real screen, through all that has scrolled off the model's.
        """
        main = self._model.main
        scrolled_off = [*self._first_off, *self._later_off]
        lines = scrolled_off + [_line(row) for row in main.rows]
        cursor = len(scrolled_off) + main.y
        # The real screen scrolls only as far as the agent's cursor has been.
        deepest = len(lines) - 1 if scrolled_off else main.deepest
        last = max(deepest, cursor)
        changed = [y for y, line in enumerate(lines) if line.changed]
        if not changed:
            return _between_rows(self._real_cursor_row, last) + _between_rows(last, cursor)

        last_with_text = max((y for y, line in enumerate(lines) if line.text), default=0)
        last = max(last, last_with_text)
        first = min(changed[0], last)
        while first > 0 and lines[first - 1].wraps_at:  # A wrapped line is written whole.
            first -= 1
        parts = [_between_rows(self._real_cursor_row, first), _ERASE_FROM_THIS_ROW]
        for y in range(first, last):
            parts.append(lines[y].text)
            parts.append(self._joint(lines[y], lines[y + 1]))
        parts.append(lines[last].text)
        parts.append(_between_rows(last, cursor))
        return "".join(parts)

    def _joint(self, line: _Line, following: _Line) -> str:
        """What does not fit makes the terminal wrap, and so remember that the rows are one line."""
        cells_left = self._model.main.columns - line.wraps_at
        if cells_left == 0:
            return " \r"
        if line.wraps_at and cells_left == 1 and following.starts_wide:
            return ""
        return "\r\n"

    def _alternate_screen(self) -> str:
        """It has no history, so it is simply painted."""
        grid = self._model.grid
        parts = [_to_row(y) + _ERASE_ROW for y in range(len(grid.rows))]
        parts.append(STOP_WRAPPING.on)
        parts += [_to_row(y) + row.encoded(placed=True) for y, row in enumerate(grid.rows)]
        parts.append(STOP_WRAPPING.off)
        parts.append(_to_row(grid.y))
        return "".join(parts)

    def _saved_cursor(self) -> str:
        """Go there, save it, and come back to the model's row."""
        grid = self._model.grid
        saved = grid.saved
        if saved == NOTHING_SAVED:
            return ""
        rows_up = grid.y - min(saved.y, len(grid.rows) - 1)
        saving = switch_pen("", saved.pen) + _SAVE_CURSOR + switch_pen(saved.pen, "")
        return _up(rows_up) + _to_column(saved.x) + saving + _up(-rows_up)

    def _margins(self) -> str:
        model = self._model
        if not model.has_margins and not model.from_top:
            return ""
        parts = [f"\x1b[{model.top + 1};{model.bottom + 1}r"]
        if model.from_top:
            parts.append(_COUNT_FROM_MARGIN)
        parts.append(_to_row(max(0, model.grid.y - model.origin)))  # Either has sent the cursor home.
        return "".join(parts)

    def _cursor_and_pen(self) -> str:
        grid = self._model.grid
        pen = self._model.pen
        if grid.x < grid.columns:
            return _to_column(grid.x) + switch_pen("", pen)
        # Only writing the last character leaves the cursor ready to wrap.
        row = grid.rows[grid.y]
        x = row.start_of_character(grid.columns - 1)
        return _to_column(x) + switch_pen("", row.pens[x]) + row.cells[x] + switch_pen(row.pens[x], pen)


def _to_row(y: int) -> str:
    return f"\x1b[{y + 1}H"


def _to_column(x: int) -> str:
    return f"\x1b[{x + 1}G"


def _up(rows: int) -> str:
    """Or down, if negative. It never scrolls."""
    if rows > 0:
        return f"\x1b[{rows}A"
    if rows < 0:
        return f"\x1b[{-rows}B"
    return ""


def _between_rows(start: int, end: int) -> str:
    """Down by line feeds, which scroll where they must."""
    if end >= start:
        return "\n" * (end - start)
    return _up(start - end)
