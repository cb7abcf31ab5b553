"""The route through a tmux pane under the caller's."""

import os
from contextlib import suppress

from asktui._model.result.result import Unavailable
from asktui._model.settings import Settings
from asktui._routes.panes import PaneRoute, run_program
from asktui._routes.route import height_beneath

DIALOG_HAS_FOCUS = "#{P:#{?pane_active,#{m:*__main__.py* _pane *,#{pane_start_command}},}}"


class Tmux(PaneRoute):
    def place(self, settings: Settings) -> str:
        if not os.environ.get("TMUX"):
            raise Unavailable("not inside tmux ($TMUX is not set)")
        return f"{os.environ['TMUX']} {os.environ.get('TMUX_PANE')}"

    def check(self, settings: Settings) -> None:
        super().check(settings)
        self._caller()

    def start(self, command: list[str], settings: Settings) -> None:
        pane, columns, rows, zoomed, answering = self._caller()
        height = height_beneath(columns, rows)
        # tmux reads a word that ends in a semicolon as the end of a command.
        words = [word[:-1] + "\\;" if word.endswith(";") else word for word in command]
        runs, split = (
            ["-P", "-F", "#{pane_id}", "--", *words, pane],
            ("tmux", "split-window", "-v", "-t", pane),
        )
        try:
            if answering:  # Taking the focus would cut the person off in the middle of a word.
                opened = run_program(*split, "-d", *runs, "behind")
            elif zoomed == "-" and height:
                opened = run_program(*split, "-l", str(height), *runs, zoomed)
            else:
                opened = run_program(*split, *runs, zoomed, ";", "resize-pane", "-Z")
        except Unavailable as error:
            if "space" not in str(error) and "too small" not in str(error):
                raise
            window = run_program("tmux", "display-message", "-p", "-t", pane, "#{window_id}").strip()
            opened = run_program("tmux", "new-window", "-a", "-n", "asktui", "-t", window, *runs, "-")
        with suppress(Unavailable):  # Before tmux 3.2, only a whole window has this option.
            run_program("tmux", "set-option", "-p", "-t", opened.strip(), "synchronize-panes", "off")

    def _caller(self) -> tuple[str, int, int, str, bool]:
        """Its pane, that pane's size, the zoomed pane or "-", and whether a dialog has the focus."""
        pane = os.environ.get("TMUX_PANE")
        zoomed = "#{?window_zoomed_flag,#{P:#{?pane_active,#{pane_id},}},-}"
        facts = "#{pane_id} #{pane_width} #{pane_height} " + f"{zoomed} {DIALOG_HAS_FOCUS}"
        words = run_program("tmux", "display-message", "-p", *(["-t", pane] if pane else []), facts).split()
        if len(words) != 5 or words[0] != (pane or words[0]):
            raise Unavailable(f"the pane {pane} is gone")
        return words[0], int(words[1]), int(words[2]), words[3], words[4] == "1"


ROUTE = Tmux()
