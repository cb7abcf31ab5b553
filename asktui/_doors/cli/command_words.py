"""Reads a well-formed command line from the table of commands, since loading argparse would delay a dialog.

Help, and whatever is wrong or unusual, is left to argparse.
"""

from __future__ import annotations

import os
from collections.abc import Iterator

from asktui._doors.cli.commands import COMMANDS, Argument
from asktui._model.result.formats import FORMATS
from asktui._model.settings import SETTINGS


def split_command(words: list[str]) -> tuple[str, list[str]]:
    """The command is the first word that is neither a flag nor a flag's value."""
    arguments = (argument for command in COMMANDS.values() for argument in command.arguments)
    valued = {name for each in arguments if each.how.get("action") in (None, "append") for name in each.names}
    for at, word in enumerate(words):
        is_value = at > 0 and words[at - 1].startswith("-") and words[at - 1] in valued
        if not is_value and not _is_flag(word):
            return (word, [*words[:at], *words[at + 1 :]]) if word in COMMANDS else ("ask", words)
    return "ask", words


def format_in(words: list[str]) -> str:
    """The format to report a bad command line in."""
    joined = f" {' '.join(words)} ".replace(" --format=", " --format ")
    return next((name for name in FORMATS if f" --format {name} " in joined), "json")


def read_setting(name: str, text: str) -> object:
    """Raises ValueError with the cure."""
    value = SETTINGS[name].read(text)
    return os.path.abspath(str(value)) if SETTINGS[name].kind == "path" else value


def read_words(command: str, words: list[str]) -> dict[str, object] | None:
    """The values by their names, or None if argparse must judge."""
    arguments = COMMANDS[command].arguments
    flags = {name: each for each in arguments for name in each.names if _is_flag(name)}
    values: dict[str, object] = {}
    plain, rest = list[str](), iter(words)
    try:
        for word in rest:
            if word == "--":
                plain += rest
            elif _is_flag(word):
                name, equals, value = word.partition("=") if word.startswith("--") else (word, "", "")
                _take(flags, name, iter([value]) if equals else rest, values, joined=bool(equals))
            else:
                plain.append(word)
        return values | _placed([each for each in arguments if not _is_flag(each.names[0])], plain)
    except ValueError:
        return None


def _is_flag(word: str) -> bool:
    return word.startswith("-") and word != "-"


def _take(
    flags: dict[str, Argument], name: str, rest: Iterator[str], values: dict[str, object], *, joined: bool
) -> None:
    argument = flags.get(name) or flags.get(name.replace("--no-", "--", 1))
    action = argument.how.get("action") if argument else "unknown"
    if argument and not joined and (action == "on or off" or (action == "store_true" and name in flags)):
        values[argument.attribute] = name in flags
        return
    value = next(rest, "--")
    if (
        not argument
        or name not in flags
        or action not in (None, "append")
        or (_is_flag(value) and not joined)
    ):
        raise ValueError(name)
    read, earlier = _checked(argument, value), values.get(argument.attribute)
    values[argument.attribute] = [*(earlier if isinstance(earlier, list) else ()), read] if action else read


def _placed(places: list[Argument], words: list[str]) -> dict[str, object]:
    """No command has more than one place for plain words."""
    count = places[0].how.get("nargs", 1) if places else 0
    if count == "*":
        return {places[0].attribute: words} if words else {}
    if len(words) not in ((0, 1) if count == "?" else (count,)):
        raise ValueError(words)
    return {places[0].attribute: _checked(places[0], words[0])} if words else {}


def _checked(argument: Argument, text: str) -> object:
    choices = argument.how.get("choices")
    if isinstance(choices, list | tuple) and text not in choices:
        raise ValueError(text)
    return read_setting(argument.reads, text) if argument.reads else text
