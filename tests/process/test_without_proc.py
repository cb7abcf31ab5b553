"""What Linux has and macOS lacks is taken away: /proc, and select.poll."""

import shlex
import socket
import sys

import pytest

from tests.process.support import ASKTUI, ONE, STORAGE, Process, start, stored

DETACH = (
    "import subprocess, sys; print('status', subprocess.run(sys.argv[1:], start_new_session=True).returncode)"
)


@pytest.fixture
def env(probe):
    probe.ask("as on macOS")
    return probe.env_from_the_start()


def test_they_are_really_gone(env):
    program = "import os, select; print(os.path.isdir('/proc/self'), hasattr(select, 'poll'))"
    assert Process([sys.executable, "-c", program], env=env).finish().out == "False False\n"


def test_a_dialog_on_its_own_terminal(terminal, env):
    process = terminal.asktui(ONE, env=env)
    terminal.wait_for(STORAGE)
    terminal.send("1")
    assert (process.answer(), terminal.restored) == (["SQLite"], True)


def test_a_detached_process_leaves_its_parents_terminal_alone(terminal, env):
    terminal.interactive([sys.executable, "-c", DETACH, ASKTUI, ONE], env=env)
    terminal.wait_for("status 3")


def test_an_inbox_names_the_callers_parent(inbox, env):
    terminal, _ = inbox(env=env)
    unnamed = dict.fromkeys(["CLAUDECODE", "GEMINI_CLI", "OPENCODE", "CODEX_THREAD_ID", "PI_CODING_AGENT"])
    Process(["sh", "-c", f"{ASKTUI} {ONE}; exit"], env=env | unnamed)
    terminal.wait_for("From sh in")


@pytest.mark.parametrize("stream", ["pipe", "socket"])
def test_a_dialog_closes_when_nobody_can_read_its_caller(inbox, env, stream):
    terminal, _ = inbox(env=env)
    ours, theirs = socket.socketpair()
    with ours, theirs:
        ours.shutdown(socket.SHUT_WR)  # As Node does, which is no hang-up.
        caller = start(ONE, env=env, **({"stdout": theirs} if stream == "socket" else {}))
        terminal.wait_for_dialog(STORAGE)
        (caller.stdout or ours).close()
        assert caller.finish().code == 143


def test_dev_tty_is_known_for_the_wrappers_own_terminal(terminal, env, tmp_path):
    """With no ioctl to tell them apart, every terminal that is opened by that name has one number."""
    asking = shlex.join([ASKTUI, ONE, "--format", "value"])
    script = f"{asking} </dev/null >answer 2>/dev/null"
    wrapper = terminal.interactive([ASKTUI, "run", "sh", "-c", script], env=env)
    terminal.wait_for(STORAGE)
    assert stored("questions/*.question") == []  # It is not handed to the wrapper.
    terminal.send("1")
    wrapper.finish()
    assert (tmp_path / "answer").read_text() == "sqlite\n"
