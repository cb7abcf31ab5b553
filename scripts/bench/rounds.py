"""Runs the trials, interleaved."""

from __future__ import annotations

import gc
import shutil
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import review_trials  # noqa: F401  # It adds to TRIALS.
import workloads
from programs import COMPILED, EARLIER, PEERS, VERSIONS, Program
from trials import TRIALS, Figure, typical_request

Averages = dict[tuple[Figure, str], float]
_EXTRA_PASSES = 4


def measure(figures: set[Figure], rounds: int, *, with_earlier: bool) -> Averages:
    """By figure and program. A trial's other figures come along."""
    trials = [trial for trial in TRIALS if figures.intersection(trial.figures) and _installed(trial.needs)]
    samples: dict[tuple[Figure, str], list[float]] = defaultdict(list)
    gc.disable()  # A collection of ours must not land inside a sample.
    with TemporaryDirectory(prefix="asktui-bench-") as name:
        folder = Path(name)
        workloads.write_all(folder)
        for program in _runnable((*VERSIONS, *PEERS), with_earlier):  # Uncounted, to warm the disk cache.
            list(typical_request(Program(program, folder)))
        for number in range(rounds):
            print(f"Round {number + 1} of {rounds}", file=sys.stderr)
            due = [trial for trial in trials if number % trial.every == 0]
            for trial in due + [trial for trial in due if trial.brief] * _EXTRA_PASSES:
                programs = _runnable(trial.programs, with_earlier)
                turn = number % len(programs) if programs else 0
                for program in programs[turn:] + programs[:turn]:
                    gc.collect()
                    for figure, value in trial.run(Program(program, folder)):
                        samples[figure, program].append(value)
    return {key: _middle_half_mean(values) for key, values in samples.items()}


def _middle_half_mean(values: list[float]) -> float:
    """On a machine that changes between two speeds, a median would jump to either."""
    quarter = len(values) // 4
    return fmean(sorted(values)[quarter : len(values) - quarter])


def _runnable(programs: tuple[str, ...], with_earlier: bool) -> list[str]:
    missing = [program for program in COMPILED if not _installed(program)]
    if not with_earlier:
        missing.append(EARLIER)
    return [program for program in programs if program not in missing]


def _installed(tool: str) -> bool:
    return not tool or shutil.which(tool) is not None
