"""The child process: a call comes down the socket, and its result goes back as one line of JSON."""

import json

from asktui._model.call import Call
from asktui._model.result.result import EXIT_CODES, Result, crash, failure
from asktui._routes.calls import OpenCall
from asktui._system.config.loading import load_settings
from asktui._system.host_link import HostLink
from asktui._system.terminal.interrupts import Interrupted, Interrupts


def answer_parent(channel: int, interrupts: Interrupts) -> int:
    host = HostLink(channel)

    def deliver(result: Result) -> bool:
        return host.send_line(json.dumps(result.to_dict()).encode())

    try:
        request, warnings, flags, max_wait = interrupts.blocking(host.receive)
        interrupts.watch_reader(channel)
        opened = OpenCall.begin(Call(request, load_settings(flags), warnings), interrupts)
        return EXIT_CODES[opened.wait(interrupts, deliver, max_wait).status]
    except Interrupted as interrupted:
        result = failure(interrupted.status)
    except Exception as error:
        result = crash(error)
    deliver(result)
    return EXIT_CODES[result.status]
