"""`asktui doctor`: which route would be taken, why the others would not, and a real round trip."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping

from asktui import __version__
from asktui._cli.output import say
from asktui._drivers.call import Call
from asktui._files.settings import Settings, config_path, load_settings
from asktui._files.spool import INBOX_LOCK, Spool
from asktui._model import EXIT_CODES, Unavailable
from asktui._routes import dispatch
from asktui._routes.openers import openers
from asktui._routes.own_terminal import check_free
from asktui._routes.remote import NO_INBOX, WAYS
from asktui._terminal.device import Terminal
from asktui._terminal.interrupts import Interrupts
from asktui._text import safe
from asktui._wire.request import understand

_QUESTION = {"title": "asktui doctor", "questions": [{"question": "Can you see this?", "options": ["Yes"]}]}
_PATIENCE = 30.0


def doctor(flags: Mapping[str, object], interrupts: Interrupts) -> int:
    settings = load_settings({"timeout": _PATIENCE, "on_timeout": "fail", "transcript": False, **flags})
    lines = [f"asktui {__version__}", f"config    {config_path()}", f"state     {settings.state_dir}"]
    lines += [f"warning   {warning}" for warning in settings.warnings]
    say(safe("\n".join([*lines, "", *_route_lines(settings), "", ""])))
    began = time.monotonic()
    call = Call(understand(_QUESTION).request, settings, agent="asktui doctor")
    result = dispatch.ask(call, interrupts, lambda _: True)
    if result.status == "answered":
        say(f"Round trip: the answer came back after {time.monotonic() - began:.1f} s.\n")
    elif result.status == "timeout":
        say("Round trip: the dialog opened, but nobody answered it. Did it open where you are?\n")
    elif result.status == "unavailable":
        say(f"Round trip: not possible. {WAYS}\n")
    else:
        say(safe(f"Round trip: {result.text if result.status == 'error' else result.status}\n"))
    return EXIT_CODES[result.status]


def _route_lines(settings: Settings) -> list[str]:
    def inbox() -> None:
        if not Spool(settings.state_dir).folder.is_held(INBOX_LOCK):
            raise Unavailable(NO_INBOX + ", so this waits for one" * (settings.via == "inbox"))

    probes: dict[str, Callable[[], None]] = {
        "tty": lambda: check_free(Terminal.find(), insist=settings.via != "auto"),
        **{opener.name: opener.probe for opener in openers(settings.launcher)},
        "inbox": inbox,
    }
    wanted = "tty" if settings.via == "plain" else settings.via
    lines, taken = [], None
    for name, probe in probes.items():
        try:
            probe()
            if name != "tty":
                Spool(settings.state_dir)
        except (Unavailable, OSError) as reason:
            verdict = f"no: {getattr(reason, 'strerror', reason)}"
        else:
            if wanted not in ("auto", name):
                verdict = f'could work, but via is "{settings.via}"'
            elif taken:
                verdict = f"could work, but {taken} comes first"
            else:
                verdict, taken = "yes: this route is taken", name
        lines.append(f"{name:<10}{verdict}")
    return lines
