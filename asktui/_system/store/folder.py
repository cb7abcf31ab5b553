"""A folder that only the user can read.

A sandboxed agent can write here too, so no link is followed, and only regular files are read.
Liveness is told by file locks, which end with their process and, unlike process ids, mean the
same inside a sandbox.
"""

import errno
import fcntl
import os
import stat
import time

LIFETIME = 24 * 3600  # Of most that waits in the state folder.
REVIEW_LIFETIME = 30 * LIFETIME  # Of comments and rounds.
TEMPORARY = "~"  # Ends the name of a file that is still being written.
_MAX_BYTES = 256 << 20  # A byte of a diff that is not UTF-8 is stored as three.
_OTHERS_WRITE = 0o022
_OTHERS_ANYTHING = 0o077
_ATTEMPTS_TO_CREATE = 5
_CAREFUL = os.O_NOFOLLOW | os.O_NONBLOCK | os.O_NOCTTY


class Lock:
    """Held until the last reference to it is dropped."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor

    def __del__(self) -> None:
        os.close(self.descriptor)

    def touch(self) -> None:
        os.utime(self.descriptor)


class Folder:
    _descriptor = -1

    def __init__(self, state_dir: str, name: str) -> None:
        """Raises OSError, whose `strerror` names the cause and the cure."""
        self.path = os.path.join(state_dir, name)
        try:
            os.makedirs(state_dir, 0o700, exist_ok=True)
            _check(state_dir, os.lstat(state_dir), forbidden=0)  # It may be a link, if that is our own.
            _check(state_dir, os.stat(state_dir), forbidden=_OTHERS_WRITE)
            os.makedirs(self.path, 0o700, exist_ok=True)
            self._descriptor = os.open(self.path, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
            _check(self.path, os.fstat(self._descriptor), forbidden=_OTHERS_ANYTHING)
        except OSError as error:
            raise OSError(error.errno, unusable(state_dir, error)) from None

    def __del__(self) -> None:
        if self._descriptor >= 0:
            os.close(self._descriptor)

    @property
    def is_gone(self) -> bool:
        """Deleted since it was opened, and perhaps made anew."""
        try:
            return not os.path.samestat(os.lstat(self.path), os.fstat(self._descriptor))
        except OSError:
            return True

    def names(self) -> list[str]:
        return os.listdir(self._descriptor)

    def age(self, name: str) -> float | None:
        """Seconds since it was written, or None if it is not there."""
        stamp = self.stamp(name)
        if stamp is None:
            return None
        return time.time() - stamp

    def stamp(self, name: str) -> float | None:
        try:
            return os.lstat(name, dir_fd=self._descriptor).st_mtime
        except FileNotFoundError:
            return None

    def size(self, name: str) -> int:
        try:
            return os.lstat(name, dir_fd=self._descriptor).st_size
        except FileNotFoundError:
            return 0

    def sweep(self, lifetime: float) -> list[str]:
        """Removes what is older, and gives the names that are left."""
        for name in self.names():
            if (self.age(name) or 0) > lifetime:
                self.remove(name)
        return self.names()

    def has(self, name: str) -> bool:
        return self.stamp(name) is not None

    def read(self, name: str) -> bytes | None:
        try:
            descriptor = self.open(name, os.O_RDONLY)
        except FileNotFoundError:
            return None
        with open(descriptor, "rb") as file:
            return file.read(min(os.fstat(descriptor).st_size, _MAX_BYTES))

    def write(self, name: str, data: bytes = b"", *, replace: bool = True) -> Lock:
        """Readers see all of it or none. Without `replace`, only the first writer escapes FileExistsError.

        The file is locked from before it has its name, for as long as the lock is kept.
        """
        temporary = f"{name}.{os.urandom(4).hex()}{TEMPORARY}"
        try:
            lock = Lock(self.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL))
            fcntl.flock(lock.descriptor, fcntl.LOCK_EX)
            with open(lock.descriptor, "wb", closefd=False) as file:
                file.write(data)
            put_in_place = os.rename if replace else os.link
            put_in_place(temporary, name, src_dir_fd=self._descriptor, dst_dir_fd=self._descriptor)
        finally:
            self.remove(temporary)
        return lock

    def link(self, name: str, to: str) -> None:
        os.link(name, to, src_dir_fd=self._descriptor, dst_dir_fd=self._descriptor)

    def rename(self, name: str, to: str) -> None:
        os.rename(name, to, src_dir_fd=self._descriptor, dst_dir_fd=self._descriptor)

    def remove(self, name: str) -> None:
        """As far as possible: what cannot be removed now is swept later."""
        try:
            os.unlink(name, dir_fd=self._descriptor)
        except OSError:
            return

    def set_stamp(self, name: str, stamp: float) -> None:
        os.utime(name, (stamp, stamp), dir_fd=self._descriptor, follow_symlinks=False)

    def open(self, name: str, flags: int) -> int:
        descriptor = self._open(name, flags, _ATTEMPTS_TO_CREATE if flags & os.O_CREAT else 1)
        if not stat.S_ISREG(os.fstat(descriptor).st_mode):
            os.close(descriptor)
            raise OSError(errno.EINVAL, f"{name} is not a regular file")
        return descriptor

    def _open(self, name: str, flags: int, attempts: int) -> int:
        """When two processes create one file at once, macOS can tell the loser that there is none."""
        try:
            return os.open(name, flags | _CAREFUL, 0o600, dir_fd=self._descriptor)
        except FileNotFoundError:
            if attempts == 1:
                raise
        return self._open(name, flags, attempts - 1)

    def open_to_lock(self, name: str) -> int:
        return self.open(name, os.O_RDWR | os.O_CREAT)

    def listen(self, name: str) -> int:
        """A new named pipe. A sandbox that refuses a socket allows one."""
        self.remove(name)
        os.mkfifo(os.path.join(self.path, name), 0o600)
        return os.open(name, os.O_RDWR | _CAREFUL, dir_fd=self._descriptor)

    def ring(self, name: str, data: bytes) -> bool:
        """Whether anyone listens on that pipe."""
        try:
            pipe = Lock(os.open(name, os.O_WRONLY | _CAREFUL, dir_fd=self._descriptor))
            if not stat.S_ISFIFO(os.fstat(pipe.descriptor).st_mode):
                return False
            os.write(pipe.descriptor, data)
        except OSError:
            return False
        return True

    def share(self, name: str) -> Lock:
        """A lock that several may hold."""
        lock = Lock(self.open_to_lock(name))
        fcntl.flock(lock.descriptor, fcntl.LOCK_SH)
        return lock

    def take(self, name: str, *, create: bool = True) -> Lock | None:
        """A lock that only one may hold, or None if another does."""
        lock = Lock(self.open_to_lock(name) if create else self.open(name, os.O_RDWR))
        if not _try_lock(lock.descriptor):
            return None
        was_removed = os.fstat(lock.descriptor).st_nlink == 0  # By its last holder, since it was opened.
        return None if was_removed else lock

    def is_held(self, name: str) -> bool:
        """Looking takes the lock for an instant, so whoever wants it must be ready to try again."""
        try:
            descriptor = self.open(name, os.O_RDWR)
        except OSError:
            return False
        try:
            return not _try_lock(descriptor)
        finally:
            os.close(descriptor)


def home() -> str:
    """For what outlasts a reboot. A sandboxed process may not be able to write here."""
    base = os.environ.get("XDG_STATE_HOME", "")
    if not os.path.isabs(base):  # The XDG specification has a relative path ignored.
        base = os.path.expanduser("~/.local/state")
    return os.path.join(base, "asktui")


def is_first_time(occasion: str) -> bool:
    """Never where that cannot be noted, or a hint would be given every time."""
    if os.path.exists(os.path.join(home(), "hints", occasion)):
        return False
    try:
        Folder(home(), "hints").write(occasion)
    except OSError:
        return False
    return True


def exists(parent: str, name: str) -> bool:
    """Opening a folder would make it."""
    return os.path.isdir(os.path.join(parent, name))


def unusable(state_dir: str, error: OSError) -> str:
    return f"the state folder {state_dir} cannot be used ({error.strerror}); mend it, or set state_dir"


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _check(path: str, status: os.stat_result, *, forbidden: int) -> None:
    if status.st_uid != os.getuid():
        raise OSError(errno.EPERM, f"{path} has another owner")
    if status.st_mode & forbidden:
        raise OSError(errno.EPERM, f"its mode lets others in: run chmod 700 {path}")


def cause_of(error: OSError) -> str:
    """In the system's own few words, without the cure that a `Folder` adds."""
    return os.strerror(error.errno or errno.EIO)
