"""The disk fills up, or the state folder is deleted, under an open dialog."""

import shutil

import pytest

from tests.process.mishaps import (
    NAME,
    RESTORED,
    WITHDRAWN,
    Inbox,
    Pane,
    PlainInbox,
    everywhere,
    full_disk,
    on_full_screens,
    ticket_for,
    type_until_saved,
)
from tests.process.support import ONE, STORAGE, is_saved, post, start, state_dir, stored, until
from tests.process.terminal import CTRL_C, ENTER


def delete_state_folder():
    shutil.rmtree(state_dir(), ignore_errors=True)  # It may be made anew before this has finished.


@everywhere
def test_an_answer_that_cannot_be_stored_stays_and_says_why(open_place):
    place = open_place()
    caller = start(*NAME, env=place.env)
    place.see("Name?")
    with full_disk(place.pid):
        place.terminal.send("Ada", ENTER)
        place.see("Not sent", "large", "Ada")
    place.terminal.send(ENTER)
    assert caller.answer() == ["Ada"]


def test_a_cancel_that_cannot_be_stored_still_ends_the_question():
    place = Inbox()
    caller = start(*NAME, "--via", "inbox")
    place.see("Name?")
    with full_disk(place.pid):
        place.terminal.send(CTRL_C)
        caller.result("dismissed")


def test_text_that_has_no_draft_is_left_in_the_buffer():
    place = Pane()
    caller = start(*NAME, env=place.env)
    place.see("Name?")
    with full_disk(place.pid):
        place.terminal.send("Ada")
        place.see("No draft is kept")
        place.terminal.send("!")
        place.see("Ada!")
        caller.kill()
        place.see(WITHDRAWN)
        assert "comes back" not in place.text
        place.terminal.send(ENTER)
        place.see_it_close()
    assert place.tmux("show-buffer", "-b", "asktui") == "Ada!"


def test_an_inbox_on_a_full_disk_stays_open_and_says_why_it_takes_nothing():
    inbox, pane = Inbox(), Pane()
    caller = start(ONE, env=pane.env)
    inbox.terminal.wait_for("Open in a pane elsewhere")
    with full_disk(inbox.pid):
        inbox.terminal.send(ENTER)
        inbox.terminal.wait_for("cannot be used")
    inbox.terminal.send(ENTER)
    inbox.see(STORAGE)
    inbox.terminal.send("3")
    assert caller.answer() == ["Redis"]


def test_the_callers_own_terminal_needs_no_disk(terminal):
    process = terminal.asktui(*NAME)
    terminal.wait_for("Name?")
    with full_disk(process.pid):
        terminal.send("Ada")
        terminal.wait_for("No draft is kept")
        terminal.send(ENTER)
        assert process.answer() == ["Ada"]


@everywhere
def test_questions_shown_and_waiting_outlive_their_folder(open_place):
    place = open_place()
    shown, behind = post(*NAME, env=place.env), post(ONE, env=place.env)
    place.see("Name?")
    place.terminal.send("Ad")
    place.terminal.wait_for("Ad")
    delete_state_folder()
    until(lambda: len(stored("questions/*.question")) == 2 and stored("questions/*.shower"))
    place.terminal.send("a", ENTER)
    assert shown.answer() == ["Ada"]
    place.see(STORAGE)
    place.terminal.send("3", ENTER * (open_place is PlainInbox))
    assert behind.answer() == ["Redis"]


@on_full_screens
def test_an_answer_at_the_very_moment_arrives(open_place):
    place = open_place()
    caller = start(*NAME, env=place.env)
    place.see("Name?")
    place.terminal.send("Ada")
    place.see("Ada")
    delete_state_folder()
    place.terminal.send(ENTER)
    assert caller.answer() == ["Ada"]


@pytest.mark.parametrize("waiting", [False, True])
@on_full_screens
def test_a_ticket_outlives_its_folder(open_place, waiting):
    place = open_place()
    ticket = ticket_for(*NAME, env=place.env)
    place.see("Name?")
    type_until_saved(place, "Ad")
    if waiting:
        waiter = start("wait", ticket)
        until(lambda: stored("questions/*.rejoined"))
    delete_state_folder()
    until(lambda: stored("questions/*.detached"))
    place.terminal.send("a", ENTER)
    assert (waiter if waiting else start("wait", ticket)).answer() == ["Ada"]


def test_the_draft_is_put_back_too_with_no_further_key():
    place = Inbox()
    post(*NAME, "--via", "inbox")
    place.see("Name?")
    type_until_saved(place, "Ada")
    delete_state_folder()
    until(lambda: is_saved("Ada"))
    place.process.kill()
    place.process.wait()
    Inbox().see(RESTORED, "Ada")
