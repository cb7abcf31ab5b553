"""Drive the real dialog from a test, with no terminal and a scripted clock."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from asktui._frontends.replay import PRESS, Player, Step, checked_step, parse_script, parse_size
from asktui._model.call import Call
from asktui._model.request.parse import understand
from asktui._model.result.result import Result
from asktui._system.config.loading import check_settings, load_settings
from asktui._system.project_files import anywhere

if TYPE_CHECKING:
    from asktui._doors.python.api import AnyRequest

__all__ = ["Replay"]


class Replay:
    """One dialog. Each step returns the replay, so steps chain.

    `settings` are asktui's, in snake case. The environment and the person's own config and keymap
    are not read, so a test gives the same screens everywhere.
    """

    def __init__(
        self, request: AnyRequest, *, size: str | tuple[int, int] = "100x30", **settings: object
    ) -> None:
        understood = understand(request, anywhere())
        flags = check_settings(settings)
        call = Call(understood.request, load_settings(flags, isolated=True), understood.warnings)
        self._player = Player(call, parse_size(_spelled(size)))

    def press(self, *keys: str) -> Self:
        """Keys as a keymap spells them: `"down"`, `"ctrl+w"`, `"G"`."""
        return self._run([checked_step(PRESS, key) for key in keys])

    def type(self, text: str) -> Self:
        return self._run([Step("type", text)])

    def paste(self, text: str) -> Self:
        return self._run([Step("paste", text)])

    def click(self, text: str) -> Self:
        """Click where the text stands. Raises `ValueError`, with the screen, if it is not shown."""
        return self._run([checked_step("click", text)])

    def resize(self, size: str | tuple[int, int]) -> Self:
        return self._run([checked_step("resize", _spelled(size))])

    def wait(self, seconds: float) -> Self:
        """Move the dialog's clock on. It takes no real time."""
        return self._run([checked_step("wait", str(seconds))])

    def play(self, script: str) -> Self:
        """Several steps, as `asktui replay --keys` takes them."""
        return self._run(parse_script(script))

    @property
    def screen(self) -> str:
        """The last screen that was shown, as text."""
        return self._player.recording.screen

    @property
    def cursor(self) -> tuple[int, int] | None:
        """The column and row of the terminal's cursor, from 0, or None where it is hidden."""
        return self._player.recording.cursor

    @property
    def result(self) -> Result | None:
        """None while the dialog is open."""
        return self._player.result if self._player.over else None

    @property
    def storyboard(self) -> str:
        """Each step so far, then its screen."""
        return self._player.recording.storyboard

    @property
    def cast(self) -> str:
        """The replay so far as an asciicast, version 2."""
        return self._player.recording.cast

    def _run(self, steps: list[Step]) -> Self:
        for verb, argument in steps:
            if self._player.over and verb != "wait":
                raise ValueError(
                    f"the dialog has ended ({self._player.result.status}), and takes no more steps"
                )
            self._player.step(verb, argument)
        return self


def _spelled(size: str | tuple[int, int]) -> str:
    return size if isinstance(size, str) else f"{size[0]}x{size[1]}"
