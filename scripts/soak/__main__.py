"""Many asks through tmux panes and an inbox, while callers, panes and the inbox are killed and stopped.

    python scripts/soak [--asks 1000] [--at-once 6] [--desks 3] [--seed 1]

It fails if an answer is lost, invented or misdelivered. The seed fixes each ask's door and route, and what
is done at each of its showings; the timing is the machine's.
"""

import argparse
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from desk import Desk, interrupted
from ledger import FAULTS, Ledger
from person import Person


def soak(numbers: range, at_once: int, seed: int) -> Counter[str]:
    ledger = Ledger()
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        closing(Desk(Path(folder))) as desk,
    ):
        try:
            with closing(Person(desk, ledger, seed)) as person:
                person.answer_all(numbers, at_once)
        except TimeoutError as error:
            ledger.fault("hung", str(error))
    return ledger.figures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--asks", type=int, default=1000)
    parser.add_argument("--at-once", type=int, default=6, help="open questions at each desk")
    parser.add_argument("--desks", type=int, default=3, help="each has its own tmux, inbox and state folder")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    began, figures = time.monotonic(), Counter[str]()
    shares = [range(first, options.asks, options.desks) for first in range(options.desks)]
    with ThreadPoolExecutor(options.desks) as pool:
        try:
            for each in pool.map(lambda numbers: soak(numbers, options.at_once, options.seed), shares):
                figures.update(each)
        finally:
            interrupted.set()
    print(f"{options.asks} asks, seed {options.seed}, {time.monotonic() - began:.0f} s")
    for name in [*sorted(set(figures) - set(FAULTS)), *FAULTS]:
        print(f"{figures[name]:6}  {name}")
    return int(any(figures[name] for name in FAULTS))


if __name__ == "__main__":
    sys.exit(main())
