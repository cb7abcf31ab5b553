"""`asktui doctor`: which route would be taken, why the others would not, and a real round trip."""

import time

from asktui import __version__
from asktui._doors.cli.invocation import Invocation, say
from asktui._model.call import Call
from asktui._model.request.parse import understand
from asktui._model.result.result import EXIT_CODES, Result, Unavailable
from asktui._model.settings import ROUTES, Settings
from asktui._model.text import safe
from asktui._routes.calls import SCRIPT_VARIABLE, OpenCall
from asktui._routes.route import WAYS, route_named, routes_for
from asktui._system.config.loading import config_path, load_settings
from asktui._system.environment import variable

_QUESTION = {"title": "asktui doctor", "questions": [{"question": "Can you see this?", "options": ["Yes"]}]}
_SETTINGS = {"timeout": 30.0, "on_timeout": "fail", "transcript": False, "history": False}


def doctor(run: Invocation) -> int:
    settings = load_settings({**_SETTINGS, **run.flags})
    # An agent's tool has no terminal, so this one counts only where a flag asks for it.
    may_draw = run.flags.get("via", "auto") != "auto"
    lines = [*_setup_lines(settings), "", *_route_lines(settings, may_draw)]
    say(safe("\n".join(lines)) + "\n\n")

    began = time.monotonic()
    call = Call(understand(_QUESTION).request, settings, agent="asktui doctor")
    opened = OpenCall.begin(call, run.interrupts, may_draw=may_draw, may_script=False)
    result = opened.wait(run.interrupts, lambda _: True)
    say(f"Round trip: {_outcome(result, time.monotonic() - began)}\n")
    return EXIT_CODES[result.status]


def _setup_lines(settings: Settings) -> list[str]:
    lines = [f"asktui {__version__}", f"config    {config_path()}", f"state     {settings.state_dir}"]
    lines += [f"warning   {warning}" for warning in settings.warnings]
    if script := variable(SCRIPT_VARIABLE):
        lines.append(
            f"warning   {SCRIPT_VARIABLE} is set, so {script} answers an agent's questions, "
            "and you see none. Unset it outside tests."
        )
    return lines


def _route_lines(settings: Settings, may_draw: bool) -> list[str]:
    allowed = routes_for(settings, may_draw=may_draw)
    only_by_name = [name for name in allowed if name not in ROUTES]
    lines = []
    taken = None
    for name in [*ROUTES, *only_by_name]:
        obstacle = _obstacle(name, settings, may_draw)
        if obstacle is not None:
            verdict = f"no: {obstacle}"
        elif name not in allowed:
            verdict = f'could work, but via is "{settings.via}"'
        elif taken:
            verdict = f"could work, but {taken} comes first"
        else:
            verdict = "yes: questions open here"
            taken = name
        lines.append(f"{name:<10}{verdict}")
    return lines


def _obstacle(route: str, settings: Settings, may_draw: bool) -> str | None:
    if route == "tty" and not may_draw:
        return "an agent's tool has no terminal"
    try:
        route_named(route).check(settings)
    except Unavailable as reason:
        return str(reason)
    return None


def _outcome(result: Result, seconds: float) -> str:
    match result.status:
        case "answered":
            return f"the answer came back after {seconds:.1f} s."
        case "timeout":
            return "the dialog opened, but nobody answered it. Did it open where you are?"
        case "unavailable":
            return (
                f"not possible from an agent started here. {WAYS}\n"
                "Try the first with: asktui run asktui doctor"
            )
        case "error":
            return safe(result.text)
        case _:
            return result.status
