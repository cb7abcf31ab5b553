"""Changes one of the person's own files, whole or not at all, and leaves it theirs.

A file that is written in place is left cut short by a crash or a full disk. So, to change `settings.json`:

1. The new content goes to `.settings.json.XXXX` in the same folder, and is flushed to the disk.
2. That file is given the old one's owner, group, mode and attributes.
3. `settings.json` is read once more. If its agent has saved it meanwhile, ours would undo that: stop.
4. The new file is renamed over the old. A reader sees all of the one, or all of the other.

A rename would part a file from its hard links, or from an owner that step 2 may not set. Only such
a file is written in place, and its old content is put back if that fails.

Wherever a file's content is passed, None stands for no file.
"""

import errno
import os
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

_ANY_WRITE_BIT = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_ROOT = 0


class ChangedMeanwhile(OSError):
    """The file no longer holds what the change was worked out from."""

    def __init__(self, path: str) -> None:
        super().__init__(errno.EAGAIN, "another program changed it meanwhile", path)


def absolute_path(path: str) -> str:
    """With `~` expanded, and no `.` or spare slash. A `..` stays, since it may follow a symlink."""
    return str(Path(os.path.expanduser(path)).absolute())


def content_of(path: str) -> bytes | None:
    try:
        with open(path, "rb", opener=_open_without_blocking) as file:
            if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                raise OSError(errno.EINVAL, "it is not a regular file", path)
            return file.read()
    except FileNotFoundError:
        return None


def last_lines(path: str, most_bytes: int) -> list[bytes]:
    """The whole lines within that many bytes of the file's end. One may still be being written."""
    with open(path, "rb", opener=_open_without_blocking) as file:
        start = max(0, os.fstat(file.fileno()).st_size - most_bytes)
        file.seek(start)
        lines = file.read(most_bytes).split(b"\n")[:-1]
    return lines[1:] if start else lines


def shipped_files(folder: str, suffix: str) -> list[tuple[str, bytes]]:
    """The name and the content of each, from that folder of asktui's package."""
    package = Path(__file__).parent.parent
    return sorted((path.name, path.read_bytes()) for path in (package / folder).glob(f"*{suffix}"))


def real_path(path: str) -> str:
    return os.path.realpath(path)


def read_text(path: str, encoding: str = "utf-8") -> str:
    with open(path, encoding=encoding) as file:
        return file.read()


def write_text(path: str, text: str, *, append: bool = False) -> None:
    """In place, for output such as a recording, whose path may name a pipe or a device."""
    with open(path, "a" if append else "w", encoding="utf-8") as file:
        file.write(text)


def make_folder_for(path: str) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)


def require_writable(path: str) -> None:
    """Raises PermissionError if the file is read-only, or the folder in which it would be made."""
    path = os.path.realpath(path)
    if _is_read_only(path):
        raise PermissionError(errno.EACCES, "it is read-only", path)
    folder = _nearest_existing_folder(path)
    if _is_read_only(folder):
        raise PermissionError(errno.EACCES, f"the folder {folder} is read-only", path)


def write_atomically(path: str, data: bytes) -> None:
    replace_file(path, content_of(path), data)


def replace_file(path: str, before: bytes | None, after: bytes) -> None:
    """Raises ChangedMeanwhile unless the file still holds `before`."""
    path = os.path.realpath(path)  # A symlink is followed, as dotfile managers use them.
    require_writable(path)
    folder, name = os.path.split(path)
    _make_folders(folder)
    descriptor, temporary = tempfile.mkstemp(dir=folder, prefix=f".{name}.")
    try:
        with open(descriptor, "wb") as file:
            file.write(after)
            file.flush()
            os.fsync(descriptor)
            can_stand_in = _take_on_identity(descriptor, path)
        _require_unchanged(path, before)  # Last, since the write above is the slow part.
        if can_stand_in:
            os.replace(temporary, path)
        else:
            _overwrite(path, before or b"", after)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(temporary)


def delete_file(path: str, before: bytes | None) -> None:
    """Raises ChangedMeanwhile unless the file still holds `before`."""
    require_writable(path)
    _require_unchanged(path, before)
    os.unlink(path)


def is_link(path: str) -> bool:
    """Then deleting it would leave its content under another name."""
    return os.path.islink(path) or (os.path.exists(path) and os.stat(path).st_nlink > 1)


def delete_folder_if_left_empty(deleted_file: str) -> None:
    with suppress(OSError):  # It holds something else.
        os.rmdir(os.path.dirname(deleted_file))


def _open_without_blocking(path: str, flags: int) -> int:
    """So that a pipe in the file's place cannot hang the caller."""
    return os.open(path, flags | os.O_NONBLOCK)


def _is_read_only(path: str) -> bool:
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        return False
    if not mode & _ANY_WRITE_BIT:  # `access` alone would let root past.
        return True
    return not os.access(path, os.W_OK)


def _require_unchanged(path: str, before: bytes | None) -> None:
    if content_of(path) != before:
        raise ChangedMeanwhile(path)


def _nearest_existing_folder(path: str) -> str:
    folder = os.path.dirname(path)
    while not os.path.exists(folder):
        folder = os.path.dirname(folder)
    return folder


def _make_folders(folder: str) -> None:
    """Unlike `os.makedirs`, it gives each new folder to the owner of the one above."""
    if os.path.isdir(folder):
        return
    parent = os.path.dirname(folder)
    _make_folders(parent)
    with suppress(FileExistsError):
        os.mkdir(folder)
        _give_to_owner_of(parent, folder)


def _give_to_owner_of(folder: str, path_or_descriptor: str | int) -> None:
    """What root makes in a user's home is that user's, or their agent could not read it."""
    owner = os.stat(folder)
    if os.geteuid() == _ROOT and owner.st_uid != _ROOT:
        os.chown(path_or_descriptor, owner.st_uid, owner.st_gid)


def _take_on_identity(descriptor: int, path: str) -> bool:
    """Makes the open file look like the one at `path`, and tells whether it can now take that one's place."""
    try:
        old = os.stat(path)
    except FileNotFoundError:
        _give_to_owner_of(os.path.dirname(path), descriptor)
        return True
    new = os.fstat(descriptor)
    if new.st_uid != old.st_uid or new.st_gid != old.st_gid:
        try:
            os.fchown(descriptor, old.st_uid, old.st_gid)
        except OSError:
            return False
    os.fchmod(descriptor, stat.S_IMODE(old.st_mode))
    _copy_attributes(path, descriptor)
    return old.st_nlink == 1  # Any other hard link would keep the old content.


def _copy_attributes(path: str, descriptor: int) -> None:
    """As many as can be copied. Linux keeps access lists among them; Python has them nowhere else."""
    if not hasattr(os, "listxattr"):
        return
    try:
        names = os.listxattr(path)
    except OSError:
        return
    for name in names:
        with suppress(OSError):
            os.setxattr(descriptor, name, os.getxattr(path, name))


def _overwrite(path: str, before: bytes, after: bytes) -> None:
    try:
        _write_in_place(path, after)
    except BaseException:
        _write_in_place(path, before)  # Its blocks are still the file's, so this fits on a full disk.
        raise


def _write_in_place(path: str, data: bytes) -> None:
    with open(path, "r+b") as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())
