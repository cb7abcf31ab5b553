"""What macOS does otherwise, by its sources, is put in the place of what this system does."""

import os
import select
import signal
import sys
from types import SimpleNamespace

import pytest

from asktui._model.result.result import Unavailable
from asktui._routes import panes, windows
from asktui._system.config.loading import load_settings
from asktui._system.store.folder import Folder
from asktui._system.terminal import interrupts
from asktui._system.terminal.clipboard import copy


def lose_the_race(monkeypatch, times):
    """As golang/go#81246 has it: the other process's file is there, and this one gets ENOENT."""
    losses = list(range(times))
    real_open = os.open

    def racing_open(path, flags, *mode, dir_fd=None):
        descriptor = real_open(path, flags, *mode, dir_fd=dir_fd)
        if dir_fd is not None and flags & os.O_CREAT and losses:
            losses.pop()
            os.close(descriptor)
            raise FileNotFoundError(2, "No such file or directory")
        return descriptor

    monkeypatch.setattr(os, "open", racing_open)


def test_the_loser_of_a_race_to_create_a_lock_still_gets_it(tmp_path, monkeypatch):
    folder = Folder(str(tmp_path / "state"), "questions")
    lose_the_race(monkeypatch, times=2)
    assert folder.take("queue.lock")


def test_a_folder_that_is_really_gone_is_not_tried_for_ever(tmp_path):
    folder = Folder(str(tmp_path / "state"), "questions")
    os.rmdir(folder.path)
    with pytest.raises(FileNotFoundError):
        folder.take("queue.lock")


@pytest.mark.parametrize(
    ("ssh", "copied"), [("", "en_US.UTF-8 thé\n"), ("a 1 b 22", "")], ids=["here", "ssh"]
)
def test_a_terminal_that_ignores_the_sequence_gets_the_text_by_pbcopy(ssh, copied, tmp_path, monkeypatch):
    clipboard = tmp_path / "clipboard"
    clipboard.touch()
    pbcopy = tmp_path / "pbcopy"
    pbcopy.write_text(f'#!/bin/sh\necho "$LC_ALL $(cat)" >"{clipboard}"\n')
    pbcopy.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("SSH_CONNECTION", ssh)
    monkeypatch.setattr(sys, "platform", "darwin")
    written = []
    copy(SimpleNamespace(write=written.append), "thé")
    assert clipboard.read_text("utf-8") == copied
    assert written == ["\x1b]52;c;dGjDqQ==\a"]


class HeldLauncher:
    """It runs until the Automation prompt is clicked. The clock moves only when it is waited for."""

    returncode = None

    def __init__(self, monkeypatch):
        self.now = 0
        self.was_ended = False
        monkeypatch.setattr(panes, "monotonic", lambda: self.now)
        monkeypatch.setattr(panes, "_RETRY", 0)
        monkeypatch.setattr(windows, "start_apart", lambda _: self)

    def launch(self, program, clicked_at):
        settings = load_settings({"launcher": [program, "{}"]})
        windows.Launcher().launch(settings, lambda: self.now >= clicked_at)

    def poll(self):
        self.now += 1

    def terminate(self):
        self.was_ended = True


@pytest.mark.parametrize("program", ["osascript", "/usr/bin/osascript"])
def test_osascript_is_waited_for_while_the_automation_prompt_holds_it(program, monkeypatch):
    launcher = HeldLauncher(monkeypatch)
    launcher.launch(program, clicked_at=100)
    assert (launcher.now, launcher.was_ended) == (100, False)


@pytest.mark.parametrize(("program", "clicked_at"), [("osascript", 200), ("xterm", 20)])
def test_a_launcher_that_hangs_is_still_ended(program, clicked_at, monkeypatch):
    launcher = HeldLauncher(monkeypatch)
    with pytest.raises(Unavailable, match="never started"):
        launcher.launch(program, clicked_at)
    assert launcher.was_ended


def test_unread_data_in_a_named_pipe_is_no_hang_up(tmp_path, monkeypatch):
    """As in xnu's fifo_vnops.c: `select` looks at the reading end, and a write goes to a socket."""
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    writer = os.open(tmp_path / "pipe", os.O_WRONLY)
    os.write(writer, b"earlier output")
    events = []

    def write(descriptor, data):
        if "the reader goes" in events:
            raise BrokenPipeError
        return len(data)

    system = SimpleNamespace(fstat=os.fstat, O_RDWR=os.O_RDWR, write=write)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(interrupts, "os", system)
    monkeypatch.setattr(
        interrupts, "select", SimpleNamespace(select=lambda *_: select.select([reader], [], []))
    )
    monkeypatch.setattr(interrupts, "time", SimpleNamespace(sleep=lambda _: events.append("the reader goes")))
    signals = SimpleNamespace(SIGHUP=signal.SIGHUP, pthread_kill=lambda _, number: events.append(number))
    monkeypatch.setattr(interrupts, "signal", signals)
    interrupts._wait_for_hang_up(writer, 0)
    os.close(reader)
    os.close(writer)
    assert events == ["the reader goes", signal.SIGHUP]
