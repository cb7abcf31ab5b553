"""Times asktui beside its peers, on Linux. docs/contributing/performance.md has the method."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

import environment


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--rounds", type=int, default=15, metavar="N", help="default: %(default)s")
    parser.add_argument(
        "--only", default="", metavar="WORD", help="only the measures with this in their name"
    )
    parser.add_argument(
        "--earlier", type=Path, metavar="FOLDER", help="a checkout of an earlier version, to compare with"
    )
    parser.add_argument("--here", action="store_true", help="install nothing: use this Python's packages")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds needs at least 1")
    if arguments.earlier and not (arguments.earlier / "asktui" / "__main__.py").exists():
        parser.error(f"{arguments.earlier} is no checkout of asktui")
    if not arguments.here:
        python = environment.build(environment.FOLDER, environment.ROOT, "questionary", "textual", "pyte")
        if arguments.earlier:
            environment.build(environment.EARLIER_FOLDER, arguments.earlier.resolve())
        os.execv(python, [python, os.path.dirname(__file__), "--here", *sys.argv[1:]])

    # These need the packages that were just installed.
    from goals import GOALS
    from report import report
    from rounds import measure
    from trials import Figure

    figures = {figure for figure in Figure if arguments.only.lower() in figure.title.lower()}
    if not figures:
        parser.error(f'no measure has "{arguments.only}" in its name')
    # A goal cannot be judged without the figure that it is set against.
    figures |= {figure for goal in GOALS if goal.figure in figures for figure in goal.figures}
    averages = measure(figures, arguments.rounds, with_earlier=bool(arguments.earlier))
    print(report(figures, averages, arguments.rounds))


if __name__ == "__main__":
    main()
