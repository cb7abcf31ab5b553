"""The first frame comes before prompt_toolkit, whose own first frame is the same."""

import json
import sys

import psutil
import pytest

from tests.process.support import ONE, PREVIEW, SAMPLES, STORAGE, THREE, UNICODE, Process
from tests.process.terminal import DOWN, ENTER, FRAME_END, FRAME_START, Terminal

TYPICAL = str(SAMPLES / "typical.json")
HEAVY = {
    "prompt_toolkit",
    "wcwidth",
    "mistune",
    "pygments",
    "typing",
    "dataclasses",
    "asyncio",
    "argparse",
    "json",
}


@pytest.mark.parametrize(
    ("sample", "needed"),
    [(ONE, set()), (THREE, set()), (TYPICAL, set()), (PREVIEW, {"mistune", "typing", "dataclasses"})],
)
def test_the_first_frame_loads_nothing_heavy(terminal, probe, sample, needed):
    # Some environments load one of these into every interpreter.
    bare = Process([sys.executable, "-c", "import sys; print(*sys.modules)"]).finish().out.split()
    terminal.asktui(sample, env=probe.env_from_the_start())
    assert HEAVY & set(probe.wait_for("modules").split()) - set(bare) - needed == set()


def test_nor_does_the_usual_one_load_re_unless_its_launcher_has(terminal, probe):
    launcher = "import sys; sys.modules.pop('re', None); from asktui._doors.cli.main import run; run()"
    terminal.start([sys.executable, "-c", launcher, TYPICAL], env=probe.env())
    assert "re" not in probe.wait_for("modules").split()


@pytest.mark.parametrize(
    ("sample", "size"),
    [(ONE, (80, 24)), (THREE, (30, 8)), (UNICODE, (120, 30)), (UNICODE, (60, 20)), (ONE, (12, 4))],
    ids=["one", "cramped", "split", "unsplit", "too small"],
)
def test_the_containers_place_the_same_frame_as_the_early_one(probe, sample, size):
    terminal = Terminal(*size)
    process = terminal.asktui(sample, "--no-bell", env=probe.env(hold="prompt_toolkit"))
    probe.wait_for("held")
    early = terminal.output
    probe.ask("release")
    probe.wait_for("rendered")
    assert terminal.output == early
    process.signal("SIGWINCH")  # Has everything painted again, now by way of the layout.
    terminal.until(lambda: terminal.output.count(FRAME_END) > early.count(FRAME_END))
    assert terminal.output == early + early[early.index(FRAME_START) :]


def test_a_code_preview_changes_only_its_colours_after_the_first_frame(probe):
    terminal = Terminal(120, 30)
    terminal.asktui(PREVIEW, env=probe.env(hold="pygments"))
    probe.wait_for("held")
    early, colours = terminal.wait_for("for attempt in range(5):"), [cell.fg for cell in terminal.cells]
    probe.ask("release")
    terminal.until(lambda: [cell.fg for cell in terminal.cells] != colours)
    assert terminal.text == early


def test_keys_that_come_while_prompt_toolkit_loads_wait_and_none_is_lost(terminal, probe):
    process = terminal.asktui("-q", "Name?", env=probe.env(hold="prompt_toolkit"))
    probe.wait_for("held")
    terminal.send("early ", "日".encode()[:2])
    probe.ask("release")
    terminal.wait_for("early")
    terminal.send("日".encode()[2:], ENTER)
    assert process.answer() == ["early 日"]


def test_keys_that_waited_count_as_typed_during_the_guard_however_late_they_are_read(terminal, probe):
    process = terminal.asktui(ONE, "--guard", "0.001", env=probe.env(hold="prompt_toolkit"))
    probe.wait_for("held")
    terminal.send(ENTER)
    probe.ask("release")
    probe.wait_for("rendered")
    terminal.send(DOWN)
    terminal.until(lambda: "Redis" in terminal.cursor_row)
    assert process.poll() is None


def test_a_key_repaints_only_the_rows_that_it_changes(dialog, terminal):
    dialog(ONE)
    before = len(terminal.output)
    terminal.send(DOWN)
    terminal.until(lambda: "Redis" in terminal.cursor_row)
    assert b"SQLite" not in terminal.output[before:]
    assert STORAGE.encode() not in terminal.output[before:]


def test_idle_costs_nothing_and_a_countdown_one_frame_a_second(terminal, probe):
    idle = terminal.asktui(ONE, env=probe.env())
    probe.wait_for("rendered")

    def wake_ups():
        return psutil.Process(idle.pid).num_ctx_switches().voluntary

    # The ticking dialog is also the clock that the idle one is watched by.
    ticking = Terminal()
    process = ticking.asktui(json.dumps({"question": "Tea?", "options": ["Mint"], "timeoutSeconds": 3}))
    ticking.until(lambda: ticking.output.count(FRAME_END) > 1 or process.poll() is not None)
    before = (terminal.output, wake_ups())
    process.result()
    assert (terminal.output, wake_ups()) == before
    assert ticking.output.count(FRAME_END) <= 3


SPYING = """
import importlib, os, pkgutil, sys
import asktui

def spy(variables, name, get=type(os.environ).__getitem__):
    frame = sys._getframe(1)
    while frame.f_code.co_name != "<module>":
        frame = frame.f_back
    if frame.f_globals["__name__"].startswith("asktui"):
        print(frame.f_globals["__name__"], name)
    return get(variables, name)

type(os.environ).__getitem__ = spy
for module in pkgutil.walk_packages(asktui.__path__, "asktui."):
    importlib.import_module(module.name)
"""


def test_no_module_reads_a_variable_while_it_loads():
    """A program that imports asktui may set them later, and so does a test that forks it."""
    assert Process([sys.executable, "-c", SPYING]).finish() == (0, "", "")


def test_what_the_end_needs_is_loaded_while_the_person_reads(terminal, probe):
    process = terminal.asktui(ONE, env=probe.env(hold="asktui._system.store.history_files"))
    probe.wait_for("held")
    probe.ask("release")
    terminal.send("1")
    assert process.answer() == ["SQLite"]
