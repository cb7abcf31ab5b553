"""The commands that put a request before the person and print its result."""

from collections.abc import Sequence

from asktui._doors.cli.invocation import Invocation, complain
from asktui._doors.cli.sources import read_request, unused_input
from asktui._model.answers.manners import ASK, REVIEW, Manner
from asktui._model.call import Call
from asktui._model.request.fields import canonical
from asktui._model.request.parse import Understood, understand
from asktui._model.result.result import BARE_FORMATS, TYPED_FORMATS, Result
from asktui._model.settings import Settings
from asktui._routes.calls import OpenCall
from asktui._system.config.loading import load_settings
from asktui._system.descriptors import STDERR, STDOUT, is_terminal


def ask(run: Invocation) -> int:
    settings = load_settings(run.flags)
    if run.question is not None and settings.via not in ("stdio", "plain"):
        run.output.late_warnings = unused_input
    one_line = settings.via == "stdio"
    understood = run.interrupts.blocking(lambda: read_request(run, settings.state_dir, one_line=one_line))
    return _ask(run, understood, settings)


def review(run: Invocation) -> int:
    from asktui._doors.cli.review_request import changed_unseen, read_review

    settings = load_settings(run.flags)
    understood = run.interrupts.blocking(lambda: read_review(run, settings))
    run.output.overtaken = lambda: changed_unseen(run, settings, understood.request.document)
    return _ask(run, understood, settings, REVIEW)


def demo(run: Invocation) -> int:
    from asktui._doors.cli.demo import DEMO

    return _ask(run, understand(DEMO), load_settings(run.flags))


def wait(run: Invocation) -> int:
    run.interrupts.watch_reader(STDOUT)
    opened = OpenCall.resume(run.ticket, load_settings(run.flags))
    sent = opened.call.sent or canonical(opened.call.request)["questions"]
    return _print_result(run, opened, sent)


def _ask(run: Invocation, understood: Understood, settings: Settings, manner: Manner = ASK) -> int:
    run.interrupts.watch_reader(STDOUT)
    if settings.via == "inbox" and is_terminal(STDERR):
        complain("waiting for an answer from `asktui inbox`")
    call = call_for(run, understood, settings).replace(manner=manner)
    if call.marks_answers and any(question.secret for question in call.request.questions):
        call = call.replace(for_model=_is_run_by_an_agent(settings))
    return _print_result(run, OpenCall.begin(call, run.interrupts), understood.sent)


def _is_run_by_an_agent(settings: Settings) -> bool:
    """Whatever runs under `asktui run` counts as one, known or not."""
    from asktui._agents.table import agent_in_charge
    from asktui._routes.under_run import is_under_run

    return bool(agent_in_charge()) or is_under_run(settings)


def call_for(run: Invocation, understood: Understood, settings: Settings) -> Call:
    request = understood.request
    if run.format in TYPED_FORMATS:  # A typed "no" would be a string there, which a program takes for true.
        questions = (
            question.replace(allow_other=False) if question.type == "boolean" else question
            for question in request.questions
        )
        request = request.replace(questions=tuple(questions))
    sent = () if run.max_wait is None else understood.sent  # Only a later `asktui wait` needs it kept.
    marks_answers = run.format not in BARE_FORMATS
    return Call(request, settings, understood.warnings, sent=sent, marks_answers=marks_answers)


def _print_result(run: Invocation, opened: OpenCall, sent: Sequence[object]) -> int:
    output = run.output
    output.call = opened.call
    output.sent = sent

    def deliver(result: Result) -> bool:
        output.unsent = opened.asked.unsent
        return output.deliver(result)

    opened.wait(run.interrupts, deliver, run.max_wait)
    return output.status or 0
