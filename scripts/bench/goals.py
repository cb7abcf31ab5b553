"""What asktui aims for."""

from __future__ import annotations

from dataclasses import dataclass

from programs import ASKTUI, FZF, PYTHON, QUESTIONARY
from trials import Figure


@dataclass(frozen=True)
class Relative:
    """At most `factor` times another figure, plus an allowance."""

    name: str
    figure: Figure
    factor: float
    base: tuple[Figure, str]
    base_name: str = ""
    allowance: float = 0

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self.figure, self.base[0]

    @property
    def wording(self) -> str:
        plus = f" + {self.allowance:g} {self.figure.unit}" if self.allowance else ""
        return f"≤ {self.factor:g}× {self.base_name or self.base[1]}{plus}"

    def met(self, value: float, base: float) -> bool:
        return value <= self.factor * base + self.allowance


@dataclass(frozen=True)
class Absolute:
    """Exactly `target`, or with `below`, less than it."""

    name: str
    figure: Figure
    target: float
    below: bool = False

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (self.figure,)

    @property
    def wording(self) -> str:
        return f"{'< ' if self.below else ''}{self.target:g} {self.figure.unit}"

    def met(self, value: float) -> bool:
        return value < self.target if self.below else value == self.target


Goal = Relative | Absolute

F = Figure
_SMALL_MOVE = (F.PREVIEW_MOVE, ASKTUI), "the small case"
_SMALL_FIELD = (F.TYPING, ASKTUI), "a small field"
GOALS: list[Goal] = [
    Relative("First frame, four options", F.FRAME, 3, (F.FRAME, PYTHON), f"`{PYTHON}`"),
    Relative("First frame, four options", F.FRAME, 0.33, (F.FRAME, QUESTIONARY)),
    Relative("First frame, with a code preview", F.PREVIEW_FRAME, 0.5, (F.FRAME, QUESTIONARY)),
    Relative("First key acted on (guard off)", F.FIRST_KEY, 1, (F.FIRST_KEY, QUESTIONARY)),
    Relative("Key to repaint, with a highlighted preview", F.PREVIEW_MOVE, 1, (F.MOVE, QUESTIONARY)),
    Relative("Key to repaint, 10,000 options, among 1 MB previews", F.HUGE_MOVE, 2, *_SMALL_MOVE),
    Relative("Key to repaint, 10,000 options, scrolling to fresh ones", F.FRESH_MOVE, 2, *_SMALL_MOVE),
    Relative("Typing after a 1 MB paste of lines", F.TYPING_AFTER_LINES, 2, *_SMALL_FIELD),
    Relative("Typing after a 1 MB paste of one line", F.TYPING_AFTER_LINE, 2, *_SMALL_FIELD),
    Relative("Filter over 10,000 options, first keystroke", F.FIRST_FILTER, 3, (F.FIRST_FILTER, FZF)),
    Relative("Filter over 10,000 options, later keystrokes", F.LATER_FILTER, 3, (F.LATER_FILTER, FZF)),
    Relative("Esc to the screen restored", F.ESCAPE, 0.6, (F.ESCAPE, FZF)),
    Relative("Enter to exit", F.EXIT, 1, (F.EXIT, QUESTIONARY)),
    Relative("Peak memory, four options", F.MEMORY, 1.1, (F.MEMORY, QUESTIONARY)),
    Absolute("Idle wake-ups, no countdown", F.WAKE_UPS, 0),
    Absolute("Idle repaints, no countdown", F.REPAINTS, 0),
    Absolute("Idle repaints, with a countdown", F.COUNTDOWN_REPAINTS, 1),
    Relative(
        "tmux pane, from a caller with no terminal", F.PANE_FRAME, 1.5, (F.FRAME, ASKTUI), "direct", 100
    ),
    Absolute("CPU of a waiting caller", F.CALLER_CPU, 1, below=True),
    Absolute("CPU of an idle inbox", F.INBOX_CPU, 1, below=True),
]
