"""The commands around asking."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import jsonschema
import pytest

import asktui
from tests.process.support import ONE, STORAGE, THREE, Process, need, run, start, stored, write_config
from tests.process.terminal import CTRL_C, ENTER, TAB, Terminal

COMMANDS = "demo check schema keys configure replay inbox wait mcp hook setup doctor"


def test_help_names_every_command_and_has_examples():
    code, out, _ = run("--help")
    assert code == 0
    assert [name for name in COMMANDS.split() if f"\n  {name} " not in out] == []
    assert "asktui -q" in out.partition("examples")[2]


@pytest.mark.parametrize("command", ["replay", "wait", "inbox", "setup"])
def test_a_command_has_help_of_its_own(command):
    code, out, _ = run(command, "--help")
    assert (code, out.split()[:3]) == (0, ["usage:", "asktui", command])


def test_no_request_on_a_terminal_prints_help_instead_of_waiting(terminal):
    code, out, _ = terminal.asktui().finish()
    assert (code, out) == (2, run("--help").out)


def test_version():
    assert run("--version") == (0, f"asktui {asktui.__version__}\n", "")


def test_the_demo_can_be_answered(terminal):
    process = terminal.asktui("demo")
    terminal.wait_for("Submit")
    terminal.send(ENTER, "1", ENTER, "orders", ENTER, ENTER)
    assert {answer["state"] for answer in process.result()["answers"]} == {"answered"}


def test_check_prints_a_canonical_request_that_fits_the_schema(terminal):
    loose = '{"prompt": "Tea?", "choices": ["Mint", "Sage (Recommended)",], "multiSelect": "true"}'
    code, out, _ = terminal.asktui("check", loose).finish()
    (question,) = json.loads(out)["questions"]
    assert (code, question["question"], question["multi"], question["recommended"]) == (0, "Tea?", True, [1])
    assert terminal.output == b""
    assert run("check", feed=out.encode()).out == out
    jsonschema.validate(json.loads(out), json.loads(run("schema").out))


def test_check_gives_a_bad_request_the_invalid_result():
    assert "questions" in start("check", '{"questions": []}').result("invalid")["text"]


def test_the_keys_in_force_are_printed_and_used(terminal):
    write_config("keymap.toml", '[dialog]\ndown = "s"\nconfirm = "Ctrl-S"\n')
    assert tomllib.loads(run("keys").out)["dialog"]["confirm"] == ["ctrl+s"]
    assert run("keys", "--check").code == 0
    process = terminal.asktui(ONE)
    terminal.wait_for("ctrl+s Select")
    terminal.send("s", "\x13")
    assert process.answer() == ["Redis"]


def test_keys_check_reports_a_fault_with_its_cure():
    path = write_config("keymap.toml", '[dialog]\ntogle = "t"\n')
    code, out, err = run("keys", "--check")
    assert (code, out) == (2, "")
    assert str(path) in err
    assert "toggle" in err


@pytest.mark.parametrize(
    ("shell", "load"),
    [
        (["bash", "--norc", "-i"], "source ./script"),
        (["zsh", "-f", "-i"], "cp script _asktui; fpath+=$PWD; autoload compinit; compinit -u -D"),
        (["fish", "--no-config", "-i"], "source ./script"),
    ],
    ids=["bash", "zsh", "fish"],
)
def test_completion_works_in_the_shell(terminal, shell, load):
    need(shell[0])
    Path("script").write_text(run("completion", shell[0]).out)
    terminal.interactive(shell, env={"TERM": "dumb"})
    terminal.send(f"{load}; echo 'loa'ded\n")
    terminal.wait_for("loaded")
    terminal.send("asktui repl", TAB, "--fra", TAB)
    terminal.wait_for("asktui replay --frames")


def configure(terminal, *keys):
    process = terminal.asktui("configure")
    terminal.wait_for("Timeout")
    terminal.send(*keys)
    return process


SUBMIT = "\x1b[Z" * 3 + ENTER  # Back from the third tab, and round to the last.


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_configure_changes_one_value_and_keeps_the_rest_of_the_file(newline):
    before = '# mine\nOn_Timeout = "pick"  # why\nfuture = 1\n\n[plugin]\nx = 2\n'.replace("\n", newline)
    path = write_config("config.toml", before)
    assert configure(Terminal(100, 30), TAB, "2", SUBMIT).finish().code == 0
    assert path.read_bytes().decode() == before.replace('"pick"', '"fail"')
    assert os.listdir(path.parent) == ["config.toml"]


def test_configure_asks_again_for_a_bad_value_and_creates_the_file(terminal):
    process = configure(terminal, "o", "soon", ENTER, TAB, SUBMIT)
    terminal.wait_for("not a number")
    terminal.send("o", "45", ENTER)
    assert process.finish().code == 0
    assert tomllib.loads(Path("config/asktui/config.toml").read_text()) == {"timeout": 45}


def test_a_cancelled_configure_saves_nothing(terminal):
    path = write_config("config.toml", "bell = true\n")
    assert configure(terminal, "2", "2", CTRL_C).finish().code == 130
    assert path.read_text() == "bell = true\n"


def test_configure_refuses_a_file_that_it_cannot_parse(terminal):
    path = write_config("config.toml", "bell = = true\n")
    code, _, err = terminal.asktui("configure").finish()
    assert (code, path.read_text()) == (2, "bell = = true\n")
    assert str(path) in err


def verdicts(report):
    return dict(re.findall(r"^(tty|tmux|zellij|launcher|inbox) +(yes|no|could)", report, re.MULTILINE))


def test_doctor_names_the_route_and_makes_a_round_trip(tmux):
    process = start("doctor", env=tmux.env)
    tmux.press(tmux.wait_for("Can you see this?"), "Enter")
    code, out, _ = process.finish()
    assert verdicts(out) == {"tty": "no", "tmux": "yes", "zellij": "no", "launcher": "no", "inbox": "no"}
    assert (code, "the answer came back" in out) == (0, True)


def test_doctor_with_no_route_says_how_to_get_one():
    code, out, _ = run("doctor")
    assert (code, set(verdicts(out).values())) == (3, {"no"})
    assert "asktui inbox" in out


def hook_event(tool="AskUserQuestion", request=None):
    request = json.loads(Path(ONE).read_text()) if request is None else request
    return json.dumps({"tool_name": tool, "tool_input": request}).encode()


@pytest.mark.parametrize(
    ("flags", "keys", "decision", "said"),
    [
        ([], "1", "allow", f'"{STORAGE}": "SQLite"'),
        ([], CTRL_C, "deny", "cancelled"),
        ([], "G\r", "deny", "chat"),
        (["--timeout", "0.1", "--on-timeout", "fail"], "", "deny", "in time"),
    ],
    ids=["answered", "cancelled", "chat", "timeout"],
)
def test_the_hook_decides(terminal, flags, keys, decision, said):
    process = terminal.asktui("hook", "claude", *flags, stdin=subprocess.PIPE)
    process.stdin.write(hook_event())
    process.stdin.close()
    terminal.wait_for(STORAGE)
    terminal.send(keys)
    code, out, _ = process.finish()
    assert (code, json.loads(out)["hookSpecificOutput"]["permissionDecision"]) == (0, decision)
    assert said in out


@pytest.mark.parametrize(
    "event",
    [hook_event(), hook_event("Bash"), hook_event(request={}), b"not json", b""],
    ids=["no route", "another tool", "bad request", "not json", "empty"],
)
def test_a_hook_that_cannot_ask_leaves_the_question_to_claude(event):
    status, printed, _ = run("hook", "claude", feed=event)
    assert status == 0
    assert set(json.loads(printed or "{}")) <= {"systemMessage"}


def test_replay_needs_no_terminal_and_gives_the_same_bytes_each_time():
    script = "down enter resize:60x20 click:Redis o 'type:by post' enter wait:600"
    for name in "ab":
        files = ["--cast", f"{name}.cast", "--frames", f"{name}.txt"]
        result = start("replay", THREE, "--keys", script, "--timeout", "500", *files).result()
        assert (result["replayed"], result["timedOut"]) == (True, True)
        assert result["text"].splitlines()[1:3] == ["auth: Cookies", "storage: Redis"]
    assert Path("a.cast").read_bytes() == Path("b.cast").read_bytes()
    assert "by post" in Path("a.txt").read_text()
    header = json.loads(Path("a.cast").read_text().splitlines()[0])
    assert (header["version"], "timestamp" in header) == (2, False)


def test_a_script_that_leaves_the_dialog_open_shows_the_screen_and_keeps_no_draft():
    process = start("replay", ONE, "--keys", "o type:unfinished wait:5")
    process.result("dismissed")
    assert "unfinished" in process.outcome.err
    assert stored("drafts/*") == []


@pytest.mark.parametrize("word", ["dwon", "wait:soon", "click:Oracle", "resize:big"])
def test_a_bad_word_in_a_script_is_named(word):
    assert word.rpartition(":")[2] in start("replay", ONE, "--keys", word).result("invalid")["text"]


def test_native_windows_imports_and_is_pointed_to_wsl():
    pretend = """
import json, runpy, shutil, socket, subprocess, sys
sys.platform = "win32"
sys.modules.update(termios=None, fcntl=None, tty=None, pty=None, pwd=None)
import asktui
print(asktui.ask({"question": "Tea?"}).text, file=sys.stderr)
print("and the command:", file=sys.stderr)
runpy.run_module("asktui", run_name="__main__")
"""
    process = Process([sys.executable, "-c", pretend, ONE])
    assert "WSL" in process.result("unavailable")["text"]
    assert "WSL" in process.outcome.err.partition("and the command:")[0]


@pytest.mark.parametrize(
    "words", ["--no-bell replay -q Q -o replay --keys enter", "-o replay --keys enter -q Q replay"]
)
def test_a_flags_value_is_never_taken_for_the_command(words):
    assert start(*words.split()).answer() == ["replay"]


def test_doctor_takes_the_route_that_it_names_when_plain_is_a_standing_setting(inbox):
    write_config("config.toml", 'via = "plain"')
    terminal, _ = inbox()
    doctor = start("doctor")
    terminal.wait_for("Can you see this?")
    terminal.send("1\n")
    assert "inbox     yes: questions open here" in doctor.finish().out
