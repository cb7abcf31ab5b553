"""The commands that put a request before the person and print its result."""

from __future__ import annotations

import json
import os

from asktui._cli.options import Options
from asktui._cli.output import Output, complain
from asktui._cli.sources import read_request
from asktui._drivers.call import Call
from asktui._files.settings import Settings, load_settings
from asktui._model import EXIT_CODES, Result
from asktui._routes import dispatch
from asktui._terminal.device import write_all
from asktui._terminal.interrupts import Interrupted, Interrupts
from asktui._wire.request import Understood, canonical, understand
from asktui._wire.results import crash, failure


def ask(options: Options, output: Output, interrupts: Interrupts) -> None:
    settings = load_settings(options.flags)
    understood = interrupts.blocking(lambda: read_request(options, one_line=settings.via == "stdio"))
    _ask(understood, settings, options, output, interrupts)


def demo(options: Options, output: Output, interrupts: Interrupts) -> None:
    from asktui._cli.demo import DEMO

    _ask(understand(DEMO), load_settings(options.flags), options, output, interrupts)


def wait(options: Options, output: Output, interrupts: Interrupts) -> None:
    from asktui._routes.remote import resume

    interrupts.watch_reader(1)
    posted = resume(options.ticket, load_settings(options.flags))
    output.request = posted.call.request
    output.sent = canonical(posted.call.request)["questions"]
    posted.collect(interrupts, output.deliver, options.max_wait)


def answer_parent(channel: int, interrupts: Interrupts) -> int:
    """The child's half of `asktui.ask`: a call comes down the socket, and its result goes back."""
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


def _ask(
    understood: Understood, settings: Settings, options: Options, output: Output, interrupts: Interrupts
) -> None:
    output.request, output.sent = understood.request, understood.sent
    interrupts.watch_reader(1)
    if settings.via == "inbox" and os.isatty(2):
        complain("waiting for an answer from `asktui inbox`")
    dispatch.ask(
        Call(understood.request, settings, understood.warnings), interrupts, output.deliver, options.max_wait
    )
