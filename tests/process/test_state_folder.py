"""Pending questions are files that a sandboxed agent can write too, so the showing side distrusts them."""

import json
import os
from pathlib import Path

import pytest

from tests.process.support import ONE, STORAGE, post, question, run, start, state_dir, stored, write_script
from tests.process.terminal import CTRL_G, ENTER


@pytest.fixture
def pending():
    """The file of a question that waits for an inbox, with no caller left to notice a change."""
    start(ONE, "--via", "inbox", "--max-wait", "0").result("pending")
    (path,) = stored("questions/*.question")
    return path


def edit(path, **fields):
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))


def assert_still_serves(terminal):
    caller = start(*question("Next"), "--via", "inbox")
    terminal.wait_for_dialog("Next asks?")
    terminal.send("1")
    assert caller.answer() == ["Next one"]


DAMAGE = {
    "cut short": lambda path: path.write_text('{"version": 1, "requ'),
    "not text": lambda path: path.write_bytes(b"\xff\xfe\xfd"),
    "nested": lambda path: path.write_text("[" * 100_000),
    "another version": lambda path: edit(path, version=99),
    "no questions": lambda path: edit(path, request={"questions": []}),
    "a path for a request": lambda path: edit(path, request=ONE),
    "settings": lambda path: edit(path, settings={"timeout": [1]}),
    "a huge number": lambda path: edit(path, settings={"guard": 10**400}),
    "keys": lambda path: edit(path, keys={"dialog": 7}),
    "a link": lambda path: path.symlink_to(path.rename("elsewhere").resolve()),
    "a pipe": lambda path: path.unlink() or os.mkfifo(path),
    "a folder": lambda path: path.unlink() or path.mkdir(),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_question_is_passed_over_and_never_an_answer(pending, inbox, damage):
    DAMAGE[damage](pending)
    terminal, _ = inbox()
    assert_still_serves(terminal)
    assert STORAGE.encode() not in terminal.output
    assert json.loads(run("wait", pending.stem).out)["status"] in ("error", "invalid")


@pytest.mark.parametrize("part", ["shower", "started", "result"])
def test_a_folder_in_the_place_of_a_part_does_not_block_the_queue(pending, inbox, part):
    pending.with_suffix(f".{part}").mkdir()
    assert_still_serves(inbox()[0])


def test_no_command_or_path_that_a_question_names_is_used(pending, inbox, tmp_path):
    trap = write_script(tmp_path / "trap", "touch sprung")
    os.mkfifo("keymap")  # Reading it would block for ever.
    settings = {
        "launcher": [trap],
        "via": "launcher",
        "keymap": "keymap",
        "state_dir": "moved",
        "editor": trap,
    }
    edit(pending, settings=settings, folder=str(tmp_path / "named"), env={"EDITOR": trap})
    terminal, _ = inbox()
    terminal.wait_for(STORAGE)
    terminal.send("o", "typed", CTRL_G)
    terminal.wait_for("$EDITOR")
    terminal.send(ENTER)
    assert start("wait", pending.stem).answer() == ["typed"]
    assert [name for name in ("sprung", "moved", "named") if Path(name).exists()] == []


def test_names_and_warnings_in_a_question_are_only_text(pending, inbox):
    trap = "\x1b]0;title\x07\x1b[41m\u202e"
    edit(
        pending, agent=f"Agent{trap}", folder=f"/shop{trap}", faults=[trap], keys={"dialog": {"note": [trap]}}
    )
    terminal, _ = inbox()
    terminal.wait_for(STORAGE)
    terminal.send("?")
    terminal.wait_for("ctrl+r")
    terminal.send("\x03")
    terminal.wait_for("Cancelled")
    assert [part for part in ("\x1b]0", "\x1b[41m", "\u202e") if part.encode() in terminal.output] == []


@pytest.mark.parametrize(
    "content",
    [
        "{",
        '{"version": 1, "status": "answered"}',
        '{"version": 1, "status": "answered", "timedOut": false, "answers": [], "warnings": [], "text": ""}',
    ],
    ids=["cut short", "fields missing", "answers missing"],
)
def test_a_damaged_result_is_an_error(pending, content):
    pending.with_suffix(".result").write_text(content)
    start("wait", pending.stem).result("error")


@pytest.mark.parametrize(("folder", "mode"), [("", 0o777), ("questions", 0o755)])
def test_a_folder_that_lets_others_in_is_refused(terminal, folder, mode):
    path = state_dir() / folder
    path.mkdir(parents=True)
    path.chmod(mode)
    assert f"chmod 700 {path}" in start(ONE, "--via", "inbox").result("unavailable")["text"]
    assert terminal.asktui("inbox").finish().code == 3
    assert stored("questions/*") == []


def test_a_folder_of_another_owner_is_refused():
    # Root can give a folder away; anyone else finds one that is root's.
    folder = state_dir() if os.getuid() == 0 else Path("/usr")
    if os.getuid() == 0:
        folder.mkdir(0o700)
        os.chown(folder, 12345, -1)
    assert (
        "another owner" in start(ONE, "--via", "inbox", "--state-dir", folder).result("unavailable")["text"]
    )


def test_a_link_in_the_place_of_the_folder_is_not_followed(tmp_path):
    state_dir().mkdir(0o700)
    (tmp_path / "target").mkdir(0o700)
    (state_dir() / "questions").symlink_to(tmp_path / "target")
    start(ONE, "--via", "inbox").result("unavailable")
    assert os.listdir("target") == []


def test_stale_files_are_swept_and_living_questions_are_not(pending, inbox):
    living = post(*question("Living"), "--via", "inbox")
    dead = post(*question("Dead"), "--via", "inbox")
    dead.signal("SIGKILL")
    dead.wait()
    (pending.parent / "leftover.question.1234").touch()
    for path in stored("questions/*"):
        os.utime(path, (0, 0))
    start(ONE).result("unavailable")
    (kept,) = {path.name.partition(".")[0] for path in stored("questions/*") if path.suffix != ".lock"}
    assert "Living" in (pending.parent / f"{kept}.question").read_text()
    terminal, _ = inbox()
    terminal.wait_for("Living asks?")
    terminal.send("1")
    assert living.answer() == ["Living one"]
