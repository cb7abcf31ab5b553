"""The agents under `asktui run`. tmux is only the terminal that is watched: nothing inside can tell."""

import json
import re
from pathlib import Path

from agents import AGENTS
from model import CLOSING_WORDS
from person import DIALOG, STORAGE, expect_pick_and_note, pick_with_a_note
from stage import Stage, until
from twin import Twin, expect_modes, modes_of

# All that the first release's set-up had Codex pass on. People's files still hold this list.
_FIRST_RELEASE = """TMUX TMUX_PANE TMUX_TMPDIR ZELLIJ ZELLIJ_SESSION_NAME ZELLIJ_PANE_ID ZELLIJ_SOCKET_DIR
DISPLAY XAUTHORITY WAYLAND_DISPLAY DBUS_SESSION_BUS_ADDRESS KITTY_LISTEN_ON KITTY_WINDOW_ID WEZTERM_PANE
WEZTERM_UNIX_SOCKET XDG_CONFIG_HOME XDG_RUNTIME_DIR NO_COLOR LC_CTYPE VISUAL EDITOR PI_ASK_TIMEOUT_SECONDS
PI_ASK_NOTIFY PI_OMK_ASK_NOTIFY ASKTUI_TIMEOUT ASKTUI_ON_TIMEOUT ASKTUI_BELL ASKTUI_NOTIFY ASKTUI_GUARD
ASKTUI_MOUSE ASKTUI_TRANSCRIPT ASKTUI_THEME ASKTUI_ASCII ASKTUI_VIA ASKTUI_LAUNCHER ASKTUI_KEYMAP
ASKTUI_STATE_DIR"""


def wrapped(stage: Stage) -> None:
    """Under `asktui run`, the model gets the pick and the note, and the agent its keys and modes back"""
    stage.start_wrapped()
    stage.type("Now:")  # An agent sets some of its modes only once it takes keys.
    before = modes_of(stage)
    _answer(stage)
    expect_modes(stage, before)
    for server in stage.servers():
        assert "tmux" not in json.dumps(server).lower(), server


def wrapped_twin(stage: Stage) -> None:
    """After a question, the screen, scrollback, cursor and modes equal those of a twin with the raw bytes"""
    twin = Twin(stage)
    _answer(stage)
    twin.expect_alike()


def wrapped_first_release(stage: Stage) -> None:
    """A registration by the first release, which does not pass `ASKTUI_RUN` on, finds the wrapper too"""
    config = stage.home / stage.agent.registration
    listed = f"env_vars = {json.dumps(_FIRST_RELEASE.split())}"
    config.write_text(re.sub(r"env_vars = \[[^\]]*\]", listed, config.read_text()))
    stage.start_wrapped()
    _answer(stage)
    assert ["ASKTUI_RUN" in server for server in stage.servers()] == [False]


def wrapped_twice(stage: Stage) -> None:
    """With two terminals open, the second one's question opens in the second"""
    stage.start_wrapped()
    until(stage.servers, "the first terminal's server")
    stage.start_wrapped()
    _answer(stage)


def secret(stage: Stage) -> None:
    """With the default settings, the model gets a secret's file, and never its text"""
    typed = "hunter2-of-the-tea"
    stage.start_wrapped()
    call = stage.have_asktui_called("ask", {"questions": [{"question": "The token?", "secret": True}]})
    stage.see("Kept in a file")
    stage.press(typed, "Enter")
    path = re.search(r"kept in the file (/[\w/.-]+)", stage.result_of(call))
    assert path, call.result
    assert Path(path[1]).read_text() == typed
    stage.see(CLOSING_WORDS)
    stage.submit("and one more turn")
    until(lambda: stage.model.has_heard("and one more turn"), "the next turn")
    assert not stage.model.has_heard(typed)


def _answer(stage: Stage) -> None:
    call = stage.have_asktui_called("ask", STORAGE)
    stage.see(DIALOG)
    assert len(stage.panes()) == 1
    pick_with_a_note(stage)
    expect_pick_and_note(stage, call)
    stage.see(CLOSING_WORDS)
    stage.type("the agent has its keys back")
    assert DIALOG not in stage.screen()


CHECKS = [
    *((name, check) for name in AGENTS for check in (wrapped, wrapped_twin, secret)),
    ("codex", wrapped_first_release),
    ("codex", wrapped_twice),
]
