"""A part of the state folder that outlasts a reboot.

The state folder is where every process can meet, even one in a sandbox, but it is in /tmp. So each file
has a copy beside the history, where its writer can make one, and opening the folder puts back what it lost.

A process that cannot reach the copy can still remove a file for good: it leaves the name in `removed`, and
the next that does reach the copy removes that too.
"""

from __future__ import annotations

import os
from functools import cached_property

from asktui._system.store.folder import REVIEW_LIFETIME, TEMPORARY, Folder, Lock, exists, home

_REMOVED = "removed"


class LastingFolder(Folder):
    def __init__(self, state_dir: str, name: str) -> None:
        super().__init__(state_dir, name)
        self._state_dir = state_dir
        self._name = name
        if exists(home(), name):
            try:
                self._put_back(self._copies())
            except OSError:
                return

    def write(self, name: str, data: bytes = b"", *, replace: bool = True) -> Lock:
        lock = super().write(name, data, replace=replace)
        self._copy(name, data)
        return lock

    def rename(self, name: str, to: str) -> None:
        if name != to:
            self._remove_copy(name)
            super().rename(name, to)
            self._copy(to, self.read(to) or b"")

    def remove(self, name: str) -> None:
        self._remove_copy(name)  # First, or another process could put it back.
        super().remove(name)

    @cached_property
    def _prefix(self) -> str:
        """Of each copy's name, since one person may use several state folders, to keep things apart."""
        import zlib

        return f"{zlib.crc32(os.fsencode(self._state_dir)):08x}-"

    def _copies(self) -> Folder:
        return Folder(home(), self._name)

    def _copy(self, name: str, data: bytes) -> None:
        try:
            self._copies().write(self._prefix + name, data)
            if exists(self._state_dir, _REMOVED):
                Folder(self._state_dir, _REMOVED).remove(f"{self._name}-{name}")
        except OSError:
            return

    def _remove_copy(self, name: str) -> None:
        if not self.has(name) or self._could_remove_copy(name):
            return
        try:
            removed = Folder(self._state_dir, _REMOVED)
            removed.sweep(REVIEW_LIFETIME)
            removed.write(f"{self._name}-{name}")
        except OSError:
            return

    def _could_remove_copy(self, name: str) -> bool:
        try:
            copies = self._copies()
            was_there = copies.has(self._prefix + name)
            copies.remove(self._prefix + name)
            return was_there and not copies.has(self._prefix + name)
        except OSError:
            return False

    def _put_back(self, copies: Folder) -> None:
        own = [copy for copy in copies.sweep(REVIEW_LIFETIME) if copy.startswith(self._prefix)]
        for copy in own:
            name = copy.removeprefix(self._prefix)
            if self.has(name) or name.endswith(TEMPORARY):
                continue
            if self._was_removed(name):
                copies.remove(copy)
                continue
            data = copies.read(copy)
            stamp = copies.stamp(copy)
            if data is not None and stamp is not None:
                try:
                    super().write(name, data, replace=False)
                except FileExistsError:  # Another process has put it back.
                    continue
                self.set_stamp(name, stamp)

    def _was_removed(self, name: str) -> bool:
        if not exists(self._state_dir, _REMOVED):
            return False
        return Folder(self._state_dir, _REMOVED).has(f"{self._name}-{name}")
