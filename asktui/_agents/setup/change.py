"""One planned change to one file: how it is worked out, shown and made."""

import codecs
import difflib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from asktui._config.atomic import content_of, delete_file, replace_file


class Refused(Exception):
    """The file cannot be changed without risk to what it holds."""


@dataclass(frozen=True)
class Change:
    """`None` stands for no file."""

    path: Path
    before: bytes | None
    after: bytes | None

    def describe(self) -> str:
        lines = difflib.unified_diff(
            _lines(self.before),
            _lines(self.after),
            os.devnull if self.before is None else str(self.path),
            os.devnull if self.after is None else str(self.path),
            lineterm="",
            n=2,
        )
        return "\n".join(lines)

    def apply(self) -> None:
        if self.after is None:
            delete_file(str(self.path), self.before)
            with suppress(OSError):  # The folder stays while it holds anything else.
                self.path.parent.rmdir()
        else:
            replace_file(str(self.path), self.before, self.after)


class ShippedFile(Change):
    """A copy of asktui's own code: hundreds of lines that would bury the rest of the diff."""

    def describe(self) -> str:
        verb = "create" if self.before is None else "delete" if self.after is None else "update"
        return f"{verb} {self.path}"


def read_if_present(path: Path) -> bytes | None:
    try:
        return content_of(str(path))
    except OSError as error:
        raise Refused(f"cannot read {path}: {error.strerror}") from error


def edit_text(path: Path, edit: Callable[[str], str]) -> Change:
    """Plan `edit`, which sees no BOM or CRLF, and raises ValueError for text that it cannot handle."""
    before = read_if_present(path)
    data = before or b""
    try:
        text = _decode(data)
        crlf = 0 < text.count("\r\n") == text.count("\n")
        if crlf:
            text = text.replace("\r\n", "\n")
        edited = edit(text)
    except ValueError as error:
        raise Refused(f"{path}: {error}") from error
    except RecursionError as error:
        raise Refused(f"{path}: it is nested too deeply") from error
    if edited == text:
        return Change(path, before, before)
    bom = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    return Change(path, before, bom + (edited.replace("\n", "\r\n") if crlf else edited).encode())


def _decode(data: bytes) -> str:
    if not (encoding := json.detect_encoding(data)).startswith("utf-8"):
        raise ValueError(f"it is saved as {encoding.upper()}; save it as UTF-8")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} is not UTF-8; save it as UTF-8") from error


def _lines(data: bytes | None) -> list[str]:
    return [line.decode("utf-8-sig", "replace") for line in (data or b"").splitlines()]
