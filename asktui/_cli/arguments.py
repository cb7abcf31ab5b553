"""The command line's grammar and its help."""

from __future__ import annotations

import argparse
import os

from asktui import __version__
from asktui._cli.options import COMMANDS, Options, UsageError
from asktui._files.setting_table import SETTINGS, Setting
from asktui._wire.formats import FORMATS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import NoReturn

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
_AGENTS = ("codex", "gemini", "opencode", "pi", "claude")
_WITH_FORMAT = ("ask", "demo", "wait", "replay")
_WITH_SETTINGS = (*_WITH_FORMAT, "keys", "configure", "inbox", "mcp", "hook", "doctor")
_METAVARS = {"seconds": "SECONDS", "command": "COMMAND", "path": "PATH", "choice": None}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See `{self.prog} --help`.")


def parse_into(options: Options, words: list[str]) -> None:
    if words[0] not in COMMANDS:
        words = _command_first(words)
    options.command = words[0]
    _command_parser(words[0]).parse_args(words[1:], options)


def _command_first(words: list[str]) -> list[str]:
    """Flags may stand before the command, and a command's name may be only a flag's value."""
    if not COMMANDS.keys().isdisjoint(words):
        command = getattr(_command_parser("ask").parse_known_args(words)[0], "request", None)
        if command in COMMANDS:
            at = len(words) - 1 - words[::-1].index(command)
            return [command, *words[:at], *words[at + 1 :]]
    return ["ask", *words]


def help_text() -> str:
    return _command_parser("ask").format_help()


def _command_parser(command: str) -> _Parser:
    listing = "\n".join(f"  {name:<12}{meaning}" for name, meaning in COMMANDS.items())
    main = command == "ask"
    parser = _Parser(
        "asktui" if main else f"asktui {command}",
        usage="asktui [COMMAND] [REQUEST] [FLAGS]\n       asktui -q TEXT [-o LABEL]... [FLAGS]"
        if main
        else None,
        description=f"{_ABOUT}\n\ncommands:\n{listing}" if main else f"{COMMANDS[command]}.",
        epilog=_EXAMPLES if main else None,
        # With a width given, argparse does not import shutil to look for one.
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(
            prog, max_help_position=28, width=80
        ),
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    add_arguments(parser, command)
    return parser


def add_arguments(parser: argparse.ArgumentParser, command: str, *, positional: bool = True) -> None:
    add = parser.add_argument
    if command in ("ask", "check", "replay"):
        if positional:
            add("request", nargs="?", metavar="REQUEST", help="a JSON file, inline JSON, or - for stdin")
        _add_question(parser)
    if command == "ask":
        add("-V", "--version", action="version", version=f"asktui {__version__}")
    elif command == "wait":
        add("ticket", metavar="TICKET", help="from a pending result")
    elif command == "replay":
        add(
            "--keys",
            metavar="SCRIPT",
            help="key names, type:TEXT, paste:TEXT, click:TEXT, resize:80x24, wait:SECONDS",
        )
        add("--size", metavar="100x30", help="columns and rows")
        add("--cast", metavar="FILE", help="write an asciicast (version 2)")
        add("--frames", metavar="FILE", help="write a text storyboard: each step, then its screen")
    elif command == "keys":
        add("--check", action="store_true", help="report the keymap's faults, and exit 2 if it has any")
    elif command == "hook":
        add("agent", choices=["claude"])
    elif command == "setup":
        add("agent", choices=_AGENTS)
        add("--dry-run", action="store_true", help="show the change, and make none")
        add("--remove", action="store_true", help="take asktui out again")
    elif command == "completion":
        add("shell", choices=["bash", "zsh", "fish"])
    if command in _WITH_FORMAT:
        add("--format", choices=FORMATS, metavar="FORMAT", help=f"what stdout carries: {', '.join(FORMATS)}")
        add("--transcript-field", action="store_true", help="add the transcript to the JSON result")
    if command in (*_WITH_FORMAT, "mcp"):
        seconds = _reader(SETTINGS["timeout"])
        add(
            "--max-wait",
            type=seconds,
            metavar="SECONDS",
            help="give up waiting on a pane or inbox, with a ticket",
        )
    if command in _WITH_SETTINGS:
        _add_settings(parser)


def _add_question(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("one question, without JSON").add_argument
    add("-q", "--question", metavar="TEXT", help="the question; with no -o it takes free text")
    add("-o", "--option", action="append", metavar="LABEL", help="an option; repeat it for each")
    add("--multi", action="store_true", help="several options may be chosen")
    add("--recommended", action="append", metavar="N", help="the recommended option, counted from 0")
    add("--no-other", action="store_true", help="offer no typed answer")
    add("--secret", action="store_true", help="mask what is typed")


def _add_settings(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("settings").add_argument
    for name, setting in SETTINGS.items():
        flag, meaning = "--" + name.replace("_", "-"), setting.meaning[0].lower() + setting.meaning[1:]
        if setting.kind == "switch":
            add(flag, action=argparse.BooleanOptionalAction, help=meaning)
        else:
            choices = setting.choices or None
            add(flag, type=_reader(setting), choices=choices, metavar=_METAVARS[setting.kind], help=meaning)


def _reader(setting: Setting) -> Callable[[str], object]:
    def read(text: str) -> object:
        try:
            value = setting.read(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None
        return os.path.abspath(str(value)) if setting.kind == "path" else value

    return read
