"""Runs a command line, and turns every failure into a result."""

from asktui._doors.cli.invocation import Invocation, Output, UsageError, complain, is_flag
from asktui._model.request.request import InvalidRequest
from asktui._model.result.result import EXIT_CODES, FAILURES, Result, Unavailable, crash, failure
from asktui._model.text import well_formed
from asktui._system.terminal.interrupts import Interrupted, Interrupts

_PRIVATE_COMMANDS = ("_pane", "_under", "_review", "_call")  # asktui starts these itself.

# To these, any other status can block the question. Copilot is left to take it for a refusal of its plan.
_HAND_BACK_AT_ZERO = {"claude", "codex", "gemini", "qwen"}


def run_command(words: list[str], interrupts: Interrupts) -> int:
    run = Invocation(Output("json"), interrupts)
    try:
        if words and words[0] in _PRIVATE_COMMANDS:
            run.prints_result = False
            return _run_private(words[0], words[1:], interrupts)
        if _is_only_a_request(words):
            return _run_request(run, words)
        return _run_from_table(run, words)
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
    return _report(run, result, words)


def _is_only_a_request(words: list[str]) -> bool:
    """The usual case, which needs neither the table of commands nor a parser."""
    if not words:
        return True
    could_be_command = words[0].isalpha()
    return len(words) == 1 and not could_be_command and not is_flag(words[0])


def _run_request(run: Invocation, words: list[str]) -> int:
    from asktui._doors.cli.asking import ask

    if words:
        run.request = words[0]
    return ask(run)


def _run_from_table(run: Invocation, words: list[str]) -> int:
    from asktui._doors.cli.commands import COMMANDS, format_in, split_command

    run.output = Output(format_in(words))
    run.command, rest = split_command(words)
    command = COMMANDS[run.command]
    run.prints_result = command.prints_result
    if rest or command.needs_a_word:
        from asktui._doors.cli.arguments import parse_into

        parse_into(run, rest)
    run.output = Output(run.format, transcript_field=run.transcript_field)
    return command.run(run)


def _run_private(command: str, arguments: list[str], interrupts: Interrupts) -> int:
    if command == "_pane":
        from asktui._routes.panes import serve_pane

        serve_pane(interrupts, *arguments)
        return 0
    if command == "_under":
        from asktui._routes.under_run import serve_under

        serve_under(interrupts, *arguments)
        return 0
    if command == "_review":
        from asktui._routes.own_review import review_for_wrapper

        review_for_wrapper(interrupts, *arguments)
        return 0
    from asktui._doors.python.child import answer_parent

    return answer_parent(int(arguments[0]), interrupts)


def _report(run: Invocation, result: Result, words: list[str]) -> int:
    """A result that is out already stands, with its exit status."""
    if run.prints_result and run.output.status is None:
        run.output.deliver(result)
    elif result.status in FAILURES:
        complain(result.text)
    if run.output.status is not None:
        return run.output.status
    if run.command == "hook" and not _HAND_BACK_AT_ZERO.isdisjoint(words):
        return 0
    return EXIT_CODES[result.status]
