"""Ctrl+G hands the field, and the terminal, to the person's editor."""

from pathlib import Path

import pytest

from tests.process.support import own_processes, stored_text, write_script
from tests.process.terminal import CTRL_C, CTRL_G, ENTER

NAME = ["-q", "Name?"]
READS_A_LINE = 'echo "editing $(cat "$1")"; read line; echo "$line" >> "$1"'


@pytest.fixture
def editor(tmp_path):
    return lambda body: {"EDITOR": write_script(tmp_path / "editor", body)}


def test_the_editor_gets_the_text_and_an_ordinary_terminal(dialog, terminal, editor):
    process = dialog(*NAME, env=editor(READS_A_LINE))
    terminal.send("first", CTRL_G)
    terminal.wait_for("editing first")
    assert terminal.restored
    terminal.send("second\n")
    terminal.wait_for_dialog("Name?", "second")
    terminal.send(ENTER)
    assert process.answer() == ["first\nsecond"]
    assert terminal.restored


def test_visual_wins_may_have_arguments_and_leaves_no_file(terminal, tmp_path):
    write_script(tmp_path / "my editor", 'echo "$1" > "$2"; echo "$2" > path')
    process = terminal.asktui(*NAME, env={"VISUAL": "'./my editor' visual", "EDITOR": "false"})
    terminal.wait_for("Name?")
    terminal.send(CTRL_G)
    terminal.wait_for_dialog("visual")
    terminal.send(ENTER)
    assert process.answer() == ["visual"]
    assert not Path(Path("path").read_text().strip()).exists()


@pytest.mark.parametrize(
    ("body", "notice"),
    [
        ('echo spoiled > "$1"; exit 1', "Your text"),
        ('rm "$1"', "Your text"),
        ("kill -9 $$", "Your text"),
        ("exec no-such-editor", "Your text"),
        (None, "$EDITOR"),
    ],
)
def test_the_text_stays_when_the_editor_fails(terminal, editor, body, notice):
    process = terminal.asktui(*NAME, env=body and editor(body))
    terminal.wait_for("Name?")
    terminal.send("mine", CTRL_G)
    terminal.wait_for_dialog(notice)
    terminal.send(ENTER)
    assert process.answer() == ["mine"]


def test_a_secret_never_goes_to_an_editor(terminal, editor):
    process = terminal.asktui(*NAME, "--secret", env=editor("touch opened"))
    terminal.wait_for("Name?")
    terminal.send("hunter2", CTRL_G, ENTER)
    assert process.answer() == ["hunter2"]
    assert not Path("opened").exists()


def test_ctrl_c_in_the_editor_is_the_editors(dialog, terminal, editor):
    process = dialog(*NAME, env=editor(READS_A_LINE))
    terminal.send("mine", CTRL_G)
    terminal.wait_for("editing mine")
    terminal.send(CTRL_C)
    terminal.wait_for_dialog("Name?", "mine")
    terminal.send(ENTER)
    assert process.answer() == ["mine"]


@pytest.mark.parametrize("stubborn", ["", "trap '' TERM HUP;"], ids=["editor obeys", "editor ignores"])
def test_a_dismissal_ends_the_editor_and_keeps_what_it_saved(terminal, editor, stubborn):
    body = f'{stubborn} stty raw -echo; printf "\\033[?1049h"; echo saved > "$1"; echo editing; read line'
    process = terminal.asktui(*NAME, env=editor(body))
    terminal.wait_for("Name?")
    terminal.send(CTRL_G)
    terminal.wait_for("editing")
    process.signal("SIGTERM")
    process.result("dismissed")
    assert "saved" in stored_text()
    assert own_processes() == {}
    assert terminal.restored


def test_a_resize_during_the_editor_is_seen_afterwards(dialog, terminal, editor):
    dialog(*NAME, env=editor(READS_A_LINE))
    terminal.send(CTRL_G)
    terminal.wait_for("editing")
    terminal.resize(50, 12)
    terminal.send("\n")
    terminal.wait_for("╰" + "─" * 48 + "╯")
    terminal.resize(60, 12)
    terminal.wait_for("╰" + "─" * 58 + "╯")
