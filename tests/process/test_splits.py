"""The splits of a real kitty, and of a stand-in for WezTerm that takes what its manual describes."""

import json
import os
import re
import subprocess
import tempfile

import pytest

from tests.process.support import (
    ONE,
    PATIENCE,
    STORAGE,
    Process,
    cleanup,
    need,
    start,
    until,
    write_script,
)


class Kitty:
    """Its one pane stands for the agent's, and `env` is what kitty told that pane."""

    def __init__(self, folder, config, rows=40):
        size = ["remember_window_size no", "initial_window_width 80c", f"initial_window_height {rows}c"]
        (folder / "kitty.conf").write_text("\n".join([*size, *config, ""]))
        told = folder / "told"
        told.unlink(missing_ok=True)
        # A socket's path must be short, and pytest's folders are not.
        env = {"TMPDIR": cleanup.enter_context(tempfile.TemporaryDirectory()), "LIBGL_ALWAYS_SOFTWARE": "1"}
        agent = ["sh", "-c", "env | grep ^KITTY_ >new; mv new told; exec cat"]
        self.process = Process(
            [need("kitty"), "--config", folder / "kitty.conf", *agent], env=env, stderr=subprocess.DEVNULL
        )
        until(told.exists)
        self.env = dict(line.split("=", 1) for line in told.read_text().splitlines())

    def __call__(self, *words):
        command = ["kitty", "@", "--to", self.env["KITTY_LISTEN_ON"], *words]
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE).stdout

    @property
    def tabs(self):
        return [[pane["title"] for pane in tab["windows"]] for tab in json.loads(self("ls"))[0]["tabs"]]


SOCKET = ["allow_remote_control socket-only", "listen_on unix:kitty"]


@pytest.mark.parametrize(("rows", "panes"), [(40, [2]), (24, [1, 1])], ids=["a split", "a tab"])
def test_kitty_shows_it_with_the_focus_and_a_title(display, tmp_path, rows, panes):
    kitty = Kitty(tmp_path, SOCKET, rows)
    caller = start(ONE, env=kitty.env | {"ASKTUI_AGENT": "Codex"})
    until(lambda: STORAGE in kitty("get-text", "--match", "id:2"))
    assert list(map(len, kitty.tabs)) == panes
    assert kitty.tabs[-1][-1] == f"asktui: Codex in {tmp_path.name}"
    # With no window manager, keys go to the window under the pointer.
    subprocess.run([need("xdotool"), "mousemove", "50", "50", "key", "1"], check=True)
    assert caller.answer() == ["SQLite"]
    until(lambda: list(map(len, kitty.tabs)) == [1])


def test_kitty_with_remote_control_off_says_how_to_turn_it_on(display, tmp_path):
    reason = start(ONE, env=Kitty(tmp_path, []).env).result("unavailable")["text"]
    kitty = Kitty(tmp_path, re.findall("`(.*?)`", re.search(r"kitty: (.*?) to kitty\.conf", reason)[1]))
    assert start(ONE, "--timeout", "0.1", env=kitty.env).result()["timedOut"]

    gone = kitty.env | {"KITTY_WINDOW_ID": "99"}
    assert "kitty: the pane 99 is gone" in start(ONE, env=gone).result("unavailable")["text"]
    kitty.process.kill()
    kitty.process.wait()
    start(ONE, env=kitty.env).result("unavailable")


def wezterm(folder, listing, opens=":"):
    """It is in its own folder and not on PATH, as on macOS."""
    body = f"""
[ "$1 $2" = "cli --no-auto-start" ] || exit 2
shift 2
[ "$*" = "list --format json" ] && echo '{json.dumps(listing)}' && exit
while [ "$1" != -- ]; do printf '%s ' "$1" >>opened; shift; done
shift
{opens} "$@"
"""
    write_script(folder / "wezterm", body)
    return {"WEZTERM_PANE": "0", "WEZTERM_EXECUTABLE_DIR": str(folder)}


@pytest.mark.parametrize(("rows", "how"), [(40, "split-pane --bottom"), (24, "spawn")])
def test_wezterm_is_asked_for_a_split_or_a_tab(tmux, tmp_path, rows, how):
    listing = [{"pane_id": 0, "size": {"rows": rows, "cols": 80}}, {"pane_id": 3, "size": {"rows": 9}}]
    caller = start(
        ONE, env=wezterm(tmp_path, listing, f"tmux -S {tmux.env['TMUX'].split(',')[0]} new-window")
    )
    tmux.press(tmux.wait_for(STORAGE), "1")
    assert caller.answer() == ["SQLite"]
    assert (tmp_path / "opened").read_text() == f"{how} --pane-id 0 "


@pytest.mark.parametrize(("listing", "reason"), [([], "the pane 0 is gone"), ([{}], "cannot be read")])
def test_wezterm_without_the_callers_pane_is_unavailable(tmp_path, listing, reason):
    assert reason in start(ONE, env=wezterm(tmp_path, listing)).result("unavailable")["text"]


def test_a_launcher_comes_before_a_split(tmux, tmp_path):
    env = wezterm(tmp_path, [{"pane_id": 0, "size": {"rows": 40}}])
    start(ONE, "--launcher", f"tmux -S {tmux.env['TMUX'].split(',')[0]} new-window", env=env)
    tmux.wait_for(STORAGE)
    assert not (tmp_path / "opened").exists()


@pytest.mark.parametrize(("listed", "added"), [("--next-to", "--next-to=id:7 "), ("--location", "")])
def test_kitty_splits_the_callers_window_if_its_version_can(tmux, tmp_path, listed, added):
    listing = [{"tabs": [{"windows": [{"id": 7, "lines": 40}, {"id": 8, "lines": 40}]}]}]
    body = f"""
shift 3
[ "$*" = ls ] && echo '{json.dumps(listing)}' && exit
[ "$*" = "launch --help" ] && echo {listed} && exit
while [ "$1" != -- ]; do printf '%s ' "$1" >>opened; shift; done
shift
tmux -S {tmux.env["TMUX"].split(",")[0]} new-window "$@"
"""
    write_script(tmp_path / "kitten", body)
    path = f"{tmp_path}:{os.environ['PATH']}"
    start(ONE, env={"KITTY_WINDOW_ID": "7", "KITTY_LISTEN_ON": "unix:kitty", "PATH": path})
    tmux.wait_for(STORAGE)
    assert (tmp_path / "opened").read_text() == f"launch --match=window_id:7 {added}--location=hsplit "


def test_a_background_session_opens_nothing_beside_the_terminal_that_it_inherited(tmux, tmp_path):
    env = tmux.env | wezterm(tmp_path, [{"pane_id": 0, "size": {"rows": 40}}]) | {"CLAUDE_JOB_DIR": "job"}
    reason = start(ONE, env=env).result("unavailable")["text"]
    assert "tmux: this is a background session of Claude Code" in reason
    assert (tmux.panes, (tmp_path / "opened").exists()) == ([tmux.caller], False)

    start(ONE, "--launcher", f"tmux -S {tmux.env['TMUX'].split(',')[0]} new-window", env=env)
    tmux.wait_for(STORAGE)
