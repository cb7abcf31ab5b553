"""The history's files, and `asktui history`."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from asktui._frontends.presentation import add_to_history
from asktui._model.call import Call
from asktui._model.request.parse import understand
from asktui._system.config.loading import load_settings
from asktui._system.store import history_files as history
from tests.unit.support import ACTIVE, CUP, HOSTILE, TEA, play, run


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (folder := tmp_path / "shop").mkdir()
    monkeypatch.chdir(folder)
    return folder


def files():
    return Path(history.home(), "history")


def remember(request=TEA, script="2", *, folder="", unsent=(), **settings):
    call = Call(understand(request).request, load_settings(settings), (), "Codex", folder or os.getcwd())
    add_to_history(call, play(request, script, timeout=5).result, unsent)


def listed(*words):
    done = run("history", "--json", *words)
    assert done.returncode == 0
    return json.loads(done.stdout)


def test_it_reads_as_a_story_with_the_newest_last():
    remember([TEA, CUP], "n type:strong escape 2 wait:9", unsent=["also retry"])
    remember({"document": "# Plan"}, "c type:no enter ctrl+e type:why enter")
    lines = [line.partition(" · ")[2] or line for line in run("history").stdout.decode().splitlines()]
    assert lines == [
        "Codex in shop",
        "  Which tea?",
        "    → Mint",
        "    note: strong",
        "Oolong",
        "  Which cup?",
        "    → Mug [auto-selected after timeout, not your choice]",
        "    not chosen: Glass",
        "  Not sent: also retry",
        "",
        "Codex in shop · document",
        "  Do you approve?",
        "    → (skipped)",
        "Request changes",
        "  document:1: no",
        "  Asked back: why",
    ]


@pytest.mark.parametrize(
    ("words", "found"),
    [(["SAO", "tea"], 1), (["tea"], 2), (["tea", "coffee"], 0), (['"quoted"'], 1), (["options"], 0)],
)
def test_a_search_wants_every_word_in_what_was_said(words, found):
    remember()
    remember(TEA, "o 'type:São \"quoted\"' enter")
    assert len(listed(*words)) == found


def test_a_form_is_listed_with_its_message():
    remember({"message": "Delete the bucket?", "requestedSchema": {"type": "object", "properties": {}}}, "1")
    assert b"Delete the bucket?" in run("history").stdout


def test_a_project_is_the_checkout_or_else_the_folder(project):
    for folder in (project, project / "api", project.with_name("shop-2")):
        remember(folder=str(folder))
    assert (len(listed()), len(listed("--all"))) == (1, 3)
    (project / ".git").mkdir()
    assert len(listed()) == 2


def test_clear_removes_what_would_be_listed():
    remember(), remember(CUP), remember(folder="/blog")
    assert b"Removed 1 dialog " in run("history", "--clear", "cup").stdout
    run("history", "--clear")
    assert [entry["project"] for entry in listed("--all")] == ["blog"]
    run("history", "--clear", "--all")
    assert list(files().glob("*.jsonl")) == []


def test_it_is_the_users_alone_and_can_be_turned_off():
    remember(history=False)
    assert not files().exists()
    remember()
    assert [path.stat().st_mode & 0o777 for path in (files(), files() / "now.jsonl")] == [0o700, 0o600]


@pytest.mark.parametrize("damage", [b'{"version": 1, "ti', b"\xff\x00\n", b"[]\n", b'{"version": 9}\n'])
def test_a_damaged_entry_costs_only_itself(damage):
    remember()
    with open(files() / "now.jsonl", "ab") as file:
        file.write(damage)
    remember(CUP)
    done = run("history")
    assert (done.stdout.count(b"Codex in shop"), done.stderr.endswith(b": 1\n")) == (2, True)


def test_many_writers_lose_nothing_even_as_a_new_file_begins(monkeypatch, tmp_path):
    monkeypatch.setattr(history, "FILE_BYTES", 6000)
    with ThreadPoolExecutor(8) as writers:
        list(writers.map(lambda number: history.add({"number": number}, str(tmp_path)), range(300)))
    assert sorted(json.loads(line)["number"] for line in history.lines(str(tmp_path))) == list(range(300))
    assert (files() / "before.jsonl").exists()


def test_it_is_bounded(monkeypatch, tmp_path):
    monkeypatch.setattr(history, "FILE_BYTES", 1000)
    for number in range(300):
        history.add({"number": number}, str(tmp_path))
    assert sum(path.stat().st_size for path in files().iterdir()) < 2100
    assert json.loads(list(history.lines(str(tmp_path)))[-1])["number"] == 299


def test_so_is_an_entry():
    options = [{"label": f"option {number}", "description": "d" * 1500} for number in range(60)]
    remember([{"question": "q" * 2000, "options": options}] * 40, "ctrl+c")
    assert 0 < (files() / "now.jsonl").stat().st_size < 260 << 10


def test_an_entry_that_cannot_be_written_waits_for_a_process_that_can(monkeypatch, tmp_path):
    (tmp_path / "closed").touch()
    with monkeypatch.context() as sandbox:
        sandbox.setenv("XDG_STATE_HOME", str(tmp_path / "closed"))
        remember()
    assert len(listed()) == 1
    remember(CUP)
    assert (files() / "now.jsonl").read_text().count("\n") == 2
    assert len(listed()) == 2


def test_a_replay_is_not_kept():
    assert run("replay", json.dumps(TEA), "--keys", "1").returncode == 0
    assert listed("--all") == []


def test_its_text_stays_text():
    remember({"question": HOSTILE, "options": ["a", HOSTILE]}, unsent=[HOSTILE])
    assert not ACTIVE.search(run("history").stdout.decode())


def test_version_1_is_read():
    files().mkdir(0o700, parents=True)
    shutil.copy(Path(__file__).with_name("stored") / "history" / "now.jsonl", files())
    assert "→ Mint\n    note: strong\n" in run("history", "--all").stdout.decode()
