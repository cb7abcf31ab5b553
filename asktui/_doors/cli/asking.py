"""The commands that put a request before the person and print its result."""

import os
from collections.abc import Sequence

from asktui._doors.cli.invocation import Invocation, complain
from asktui._doors.cli.sources import read_request, read_review, unused_input
from asktui._frontends.presentation import Call
from asktui._model.request.fields import canonical
from asktui._model.request.parse import Understood, understand
from asktui._model.settings import Settings
from asktui._routes.calls import OpenCall
from asktui._system.config.loading import load_settings


def ask(run: Invocation) -> int:
    settings = load_settings(run.flags)
    if run.question is not None and settings.via not in ("stdio", "plain"):
        run.output.late_warnings = unused_input
    return _ask(
        run, run.interrupts.blocking(lambda: read_request(run, one_line=settings.via == "stdio")), settings
    )


def review(run: Invocation) -> int:
    settings = load_settings(run.flags)
    return _ask(run, run.interrupts.blocking(lambda: read_review(run.request or "")), settings)


def demo(run: Invocation) -> int:
    from asktui._doors.cli.demo import DEMO

    return _ask(run, understand(DEMO), load_settings(run.flags))


def wait(run: Invocation) -> int:
    run.interrupts.watch_reader(1)
    opened = OpenCall.resume(run.ticket, load_settings(run.flags))
    return _print_result(run, opened, opened.call.sent or canonical(opened.call.request)["questions"])


def _ask(run: Invocation, understood: Understood, settings: Settings) -> int:
    run.interrupts.watch_reader(1)
    if settings.via == "inbox" and os.isatty(2):
        complain("waiting for an answer from `asktui inbox`")
    call = Call(
        understood.request,
        settings,
        understood.warnings,
        sent=() if run.max_wait is None else understood.sent,
    )
    return _print_result(run, OpenCall.begin(call, run.interrupts), understood.sent)


def _print_result(run: Invocation, opened: OpenCall, sent: Sequence[object]) -> int:
    run.output.request, run.output.sent = opened.call.request, sent
    run.output.unsent = opened.asked.unsent
    opened.wait(run.interrupts, run.output.deliver, run.max_wait)
    return run.output.status or 0
