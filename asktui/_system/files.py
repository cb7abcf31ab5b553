"""Changes one of the person's own files, whole or not at all, and leaves it theirs."""

import errno
import os
import stat
import tempfile
from contextlib import suppress


class ChangedMeanwhile(OSError):
    """The file no longer holds what the change was worked out from."""

    def __init__(self, path: str) -> None:
        super().__init__(errno.EAGAIN, "another program changed it meanwhile", path)


def content_of(path: str) -> bytes | None:
    """None stands for no file, here and below."""
    try:
        # Opened without blocking, so that a pipe in its place cannot hang the caller.
        with open(path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK)) as file:
            if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                raise OSError(errno.EINVAL, "it is not a regular file", path)
            return file.read()
    except FileNotFoundError:
        return None


def require_writable(path: str) -> None:
    """A rename would get past a read-only file, and root past anything, so the mode is read as well."""
    path = os.path.realpath(path)
    folder = _nearest_folder(path)
    for place, name in ((path, "it"), (folder, f"the folder {folder}")):
        with suppress(FileNotFoundError):
            if not (os.stat(place).st_mode & 0o222 and os.access(place, os.W_OK)):
                raise PermissionError(errno.EACCES, f"{name} is read-only", path)


def write_atomically(path: str, data: bytes) -> None:
    replace_file(path, content_of(path), data)


def replace_file(path: str, before: bytes | None, after: bytes) -> None:
    """A symlink is followed, as dotfile managers use them."""
    path = os.path.realpath(path)
    require_writable(path)
    folder, name = os.path.split(path)
    _make_folders(folder)
    descriptor, temporary = tempfile.mkstemp(dir=folder, prefix=f".{name}.")
    try:
        with open(descriptor, "wb") as file:
            file.write(after)
            file.flush()
            os.fsync(descriptor)
            stands_in = _take_on_identity(descriptor, path)
        _require_unchanged(path, before)  # Last, since the write above is the slow part.
        if stands_in:
            os.replace(temporary, path)
        else:
            _overwrite(path, before or b"", after)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(temporary)


def delete_file(path: str, before: bytes | None) -> None:
    require_writable(path)
    _require_unchanged(path, before)
    os.unlink(path)


def _require_unchanged(path: str, before: bytes | None) -> None:
    if content_of(path) != before:
        raise ChangedMeanwhile(path)


def _nearest_folder(path: str) -> str:
    folder = os.path.dirname(path)
    return folder if os.path.exists(folder) else _nearest_folder(folder)


def _make_folders(folder: str) -> None:
    if not os.path.isdir(folder):
        parent = os.path.dirname(folder)
        _make_folders(parent)
        with suppress(FileExistsError):
            os.mkdir(folder)
            _give_to_owner_of(parent, folder)


def _give_to_owner_of(folder: str, new: str | int) -> None:
    """What root makes in a user's home is that user's, or their agent could not read it."""
    owner = os.stat(folder)
    if os.geteuid() == 0 and owner.st_uid != 0:
        os.chown(new, owner.st_uid, owner.st_gid)


def _take_on_identity(descriptor: int, path: str) -> bool:
    """Whether the new file can stand in for the old one: its owner, group, mode, attributes and links."""
    try:
        old = os.stat(path)
    except FileNotFoundError:
        _give_to_owner_of(os.path.dirname(path), descriptor)
        return True
    new = os.fstat(descriptor)
    if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
        try:
            os.fchown(descriptor, old.st_uid, old.st_gid)
        except OSError:
            return False
    os.fchmod(descriptor, stat.S_IMODE(old.st_mode))
    if hasattr(os, "listxattr"):  # Linux keeps access lists there.
        with suppress(OSError):
            for name in os.listxattr(path):
                with suppress(OSError):
                    os.setxattr(descriptor, name, os.getxattr(path, name))
    return old.st_nlink == 1


def _overwrite(path: str, before: bytes, after: bytes) -> None:
    def fill(data: bytes) -> None:
        with open(path, "r+b") as file:
            file.write(data)
            file.truncate()
            os.fsync(file.fileno())

    try:
        fill(after)
    except BaseException:
        fill(before)  # Its blocks are still the file's, so this fits on a full disk.
        raise
