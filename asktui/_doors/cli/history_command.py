"""`asktui history`."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from asktui._agents.table import title_of
from asktui._doors.cli.invocation import Invocation, complain, say
from asktui._doors.cli.sources import as_typed
from asktui._model.result.result import EXIT_CODES
from asktui._model.result.result_text import to_json
from asktui._model.settings import Settings
from asktui._model.text import unaccented
from asktui._system.config.loading import load_settings
from asktui._system.store import history_files as store
from asktui._system.store.folder import home
from asktui._system.terminal.device import write_all
from asktui._ui.view.history_lines import entry_lines
from asktui._ui.view.lines import Line, plain
from asktui._ui.view.theme import ASCII, UNICODE, Theme, theme_for

Entry = dict[str, Any]
_MOST_SHOWN = 50  # More entries would only scroll out of a terminal.
_UNSEARCHED = ("version", "time", "folder", "id")


def history(run: Invocation) -> int:
    settings, search = load_settings(run.flags), _Search(run.words, everywhere=run.all)
    try:
        newest_first = filter(None, map(search.read, reversed([*store.lines(settings.state_dir)])))
        is_read_here = os.isatty(1) and not (run.json or run.clear)
        found = [*islice(newest_first, _MOST_SHOWN if is_read_here else None)][::-1]
        if next(newest_first, None):
            say(f"These are the newest {_MOST_SHOWN}. For all of them, pipe this into a pager.\n\n")
        if run.clear:
            store.remove(settings.state_dir, lambda line: search.takes_all or bool(search.read(line)))
    except OSError as error:
        complain(f"the history in {home()} cannot be used: {error.strerror}")
        return EXIT_CODES["error"]
    found.sort(key=lambda entry: entry["time"])
    where = "" if run.all else " in this project; --all takes every project"
    if run.clear:
        say(f"Removed {len(found):,} dialog{'s' * (len(found) != 1)}{where}.\n")
    elif run.json:
        say(to_json(found) + "\n")
    elif found:
        run.interrupts.blocking(lambda: search.show(found, settings))
    else:
        off = " The history setting is off." * (not settings.history)
        complain(f"no dialog{' matches' if run.words else ' is kept'}{where}.{off}")
    if search.damaged and not run.clear:
        complain(f"entries left out, as damaged or from a newer asktui: {search.damaged:,}")
    return 0


class _Search:
    def __init__(self, words: Sequence[str], *, everywhere: bool) -> None:
        self._words = unaccented(as_typed(" ".join(words))).split()
        self._is_here = (lambda _: True) if everywhere else _this_project()
        self.takes_all, self.damaged = everywhere and not self._words, 0

    def read(self, line: bytes) -> Entry | None:
        """If it is wanted. Most lines are told from their bytes, and never parsed."""
        if self._words:
            text = unaccented(line.decode(errors="replace"))
            if not all(word in text for word in self._words if '"' not in word and "\\" not in word):
                return None
        try:
            entry: Entry = json.loads(line)
            if entry["version"] != store.VERSION or not isinstance(entry["time"], str):
                raise ValueError("another version")
            if not self._is_here(entry["folder"]):
                return None
            entry["agent"] = title_of(entry["agent"])
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            self.damaged += 1
            return None
        text = unaccented(_texts(entry)) if self._words else ""
        return entry if all(word in text for word in self._words) else None

    def show(self, entries: list[Entry], settings: Settings) -> None:
        theme = theme_for(settings.theme, os.environ, settings.colors) if _takes_colours() else None
        columns = os.get_terminal_size(1).columns if os.isatty(1) else 0
        blocks = []
        for entry in entries:
            try:
                lines = entry_lines(entry, ASCII if settings.ascii else UNICODE, self._words, columns)
                blocks.append("".join(_painted(line, theme) for line in lines))
            except (ValueError, LookupError, TypeError, AttributeError):
                self.damaged += 1
        write_all(1, "\n".join(blocks).encode("utf-8", "replace"))


def _takes_colours() -> bool:
    return os.isatty(1) and os.environ.get("TERM") != "dumb"


def _painted(line: Line, theme: Theme | None) -> str:
    if theme is None:
        return plain(line) + "\n"
    return "".join(theme.sequence(style) + text for style, text, _ in line) + theme.sequence("") + "\n"


def _this_project() -> Callable[[str], bool]:
    """All of a git checkout is one project. Elsewhere each folder is its own."""
    here = root = os.getcwd()
    while not os.path.exists(os.path.join(root, ".git")):
        if root == os.path.dirname(root):
            return lambda folder: folder == here
        root = os.path.dirname(root)
    return lambda folder: f"{folder}/".startswith(f"{root}/")


def _texts(value: object) -> str:
    if isinstance(value, dict):
        value = [item for name, item in value.items() if name not in _UNSEARCHED]
    if isinstance(value, list):
        return "\n".join(map(_texts, value))
    return value if isinstance(value, str) else ""
