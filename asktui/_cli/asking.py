"""The commands that put a request before the person and print its result."""

from __future__ import annotations

import os

from asktui._cli.options import Options
from asktui._cli.output import Output, complain
from asktui._cli.sources import read_request
from asktui._drivers.call import Call
from asktui._files.settings import Settings, load_settings
from asktui._routes import dispatch
from asktui._terminal.interrupts import Interrupts
from asktui._wire.request import Understood, canonical, understand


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
    output.sent = posted.call.sent or canonical(posted.call.request)["questions"]
    posted.collect(interrupts, output.deliver, options.max_wait)


def _ask(
    understood: Understood, settings: Settings, options: Options, output: Output, interrupts: Interrupts
) -> None:
    output.request, output.sent = understood.request, understood.sent
    interrupts.watch_reader(1)
    if settings.via == "inbox" and os.isatty(2):
        complain("waiting for an answer from `asktui inbox`")
    sent = () if options.max_wait is None else understood.sent
    call = Call(understood.request, settings, understood.warnings, sent=sent)
    dispatch.ask(call, interrupts, output.deliver, options.max_wait)
