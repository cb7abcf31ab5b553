import re

import pytest

from tests.process.support import ASKTUI, TWO, start
from tests.process.terminal import CTRL_C

FIRST_QUESTION = b"Which sign-in method?"


def notifications(terminal):
    return re.findall(rb"\x1b\](99?);([^\x07\x1b]*)(?:\x07|\x1b\\)", terminal.output)


def assert_notified(terminal, code):
    terminal.until(lambda: b"Waiting for input" in terminal.output)
    codes, texts = zip(*notifications(terminal), strict=True)
    assert set(codes) == {code}
    assert b"".join(texts).count(FIRST_QUESTION) == 1


@pytest.mark.parametrize(
    ("env", "code"),
    [
        ({"TERM": "xterm-kitty"}, b"99"),
        ({"TERM": "xterm-ghostty"}, b"9"),
        ({"TERM_PROGRAM": "WezTerm"}, b"9"),
        ({"TERM_PROGRAM": "iTerm.app"}, b"9"),
        ({"TERM_PROGRAM": "WarpTerminal"}, b"9"),
    ],
    ids=["kitty", "Ghostty", "WezTerm", "iTerm2", "Warp"],
)
def test_a_known_terminal_is_notified(terminal, env, code):
    terminal.asktui(TWO, env=env | {"PI_ASK_NOTIFY": "1"})
    assert_notified(terminal, code)


@pytest.mark.parametrize(
    ("env", "flags"), [({}, ["--notify"]), ({"TERM": "xterm-kitty"}, [])], ids=["unknown", "not asked for"]
)
def test_otherwise_nothing_is_sent(terminal, env, flags):
    process = terminal.asktui(TWO, *flags, env=env)
    terminal.wait_for("JWT")
    terminal.send(CTRL_C)
    process.result("cancelled")
    assert notifications(terminal) == []


@pytest.mark.parametrize("where", ["own pane", "opened pane"])
def test_a_notification_gets_out_of_tmux(tmux, where):
    client = tmux.attach()
    tmux("set-environment", "-g", "WEZTERM_PANE", "1")
    if where == "own pane":
        tmux.window(ASKTUI, TWO, "--notify")
    else:
        start(TWO, "--notify", env=tmux.env)
    assert_notified(client, b"9")
