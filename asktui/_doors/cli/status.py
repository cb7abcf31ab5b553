"""`asktui status`. A status line runs it often, so it loads little."""

from asktui._doors.cli.invocation import Invocation, UsageError, say
from asktui._model.result.result_text import to_json
from asktui._routes.lifecycle import open_questions
from asktui._system.config.loading import load_settings
from asktui._system.store.secrets import sweep
from asktui._system.store.spool import Spool


def status(run: Invocation) -> int:
    state_dir = load_settings(run.flags).state_dir
    try:
        waiting = open_questions(Spool(state_dir))
    except OSError as error:
        raise UsageError(error.strerror) from None
    say(to_json([pending.summary() for pending in waiting] if run.json else len(waiting)) + "\n")
    sweep(state_dir)
    return 0
