"""Drafts and pending questions. The files in `stored/` are version 1, and must keep opening."""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from asktui._model.answers.sheet import Sheet
from asktui._model.call import Call
from asktui._model.request.parse import understand
from asktui._routes.envelope import seal, unseal
from asktui._routes.lifecycle import dialog_ended, result_arrived
from asktui._system.config.loading import load_settings
from asktui._system.store.drafts import Draft
from asktui._system.store.spool import Spool
from tests.unit.support import CUP, EXTRAS, NAME, PIN, SKIPPED, TEA, Live, given, picked, typed

STORED = Path(__file__).parent / "stored"
REQUEST = [TEA, EXTRAS, NAME]
DAY = 24 * 3600


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"


@pytest.fixture
def leave(state):
    """Press keys, end with a status, and return the files that are left."""

    def leave(keys="2 1 o a enter n b escape tab c", request=REQUEST, status="dismissed", delivered=True):
        live = Live(request, guard=0).press(keys)
        draft = Draft(live.sheet, str(state), "/project")
        draft.save()
        dialog_ended(draft, status)
        if delivered:
            result_arrived(str(state), draft.owner, status)
        draft.let_go()
        return list((state / "drafts").iterdir())

    return leave


@pytest.fixture
def reopen(state):
    """The dialog as it comes back, or None if it does not; and the warnings."""

    def reopen(request=REQUEST, folder="/project"):
        draft = Draft(Sheet(understand(request).request), str(state), folder)
        if not draft.restore():
            return None, draft.warnings
        draft.let_go()
        return Live(request, guard=0, prepare=lambda sheet: Draft(sheet, str(state), folder).restore()), []

    return reopen


def assert_is_the_usual_draft(live):
    assert "Who is it for?" in live.screen
    assert given(live.press("d enter enter").ending) == [
        picked("Mint"),
        picked("milk", typed=["a"]),
        typed("cd"),
    ]
    assert live.ending.answers[1].note == "b"


def test_all_that_was_entered_comes_back_open_fields_included(leave, reopen):
    leave()
    assert_is_the_usual_draft(reopen()[0])


def test_a_draft_of_version_1_keeps_opening(state, reopen):
    (state / "drafts").mkdir(0o700, parents=True)
    state.chmod(0o700)
    for path in (STORED / "drafts").iterdir():
        shutil.copy(path, state / "drafts")
    assert_is_the_usual_draft(reopen()[0])


@pytest.mark.parametrize(
    ("status", "delivered", "kept"),
    [
        ("dismissed", True, True),
        ("timeout", True, True),
        ("error", True, True),
        ("answered", False, True),
        ("answered", True, False),
        ("chat", True, False),
        ("cancelled", False, True),
    ],
)
def test_a_draft_goes_only_with_an_answer_that_arrived(leave, status, delivered, kept):
    assert bool(leave(status=status, delivered=delivered)) == kept


def test_looking_around_leaves_no_draft(leave):
    assert leave("down tab") == []


def test_undoing_everything_removes_a_restored_draft(leave, reopen, state):
    leave("1", EXTRAS)
    sheet = Sheet(understand(EXTRAS).request)
    draft = Draft(sheet, str(state), "/project")
    assert draft.restore()
    sheet.clear()
    draft.save()
    assert reopen(EXTRAS) == (None, [])


@pytest.mark.parametrize(
    ("request_", "folder", "back"),
    [
        (json.dumps({"Questions": REQUEST}), "/project", True),
        (REQUEST, "/elsewhere", False),
        ([{**TEA, "options": ["Mint", "Assam", "Oolong"]}, EXTRAS, NAME], "/project", False),
    ],
)
def test_only_the_same_request_from_the_same_folder_gets_it(leave, reopen, request_, folder, back):
    leave()
    assert bool(reopen(request_, folder)[0]) == back


@pytest.mark.parametrize(("age", "back"), [(DAY - 600, True), (DAY + 600, False)])
def test_a_draft_is_kept_for_a_day(leave, reopen, age, back):
    (path,) = leave()
    os.utime(path, (path.stat().st_mtime - age,) * 2)
    assert (bool(reopen()[0]), any(path.parent.iterdir())) == (back, back)


@pytest.mark.parametrize("keys", ["1 z q z q", "1 z q z q enter"])
def test_a_secret_is_never_in_a_draft(leave, reopen, keys):
    request = [TEA, PIN, CUP]
    (path,) = leave(keys, request)
    assert b"zq" not in path.read_bytes()
    sheet = reopen(request)[0].sheet
    sheet.submit()
    assert given(sheet.ending) == [picked("Assam"), SKIPPED, SKIPPED]


def test_a_draft_is_private(leave, state):
    assert [path.stat().st_mode & 0o077 for path in (*leave(), state / "drafts", state)] == [0, 0, 0]


DAMAGE = {
    "empty": lambda text: "",
    "cut short": lambda text: text[:40],
    "a list": lambda text: "[]",
    "nested": lambda text: "[" * 100_000,
    "a later version": lambda text: text.replace('"version": 1', '"version": 2'),
    "no version": lambda text: text.replace('"version"', '"v"'),
    "an option that is not there": lambda text: text.replace('"ticks": [1]', '"ticks": [7]'),
    "two picks on a single-select": lambda text: text.replace('"ticks": [1]', '"ticks": [0, 1]'),
    "a number for text": lambda text: text.replace('"note": "b"', '"note": 5'),
    "an endless tab": lambda text: text.replace('"tab": 2', '"tab": 1e999'),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_draft_is_set_aside_with_a_warning(leave, reopen, damage):
    (path,) = leave()
    damaged = DAMAGE[damage](path.read_text())
    path.write_text(damaged)
    live, (warning,) = reopen()
    (aside,) = path.parent.iterdir()
    assert (live, aside.read_text()) == (None, damaged)
    assert aside.name in warning
    assert reopen() == (None, [])


def test_a_state_folder_that_cannot_be_used_only_warns(state):
    state.write_text("a file")
    draft = Draft(Live(EXTRAS, guard=0).press("1").sheet, str(state), "/project")
    assert not draft.restore()
    draft.save()
    assert ["state_dir" in warning for warning in draft.warnings] == [True]


def test_a_full_disk_warns_once_and_keeps_the_earlier_draft(leave, reopen, state, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    files = leave()
    draft = Draft(Live(REQUEST, guard=0).press("3").sheet, str(state), "/project")
    with monkeypatch.context() as patch:
        patch.setattr(os, "rename", full)
        draft.save()
        draft.save()
    assert ["No space left" in warning for warning in draft.warnings] == [True]
    assert list((state / "drafts").iterdir()) == files
    assert_is_the_usual_draft(reopen()[0])


@pytest.fixture
def pending(state):
    spool = Spool(str(state))
    for path in (STORED / "questions").iterdir():
        shutil.copy(path, spool.folder.path)
    return spool.find(path.stem)


def test_a_pending_question_of_version_1_keeps_opening(pending):
    call = unseal(pending.question(), {})
    assert call.request == understand(REQUEST).request
    assert (call.agent, call.folder, call.settings.timeout) == ("Codex", "/project", 30)
    assert call.settings.keymap.bound("dialog")["m"].name == "note"


def test_a_stored_result_of_version_1_keeps_opening(pending):
    assert given(pending.result()) == [picked("Mint"), picked("milk", typed=["a"]), SKIPPED]


def test_files_of_another_version_are_refused_and_never_taken_for_an_answer(pending, state):
    for path in (state / "questions").iterdir():
        path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 4}))
    assert pending.result().status == "error"
    with pytest.raises(ValueError, match="version"):
        pending.question()


@pytest.mark.parametrize("extra", [{}, {"document": {"name": "a.md", "text": "# A"}}])
def test_a_pending_question_is_written_as_version_3_and_reads_back(state, extra):
    request = understand({"questions": [TEA], **extra}).request
    posted = Spool(str(state)).new_files()
    posted.write_question(seal(Call(request, load_settings({}))), None)
    assert json.loads(next(state.glob("questions/*.question")).read_text())["version"] == 3
    assert unseal(posted.question(), {}).request == request
    posted.remove()


@pytest.mark.parametrize(("field", "value"), [("reviewFile", "plan.md"), ("reviewGit", True)])
def test_a_pending_question_that_names_a_file_or_git_is_refused(pending, tmp_path, monkeypatch, field, value):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plan.md").write_text("# A plan")
    envelope = pending.question()
    envelope["request"][field] = value
    with pytest.raises(ValueError, match="cannot be read from here"):
        unseal(envelope, {})


@pytest.mark.parametrize(
    ("question", "hint"),
    [
        (NAME, {"inputType": "password"}),
        (NAME, {"defaultValues": ["Ada"]}),
        (TEA, {"defaultValues": ["Mint"]}),
    ],
    ids=["password", "default", "option"],
)
def test_a_draft_from_when_hints_were_only_shown_is_found(leave, reopen, question, hint):
    leave("o a b enter", [EXTRAS, question])
    live, _ = reopen([EXTRAS, question | hint])
    assert live.sheet.replies[0].entries == ["ab"]
