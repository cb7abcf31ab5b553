"""The paths in what a terminal sends when files are dropped on it."""

import shlex
from urllib.parse import unquote


def readings_of(text: str) -> list[list[str]]:
    """Each way to read it as nothing but absolute paths. Only the disk can tell which was meant.

    `/a b.png` is one bare path, and `/a.png /b.png` is either one or two.
    """
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    readings = []
    for words in (lines, _as_a_shell_splits(text)):
        paths = [_path_of(word) for word in words]
        if paths and all(path.startswith(("/", "~/")) and "\0" not in path for path in paths):
            readings.append(paths)
    return readings


def _as_a_shell_splits(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError:
        return []


def _path_of(word: str) -> str:
    """An address may name a host, as `file://laptop/tmp/a.png` does."""
    if word.startswith("file://"):
        _host, slash, path = word.removeprefix("file://").partition("/")
        return unquote(slash + path, errors="surrogateescape")
    if word.startswith("file:"):
        return unquote(word.removeprefix("file:"), errors="surrogateescape")
    return word
