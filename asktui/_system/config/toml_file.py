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

_MAX_BYTES = 1 << 20


class TomlFile:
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
        self._fault_at(self._line_of(names) if names else None, message)

    def _fault_at(self, line: int | None, message: str) -> None:
        self.faults.append(f"{self.path}{f', line {line}' if line else ''}: {message}")

    def _line_of(self, names: tuple[str, ...]) -> int | None:
        wanted = [fold_name(name) for name in names]
        for number, line in enumerate(self.text.split("\n"), 1):
            if fold_name(line.partition("#")[0].partition("=")[0]).strip("[]\"'\t") == wanted[0]:
                del wanted[0]
                if not wanted:
                    return number
        return None

    def _parse(self) -> None:
        import tomllib

        try:
            # No-break spaces come along when text is copied from a web page.
            self.table = tomllib.loads(self.text.replace("\xa0", " "))
        except (ValueError, RecursionError) as error:
            place = re.search(r" \(at (?:line (\d+)|end).*", str(error))
            lines = self.text.rstrip("\n").split("\n")
            line = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
            cause = _cause(lines[line - 1], str(error).removesuffix(place[0] if place else ""))
            self._fault_at(line, f"{cause}. The file is ignored")


def _read(path: str) -> bytes:
    # Opened without blocking, so that a pipe in its place cannot hang the caller.
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK)) as file:
        data = file.read(_MAX_BYTES + 1) if stat.S_ISREG(os.fstat(file.fileno()).st_mode) else b""
    if len(data) > _MAX_BYTES:
        raise ValueError("is larger than the limit of 1 MiB, and ignored")
    return data


def _cause(line: str, message: str) -> str:
    if quote := next((character for character in line.partition("#")[0] if character in CURLY_QUOTES), None):
        return f'{quote} is a curly quote; TOML needs straight ones (")'
    if line.lstrip().startswith("```"):
        return "this is a Markdown code fence; remove it, and the one that closes it"
    if message.startswith(("Cannot overwrite", "Cannot declare")):
        return f"{line.partition('=')[0].strip()[:60]} is set twice; keep one"
    if message.startswith("Invalid value"):
        return 'this is not a TOML value; put text in quotes ("s"), and write true or false in lower case'
    return f"{message}; write each line as name = value"
