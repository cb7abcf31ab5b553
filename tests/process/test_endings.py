"""However it ends: the right status, a restored terminal, no traceback and no process left."""

import json
import os
import resource
import subprocess

import pytest

from tests.process.support import (
    ASKTUI,
    ENDING_SIGNALS,
    ONE,
    STORAGE,
    Process,
    need,
    own_processes,
    start,
    state_dir,
    stored,
    stored_text,
    until,
)
from tests.process.terminal import ALTERNATE_SCREEN, BRACKETED_PASTE, CTRL_C, DOWN, ENTER, MOUSE

# Moments of start-up, by what is being imported: the command's code, the dialog's, and the key decoder.
MOMENTS = ["asktui._doors.cli.dispatch", "asktui._frontends.full_screen", "prompt_toolkit"]


@pytest.mark.parametrize(("name", "status"), ENDING_SIGNALS.items())
def test_a_signal(dialog, terminal, name, status):
    process = dialog(ONE)
    assert {ALTERNATE_SCREEN, BRACKETED_PASTE, MOUSE, "kitty keys", "modifyOtherKeys"} <= terminal.modes
    process.signal(name)
    assert process.result(status)["answers"] == []
    assert terminal.restored
    assert own_processes() == {}


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_during_start_up(terminal, probe, moment, name):
    process = terminal.asktui(ONE, env=probe.env(hold=moment))
    probe.wait_for("held")
    process.signal(name)
    probe.ask("release")
    process.result(ENDING_SIGNALS[name])
    assert terminal.restored


@pytest.mark.parametrize("moment", ["asktui._model.result.result", "asktui._system.terminal.interrupts"])
def test_ctrl_c_during_the_very_first_imports_leaves_no_traceback(terminal, probe, moment):
    process = terminal.asktui(ONE, env=probe.env(hold=moment))
    probe.wait_for("held")
    terminal.send(CTRL_C)
    terminal.wait_for("^C")
    probe.ask("release")
    assert process.finish().code in (130, -2)  # A shell reports both as 130.


def test_a_burst_of_signals_gives_one_result(dialog, terminal):
    process = dialog(ONE)
    until(lambda: [process.signal(name) for name in ("SIGTERM", "SIGHUP")] and process.poll() is not None)
    process.result("dismissed")
    assert terminal.restored


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_while_the_request_is_awaited(name):
    process = start(stdin=subprocess.PIPE)
    process.stdin.write(b" " * 200_000)  # More than a pipe holds, so it is reading by now.
    process.signal(name)
    process.wait(30)
    process.result(ENDING_SIGNALS[name])


def test_a_closed_terminal_dismisses_and_keeps_the_typing(dialog, terminal):
    process = dialog("-q", "Name?")
    terminal.send("half")
    terminal.wait_for("half")
    terminal.hang_up()
    process.result("dismissed")
    assert "half" in stored_text()


def test_a_closed_terminal_that_sends_no_signal(terminal):
    process = start(ONE, stdin=terminal.device)
    terminal.wait_for(STORAGE)
    terminal.hang_up()
    process.result("dismissed")


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_terminal_closed_during_start_up(terminal, probe, moment):
    process = terminal.asktui(ONE, env=probe.env(hold=moment))
    probe.wait_for("held")
    terminal.hang_up()
    probe.ask("release")
    process.result("dismissed")


def test_the_dialog_closes_when_nobody_reads_stdout(dialog, terminal):
    process = dialog("-q", "Name?")
    terminal.send("half")
    terminal.wait_for("half")
    process.stdout.close()
    assert process.finish().code == 143
    assert terminal.restored
    assert "half" in stored_text()


def test_a_stdout_that_was_never_open(terminal):
    assert terminal.start(["sh", "-c", 'exec "$@" >&-', "sh", ASKTUI, ONE]).finish().code == 143
    assert terminal.restored


def test_closed_stdin_and_stderr_do_no_harm(terminal):
    process = terminal.start(["sh", "-c", 'exec "$@" <&- 2>&-', "sh", ASKTUI, ONE], env={"ASKTUI_BELL": "?"})
    terminal.wait_for(STORAGE)
    terminal.send("1")
    assert process.answer() == ["SQLite"]


def test_an_answer_that_cannot_be_written_is_an_error_and_stays_as_a_draft(terminal):
    if not os.path.exists("/dev/full"):
        pytest.skip("needs /dev/full")
    with open("/dev/full", "wb") as full:
        process = terminal.asktui("-q", "Name?", stdout=full)
    terminal.wait_for("Name?")
    terminal.send("precious", ENTER)
    code, _, err = process.finish()
    assert (code, "could not be written" in err) == (1, True)
    assert "precious" in stored_text()


# No file may grow, which is a full disk as far as asktui can tell, and holds for root too.
ON_A_FULL_DISK = ["sh", "-c", 'ulimit -f 0; PYTHONDONTWRITEBYTECODE=1 exec "$@"', "sh", ASKTUI]


def test_a_full_state_folder_warns_and_still_asks(terminal):
    process = terminal.start([*ON_A_FULL_DISK, "-q", "Name?"])
    terminal.wait_for("Name?")
    terminal.send("half")
    terminal.wait_for("No draft is kept")
    terminal.send(ENTER)
    result = process.result()
    assert (result["answers"][0]["custom"], len(result["warnings"])) == (["half"], 1)
    assert stored("drafts/*") == []


def test_a_full_state_folder_makes_the_inbox_unavailable():
    assert str(state_dir()) in Process([*ON_A_FULL_DISK, ONE, "--via", "inbox"]).result("unavailable")["text"]
    assert stored("questions/*") == []


def test_a_read_only_state_folder_warns_and_still_asks(terminal):
    state_dir().mkdir(0o500)
    as_a_user = [need("setpriv"), "--bounding-set", "-dac_override"] if os.getuid() == 0 else []
    process = terminal.start([*as_a_user, ASKTUI, ONE])
    terminal.wait_for(STORAGE, "No draft is kept")
    terminal.send(ENTER)
    assert str(state_dir()) in process.result()["warnings"][0]


def test_a_working_folder_that_is_gone(terminal, tmp_path):
    (tmp_path / "gone").mkdir()
    process = terminal.start(["sh", "-c", 'cd gone; rmdir ../gone; exec "$@"', "sh", ASKTUI, ONE])
    terminal.wait_for(STORAGE)
    terminal.send("1")
    assert process.answer() == ["SQLite"]


def test_a_crash_in_drawing_is_an_error_and_keeps_the_typing(dialog, terminal, probe):
    process = dialog("-q", "Name?")
    terminal.send("half")
    terminal.wait_for("half")
    probe.ask("crash")
    terminal.send("way")
    assert "a planted fault" in process.result("error")["text"]
    assert terminal.restored
    assert "halfw" in stored_text()


def test_a_crash_in_the_first_frame(terminal, probe):
    probe.ask("crash")
    terminal.asktui(ONE, env=probe.env()).result("error")
    assert terminal.restored


def test_a_broken_prompt_toolkit_is_an_error(terminal, tmp_path):
    (tmp_path / "prompt_toolkit.py").write_text("raise ImportError('half installed')")
    result = terminal.asktui(ONE, env={"PYTHONPATH": str(tmp_path)}).result("error")
    assert "half installed" in result["text"]
    assert terminal.restored


@pytest.mark.parametrize("arguments", [[], ["check"], ["--via", "stdio"], ["/dev/zero"]], ids=str)
def test_endless_input_is_refused_in_bounded_memory(arguments):
    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (100 << 20, 100 << 20))

    with open("/dev/zero", "rb") as endless:
        assert "8 MiB" in start(*arguments, stdin=endless, preexec_fn=limit).result("invalid")["text"]


def test_keys_after_the_answer_do_not_reach_the_shell(terminal):
    process = terminal.start(
        ["sh", "-c", '"$@"; echo ready >&0; read line; echo "[$line]"', "sh", ASKTUI, ONE]
    )
    terminal.wait_for(STORAGE)
    terminal.send(ENTER, DOWN, ENTER)
    terminal.wait_for("ready")
    terminal.send("typed\n")
    answer, line = process.finish().out.splitlines()
    assert (json.loads(answer)["status"], line) == ("answered", "[typed]")
