"""The command line's grammar and its help."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterable

from asktui._doors.cli.commands import COMMANDS, ON_OR_OFF, Argument
from asktui._doors.cli.invocation import Invocation, UsageError, is_flag
from asktui._model.settings import SETTINGS
from asktui._system.config.loading import read_setting
from asktui._system.environment import from_working_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

# asktui speaks English only. To look for a translation of each heading, argparse would load `locale`.
vars(argparse)["_"] = lambda message: message

_ABOUT = "Ask a person something in a terminal, and get back exactly what they meant."
_USAGE = "asktui [COMMAND] [REQUEST] [FLAGS]\n       asktui -q TEXT [-o LABEL]... [FLAGS]"
_PLAIN_WORDS: dict[object, str] = {None: "{}", "?": "[{}]", "*": "[{}]...", "...": "{}..."}  # By `nargs`.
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
    def __init__(self, command: str, **how: Any) -> None:
        super().__init__(
            "asktui" if command == "ask" else f"asktui {command}",
            formatter_class=_formatter,
            argument_default=argparse.SUPPRESS,
            allow_abbrev=False,
            **how,
        )

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See `{self.prog} --help`.")

    def _get_values(self, action: argparse.Action, arg_strings: list[str]) -> Any:
        """Before Python 3.13, argparse drops the value of `--option=--`."""
        if action.option_strings and arg_strings == ["--"]:
            value = self._get_value(action, "--")
            self._check_value(action, value)
            return value
        return super()._get_values(action, arg_strings)


def _formatter(prog: str) -> argparse.HelpFormatter:
    # With a width given, argparse does not import shutil to look for one.
    return argparse.RawDescriptionHelpFormatter(prog, max_help_position=28, width=80)


def parse_into(run: Invocation, words: list[str]) -> None:
    """Raises UsageError, or SystemExit once the help or the version is printed."""
    if any(word.startswith(("-h", "--help")) for word in words):
        parser = _whole_parser(run.command)
    else:
        parser = _parser_for(run.command, words)

    command = COMMANDS[run.command]
    before_dashes, after_dashes = _split_at_dashes(words)
    if command.takes_many_words:
        # When it reads words among flags, argparse takes no notice of `--`.
        parser.parse_intermixed_args(before_dashes, run)
        run.words = [*run.words, *after_dashes]
    elif after_dashes or command.takes_a_command:
        parser.parse_args(words, run)
    else:
        parser.parse_args(before_dashes, run)  # It would refuse a `--` with nothing after it.


def _split_at_dashes(words: list[str]) -> tuple[list[str], list[str]]:
    if "--" not in words:
        return words, []
    at = words.index("--")
    return words[:at], words[at + 1 :]


def help_text() -> str:
    return _whole_parser("ask").format_help()


def _whole_parser(command: str) -> _Parser:
    if command == "ask":
        listing = "\n".join(f"  {name:<12}{each.meaning}" for name, each in COMMANDS.items())
        description = f"{_ABOUT}\n\ncommands:\n{listing}"
        parser = _Parser(command, usage=_USAGE, description=description, epilog=_EXAMPLES)
    else:
        parser = _Parser(command, usage=_usage(command), description=f"{COMMANDS[command].meaning}.")
    add_arguments(parser, COMMANDS[command].arguments)
    return parser


def _usage(command: str) -> str:
    """One line, where argparse would name every setting."""
    arguments = COMMANDS[command].arguments
    words = ["asktui", command]
    if any(is_flag(argument.names[0]) for argument in arguments):
        words.append("[FLAGS]")
    for argument in arguments:
        if not is_flag(argument.names[0]):
            name = argument.how.get("metavar", argument.names[0].upper())
            words.append(_PLAIN_WORDS[argument.how.get("nargs")].format(name))
    return " ".join(words)


def _parser_for(command: str, words: list[str]) -> _Parser:
    """Only what these words can need, since a dialog waits while it is built.

    It has no help to lay out. But argparse would lay out a usage if none were given, and each
    argument that is added to the parser itself and not to a group.
    """
    parser = _Parser(command, usage=argparse.SUPPRESS, add_help=False)
    group = parser.add_argument_group()
    named = {word.partition("=")[0] for word in words}
    for argument in COMMANDS[command].arguments:
        if _may_be_given(argument, named):
            group.add_argument(*argument.names, **_keywords(argument))
    return parser


def _may_be_given(argument: Argument, named: set[str]) -> bool:
    name = argument.names[0]
    if not name.startswith("--"):
        return True  # A place for plain words, or a short flag, which its value may touch: `-oyes`.
    return name in named or name.replace("--", "--no-", 1) in named


def add_arguments(parser: argparse.ArgumentParser, arguments: Iterable[Argument]) -> None:
    """Each under its heading."""
    groups = {}
    for argument in arguments:
        if not argument.group:
            parser.add_argument(*argument.names, **_keywords(argument))
            continue
        if argument.group not in groups:
            groups[argument.group] = parser.add_argument_group(argument.group)
        groups[argument.group].add_argument(*argument.names, **_keywords(argument))


def _keywords(argument: Argument) -> dict[str, Any]:
    keywords: dict[str, Any] = dict(argument.how)
    if argument.reads:
        keywords["type"] = _reader(argument.reads)
    if keywords.get("action") == ON_OR_OFF:
        keywords["action"] = argparse.BooleanOptionalAction
    if callable(keywords.get("choices")):
        keywords["choices"] = keywords["choices"]()
    return keywords


def _reader(setting: str) -> Callable[[str], object]:
    def read(text: str) -> object:
        try:
            value = read_setting(setting, text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None
        if SETTINGS[setting].kind == "path":
            return from_working_folder(str(value))
        return value

    return read
