"""Runs a command line, and turns every failure into a result."""

from __future__ import annotations

import os

from asktui._cli.options import COMMANDS, Options, UsageError, parse
from asktui._cli.output import Output, complain, say
from asktui._model import EXIT_CODES, FAILURES, InvalidRequest, Unavailable
from asktui._terminal.interrupts import Interrupted, Interrupts
from asktui._wire.formats import FORMATS
from asktui._wire.results import crash, failure

# These print a result whatever happens. The others only complain on stderr.
_WITH_RESULT = ("ask", "demo", "wait", "replay", "check")


def run_command(words: list[str], interrupts: Interrupts) -> int:
    command = words[0] if words and words[0] in COMMANDS else "ask"
    output = Output(_format_in(words))
    try:
        if words[:1] in (["_pane"], ["_call"]):
            return _run_private(words, interrupts)
        options = parse(words)
        command = options.command
        output = Output(options.format, transcript_field=options.transcript_field)
        return _run(options, output, interrupts)
    except SystemExit as exit:  # --help and --version.
        return exit.code if isinstance(exit.code, int) else 0
    except Interrupted as interrupted:
        result = failure(interrupted.status)
    except (InvalidRequest, UsageError) as error:
        result = failure("invalid", str(error))
        if isinstance(error, UsageError):
            result = result.replace(text=str(error))
    except Unavailable as reason:
        result = failure("unavailable", str(reason))
    except BrokenPipeError:
        return EXIT_CODES["dismissed"]
    except Exception as error:
        result = crash(error)
    if command in _WITH_RESULT and output.status is None:
        output.deliver(result)
    elif result.status in FAILURES:
        complain(result.text)
    if output.status is not None:
        return output.status
    # Any other status would block Claude Code's question, and not hand it back.
    return 0 if command == "hook" and "claude" in words else EXIT_CODES[result.status]


def _format_in(words: list[str]) -> str:
    """The format to report a bad command line in."""
    joined = f" {' '.join(words)} ".replace(" --format=", " --format ")
    return next((name for name in FORMATS if f" --format {name} " in joined), "json")


def _run(options: Options, output: Output, interrupts: Interrupts) -> int:
    command = options.command
    if command in ("ask", "check", "replay") and _would_wait_for_typed_json(options):
        from asktui._cli.arguments import help_text

        say(help_text())
        return EXIT_CODES["invalid"]
    if command in ("ask", "demo", "wait"):
        from asktui._cli import asking

        {"ask": asking.ask, "demo": asking.demo, "wait": asking.wait}[command](options, output, interrupts)
    elif command == "replay":
        from asktui._cli.replay import replay

        interrupts.blocking(lambda: replay(options, output))
    else:
        from asktui._cli.tools import run_tool

        return run_tool(options, interrupts)
    assert output.status is not None
    return output.status


def _would_wait_for_typed_json(options: Options) -> bool:
    return options.request is None and options.question is None and not options.option and os.isatty(0)


def _run_private(words: list[str], interrupts: Interrupts) -> int:
    """The commands that asktui starts itself."""
    if words[0] == "_pane":
        from asktui._routes.pane import serve_pane

        serve_pane(interrupts, *words[1:])
        return 0
    from asktui._routes.parent import answer_parent

    return answer_parent(int(words[1]), interrupts)
