"""Runs a command line, and turns every failure into a result."""

from asktui._doors.cli.invocation import Invocation, Output, UsageError, complain
from asktui._model.request.request import InvalidRequest
from asktui._model.result.result import EXIT_CODES, FAILURES, Unavailable
from asktui._model.result.result_text import crash, failure
from asktui._model.text import well_formed
from asktui._system.terminal.interrupts import Interrupted, Interrupts


def run_command(words: list[str], interrupts: Interrupts) -> int:
    run, prints_result = Invocation(Output("json"), interrupts), True
    try:
        if words[:1] in (["_pane"], ["_under"], ["_call"]):
            prints_result = False
            return _run_private(words, interrupts)
        # A lone request, the usual case, needs neither the table of commands nor a parser.
        if len(words) <= 1 and not any(
            word.isalpha() or (word.startswith("-") and word != "-") for word in words
        ):
            run.request, runs = next(iter(words), None), "asking.ask"
        else:
            from asktui._doors.cli.command_words import format_in, read_words, split_command
            from asktui._doors.cli.commands import COMMANDS

            run.output, (run.command, rest) = Output(format_in(words)), split_command(words)
            runs, prints_result = COMMANDS[run.command].runs, COMMANDS[run.command].prints_result
            if (values := read_words(run.command, rest)) is not None:
                vars(run).update(values)
            else:
                from asktui._doors.cli.arguments import parse_into

                parse_into(run, rest)
            run.output = Output(run.format, transcript_field=run.transcript_field)
        module, _, function = runs.partition(".")
        return int(getattr(__import__(f"asktui._doors.cli.{module}", fromlist=[function]), function)(run))
    except SystemExit as exit:  # The help, or the version.
        return exit.code if isinstance(exit.code, int) else 0
    except Interrupted as interrupted:
        result = failure(interrupted.status)
    except InvalidRequest as error:
        result = failure("invalid", str(error))
    except UsageError as error:
        result = failure("invalid").replace(text=well_formed(str(error)))
    except Unavailable as reason:
        result = failure("unavailable", str(reason))
    except BrokenPipeError:
        return EXIT_CODES["dismissed"]
    except Exception as error:
        result = crash(error)
    if prints_result and run.output.status is None:
        run.output.deliver(result)
    elif result.status in FAILURES:
        complain(result.text)
    if run.output.status is not None:
        return run.output.status
    # To these, another status can block the question and not hand it back. Copilot should block its plan.
    if run.command == "hook" and not {"claude", "codex", "gemini", "qwen"}.isdisjoint(words):
        return 0
    return EXIT_CODES[result.status]


def _run_private(words: list[str], interrupts: Interrupts) -> int:
    """The commands that asktui starts itself."""
    if words[0] == "_pane":
        from asktui._routes.panes import serve_pane

        serve_pane(interrupts, *words[1:])
        return 0
    if words[0] == "_under":
        from asktui._routes.under_run import serve_under

        serve_under(interrupts, *words[1:])
        return 0
    from asktui._doors.python.child import answer_parent

    return answer_parent(int(words[1]), interrupts)
