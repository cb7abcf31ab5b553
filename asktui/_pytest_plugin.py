"""Gives pytest the `assert_storyboard` fixture and its `--update-storyboards` flag."""

from __future__ import annotations

import difflib
import os
from collections.abc import Callable
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from asktui.testing import Replay


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--update-storyboards", action="store_true", help="rewrite asktui storyboards that differ"
    )


@pytest.fixture
def assert_storyboard(request: pytest.FixtureRequest) -> Callable[[Replay, str | os.PathLike[str]], None]:
    """Compare a replay's storyboard with a file, whose path is taken from the test's own folder."""

    def compare(replay: Replay, name: str | os.PathLike[str]) -> None:
        __tracebackhide__ = True
        path = request.path.parent / name
        stored = path.read_text(encoding="utf-8-sig") if path.exists() else None
        if stored == replay.storyboard:
            return
        if request.config.getoption("--update-storyboards"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(replay.storyboard, encoding="utf-8")
            return
        old, new = (stored or "").splitlines(), replay.storyboard.splitlines()
        changes = "\n".join(difflib.unified_diff(old, new, "stored", "replayed", lineterm=""))
        state = "does not exist" if stored is None else "differs"
        pytest.fail(f"{path} {state}; if the replay is right, run pytest --update-storyboards\n{changes}")

    return compare
