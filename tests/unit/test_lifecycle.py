"""A pending question's states, a draft's fate, and what outlasts a reboot."""

import os
import shutil
from itertools import product

import pytest

from asktui._model.result.result import EXIT_CODES, failure
from asktui._routes.lifecycle import FATES, TOO_LATE, TRANSITIONS, Pending, State, Step, WrongStep
from asktui._system.store.lasting import LastingFolder
from asktui._system.store.spool import QuestionFiles, Spool

DAY = 24 * 3600


@pytest.fixture
def state(tmp_path):
    return str(tmp_path / "state")


def other_side(pending):
    return Pending(QuestionFiles(pending.files.spool, pending.ticket))


def brought_to(wanted, state):
    """The caller's side and the shower's. A ticket keeps it wanted when the caller lets go."""
    caller = Pending(Spool(state).new_files())
    shower = other_side(caller)
    if wanted is State.GONE:
        return caller, shower
    caller.post({"request": {}}, None)
    if wanted in (State.SHOWN, State.LEFT):
        shower.show()
    if wanted is State.LEFT:
        shower.let_go()
    if wanted in (State.ENDED, State.COLLECTED):
        shower.end(failure("timeout"))
    if wanted is State.COLLECTED:
        caller.files.mark("rejoined")
        caller.collect()
    if wanted is State.ABANDONED:
        caller.let_go()
    return caller, shower


TAKE = {
    Step.POST: lambda pending: pending.post({"request": {}}, None),
    Step.MOVE: lambda pending: pending.move("inbox-00000000.lock"),
    Step.END: lambda pending: pending.end(failure("timeout")),
}


@pytest.mark.parametrize(("before", "step"), list(product(State, Step)), ids=lambda each: each.name)
def test_the_files_follow_the_table_and_any_other_step_is_an_error(before, step, state):
    sides = brought_to(before, state)
    pending = other_side(sides[0])
    assert pending.state() is before
    take = TAKE.get(step, getattr(Pending, step.name.lower()))
    if before not in TRANSITIONS[step]:
        with pytest.raises(WrongStep, match=step.name):
            take(pending)
        return
    take(pending)
    after = TRANSITIONS[step][before]
    assert pending.state() is (before if after is TOO_LATE else after)


def test_every_ending_has_a_fate():
    assert FATES.keys() == EXIT_CODES.keys()


def test_a_file_outlasts_the_state_folder_with_its_age(state, tmp_path):
    LastingFolder(state, "drafts").write("a", b"text")
    (copy,) = (tmp_path / "kept" / "asktui" / "drafts").iterdir()
    os.utime(copy, (copy.stat().st_mtime - DAY,) * 2)
    shutil.rmtree(state)
    folder = LastingFolder(state, "drafts")
    assert (folder.read("a"), folder.age("a") >= DAY, copy.stat().st_mode & 0o077) == (b"text", True, 0)
    assert LastingFolder(str(tmp_path / "another"), "drafts").names() == []


@pytest.mark.parametrize("home", ["kept", "elsewhere", "a file"])
def test_what_was_removed_stays_so_even_by_a_process_that_cannot_reach_the_copy(state, home, tmp_path):
    LastingFolder(state, "drafts").write("a", b"text")
    (tmp_path / "a file").touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path / home))
        LastingFolder(state, "drafts").remove("a")
    assert LastingFolder(state, "drafts").names() == []
    shutil.rmtree(state)
    assert LastingFolder(state, "drafts").names() == []
