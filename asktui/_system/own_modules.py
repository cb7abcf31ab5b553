"""Loads asktui's own modules by the shortest way, which takes a fifteenth off the time to the first frame.

For each of about 90, Python would ask three other finders, list its folder, and read it through a buffer.
"""

from __future__ import annotations

import marshal
import os
import sys

# `importlib` has the same, and importing it would cost half of what is saved.
from _frozen_importlib import BuiltinImporter, ModuleSpec
from _frozen_importlib_external import MAGIC_NUMBER, SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import CodeType

_CHECKED_BY_TIME = bytes(4)  # The flags of a .pyc file, as PEP 552 has them.


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str) -> None:
        """Raises OSError if there is no such source."""
        super().__init__(name, path)
        self._source = os.stat(path)
        folder, _, file = path.rpartition("/")
        self.compiled_path = f"{folder}/__pycache__/{file[:-3]}.{sys.implementation.cache_tag}.pyc"

    def get_code(self, fullname: str) -> CodeType | None:
        """What was not compiled from this very source is left to Python."""
        header = (
            MAGIC_NUMBER + _CHECKED_BY_TIME + _field(self._source.st_mtime) + _field(self._source.st_size)
        )
        compiled = _contents(self.compiled_path)
        if not compiled.startswith(header):
            return super().get_code(fullname)
        code: CodeType = marshal.loads(compiled[len(header) :])
        if code.co_filename != self.path:  # The package has been moved.
            return super().get_code(fullname)
        return code


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not (path and name.startswith("asktui.")):
            return None
        stem = f"{path[0]}/{name.rpartition('.')[2]}"
        if module := _spec(name, f"{stem}.py"):
            return module
        if package := _spec(name, f"{stem}/__init__.py"):
            package.submodule_search_locations = [stem]
        return package


def _spec(name: str, file: str) -> ModuleSpec | None:
    try:
        loader = _Loader(name, file)
    except OSError:
        return None
    spec = ModuleSpec(name, loader, origin=file)
    spec.has_location = True
    spec.cached = loader.compiled_path
    return spec


def _field(number: float) -> bytes:
    """In a .pyc file's header, a number has 32 bits."""
    return (int(number) % 2**32).to_bytes(4, "little")


def _contents(path: str) -> bytes:
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            return os.read(descriptor, os.fstat(descriptor).st_size)
        finally:
            os.close(descriptor)
    except OSError:
        return b""


def load_own_modules_quickly() -> None:
    """Just ahead of Python's own finders, so that a debugger's or a test's still comes first."""
    if sys.flags.optimize or sys.pycache_prefix:  # The compiled files are then others.
        return
    sys.meta_path.insert(sys.meta_path.index(BuiltinImporter), _Finder())
