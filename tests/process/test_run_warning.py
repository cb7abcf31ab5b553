"""`asktui run` says so when its state folder keeps questions from reaching it, and runs the agent anyway."""

import signal
from pathlib import Path

import pytest

from tests.process.support import ASKTUI


@pytest.fixture
def open_folder(tmp_path, monkeypatch):
    folder = tmp_path / "open"
    folder.mkdir()
    folder.chmod(0o777)
    monkeypatch.setenv("ASKTUI_STATE_DIR", str(folder))
    return folder


def run_agent(terminal, script):
    """Its exit code, and the lines on stderr, which the wrapper and the agent share."""
    with open("stderr", "ab") as stderr:
        process = terminal.start([ASKTUI, "run", "sh", "-c", script], stdout=terminal.device, stderr=stderr)
    return process.finish().code, Path("stderr").read_text().splitlines()


@pytest.mark.parametrize(("ending", "code"), [("exit 7", 7), ("kill -TERM $$", -signal.SIGTERM)])
def test_cause_and_cure_come_before_the_agent_and_again_after_it(terminal, open_folder, ending, code):
    status, (before, during, after) = run_agent(terminal, f"echo working >&2; {ending}")
    assert (status, during) == (code, "working")
    assert "questions cannot reach" in before
    assert f"its mode lets others in: run chmod 700 {open_folder}" in before
    assert after == before
    assert terminal.restored


def test_a_folder_that_was_mended_meanwhile_is_not_blamed_again(terminal, open_folder):
    _, (before, last) = run_agent(terminal, 'chmod 700 "$ASKTUI_STATE_DIR"; echo mended >&2')
    assert "cannot be used" in before
    assert last == "mended"


def test_a_usable_folder_gets_no_word(terminal):
    assert run_agent(terminal, "echo working >&2") == (0, ["working"])
