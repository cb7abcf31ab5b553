"""The agent's files as they will be. Edits pile up here, and nothing is written until all have succeeded."""

import codecs
import difflib
import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from asktui._agents.setup.jsonc_editor import JsoncEditor
from asktui._system.files import content_of, delete_file, delete_folder_if_left_empty, is_link, replace_file

_T = TypeVar("_T")
_NO_FILE_IN_A_DIFF = "/dev/null"
_FIRST, _BETWEEN, _LAST = range(3)


class Refused(Exception):
    """The file cannot be changed without risk to what it holds."""


@dataclass(frozen=True)
class Change:
    """One file's content before and after. `None` stands for no file."""

    path: str
    before: bytes | None
    after: bytes | None

    @property
    def turn(self) -> int:
        return _BETWEEN

    def describe(self) -> str:
        lines = difflib.unified_diff(
            _lines(self.before),
            _lines(self.after),
            fromfile=_NO_FILE_IN_A_DIFF if self.before is None else self.path,
            tofile=_NO_FILE_IN_A_DIFF if self.after is None else self.path,
            lineterm="",
            n=2,
        )
        return "\n".join(lines)

    def apply(self) -> None:
        if self.after is None:
            delete_file(self.path, self.before)
            delete_folder_if_left_empty(self.path)
        else:
            replace_file(self.path, self.before, self.after)

    def undo(self) -> None:
        Change(self.path, before=self.after, after=self.before).apply()


class ShippedFile(Change):
    """A copy of asktui's own code or words, whose many lines would bury the rest of the diff."""

    def describe(self) -> str:
        if self.before is None:
            return f"create {self.path}"
        if self.after is None:
            return f"delete {self.path}"
        return f"update {self.path}"


class Receipt(Change):
    """What is needed to undo another change. It comes first and goes last, so a failure cannot lose it."""

    @property
    def turn(self) -> int:
        return _LAST if self.after is None else _FIRST


class PlannedFiles:
    """A file is read from disk once. After that, every read sees the edits that are planned so far."""

    def __init__(self) -> None:
        self._planned: dict[str, Change] = {}
        self.notes: list[str] = []  # For the person, about what is left as it is.

    def changes(self) -> list[Change]:
        """In the order in which they are to be made."""
        changes = [change for change in self._planned.values() if change.before != change.after]
        return sorted(changes, key=lambda change: change.turn)

    def content(self, path: str) -> bytes | None:
        return self._change_of(path).after

    def exists(self, path: str) -> bool:
        return self.content(path) is not None

    def put(self, path: str, content: bytes | None, kind: type[Change] = Change) -> None:
        """Plans the file's whole content, or with `None` its deletion."""
        self._planned[path] = kind(path, self._change_of(path).before, content)

    def read(self, path: str, understand: Callable[[str], _T]) -> _T:
        """`understand` sees no BOM or CRLF, and raises ValueError for text that it cannot handle."""
        data = self._change_of(path).after or b""
        try:
            return understand(_decode(data))
        except ValueError as error:
            raise Refused(f"{path}: {error}") from error
        except RecursionError as error:
            raise Refused(f"{path}: it is nested too deeply") from error

    def edit(self, path: str, edit: Callable[[str], str]) -> None:
        """`edit` is given the text as in `read`. The file keeps its BOM and its line ends."""
        change = self._change_of(path)
        edited = self.read(path, edit)
        original = change.after or b""
        if edited != _decode(original):
            self._planned[path] = replace(change, after=_encode_like(original, edited))

    def delete_emptied(self) -> None:
        """The files of which the edits leave nothing. A link is the person's own, and stays."""
        for change in self.changes():
            is_emptied = change.after is not None and change.after.strip() in (b"", b"{}")
            if is_emptied and not is_link(change.path):
                self._planned[change.path] = replace(change, after=None)

    def read_json(self, path: str, understand: Callable[[JsoncEditor], _T]) -> _T:
        return self.read(path, lambda text: understand(JsoncEditor(text)))

    def json_value(self, path: str, *keys: str) -> Any:
        """The value that `keys` lead to, or None."""
        return self.read_json(path, lambda editor: editor.get(*keys))

    def edit_json(self, path: str, edit: Callable[[JsoncEditor], object]) -> None:
        def edit_text(text: str) -> str:
            editor = JsoncEditor(text)
            untouched = editor.text  # An empty file has become `{}`, which alone is no reason to write.
            edit(editor)
            return text if editor.text == untouched else editor.text

        self.edit(path, edit_text)

    def _change_of(self, path: str) -> Change:
        if path not in self._planned:
            try:
                content = content_of(path)
            except OSError as error:
                raise Refused(f"cannot read {path}: {error.strerror}") from error
            self._planned[path] = Change(path, before=content, after=content)
        return self._planned[path]


def _lines(data: bytes | None) -> list[str]:
    if data is None:
        return []
    return [line.decode("utf-8-sig", "replace") for line in data.splitlines()]


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    if not encoding.startswith("utf-8"):
        raise ValueError(f"it is saved as {encoding.upper()}; save it as UTF-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} is not UTF-8; save it as UTF-8") from error
    if _has_only_crlf(data):
        return text.replace("\r\n", "\n")
    return text


def _encode_like(original: bytes, text: str) -> bytes:
    if _has_only_crlf(original):
        text = text.replace("\n", "\r\n")
    if original.startswith(codecs.BOM_UTF8):
        return codecs.BOM_UTF8 + text.encode()
    return text.encode()


def _has_only_crlf(data: bytes) -> bool:
    """Mixed line ends are not converted, since they could not be put back."""
    return b"\r\n" in data and data.count(b"\r\n") == data.count(b"\n")
