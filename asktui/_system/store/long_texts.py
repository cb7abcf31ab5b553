"""Results that are too long for a hook to print, and so reach the model by their path."""

import os

from asktui._system.store.folder import LIFETIME, Folder


def put_in_file(text: str, state_dir: str) -> str:
    """Gives its path. Raises OSError."""
    folder = Folder(state_dir, "results")
    folder.sweep(LIFETIME)
    name = f"{os.urandom(8).hex()}.txt"
    folder.write(name, text.encode(errors="replace"))
    return os.path.join(folder.path, name)
