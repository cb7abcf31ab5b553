"""What a replay showed, as a text storyboard and as an asciicast (version 2)."""

from asktui._model.answers.sheet import Sheet
from asktui._model.result.result import Result
from asktui._model.result.transcript import transcript
from asktui._model.text import safe, to_json
from asktui._ui.view.frame import caret_in
from asktui._ui.view.lines import Line, plain
from asktui._ui.view.painter import Painter
from asktui._ui.view.theme import Theme

# Only the cast's clock moves with a step, so that a viewer can follow. The dialog's moves with `wait:`.
_STEP = 0.5
_KEYSTROKE = 0.06
_CLEAR = "\x1b[2J\x1b[H"
_NO_WRAP = "\x1b[?7l"
_WRAP = "\x1b[?7h"
_SHOW_CURSOR = "\x1b[?25h"
# The kinds of an asciicast's events.
_OUTPUT = "o"
_RESIZE = "r"


class Recording:
    def __init__(self, size: tuple[int, int], theme: Theme) -> None:
        self._first_size = size
        self._painter = Painter(theme)
        self._time = 0.0
        self._events: list[tuple[float, str, str]] = []
        self._panels: list[str] = []
        self._rows: list[Line] = []
        self._emit(_OUTPUT, _CLEAR)

    @property
    def screen(self) -> str:
        return "\n".join(plain(row).rstrip() for row in self._rows)

    @property
    def cursor(self) -> tuple[int, int] | None:
        return caret_in(self._rows)

    @property
    def storyboard(self) -> str:
        return "\n".join(self._panels)

    @property
    def cast(self) -> str:
        columns, rows = self._first_size
        header = {"version": 2, "width": columns, "height": rows, "env": {"TERM": "xterm-256color"}}
        return "".join(to_json(line) + "\n" for line in (header, *self._events))

    @property
    def seconds(self) -> float:
        return self._time

    def cast_from(self, start: float) -> str:
        """Its events as the next part of a longer cast, which may have been left at another size."""
        size = (0.0, _RESIZE, _spelled(self._first_size))
        events = ((round(start + time, 3), kind, data) for time, kind, data in (size, *self._events))
        return "".join(to_json(event) + "\n" for event in events)

    def elapse(self, seconds: float) -> None:
        self._time += seconds

    def pause(self, *, typing: bool = False) -> None:
        self.elapse(_KEYSTROKE if typing else _STEP)

    def draw(self, rows: list[Line]) -> None:
        self._rows = rows
        # No mode outlasts a frame, so a cast that stops anywhere leaves its viewer's terminal as it was.
        if changes := self._painter.paint(rows):
            self._emit(_OUTPUT, _NO_WRAP + changes + _WRAP)

    def resize(self, size: tuple[int, int]) -> None:
        self._emit(_RESIZE, _spelled(size))
        self._emit(_OUTPUT, _CLEAR)  # For players that do not resize.
        self._painter.forget()

    def caption(self, step: str) -> None:
        self._panels.append(f"## {step}\n{self.screen}\n")

    def finish(self, step: str, sheet: Sheet, result: Result, *, ascii: bool) -> None:
        """The transcript stands for the result here, since it masks secrets."""
        left = safe(transcript(sheet.request, result, sheet.unsent(), ascii=ascii))
        self._panels.append(f"## {step}\n{left}\n({result.status})\n")
        self._emit(_OUTPUT, _CLEAR + _SHOW_CURSOR + left.replace("\n", "\r\n") + "\r\n")

    def _emit(self, kind: str, data: str) -> None:
        self._events.append((round(self._time, 3), kind, data))


def _spelled(size: tuple[int, int]) -> str:
    columns, rows = size
    return f"{columns}x{rows}"
