"""An answer is a draft until its caller has it, and each open dialog has a draft of its own."""

import json
import os
import signal
import sys

import pytest

from asktui._model.answers.sheet import MAX_TYPED, Sheet
from asktui._model.request.parse import understand
from asktui._model.result.result_text import conclude
from asktui._system.store.drafts import Draft
from asktui._system.store.spool import Spool
from tests.process.mishaps import (
    NAME,
    RESTORED,
    Inbox,
    McpClient,
    Pane,
    age,
    everywhere,
    stop,
    ticket_for,
    type_until_saved,
)
from tests.process.support import (
    ONE,
    STORAGE,
    Process,
    own_processes,
    start,
    state_dir,
    stored,
    stored_text,
    until,
)
from tests.process.terminal import ENTER, Terminal

ASK_IN_PYTHON = [sys.executable, "-c", "import asktui; print(asktui.ask({'question': 'Name?'}).text)"]
DAY = 24 * 3600


def answer_a_stopped_caller(place, caller):
    place.see("Name?")
    stop(caller.pid)
    place.terminal.send("Ada", ENTER)
    place.see_it_close()
    caller.kill()
    caller.wait()


def see_it_come_back_once(place):
    again = start(*NAME, env=place.env)
    place.see(RESTORED, "Ada")
    place.terminal.send(ENTER)
    assert again.answer() == ["Ada"]
    assert stored("drafts/*") == []


@everywhere
def test_the_answer_to_a_command_that_died_unread_comes_back(open_place):
    place = open_place()
    answer_a_stopped_caller(place, start(*NAME, env=place.env))
    see_it_come_back_once(place)


def test_the_answer_to_a_python_host_that_died_unread_comes_back():
    place = Pane()
    answer_a_stopped_caller(place, Process(ASK_IN_PYTHON, env=place.env))
    until(lambda: not stored("questions/*.question"))
    see_it_come_back_once(place)


def test_so_does_one_given_on_the_hosts_own_terminal(terminal):
    # Under a shell, as the end of a session's leader would hang up on the dialog.
    terminal.start(["sh", "-c", '"$@" & echo $! > host; wait; exec sleep 600', "sh", *ASK_IN_PYTHON])
    terminal.wait_for_dialog("Name?")
    with open("host") as file:
        host = int(file.read())
    stop(host)
    terminal.send("Ada", ENTER)
    terminal.wait_for('→ "Ada"')
    os.kill(host, signal.SIGKILL)
    until(lambda: not any("_call" in command for command in own_processes().values()))
    see_it_come_back_once(Inbox())


def test_the_answer_to_a_wait_that_died_unread_goes_to_the_next_wait():
    place = Pane()
    ticket = ticket_for(*NAME, env=place.env)
    waiter = start("wait", ticket)
    until(lambda: stored("questions/*.rejoined"))
    answer_a_stopped_caller(place, waiter)
    assert start("wait", ticket).answer() == ["Ada"]
    assert stored("drafts/*") == []


def test_an_answer_that_cannot_be_printed_comes_back():
    place = Inbox()
    with open("/dev/full", "w") as nowhere:
        caller = start(*NAME, stdout=nowhere)
    place.see("Name?")
    place.terminal.send("Ada", ENTER)
    assert caller.finish().code == 1
    see_it_come_back_once(place)


def test_a_restored_answer_is_unfinished_at_zero():
    place = Inbox()
    caller = start(ONE)
    place.see(STORAGE)
    stop(caller.pid)
    place.terminal.send("3")
    place.see_it_close()
    caller.kill()
    caller.wait()
    (answer,) = start(ONE, "--timeout", "0.1").result()["answers"]
    assert (answer["state"], answer["selected"]) == ("unfinished", ["Redis"])


def test_a_pick_in_one_of_two_like_dialogs_is_not_the_others_answer_at_zero(terminal):
    request = json.dumps({"question": "Tea?", "options": ["Mint", "Green"], "multi": True})
    terminal.asktui(request)
    terminal.wait_for("Tea?")
    terminal.send("2")
    until(lambda: stored("drafts/*.json"))
    (answer,) = Terminal().asktui(request, "--timeout", "0.1").result()["answers"]
    assert (answer["state"], answer["selected"]) == ("auto", ["Mint"])


def test_finishing_one_of_two_like_dialogs_leaves_the_others_text(terminal):
    place = Pane()
    first = start(*NAME, env=place.env)
    place.see("Name?")
    type_until_saved(place, "Ada")
    second = terminal.asktui(*NAME)
    terminal.wait_for("Name?")
    terminal.send("Grace", ENTER)
    assert second.answer() == ["Grace"]
    os.kill(place.pid, signal.SIGKILL)
    first.result("dismissed")
    see_it_come_back_once(Inbox())


def test_an_uncollected_answer_is_not_another_calls_draft():
    place = Inbox()
    ticket = ticket_for(*NAME)
    place.see("Name?")
    place.terminal.send("Ada", ENTER)
    place.see_it_close()
    second = start(*NAME)
    place.see("Name?")
    place.terminal.send("Grace", ENTER)
    assert (second.answer(), start("wait", ticket).answer()) == (["Grace"], ["Ada"])


def test_the_draft_of_a_dialog_that_has_been_open_for_days_is_kept(terminal):
    process = terminal.asktui(*NAME)
    terminal.wait_for("Name?")
    terminal.send("Ada")
    until(lambda: stored("drafts/*.json"))
    age("drafts/*.json", 3 * DAY)
    Terminal().asktui(ONE, "--timeout", "0.1").result()
    assert "Ada" in stored_text()
    process.signal("SIGTERM")
    process.result("dismissed")
    see_it_come_back_once(Inbox())


def test_so_are_the_question_and_draft_of_a_ticket_that_is_still_shown():
    place = Pane()
    ticket = ticket_for(*NAME, env=place.env)
    place.see("Name?")
    type_until_saved(place, "Ada")
    until(lambda: stored("drafts/*.json"))
    age("*/*", 3 * DAY)
    start(ONE, "--via", "inbox", "--max-wait", "0").result("pending")
    Terminal().asktui(ONE, "--timeout", "0.1").result()
    assert "Ada" in stored_text()
    place.terminal.send(ENTER)
    assert start("wait", ticket).answer() == ["Ada"]


def test_the_second_of_two_waits_hears_that_the_answer_was_collected():
    place = Inbox()
    ticket = ticket_for(*NAME)
    slow = start("wait", ticket)
    until(lambda: stored("questions/*.rejoined"))
    place.see("Name?")
    stop(slow.pid)
    place.terminal.send("Ada", ENTER)
    assert start("wait", ticket).answer() == ["Ada"]
    slow.signal("SIGCONT")
    assert "collected" in slow.result("invalid")["text"]


def test_many_waits_each_get_the_answer_or_hear_that():
    place = Inbox()
    ticket = ticket_for(*NAME)
    waiters = [start("wait", ticket) for _ in range(3)]
    place.see("Name?")
    place.terminal.send("Ada", ENTER)
    texts = [json.loads(waiter.finish().out)["text"] for waiter in waiters]
    assert any("Ada" in text for text in texts)
    assert all("Ada" in text or "collected" in text for text in texts), texts


def test_an_mcp_server_holds_more_tickets_than_it_may_open_files():
    resource = pytest.importorskip("resource")
    client = McpClient(
        "--via",
        "inbox",
        "--max-wait",
        "0",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256)),
    )
    results = [client.result(client.call("ask", question=f"Number {number}?")) for number in range(300)]
    assert {result["status"] for result in results} == {"pending"}
    place = Inbox()
    place.see("Number 0?", "299 more waiting")
    place.terminal.send("Ada", ENTER)
    place.see("Number 1?")
    collected = client.result(client.call("wait_for_answer", ticket=results[0]["ticket"]))
    assert collected["answers"][0]["custom"] == ["Ada"]


def test_an_answer_over_the_limit_stays_in_its_field_and_its_draft():
    place = Pane()
    caller = start(*NAME, env=place.env)
    place.see("Name?")
    with open("paste", "w") as file:
        file.write("twelve bytes" * (1 << 20))
    place.tmux("load-buffer", "paste", ";", "paste-buffer", "-p")
    place.see("12,582,912 characters", "4,000,000")
    place.terminal.send(ENTER, "!")
    place.see("12,582,913 characters")
    caller.signal("SIGTERM")
    caller.result("dismissed")
    place.see("withdrawn")
    place.terminal.send(ENTER)
    place.see_it_close()
    start(*NAME, env=place.env)
    place.see(RESTORED, "bytes!")


@pytest.mark.parametrize("character", ["🙂", "\x01"], ids=["the widest", "the longest to escape"])
def test_an_answer_at_the_limit_fits_in_its_draft_and_its_result(character):
    request, folder, text = understand({"question": "Name?"}).request, str(state_dir()), character * MAX_TYPED
    sheet, again = Sheet(request), Sheet(request)
    sheet.write_draft(text)
    sheet.confirm_draft()
    Draft(sheet, folder, "/").save()
    assert Draft(again, folder, "/").restore()
    assert again.reply.entries == [text]
    pending = Spool(folder).new_files()
    pending.write_question({"request": {}}, None)
    pending.write_result(conclude(request, sheet.ending))
    assert pending.result().answers[0].custom == [text]
    pending.remove()
