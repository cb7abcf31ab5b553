"""The route through a tmux pane under the caller's, and what runs in that pane."""

from __future__ import annotations

import re
from contextlib import suppress

from asktui._frontends.presentation import Presentation, attaching
from asktui._model.record import Record
from asktui._model.result.result import Result, Unavailable
from asktui._model.settings import Settings
from asktui._routes.panes import PaneRoute, PaneServer
from asktui._routes.route import fitted_height, height_beneath
from asktui._system.descriptors import set_size
from asktui._system.environment import variable
from asktui._system.programs import run_program
from asktui._system.terminal.interrupts import Interrupts

# Formats, which tmux works out. `#{P:…}` goes over the panes of the window.
_DIALOG_HAS_FOCUS = "#{P:#{?pane_active,#{m:*__main__.py* _pane *,#{pane_start_command}},}}"
_ZOOMED_PANE = "#{?window_zoomed_flag,#{P:#{?pane_active,#{pane_id},}},-}"

# The new pane is told the id of a pane that was zoomed, or else one of these.
_NO_ZOOM = "-"
_BEHIND = "behind"  # It opened without the focus, which another dialog had.
_HISTORY_LINES = 2000


class _CallersPane(Record):
    id: str
    columns: int
    rows: int
    zoomed: str  # The pane of its window that is zoomed.
    dialog_has_focus: bool


class _Cell(Record):
    """A pane's place in a window's layout."""

    columns: int
    rows: int
    left: int
    top: int


class Tmux(PaneRoute):
    name = "tmux"

    def place(self, settings: Settings) -> str:
        if not variable("TMUX"):
            raise Unavailable("not inside tmux ($TMUX is not set)")
        return f"{variable('TMUX')} {variable('TMUX_PANE')}"

    def check(self, settings: Settings) -> None:
        super().check(settings)
        _callers_pane()

    def start(self, command: list[str], settings: Settings) -> None:
        caller = _callers_pane()
        # tmux reads a word that ends in a semicolon as the end of a command.
        words = [word[:-1] + "\\;" if word.endswith(";") else word for word in command]
        runs = ["-P", "-F", "#{pane_id}", "--", *words, caller.id]
        try:
            opened = _split(caller, runs)
        except Unavailable as error:
            if "space" not in str(error) and "too small" not in str(error):
                raise
            window = run_program("tmux", "display-message", "-p", "-t", caller.id, "#{window_id}").strip()
            opened = run_program("tmux", "new-window", "-a", "-n", "asktui", "-t", window, *runs, _NO_ZOOM)
        with suppress(Unavailable):  # Before tmux 3.2, only a whole window has this option.
            run_program("tmux", "set-option", "-p", "-t", opened.strip(), "synchronize-panes", "off")

    def serve(self, interrupts: Interrupts, state_dir: str, queue: str, *words: str) -> None:
        beside, zoomed = words
        own = variable("TMUX_PANE")
        try:
            if zoomed == _BEHIND:  # That other dialog may have been just about to close.
                _tmux("if-shell", "-F", "-t", own, _DIALOG_HAS_FOCUS, "", f"select-pane -t {own}")
            _TmuxPane(queue, interrupts, state_dir, own, beside).serve()
        finally:
            # tmux gives back the space and the focus, but does not zoom again or close under remain-on-exit.
            zoom_again = [";", "resize-pane", "-Z", "-t", zoomed] if zoomed.startswith("%") else []
            if own:
                _tmux("kill-pane", "-t", own, *zoom_again)


def _callers_pane() -> _CallersPane:
    pane = variable("TMUX_PANE")
    target = ["-t", pane] if pane else []
    facts = "#{pane_id} #{pane_width} #{pane_height} " + f"{_ZOOMED_PANE} {_DIALOG_HAS_FOCUS}"
    words = run_program("tmux", "display-message", "-p", *target, facts).split()
    if len(words) != 5 or (pane and words[0] != pane):
        raise Unavailable(f"the pane {pane} is gone")
    return _CallersPane(words[0], int(words[1]), int(words[2]), words[3], words[4] == "1")


def _split(caller: _CallersPane, runs: list[str]) -> str:
    split = ("tmux", "split-window", "-v", "-t", caller.id)
    if caller.dialog_has_focus:  # Taking the focus would cut the person off in the middle of a word.
        return run_program(*split, "-d", *runs, _BEHIND)
    height = height_beneath(caller.columns, caller.rows)
    if height and caller.zoomed == _NO_ZOOM:
        return run_program(*split, "-l", str(height), *runs, _NO_ZOOM)
    return run_program(*split, *runs, caller.zoomed, ";", "resize-pane", "-Z")


class _TmuxPane(PaneServer):
    def __init__(self, queue: str, interrupts: Interrupts, state_dir: str, own: str, beside: str) -> None:
        super().__init__(queue, interrupts, state_dir)
        self._own = own
        self._beside = beside  # The caller's.
        self._has_zoomed = False  # For the reader. Any other zoom is the person's or the route's, and stays.

    def begin_peek(self) -> str:
        return "\n" + _tmux("capture-pane", "-p", "-t", self._beside).rstrip()

    def conversation(self) -> str:
        captured = _tmux("capture-pane", "-p", "-J", "-S", f"-{_HISTORY_LINES}", "-t", self._beside)
        return "\n".join(line.rstrip() for line in captured.split("\n")).strip("\n")

    def make_room(self, rows: int | None) -> None:
        if not self._own:
            return
        asked = "#{window_zoomed_flag} #{pane_active} #{window_layout}"
        facts = _tmux("display-message", "-p", "-t", self._own, asked).split(maxsplit=2)
        if len(facts) != 3:
            return
        is_zoomed = facts[0] == "1"
        has_focus = facts[1] == "1"
        self._has_zoomed &= is_zoomed and has_focus

        if rows is None:
            if has_focus and not is_zoomed:  # Zooming takes the focus.
                self._has_zoomed = True
                self._resize("-Z", "-t", self._own)
        elif self._has_zoomed or not is_zoomed:
            # This ends a zoom too. tmux moves a pane's lower edge, and ours may be a third pane's upper one.
            if height := self._callers_new_height(facts[2], rows):
                self._resize("-t", self._beside, "-y", str(height))
            elif is_zoomed:
                self._resize("-Z", "-t", self._own)
            self._has_zoomed = False

    def _callers_new_height(self, layout: str, rows: int) -> int | None:
        """None if it stays, as it does once the person has moved the two panes apart."""
        found = re.findall(r"(\d+)x(\d+),(\d+),(\d+),(\d+)", layout)
        cells = {f"%{pane}": _Cell(*map(int, place)) for *place, pane in found}
        if self._own not in cells or self._beside not in cells:
            return None
        own = cells[self._own]
        caller = cells[self._beside]
        if own != caller.replace(rows=own.rows, top=caller.top + caller.rows + 1):
            return None
        shared = caller.rows + own.rows
        height = fitted_height(rows, shared)
        if not height or height == own.rows:
            return None
        return shared - height

    def _resize(self, *how: str) -> None:
        report = ("display-message", "-p", "-t", self._own, "#{pane_width} #{pane_height}")
        size = _tmux("resize-pane", *how, ";", *report).split()
        if len(size) == 2:  # tmux has resized its cells, and would tell the pty up to 250 ms later.
            set_size(self.terminal.descriptor, int(size[0]), int(size[1]))

    def leave_transcript(self, presentation: Presentation, result: Result) -> None:
        """The transcript goes with the pane, so text that was not sent is left in a buffer."""
        if unsent := presentation.sheet.unsent():
            text = attaching(presentation.call).text("\n".join(unsent))
            _tmux("load-buffer", "-b", "asktui", "-", feed=text)
            _tmux("display-message", "asktui: what you typed and did not send is in the buffer asktui")


def _tmux(*words: str, feed: str = "") -> str:
    """From inside the pane, a command that fails must not end the dialog."""
    try:
        return run_program("tmux", *words, feed=feed)
    except Unavailable:
        return ""
