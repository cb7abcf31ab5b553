"""The results, as Markdown."""

from __future__ import annotations

import os
import platform
import re
import shutil
import subprocess
from collections.abc import Set
from importlib.metadata import version
from pathlib import Path

from goals import GOALS, Goal, Relative, Sum
from programs import ASKTUI, DELTA, EARLIER, PEERS, PYTHON
from rounds import Averages
from screen import COLUMNS, ROWS
from trials import Figure


def report(wanted: Set[Figure], averages: Averages, rounds: int) -> str:
    """One row a measure, so that each figure stands once."""
    programs = [
        ASKTUI,
        *(peer for peer in (EARLIER, *PEERS, DELTA) if any(program == peer for _, program in averages)),
    ]
    rows = [["Measure", *programs, "Goal", "Result"], ["---", *["---:"] * len(programs), "---", "---"]]
    rows += [
        _row(figure, programs, averages)
        for figure in Figure
        if figure is not Figure.FLOOR and (figure in wanted or (figure, ASKTUI) in averages)
    ]
    parts = ["\n".join(f"| {' | '.join(row)} |" for row in rows)]
    if floor := averages.get((Figure.FLOOR, PYTHON)):
        parts.append(f'"Python" in a goal is {Figure.FLOOR.title}: {_number(floor)} {Figure.FLOOR.unit}.')
    parts.append(f"Rounds: {rounds}, on a {COLUMNS}×{ROWS} pty. {_versions()}.\n{_hardware()}.")
    return "\n\n".join(parts)


def _row(figure: Figure, programs: list[str], averages: Averages) -> list[str]:
    goals = [goal for goal in GOALS if goal.figure is figure]
    return [
        f"{figure.title} ({figure.unit})",  # The unit stands once, to keep the columns narrow.
        *(_number(averages.get((figure, program))) for program in programs),
        "<br>".join(goal.wording for goal in goals),
        "<br>".join(_result(goal, averages) for goal in goals),
    ]


def _result(goal: Goal, averages: Averages) -> str:
    value = averages.get((goal.figure, ASKTUI))
    if value is None:
        return "not measured"
    if isinstance(goal, Sum):
        if any(part.base not in averages for part in goal.parts):
            return "not measured"
        allowed = sum(part.factor * averages[part.base] for part in goal.parts)
        return f"{value / allowed:.2f}× that, {_verdict(value <= allowed)}"
    if not isinstance(goal, Relative):
        return _verdict(goal.met(value))
    base = averages.get(goal.base)
    return "not measured" if base is None else f"{value / base:.2f}×, {_verdict(goal.met(value, base))}"


def _verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def _versions() -> str:
    found = [f"Python {platform.python_version()}"]
    found += [f"{name} {version(name)}" for name in ("asktui", "prompt_toolkit", "questionary", "textual")]
    for tool, flag in (
        ("fzf", "--version"),
        ("gum", "--version"),
        (DELTA, "--version"),
        ("git", "--version"),
        ("tmux", "-V"),
    ):
        if shutil.which(tool):
            # Debian's gum does not know its own version.
            number = re.search(r"\d\S*", subprocess.check_output([tool, flag], text=True))
            found.append(f"{tool} {number[0] if number else '(version unknown)'}")
    return ", ".join(found)


def _hardware() -> str:
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{models[0] if models else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"Linux {platform.release()}, load average {os.getloadavg()[0]:.1f} at the end"
    )
