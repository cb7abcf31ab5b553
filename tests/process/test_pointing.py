"""`@path` and pictures, wherever the dialog is shown."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.process.support import (
    ASKTUI,
    Process,
    is_saved,
    need,
    own_processes,
    post,
    start,
    state_dir,
    until,
    write_script,
)
from tests.process.terminal import ENTER, PASTE, PASTE_END, TAB, Terminal
from tests.unit.support import png

WHERE = ["-q", "Where?"]


@pytest.fixture
def project(tmp_path):
    """The caller's. The dialog's own folder is the one above it."""
    folder = tmp_path / "project"
    (folder / "src").mkdir(parents=True)
    for number in range(8):
        (folder / f"src/rate{number}.py").touch()
    (folder / "src/pricing.py").touch()
    (tmp_path / "price.txt").touch()
    return folder


@pytest.fixture
def shot(tmp_path):
    path = tmp_path / "shot.png"
    path.write_bytes(png())
    return path


def pictures(result):
    return [Path(each["path"]).read_bytes() for each in result["attachments"]]


def test_an_inbox_lists_the_callers_files_and_hands_over_a_picture(inbox, project, shot):
    terminal, _ = inbox()
    caller = post(*WHERE, cwd=project)
    terminal.wait_for_dialog("Where?")
    terminal.send("@pric")
    assert "price.txt" not in terminal.wait_for("src/pricing.py")
    terminal.send(TAB, PASTE, str(shot), PASTE_END, ENTER)
    result = caller.result()
    assert result["answers"][0]["custom"] == [f"@src/pricing.py {result['attachments'][0]['path']}"]
    assert pictures(result) == [png()]


def test_a_pane_grows_for_the_list(tmux, project):
    caller = start(*WHERE, cwd=project, env=tmux.env)
    pane = tmux.wait_for("Where?")
    tmux.press(pane, "@rate")
    tmux.wait_for("src/rate7.py")
    tmux.press(pane, "Down", "Enter", "Enter")
    assert caller.answer() == ["@src/rate1.py"]


def test_under_run_they_are_the_callers_too(terminal, project):
    asking = f"cd project && setsid -w {ASKTUI} -q Where? --format value </dev/null >../answer 2>&1; sleep 60"
    need("setsid")
    terminal.interactive([ASKTUI, "run", "sh", "-c", asking])
    terminal.wait_for("Where?")
    terminal.send("@rate")
    terminal.wait_for("src/rate7.py")
    terminal.send(ENTER, ENTER)
    until(lambda: Path("answer").read_text() == "@src/rate0.py\n")


@pytest.mark.parametrize(("keys", "answer"), [("@pric\r\r", "@src/pricing.py"), ("@nobody\r", "@nobody")])
def test_keys_that_are_typed_ahead_of_the_listing_mean_the_same(dialog, terminal, project, keys, answer):
    process = dialog(*WHERE, cwd=project)
    terminal.send(keys)
    assert process.answer() == [answer]


def test_git_runs_only_after_an_at_and_no_key_waits_for_it(dialog, terminal, project, tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    write_script(tmp_path / "bin/git", f"echo $$ >{tmp_path}/started; exec sleep 60")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")
    process = dialog(*WHERE, cwd=project)
    terminal.send("me@example ")
    until(lambda: is_saved("me@example"))
    assert not Path("started").exists()
    terminal.send("@pr")
    terminal.wait_for("Listing files")
    terminal.send("ic and so on")
    terminal.wait_for("@pric and so on")
    git = int(until(lambda: Path("started").exists() and Path("started").read_text()))
    terminal.send(ENTER)
    assert process.answer() == ["me@example @pric and so on"]
    until(lambda: git not in own_processes())


def test_a_picture_survives_a_kill_and_a_reboot(dialog, terminal, shot):
    process = dialog(*WHERE)
    terminal.send(PASTE, str(shot), PASTE_END)
    until(lambda: is_saved("[picture:") and any(Path("kept/asktui/drafts").glob("*.json")))
    process.signal("SIGKILL")
    process.wait()
    shot.unlink()
    shutil.rmtree(state_dir())
    again = Terminal()
    process = again.asktui(*WHERE)
    again.wait_for("Restored", "[picture:shot-")
    again.send(ENTER)
    assert pictures(process.result()) == [png()]


def test_a_drop_that_is_not_marked_as_a_paste(dialog, terminal, shot):
    process = dialog(*WHERE)
    terminal.send(f"'{shot}' ")
    terminal.wait_for("[picture:shot-")
    terminal.send(ENTER)
    assert pictures(process.result()) == [png()]


def test_a_picture_that_is_not_sent_is_left_as_its_path(tmux, shot):
    caller = start(*WHERE, env=tmux.env)
    pane = tmux.wait_for("Where?")
    tmux("send-keys", "-t", pane, "-l", f"{PASTE}{shot}{PASTE_END}")
    tmux.wait_for("[picture:shot-")
    tmux.press(pane, "C-c")
    assert "attachments" not in caller.result("cancelled")
    assert Path(until(lambda: tmux("show-buffer", "-b", "asktui", check=False))).read_bytes() == png()


def test_a_real_clipboard(display, dialog, terminal, shot):
    xclip = [need("xclip"), "-selection", "clipboard", "-target", "image/png"]
    Process([*xclip, "-quiet", "-in", shot])
    until(lambda: subprocess.run([*xclip, "-out"], capture_output=True).stdout)
    process = dialog(*WHERE, env={"WAYLAND_DISPLAY": None})
    terminal.send("\x16")
    terminal.wait_for("[picture:pasted-")
    terminal.send(ENTER)
    assert pictures(process.result()) == [png()]
