"""The first route: our own terminal, if it is really free."""

import json
import os
import signal
import tty
from pathlib import Path

from tests.process.support import ASKTUI, ONE, STORAGE, need, start
from tests.process.terminal import ENTER


def test_a_raw_terminal_is_another_programs(terminal):
    tty.setraw(terminal.device)
    assert "question was never shown" in terminal.asktui(ONE).result("unavailable")["text"]
    assert terminal.output == b""


def test_a_taken_terminal_gives_way_to_a_pane(terminal, tmux):
    tty.setraw(terminal.device)
    process = terminal.asktui(ONE, env=tmux.env)
    tmux.press(tmux.wait_for(STORAGE), "1")
    assert process.answer() == ["SQLite"]
    assert terminal.output == b""


def test_a_free_terminal_comes_before_a_pane_and_ignores_max_wait(terminal, tmux):
    process = terminal.asktui(ONE, "--max-wait", "0", env=tmux.env)
    terminal.wait_for(STORAGE)
    terminal.send("1")
    assert process.answer() == ["SQLite"]


def test_via_tty_takes_a_terminal_that_a_host_hands_over_raw(terminal):
    tty.setraw(terminal.device)
    process = terminal.asktui(ONE, "--via", "tty")
    terminal.wait_for(STORAGE)
    terminal.send("1")
    assert process.answer() == ["SQLite"]
    assert not terminal.echoes


def test_via_tty_tries_no_other_route(tmux):
    start(ONE, "--via", "tty", env=tmux.env).result("unavailable")


def test_a_background_job_does_not_take_the_terminal(terminal):
    terminal.interactive([need("bash"), "--norc", "--noediting", "-i"])
    terminal.send(f"{ASKTUI} {ONE} > result &\n")
    terminal.wait_for("never shown")
    assert json.loads(terminal.until(Path("result").read_text))["status"] == "unavailable"
    assert terminal.restored


def test_calls_on_one_terminal_take_turns(terminal):
    script = 'for name in A B C; do "$0" -q "$name asks?" --format value > $name & done; wait'
    process = terminal.start(["sh", "-c", script, ASKTUI])
    waiting = set("ABC")
    while waiting:
        name = terminal.until(
            lambda: next((name for name in waiting if f"│ {name} asks?" in terminal.text), "")
        )
        terminal.send(f"for {name}", ENTER)
        waiting.remove(name)
    process.finish()
    assert [Path(name).read_text() for name in "ABC"] == ["for A\n", "for B\n", "for C\n"]
    assert terminal.restored


def test_a_call_that_waits_for_its_turn_can_be_withdrawn(terminal, probe):
    script = '"$0" -q First? > first & read _ < go; "$0" -q Second? > second; wait'
    os.mkfifo("go")
    process = terminal.start(["sh", "-c", script, ASKTUI], env=probe.env())
    terminal.wait_for("First?")
    Path("go").write_text("\n")

    os.kill(int(probe.wait_for("locking")), signal.SIGTERM)
    assert json.loads(terminal.until(Path("second").read_text))["status"] == "dismissed"
    terminal.send("still mine", ENTER)
    process.finish()
    assert "still mine" in Path("first").read_text()


def test_a_detached_process_leaves_its_parents_terminal_alone(terminal):
    terminal.interactive(["sh", "-c", f"{need('setsid')} -w {ASKTUI} -q Name?; echo status $?; read line"])
    terminal.wait_for("status 3")
