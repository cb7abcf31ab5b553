"""Files of a work tree that asktui reads itself, since git shows no untracked file until it is added."""

import os
import stat

from asktui._model.documents.diff_paths import GIT_HEADER, quoted

LARGEST_FILE = 8 << 20
_SNIFFED = 8000  # To git, a file is binary if these first bytes hold a NUL.


def is_binary(top: str, path: str) -> bool:
    try:
        return b"\0" in _start_of(os.path.join(top, path), _SNIFFED)
    except OSError:
        return False


def _start_of(place: str, size: int) -> bytes:
    """It follows no link, and waits for no pipe."""
    with open(os.open(place, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
        return file.read(size) or b""


def too_large_remark(size: int) -> str:
    return f"Not shown: too large to show ({size / (1 << 20):,.0f} MiB)\n"


def as_added(top: str, path: str) -> str:
    """An untracked file, as git would show it once added. A link is not followed."""
    if path.endswith("/"):
        return _new_file(path[:-1], "160000") + "Not shown: a repository of its own, which is not shown\n"
    place = os.path.join(top, path)
    try:
        status = os.lstat(place)
        if stat.S_ISLNK(status.st_mode):
            return _with_content(path, "120000", os.fsencode(os.readlink(place)))
        mode = "100755" if status.st_mode & stat.S_IXUSR else "100644"
        if status.st_size > LARGEST_FILE:
            return _new_file(path, mode) + too_large_remark(status.st_size)
        data = _start_of(place, LARGEST_FILE)
    except OSError as error:
        return _new_file(path, "100644") + f"Not shown: cannot be read ({error.strerror})\n"
    return _with_content(path, mode, data)


def _with_content(path: str, mode: str, data: bytes) -> str:
    """In git's very words, so that `git add` between two rounds makes it no other change."""
    import hashlib

    blob = hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()
    header = f"{_new_file(path, mode)}index {'0' * len(blob)}..{blob}\n"
    if b"\0" in data[:_SNIFFED]:
        return f"{header}Binary files /dev/null and {quoted(f'b/{path}')} differ\n"
    return header + _all_added(path, data.decode(errors="surrogateescape"))


def _new_file(path: str, mode: str) -> str:
    return f"{GIT_HEADER}{quoted(f'a/{path}')} {quoted(f'b/{path}')}\nnew file mode {mode}\n"


def _all_added(path: str, content: str) -> str:
    if not content:
        return ""
    lines = content.removesuffix("\n").split("\n")
    ending = "" if content.endswith("\n") else "\\ No newline at end of file\n"
    body = "".join([f"+{line}\n" for line in lines])
    name = quoted(f"b/{path}") + ("\t" if " " in path else "")
    count = "" if len(lines) == 1 else f",{len(lines)}"
    return f"--- /dev/null\n+++ {name}\n@@ -0,0 +1{count} @@\n{body}{ending}"
