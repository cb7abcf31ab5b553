"""The programs that can open a pane or a window for us."""

from __future__ import annotations

import os
import subprocess

from asktui._model import Unavailable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# A pane this high shows a typical question whole, and the caller keeps at least a few lines in view.
_PANE_ROWS, _MOST_PANE_ROWS, _CALLER_ROWS, _PANE_COLUMNS = 16, 30, 6, 40


class Opener:
    name = ""

    def queue(self) -> str:
        """Calls with the same queue take turns in one pane. Raises Unavailable if it cannot work here."""
        raise NotImplementedError

    def probe(self) -> None:
        """Raises Unavailable if `open` would."""
        self.queue()

    def open(self, command: list[str]) -> subprocess.Popen[bytes] | None:
        """Start the command on a new terminal. Returns the process, where it is our child."""
        raise NotImplementedError


class Tmux(Opener):
    name = "tmux"

    def queue(self) -> str:
        if not os.environ.get("TMUX"):
            raise Unavailable("not inside tmux ($TMUX is not set)")
        return f"{os.environ['TMUX']} {os.environ.get('TMUX_PANE')}"

    def probe(self) -> None:
        self.queue()
        self._caller()

    def open(self, command: list[str]) -> None:
        pane, columns, rows, zoomed, answering = self._caller()
        zoomed = "-" if answering else zoomed
        height = min(max(_PANE_ROWS, rows * 3 // 5), _MOST_PANE_ROWS)
        # tmux reads a word that ends in a semicolon as the end of a command.
        words = ["--", *(word[:-1] + "\\;" if word.endswith(";") else word for word in command), pane, zoomed]
        try:
            if answering:  # Taking the focus would cut the person off in the middle of a word.
                run("tmux", "split-window", "-d", "-v", "-t", pane, *words)
            elif zoomed == "-" and rows - height > _CALLER_ROWS and columns >= _PANE_COLUMNS:
                run("tmux", "split-window", "-v", "-t", pane, "-l", str(height), *words)
            else:
                run("tmux", "split-window", "-v", "-t", pane, *words, ";", "resize-pane", "-Z")
        except Unavailable as error:
            if "space" not in str(error) and "too small" not in str(error):
                raise
            window = run("tmux", "display-message", "-p", "-t", pane, "#{window_id}").strip()
            run("tmux", "new-window", "-a", "-n", "asktui", "-t", window, *words[:-1], "-")

    def _caller(self) -> tuple[str, int, int, str, bool]:
        """Its pane, that pane's size, the zoomed pane or "-", and whether a dialog has the focus."""
        pane = os.environ.get("TMUX_PANE")
        zoomed = "#{?window_zoomed_flag,#{P:#{?pane_active,#{pane_id},}},-}"
        facts = "#{pane_id} #{pane_width} #{pane_height} " + zoomed
        facts += " #{P:#{?pane_active,#{m:*__main__.py* _pane *,#{pane_start_command}},}}"
        words = run("tmux", "display-message", "-p", *(["-t", pane] if pane else []), facts).split()
        if len(words) != 5 or words[0] != (pane or words[0]):
            raise Unavailable(f"the pane {pane} is gone")
        return words[0], int(words[1]), int(words[2]), words[3], words[4] == "1"


class Zellij(Opener):
    name = "zellij"

    def queue(self) -> str:
        if not os.environ.get("ZELLIJ_SESSION_NAME"):
            raise Unavailable("not inside zellij ($ZELLIJ_SESSION_NAME is not set)")
        return f"{os.environ['ZELLIJ_SESSION_NAME']} {os.environ.get('ZELLIJ_PANE_ID')}"

    def probe(self) -> None:
        self.queue()
        run("zellij", "action", "query-tab-names")

    def open(self, command: list[str]) -> None:
        place = ["-x", "2%", "-y", "32%", "--width", "96%", "--height", "66%"]
        run("zellij", "run", "--floating", "--close-on-exit", "--name", "asktui", *place, "--", *command)


class Launcher(Opener):
    name = "launcher"

    def __init__(self, words: Sequence[str]) -> None:
        self._words = list(words)

    def queue(self) -> str:
        if not self._words:
            raise Unavailable("none is set")
        return " ".join([*self._words, os.environ.get("DISPLAY", "")])

    def probe(self) -> None:
        import shutil

        self.queue()
        if not shutil.which(self._words[0]):
            raise Unavailable(f"{self._words[0]} is not on PATH")

    def open(self, command: list[str]) -> subprocess.Popen[bytes]:
        nowhere = subprocess.DEVNULL
        try:
            # In a session of its own, and holding none of our streams, the window can outlive this call.
            return subprocess.Popen(
                [*self._words, *command],
                stdin=nowhere,
                stdout=nowhere,
                stderr=nowhere,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise Unavailable(
                f"{self._words[0]} cannot be run ({getattr(error, 'strerror', error)})"
            ) from None


def openers(launcher: Sequence[str]) -> list[Opener]:
    """In the order in which `auto` tries them."""
    return [Tmux(), Zellij(), Launcher(launcher)]


def run(*command: str) -> str:
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", timeout=3
        )
    except OSError as error:
        raise Unavailable(f"{command[0]} cannot be run ({error.strerror})") from None
    except subprocess.TimeoutExpired:
        raise Unavailable(f"{command[0]} does not answer") from None
    if done.returncode:
        raise Unavailable((done.stderr.strip() or f"it failed with status {done.returncode}").splitlines()[0])
    return done.stdout
