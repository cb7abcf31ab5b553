"""Which reviews are rounds of one thing, and how long that lasts.

The files in `stored/reviews` were written by earlier versions, for Codex in /project, and must keep opening.
"""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from asktui._routes.envelope import seal, unseal
from asktui._routes.lifecycle import Pending
from asktui._system.store import series
from asktui._system.store.spool import Spool
from tests.unit.reviewing import (
    UNCOMMITTED,
    Repository,
    Review,
    enter_new_repository,
    numbered,
    piped,
    places,
    plan,
)
from tests.unit.support import run

STORED = Path(__file__).parent / "stored" / "reviews"
FIRST = "# Rollout\n\nKeep the table for 3 days.\n\nTell support.\n"
SECOND = FIRST.replace("3 days", "14 days")
OTHER = "# Lunch\n\nOrder soup.\n"
DIFF = (
    b"diff --git a/code.py b/code.py\nindex 223ca50..2641db4 100644\n--- a/code.py\n+++ b/code.py\n"
    b"@@ -1,2 +1,2 @@\n a = 1\n-b = 2\n+b = 3\n"
    b"diff --git a/dos.txt b/dos.txt\nindex e1587ff..d48bcb7 100644\n--- a/dos.txt\n+++ b/dos.txt\n"
    b"@@ -1,3 +1,3 @@\n one\r\n-two\r\n+2\r\n three\r\n"
)


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    return enter_new_repository(tmp_path, monkeypatch)


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"


def send(request, text="make it 7", **who):
    return Review(request, **who).press("G v").comment(text).request_changes()


def earlier(request, **who):
    return [thread.said[0].text for thread in Review(request, **who).sheet.remarks.round.threads]


def kept_files(tmp_path):
    return sorted(tmp_path.glob("**/series/*"))


def test_two_projects_do_not_mix_and_one_is_the_same_from_a_subfolder(repository, tmp_path, monkeypatch):
    repository.write({"docs/a": "1\n"})
    send(plan(FIRST, "docs/plan.md"), "on the plan")
    send(UNCOMMITTED, "on the work")
    monkeypatch.chdir("docs")
    assert (earlier(plan(SECOND)), earlier(UNCOMMITTED)) == (["on the plan"], ["on the work"])
    Repository.create(tmp_path / "blog").write({"docs/a": "1\n"})
    monkeypatch.chdir(tmp_path / "blog")
    assert earlier(plan(SECOND, "docs/plan.md")) == earlier(UNCOMMITTED) == []


def test_two_branches_and_two_kinds_of_change_do_not_mix(repository):
    repository.commit()
    repository.write({"a": "1\n"})
    repository.git("add", "a")
    send(UNCOMMITTED)
    assert earlier({"reviewGit": "staged"}) == []
    repository.git("checkout", "-qb", "other")
    assert earlier(UNCOMMITTED) == []
    repository.git("checkout", "-q", "main")
    assert earlier(UNCOMMITTED) == ["make it 7"]


def test_two_agents_do_not_mix():
    send(plan(FIRST), "for Codex", agent="codex")
    assert send(plan(FIRST), "for pi", agent="pi").comments[0].id == "c1"
    assert earlier(plan(SECOND), agent="codex") == ["for Codex"]
    Review(plan(SECOND), agent="codex").approve()
    assert earlier(plan(SECOND), agent="pi") == ["for pi"]


def test_two_conversations_of_one_agent_are_told_apart_by_their_texts():
    send(plan(FIRST), "on the rollout", agent="codex", conversation="1")
    send(plan(OTHER), "on lunch", agent="codex", conversation="2")
    assert earlier(plan("All new."), agent="codex", conversation="1") == ["on the rollout"]
    assert earlier(plan(OTHER), agent="codex", conversation="2") == ["on lunch"]
    assert earlier(plan(SECOND), agent="codex", conversation="after a restart") == ["on the rollout"]


def test_texts_from_stdin_belong_together_only_if_they_are_the_same_thing():
    send(piped(DIFF), "on the diff")
    assert "round" not in Review(piped(FIRST.encode())).screen
    send(piped(FIRST.encode()), "on the plan")
    assert earlier(piped(SECOND.encode())) == ["on the plan"]
    assert earlier(piped(DIFF.replace(b"b = 3", b"b = 4"))) == ["on the diff"]
    assert earlier(piped(OTHER.encode())) == earlier(piped(b"--- a/z\n+++ b/z\n@@ -1 +1 @@\n-x\n+y\n")) == []


@pytest.mark.parametrize("what", ["uncommitted", "branch", "HEAD"])
def test_a_commit_between_rounds_loses_no_comment(repository, what):
    repository.commit({"a": numbered(30)})
    repository.git("checkout", "-qb", "topic")
    repository.write({"a": numbered(30, _20="needle")})
    if what == "HEAD":
        repository.commit()
    Review({"reviewGit": what}).comment("why", on="needle").request_changes()
    repository.commit()
    repository.write({"a": "top\n" + numbered(30, _20="needle")})
    if what == "HEAD":
        repository.commit()
    review = Review({"reviewGit": what})
    assert "needle c1 · unchanged You: why" in review.words
    assert "+1 " in review.press("d").screen
    assert places(review.press("d").comment("still", on="needle").request_changes()) == [("a", 21, 21, None)]


def test_rounds_and_unsent_comments_outlast_a_reboot(state):
    send(plan(FIRST))
    Review(plan(FIRST)).comment("not sent", on="3 days").cancel()
    shutil.rmtree(state)
    review = Review(plan("Top\n" + FIRST))
    assert "You: make it 7" in review.screen
    assert [(each.id, each.line, each.text) for each in review.approve().comments] == [("c2", 4, "not sent")]


def test_a_series_that_has_ended_stays_so_after_a_reboot(state):
    send(plan(FIRST))
    Review(plan(SECOND)).approve()
    shutil.rmtree(state)
    assert earlier(plan(SECOND)) == []


def test_a_cancel_is_no_round_and_keeps_what_was_written():
    send(plan(FIRST))
    Review(plan(SECOND)).comment("a reply", on="support").go_to("14").press("c").write("half a").cancel()
    review = Review(plan(SECOND))
    assert "Round 2:" in review.screen
    assert "3 days" in review.press("d").screen
    sent = review.press("d").request_changes().comments
    assert [(each.id, each.line, each.text) for each in sent] == [("c2", 3, "half a"), ("c1", 5, "a reply")]


def test_what_is_kept_is_private(tmp_path):
    send(plan(FIRST))
    files = kept_files(tmp_path)
    assert {file.relative_to(tmp_path).parts[0] for file in files} == {"state", "kept"}
    assert {path.stat().st_mode & 0o077 for file in files for path in (file, file.parent)} == {0}


def test_clearing_the_history_removes_this_projects_rounds_for_good(tmp_path, state):
    send(plan(FIRST))
    send(plan(FIRST), "elsewhere", folder="/blog")
    assert run("history", "--clear").returncode == 0
    shutil.rmtree(state)
    assert (earlier(plan(SECOND)), earlier(plan(SECOND), folder="/blog")) == ([], ["elsewhere"])
    assert run("history", "--clear", "--all").returncode == 0
    assert kept_files(tmp_path) == []


DAMAGE = {
    "empty": lambda data: b"",
    "cut in its facts": lambda data: data[:40],
    "cut in its text": lambda data: data[:-9],
    "a list": lambda data: b"[]\n",
    "nested": lambda data: b"[" * 100_000,
    "not UTF-8": lambda data: b"\xff" + data,
    "a later version": lambda data: data.replace(b'"version": 1', b'"version": 2'),
    "line 0": lambda data: data.replace(b'"plan.md", 5, 5', b'"plan.md", 0, 0'),
    "an endless line": lambda data: data.replace(b'"plan.md", 5, 5', b'"plan.md", 5, 1e999'),
    "no id": lambda data: data.replace(b'"c1"', b'""'),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_costs_the_earlier_rounds_with_a_word_and_never_the_review(tmp_path, damage):
    send(plan(FIRST))
    for path in kept_files(tmp_path):
        path.write_bytes(DAMAGE[damage](path.read_bytes()))
    review = Review(plan(SECOND))
    assert "were damaged" in review.words
    result = review.comment("anew").request_changes()
    assert ["were damaged" in warning for warning in result.warnings] == [True]
    assert earlier(plan(SECOND)) == ["anew"]


def test_a_store_that_cannot_be_used_costs_only_the_rounds(state):
    state.mkdir(0o700)
    (state / "series").write_text("a file")
    result = send(plan(FIRST))
    assert [each.text for each in result.comments] == ["make it 7"]
    assert "This round is not kept" in result.warnings[-1]


def test_a_full_disk_costs_this_round_and_leaves_the_last(monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    send(plan(FIRST))
    with monkeypatch.context() as patch:
        patch.setattr(os, "rename", full)
        result = send(plan(SECOND), "second")
    assert [each.text for each in result.comments] == ["second"]
    assert "This round is not kept for the next: No space left on device" in result.warnings
    assert earlier(plan(SECOND)) == ["make it 7"]


@pytest.mark.parametrize(("bound", "value"), [("_MOST_FILES", 2), ("_MOST_BYTES", 25_000)])
def test_past_its_bounds_the_store_drops_the_oldest(tmp_path, monkeypatch, bound, value):
    monkeypatch.setattr(series, bound, value)
    names = ["a.md", "b.md", "c.md"]
    for name in names:
        for path in kept_files(tmp_path):
            os.utime(path, (path.stat().st_mtime - 60,) * 2)
        Review(plan("x" * 10_000, name)).request_changes()
    assert len(kept_files(tmp_path)) == 4  # Each has a copy.
    assert ["Round 2" in Review(plan("new", name)).screen for name in names] == [False, True, True]


@pytest.fixture
def upgraded(state, tmp_path, monkeypatch):
    """Puts one kind of stored file in place, and opens a review as the agent that left it."""
    monkeypatch.chdir(tmp_path)

    def upgraded(kind, request):
        if not state.exists():
            state.mkdir(0o700)
            shutil.copytree(STORED / kind, state / kind, copy_function=shutil.copy).chmod(0o700)
        return Review(request, agent="Codex", folder="/project")

    return upgraded


def test_a_released_draft_of_a_plan_opens_whole(upgraded):
    result = upgraded("drafts", plan(FIRST)).request_changes()
    assert [(each.line, each.text) for each in result.comments] == [(3, "make it 7")]
    assert result.answers[0].note == "and a note"


def test_a_released_draft_of_a_diff_has_each_comment_on_its_lines(upgraded):
    result = upgraded("drafts", piped(DIFF)).request_changes()
    assert places(result) == [("code.py", 1, 1, None), ("code.py", 2, 2, "old"), ("dos.txt", 1, 2, None)]
    assert [each.text for each in result.comments] == ["on a header", "on a removed line", "on a range"]


def test_a_released_chat_gives_its_comments_back(upgraded):
    result = upgraded("chats", plan(FIRST)).request_changes()
    assert [(each.line, each.text) for each in result.comments] == [(3, "make it 7")]


def test_a_released_round_is_compared_with_and_then_gives_way(upgraded, state):
    review = upgraded("rounds", plan(SECOND))
    assert "3 - Keep the table for 3 days. 3 + Keep the table for 14 days." in review.press("d").words
    review.press("d").request_changes()
    assert len(list((state / "rounds").iterdir())) == 1
    assert "Round 3. Nothing has changed" in upgraded("rounds", plan(SECOND)).words


def test_a_released_round_from_stdin_goes_only_with_the_same_thing(upgraded):
    assert "round" not in upgraded("rounds", piped(FIRST.encode())).screen
    review = upgraded("rounds", piped(DIFF.replace(b"b = 3", b"b = 4")))
    assert "2 - b = 3 2 + b = 4" in review.press("d").words


def test_a_series_of_version_1_keeps_opening(upgraded):
    words = upgraded("series", plan(SECOND)).words
    assert "c1 · changed was: Keep the table for 3 days. You: make it 7" in words
    assert "Replace with: Tell support. Now." in words


@pytest.mark.parametrize(("version", "replies"), [(2, []), (3, ["Done."])])
def test_a_pending_review_of_each_version_keeps_opening(state, version, replies):
    spool = Spool(str(state))
    shutil.copytree(STORED / "questions", spool.folder.path, dirs_exist_ok=True)
    tickets = {json.loads(path.read_text())["version"]: path.stem for path in STORED.glob("*/*.question")}
    call = unseal(spool.find(tickets[version]).question(), {})
    assert (call.request.document.text, call.agent, call.folder) == (FIRST, "Codex", "/project")
    assert [reply.text for reply in call.request.replies] == replies
    assert Review(call.request).approve().answers[0].values == ["approve"]


def test_a_change_reaches_an_inbox_whole_and_is_named_by_its_subject_and_size(repository, state):
    repository.commit({"a": b"one\r\n"})
    repository.write({"a": b"caf\xe9\r\n", "b": "1\n"})
    call = Review({**UNCOMMITTED, "annotations": [{"source": "a", "line": 1, "text": "Why."}]}).call
    files = Spool(str(state)).new_files()
    files.write_question(seal(call), None)
    arrived = unseal(files.question(), {})
    assert (arrived.request, arrived.subject) == (call.request, call.subject)
    assert Pending(files).summary()["question"] == "Review uncommitted work: 2 files, +2 -1"
    files.remove()
