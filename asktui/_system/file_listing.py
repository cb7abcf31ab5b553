"""Lists a project's files, on a thread of its own, since a large or distant folder takes seconds.

The folder is the caller's, and a sandboxed agent may have written all of it. So git is kept from starting any
program that the repository's config names, no link is followed, and only names are read.
"""

from __future__ import annotations

import os
import subprocess
import threading
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing
from queue import Empty, SimpleQueue

from asktui._model.text import safe

MOST_FILES = 500_000
MOST_WALKED = 50_000  # Files and folders, where there is no repository.
_CHUNK = 1 << 15
# `-t` marks a file that is tracked but deleted, and `--stage` tells a submodule by its mode.
_LIST = ("ls-files", "-z", "-t", "--stage", "--cached", "--deleted", "--others", "--exclude-standard")
_UNTRACKED = "?"
_DELETED = "R"
_SUBMODULE = " 160000 "
# These would point git at another repository than the folder's: that of whoever shows the dialog.
_OF_ANOTHER_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")
_NEVER_WALKED = ("node_modules", "__pycache__", "venv")
# At home. On macOS, a look into one of these has the system ask for permission.
_PERSONAL = ("Desktop", "Documents", "Downloads", "Library", "Movies", "Music", "Pictures")


class FileListing:
    def __init__(self, folder: str) -> None:
        self.is_whole = False
        self._folder = folder
        self._parts: SimpleQueue[list[str] | None] = SimpleQueue()
        self._is_wanted = True
        self._git: subprocess.Popen[bytes] | None = None
        threading.Thread(target=self._run, daemon=True).start()

    def take(self, seconds: float = 0) -> list[str]:
        """The next few paths, relative to the folder, if any come in that time."""
        try:
            part = self._parts.get(timeout=seconds)
        except Empty:
            return []
        self.is_whole = part is None
        return part or []

    def close(self) -> None:
        self._is_wanted = False
        if git := self._git:
            git.kill()

    def _run(self) -> None:
        count = 0
        try:
            with closing(self._paths()) as parts:
                for part in parts:
                    if paths := _writable(part)[: MOST_FILES - count]:
                        self._parts.put(paths)
                    count += len(paths)
                    if count == MOST_FILES or not self._is_wanted:
                        return
        finally:
            self._parts.put(None)

    def _paths(self) -> Generator[list[str]]:
        """Breadth first, so that a limit leaves out what is deepest."""
        if not os.path.isabs(self._folder) or self._folder == "/" or "\0" in self._folder:
            return
        folders = deque([""])
        walked = 0
        while folders and walked < MOST_WALKED:
            folder = folders.popleft()
            if not folder or os.path.lexists(os.path.join(self._folder, folder, ".git")):
                was_listed = yield from self._from_git(folder, folders)
                if was_listed:
                    continue
            files = []
            for entry in self._entries(folder):
                walked += 1
                if walked > MOST_WALKED:
                    break
                if entry.is_dir(follow_symlinks=False):
                    folders.append(f"{folder}{entry.name}/")
                else:
                    files.append(folder + entry.name)
            yield files

    def _entries(self, folder: str) -> Iterator[os.DirEntry[str]]:
        """With no git to say what is ignored, that is whatever is hidden or installed."""
        place = os.path.normpath(os.path.join(self._folder, folder))
        is_home = place == os.path.realpath(os.path.expanduser("~"))
        left_out = _NEVER_WALKED + _PERSONAL if is_home else _NEVER_WALKED
        try:
            with os.scandir(place) as entries:
                yield from (each for each in entries if each.name[0] != "." and each.name not in left_out)
        except OSError:
            return

    def _from_git(self, folder: str, folders: deque[str]) -> Generator[list[str], None, bool]:
        """False if git lists nothing here and fails. A repository within this one joins `folders`."""
        try:
            git = self._git = _start_git(os.path.join(self._folder, folder))
        except OSError:
            return False
        assert git.stdout
        reader = _GitReader(folder)
        with git:
            while chunk := git.stdout.read(_CHUNK):
                yield reader.feed(chunk)
        yield reader.files
        for inner in reader.repositories:
            if not os.path.islink(os.path.join(self._folder, inner)):
                folders.append(f"{inner}/")
        return git.returncode == 0 or reader.has_read


class _GitReader:
    """Git names a path again, right behind itself, if it is deleted or in conflict."""

    def __init__(self, folder: str) -> None:
        self.files: list[str] = []  # The last is held back, since it may yet turn out to be deleted.
        self.repositories: list[str] = []
        self.has_read = False
        self._folder = folder
        self._unfinished = b""

    def feed(self, chunk: bytes) -> list[str]:
        self.has_read = True
        whole, _, self._unfinished = (self._unfinished + chunk).rpartition(b"\0")
        for record in filter(None, os.fsdecode(whole).split("\0")):
            self._read(record)
        sure = self.files[:-1]
        del self.files[:-1]
        return sure

    def _read(self, record: str) -> None:
        """`? new.py`, or `H 100644 ID 0`, a tab and `old.py`."""
        if record[0] == _UNTRACKED:
            path = self._folder + record[2:]
            is_repository = path.endswith("/")
        else:
            path = self._folder + record.partition("\t")[2]
            is_repository = record.startswith(_SUBMODULE, 1)
        if self.files[-1:] == [path]:
            self.files.pop()
        if record[0] == _DELETED:
            return
        if not is_repository:
            self.files.append(path)
        elif not {".", ".."} & set(path.split("/")):
            self.repositories.append(path.removesuffix("/"))


def _start_git(folder: str) -> subprocess.Popen[bytes]:
    variables = {name: value for name, value in os.environ.items() if name not in _OF_ANOTHER_REPOSITORY}
    # With no protocol allowed, a partial clone cannot start a program to fetch what it lacks.
    variables |= {"GIT_OPTIONAL_LOCKS": "0", "GIT_ALLOW_PROTOCOL": "none"}
    return subprocess.Popen(
        ["git", "-C", folder, "-c", "core.fsmonitor=", *_LIST],
        bufsize=0,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=variables,
        start_new_session=True,
    )


def _writable(paths: list[str]) -> list[str]:
    """A name with a control character, or with bytes that are no text, could not stand in an answer."""
    if "".join(paths).isprintable():
        return paths
    return [path for path in paths if safe(path) == path and "\n" not in path]
