"""The commands that go on serving others until they are ended."""

from asktui._doors.cli.invocation import Invocation, complain
from asktui._model.result.result import EXIT_CODES, Unavailable


def inbox(run: Invocation) -> int:
    from asktui._routes.inbox import serve_inbox

    try:
        serve_inbox(run.interrupts, run.flags)
    except (Unavailable, OSError) as error:
        complain(f"the inbox cannot run: {getattr(error, 'strerror', error)}")
        return EXIT_CODES["unavailable"]
    return EXIT_CODES["dismissed"] if run.interrupts.status == "dismissed" else 0


def mcp(run: Invocation) -> int:
    from asktui._doors.mcp.server import run_server

    run_server(run.flags, run.max_wait)
    return 0
