"""The disk fills up, or the state folder is deleted, under an open dialog."""

import os
import shutil
from pathlib import Path

from tests.process.mishaps import (
    NAME,
    RESTORED,
    WITHDRAWN,
    Inbox,
    Pane,
    everywhere,
    full_disk,
    on_full_screens,
    ticket_for,
    type_until_saved,
)
from tests.process.support import ONE, STORAGE, post, start, state_dir, until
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


@on_full_screens
def test_a_question_whose_folder_is_deleted_ends_and_its_text_comes_back(open_place):
    place = open_place()
    shown = post(*NAME, env=place.env)
    behind = post(ONE, env=place.env)
    place.see("Name?")
    type_until_saved(place, "Ad")
    delete_state_folder()
    shown.result("dismissed")
    behind.result("dismissed")
    place.see(WITHDRAWN)
    place.terminal.send(ENTER)
    place.see_it_close()

    again = start(*NAME, env=place.env)
    place.see(RESTORED, "Ad")
    place.terminal.send("a", ENTER)
    assert again.answer() == ["Ada"]


def test_a_ticket_that_was_lost_in_a_reboot_says_so_and_its_draft_comes_back():
    place = Inbox()
    ticket = ticket_for(*NAME, "--via", "inbox")
    place.see("Name?")
    type_until_saved(place, "Ada")
    until(lambda: list(Path(os.environ["XDG_STATE_HOME"]).glob("asktui/drafts/*.json")))
    place.process.kill()
    place.process.wait()
    delete_state_folder()
    assert "as by a reboot" in start("wait", ticket).result("invalid")["text"]

    post(*NAME, "--via", "inbox")
    assert "as by a reboot" in start("wait", ticket).result("invalid")["text"]
    Inbox().see(RESTORED, "Ada")
