"""The command line's grammar and its help."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterable

from asktui._doors.cli.command_words import read_setting
from asktui._doors.cli.commands import COMMANDS, Argument
from asktui._doors.cli.invocation import Invocation, UsageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_ABOUT = "Ask a person something in a terminal, and get back exactly what they meant."
_EXAMPLES = """\
examples:
  asktui demo
  asktui -q 'Ship it?' -o now -o later --format value
  asktui '{"question": "Which database?", "options": ["SQLite", "PostgreSQL"]}'
  asktui request.json --timeout 30
  asktui setup codex

exit status:
  0 answered, 1 error, 2 invalid, 3 unavailable, 4 chat, 5 pending,
  6 no (confirm, review), 124 timeout, 130 cancelled, 143 dismissed

Each setting is also a variable, like ASKTUI_ON_TIMEOUT, and a line in
~/.config/asktui/config.toml. `asktui COMMAND --help` has a command's own flags."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See `{self.prog} --help`.")


def parse_into(run: Invocation, words: list[str]) -> None:
    parser = _command_parser(run.command)
    mixes = any(argument.how.get("nargs") == "*" for argument in COMMANDS[run.command].arguments)
    (parser.parse_intermixed_args if mixes else parser.parse_args)(words, run)


def help_text() -> str:
    return _command_parser("ask").format_help()


def _command_parser(command: str) -> _Parser:
    listing = "\n".join(f"  {name:<12}{each.meaning}" for name, each in COMMANDS.items())
    main = command == "ask"
    parser = _Parser(
        "asktui" if main else f"asktui {command}",
        usage="asktui [COMMAND] [REQUEST] [FLAGS]\n       asktui -q TEXT [-o LABEL]... [FLAGS]"
        if main
        else None,
        description=f"{_ABOUT}\n\ncommands:\n{listing}" if main else f"{COMMANDS[command].meaning}.",
        epilog=_EXAMPLES if main else None,
        # With a width given, argparse does not import shutil to look for one.
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(
            prog, max_help_position=28, width=80
        ),
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    add_arguments(parser, COMMANDS[command].arguments)
    return parser


def add_arguments(parser: argparse.ArgumentParser, arguments: Iterable[Argument]) -> None:
    adders = {"": parser.add_argument}
    for argument in arguments:
        if argument.group not in adders:
            adders[argument.group] = parser.add_argument_group(argument.group).add_argument
        how: dict[str, Any] = argument.how | ({"type": _reader(argument.reads)} if argument.reads else {})
        if how.get("action") == "on or off":
            how["action"] = argparse.BooleanOptionalAction
        adders[argument.group](*argument.names, **how)


def _reader(setting: str) -> Callable[[str], object]:
    def read(text: str) -> object:
        try:
            return read_setting(setting, text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return read
