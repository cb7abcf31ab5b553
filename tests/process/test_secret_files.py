"""A secret goes through every route, ending, format and recording, and is then only in its file."""

import json
import os
import shlex
import sys
from pathlib import Path

import pytest

from asktui._model.result.result import FORMATS
from tests.process.support import (
    ASKTUI,
    Process,
    post,
    run,
    start,
    state_dir,
    stored,
    until,
    write_script,
)
from tests.process.terminal import CTRL_C, ENTER
from tests.process.test_host_mode import Host

SECRET = "sw0rd fish"
QUESTIONS = [{"question": "Token?", "secretFile": True}, {"question": "Then?", "options": ["go"]}]
REQUEST = json.dumps(QUESTIONS)
SCRIPT = f"'type:{SECRET}' enter 1"


def assert_only_in_its_file(*outputs, files=1):
    """Every file that the test's processes can write lies under its own folder."""
    holding = [
        path for path in Path.cwd().rglob("*") if path.is_file() and SECRET.encode() in path.read_bytes()
    ]
    assert [(path.parent, path.read_text(), path.stat().st_mode & 0o777) for path in holding] == [
        (state_dir() / "secrets", SECRET, 0o600)
    ] * files
    assert SECRET not in repr(outputs)
    assert all(str(path) in repr(outputs) for path in holding)


@pytest.fixture(params=["tty", "tmux", "inbox", "run", "launcher"])
def shown(request, terminal, inbox, tmp_path):
    """Gives the terminal that shows the request, and a function for what its caller printed."""

    def show(*flags):
        command = f"{shlex.join([ASKTUI, REQUEST, *flags])} </dev/null >out 2>&1; touch done"
        person = terminal
        if request.param == "tty":
            terminal.start(["sh", "-c", command])
        elif request.param == "run":
            terminal.interactive([ASKTUI, "run", "sh", "-c", f"setsid -w sh -c {shlex.quote(command)}; cat"])
        elif request.param == "inbox":
            person, _ = inbox()
            Process(["sh", "-c", command])
        else:
            tmux = request.getfixturevalue("tmux")
            person, env = tmux.attach(), tmux.env
            if request.param == "launcher":  # zellij, kitty and WezTerm start this same pane.
                opener = f'exec tmux -S {env["TMUX"].split(",")[0]} new-window "$@"'
                env = {"ASKTUI_LAUNCHER": write_script(tmp_path / "launch", opener)}
            Process(["sh", "-c", command], env=env)
        person.wait_for("Token?", "Kept in a file")
        return person, lambda: until(Path("done").exists) and Path("out").read_text()

    return show


@pytest.mark.parametrize(
    ("keys", "status", "files"),
    [
        (ENTER + "1", "answered", 1),
        (ENTER + "\x05why" + ENTER, "chat", 1),
        ("\x18e" + ENTER, "chat", 0),
        (ENTER + CTRL_C, "cancelled", 0),
    ],
    ids=["answered", "chat", "chat unconfirmed", "cancelled"],
)
def test_on_every_route(shown, keys, status, files):
    person, printed = shown("--transcript-field")
    person.send(SECRET, keys)
    assert json.loads(printed())["status"] == status
    until(lambda: "Token?" in run("history").out)
    assert_only_in_its_file(printed(), person.output, run("history").out, files=files)


@pytest.mark.parametrize(
    ("flags", "status", "files"), [([], "answered", 1), (["--on-timeout", "fail"], "timeout", 0)]
)
def test_at_zero(terminal, flags, status, files):
    caller = terminal.asktui(REQUEST, "--timeout", "1", *flags)
    terminal.wait_for("Token?")
    terminal.send(SECRET, ENTER)
    assert_only_in_its_file(caller.result(status), terminal.output, files=files)


@pytest.mark.parametrize("keys", ["", ENTER])
def test_when_it_is_dismissed(dialog, terminal, keys):
    caller = dialog(REQUEST)
    terminal.send(SECRET, keys)
    terminal.wait_for("go" if keys else "*" * len(SECRET))
    caller.signal("SIGTERM")
    assert_only_in_its_file(caller.result("dismissed"), terminal.output, files=0)


def test_in_plain_lines(terminal):
    caller = terminal.asktui(json.dumps(QUESTIONS[0]), "--via", "plain")
    terminal.wait_for("Kept in a file", ">")
    terminal.send(SECRET, ENTER)
    assert_only_in_its_file(caller.result(), terminal.output)


def test_through_a_host_and_while_its_ticket_waits():
    ticket = start(REQUEST, "--via", "inbox", "--max-wait", "0").result("pending")["ticket"]
    host = Host("inbox")
    host.type(SECRET)
    host.choose("option")
    ended = host.read()
    assert_only_in_its_file(ended, stored("questions/*.result")[0].read_text())
    assert_only_in_its_file(start("wait", ticket).result())


@pytest.mark.parametrize("name", FORMATS)
def test_in_every_format_and_recording(name):
    outcome = run(
        "replay", REQUEST, "--keys", SCRIPT, "--format", name, "--frames", "frames", "--cast", "cast"
    )
    assert_only_in_its_file(outcome)


def test_from_python_with_a_scripted_person(tmp_path):
    (script := tmp_path / "script").write_text(SCRIPT)
    env = {"ASKTUI_SCRIPT": str(script), "ASKTUI_FRAMES": "frames", "ASKTUI_CAST": "cast"}
    outcome = Process(
        [sys.executable, "-c", f"import asktui; print(asktui.ask({QUESTIONS}))"], env=env
    ).finish()
    script.unlink()
    assert_only_in_its_file(outcome)


def test_the_setting_does_it_for_every_secret_from_either_side(inbox):
    terminal, _ = inbox("--secret-files")
    caller = post("-q", "Token?", "--secret", "--no-secret-files")
    terminal.wait_for_dialog("Kept in a file")
    terminal.send(SECRET, ENTER)
    assert_only_in_its_file(caller.result())


def test_without_it_the_dialog_says_so_and_only_the_result_has_the_secret(dialog, terminal):
    caller = dialog("-q", "Token?", "--secret")
    terminal.wait_for("Sent as it is to the program that asks.")
    terminal.send(SECRET, ENTER)
    assert caller.answer() == [SECRET]
    assert_only_in_its_file(terminal.output, run("history").out, files=0)


@pytest.mark.parametrize("strip", ["", "env -u ASKTUI_RUN"], ids=["by its variable", "by descent"])
@pytest.mark.parametrize(("format_", "files"), [("json", 1), ("value", 0)])
def test_whatever_runs_under_asktui_run_counts_as_an_agent(terminal, strip, format_, files):
    command = f"{strip} {ASKTUI} -q Token? --secret --format {format_} </dev/null >&3"
    os.mkfifo("out")
    printed = Process(["cat", "out"])
    terminal.interactive([ASKTUI, "run", "sh", "-c", f"setsid -w sh -c {shlex.quote(command)} 3>out; cat"])
    terminal.wait_for("Token?", "Kept in a file" if files else "Sent as it is")
    terminal.send(SECRET, ENTER)
    out = printed.finish().out
    assert (SECRET in out, len(stored("secrets/*"))) == (not files, files)


def test_a_file_that_cannot_be_written_sends_nothing(dialog, terminal):
    caller = dialog(json.dumps(QUESTIONS[0]))
    (state_dir() / "secrets").touch()
    terminal.send(SECRET, ENTER)
    terminal.wait_for("Not sent")
    (state_dir() / "secrets").unlink()
    terminal.send(ENTER)
    assert_only_in_its_file(caller.result())


def test_the_file_goes_after_a_day():
    path = run("replay", REQUEST, "--keys", SCRIPT, "--format", "value").out.split("\n")[0]
    run("status")
    os.utime(path, (0, 0))
    run("status")
    assert not Path(path).exists()


def test_an_asktui_that_would_send_it_refuses_the_question():
    post(REQUEST, "--via", "inbox")
    (path,) = stored("questions/*.question")
    assert json.loads(path.read_text())["version"] > 1
