"""The other end of `child`: a call comes down the socket as one JSON line, and its result goes back."""

from __future__ import annotations

import json
import os

from asktui._drivers.call import Call
from asktui._files.settings import load_settings
from asktui._model import EXIT_CODES, Result
from asktui._routes import dispatch
from asktui._terminal.device import write_all
from asktui._terminal.interrupts import Interrupted, Interrupts
from asktui._wire.request import understand
from asktui._wire.results import crash, failure


def answer_parent(channel: int, interrupts: Interrupts) -> int:
    os.set_inheritable(channel, False)

    def deliver(result: Result) -> bool:
        try:
            write_all(channel, json.dumps(result.to_dict()).encode() + b"\n")
        except OSError:
            return False
        return True

    try:
        with open(channel, "rb", closefd=False) as stream:
            sent = json.loads(interrupts.blocking(stream.readline))
        interrupts.watch_reader(channel)
        call = Call(understand(sent["request"]).request, load_settings(sent["flags"]), sent["warnings"])
        return EXIT_CODES[dispatch.ask(call, interrupts, deliver, sent["max_wait"]).status]
    except Interrupted as interrupted:
        result = failure(interrupted.status)
    except Exception as error:
        result = crash(error)
    deliver(result)
    return EXIT_CODES[result.status]
