"""The commands other than ask, demo, wait and replay. Each imports only what it needs."""

from __future__ import annotations

import os
import signal

from asktui._cli.options import Options
from asktui._cli.output import complain, say
from asktui._model import EXIT_CODES, Unavailable
from asktui._terminal.device import write_all
from asktui._terminal.interrupts import Interrupts
from asktui._wire.results import to_json


def run_tool(options: Options, interrupts: Interrupts) -> int:
    match options.command:
        case "check":
            interrupts.blocking(lambda: _check(options))
        case "schema":
            from asktui._wire.schema import SCHEMA

            say(to_json(SCHEMA, indent=2) + "\n")
        case "completion":
            from asktui._cli.completion import completion_script

            write_all(1, completion_script(options.shell).encode())
        case "keys":
            return _keys(options)
        case "inbox":
            return _inbox(options, interrupts)
        case "configure":
            from asktui._cli.configure import configure

            return configure(options.flags, interrupts)
        case "doctor":
            from asktui._cli.doctor import doctor

            return doctor(options.flags, interrupts)
        case "hook":
            from asktui._cli.hook import hook

            hook(options.flags, interrupts)
        case "setup":
            from asktui._agents.setup import run_setup

            return run_setup(options.agent, dry_run=options.dry_run, remove=options.remove)
        case "mcp":
            return _mcp(options)
    return 0


def _check(options: Options) -> None:
    from asktui._cli.sources import read_request
    from asktui._wire.limits import MAX_BYTES
    from asktui._wire.request import canonical

    understood = read_request(options)
    for warning in understood.warnings:
        complain(f"warning: {warning}")
    request = canonical(understood.request)
    text = to_json(request, indent=2 if os.isatty(1) else None)
    if len(text.encode()) >= MAX_BYTES:
        # The output has to be a valid request, and what only repeats a label can go.
        for question in request["questions"]:
            for option in question["options"]:
                if option["value"] == option["label"]:
                    del option["value"]
        text = to_json(request)
    say(text + "\n")


def _keys(options: Options) -> int:
    from asktui._files.settings import load_settings

    settings = load_settings(options.flags)
    for warning in settings.warnings:
        complain(warning)
    if not options.check:
        say(settings.keymap.as_toml())
    elif settings.keymap_faults:
        return EXIT_CODES["invalid"]
    else:
        say("The keymap has no faults.\n")
    return 0


def _inbox(options: Options, interrupts: Interrupts) -> int:
    from asktui._routes.inbox import serve_inbox

    try:
        serve_inbox(interrupts, options.flags)
    except (Unavailable, OSError) as error:
        complain(f"the inbox cannot run: {getattr(error, 'strerror', error)}")
        return EXIT_CODES["unavailable"]
    return EXIT_CODES["dismissed"] if interrupts.status == "dismissed" else 0


def _mcp(options: Options) -> int:
    # The server has nothing to restore, and its dialogs close when it is gone.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
        signal.signal(number, signal.SIG_DFL)
    from asktui._agents.mcp import serve

    return serve(options.flags | ({} if options.max_wait is None else {"max_wait": options.max_wait}))
