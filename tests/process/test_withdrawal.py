"""A question goes away, or moves, while the person is at work on it."""

import json
import re

import pytest

from tests.process.mishaps import (
    NAME,
    RESTORED,
    WITHDRAWN,
    Inbox,
    Pane,
    PlainInbox,
    age,
    everywhere,
    stop,
    ticket_for,
    type_until_saved,
)
from tests.process.support import ONE, STORAGE, need, post, run, start, stored, stored_text, until
from tests.process.terminal import CTRL_G, DOWN, ENTER, ESC, PASTE, PASTE_END, Terminal

TOKEN = json.dumps({"question": "Token?", "secret": True})
CTRL_S = "\x13"


@everywhere
def test_the_rest_of_a_secret_does_not_reach_the_next_question(open_place):
    place = open_place()
    first, second = post(TOKEN, env=place.env), post(*NAME, env=place.env)
    place.see("Token?")
    place.terminal.send("hun")
    if open_place is not PlainInbox:
        place.see("***")
    first.kill()
    place.terminal.wait_for(WITHDRAWN)
    place.terminal.send("te", DOWN)
    # By the time that a third caller has started, those keys have been read.
    post(ONE, env=place.env)
    assert "Name?" not in place.text
    place.terminal.send("r2", ENTER)
    place.see("Name?")
    place.terminal.send("Ada", ENTER)
    assert second.answer() == ["Ada"]
    assert not re.search("hun|r2", place.terminal.output.decode() + stored_text())


@pytest.mark.parametrize("how", ["the caller ends", "an inbox starts"])
def test_nor_the_agents_pane(how):
    place = Pane()
    caller = start(TOKEN, env=place.env)
    place.see("Token?")
    place.terminal.send("hun")
    place.see("***")
    caller.kill() if how == "the caller ends" else Inbox().see("Token?")
    place.see(WITHDRAWN)
    place.terminal.send("ter2", ENTER)
    place.see_it_close()
    place.terminal.send("for the agent")
    place.see("for the agent")
    assert "ter2" not in place.text
    assert place.tmux("list-buffers") == ""


def test_nor_does_the_rest_of_a_secret_that_is_being_pasted():
    place = Pane()
    caller = start(TOKEN, env=place.env)
    place.see("Token?")
    place.tmux.press(place.tmux.panes[-1], "-l", f"{PASTE}hun")
    caller.kill()
    place.see(WITHDRAWN)
    place.tmux.press(place.tmux.panes[-1], "-l", f"ter2{PASTE_END}{ENTER}")
    place.see_it_close()
    assert "ter2" not in place.text


def test_a_stray_line_outlives_its_withdrawn_pane_in_the_buffer():
    place = Pane()
    caller = start(ONE, "--guard", "600", env=place.env)
    place.see(STORAGE)
    place.terminal.send("also add a test")
    place.see("also add a test")
    caller.kill()
    place.see(WITHDRAWN)
    place.terminal.send(ENTER)
    place.see_it_close()
    assert place.tmux("show-buffer", "-b", "asktui") == "also add a test"


def test_text_beside_a_pick_is_left_in_the_buffer_and_not_sent():
    place = Pane()
    caller = start(ONE, env=place.env)
    place.see(STORAGE)
    place.terminal.send("o", "naïve 日本", ESC)
    place.see("draft: naïve")
    place.terminal.send("1")
    assert caller.answer() == ["SQLite"]
    place.see_it_close()
    assert place.tmux("show-buffer", "-b", "asktui") == "naïve 日本"
    assert "naïve" not in caller.outcome.out


EDITORS = {
    "vim": ("vim -u NONE -i NONE -N", "1L, ", "ounsaved words"),
    "nano": ("nano --ignorercfiles", "Write Out", "\x0eunsaved words"),
}


def edit(terminal, name):
    """Leaves `first` in the field, and a line more in the editor."""
    need(name)
    _, sign, keys = EDITORS[name]
    terminal.wait_for("Name?")
    terminal.send("first", CTRL_G)
    terminal.wait_for(sign, "first")
    terminal.send(keys)
    terminal.wait_for("unsaved words")


@pytest.fixture
def in_editor(monkeypatch, tmp_path):
    def use(name):
        monkeypatch.setenv("EDITOR", EDITORS[name][0])
        monkeypatch.setenv("TMPDIR", str(tmp_path))

    return use


def named_file(screen, tmp_path):
    (path,) = tmp_path.glob("asktui-*/answer.md")
    assert str(path) in re.sub(r"[\s│]", "", screen), screen
    return path


@pytest.mark.parametrize("how", ["the caller ends", "an inbox starts"])
def test_what_vim_had_not_saved_can_be_recovered_from_the_file_that_is_named(in_editor, tmp_path, how):
    in_editor("vim")
    place = Pane()
    caller = start(*NAME, env=place.env)
    edit(place.terminal, "vim")
    if how == "the caller ends":
        caller.kill()
        place.see(WITHDRAWN, "editor")
        named_file(place.text, tmp_path)
        start(*NAME, "--via", "inbox")
    phone = Inbox()
    phone.see(RESTORED, "first", "editor")
    path = named_file(phone.text, tmp_path)
    recovery = Terminal()
    recovery.interactive([*EDITORS["vim"][0].split(), "-r", str(path)])
    recovery.until(lambda: recovery.send(ENTER) or "unsaved words" in recovery.text)


def test_what_nano_had_not_saved_comes_back_in_the_field(in_editor):
    in_editor("nano")
    desk = Inbox()
    caller = start(*NAME)
    edit(desk.terminal, "nano")
    phone = Inbox()
    phone.see("first", "unsaved words")
    phone.terminal.send(ENTER)
    assert caller.answer() == ["first\nunsaved words"]


def test_on_the_callers_own_terminal_the_transcript_names_the_editors_file(in_editor, terminal, tmp_path):
    in_editor("vim")
    process = terminal.asktui(*NAME)
    edit(terminal, "vim")
    process.signal("SIGTERM")
    process.result("dismissed")
    path = named_file(terminal.wait_for("editor"), tmp_path)
    assert b"unsaved words" in path.with_name(".answer.md.swp").read_bytes()
    assert terminal.restored


@pytest.mark.parametrize("open_desk", [Inbox, PlainInbox])
def test_a_second_inbox_takes_the_question_with_its_typing(open_desk):
    desk = open_desk()
    caller = start(*NAME)
    desk.see("Name?")
    desk.terminal.send("Ad")
    desk.terminal.wait_for("Ad")
    phone = Inbox()
    phone.see(RESTORED, "Ad")
    desk.terminal.wait_for(WITHDRAWN)
    desk.terminal.send("x", ENTER)
    desk.terminal.wait_for("Open in another inbox: 1")
    phone.terminal.send("a", ENTER)
    assert caller.answer() == ["Ada"]


def test_a_question_that_moved_has_one_entry_in_the_history():
    desk = Inbox()
    caller = start(*NAME)
    desk.see("Name?")
    desk.terminal.send("Ad")
    desk.terminal.wait_for("Ad")
    phone = Inbox()
    phone.see(RESTORED, "Ad")
    assert b"another inbox" not in phone.terminal.output
    phone.terminal.send("a", ENTER)
    assert caller.answer() == ["Ada"]
    phone.terminal.wait_for('Name? → "Ada"')
    desk.terminal.send(ENTER)
    assert "Not sent" not in desk.terminal.wait_for("Still waiting")
    assert [entry["status"] for entry in json.loads(run("history", "--all", "--json").out)] == ["answered"]


def test_the_first_inbox_can_take_it_back():
    desk = Inbox()
    caller = start(ONE)
    desk.see(STORAGE)
    phone = PlainInbox()
    phone.see(STORAGE)
    desk.terminal.wait_for("Open in another inbox: 1")
    desk.terminal.send(ENTER)
    desk.see(STORAGE)
    desk.terminal.send("3")
    assert caller.answer() == ["Redis"]


def test_a_second_inbox_takes_it_from_one_that_is_stopped():
    desk = Inbox()
    caller = start(*NAME, "--via", "inbox")
    desk.see("Name?")
    type_until_saved(desk, "Ad")
    until(lambda: stored("drafts/*.json"))
    stop(desk.pid)
    age("questions/*.shower", 60)
    phone = Inbox()
    phone.see(RESTORED, "Ad")
    desk.process.signal("SIGCONT")
    desk.terminal.until(lambda: "Name?" not in desk.text or "Closed" in desk.text)
    phone.terminal.send("a", ENTER)
    assert caller.answer() == ["Ada"]


@pytest.mark.parametrize("open_place", [Inbox, PlainInbox])
def test_ctrl_s_stops_no_inbox(open_place):
    place = open_place()
    place.terminal.send(CTRL_S)
    for _ in range(2):
        caller = start(ONE)
        place.see(STORAGE)
        place.terminal.send(CTRL_S, "\x15", "3", ENTER * (open_place is PlainInbox))
        assert caller.answer() == ["Redis"]
        place.see_it_close()


def test_a_stopped_inbox_is_unavailable_except_to_those_who_named_it_and_keeps_its_keys():
    place = Inbox()
    named = post(*NAME, "--via", "inbox")
    place.see("Name?")
    type_until_saved(place, "Ad")
    behind, ticket = post(ONE), ticket_for(ONE)
    stop(place.pid)
    age("questions/inbox*", 60)
    # Shorter than it takes to miss an inbox that has only just stopped.
    impatient = start("wait", ticket, "--max-wait", "7")
    for caller in (impatient, behind, start(ONE)):
        assert "stopped" in caller.result("unavailable")["text"]
    place.terminal.send("a", ENTER)
    place.process.signal("SIGCONT")
    assert named.answer() == ["Ada"]


def test_a_caller_whose_question_is_on_a_stopped_inbox_gives_up_and_the_typing_comes_back():
    place = Inbox()
    caller = start(*NAME)
    place.see("Name?")
    type_until_saved(place, "Ada")
    stop(place.pid)
    age("questions/*", 60)
    caller.result("unavailable")
    place.process.kill()
    place.process.wait()
    post(*NAME, "--via", "inbox")
    Inbox().see(RESTORED, "Ada")
