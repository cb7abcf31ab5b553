"""One terminal answers for many callers."""

import json
import shutil

import pytest

from tests.process.support import (
    ONE,
    STORAGE,
    is_saved,
    post,
    question,
    start,
    state_dir,
    stored,
    stored_text,
    until,
    write_config,
)
from tests.process.terminal import CTRL_C, ENTER

IDLE = "Waiting for questions"
VIA_INBOX = ["--via", "inbox"]


def test_it_names_the_agent_and_project_and_keeps_the_transcript(inbox, tmp_path):
    terminal, _ = inbox()
    (tmp_path / "shop").mkdir()
    caller = start(ONE, cwd="shop", env={"GEMINI_CLI": "1", "CLAUDECODE": None})
    terminal.wait_for_dialog(STORAGE, "Gemini CLI", "shop")
    terminal.send("1")
    assert (caller.answer(), caller.outcome.err) == (["SQLite"], "")
    terminal.wait_for("Gemini CLI in shop", f"{STORAGE} → SQLite", IDLE)


def test_callers_wait_for_it_and_are_counted_and_taken_oldest_first(inbox):
    callers = {name: post(*question(name), *VIA_INBOX) for name in "CAB"}
    terminal, _ = inbox()
    for name, behind in zip(callers, ["2 more waiting", "1 more waiting", ""], strict=True):
        terminal.wait_for_dialog(f"{name} asks?", behind)
        terminal.send("2")
    assert [caller.answer() for caller in callers.values()] == [["C two"], ["A two"], ["B two"]]
    terminal.wait_for("C asks? → C two", "A asks? → A two", "B asks? → B two")


def test_the_count_follows_callers_that_come_and_go(inbox):
    terminal, _ = inbox()
    post(*question("A"))
    second = post(*question("B"))
    terminal.wait_for("A asks?", "1 more waiting")
    second.signal("SIGKILL")
    terminal.until(lambda: "waiting" not in terminal.text)


def test_a_double_press_does_not_answer_the_next_question(inbox):
    first, second = post(*question("A"), *VIA_INBOX), post(*question("B"), *VIA_INBOX)
    terminal, _ = inbox()
    terminal.wait_for_dialog("A asks?")
    terminal.send(ENTER, ENTER)
    terminal.wait_for_dialog("B asks?")
    terminal.send("2")
    assert (first.answer(), second.answer()) == (["A one"], ["B two"])


def test_a_countdown_starts_when_its_question_is_shown(inbox):
    first = post(*question("A"), *VIA_INBOX, "--timeout", "1")
    second = post(*question("B"), *VIA_INBOX, "--timeout", "900")
    terminal, _ = inbox()
    assert first.result()["timedOut"]
    terminal.wait_for_dialog("B asks?")
    assert b"in 900s" in terminal.output
    assert second.poll() is None


@pytest.mark.parametrize("flags", [[], ["--via", "plain"]], ids=["full screen", "plain"])
def test_a_doubled_ctrl_c_leaves_the_next_question_open(inbox, flags):
    first, second = (post(*question(name), *VIA_INBOX) for name in "AB")
    terminal, process = inbox("--guard", "0.6", *flags)
    terminal.wait_for("A one")
    terminal.send(CTRL_C)
    terminal.until(lambda: b"Cancelled" in terminal.output)
    terminal.send(CTRL_C)
    terminal.wait_for("B one")
    first.result("cancelled")
    process.signal("SIGTERM")
    process.finish()
    assert (second.poll(), stored("questions/*.result")) == (None, [])


def test_ctrl_c_cancels_one_question_and_then_closes_the_inbox(inbox):
    terminal, process = inbox()
    caller = start(ONE)
    terminal.wait_for(STORAGE)
    terminal.send(CTRL_C)
    caller.result("cancelled")
    terminal.until(lambda: terminal.text.count(IDLE) == 2)
    terminal.send(CTRL_C)
    assert process.finish() == (0, "", "")
    assert terminal.restored


@pytest.mark.parametrize("how", ["SIGKILL", "stdout closed"])
def test_a_dialog_closes_with_its_caller_and_the_next_one_opens(inbox, how):
    terminal, _ = inbox()
    first, second = post(*question("A")), post(*question("B"))
    terminal.wait_for_dialog("A asks?")
    first.signal(how) if how == "SIGKILL" else first.stdout.close()
    terminal.wait_for_dialog("B asks?")
    terminal.send("1")
    assert second.answer() == ["B one"]


@pytest.mark.parametrize("how", ["SIGKILL", "SIGTERM", "SIGINT", "closed"])
def test_when_it_dies_the_shown_is_dismissed_and_the_unshown_unavailable(inbox, how):
    terminal, process = inbox()
    shown, behind = post(*question("A")), post(*question("B"))
    terminal.wait_for_dialog("A asks?")
    terminal.hang_up() if how == "closed" else process.signal(how)
    shown.result("dismissed")
    behind.result("unavailable")
    process.finish()


def test_via_inbox_outlives_a_killed_inbox_and_so_does_the_typing(inbox):
    caller = post("-q", "Name?", *VIA_INBOX)
    terminal, process = inbox()
    terminal.wait_for_dialog("Name?")
    terminal.send("half")
    until(lambda: is_saved("half"))
    process.signal("SIGKILL")
    terminal, _ = inbox()
    terminal.wait_for_dialog("half")
    terminal.send(ENTER)
    assert caller.answer() == ["half"]


def test_an_inbox_that_was_killed_is_no_route(inbox):
    _, process = inbox()
    process.signal("SIGKILL")
    process.wait()
    start(ONE).result("unavailable")


def test_two_inboxes_never_show_the_same_question(inbox):
    terminals = [inbox()[0], inbox()[0]]
    callers = {name: start(*question(name)) for name in "AB"}
    for terminal in terminals:
        terminal.wait_for_dialog("asks?")
    shown = ["A" if "A asks?" in terminal.text else "B" for terminal in terminals]
    assert sorted(shown) == ["A", "B"]
    for terminal, key in zip(terminals, "12", strict=True):
        terminal.send(key)
    assert [callers[name].answer() for name in shown] == [[f"{shown[0]} one"], [f"{shown[1]} two"]]


def test_a_new_inbox_takes_a_question_from_its_pane_with_the_typing(inbox, tmux):
    before = tmux.arrangement
    caller = start("-q", "Name?", env=tmux.env)
    tmux.press(tmux.wait_for("Name?"), "half")
    tmux.wait_for("half")
    terminal, _ = inbox()
    terminal.wait_for_dialog("half")
    tmux.wait_for_arrangement(before)
    terminal.send(ENTER)
    assert caller.answer() == ["half"]


def test_a_running_inbox_takes_it_only_when_asked_to(inbox, tmux):
    terminal, _ = inbox()
    caller = start(ONE, env=tmux.env)
    tmux.wait_for(STORAGE)
    assert STORAGE not in terminal.wait_for("Open in a pane elsewhere")
    terminal.send(ENTER)
    terminal.wait_for_dialog(STORAGE)
    terminal.send("1")
    assert caller.answer() == ["SQLite"]


def test_a_pane_and_an_inbox_that_race_give_one_answer(inbox, tmux):
    terminal, _ = inbox()
    caller = start(*question("A"), env=tmux.env)
    pane = tmux.wait_for("A asks?")
    terminal.wait_for("Open in a pane elsewhere")
    terminal.send(ENTER)
    until(lambda: stored("questions/*.moved"))
    tmux("send-keys", "-t", pane, "1", check=False)
    terminal.until(lambda: caller.poll() is not None or "│ A asks?" in terminal.text)
    terminal.send("2")
    answer = caller.answer()
    terminal.until(lambda: IDLE in terminal.text.rstrip().rpartition("\n")[2])
    assert answer == (["A two"] if "→ A two" in terminal.text else ["A one"])


def test_it_goes_on_after_its_folder_is_cleaned_away(inbox):
    terminal, _ = inbox()
    shutil.rmtree(state_dir())
    until(lambda: stored("questions/inbox.lock"))
    caller = start(ONE, *VIA_INBOX)
    terminal.wait_for(STORAGE)
    terminal.send("1")
    assert caller.answer() == ["SQLite"]


def test_a_plain_inbox_serves_a_screen_reader(inbox):
    terminal, _ = inbox("--via", "plain")
    caller = start(ONE)
    terminal.wait_for("3. Redis")
    terminal.send("3\n")
    assert caller.answer() == ["Redis"]
    assert b"\x1b" not in terminal.output


def test_a_secret_answer_is_gone_from_the_disk_once_collected(inbox):
    terminal, _ = inbox()
    caller = start(json.dumps({"question": "Token?", "secret": True}))
    terminal.wait_for("Token?")
    terminal.send("hunter2", ENTER)
    assert caller.answer() == ["hunter2"]
    assert "hunter" not in stored_text() + terminal.output.decode()


def test_with_no_terminal_it_says_so():
    code, out, err = start("inbox").finish()
    assert (code, out, "terminal" in err) == (3, "", True)


def test_an_answer_in_the_transcript_has_been_delivered(inbox, probe):
    terminal, _ = inbox(env=probe.env())
    caller = start(ONE)
    terminal.wait_for(STORAGE)
    probe.ask("die after the transcript")
    terminal.send("1")
    assert caller.answer() == ["SQLite"]
    terminal.wait_for("→ SQLite")


def test_a_crash_in_drawing_is_the_callers_error_and_the_inbox_goes_on(inbox, probe):
    terminal, _ = inbox(env=probe.env())
    probe.ask("crash")
    start(ONE).result("error")
    (probe.folder / "crash").unlink()
    caller = start(ONE)
    terminal.wait_for_dialog(STORAGE)
    terminal.send("1")
    assert caller.answer() == ["SQLite"]


def test_the_persons_config_beats_the_request_of_a_caller_that_cannot_read_it(inbox):
    write_config("config.toml", "timeout = 0")
    terminal, _ = inbox()
    request = json.dumps({"question": "Tea?", "options": ["Mint"], "timeoutSeconds": 900})
    start(request, env={"XDG_CONFIG_HOME": "/nonexistent"})
    assert "picks" not in terminal.wait_for("Tea?")


def test_ctrl_c_in_plain_lines_cancels_one_question_and_ctrl_d_closes_the_inbox(inbox):
    callers = [post(*question(name), *VIA_INBOX) for name in "AB"]
    terminal, process = inbox("--via", "plain")
    terminal.wait_for("A asks?", "Type a number")
    terminal.send(CTRL_C)
    callers[0].result("cancelled")
    terminal.until(lambda: b"B asks?" in terminal.output and terminal.output.endswith(b"> "))
    terminal.send("\x04")
    terminal.until(lambda: process.poll() == 0)
    assert callers[1].poll() is None


def test_its_own_no_color_beats_the_theme_that_comes_with_a_question(inbox):
    write_config("config.toml", 'theme = "dark"\n[colors]\naccent = "#ff0066"')
    terminal, _ = inbox(env={"NO_COLOR": "1"})
    start(ONE)
    terminal.wait_for_dialog(STORAGE)
    assert {cell.fg for cell in terminal.cells} == {"default"}
