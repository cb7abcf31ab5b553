"""Syntax colours for the lines of a change. Each side of a hunk is lexed as one text, as far as it is shown.

On a live screen no frame waits for that. A line that is not lexed yet is drawn plain, and the frontend calls
`work` between keys until nothing `is_behind`.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice

from asktui._model.documents.source_text import ending_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._model.documents.change import DiffLine, FileChange
    from asktui._ui.view.highlight import Budget
    from asktui._ui.view.lines import Line

_LONGEST_LINE = 1000  # A longer one is minified, and could keep a lexer busy for minutes.
_STRETCH = 600  # Lines. A long file is lexed from a fresh start about this often.
_SLICE = 8
_NO_LANGUAGE = ("", "txt", "diff", "patch")


class _Run:
    """Lines that one lexer reads in a row."""

    def __init__(self, language: str, lines: list[DiffLine], budget: Budget) -> None:
        self.coloured: list[Line] = []
        self.is_over = False
        self._language = language
        self.lines = lines
        self._budget = budget
        self._source: Iterator[Line] | None = None

    def go_on(self) -> None:
        from asktui._ui.view.highlight import lexed

        if self._source is None:
            texts = (line.text.removesuffix("\r") for line in self.lines)
            code = "\n".join(text if len(text) <= _LONGEST_LINE else "" for text in texts)
            self._source = lexed(code, self._language, self._budget, _SLICE)
        self._budget.refill()
        more = list(islice(self._source, _SLICE))
        self.coloured += more
        self.is_over = not more


class Colouring:
    def __init__(self, budget: Budget, *, defers: bool) -> None:
        self._budget = budget
        self._defers = defers
        self._runs: dict[tuple[FileChange, str], list[_Run]] = {}  # By the kind of line that they leave out.
        self._wanted: dict[_Run, int] = {}  # How many lines the last frame lacked.

    @property
    def is_behind(self) -> bool:
        return bool(self._wanted)

    def begin_frame(self) -> None:
        self._wanted.clear()

    def work(self) -> None:
        """For about a millisecond, once the lexer is loaded."""
        run, count = next(iter(self._wanted.items()))
        run.go_on()
        if run.is_over or len(run.coloured) >= count:
            del self._wanted[run]

    def of(self, file: FileChange, line: DiffLine) -> Line | None:
        """None while it is not lexed, and where it never will be."""
        # An unchanged line has its colours from the new side.
        side = (file, "added" if line.kind == "removed" else "removed")
        if side not in self._runs:
            self._runs[side] = list(self._plan(*side))
        runs = self._runs[side]
        if not runs:
            return None
        run = runs[bisect_right(runs, line.at, key=lambda run: run.lines[0].at) - 1]
        index = bisect_left(run.lines, line.at, key=lambda line: line.at)
        while index >= len(run.coloured) and not run.is_over:
            if self._defers:
                self._wanted[run] = max(self._wanted.get(run, 0), index + 1)
                return None
            run.go_on()
        return run.coloured[index] if index < len(run.coloured) else None

    def _plan(self, file: FileChange, left_out: str) -> Iterator[_Run]:
        language = ending_of(file.path)
        if language in _NO_LANGUAGE or file.is_link:
            return
        for hunk in file.hunks:
            if side := [line for line in hunk.lines if line.kind != left_out]:
                yield from (_Run(language, lines, self._budget) for lines in _stretches(side))


def _stretches(lines: list[DiffLine]) -> Iterator[list[DiffLine]]:
    """Cut where a line starts at the margin after a blank one, which is seldom inside a string."""
    start = 0
    while len(lines) - start > 2 * _STRETCH:
        candidates = range(start + _STRETCH, start + 2 * _STRETCH)
        fresh = (at for at in candidates if lines[at].text[:1].strip() and not lines[at - 1].text.strip())
        end = next(fresh, candidates[-1])
        yield lines[start:end]
        start = end
    yield lines[start:]
