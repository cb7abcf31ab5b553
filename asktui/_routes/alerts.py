"""`on_open` and `on_close`: the person's own commands. The caller runs them, and waits for neither."""

import os
import subprocess
from collections.abc import Sequence

from asktui._frontends.presentation import Call
from asktui._model.text import one_line, safe
from asktui._system.store.folder import project_of

_LONGEST = 1000


def alert(setting: str, command: Sequence[str], call: Call, status: str = "") -> list[str]:
    """Gives a warning if it cannot be started."""
    facts = {
        "ASKTUI_QUESTION": call.request.questions[0].question,
        "ASKTUI_AGENT": call.asked_by,
        "ASKTUI_PROJECT": project_of(call.asked_from),
        "ASKTUI_STATUS": status,
    }
    # As bytes, since the caller's locale may be one that cannot encode them.
    variables = {name.encode(): safe(one_line(text[:_LONGEST])).encode() for name, text in facts.items()}
    nowhere = subprocess.DEVNULL
    try:
        subprocess.Popen(
            [os.path.expanduser(command[0]), *command[1:]],
            stdin=nowhere,
            stdout=nowhere,
            stderr=nowhere,
            env={**os.environb, **variables},
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        return [f"{setting}: {command[0]} cannot be run ({getattr(error, 'strerror', error)})"]
    return []
