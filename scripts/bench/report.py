"""The results, as Markdown."""

from __future__ import annotations

import os
import platform
import re
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path

from goals import Goal, Relative
from programs import ASKTUI, PROGRAMS
from rounds import Medians
from screen import COLUMNS, ROWS
from trials import Figure


def report(goals: Sequence[Goal], medians: Medians, rounds: int) -> str:
    verdicts = [[goal.name, *_verdict(goal, medians)] for goal in goals]
    raw = [
        [figure.title, *(_amount(medians.get((figure, program)), figure) for program in PROGRAMS)]
        for figure in Figure
        if (figure, ASKTUI) in medians
    ]
    return "\n\n".join(
        [
            _table(["Measure", "asktui", "Against", "Ratio", "Goal", "Result"], verdicts),
            _table(["Median", *PROGRAMS], raw),
            f"Rounds: {rounds}, on a {COLUMNS}×{ROWS} pty. {_versions()}.\n{_hardware()}.",
        ]
    )


def _verdict(goal: Goal, medians: Medians) -> list[str]:
    value = medians.get((goal.figure, ASKTUI))
    base, ratio, met = None, "", None
    if isinstance(goal, Relative):
        base = medians.get(goal.base)
        if value is not None and base is not None:
            ratio, met = f"{value / base:.2f}×", goal.met(value, base)
    elif value is not None:
        met = goal.met(value)
    result = {True: "met", False: "**missed**", None: "not measured"}[met]
    return [_amount(value, goal.figure), _amount(base, goal.figure), ratio, goal.wording, result]


def _amount(value: float | None, figure: Figure) -> str:
    if value is None:
        return ""
    return f"{value:.{2 if value < 10 else 1 if value < 100 else 0}f} {figure.unit}"


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def _versions() -> str:
    found = [f"Python {platform.python_version()}"]
    found += [f"{name} {version(name)}" for name in ("asktui", "prompt_toolkit", "questionary", "textual")]
    for tool, flag in (("fzf", "--version"), ("tmux", "-V")):
        if shutil.which(tool):
            words = subprocess.check_output([tool, flag], text=True).removeprefix(tool).split()
            found.append(f"{tool} {words[0]}")
    return ", ".join(found)


def _hardware() -> str:
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{models[0] if models else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"Linux {platform.release()}, load average {os.getloadavg()[0]:.1f} at the end"
    )
