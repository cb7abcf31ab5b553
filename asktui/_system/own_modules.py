"""Finds asktui's own modules by their names, which takes a twentieth off the time to the first frame.

Python's finders would ask three others first, and list each folder. The modules are loaded as ever.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec, SourceFileLoader
else:  # Importing `importlib` for these would cost half of what is saved.
    ModuleSpec = type(__spec__)
    SourceFileLoader = type(__loader__)


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not (path and name.startswith("asktui.")):
            return None
        stem = f"{path[0]}/{name.rpartition('.')[2]}"
        if os.access(f"{stem}.py", os.R_OK):
            return _spec(name, f"{stem}.py")
        if os.access(f"{stem}/__init__.py", os.R_OK):
            package = _spec(name, f"{stem}/__init__.py")
            package.submodule_search_locations = [stem]
            return package
        return None


def _spec(name: str, file: str) -> ModuleSpec:
    spec = ModuleSpec(name, SourceFileLoader(name, file), origin=file)
    spec.has_location = True
    return spec


def find_own_modules_quickly() -> None:
    """Just ahead of Python's own finders, so that a debugger's or a test's still comes first."""
    first_of_pythons = sys.meta_path.index(vars(sys)["__loader__"])
    sys.meta_path.insert(first_of_pythons, _Finder())
