"""What asktui aims for."""

from __future__ import annotations

from dataclasses import dataclass

from programs import ASKTUI, DELTA, EARLIER, FZF, PYTHON, QUESTIONARY
from trials import Figure


@dataclass(frozen=True)
class Relative:
    """At most `factor` times another figure, plus an allowance."""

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
class Sum:
    """At most what several goals for one figure allow together."""

    parts: tuple[Relative, ...]

    @property
    def figure(self) -> Figure:
        return self.parts[0].figure

    @property
    def figures(self) -> tuple[Figure, ...]:
        return tuple(figure for part in self.parts for figure in part.figures)

    @property
    def wording(self) -> str:
        return "≤ " + " + ".join(part.wording.removeprefix("≤ ") for part in self.parts)


@dataclass(frozen=True)
class Absolute:
    """Exactly `target`, or with `below`, less than it."""

    figure: Figure
    target: float
    below: bool = False

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (self.figure,)

    @property
    def wording(self) -> str:
        return f"{'< ' if self.below else ''}{self.target:g}"

    def met(self, value: float) -> bool:
        return value < self.target if self.below else value == self.target


Goal = Relative | Sum | Absolute

F = Figure
_FLOOR = (F.FLOOR, PYTHON), "Python"
_BARE_FRAME = (F.FRAME, ASKTUI), "four options"
_SMALL_MOVE = (F.PREVIEW_MOVE, ASKTUI), "highlighted preview"
_SMALL_FIELD = (F.TYPING, ASKTUI), "small field"
_TYPICAL = (F.TYPICAL_FRAME, ASKTUI), "typical request"


def _from_git(figure: Figure, factor: float, git_diff: Figure) -> Sum:
    return Sum((Relative(figure, factor, *_TYPICAL), Relative(figure, 1.5, (git_diff, ASKTUI), "`git diff`")))


GOALS: list[Goal] = [
    Relative(F.TYPICAL_FRAME, 3, *_FLOOR),
    Relative(F.CONFIGURED_FRAME, 4.5, *_FLOOR),
    Relative(F.FRAME, 3, *_FLOOR),
    Relative(F.FRAME, 0.33, (F.FRAME, QUESTIONARY)),
    Relative(F.CONFIRM_FRAME, 1.1, *_BARE_FRAME),
    Relative(F.CHOOSE_FRAME, 1.1, *_BARE_FRAME),
    Relative(F.FLAGS_FRAME, 1.1, *_BARE_FRAME),
    Relative(F.PREVIEW_FRAME, 0.5, (F.FRAME, QUESTIONARY), "questionary's four options"),
    Relative(F.PANE_FRAME, 1.5, *_BARE_FRAME, 100),
    Relative(F.RUN_FRAME, 1, (F.PANE_FRAME, ASKTUI), "a tmux pane"),
    Relative(F.FIRST_KEY, 1.1, (F.FIRST_KEY, QUESTIONARY)),
    Relative(F.PREVIEW_MOVE, 1, (F.MOVE, QUESTIONARY), "questionary's four options"),
    Relative(F.HUGE_MOVE, 2, *_SMALL_MOVE),
    Relative(F.FRESH_MOVE, 2, *_SMALL_MOVE),
    Relative(F.TYPING_AFTER_LINES, 2, *_SMALL_FIELD),
    Relative(F.TYPING_AFTER_LINE, 2, *_SMALL_FIELD),
    Relative(F.FILES_KEY, 5, *_SMALL_FIELD),
    Relative(F.FILES_EARLY_KEY, 5, *_SMALL_FIELD),
    Relative(F.FILES_MOVE, 5, *_SMALL_FIELD),
    Relative(F.LONG_BURST, 15, (F.SHORT_BURST, ASKTUI), "10,000 characters"),
    Relative(F.LONG_BURST, 3, (F.FRAME, QUESTIONARY), "questionary's first frame"),
    Relative(F.FIRST_FILTER, 3, (F.FIRST_FILTER, FZF)),
    Relative(F.LATER_FILTER, 3, (F.LATER_FILTER, FZF)),
    Relative(F.PATH_FILTER, 3, (F.PATH_FILTER, FZF)),
    Relative(F.PICKER_FRAME, 3, (F.TYPICAL_FRAME, ASKTUI), "typical request"),
    Relative(F.PICKER_FILTER, 5, (F.PICKER_FILTER, FZF)),
    Relative(F.SLOWEST_PICKER_FILTER, 5, (F.SLOWEST_PICKER_FILTER, FZF)),
    Relative(F.DIFF_FRAME, 2, (F.TYPICAL_FRAME, ASKTUI), "typical request"),
    Relative(F.DIFF_KEY, 2, (F.SMALL_DIFF_KEY, ASKTUI), "small diff"),
    Relative(F.DIFF_END, 2, (F.SMALL_DIFF_END, ASKTUI), "small diff"),
    Relative(F.DIFF_SEARCH, 20, (F.SMALL_DIFF_KEY, ASKTUI), "a line in a small diff"),
    Relative(F.PLAN_FRAME, 2, (F.TYPICAL_FRAME, ASKTUI), "typical request"),
    Relative(F.PLAN_KEY, 2, (F.SMALL_PLAN_KEY, ASKTUI), "small plan"),
    Relative(F.PLAN_END, 2, (F.SMALL_PLAN_END, ASKTUI), "small plan"),
    Relative(F.PLAN_SEARCH, 20, (F.SMALL_PLAN_KEY, ASKTUI), "a line in a small plan"),
    Relative(F.PIPED_FRAME, 2, *_TYPICAL),
    _from_git(F.GIT_FRAME, 2, F.GIT_DIFF),
    Relative(F.LAST_FILE, 0.2, (F.LAST_FILE, DELTA)),
    Relative(F.CHANGE_KEY, 2, *_SMALL_MOVE),
    Relative(F.CHANGE_NEXT, 2, *_SMALL_MOVE),
    Relative(F.CHANGE_END, 2, *_SMALL_MOVE),
    Relative(F.PIPED_ROUND, 1.5, (F.PIPED_FRAME, ASKTUI), "the first"),
    Relative(F.GIT_ROUND, 1.5, (F.GIT_FRAME, ASKTUI), "the first"),
    Relative(F.REVIEW_KEY_FRAME, 1.3, (F.GIT_FRAME, ASKTUI), "`asktui review`"),
    Relative(F.LARGE_PIPED_FRAME, 4, *_TYPICAL),
    _from_git(F.LARGE_GIT_FRAME, 4, F.LARGE_GIT_DIFF),
    Relative(F.LARGE_LAST_FILE, 0.2, (F.LARGE_LAST_FILE, DELTA)),
    Relative(F.LARGE_CHANGE_KEY, 2, *_SMALL_MOVE),
    Relative(F.LARGE_CHANGE_NEXT, 2, *_SMALL_MOVE),
    Relative(F.LARGE_CHANGE_END, 2, *_SMALL_MOVE),
    Absolute(F.PIPED_GROWTH, 10, below=True),
    Absolute(F.GIT_GROWTH, 10, below=True),
    Relative(F.ESCAPE, 0.6, (F.ESCAPE, FZF)),
    Relative(F.EXIT, 0.33, (F.EXIT, QUESTIONARY)),
    Relative(F.STATUS, 3, *_FLOOR),
    Relative(F.RARE_SEARCH, 10, *_FLOOR),
    Relative(F.COMMON_SEARCH, 10, *_FLOOR),
    Relative(F.MCP_START, 4, *_FLOOR),
    Absolute(F.MCP_MEMORY, 20, below=True),
    Relative(F.MEMORY, 1.1, (F.MEMORY, QUESTIONARY)),
    Absolute(F.WAKE_UPS, 0),
    Absolute(F.REPAINTS, 0),
    Absolute(F.COUNTDOWN_REPAINTS, 1),
    Absolute(F.CALLER_CPU, 1, below=True),
    Absolute(F.INBOX_CPU, 1, below=True),
    Absolute(F.RUN_KEY, 0.5, below=True),
    Relative(F.WRAPPED_KEY, 1, (F.WRAPPED_KEY, EARLIER)),
    Absolute(F.RUN_BURST, 100, below=True),
    Absolute(F.RUN_CPU, 5, below=True),
    Absolute(F.RUN_WAKE_UPS, 0),
]
