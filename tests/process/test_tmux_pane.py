"""A caller with no terminal, inside tmux."""

import json
import os
import signal

import pytest

from tests.process.support import (
    ONE,
    STORAGE,
    own_processes,
    post,
    question,
    start,
    stored,
    stored_text,
    until,
    write_config,
)
from tests.process.tmux import CONVERSATION, Tmux


def test_the_pane_opens_under_the_caller_with_the_focus_and_leaves_nothing(tmux):
    before = tmux.arrangement
    caller = start(ONE, env=tmux.env)
    pane = tmux.wait_for(STORAGE)
    assert int(tmux.fact("pane_top", pane)) == int(tmux.fact("pane_bottom")) + 2
    assert (tmux.fact("pane_active", pane), tmux.fact("window_zoomed_flag")) == ("1", "0")
    assert CONVERSATION in tmux.text(tmux.caller)
    tmux.press(pane, "1")
    assert (caller.answer(), caller.outcome.err) == (["SQLite"], "")
    tmux.wait_for_arrangement(before)
    until(lambda: not any("asktui" in command for command in own_processes().values()))
    assert [path for path in stored("*/*") if path.suffix != ".lock"] == []


@pytest.mark.parametrize(("keys", "status"), [(["Escape"], "cancelled"), (["G", "Enter"], "chat")])
def test_a_refusal_comes_back_as_itself(tmux, keys, status):
    caller = start(ONE, env=tmux.env)
    tmux.press(tmux.wait_for(STORAGE), *keys)
    caller.result(status)


@pytest.mark.parametrize("size", [(100, 14), (35, 40)])
def test_with_too_little_room_the_pane_is_zoomed(size):
    tmux = Tmux(*size)
    before = tmux.arrangement
    caller = start(ONE, env=tmux.env)
    pane = tmux.wait_for("PostgreSQL")
    assert (int(tmux.fact("pane_width", pane)), int(tmux.fact("pane_height", pane))) == size
    tmux.press(pane, "Enter")
    caller.result()
    tmux.wait_for_arrangement(before)


LAYOUTS = {
    "focus beside": [["split-window", "-h", "cat"]],
    "caller in the middle": [
        ["split-window", "-b", "-l", "8", "cat"],
        ["split-window", "-t", "%0", "-l", "5", "cat"],
    ],
    "caller on top": [["split-window", "-l", "9", "cat"], ["split-window", "-h", "cat"]],
    "caller cannot be split": [["split-window", "-l", "37", "cat"]],
    "caller zoomed": [["split-window", "-h", "cat"], ["resize-pane", "-Z", "-t", "%0"]],
    "another zoomed": [["split-window", "-h", "cat"], ["resize-pane", "-Z"]],
    "remain-on-exit": [["set", "-g", "remain-on-exit", "on"]],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout_focus_and_zoom_are_put_back(tmux, layout):
    for command in LAYOUTS[layout]:
        tmux(*command)
    before = tmux.arrangement
    caller = start(ONE, env=tmux.env)
    pane = tmux.wait_for(STORAGE)
    assert tmux("display-message", "-p", "#D") == pane
    tmux.press(pane, "1")
    assert caller.answer() == ["SQLite"]
    tmux.wait_for_arrangement(before)


def test_the_bell_reaches_the_client_and_the_pane_survives_a_detach(tmux):
    client = tmux.attach()
    caller = start(ONE, env=tmux.env)
    client.wait_for(STORAGE, CONVERSATION)
    client.until(lambda: b"\a" in client.output)
    client.hang_up()
    until(lambda: tmux.fact("session_attached") == "0")
    client = tmux.attach()
    client.wait_for(STORAGE)
    client.send("3")
    assert caller.answer() == ["Redis"]


def test_calls_from_one_pane_queue_in_one_pane(tmux):
    before = tmux.arrangement
    callers = {name: post(*question(name), env=tmux.env) for name in "ABC"}
    tmux.wait_for("2 more waiting")
    for name, caller in callers.items():
        pane = tmux.wait_for(f"│ {name} asks?")
        assert len(tmux.panes) == 2
        tmux.press(pane, "2")
        assert caller.answer() == [f"{name} two"]
    tmux.wait_for_arrangement(before)


def test_calls_that_start_at_once_share_one_pane(tmux):
    callers = {name: start(*question(name), env=tmux.env) for name in "ABCD"}
    pane = tmux.wait_for("3 more waiting")
    assert len(tmux.panes) == 2
    while callers:
        name = until(lambda: next((name for name in callers if f"│ {name} asks?" in tmux.text(pane)), None))
        tmux.press(pane, "1")
        assert callers.pop(name).answer() == [f"{name} one"]


def test_one_question_right_after_another_restores_the_zoom_once(tmux):
    tmux.split("-h")
    tmux("resize-pane", "-Z", "-t", tmux.caller)
    before = tmux.arrangement
    for name in "ABC":
        caller = start(*question(name), env=tmux.env)
        tmux.press(tmux.wait_for(f"│ {name} asks?"), "1")
        assert caller.answer() == [f"{name} one"]
    tmux.wait_for_arrangement(before)


def test_callers_in_different_panes_do_not_wait_for_each_other(tmux):
    beside = tmux.env | {"TMUX_PANE": tmux.split("-h")}
    first, second = post(*question("A"), env=tmux.env), post(*question("B"), env=beside)
    tmux.wait_for("A asks?")
    tmux.press(tmux.wait_for("B asks?"), "1")
    assert (second.answer(), first.poll()) == (["B one"], None)


@pytest.mark.parametrize("how", ["kill-pane", "kill-server", "SIGKILL", "SIGINT"])
def test_a_pane_that_dies_is_neither_an_answer_nor_a_cancel(tmux, how):
    caller = start(ONE, env=tmux.env)
    pane = tmux.wait_for(STORAGE)
    if how.startswith("SIG"):
        os.kill(int(tmux.fact("pane_pid", pane)), getattr(signal, how))
    else:
        tmux(how, *["-t", pane] * (how == "kill-pane"))
    caller.result("dismissed")


def test_typing_survives_a_killed_pane_and_the_queue_goes_on(tmux):
    first, second = post("-q", "Name?", env=tmux.env), post(*question("B"), env=tmux.env)
    pane = tmux.wait_for("Name?")
    tmux.press(pane, "half")
    tmux.wait_for("half")
    tmux("kill-pane", "-t", pane)
    tmux.press(tmux.wait_for("B asks?"), "1")
    first.result("dismissed")
    assert second.answer() == ["B one"]
    again = start("-q", "Name?", env=tmux.env)
    tmux.press(tmux.wait_for("half"), "Enter")
    assert again.answer() == ["half"]


@pytest.mark.parametrize("how", ["SIGKILL", "SIGTERM", "SIGINT", "stdout closed"])
def test_the_pane_closes_with_its_caller(tmux, how):
    before = tmux.arrangement
    caller = start(ONE, env=tmux.env)
    tmux.wait_for(STORAGE)
    caller.signal(how) if how.startswith("SIG") else caller.stdout.close()
    assert caller.finish().code == {"SIGKILL": -9, "SIGINT": 130}.get(how, 143)
    tmux.wait_for_arrangement(before)


def test_peek_shows_the_conversation_that_a_zoomed_pane_hides():
    tmux = Tmux(100, 14)
    caller = start(ONE, env=tmux.env)
    pane = tmux.wait_for(STORAGE)
    tmux.press(pane, "C-o")
    until(lambda: CONVERSATION in tmux.text(pane))
    tmux.press(pane, "1", "3")
    assert caller.answer() == ["Redis"]


def test_ctrl_z_does_not_strand_the_pane(tmux):
    caller = start(ONE, env=tmux.env)
    pane = tmux.wait_for(STORAGE)
    tmux.press(pane, "C-z")
    # Keys that arrive just as the screen changes hands are dropped.
    until(lambda: tmux("send-keys", "-t", pane, "3", check=False) or caller.poll() is not None)
    assert caller.answer() == ["Redis"]


def test_the_callers_settings_and_keys_travel(tmux):
    keymap = write_config("elsewhere.toml", '[dialog]\nconfirm = "y"\n')
    caller = start(ONE, "--keymap", keymap, "--timeout", "900", env=tmux.env | {"ASKTUI_ASCII": "1"})
    pane = tmux.wait_for("y Select")
    assert tmux.text(pane).isascii()
    assert "picks PostgreSQL" in tmux.text(pane)
    tmux.press(pane, "y")
    assert caller.answer() == ["PostgreSQL"]


def test_a_stripped_environment_and_an_awkward_folder(tmux, tmp_path):
    stripped = dict.fromkeys(set(os.environ) - {"PATH"}) | tmux.env
    caller = start(ONE, "--state-dir", tmp_path / "it's #{a} $b;", "--guard", "0", env=stripped)
    tmux.press(tmux.wait_for(STORAGE), "1")
    assert caller.answer() == ["SQLite"]


def test_request_text_is_in_private_files_and_in_no_command_line(tmux, tmp_path):
    (tmp_path / "request").write_text(json.dumps({"question": "Marmalade?"}))
    start("request", env=tmux.env)
    pane = tmux.wait_for("Marmalade?")
    assert "Marmalade" not in " ".join([*own_processes().values(), tmux.fact("pane_start_command", pane)])
    assert "Marmalade" in stored_text()
    assert {path.stat().st_mode & 0o077 for path in stored("**/*")} == {0}


@pytest.mark.parametrize("fault", ["no server", "no such pane", "no tmux"])
def test_a_tmux_that_cannot_be_used_is_unavailable(tmux, tmp_path, fault):
    broken = {
        "no server": {"TMUX": f"{tmp_path}/gone,1,0"},
        "no such pane": {"TMUX_PANE": "%99"},
        "no tmux": {"PATH": str(tmp_path)},
    }
    assert "tmux: " in start(ONE, env=tmux.env | broken[fault]).result("unavailable")["text"]
    assert (tmux.panes, stored("questions/*.question")) == ([tmux.caller], [])


def test_a_caller_in_another_window_rings_there_and_does_not_pull_the_person_away(tmux):
    client = tmux.attach()
    elsewhere = tmux.window("cat")
    start(ONE, env=tmux.env)
    assert tmux.fact("window_id", tmux.wait_for(STORAGE)) == tmux.fact("window_id")
    client.until(lambda: b"\a" in client.output)
    assert tmux.fact("window_active", elsewhere) == "1"


def test_a_second_callers_pane_does_not_take_the_focus_from_a_dialog(tmux):
    other = tmux("split-window", "-h", "-d", "-P", "-F", "#{pane_id}", "cat").strip()
    first = start(*question("A"), env=tmux.env)
    answering = tmux.wait_for("A asks?")
    second = start(*question("B"), env=tmux.env | {"TMUX_PANE": other})
    waiting = tmux.wait_for("B asks?")
    assert tmux.fact("pane_active", answering) == "1"
    tmux.press(answering, "1")
    tmux.press(waiting, "2")
    assert (first.answer(), second.answer()) == (["A one"], ["B two"])


def test_the_pane_uses_the_callers_editor(tmux):
    caller = start("-q", "Name?", env=tmux.env | {"EDITOR": "sh -c 'echo edited > $0'"})
    pane = tmux.wait_for("Name?")
    tmux.press(pane, "C-g")
    tmux.press(tmux.wait_for("edited"), "Enter")
    assert caller.answer() == ["edited"]


def test_plain_as_a_standing_setting_reaches_the_pane(tmux):
    caller = start(ONE, env=tmux.env | {"ASKTUI_VIA": "plain"})
    tmux.press(tmux.wait_for("Type a number"), "3", "Enter")
    assert caller.answer() == ["Redis"]


def test_a_question_goes_back_to_its_pane_when_the_inbox_that_took_it_dies(tmux, inbox):
    caller = start(ONE, env=tmux.env)
    before = tmux.wait_for(STORAGE)
    terminal, _ = inbox()
    terminal.wait_for_dialog(STORAGE)
    until(lambda: before not in tmux("list-panes", "-F", "#{pane_id}").split())
    terminal.hang_up()
    tmux.press(tmux.wait_for(STORAGE), "1")
    assert caller.answer() == ["SQLite"]
