"""Where a picture comes from: a file, or the clipboard of the machine that shows the dialog."""

from __future__ import annotations

import os
import subprocess
import sys

from asktui._model.picture import MOST_BYTES, NotAttached
from asktui._system.programs import find_program

_PATIENCE = 4
_FILES = "text/uri-list"
_TYPES = ("image/png", "image/jpeg", _FILES)
# By the variable that tells of its display. The type that is wanted goes at the end.
_READERS = {
    "WAYLAND_DISPLAY": ("wl-paste", "--no-newline", "--type"),
    "DISPLAY": ("xclip", "-selection", "clipboard", "-out", "-target"),
}
# A file that was copied in the Finder comes first, since as a picture it is only its icon.
_APPLESCRIPT = """
if (clipboard info for «class furl») is not {} then return POSIX path of (the clipboard as «class furl»)
return the clipboard as «class PNGf»
"""
_NO_PICTURE = "The clipboard holds no picture"


def is_file(path: str) -> bool:
    return os.path.isfile(os.path.expanduser(path))


def read_picture(path: str) -> bytes:
    """Enough of it to tell that it is too large. Raises OSError."""
    with open(os.path.expanduser(path), "rb") as file:
        return file.read(MOST_BYTES + 1)


def read_clipboard() -> bytes | str:
    """A picture, or the files that were copied, as a drop would name them. Raises NotAttached."""
    if sys.platform == "darwin":
        return _from_macos()
    installed = [display for display, command in _READERS.items() if find_program(command[0])]
    if not installed:
        raise NotAttached("The clipboard cannot be read without wl-paste or xclip")
    at_hand = [display for display in installed if os.environ.get(display)]
    for display in at_hand or installed:
        for kind in _TYPES:
            if output := _output_of(*_READERS[display], kind):
                return os.fsdecode(output) if kind == _FILES else output
    if at_hand:
        raise NotAttached(_NO_PICTURE)
    for display, command in _READERS.items():
        if os.environ.get(display):
            raise NotAttached(f"The clipboard cannot be read without {command[0]}")
    raise NotAttached("The clipboard cannot be reached from this terminal")


def _from_macos() -> bytes | str:
    """osascript prints a picture as `«data PNGf89504E47…»`."""
    output = _output_of("osascript", "-e", _APPLESCRIPT).strip()
    if output.startswith(b"/"):
        return os.fsdecode(output)
    _, is_picture, digits = output.decode("ascii", "ignore").partition("data PNGf")
    if not is_picture:
        raise NotAttached(_NO_PICTURE)
    return bytes.fromhex(digits)


def _output_of(*command: str) -> bytes:
    """Empty if it fails, as each does when the clipboard has no such type."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE)
    except OSError as error:
        raise NotAttached(f"{command[0]} cannot be run ({error.strerror})") from None
    except subprocess.TimeoutExpired:
        raise NotAttached(f"{command[0]} does not answer") from None
    return b"" if done.returncode else done.stdout
