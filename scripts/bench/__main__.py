"""Times the installed asktui beside `python -c pass`, questionary, textual and fzf. Needs Linux.

    python3 scripts/bench [--rounds N] [--only WORD]

The method:

- The checkout is installed afresh, byte-compiled and not editable, beside the peers in `.venv-bench`.
  fzf and tmux come from PATH; a row that needs a missing one says "not measured".
- Every program starts the same way: on a new 120×35 pty, with one small environment and an empty home.
  asktui has its default settings, but for the guard, which is off.
- A round runs each trial once for each program, in an order that turns from round to round, so that a
  change in load falls on all alike. One start of each comes first, uncounted, to warm the disk cache.
  A figure is the median of all its samples.
- Output is stamped with the time as it is read, and terminal queries are answered at once. Only when
  the output pauses is it played into a screen emulator, so emulation is not timed. A sample ends at the
  stamp of the read that put the expected text on the screen, or that closed the synchronized frame
  around it.
- Start-up figures count from just before the spawn. The first key is sent the moment the options appear.
  All other figures wait until the program has gone idle, and their keys come one at a time, each after
  the last one's output has paused.
- questionary and fzf show a bare list. Where a goal sets a preview against them, asktui does more work.
- Peak memory is VmHWM, read from the idle program: `ru_maxrss` would include the benchmark's own.
  Wake-ups are voluntary context switches of all threads, and a repaint is a burst of output.
- The tmux pane is timed from the spawn of a caller with no terminal, to the dialog on the pty of a
  client that is attached to a private tmux server.
"""

from __future__ import annotations

import argparse
import os
import sys

import environment


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/bench", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rounds", type=int, default=15, metavar="N", help="default: %(default)s")
    parser.add_argument("--only", default="", metavar="WORD", help="only the goals with this in their name")
    parser.add_argument("--here", action="store_true", help="install nothing: use this Python's packages")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds needs at least 1")
    if not arguments.here:
        python = environment.build()
        os.execv(python, [python, os.path.dirname(__file__), "--here", *sys.argv[1:]])

    # These need the packages that were just installed.
    from goals import GOALS
    from report import report
    from rounds import measure

    goals = [goal for goal in GOALS if arguments.only.lower() in goal.name.lower()]
    if not goals:
        parser.error(f'no goal has "{arguments.only}" in its name')
    figures = {figure for goal in goals for figure in goal.figures}
    print(report(goals, measure(figures, arguments.rounds), arguments.rounds))


if __name__ == "__main__":
    main()
