"""The manual's examples run, and its screens are those that the product draws."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from asktui.testing import Replay
from tests.manual import USERS_PAGES, blocks, examples
from tests.process.support import ASKTUI, need, write_config
from tests.process.terminal import ENTER, Terminal

APPROVE = "q enter"
# By the start of a shell example: a script for each question that it asks, and how its output ends.
ANSWERS = {
    "pipx install": ([], "\ncodex\n"),
    "asktui setup gemini": ([], "\ngemini\n"),
    "asktui setup claude": ([], "'asktui run claude'\n"),
    "asktui history": ([], ""),
    "asktui review ": ([APPROVE] * 7, '"replayed": true}\n'),
    "asktui confirm 'Push to main?' && git push\nasktui -q": (["y", "down enter"], "later\n"),
    "asktui confirm 'Push to main?' && git push\nasktui review": (["y", APPROVE], "User selected: Approve\n"),
    "branch=": (["enter", "tab down tab enter"], "lint\ndeploy\n"),
    "port=": (["enter", "type:hunter2 enter"], ""),
    "asktui check": (["enter type:8080 enter"], '{"name": "orders", "port": 8080}\n'),
    "asktui -q": (["wait:31"], "later\n"),
    "eval": ([], ""),
    "asktui keys\n": ([], "Review the agent's work\n"),
    "asktui keys --check": (["enter space enter type:shop enter enter"], '"replayed": true}\n'),
    "asktui replay": ([], 'note: not on Friday", "replayed": true}\n'),
    "printf": ([], "next\n"),
}
DATABASE = {
    "question": "Which database?",
    "recommended": 0,
    "options": [
        {"label": "SQLite", "description": "One file, nothing to run."},
        {"label": "PostgreSQL", "description": "Many writers at once."},
    ],
}
CART = "def is_abandoned(cart, today):\n    return (today - cart.changed).days > KEEP_DAYS\n"
SETTINGS = 'CURRENCY = "EUR"\nKEEP_DAYS = 90\n'


def page_named(name):
    (page,) = (page for page in USERS_PAGES if page.stem == name)
    return page


def git(*words):
    command = [need("git"), "-c", "user.name=Test", "-c", "user.email=test@example.com", *words]
    subprocess.run(command, check=True, capture_output=True)


def replace_in(name, old, new):
    Path(name).write_text(Path(name).read_text().replace(old, new))


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """A repository with uncommitted work in two files, one of them staged, and a remote to push to."""
    git("init", "--bare", "remote.git")
    git("init", "--initial-branch=main", "shop")
    monkeypatch.chdir(tmp_path / "shop")
    Path("cart.py").write_text(CART)
    Path("settings.py").write_text(SETTINGS)
    Path("plan.md").write_text("# Plan\n\nDrop old carts.\n")
    Path("service.json").write_text(blocks(page_named("scripting"), "json")[0])
    git("add", ".")
    git("commit", "--message=Keep carts")
    git("remote", "add", "origin", "../remote.git")
    git("push", "--set-upstream", "origin", "main")
    replace_in("cart.py", "> KEEP", ">= KEEP")
    git("add", ".")
    replace_in("settings.py", "90", "30")


@pytest.fixture
def on_path(tmp_path, monkeypatch):
    """asktui, and stand-ins for the installer and the agents, which print how they were started."""
    (folder := tmp_path / "bin").mkdir()
    for name in ("pipx", "codex", "gemini"):
        (folder / name).write_text(f'#!/bin/sh\necho {name} "$@"\n')
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.path.dirname(ASKTUI)}", prepend=os.pathsep)


@pytest.fixture
def shows(request):
    """Holds the block after `<!-- screen: NAME -->` to a text. `--update-storyboards` writes it there."""

    def compare(page_name, name, text):
        page = page_named(page_name)
        whole = page.read_text("utf-8")
        block = re.search(rf"(?s)<!-- screen: {name} -->\n```text\n(.*?)```", whole)
        text = text.rstrip() + "\n"
        if request.config.getoption("--update-storyboards"):
            page.write_text(whole[: block.start(1)] + text + whole[block.end(1) :], "utf-8")
        else:
            assert block[1] == text, "if the product is right, run pytest --update-storyboards"

    return compare


def asktui(*words):
    return subprocess.run([ASKTUI, *words], stdin=subprocess.DEVNULL, capture_output=True, text=True)


# `./dev` is what runs these tests.
@pytest.mark.parametrize("text", [each for each in examples("sh") if not each.values[0].startswith("./dev")])
@pytest.mark.usefixtures("shop", "on_path")
def test_a_shell_example_runs(text, scripted_person):
    ((scripts, ending),) = (answers for start, answers in ANSWERS.items() if text.startswith(start))
    if scripts:
        scripted_person(*scripts)
    command = [need("bash"), "-euo", "pipefail", "-c", text]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.endswith(ending)


@pytest.mark.parametrize("text", examples("python", "timeout=30"))
def test_the_python_example_prints_the_pick(text, scripted_person):
    scripted_person("down enter")
    assert subprocess.check_output([sys.executable, "-c", text], text=True) == "['later']\n"


@pytest.mark.usefixtures("on_path")
def test_the_pytest_examples_pass_once_their_storyboards_are_written(tmp_path):
    Path("test_examples.py").write_text("\n".join(blocks(page_named("recording-tests"), "python")))
    for flags in (["--update-storyboards"], []):
        done = subprocess.run([sys.executable, "-m", "pytest", *flags], capture_output=True, text=True)
        assert "2 passed" in done.stdout, done.stdout
    assert sorted(os.listdir("storyboards")) == ["note.txt", "release.txt"]


# A page has one test for all its screens, so that two workers never rewrite it at once.
def test_screens_of_answering(shows):
    shows("answering", "question", Replay(DATABASE, size="76x12").screen)
    interrupted = Replay(DATABASE, size="76x13", guard=0.6).type("the old tests too").wait(1)
    shows("answering", "cut-sentence", interrupted.screen)
    assert interrupted.press("enter").wait(1).press("enter").result.answers[0].custom == ["the old tests too"]


@pytest.mark.usefixtures("shop")
def test_screens_of_two_rounds_of_review(shows, monkeypatch):
    monkeypatch.setenv("ASKTUI_AGENT", "Codex")
    terminal = Terminal(76, 13)
    first = terminal.asktui("review", "--format", "text")
    shows("reviewing", "first-round", terminal.wait_for("KEEP_DAYS = 30", "Help", "╯"))
    terminal.send("m]jcMake it 7 days.", ENTER, "q")
    terminal.wait_for("Do you approve?")
    terminal.send(ENTER)
    done = first.finish()
    assert done.code == 6
    shows("reviewing", "what-the-agent-reads", done.out)

    replace_in("settings.py", "30", "14")
    terminal = Terminal(76, 16)
    terminal.asktui("review", "--reply", "c1=I took 14, to cover the holidays.")
    shows("reviewing", "second-round", terminal.wait_for("the holidays", "Help", "╯"))


def test_screen_of_scripting(shows):
    (request,) = blocks(page_named("scripting"), "json")
    shows("scripting", "form", Replay(request, size="76x13").press("enter").type("8080").screen)


def test_screen_of_a_keymaps_fault(shows):
    write_config("keymap.toml", '[dialog]\ndwon = "s"\n')
    done = asktui("keys", "--check")
    assert done.returncode == 2
    shows("remapping-keys", "keymap-fault", done.stderr.replace(os.environ["XDG_CONFIG_HOME"], "~/.config"))


def test_screen_of_a_refusal(shows):
    done = asktui("check", "-q", "Which?", "-o", "A", "-o", "A")
    shows("requests", "refusal", json.loads(done.stdout)["text"])


def test_screen_of_a_result(shows):
    result = Replay(DATABASE).press("enter").result.replace(replayed=False)
    shows("results", "result", json.dumps(result.to_dict()))
