"""`theme = "auto"` asks the terminal for its background."""

import os
import select
import threading
import tty

import pytest

from asktui._system.terminal.background import Background
from asktui._system.terminal.device import Terminal
from asktui._ui.view.theme import Theme
from tests.process.support import ONE, PATIENCE, start, until
from tests.process.terminal import ENTER
from tests.process.wrapped import Agent

QUERY, ATTRIBUTES = b"\x1b]11;?", "\x1b[?62;22c"
WHITE, BLACK = "\x1b]11;rgb:ffff/ffff/ffff\x1b\\", "\x1b]11;rgb:1e/1e/2e\a"
COLOURS = {"TERM": "xterm-256color", "COLORTERM": None, "COLORFGBG": None, "NO_COLOR": None}


@pytest.fixture(autouse=True)
def replies_are_the_tests_own(terminal):
    terminal.answers = False


def wait_for_theme(terminal, name):
    colour = Theme(name, 8).sequence("current").removeprefix("\x1b[0;1;").encode()
    terminal.until(lambda: colour in terminal.output)


@pytest.mark.parametrize(("reply", "name"), [(WHITE, "light"), (BLACK, "dark")], ids=["light", "dark"])
def test_the_first_frame_does_not_wait_and_the_reply_sets_the_theme(terminal, reply, name):
    process = terminal.asktui("-q", "Tea?", "-o", "Mint", env=COLOURS)
    terminal.wait_for("Mint")
    assert QUERY in terminal.output
    terminal.send(reply, ATTRIBUTES)
    wait_for_theme(terminal, name)
    terminal.send(ENTER)
    assert process.answer() == ["Mint"]


@pytest.mark.parametrize("env", [{"ASKTUI_THEME": "dark"}, {"TERM": "linux"}])
def test_it_does_not_always_ask(terminal, env):
    terminal.asktui(ONE, env=COLOURS | env)
    terminal.wait_for("Redis")
    assert QUERY not in terminal.output


def test_a_reply_that_comes_after_the_end_is_taken_before_the_shell_has_the_terminal():
    master, device = os.openpty()
    with open(master, "r+b", 0) as outside, open(device, "rb", 0) as shell:
        tty.setraw(device)
        background = Background(Terminal(device))
        background.ask(PATIENCE)
        outside.write(WHITE[:9].encode())
        leaving = threading.Thread(target=background.settle)
        leaving.start()
        until(lambda: not select.select([shell], [], [], 0)[0])
        outside.write((WHITE[9:] + ATTRIBUTES).encode())
        leaving.join()
        outside.write(b"next")
        assert shell.read(100) == b"next"


def test_in_a_tmux_pane(tmux):
    tmux("set-option", "-g", "window-style", "bg=#ffffff")
    start(ONE, env=tmux.env)
    pane = tmux.wait_for("Redis")
    light = [Theme("light", depth).sequence("current")[6:] for depth in (4, 8, 24)]
    until(lambda: any(colour in tmux("capture-pane", "-pe", "-t", pane) for colour in light))


def test_under_run_the_dialog_and_the_agent_each_get_their_own_reply(terminal):
    agent = Agent()
    terminal.interactive(agent.command, env=COLOURS)
    agent.wait_for_start().ask(ONE, env=COLOURS)
    terminal.until(lambda: QUERY in terminal.output)
    agent.say("\x1b]11;?\a\x1b[c")
    terminal.until(lambda: terminal.output.count(QUERY) == 2)
    terminal.send(WHITE, WHITE, ATTRIBUTES)
    wait_for_theme(terminal, "light")
    until(lambda: agent.heard.endswith(ATTRIBUTES.encode()))
    assert agent.heard == (WHITE + ATTRIBUTES).encode()


def test_under_run_a_reply_that_outlives_its_dialog_does_not_reach_the_agent(terminal):
    agent = Agent()
    terminal.interactive(agent.command, env=COLOURS)
    caller = agent.wait_for_start().ask(ONE, env=COLOURS)
    terminal.wait_for("Redis")
    terminal.send(ENTER)
    caller.result()
    terminal.until(lambda: "Redis" not in terminal.text)
    terminal.send(WHITE, "next")
    until(lambda: agent.heard.endswith(b"next"))
    assert agent.heard == b"next"
