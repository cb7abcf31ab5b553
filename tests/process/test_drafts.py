"""What was entered comes back when the same request is asked again."""

import json
import os
import stat

import pytest

from tests.process.support import (
    PATIENCE,
    THREE,
    is_saved,
    own_processes,
    state_dir,
    stored,
    stored_text,
    until,
)
from tests.process.terminal import CTRL_C, ENTER, TAB, Terminal

NAME = ["-q", "Name?"]
RESTORED = "Restored"


@pytest.fixture
def draft():
    """The file that a dismissed dialog has left, with `half` typed."""
    terminal = Terminal()
    process = terminal.asktui(*NAME)
    terminal.wait_for("Name?")
    terminal.send("half")
    terminal.wait_for("half")
    process.signal("SIGTERM")
    process.result("dismissed")
    (path,) = stored("drafts/*")
    return path


def test_picks_notes_and_an_open_field_survive_sigkill(dialog, terminal):
    process = dialog(THREE)
    terminal.send("2", "n", "a note", TAB, TAB, "1", "o", "half a wo")
    until(lambda: is_saved("half a wo"))
    process.signal("SIGKILL")
    process.wait()
    again = Terminal()
    process = again.asktui(THREE)
    again.wait_for(RESTORED, "half a wo")
    again.send("o", "rd", ENTER, ENTER, ENTER)
    assert process.result()["text"].splitlines()[1:] == [
        "auth: Cookies",
        "storage: (skipped)",
        "  note: a note",
        'deploy: [staging, "half a word"]',
    ]


def test_a_draft_is_found_by_a_process_that_hashes_otherwise(terminal):
    process = terminal.asktui(THREE, env={"PYTHONHASHSEED": "1"})
    terminal.wait_for("Cookies")
    terminal.send("o", "half a wo")
    until(lambda: is_saved("half a wo"))
    process.signal("SIGTERM")
    process.result("dismissed")
    again = Terminal()
    again.asktui(THREE, env={"PYTHONHASHSEED": "2"})
    again.wait_for(RESTORED, "half a wo")


def test_steady_typing_does_not_put_off_saving(terminal):
    terminal.asktui(*NAME)
    terminal.wait_for("Name?")
    until(lambda: terminal.send("x") or is_saved("xxx"))


@pytest.mark.parametrize(("key", "status"), [(ENTER, "answered"), (CTRL_C, "cancelled")])
def test_an_answer_removes_it_and_ctrl_c_does_not(draft, terminal, key, status):
    process = terminal.asktui(*NAME)
    terminal.wait_for(RESTORED, "half")
    terminal.send(key)
    process.result(status)
    assert bool(stored("drafts/*")) == (status == "cancelled")


def test_a_timeout_keeps_it(draft, terminal):
    terminal.asktui(*NAME, "--timeout", "0.1", "--on-timeout", "fail").result("timeout")
    assert is_saved("half")


@pytest.mark.parametrize(("arguments", "folder"), [(NAME, "/"), (["-q", "Name? Again"], None)])
def test_it_belongs_to_one_request_in_one_folder(draft, terminal, arguments, folder):
    process = terminal.asktui(*arguments, cwd=folder)
    terminal.wait_for("Name?")
    terminal.send("fresh", ENTER)
    assert process.answer() == ["fresh"]
    assert draft.exists()


@pytest.mark.parametrize(("hours", "kept"), [(23, True), (25, False)])
def test_it_expires_after_a_day(draft, terminal, hours, kept):
    then = draft.stat().st_mtime - hours * 3600
    os.utime(draft, (then, then))
    terminal.asktui(*NAME)
    assert ("half" in terminal.wait_for("Name?"), is_saved("half")) == (kept, kept)


def test_only_the_user_can_read_it(draft):
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (state_dir(), draft.parent, draft)]
    assert modes == [0o700, 0o700, 0o600]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:20],
        lambda text: json.dumps(json.loads(text) | {"version": 99}),
        lambda text: text.replace('"ticks": []', '"ticks": [7]'),
        lambda text: text.replace('"tab": 0', '"tab": 1e999'),
    ],
    ids=["cut short", "another version", "no such option", "endless tab"],
)
def test_a_damaged_one_is_set_aside_with_a_warning(draft, terminal, damage):
    damaged = damage(draft.read_text())
    draft.write_text(damaged)
    process = terminal.asktui(*NAME)
    terminal.wait_for("Name?", "damaged")
    terminal.send("fresh", ENTER)
    result = process.result()
    assert (result["answers"][0]["custom"], len(result["warnings"])) == (["fresh"], 1)
    assert [path.read_text() for path in stored("drafts/*")] == [damaged]


def test_a_secret_is_never_in_it(terminal):
    secret = {"question": "Token?", "secret": True}
    process = terminal.asktui(json.dumps([secret, secret | {"question": "Key?"}, "Name?"]))
    terminal.wait_for("Token?")
    terminal.send("hunter2", ENTER, "hunter3", TAB, "public")
    terminal.wait_for("public")
    process.signal("SIGTERM")
    process.result("dismissed")
    assert "public" in stored_text()
    assert "hunter" not in stored_text()


def test_a_chat_in_a_format_that_prints_nothing_keeps_the_draft(terminal):
    process = terminal.asktui("-q", "Ship?", "-o", "now", "--format", "value")
    terminal.wait_for_dialog("Ship?")
    terminal.send("n", "only after lunch", "\t", "G", "\r")
    assert process.wait(30) == 4
    assert "only after lunch" in stored_text()


@pytest.mark.parametrize("reads", [True, False])
def test_it_stays_until_the_caller_has_read_the_answer(terminal, reads):
    process = terminal.asktui(*NAME)
    terminal.wait_for("Name?")
    terminal.send("unread", ENTER)
    assert process.wait(PATIENCE) == 0
    assert "unread" in stored_text()
    process.finish() if reads else process.stdout.close()
    until(lambda: not own_processes())
    assert ("unread" in stored_text()) != reads
