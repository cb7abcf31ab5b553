"""Tells whether `asktui run` has given the terminal back as the agent alone would have left it."""

import difflib
import shlex
from collections.abc import Callable

from modes import modes_after
from stage import Stage, until

_MODES = [
    "alternate_on",
    "cursor_flag",
    "insert_flag",
    "keypad_cursor_flag",
    "keypad_flag",
    "mouse_all_flag",
    "mouse_button_flag",
    "mouse_sgr_flag",
    "mouse_standard_flag",
    "origin_flag",
    "scroll_region_lower",
    "scroll_region_upper",
    "wrap_flag",
]


class Twin:
    """Starts the agent under `asktui run`, and a second terminal that gets only the agent's own bytes."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._raw = stage.home / "raw"
        self._raw.touch()
        stage.run_wrapper_once()
        agent = shlex.join(stage.command)
        stage.start_wrapped("script", "--quiet", "--flush", "--command", agent, str(self._raw))
        # The first line is script's own.
        stage.open_unseen("twin", f"stty raw -echo; tail -n +2 -f {shlex.quote(str(self._raw))}")

    def expect_alike(self) -> None:
        _expect_no_difference(self._difference)

    def _difference(self) -> str:
        expected = self._state("twin", self._raw.read_bytes())
        found = self._state("", self._stage.output.read_bytes())
        return _difference(expected, found)

    def _state(self, window: str, output: bytes) -> list[str]:
        facts = self._stage.facts([*_MODES, "cursor_x", "cursor_y", "pane_title"], window)
        return [*self._stage.picture(window), *_lines(facts | modes_after(output))]


def expect_modes(stage: Stage, expected: list[str]) -> None:
    _expect_no_difference(lambda: _difference(expected, modes_of(stage)))


def modes_of(stage: Stage) -> list[str]:
    return _lines(stage.facts(_MODES) | modes_after(stage.output.read_bytes()))


def _lines(facts: dict[str, object]) -> list[str]:
    return [f"{name}: {value}" for name, value in facts.items()]


def _difference(expected: list[str], found: list[str]) -> str:
    return "\n".join(map(repr, difflib.unified_diff(expected, found, "expected", "found", lineterm="", n=1)))


def _expect_no_difference(difference: Callable[[], str]) -> None:
    """The agent may be in the middle of a frame at any one moment."""
    try:
        until(lambda: not difference(), "the terminal to be whole")
    except TimeoutError:
        raise AssertionError(difference()) from None
