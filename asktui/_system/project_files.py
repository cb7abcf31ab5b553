"""Reads what a request names: a file, or a change from git."""

from __future__ import annotations

import os
import stat
from collections.abc import Sequence
from functools import partial

from asktui._model.request.request import MAX_DOCUMENT_BYTES, Document, Sources


def regular_file(path: str) -> bytes:
    """Stops just past the size limit."""
    # Opening a pipe would wait, and opening a device can act.
    if not stat.S_ISREG(os.stat(path).st_mode):
        raise ValueError("is not a regular file")
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
        return file.read(min(os.fstat(file.fileno()).st_size or MAX_DOCUMENT_BYTES, MAX_DOCUMENT_BYTES) + 1)


def inside(folder: str, path: str) -> str:
    """The file to open. Raises ValueError if it lies elsewhere."""
    root = os.path.realpath(folder)
    found = os.path.realpath(os.path.join(root, os.path.expanduser(path)))
    if os.path.commonpath([root, found]) != root:
        raise ValueError(f'lies outside the project\'s folder, {root}; send its text as "document"')
    return found


def _project() -> str:
    """A client that has no project starts its servers at the root or at home, and that bounds nothing."""
    folder = os.getcwd()
    if folder in ("/", os.path.realpath(os.path.expanduser("~"))):
        raise ValueError(
            'is not read, as this server runs in no project\'s folder; send its text as "document"'
        )
    return folder


def _any_file(path: str) -> bytes:
    return regular_file(os.path.expanduser(path))


def _file_in_project(path: str) -> bytes:
    return regular_file(inside(_project(), path))


def _any_change(state_dir: str, what: str, paths: Sequence[str]) -> Document:
    from asktui._system.git import read_git

    return read_git(what, paths, state_dir)


def _change_in_project(state_dir: str, what: str, paths: Sequence[str]) -> Document:
    _project()
    return _any_change(state_dir, what, paths)


def anywhere(state_dir: str = "") -> Sources:
    """For a process that can read no more than its caller. With no `state_dir`, no earlier round counts."""
    return Sources(_any_file, partial(_any_change, state_dir))


def in_project(state_dir: str) -> Sources:
    """For a server, which would otherwise read what its agent's sandbox may not."""
    return Sources(_file_in_project, partial(_change_in_project, state_dir))
