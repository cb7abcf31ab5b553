"""A parsed command line."""

from __future__ import annotations

from asktui._files.setting_table import SETTINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

COMMANDS = {
    "ask": "Ask, and block until the person answers (the default)",
    "demo": "Take a tour of the features",
    "check": "Print a request as it is understood",
    "schema": "Print the JSON Schema of a request",
    "keys": "Print the keys in force",
    "configure": "Edit the settings in a dialog",
    "replay": "Play keys against the dialog, with no terminal",
    "inbox": "Answer other processes' questions here",
    "wait": "Collect the answer for a ticket",
    "mcp": "Serve an agent over MCP",
    "hook": "Answer Claude Code's AskUserQuestion hook",
    "setup": "Register asktui with an agent",
    "doctor": "Test the way to the person",
    "completion": "Print a shell's completion script",
}


class UsageError(Exception):
    pass


class Options:
    """The defaults stand here, so that a command line with no flags needs no parser."""

    command = "ask"
    request: str | None = None
    question: str | None = None
    option: Sequence[str] | None = None
    recommended: Sequence[str] | None = None
    multi = no_other = secret = False
    format = "json"
    max_wait: float | None = None
    transcript_field = False
    ticket = agent = shell = keys = ""
    size = "100x30"
    cast: str | None = None
    frames: str | None = None
    check = dry_run = remove = False

    @property
    def flags(self) -> dict[str, object]:
        """The settings that were given."""
        return {name: value for name in SETTINGS if (value := getattr(self, name, None)) is not None}


def parse(words: list[str]) -> Options:
    options = Options()
    rest = words[1:] if words[:1] == ["ask"] else words
    if len(rest) <= 1 and not any(
        word in COMMANDS or (word.startswith("-") and word != "-") for word in rest
    ):
        options.request = rest[0] if rest else None
        return options
    from asktui._cli.arguments import parse_into

    parse_into(options, words)
    return options
