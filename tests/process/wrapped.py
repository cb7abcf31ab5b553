"""A stand-in for an agent, under `asktui run` or bare."""

import itertools
import os
import shlex
import sys
from pathlib import Path

from asktui._system.store.folder import is_first_time
from tests.process.support import ASKTUI, start, until
from tests.process.tmux import Tmux

PICTURES_AND_MARKS = "\x1bPq#0;2;0;0;0#0~~\x1b\\\x1b_Ga=T;AAAA\x1b\\\x1b]133;A\a"

_numbers = itertools.count()
_FACTS = (
    "cursor_x cursor_y cursor_flag alternate_on wrap_flag insert_flag origin_flag keypad_flag "
    "keypad_cursor_flag mouse_standard_flag mouse_button_flag mouse_all_flag mouse_sgr_flag "
    "scroll_region_upper scroll_region_lower"
)


class Agent:
    def __init__(self, *, wrapped=True):
        self.folder = Path(f"agent{next(_numbers)}").resolve()
        self.folder.mkdir()
        os.mkfifo(self.folder / "say")
        program = [sys.executable, "-S", str(Path(__file__).with_name("agent.py")), str(self.folder)]
        self.command = [ASKTUI, "run", "--", *program] if wrapped else program

    def wait_for_start(self):
        until((self.folder / "started").exists)
        pid, _, self.wrapper = (self.folder / "started").read_text().partition(" ")
        self.pid = int(pid)
        return self

    def say(self, text):
        (self.folder / "say").write_bytes(text if isinstance(text, bytes) else text.encode())

    @property
    def heard(self):
        return (self.folder / "heard").read_bytes()

    def ask(self, *arguments, env=None):
        return start(*arguments, env={"ASKTUI_RUN": self.wrapper} | (env or {}))


class InTmux(Agent):
    """tmux is only the outer terminal here, and can be asked for its screen, history and modes."""

    def __init__(self, *, wrapped):
        super().__init__(wrapped=wrapped)
        self.tmux = Tmux(80, 24)
        script = f"echo earlier; echo output; unset TMUX TMUX_PANE; exec {shlex.join(self.command)}"
        self.pane = self.tmux.window("sh", "-c", script)
        self.wait_for_start()

    @property
    def state(self):
        facts = " ".join(f"{name}=#{{{name}}}" for name in [*_FACTS.split(), "pane_title"])
        # Once as rows with their colours, and once with wrapped rows joined.
        captures = (self.tmux("capture-pane", "-p", "-S-", flag, "-t", self.pane) for flag in ("-e", "-J"))
        rows = [line.rstrip() for capture in captures for line in capture.split("\n")]
        return [*self.tmux("display-message", "-p", "-t", self.pane, facts).split(), *rows]


class Twins:
    """Both get the same bytes, but only one is wrapped, and has questions in between."""

    def __init__(self):
        is_first_time("review-key")  # Or the hint about that key would set them apart.
        self.wrapped, self.bare = InTmux(wrapped=True), InTmux(wrapped=False)
        self._marks = itertools.count()

    def say(self, text):
        for agent in (self.wrapped, self.bare):
            agent.say(text)

    def settle(self):
        """A title passes at once, even behind a dialog, so it shows that all before it was read."""
        title = f"mark-{next(self._marks)}"
        self.say(f"\x1b]2;{title}\a")
        for agent in (self.wrapped, self.bare):
            until(lambda agent=agent: agent.tmux.fact("pane_title", agent.pane) == title)

    def open_dialog(self):
        self.caller = self.wrapped.ask("-q", "Tea?", "-o", "Mint", "-o", "Chai", "--no-bell")
        self.wrapped.tmux.wait_for("Chat about this")

    def answer(self):
        self.wrapped.tmux.press(self.wrapped.pane, "2")
        assert self.caller.answer() == ["Chai"]
        self.wait_for_no_dialog()

    def wait_for_no_dialog(self):
        until(lambda: "Chat about this" not in self.wrapped.tmux.text(self.wrapped.pane))

    def resize(self, columns, rows):
        for agent in (self.wrapped, self.bare):
            agent.tmux("resize-window", "-t", agent.pane, "-x", columns, "-y", rows)

    def assert_alike(self):
        __tracebackhide__ = True
        self.settle()
        assert self.wrapped.state == self.bare.state
