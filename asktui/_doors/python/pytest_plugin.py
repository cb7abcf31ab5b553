"""Gives pytest the fixtures `assert_storyboard` and `scripted_person`, and `--update-storyboards`."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from os import PathLike

    from asktui._doors.python.scripted_person import ScriptedPerson
    from asktui.testing import Replay

_people: dict[str, list[ScriptedPerson]] = {}  # By the id of the test that is running.


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--update-storyboards", action="store_true", help="rewrite asktui storyboards that differ"
    )


@pytest.fixture
def assert_storyboard(
    request: pytest.FixtureRequest,
) -> Callable[[Replay | ScriptedPerson, str | PathLike[str]], None]:
    """Compare a replay's storyboard with a file, whose path is taken from the test's own folder."""

    def compare(replay: Replay | ScriptedPerson, name: str | PathLike[str]) -> None:
        from asktui._system.files import make_folder_for, read_text, write_text

        __tracebackhide__ = True
        path = str(request.path.parent / name)
        try:
            stored = read_text(path, "utf-8-sig")
        except FileNotFoundError:
            stored = None
        if stored == replay.storyboard:
            return
        if request.config.getoption("--update-storyboards"):
            make_folder_for(path)
            write_text(path, replay.storyboard)
            return
        old = (stored or "").splitlines()
        new = replay.storyboard.splitlines()
        changes = "\n".join(difflib.unified_diff(old, new, "stored", "replayed", lineterm=""))
        state = "does not exist" if stored is None else "differs"
        pytest.fail(f"{path} {state}; if the replay is right, run pytest --update-storyboards\n{changes}")

    return compare


@pytest.fixture
def scripted_person(
    request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch
) -> Iterator[Callable[..., ScriptedPerson]]:
    """Call it with one replay script for each asktui call that the test, or a process of its, will make."""
    from asktui._doors.python.scripted_person import ScriptedPerson
    from asktui._system.shell import print_line

    people: list[ScriptedPerson] = []
    _people[request.node.nodeid] = people

    def script(*lines: str) -> ScriptedPerson:
        person = ScriptedPerson(str(tmp_path_factory.mktemp("asktui")), lines)
        for name, value in person.env.items():
            monkeypatch.setenv(name, value)
        people.append(person)
        return person

    yield script
    # A test that failed by itself was never checked, and this may well be why it failed.
    if faults := _faults(request.node):
        print_line(faults)


@pytest.hookimpl(trylast=True)
def pytest_runtest_call(item: pytest.Item) -> None:
    """Runs once a test's body has passed. In the fixture's teardown, a failure would count as an error."""
    if faults := _faults(item):
        pytest.fail(faults, pytrace=False)


def _faults(item: pytest.Item) -> str:
    return "\n".join(fault for person in _people.pop(item.nodeid, ()) for fault in person._faults())
