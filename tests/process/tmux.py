"""A tmux server of the test's own. Its first pane stands for the agent's conversation."""

import os
import subprocess
import tempfile

from tests.process.support import PATIENCE, cleanup, need, until
from tests.process.terminal import Terminal

CONVERSATION = "the conversation so far"
_IDLE = f"echo {CONVERSATION}; exec cat"


class Tmux:
    def __init__(self, columns=100, rows=40):
        # A socket's path must be short, and pytest's folders are not.
        socket = os.path.join(cleanup.enter_context(tempfile.TemporaryDirectory()), "tmux")
        self._command = [need("tmux"), "-u", "-f", os.devnull, "-S", socket]
        self._size = (columns, rows)
        started = self("new-session", "-dP", "-F", "#D #{pid}", "-x", columns, "-y", rows, "sh", "-c", _IDLE)
        self.caller, pid = started.split()
        cleanup.callback(subprocess.run, [*self._command, "kill-server"], capture_output=True)
        self.env = {"TMUX": f"{socket},{pid},0", "TMUX_PANE": self.caller}

    def __call__(self, *words, check=True):
        command = [*self._command, *map(str, words)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE)
        assert not (check and done.returncode), done.stderr
        return done.stdout.removesuffix("\n")

    def fact(self, name, pane=None):
        return self("display-message", "-p", "-t", pane or self.caller, f"#{{{name}}}")

    def split(self, *flags):
        return self("split-window", "-P", "-F", "#D", *flags, "sh", "-c", _IDLE)

    def window(self, *command):
        return self("new-window", "-P", "-F", "#D", *command)

    def attach(self, **env):
        client = Terminal(self._size[0], self._size[1] + 1)  # And the status line.
        client.interactive([*self._command, "attach"], env=env)
        client.wait_for(CONVERSATION)
        return client

    @property
    def panes(self):
        return self("list-panes", "-a", "-F", "#D").split()

    @property
    def arrangement(self):
        """Layout, focus and zoom."""
        return self("list-windows", "-F", "#{window_active} #{window_layout} #D #{window_zoomed_flag}")

    def text(self, pane):
        return self("capture-pane", "-p", "-t", pane, check=False)

    def wait_for(self, text):
        """The pane that shows it."""
        __tracebackhide__ = True
        return until(
            lambda: next((pane for pane in self.panes if text in self.text(pane)), None),
            lambda: "\n".join(map(self.text, self.panes)),
        )

    def press(self, pane, *keys):
        self("send-keys", "-t", pane, *keys)

    def wait_for_arrangement(self, arrangement):
        __tracebackhide__ = True
        until(lambda: self.arrangement == arrangement, lambda: f"{arrangement}\n{self.arrangement}")
