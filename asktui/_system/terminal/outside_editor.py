"""Hands a field's text to `$VISUAL` or `$EDITOR`."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from asktui._system.terminal.device import Terminal

# Where nano and Emacs put their whole text when they are ended.
_RESCUE_NAMES = ("{}.save", "#{}#")


class EditorFailed(Exception):
    pass


def edit_outside(text: str, terminal: Terminal, must_end: Callable[[], bool]) -> tuple[str, str]:
    """The edited text. If the dialog must end meanwhile: what was saved so far, and the file, which is kept.

    An editor like vim leaves what was not saved in a swap file, which it finds by that path.
    """
    command = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    if not command:
        raise EditorFailed("Set $VISUAL or $EDITOR to use an editor of your own.")
    path = None
    cut_short = False
    try:
        path = Path(tempfile.mkdtemp(prefix="asktui-"), "answer.md")
        path.write_text(text + "\n" if text else "", encoding="utf-8", errors="replace", newline="")
        status = _run(command, path, terminal, must_end)
        cut_short = must_end()
        if status and not cut_short:
            cause = "was not found" if status == 127 else f"failed with status {status}"
            raise EditorFailed(f"The editor, {command}, {cause}. Your text is as it was.")
        if cut_short:
            path = _rescued(path)
        text = _text_in(path)
    except OSError as error:
        if not cut_short:
            raise EditorFailed(
                f"{command} could not be used ({error.strerror}). Your text is as it was."
            ) from None
    finally:
        if path and not cut_short:
            shutil.rmtree(path.parent, ignore_errors=True)
    kept_file = str(path) if cut_short else ""
    return text, kept_file


def _rescued(path: Path) -> Path:
    """The file in which an editor that was ended has left the most."""
    for name in _RESCUE_NAMES:
        rescue = path.with_name(name.format(path.name))
        if rescue.exists():
            return rescue
    return path


def _text_in(path: Path) -> str:
    """Without the line break that an editor ends a file with."""
    data = path.read_bytes()
    text = data.decode(json.detect_encoding(data), "replace")
    return text.removesuffix("\n").removesuffix("\r")


def _run(command: str, path: Path, terminal: Terminal, must_end: Callable[[], bool]) -> int:
    # The keys that raise these signals are the editor's for now. Handlers, unlike SIG_IGN, are not inherited.
    handlers = {number: signal.signal(number, lambda *_: None) for number in (signal.SIGINT, signal.SIGQUIT)}
    try:
        # Through the shell, as git does, since the variable may hold arguments and quotes.
        editor = subprocess.Popen(
            ["/bin/sh", "-c", f'exec {command} "$1"', "sh", path],
            stdin=terminal.descriptor,
            stdout=terminal.descriptor,
            stderr=terminal.descriptor,
        )
        while not _ends_within(editor, 0.1):
            if must_end():
                editor.terminate()
                if not _ends_within(editor, 1):
                    editor.kill()
                    editor.wait()
        return editor.returncode
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _ends_within(editor: subprocess.Popen[bytes], seconds: float) -> bool:
    try:
        editor.wait(seconds)
    except subprocess.TimeoutExpired:
        return False
    return True
