"""Shell completion, which shtab makes from the command line's grammar."""

import argparse

import shtab

from asktui._doors.cli.arguments import add_arguments
from asktui._doors.cli.commands import COMMANDS, REQUEST
from asktui._doors.cli.invocation import Invocation
from asktui._system.descriptors import STDOUT
from asktui._system.terminal.device import write_all

_PATH_ARGUMENTS = {
    "request": shtab.FILE,
    "keymap": shtab.FILE,
    "cast": shtab.FILE,
    "frames": shtab.FILE,
    "state_dir": shtab.DIRECTORY,
}
# A request's file may stand where a command does, which the grammar cannot say.
_FILES_AS_FIRST_WORD = {
    "bash": "complete -o bashdefault -o default -F _shtab_asktui asktui",
    "fish": "complete -c asktui -n _shtab_asktui_using -F",
}


def completion(run: Invocation) -> int:
    script = shtab.complete(_grammar(), run.shell)
    last_line = _FILES_AS_FIRST_WORD.get(run.shell, "")
    write_all(STDOUT, f"{script}\n{last_line}\n".encode())
    return 0


def _grammar() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("asktui")
    # With no command, asktui asks.
    flags_of_ask = [argument for argument in COMMANDS["ask"].arguments if argument is not REQUEST]
    add_arguments(parser, flags_of_ask)
    _mark_paths(parser)
    subparsers = parser.add_subparsers()
    for name, command in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=command.meaning)
        add_arguments(subparser, command.arguments)
        _mark_paths(subparser)
    return parser


def _mark_paths(parser: argparse.ArgumentParser) -> None:
    """shtab looks for an attribute `complete`, which argparse's types do not know."""
    for action in parser._actions:
        if action.dest in _PATH_ARGUMENTS:
            vars(action)["complete"] = _PATH_ARGUMENTS[action.dest]
