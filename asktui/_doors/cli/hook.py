"""`asktui hook AGENT`: reads the agent's event, asks the person, and prints what that agent understands."""

import json
from importlib import import_module
from types import ModuleType

from asktui._agents.hooks.errand import Errand, Event, Printed
from asktui._agents.table import AGENTS, LONGEST_WAIT_SECONDS, Agent
from asktui._doors.cli.invocation import Invocation, complain, say
from asktui._doors.cli.sources import read_all
from asktui._model.call import Call
from asktui._model.result.result import FAILURES, Result, crash, failure
from asktui._model.text import decode_text, safe, to_json
from asktui._routes.calls import OpenCall
from asktui._system.config.loading import load_settings
from asktui._system.store.long_texts import put_in_file

_READ_THE_FILE = (
    "What the user wrote is too long to show here. All of it is in the file {path}. "
    "Read that file to its end before you do anything else. It begins:\n{start}"
)
_PREVIEW_CHARACTERS = 1000


def hook(run: Invocation) -> int:
    """What is not asked here is left to the agent's own dialog."""
    dialect = import_module(f"asktui._agents.hooks.{run.agent}")
    try:
        fields = json.loads(decode_text(run.interrupts.blocking(lambda: read_all(0))), strict=False)
        if not isinstance(fields, dict) or AGENTS[run.agent].is_steered_from_elsewhere():
            return 0
        event = Event(fields)
        errand = dialect.errand_for(event)
    except (ValueError, OSError, RecursionError) as error:
        _hand_back(dialect, f"the hook's input cannot be asked: {error}")
        return 0
    if errand is None:
        return 0
    try:
        _ask(run, dialect, errand, _call_for(run, event, errand))
    except BrokenPipeError:
        raise
    except Exception as error:
        _hand_back(dialect, crash(error).text)
    return 0


def _call_for(run: Invocation, event: Event, errand: Errand) -> Call:
    return Call(
        errand.understood.request,
        load_settings({**run.flags, **errand.flags}),
        errand.understood.warnings,
        agent=AGENTS[run.agent].title,
        folder=event.text("cwd"),
        manner=errand.manner,
        for_model=errand.for_model,
    )


def _ask(run: Invocation, dialect: ModuleType, errand: Errand, call: Call) -> None:
    def deliver(result: Result) -> bool:
        for warning in result.warnings:
            complain(f"warning: {warning}")
        if result.status in (*FAILURES, "dismissed"):
            _hand_back(dialect, result.text)
            return False
        if result.status == "pending":  # The agent is about to give up, and would go on without a word.
            _print(errand.reply(failure("timeout")))
            return False
        if errand.for_model:
            result = result.replace(text=_fitted(result.text, AGENTS[run.agent], call.settings.state_dir))
        _print(errand.reply(result))
        return True

    run.interrupts.watch_reader(1)
    OpenCall.begin(call, run.interrupts).wait(run.interrupts, deliver, LONGEST_WAIT_SECONDS)


def _fitted(text: str, agent: Agent, state_dir: str) -> str:
    if len(text.encode(errors="replace")) <= agent.hook_bytes:
        return text
    try:
        path = put_in_file(text, state_dir)
    except OSError:
        return text  # The agent's own preview of it is better than none.
    return _READ_THE_FILE.format(path=path, start=text[:_PREVIEW_CHARACTERS])


def _hand_back(dialect: ModuleType, reason: str) -> None:
    """Agents keep a hook's stderr for their logs, so the person is told by what it prints."""
    complain(reason)
    for_a_person = reason.replace(" Do not assume an answer.", "")
    _print(dialect.unasked(f"asktui: {safe(for_a_person)}"))


def _print(printed: Printed) -> None:
    if printed:
        say(to_json(printed) + "\n")
