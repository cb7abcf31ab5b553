"""Ctrl+Z, `fg`, `bg` and `kill`, in a real shell."""

import json
import os
import signal
import sys
from pathlib import Path

import pytest

from tests.process.support import ASKTUI, need, own_processes, stored_text
from tests.process.terminal import ALTERNATE_SCREEN, CTRL_Z, ENTER, MOUSE


def shell(terminal, env=None):
    """Started by another shell: a session's first process group cannot be stopped at all."""
    bash = f"{need('bash')} --norc --noediting -b -i"
    terminal.interactive(["sh", "-c", f"{bash}; exit"], env=env)


@pytest.fixture
def job(terminal, probe):
    """The process id of a dialog with `half` typed into it, as a shell's foreground job."""
    shell(terminal, probe.env())
    terminal.send(f"{ASKTUI} -q Name? > result\n")
    probe.wait_for("rendered")
    terminal.send("half")
    terminal.wait_for_dialog("half")
    return next(pid for pid, command in own_processes().items() if "Name?" in command)


def result(terminal):
    return json.loads(terminal.until(Path("result").read_text))


def finish_after_fg(terminal):
    terminal.send("fg\n")
    terminal.wait_for_dialog("Name?", "half")
    assert {ALTERNATE_SCREEN, MOUSE} <= terminal.modes
    terminal.send(" done", ENTER)
    assert result(terminal)["answers"][0]["custom"] == ["half done"]
    terminal.until(lambda: terminal.restored)


@pytest.mark.parametrize("by", ["key", "signal"])
def test_suspending_gives_the_shell_a_clean_terminal(terminal, job, by):
    terminal.send(CTRL_Z) if by == "key" else os.kill(job, signal.SIGTSTP)
    terminal.wait_for("Stopped")
    assert terminal.restored
    finish_after_fg(terminal)


def test_a_dialog_sent_to_the_background_waits_without_drawing(terminal, job):
    terminal.send(CTRL_Z)
    terminal.wait_for("Stopped")
    terminal.send("bg\n")
    terminal.until(lambda: terminal.text.count("Stopped") == 2)
    assert terminal.restored
    finish_after_fg(terminal)


@pytest.mark.parametrize("first", ["", "bg; wait %1;"], ids=["stopped", "after bg"])
def test_killing_a_suspended_dialog_dismisses_it(terminal, job, first):
    terminal.send(CTRL_Z)
    terminal.wait_for("Stopped")
    terminal.send(f"{first} kill %1\n")
    assert result(terminal)["status"] == "dismissed"
    assert "half" in stored_text()
    assert terminal.restored


def test_a_dialog_stopped_without_warning_redraws_on_fg(terminal, job):
    os.kill(job, signal.SIGSTOP)
    terminal.wait_for("Stopped")
    terminal.send("printf '\\033[2Jwi%s\\n' ped\n")
    terminal.wait_for("wiped")
    finish_after_fg(terminal)


def test_ctrl_z_with_no_shell_to_go_back_to_carries_on(dialog, terminal):
    process = dialog("-q", "Name?")
    terminal.send("half", CTRL_Z)
    terminal.until(lambda: terminal.output.count(b"\x1b[?1049h") == 2)
    terminal.send(" done", ENTER)
    assert process.answer() == ["half done"]


def test_ctrl_z_in_a_command_substitution_does_not_hang_the_shell(terminal):
    shell(terminal)
    # The shell runs it with SIGTSTP ignored, since there would be no job for `fg` to bring back.
    terminal.send(f'name=$({ASKTUI} -q Name? --format value); echo "got $name"\n')
    terminal.wait_for_dialog("Name?")
    terminal.send("half", CTRL_Z)
    terminal.until(lambda: terminal.send(ENTER) or b"got half" in terminal.output)


def test_a_python_host_is_suspended_and_resumed_with_its_dialog(terminal):
    shell(terminal)
    code = "import asktui, json; print(json.dumps(asktui.ask(['Name?']).to_dict()))"
    terminal.send(f'{sys.executable} -c "{code}" > result\n')
    terminal.wait_for_dialog("Name?")
    terminal.send("half", CTRL_Z)
    terminal.wait_for("Stopped")
    assert terminal.restored
    finish_after_fg(terminal)


def test_a_plain_secret_is_still_hidden_after_fg(terminal):
    shell(terminal)
    terminal.send(f"{ASKTUI} -q Token? --secret --via plain > result\n")
    terminal.wait_for("not shown")
    terminal.send(CTRL_Z)
    terminal.wait_for("Stopped")
    terminal.send("fg\n")
    terminal.until(lambda: not terminal.echoes)
    terminal.send("hunter2\n")
    assert result(terminal)["answers"][0]["custom"] == ["hunter2"]
    assert b"hunter" not in terminal.output


def test_a_suspension_starts_the_countdown_again(terminal):
    shell(terminal)
    terminal.send(f"{ASKTUI} -q Ship? -o now --timeout 600 > result\n")
    terminal.until(lambda: b"in 599s" in terminal.output)
    terminal.send(CTRL_Z)
    terminal.wait_for("Stopped")
    before = len(terminal.output)
    terminal.send("fg\n")
    terminal.until(lambda: b"in 600s" in terminal.output[before:])
    terminal.send(ENTER)
    assert result(terminal)["timedOut"] is False
