"""A TOML file that a person wrote: read however it was saved, with faults that name their line."""

from __future__ import annotations

import os
import re
import stat

from asktui._model.spelling import fold_name
from asktui._model.text import CURLY_QUOTES, decode_text, unix_lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAX_BYTES = 1024 * 1024


class TomlFile:
    """It never raises: a file that cannot be used has an empty `table`, and the reason in `faults`."""

    def __init__(self, path: str, *, required: bool = False) -> None:
        self.path = path
        self.faults: list[str] = []
        self.text = ""
        self.table: dict[str, Any] = {}
        try:
            self.text = unix_lines(decode_text(_read(path)))
        except (FileNotFoundError, NotADirectoryError):
            if required:
                self.fault("there is no such file; correct the path")
        except OSError as error:
            self.fault(f"cannot be read ({error.strerror}), so the defaults are used")
        except ValueError as error:
            self.fault(str(error))
        if self.text:
            self._parse()

    def fault(self, message: str, *names: str) -> None:
        """`names` lead to the place: a section, then a key."""
        self._fault_at(self._line_of(names), message)

    def _fault_at(self, line: int | None, message: str) -> None:
        if line:
            self.faults.append(f"{self.path}, line {line}: {message}")
        else:
            self.faults.append(f"{self.path}: {message}")

    def _line_of(self, names: tuple[str, ...]) -> int | None:
        """tomllib keeps no positions, so each name is sought in the lines after the name before it."""
        if not names:
            return None
        sought = [fold_name(name) for name in names]
        for number, line in enumerate(self.text.split("\n"), 1):
            if _name_on(line) == sought[0]:
                sought.pop(0)
                if not sought:
                    return number
        return None

    def _parse(self) -> None:
        import tomllib

        try:
            self.table = tomllib.loads(with_plain_spaces(self.text))
        except (ValueError, RecursionError) as error:
            lines = self.text.rstrip("\n").split("\n")
            message, number = _message_and_line(error, last_line=len(lines))
            cause = _cause(lines[number - 1], message)
            self._fault_at(number, f"{cause}. The file is ignored")


def with_plain_spaces(text: str) -> str:
    """No-break spaces come along when text is copied from a web page, and TOML refuses them."""
    return text.replace("\xa0", " ")


def _read(path: str) -> bytes:
    # Opened without blocking, so that a pipe in its place cannot hang the caller.
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK)) as file:
        if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            return b""
        data = file.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise ValueError("is larger than the limit of 1 MiB, and ignored")
    return data


def _before_comment(line: str) -> str:
    return line.partition("#")[0]


def _name_on(line: str) -> str:
    """Folded, from `[name]` or `name = value`."""
    name = _before_comment(line).partition("=")[0]
    return fold_name(name).strip("[]\"'\t")


def _message_and_line(error: Exception, last_line: int) -> tuple[str, int]:
    """tomllib ends its message with "(at line 3, column 7)" or "(at end of document)"."""
    text = str(error)
    place = re.search(r" \(at (?:line (?P<line>\d+)|end).*", text)
    if place is None:
        return text, last_line
    message = text.removesuffix(place[0])
    if place["line"] is None:
        return message, last_line
    return message, min(int(place["line"]), last_line)


def _cause(line: str, message: str) -> str:
    """tomllib's message about that line, in words that say what to do."""
    for character in _before_comment(line):
        if character in CURLY_QUOTES:
            return f'{character} is a curly quote; TOML needs straight ones (")'
    if line.lstrip().startswith("```"):
        return "this is a Markdown code fence; remove it, and the one that closes it"
    if message.startswith(("Cannot overwrite", "Cannot declare")):
        name = line.partition("=")[0].strip()
        return f"{name[:60]} is set twice; keep one"
    if message.startswith("Invalid value"):
        return 'this is not a TOML value; put text in quotes ("s"), and write true or false in lower case'
    return f"{message}; write each line as name = value"
