"""Shell completion, which shtab makes from the command line's grammar."""

import argparse

import shtab

from asktui._doors.cli.arguments import add_arguments
from asktui._doors.cli.commands import COMMANDS, REQUEST
from asktui._doors.cli.invocation import Invocation
from asktui._system.terminal.device import write_all

_PATHS = {"request": shtab.FILE, "keymap": shtab.FILE, "cast": shtab.FILE, "frames": shtab.FILE}
_PATHS["state_dir"] = shtab.DIRECTORY
# A request's file may stand where a command does, which the grammar cannot say.
_FILES_FIRST = {
    "bash": "complete -o bashdefault -o default -F _shtab_asktui asktui",
    "fish": "complete -c asktui -n _shtab_asktui_using -F",
}


class _Parser(argparse.ArgumentParser):
    def mark_paths(self) -> None:
        for action in self._actions:
            if action.dest in _PATHS:
                vars(action)["complete"] = _PATHS[action.dest]


def completion(run: Invocation) -> int:
    parser = _Parser("asktui")
    add_arguments(parser, (each for each in COMMANDS["ask"].arguments if each is not REQUEST))
    parser.mark_paths()
    commands = parser.add_subparsers()
    for name, each in COMMANDS.items():
        command = commands.add_parser(name, help=each.meaning)
        add_arguments(command, each.arguments)
        command.mark_paths()
    write_all(1, f"{shtab.complete(parser, run.shell)}\n{_FILES_FIRST.get(run.shell, '')}\n".encode())
    return 0
