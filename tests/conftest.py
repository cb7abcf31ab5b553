import functools
import gc
import os
import shutil
import signal
import subprocess

import pytest
from prompt_toolkit.application import application

from tests.effort import choose_effort
from tests.starting import start_fork_server

_OUTSIDE = (
    "ASKTUI_",
    "CLAUDE",
    "CODEX_",
    "COPILOT_",
    "GEMINI_",
    "OPENCODE",
    "QWEN_",
    "PI_",
    "TMUX",
    "ZELLIJ",
    "KITTY_",
    "WEZTERM_",
    "XDG_",
    "LC_",
    "NO_COLOR",
    "COLOR",
    "TERM",
    "VISUAL",
    "EDITOR",
    "LANGUAGE",
    "PYTHON",  # With PYTHONDONTWRITEBYTECODE, every start would compile the package.
    "TZ",
)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")
    parser.addoption("--thorough", action="store_true", help="all random cases, and no forks")


def pytest_configure(config):
    choose_effort(is_thorough=config.getoption("--thorough"))
    # Each Application builds the Vi and Emacs bindings anew, and a dialog uses none of them.
    application.load_key_bindings = functools.cache(application.load_key_bindings)
    gc.set_threshold(100_000)  # As the command does.
    # A shell starts a background job with SIGINT ignored, and the tests' processes would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_report_header():
    if not shutil.which("tmux"):
        return "no tmux"
    return subprocess.check_output(["tmux", "-V"], text=True).strip()


def pytest_collection_finish():
    gc.freeze()  # Modules and tests live to the end, so no collection need look at them.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"skipped under --no-skips: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def fork_server(pytestconfig):
    if not pytestconfig.getoption("--thorough"):
        start_fork_server()


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test sees the person's settings, drafts, history, questions or multiplexer."""
    for name in [name for name in os.environ if name.startswith(_OUTSIDE)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "kept"))
    monkeypatch.setenv("ASKTUI_STATE_DIR", str(tmp_path / "state"))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm-256color")
