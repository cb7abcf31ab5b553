"""A dialog on the terminal, under the agent's newest lines.

Neither program writes to the terminal, where each would wreck the other's rows. The dialog has a small pty
and a model of its own, and the terminal is painted from both models. With 24 rows and a dialog of 16:

    rows 1 to 8     the last 8 rows of the agent's screen that say anything    `top` is 8
    rows 9 to 24    the dialog's rows 1 to 16, and its cursor

The terminal gets the dialog's modes of input, so keys come as the dialog expects them. All that is set
is noted in `Hidden`, which can therefore undo it even after a dialog that died.
"""

from __future__ import annotations

import json

from asktui._routes.route import fitted_height, height_beneath
from asktui._routes.wrapper.catch_up import Hidden
from asktui._routes.wrapper.grid import GridRow
from asktui._routes.wrapper.modes import (
    APPLICATION_CURSOR_KEYS,
    APPLICATION_KEYPAD,
    BRACKETED_PASTE,
    CURSOR_HIDDEN,
    CURSOR_SHAPE,
    FOCUS_REPORTS,
    HIDE_CURSOR,
    IN_FRAME,
    MODIFY_OTHER_KEYS,
    MOUSE,
    MOUSE_FORMAT,
    NO_WRAP,
    START_FRAME,
    STOP_WRAPPING,
    KeyStack,
)
from asktui._routes.wrapper.prompt import Prompt
from asktui._routes.wrapper.screen_model import Listener, Model
from asktui._routes.wrappers import TO_WRAPPER
from asktui._system.terminal.background import QUERY
from asktui._system.terminal.device import Terminal
from asktui._system.terminal.ptys import Dialogs, winsize

_WHILE_PAINTING = {NO_WRAP: STOP_WRAPPING, IN_FRAME: START_FRAME, CURSOR_HIDDEN: HIDE_CURSOR}
_FROM_THE_DIALOG = (
    APPLICATION_CURSOR_KEYS,
    APPLICATION_KEYPAD,
    BRACKETED_PASTE,
    CURSOR_SHAPE,
    FOCUS_REPORTS,
    MODIFY_OTHER_KEYS,
    MOUSE,
    MOUSE_FORMAT,
)
_FOR_THE_TERMINAL = (
    "\a",
    "\x1b]9;",  # A notification.
    "\x1b]99;",  # One for kitty.
    "\x1b]52;",  # A copy.
    QUERY,  # For the background.
)
NOT_SAID_YET = 0  # Of the rows that a dialog asks for. None asks for the whole screen.


class Overlay(Listener):
    """It listens to the dialog's model."""

    def __init__(
        self, agent: Model, prompt: Prompt, dialogs: Dialogs, terminal: Terminal, rows: int | None
    ) -> None:
        self._agent = agent
        self._prompt = prompt
        self._dialogs = dialogs
        self._terminal = terminal
        self._rows_asked = rows
        self._dialog = Model(*self.size, terminal.encoding)
        self._dialog.listener = self
        self.unsent: list[str] = []
        self.parting_paste = ""  # Once it is in the prompt, the next key must reach the agent.
        self._to_paste = ""
        self._peeking = False  # The person has asked to see all of the agent's screen.
        self._to_pass: list[str] = []  # With the next paint.
        self._painted: dict[int, str] = {}  # What each row of the terminal is known to show.

    @property
    def size(self) -> tuple[int, int]:
        return dialog_size(self._agent, self._rows_asked)

    @property
    def top(self) -> int:
        """How many rows are above the dialog."""
        _, height = self.size
        return len(self._agent.grid.rows) - height

    @property
    def has_frame(self) -> bool:
        """A whole one. Between two questions the dialog shows nothing, and that need not be seen."""
        dialog = self._dialog
        if IN_FRAME in dialog.modes or dialog.tokenizer.unfinished:
            return False
        return self._peeking or any("".join(row.cells).strip() for row in dialog.grid.rows)

    @property
    def queries(self) -> int:
        """How often the next `paint` asks the terminal for its background."""
        return self._to_pass.count(QUERY)

    def feed(self, data: bytes) -> None:
        self._dialog.feed(data)
        if self._dialog.on_alternate:  # It leaves that screen for a peek, and comes back after it.
            self._peeking = False

    def resize(self) -> None:
        self._dialog.resize(*self.size)
        self._dialogs.resize(winsize(*self.size))
        self._painted.clear()

    def passes(self, sequence: str) -> None:
        if sequence.startswith(TO_WRAPPER):
            self._obey(sequence[len(TO_WRAPPER) : -1])
        elif sequence.startswith(_FOR_THE_TERMINAL):
            self._to_pass.append(sequence)

    def answers(self, reply: str) -> None:
        self._dialogs.send(reply.encode())

    def _obey(self, message: str) -> None:
        said = json.loads(message)
        if said.get("peek"):
            self._peeking = True
        self.unsent += said.get("unsent", [])
        if "room" in said:
            self._make_room(said["room"])
        elif "history" in said:
            self._dialogs.reply(self._agent.text())
        elif "holds_line" in said:
            self._dialogs.reply(json.dumps(self._prompt.holds_line))
        elif "part" in said:
            self._to_paste += said["part"]
        elif "paste_on_leaving" in said:
            takes_paste = self._prompt.takes_paste(self._agent.modes)
            self.parting_paste = self._to_paste if takes_paste else ""
            self._dialogs.reply(json.dumps(takes_paste))
        elif "paste" in said:
            self._dialogs.reply(json.dumps(self._prompt.paste(self._to_paste, self._agent.modes)))
            self._to_paste = ""

    def _make_room(self, rows_asked: int | None) -> None:
        before = self.size
        self._rows_asked = rows_asked
        if self.size != before:
            self.resize()
            # With nothing to show, the old frame stays on the terminal until the new one is whole.
            grid = self._dialog.grid
            grid.erase_rows(0, len(grid.rows), "")
        self._dialogs.reply()

    def paint(self, hidden: Hidden) -> None:
        dialog = self._dialog
        while_painting = dialog.modes.only(_FROM_THE_DIALOG)
        while_painting.update(_WHILE_PAINTING)
        afterwards = while_painting.without([IN_FRAME])
        if not self._peeking and CURSOR_HIDDEN not in dialog.modes:
            del afterwards[CURSOR_HIDDEN]
        # On top of the agent's flags, so that one pop gives those back.
        keys = KeyStack([*self._agent.key_stacks.alternate, dialog.key_stack[-1]])

        parts = [
            hidden.modes.switch_to(while_painting),
            hidden.keys.switch_to(keys),
            self._changed_rows(),
            f"\x1b[{self.top + dialog.grid.y + 1};{dialog.grid.x + 1}H",
            while_painting.switch_to(afterwards),
            *self._to_pass,
        ]
        hidden.modes = afterwards
        hidden.keys = keys
        self._terminal.write("".join(parts))
        self._to_pass.clear()

    def _changed_rows(self) -> str:
        parts = []
        for y, encoded in enumerate(self._rows_to_show()):
            if encoded != self._painted.get(y):
                self._painted[y] = encoded
                parts.append(f"\x1b[{y + 1}H\x1b[2K{encoded}")
        return "".join(parts)

    def _rows_to_show(self) -> list[str]:
        if self._peeking:
            return _encoded(self._agent.grid.rows)
        room = self.top
        # Blank rows and bare borders would crowd out what the agent has said.
        said = [row for row in self._agent.grid.rows if _has_words(row)]
        newest = said[max(0, len(said) - room) :]
        blanks = [""] * (room - len(newest))
        return _encoded(newest) + blanks + _encoded(self._dialog.grid.rows)


def dialog_size(agent: Model, rows_asked: int | None) -> tuple[int, int]:
    columns = agent.grid.columns
    rows = len(agent.grid.rows)
    usual = height_beneath(columns, rows)
    if rows_asked is None or usual is None:
        return columns, rows
    if rows_asked == NOT_SAID_YET:
        return columns, usual
    return columns, fitted_height(rows_asked, rows) or usual


def _has_words(row: GridRow) -> bool:
    return any(map(str.isalnum, "".join(row.cells)))


def _encoded(rows: list[GridRow]) -> list[str]:
    return [row.encoded(placed=True) for row in rows]
