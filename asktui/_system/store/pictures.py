"""Private copies of the pictures that were attached.

One lasts for a day from its result, and for as long as a draft has its mark.
"""

from __future__ import annotations

import os
from contextlib import suppress

from asktui._system.store.folder import LIFETIME, exists, home
from asktui._system.store.lasting import LastingFolder

_FOLDER = "attachments"


def any_kept(state_dir: str) -> bool:
    return exists(state_dir, _FOLDER) or exists(home(), _FOLDER)


def keep(state_dir: str, name: str, data: bytes) -> None:
    """Raises OSError."""
    LastingFolder(state_dir, _FOLDER).write(name, data)


def read(state_dir: str, path: str) -> bytes | None:
    """A stored result may name any file, so only the folder's own are read."""
    try:
        return LastingFolder(state_dir, _FOLDER).read(os.path.basename(path))
    except (OSError, ValueError):
        return None


def hand_out(state_dir: str, name: str) -> str | None:
    """Its path, if it is still there. Its day starts now."""
    try:
        folder = LastingFolder(state_dir, _FOLDER)
        data = folder.read(name)
    except OSError:
        return None
    if data is None:
        return None
    with suppress(OSError):  # On a full disk it keeps the time that it has left.
        folder.write(name, data)
    return os.path.join(folder.path, name)


def sweep_pictures(state_dir: str) -> None:
    if not any_kept(state_dir):
        return
    with suppress(OSError):
        folder = LastingFolder(state_dir, _FOLDER)
        old = [name for name in folder.names() if (folder.age(name) or 0) > LIFETIME]
        drafts = _drafts(state_dir) if old else []
        for name in old:
            if not any(os.fsencode(name) in draft for draft in drafts):
                folder.remove(name)


def _drafts(state_dir: str) -> list[bytes]:
    folder = LastingFolder(state_dir, "drafts")
    return [folder.read(name) or b"" for name in folder.names()]
