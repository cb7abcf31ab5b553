"""`asktui doctor`: which route would be taken, why the others would not, and a real round trip."""

import os
import time

from asktui import __version__
from asktui._doors.cli.invocation import Invocation, say
from asktui._model.call import Call
from asktui._model.request.parse import understand
from asktui._model.result.result import EXIT_CODES, Unavailable
from asktui._model.settings import ROUTES, Settings
from asktui._model.text import safe
from asktui._routes.calls import SCRIPT_VARIABLE, OpenCall
from asktui._routes.route import WAYS, route_named, routes_for
from asktui._system.config.loading import config_path, load_settings

_QUESTION = {"title": "asktui doctor", "questions": [{"question": "Can you see this?", "options": ["Yes"]}]}
_SETTINGS = {"timeout": 30.0, "on_timeout": "fail", "transcript": False, "history": False}


def doctor(run: Invocation) -> int:
    settings = load_settings({**_SETTINGS, **run.flags})
    # An agent's tool has no terminal, so this one counts only where a flag asks for it.
    may_draw = run.flags.get("via", "auto") != "auto"
    lines = [f"asktui {__version__}", f"config    {config_path()}", f"state     {settings.state_dir}"]
    lines += [f"warning   {warning}" for warning in settings.warnings]
    if script := os.environ.get(SCRIPT_VARIABLE):
        lines.append(
            f"warning   {SCRIPT_VARIABLE} is set, so {script} answers an agent's questions, "
            "and you see none. Unset it outside tests."
        )
    say(safe("\n".join([*lines, "", *_route_lines(settings, may_draw), "", ""])))
    began = time.monotonic()
    call = Call(understand(_QUESTION).request, settings, agent="asktui doctor")
    opened = OpenCall.begin(call, run.interrupts, may_draw=may_draw, may_script=False)
    result = opened.wait(run.interrupts, lambda _: True)
    if result.status == "answered":
        say(f"Round trip: the answer came back after {time.monotonic() - began:.1f} s.\n")
    elif result.status == "timeout":
        say("Round trip: the dialog opened, but nobody answered it. Did it open where you are?\n")
    elif result.status == "unavailable":
        say(
            f"Round trip: not possible from an agent started here. {WAYS}\n"
            "Try the first with: asktui run asktui doctor\n"
        )
    else:
        say(safe(f"Round trip: {result.text if result.status == 'error' else result.status}\n"))
    return EXIT_CODES[result.status]


def _route_lines(settings: Settings, may_draw: bool) -> list[str]:
    allowed, lines, taken = routes_for(settings, may_draw=may_draw), [], None
    for name in {**ROUTES, **dict.fromkeys(allowed)}:
        try:
            if name == "tty" and not may_draw:
                raise Unavailable("an agent's tool has no terminal")
            route_named(name).check(settings)
        except Unavailable as reason:
            verdict = f"no: {reason}"
        else:
            if name not in allowed:
                verdict = f'could work, but via is "{settings.via}"'
            elif taken:
                verdict = f"could work, but {taken} comes first"
            else:
                verdict, taken = "yes: this route is taken", name
        lines.append(f"{name:<10}{verdict}")
    return lines
