import subprocess
from pathlib import Path

import pytest

pytest.register_assert_rewrite("tests.process.support", "tests.process.tmux", "tests.process.wrapped")

from tests.process.support import Process, cleanup, end_strays, need, note_bystanders, until  # noqa: E402
from tests.process.terminal import Terminal  # noqa: E402
from tests.process.tmux import Tmux  # noqa: E402


class Probe:
    """The test's end of probe/sitecustomize.py."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()

    def env_from_the_start(self):
        """Keeps the process from being a fork, for what the probe must see or do before asktui loads."""
        return self.env(hold="nothing")

    def env(self, hold=None):
        path = str(Path(__file__).with_name("probe"))
        return {"PYTHONPATH": path, "PROBE": str(self.folder), "PROBE_HOLD": hold}

    def ask(self, name):
        (self.folder / name).touch()

    def wait_for(self, name):
        until((self.folder / name).exists)
        return (self.folder / name).read_text()


@pytest.fixture(autouse=True)
def processes(isolated, tmp_path, monkeypatch):
    # Tests type as soon as they see the screen, which the guard is there to ignore.
    monkeypatch.setenv("ASKTUI_GUARD", "0")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    note_bystanders()
    with cleanup:
        yield
    end_strays()


@pytest.fixture
def terminal():
    return Terminal()


@pytest.fixture
def tmux():
    return Tmux()


@pytest.fixture
def display(monkeypatch):
    server = Process([need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"], stderr=subprocess.DEVNULL)
    # Asked to end, it removes its socket.
    cleanup.callback(server.wait)
    cleanup.callback(server.terminate)
    monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")


@pytest.fixture
def inbox():
    """Opens an inbox on a terminal of its own, and returns both once it has something to show."""

    def open_inbox(*flags, **options):
        terminal = Terminal()
        process = terminal.asktui("inbox", *flags, **options)
        terminal.until(lambda: terminal.text.strip())
        return terminal, process

    return open_inbox


@pytest.fixture
def probe(tmp_path):
    return Probe(tmp_path / "probe")


@pytest.fixture
def dialog(terminal, probe):
    """Opens a dialog on `terminal`, and returns once it reads keys."""

    def open_dialog(*arguments, env=None, **options):
        process = terminal.asktui(*arguments, env=probe.env() | (env or {}), **options)
        probe.wait_for("rendered")
        return process

    return open_dialog
