"""The commands about other processes' questions. Each loads only what it needs itself."""

from asktui._doors.cli.invocation import Invocation, UsageError, complain, say
from asktui._model.result.result import EXIT_CODES, Unavailable
from asktui._model.text import to_json
from asktui._system.config.loading import load_settings


def inbox(run: Invocation) -> int:
    from asktui._routes.inbox import serve_inbox

    try:
        serve_inbox(run.interrupts, run.flags)
    except (Unavailable, OSError) as error:
        complain(f"the inbox cannot run: {getattr(error, 'strerror', error)}")
        return EXIT_CODES["unavailable"]
    if run.interrupts.status == "dismissed":
        return EXIT_CODES["dismissed"]
    return 0


def mcp(run: Invocation) -> int:
    from asktui._doors.mcp.server import run_server

    run_server(run.flags, run.max_wait)
    return 0


def status(run: Invocation) -> int:
    """A status line runs it often."""
    from asktui._routes.lifecycle import open_questions
    from asktui._system.store.secrets import sweep
    from asktui._system.store.spool import Spool

    state_dir = load_settings(run.flags).state_dir
    try:
        waiting = open_questions(Spool(state_dir))
    except OSError as error:
        raise UsageError(error.strerror) from None
    if run.json:
        say(to_json([pending.summary() for pending in waiting]) + "\n")
    else:
        say(f"{len(waiting)}\n")
    sweep(state_dir)
    return 0
