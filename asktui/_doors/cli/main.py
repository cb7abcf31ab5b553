"""The entry point. It takes over the signals first, so that no later moment can end in a traceback."""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn


def run() -> NoReturn:
    if sys.platform == "win32":
        sys.exit(_refuse_windows())
    gc.set_threshold(100_000)  # Loading makes no garbage, and looking for some would delay the first frame.
    # Now any `import ssl` fails. asyncio then does without, and loads sooner.
    sys.modules["ssl"] = None  # type: ignore[assignment]
    try:
        from asktui._system.own_modules import load_own_modules_quickly

        load_own_modules_quickly()
        from asktui._system.descriptors import fill_closed_streams, flush_and_exit
        from asktui._system.terminal.interrupts import Interrupts

        fill_closed_streams()
        interrupts = Interrupts()
    except KeyboardInterrupt:
        sys.exit(130)
    from asktui._doors.cli.dispatch import run_command

    status = run_command(sys.argv[1:], interrupts)
    flush_and_exit(status)


def _refuse_windows() -> int:
    from asktui._model.result.result import EXIT_CODES, failure
    from asktui._model.text import to_json
    from asktui._system.programs import NO_WINDOWS
    from asktui._system.shell import print_error, print_line

    result = failure("unavailable", NO_WINDOWS)
    print_line(to_json(result.to_dict()))
    print_error(result.text)
    return EXIT_CODES[result.status]
