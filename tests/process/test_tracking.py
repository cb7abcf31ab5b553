"""The inbox's list, a program as the inbox, `status`, the person's commands, and the history."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.process.support import (
    ASKTUI,
    PATIENCE,
    TWO,
    Process,
    post,
    question,
    run,
    start,
    stored,
    stored_text,
    until,
    write_config,
)
from tests.process.terminal import CTRL_C, DOWN, ENTER, ESC, TAB
from tests.process.test_host_mode import Host
from tests.unit.test_history import remember

LATER, VIA_INBOX = "\x18l", ["--via", "inbox"]


def kept(count):
    def entries():
        found = json.loads(run("history", "--all", "--json").out)
        return len(found) >= count and found

    return until(entries)


def test_later_leads_to_a_list_from_which_any_is_opened(inbox):
    callers = {
        name: post(*question(name), *VIA_INBOX, env={"ASKTUI_AGENT": f"Agent{name}"}) for name in "ABC"
    }
    terminal, _ = inbox()
    terminal.wait_for_dialog("A asks?")
    terminal.send("nhalf\t", LATER)
    terminal.wait_for_dialog("3 waiting", "AgentB in", "<1 min", "C asks?", "left for later")
    terminal.send("2")
    terminal.wait_for_dialog("C one")
    terminal.send("1")
    assert callers["C"].answer() == ["C one"]
    terminal.wait_for_dialog("2 waiting")
    callers["B"].signal("SIGKILL")
    post(*question("D"))
    terminal.wait_for_dialog("unavailable: no longer", "D asks?")
    terminal.send("2")
    terminal.wait_for_dialog("A one", "note: half")
    terminal.send("2")
    assert callers["A"].result()["text"] == "User selected: A two\n  note: half"
    terminal.wait_for_dialog("D one")
    assert [entry["agent"] for entry in kept(2)] == ["AgentC", "AgentA"]


def leave_and_reopen(terminal, *keys):
    terminal.send(*keys, LATER)
    terminal.wait_for_dialog("Which one next?")
    terminal.send("1")


def test_the_ticks_and_filter_of_choose_move_with_it_and_reach_no_later_call(inbox):
    terminal, _ = inbox()
    words = ["choose", "--multi", "a", "b", "c", *VIA_INBOX]
    caller = post(*words)
    terminal.wait_for_dialog("3/3")
    leave_and_reopen(terminal, TAB, TAB, "c")
    terminal.wait_for_dialog("Selected: a, b", "/ c", "1/3")
    caller.signal("SIGKILL")
    terminal.until(lambda: "1/3" not in terminal.text)
    terminal.send(ENTER)
    post(*words)
    terminal.wait_for_dialog("3/3", "Selected: none")


def test_a_confirm_that_was_moved_off_its_default_stays_so(inbox):
    terminal, _ = inbox()
    caller = post("confirm", "Push?", "--default", "yes", "--timeout", "600", *VIA_INBOX)
    terminal.wait_for_dialog("picks Yes")
    leave_and_reopen(terminal, DOWN)
    terminal.wait_for_dialog("Push?", "gives up")
    terminal.send(ENTER)
    assert caller.finish().code == 6


def test_a_secret_that_was_left_is_said_to_be_gone(inbox):
    terminal, _ = inbox()
    post("-q", "Token?", "--secret", *VIA_INBOX)
    terminal.wait_for_dialog("Token?")
    leave_and_reopen(terminal, "hunter2")
    terminal.wait_for_dialog("has to be typed again")
    assert "Restored" not in terminal.text
    assert "hunter2" not in stored_text()


def test_one_that_was_left_stays_out_of_the_way_and_its_typing_outlasts_its_caller(inbox):
    terminal, _ = inbox()
    left = post(*question("A"))
    terminal.wait_for_dialog("A asks?")
    terminal.send("nhalf\t", LATER)
    terminal.wait_for_dialog("Which one next?")
    terminal.send(ESC)
    terminal.wait_for("Left for later: 1")
    assert run("status").out == "1\n"
    left.signal("SIGKILL")
    terminal.wait_for("Waiting for questions")
    assert [(entry["status"], entry["notSent"]) for entry in kept(1)] == [("dismissed", ["half"])]


def test_an_inbox_that_quits_keeps_what_was_left_and_ends_nothing_that_waits_on(inbox):
    terminal, process = inbox()
    left, patient = post(*question("A")), post(*question("B"), *VIA_INBOX)
    terminal.wait_for_dialog("A asks?")
    terminal.send("nhalf\t", LATER)
    terminal.wait_for_dialog("2 waiting")
    terminal.send("1")
    terminal.wait_for_dialog("B one")
    process.signal("SIGTERM")
    process.finish()
    terminal.wait_for("Still waiting: 1")
    assert [(entry["status"], entry["notSent"]) for entry in kept(1)] == [("pending", ["half"])]
    terminal, _ = inbox()
    terminal.wait_for_dialog("A asks?", "note: half")
    terminal.send("2")
    assert left.answer() == ["A two"]
    assert patient.poll() is None
    until(lambda: not stored("questions/*.later"))


def test_a_host_gets_one_question_at_a_time_and_no_stale_reply_counts():
    first, second = (post(*question(name), *VIA_INBOX, env={"ASKTUI_AGENT": name}) for name in "AB")
    host = Host("inbox")
    asked = host.read()
    assert (asked["agent"], asked["project"]) == ("A", Path.cwd().name)
    host.send(b'{"row": 1}\n{"row": 1}')
    assert first.answer() == ["A two"]
    assert [host.read()[name] for name in ("status", "agent")] == ["answered", "B"]
    host.send({"row": 1, "ticket": asked["ticket"]})
    host.send({"row": 0})
    assert second.answer() == ["B one"]
    assert host.read()["transcript"].endswith("B asks? → B one")
    host.process.stdin.close()
    assert host.process.finish() == (0, "", "")


def test_a_host_can_leave_one_for_later_and_hears_when_one_is_withdrawn():
    _, second = (post(*question(name), *VIA_INBOX) for name in "AB")
    host = Host("inbox")
    host.choose("later")
    assert (host.read()["status"], host.read()["title"]) == ("pending", "B asks?")
    second.signal("SIGKILL")
    assert (host.read()["status"], host.read()["title"]) == ("dismissed", "A asks?")


def test_the_manuals_bridge_works(monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/reference/hosts.md").read_text("utf-8")
    monkeypatch.setenv("PATH", os.path.dirname(ASKTUI), prepend=os.pathsep)
    caller = post(TWO, *VIA_INBOX)
    bridge = Process(
        [sys.executable, "-c", re.search(r"(?s)```python\n(.*?)```", manual)[1]], stdin=subprocess.PIPE
    )
    bridge.stdin.write(b"1\n0\n")
    assert [answer["selected"] for answer in caller.result()["answers"]] == [["Cookies"], ["SQLite"]]


def test_status_counts_what_waits_but_on_a_callers_own_terminal(dialog, tmux):
    dialog(*question("own"))
    assert run("status") == (0, "0\n", "")
    post(*question("A"), env=tmux.env | {"ASKTUI_AGENT": "pi"})
    run(*question("B"), *VIA_INBOX, "--max-wait", "0")
    assert run("status").out == "2\n"
    first, second = json.loads(run("status", "--json").out)
    assert (first["agent"], first["question"], second["question"]) == ("pi", "A asks?", "B asks?")


def told(name):
    until(lambda: Path(name).exists() and Path(name).read_text().endswith("\n"))
    return Path(name).read_text()


@pytest.mark.parametrize("route", ["tty", "inbox", "ticket"])
def test_the_persons_commands_get_the_facts_and_hold_nothing_up(route, terminal, inbox):
    say = 'echo "$ASKTUI_QUESTION|$ASKTUI_AGENT|$ASKTUI_PROJECT|$ASKTUI_STATUS" >>$0'
    say += "; echo noise; exec sleep 600"
    write_config(
        "config.toml",
        "\n".join(f"{name} = {json.dumps(['sh', '-c', say, name])}" for name in ("on_open", "on_close")),
    )
    words, options = ["-q", "Run $(touch ran)?", "-o", "now"], {"env": {"ASKTUI_AGENT": "pi"}}
    if route == "tty":
        caller = terminal.asktui(*words, **options)
    else:
        terminal, _ = inbox()
        caller = start(*words, *["--max-wait", "0"] * (route == "ticket"), **options)
    if route == "ticket":
        caller = start("wait", caller.result("pending")["ticket"])
    facts = f"Run $(touch ran)?|pi|{Path.cwd().name}|"
    assert told("on_open") == f"{facts}\n"
    terminal.wait_for_dialog("now")
    terminal.send(ENTER)
    assert caller.answer() == ["now"]
    assert (told("on_close"), Path("ran").exists()) == (f"{facts}answered\n", False)


def test_a_command_that_is_missing_is_a_warning(terminal):
    caller = terminal.asktui(*question("A"), "--on-open", "no-such-program", "--timeout", "0.1")
    assert caller.result()["warnings"] == [
        "on_open: no-such-program cannot be run (No such file or directory)"
    ]


def test_the_side_that_shows_a_dialog_writes_its_history(tmux, tmp_path):
    (tmp_path / "closed").touch()
    caller = start(*question("A"), env=tmux.env | {"XDG_STATE_HOME": str(tmp_path / "closed")})
    tmux.press(tmux.wait_for("A asks?"), "2")
    assert caller.answer() == ["A two"]
    assert kept(1)[0]["questions"][0]["selected"] == ["A two"]


def test_a_history_that_cannot_be_written_costs_no_answer(terminal):
    folder = Path(os.environ["XDG_STATE_HOME"], "asktui", "history")
    folder.mkdir(0o700, parents=True)
    os.mkfifo(folder / "now.jsonl")
    assert terminal.asktui(*question("A"), "--timeout", "0.1").answer() == ["A one"]


def test_a_cancelled_dialogs_typing_is_kept(dialog, terminal):
    caller = dialog(*question("A"))
    terminal.send("oa reason", CTRL_C)
    assert caller.wait(PATIENCE) == 130
    assert "Cancelled\n  Not sent: a reason" in run("history", "reason").out


def test_picks_come_back_when_the_agent_asks_again(tmux):
    caller = start(TWO, env=tmux.env)
    tmux.press(tmux.wait_for("Cookies"), "2", "C-e", "why?", "Enter")
    assert caller.result("chat")["message"] == "why?"
    request = json.loads(Path(TWO).read_text()) | {"context": "Because."}
    caller = start(json.dumps(request), env=tmux.env)
    pane = tmux.wait_for("Because.")
    assert "Restored" in tmux.text(pane)
    tmux.press(pane, "1")
    assert [answer["selected"] for answer in caller.result()["answers"]] == [["Cookies"], ["SQLite"]]


def test_a_terminal_gets_the_newest_of_a_long_history(terminal):
    for number in range(60):
        remember({"question": f"Number {number}?"}, "enter")
    assert terminal.interactive([ASKTUI, "history"]).wait(PATIENCE) == 0
    assert re.findall(rb"Number (\d+)", terminal.output) == [b"%d" % number for number in range(10, 60)]
    assert b"the newest 50" in terminal.output
    assert run("history").out.count("Number") == 60


def test_closing_the_list_opens_no_question_that_nobody_has_seen(inbox):
    first = post(*question("A"), "--via", "inbox")
    post(*question("B"), "--via", "inbox")
    terminal, _ = inbox()
    terminal.wait_for_dialog("A asks?")
    terminal.send("\x18l")
    terminal.wait_for_dialog("Which one next?")
    terminal.send(ESC)
    terminal.wait_for("Left for later: 2")
    terminal.send(ENTER)
    terminal.wait_for_dialog("Which one next?")
    assert (first.poll(), stored("questions/*.result")) == (None, [])
