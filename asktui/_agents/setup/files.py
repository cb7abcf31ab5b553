"""The agent's files as they will be. Edits pile up here, and nothing is written until all have succeeded."""

import codecs
import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from asktui._agents.setup.change import Change
from asktui._agents.setup.jsonc import Document
from asktui._system.files import content_of

_T = TypeVar("_T")


class Refused(Exception):
    """The file cannot be changed without risk to what it holds."""


class Files:
    def __init__(self) -> None:
        self._planned: dict[Path, Change] = {}

    def changes(self) -> list[Change]:
        """In the order in which they are to be made."""
        changes = (change for change in self._planned.values() if change.before != change.after)
        return sorted(changes, key=lambda change: change.turn)

    def content(self, path: Path) -> bytes | None:
        if path not in self._planned:
            try:
                before = content_of(str(path))
            except OSError as error:
                raise Refused(f"cannot read {path}: {error.strerror}") from error
            self._planned[path] = Change(path, before, before)
        return self._planned[path].after

    def put(self, path: Path, content: bytes | None, kind: type[Change] = Change) -> None:
        self.content(path)
        self._planned[path] = kind(path, self._planned[path].before, content)

    def read(self, path: Path, understand: Callable[[str], _T]) -> _T:
        """`understand` sees no BOM or CRLF, and raises ValueError for text that it cannot handle."""
        data = self.content(path) or b""
        try:
            text = _decode(data)
            return understand(text.replace("\r\n", "\n") if _is_crlf(data) else text)
        except ValueError as error:
            raise Refused(f"{path}: {error}") from error
        except RecursionError as error:
            raise Refused(f"{path}: it is nested too deeply") from error

    def edit(self, path: Path, edit: Callable[[str], str]) -> None:
        data, edited = self.content(path) or b"", self.read(path, edit)
        if edited != self.read(path, str):
            bom = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
            after = bom + (edited.replace("\n", "\r\n") if _is_crlf(data) else edited).encode()
            self._planned[path] = replace(self._planned[path], after=after)

    def read_json(self, path: Path, understand: Callable[[Document], _T]) -> _T:
        return self.read(path, lambda text: understand(Document(text)))

    def edit_json(self, path: Path, edit: Callable[[Document], object]) -> None:
        def edited(text: str) -> str:
            document = Document(text)
            untouched = document.text  # An empty file has become `{}`, which alone is no reason to write.
            edit(document)
            return text if document.text == untouched else document.text

        self.edit(path, edited)


def _is_crlf(data: bytes) -> bool:
    return 0 < data.count(b"\r\n") == data.count(b"\n")


def _decode(data: bytes) -> str:
    if not (encoding := json.detect_encoding(data)).startswith("utf-8"):
        raise ValueError(f"it is saved as {encoding.upper()}; save it as UTF-8")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} is not UTF-8; save it as UTF-8") from error
