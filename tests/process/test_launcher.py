"""A command of the person's that opens a terminal."""

import json
import os
import subprocess

import pytest

from tests.process.support import (
    ONE,
    STORAGE,
    need,
    own_processes,
    start,
    stored,
    until,
    write_config,
    write_script,
)


def xterms():
    return [pid for pid, command in own_processes().items() if "xterm" in command.partition(" ")[0]]


def test_xterm_takes_real_keys_and_closes(display, probe):
    xdotool = need("xdotool")
    write_config("config.toml", f'launcher = ["{need("xterm")}", "-geometry", "80x24+0+0", "-e"]')
    caller = start("-q", "Name?", env=probe.env())
    probe.wait_for("rendered")
    # With no window manager, keys go to the window under the pointer.
    subprocess.run([xdotool, "search", "--sync", "--onlyvisible", "--class", "xterm"], check=True, timeout=30)
    keys = ["A", "b", "space", "x", "ctrl+w", "question", "shift+Return", "c", "Return"]
    subprocess.run([xdotool, "mousemove", "50", "50", "key", *keys], check=True)
    assert caller.answer() == ["Ab ?\nc"]
    until(lambda: not xterms())


def test_a_closed_window_is_dismissed(display, probe):
    caller = start(ONE, "--launcher", f"{need('xterm')} -e", env=probe.env())
    probe.wait_for("rendered")
    os.kill(*xterms(), 9)
    caller.result("dismissed")


def test_a_window_is_titled_with_the_agent_and_the_project(display, probe, tmp_path):
    (project := tmp_path / "tea \x1b]2;shop\x07").mkdir()
    flags = ["--launcher", f"{need('xterm')} -e"]
    start(ONE, *flags, env=probe.env() | {"ASKTUI_AGENT": "Codex"}, cwd=project)
    probe.wait_for("rendered")
    command = [need("xdotool"), "search", "--class", "xterm", "getwindowname"]
    title = "asktui: Codex in tea ␛]2;shop␇\n"
    until(lambda: subprocess.run(command, capture_output=True, encoding="utf-8").stdout == title)


def test_a_word_with_braces_gets_the_command_quoted_for_a_shell(tmux, tmp_path):
    socket = tmux.env["TMUX"].split(",")[0]
    launcher = json.dumps(
        ["tmux", "-S", socket, "new-window", "sh", "-c", 'echo $# >"$0"; exec {}', f"{tmp_path}/n"]
    )
    caller = start(ONE, "--launcher", launcher, "--state-dir", tmp_path / "it's a $(folder); {}")
    tmux.press(tmux.wait_for(STORAGE), "1")
    assert caller.answer() == ["SQLite"]
    assert (tmp_path / "n").read_text() == "0\n"


def test_a_launcher_may_return_at_once(tmux):
    socket = tmux.env["TMUX"].split(",")[0]
    caller = start(ONE, "--launcher", f"tmux -S {socket} new-window")
    tmux.press(tmux.wait_for(STORAGE), "1")
    assert caller.answer() == ["SQLite"]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (None, "cannot be run"),
        ("echo noise; exit 7", "status 7"),
        ('exec "$@"', "launcher: "),
        ("exit 0", "never started"),
        ("exec sleep 600", "never started"),
    ],
    ids=["missing", "fails", "gives no terminal", "does nothing", "hangs"],
)
def test_a_launcher_that_shows_nothing_is_unavailable_and_never_a_countdowns_pick(tmp_path, body, reason):
    launcher = write_script(tmp_path / "launcher", body) if body else "no-such-terminal"
    assert reason in start(ONE, "--launcher", launcher, "--timeout", "0.1").result("unavailable")["text"]
    assert stored("questions/*.question") == []
    until(lambda: not own_processes())


def test_a_caller_withdrawn_while_its_launcher_hangs_leaves_nothing(tmp_path):
    caller = start(ONE, "--launcher", write_script(tmp_path / "launcher", "touch started; exec sleep 600"))
    until((tmp_path / "started").exists)
    caller.signal("SIGTERM")
    caller.result("dismissed")
    assert stored("questions/*.question") == []
    until(lambda: not own_processes())


def test_routes_that_fail_give_way_to_the_inbox(inbox, tmp_path):
    terminal, _ = inbox()
    caller = start(ONE, "--launcher", "false", env={"TMUX": f"{tmp_path}/gone,1,0"})
    terminal.wait_for(STORAGE)
    terminal.send("1")
    assert caller.answer() == ["SQLite"]


def test_a_window_outlives_a_caller_that_leaves_with_a_ticket(display):
    flags = ["--launcher", f"{need('xterm')} -e", "--max-wait", "0", "--timeout", "1"]
    ticket = start(ONE, *flags).result("pending")["ticket"]
    assert start("wait", ticket).result()["timedOut"]
