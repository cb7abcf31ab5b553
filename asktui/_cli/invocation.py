"""What a command is given: its parsed command line, and the process's output and signals."""

from __future__ import annotations

from collections.abc import Sequence

from asktui._cli.output import Output
from asktui._config.setting_table import SETTINGS
from asktui._terminal.interrupts import Interrupts


class UsageError(Exception):
    pass


class Invocation:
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

    def __init__(self, output: Output, interrupts: Interrupts) -> None:
        self.output, self.interrupts = output, interrupts

    @property
    def flags(self) -> dict[str, object]:
        """The settings that were given."""
        return {name: value for name in SETTINGS if (value := getattr(self, name, None)) is not None}
