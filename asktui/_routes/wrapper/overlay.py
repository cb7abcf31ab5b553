"""A dialog on the terminal, under the agent's newest lines. Both are painted from their models."""

from __future__ import annotations

import json

from asktui._routes.route import fitted_height, height_beneath
from asktui._routes.wrapper.agent_process import Dialogs, winsize
from asktui._routes.wrapper.catch_up import Hidden
from asktui._routes.wrapper.grid import GridRow
from asktui._routes.wrapper.modes import KeyStack, Modes
from asktui._routes.wrapper.screen_model import Listener, Model
from asktui._routes.wrappers import TO_WRAPPER
from asktui._system.terminal.background import QUERY
from asktui._system.terminal.device import Terminal

_PAINTING = {
    "wrap": ("\x1b[?7l", "\x1b[?7h"),
    "frame": ("\x1b[?2026h", "\x1b[?2026l"),
    "cursor": ("\x1b[?25l", "\x1b[?25h"),
}
_OF_INPUT = ("mouse", "mouse format", "cursor keys", "keypad", "focus", "paste", "other keys", "cursor shape")


class Overlay(Listener):
    """It listens to the dialog's model."""

    def __init__(self, agent: Model, dialogs: Dialogs, terminal: Terminal) -> None:
        self._agent, self._dialogs, self._terminal = agent, dialogs, terminal
        self._needed: int | None = 0  # As in `dialog_size`.
        self._model = Model(*self.size, terminal.encoding)
        self._model.listener = self
        self.unsent: list[str] = []
        self._peeking = False
        self._to_pass: list[str] = []
        self._painted: list[str | None] = []

    @property
    def size(self) -> tuple[int, int]:
        return dialog_size(self._agent, self._needed)

    @property
    def top(self) -> int:
        return len(self._agent.grid.rows) - self.size[1]

    @property
    def has_frame(self) -> bool:
        """Between two questions it shows nothing, and that need not be seen."""
        model = self._model
        shows = self._peeking or any("".join(row.cells).strip() for row in model.grid.rows)
        return shows and "frame" not in model.modes and not model.tokenizer.unfinished

    @property
    def queries(self) -> int:
        """How often the next `paint` asks the terminal for its background."""
        return self._to_pass.count(QUERY)

    def feed(self, data: bytes) -> None:
        self._model.feed(data)
        self._peeking &= not self._model.on_alternate

    def resize(self) -> None:
        self._model.resize(*self.size)
        self._dialogs.resize(winsize(self.size))
        self._painted = []

    def passes(self, sequence: str) -> None:
        if sequence.startswith(TO_WRAPPER):
            said = json.loads(sequence[len(TO_WRAPPER) : -1])
            self._peeking |= said.get("peek", False)
            self.unsent += said.get("unsent", [])
            if "room" in said:
                self._make_room(said["room"])
            elif "history" in said:
                self._dialogs.reply(self._agent.text())
        # A bell, a notification, a copy, the question of the background.
        elif sequence.startswith(("\a", "\x1b]9;", "\x1b]99;", "\x1b]52;", QUERY)):
            self._to_pass.append(sequence)

    def _make_room(self, needed: int | None) -> None:
        before, self._needed = self.size, needed
        if self.size != before:
            self.resize()
            # With nothing to show, the old frame stays on the terminal until the new one is whole.
            self._model.grid.erase_rows(0, self.size[1], "")
        self._dialogs.reply()

    def answers(self, reply: str) -> None:
        self._dialogs.send(reply.encode())

    def paint(self, hidden: Hidden) -> None:
        model = self._model
        if self._peeking:
            rows: list[GridRow | None] = [*self._agent.grid.rows]
        else:
            # Blank rows and bare borders would crowd out what the agent has said.
            said = [row for row in self._agent.grid.rows if any(map(str.isalnum, "".join(row.cells)))]
            above = said[max(0, len(said) - self.top) :]
            rows = [*above, *[None] * (self.top - len(above)), *model.grid.rows]
        self._painted = self._painted or [None] * len(rows)
        wanted = Modes({name: mode for name, mode in model.modes.items() if name in _OF_INPUT} | _PAINTING)
        parts = [hidden.modes.switch_to(wanted)]
        keys = [*self._agent.key_stacks[1], model.key_stack[-1]]
        parts.append(hidden.keys.switch_to(keys))
        for y, row in enumerate(rows):
            if (encoded := row.encoded(placed=True) if row else "") != self._painted[y]:
                self._painted[y] = encoded
                parts.append(f"\x1b[{y + 1}H\x1b[2K{encoded}")
        parts.append(f"\x1b[{self.top + model.grid.y + 1};{model.grid.x + 1}H")
        shown = ("frame",) if self._peeking or "cursor" in model.modes else ("frame", "cursor")
        hidden.modes, hidden.keys = (
            Modes({name: mode for name, mode in wanted.items() if name not in shown}),
            KeyStack(keys),
        )
        self._terminal.write("".join([*parts, wanted.switch_to(hidden.modes), *self._to_pass]))
        self._to_pass.clear()


def dialog_size(agent: Model, needed: int | None = 0) -> tuple[int, int]:
    """`needed` is what the dialog has asked for: so many rows, None for all, or 0 before it has said."""
    columns, rows = agent.grid.columns, len(agent.grid.rows)
    usual = height_beneath(columns, rows)
    if needed is None or not usual:
        return columns, rows
    return columns, (needed and fitted_height(needed, rows)) or usual
