"""The command line's grammar and its help."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable, Iterable

from asktui._cli.commands import COMMANDS, Argument
from asktui._cli.invocation import Invocation, UsageError
from asktui._config.setting_table import SETTINGS, Setting
from asktui._result.formats import FORMATS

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
  124 timeout, 130 cancelled, 143 dismissed

Each setting is also a variable, like ASKTUI_ON_TIMEOUT, and a line in
~/.config/asktui/config.toml. `asktui COMMAND --help` has a command's own flags."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See `{self.prog} --help`.")


def parse_into(run: Invocation, words: list[str]) -> None:
    at = _place_of_command(words)
    if at is not None:
        run.command, words = words[at], [*words[:at], *words[at + 1 :]]
    _command_parser(run.command).parse_args(words, run)


def _place_of_command(words: list[str]) -> int | None:
    """It is the first word that is neither a flag nor a flag's value."""
    arguments = (argument for command in COMMANDS.values() for argument in command.arguments)
    valued = {name for each in arguments if each.how.get("action") in (None, "append") for name in each.names}
    for at, word in enumerate(words):
        is_value = at > 0 and words[at - 1].startswith("-") and words[at - 1] in valued
        if not is_value and (word == "-" or not word.startswith("-")):
            return at if word in COMMANDS else None
    return None


def format_in(words: list[str]) -> str:
    """The format to report a bad command line in."""
    joined = f" {' '.join(words)} ".replace(" --format=", " --format ")
    return next((name for name in FORMATS if f" --format {name} " in joined), "json")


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
        how: dict[str, Any] = argument.how | (
            {"type": _reader(SETTINGS[argument.reads])} if argument.reads else {}
        )
        if how.get("action") == "on or off":
            how["action"] = argparse.BooleanOptionalAction
        adders[argument.group](*argument.names, **how)


def _reader(setting: Setting) -> Callable[[str], object]:
    def read(text: str) -> object:
        try:
            value = setting.read(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None
        return os.path.abspath(str(value)) if setting.kind == "path" else value

    return read
