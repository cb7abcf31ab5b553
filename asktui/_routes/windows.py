"""The routes through a terminal emulator: a window that the `launcher` opens, or a kitty or WezTerm split."""

from __future__ import annotations

import json
import posixpath
from collections.abc import Callable

from asktui._model.result.result import Unavailable
from asktui._model.settings import Settings
from asktui._routes.panes import PaneRoute
from asktui._system.environment import variable
from asktui._system.programs import find_program, run_program, start_apart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from asktui._system.programs import Process

_FEWEST_ROWS_TO_SPLIT = 30  # Half of less would not show a typical question.
# The first time, macOS holds it until the person allows it to control the terminal. It gives up after 120 s.
_OSASCRIPT_SECONDS = 125.0
_KITTY_IS_DEAF = (
    "its remote control has no socket; add the lines `allow_remote_control socket-only` and "
    "`listen_on unix:kitty` to kitty.conf, and restart kitty"
)


class Launcher(PaneRoute):
    name = "launcher"
    opens_beside_caller = False

    def place(self, settings: Settings) -> str:
        if not settings.launcher:
            raise Unavailable("none is set")
        return " ".join([*settings.launcher, variable("DISPLAY")])

    def check(self, settings: Settings) -> None:
        super().check(settings)
        if not find_program(settings.launcher[0]):
            raise Unavailable(f"{settings.launcher[0]} is not on PATH")

    def patience(self, settings: Settings) -> float:
        if posixpath.basename(settings.launcher[0]) == "osascript":
            return _OSASCRIPT_SECONDS
        return super().patience(settings)

    def start(self, command: list[str], settings: Settings) -> Process:
        import shlex

        # Some terminals take their command as one string for a shell, in the word that holds `{}`.
        if any("{}" in word for word in settings.launcher):
            return start_apart([word.replace("{}", shlex.join(command)) for word in settings.launcher])
        return start_apart([*settings.launcher, *command])


class _Split(PaneRoute):
    """Opens under the caller, or in a tab of its own where the caller has few rows."""

    def rows(self) -> int:
        """The caller's. Raises Unavailable if the terminal cannot be reached, or no longer has it."""
        raise NotImplementedError

    def opener(self, *, split: bool) -> list[str]:
        """The words that go before a command."""
        raise NotImplementedError

    def check(self, settings: Settings) -> None:
        super().check(settings)
        self.rows()

    def start(self, command: list[str], settings: Settings) -> None:
        run_program(*self.opener(split=self.rows() >= _FEWEST_ROWS_TO_SPLIT), "--", *command)


class Kitty(_Split):
    name = "kitty"

    def place(self, settings: Settings) -> str:
        if not variable("KITTY_WINDOW_ID"):
            raise Unavailable("not inside kitty ($KITTY_WINDOW_ID is not set)")
        # Without a socket it would be controlled through the terminal, which the agent is reading.
        if not variable("KITTY_LISTEN_ON"):
            raise Unavailable(_KITTY_IS_DEAF)
        return f"{variable('KITTY_LISTEN_ON')} {variable('KITTY_WINDOW_ID')}"

    def rows(self) -> int:
        try:
            return _rows_of(variable("KITTY_WINDOW_ID"), self._remote("ls"), self._rows_by_pane)
        except Unavailable as reason:
            if str(reason).startswith("Traceback"):  # An older kitty has no words for a dead socket.
                raise Unavailable(f"nothing answers on {variable('KITTY_LISTEN_ON')}") from None
            raise

    def opener(self, *, split: bool) -> list[str]:
        caller = variable("KITTY_WINDOW_ID")
        launch = self._remote("launch", f"--match=window_id:{caller}")  # That chooses only the tab.
        if not split:
            return [*launch, "--type=tab"]
        if "--next-to" in run_program(*self._remote("launch", "--help")):  # Since kitty 0.40.
            launch.append(f"--next-to=id:{caller}")
        return [*launch, "--location=hsplit"]

    def _rows_by_pane(self, frames: Any) -> dict[str, int]:
        tabs = [tab for frame in frames for tab in frame["tabs"]]
        return {str(pane["id"]): int(pane["lines"]) for tab in tabs for pane in tab["windows"]}

    def _remote(self, *words: str) -> list[str]:
        program = "kitten" if find_program("kitten") else "kitty"  # An older kitty has no `kitten`.
        return [program, "@", "--to", variable("KITTY_LISTEN_ON"), *words]


class WezTerm(_Split):
    name = "wezterm"

    def place(self, settings: Settings) -> str:
        if not variable("WEZTERM_PANE"):
            raise Unavailable("not inside WezTerm ($WEZTERM_PANE is not set)")
        return f"{variable('WEZTERM_UNIX_SOCKET')} {variable('WEZTERM_PANE')}"

    def rows(self) -> int:
        return _rows_of(
            variable("WEZTERM_PANE"), self._remote("list", "--format", "json"), self._rows_by_pane
        )

    def opener(self, *, split: bool) -> list[str]:
        how = ["split-pane", "--bottom"] if split else ["spawn"]
        return self._remote(*how, "--pane-id", variable("WEZTERM_PANE"))

    def _rows_by_pane(self, panes: Any) -> dict[str, int]:
        return {str(pane["pane_id"]): int(pane["size"]["rows"]) for pane in panes}

    def _remote(self, *words: str) -> list[str]:
        # The folder of a macOS application is seldom on PATH.
        program = find_program("wezterm", variable("WEZTERM_EXECUTABLE_DIR")) or "wezterm"
        # Otherwise, with its window gone, it would start a server whose panes nobody sees.
        return [program, "cli", "--no-auto-start", *words]


def _rows_of(caller: str, listing: list[str], rows_by_pane: Callable[[Any], dict[str, int]]) -> int:
    """The command `listing` prints the panes as JSON."""
    try:
        rows = rows_by_pane(json.loads(run_program(*listing)))
    except (ValueError, KeyError, TypeError):
        raise Unavailable(f"{listing[0]} gave a list of its panes that cannot be read") from None
    if caller not in rows:
        raise Unavailable(f"the pane {caller} is gone")
    return rows[caller]
