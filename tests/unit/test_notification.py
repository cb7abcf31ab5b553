"""Which terminals get a desktop notification, and what it says."""

import re
from types import SimpleNamespace

import pytest

from asktui._system.terminal.notification import notify
from tests.unit.support import ACTIVE, HOSTILE


@pytest.fixture
def sent(monkeypatch):
    def sent(variables, question="Which\ntea?"):
        for assignment in variables.split():
            monkeypatch.setenv(*assignment.split("="))
        written = []
        notify(SimpleNamespace(write=written.append), question)
        return "".join(written)

    # The terminal that runs the tests may have left these.
    for name in (
        "KITTY_WINDOW_ID",
        "GHOSTTY_RESOURCES_DIR",
        "WEZTERM_PANE",
        "ITERM_SESSION_ID",
        "WARP_IS_LOCAL_SHELL_SESSION",
    ):
        monkeypatch.delenv(name, raising=False)
    return sent


@pytest.mark.parametrize("variables", ["TERM=xterm-kitty", "KITTY_WINDOW_ID=1"])
def test_kitty_gets_osc_99_with_a_title_and_a_body(sent, variables):
    pattern = r"\x1b]99;(i=\w+):d=0;Which tea\?\x1b\\\x1b]99;\1:p=body;Waiting for input\x1b\\"
    assert re.fullmatch(pattern, sent(variables))


@pytest.mark.parametrize(
    "variables",
    [
        "TERM=xterm-ghostty",
        "TERM_PROGRAM=WezTerm",
        "TERM_PROGRAM=iTerm.app",
        "TERM_PROGRAM=WarpTerminal",
        "LC_TERMINAL=iTerm2",
    ],
)
def test_the_others_get_osc_9(sent, variables):
    assert re.fullmatch(r"\x1b]9;Which tea\?\W+Waiting for input\x1b\\", sent(variables))


@pytest.mark.parametrize(
    "variables", ["", "TERM_PROGRAM=Apple_Terminal", "TERM_PROGRAM=vscode KITTY_WINDOW_ID=1"]
)
def test_an_unknown_terminal_gets_none(sent, variables):
    assert sent(variables) == ""


@pytest.mark.parametrize("variables", ["TERM=xterm-kitty", "TERM_PROGRAM=WezTerm"])
def test_a_question_cannot_break_out_of_the_sequence(sent, variables):
    payloads = re.sub(r"\x1b]99?;|\x1b\\", "", sent(variables, HOSTILE + "\x9c" + "x" * 9000))
    assert not ACTIVE.search(payloads)
    assert 100 < len(payloads) < 300


def test_a_question_cannot_pass_for_another_osc_9_command(sent):
    assert sent("TERM_PROGRAM=WezTerm", "4;1;50").count(";") == 1


@pytest.mark.parametrize("question", ["5 tests fail", "12 files changed"])
def test_ghostty_does_not_take_a_number_for_a_command(sent, question):
    """Its parser looks only at the first characters, and needs no semicolon after 5 or 12."""
    assert re.match(rf"\x1b]9;\D+{question}", sent("TERM=xterm-ghostty", question))
