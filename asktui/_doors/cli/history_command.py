"""`asktui history`."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import islice
from typing import Any

from asktui._agents.table import title_of
from asktui._doors.cli.invocation import Invocation, complain, say
from asktui._doors.cli.sources import as_typed
from asktui._model.result.result import EXIT_CODES
from asktui._model.settings import Settings
from asktui._model.text import to_json, unaccented
from asktui._system.config.loading import load_settings
from asktui._system.descriptors import STDOUT, columns_of, is_terminal
from asktui._system.environment import checkout_root, variable, variables, working_folder
from asktui._system.store import history_files as store
from asktui._system.store.folder import home
from asktui._system.store.series import remove_series
from asktui._system.terminal.device import write_all
from asktui._ui.view.history_lines import entry_lines
from asktui._ui.view.lines import Line, plain
from asktui._ui.view.theme import ASCII, UNICODE, Theme, theme_for

Entry = dict[str, Any]
_MOST_SHOWN = 50  # More entries would only scroll out of a terminal.
_UNSEARCHED = ("version", "time", "folder", "id")


def history(run: Invocation) -> int:
    settings = load_settings(run.flags)
    search = _Search(run.words, everywhere=run.all)
    try:
        found = _find(run, search, settings.state_dir)
        if run.clear:
            store.remove(settings.state_dir, search.takes)
            remove_series(settings.state_dir, search.takes_review)
    except OSError as error:
        complain(f"the history in {home()} cannot be used: {error.strerror}")
        return EXIT_CODES["error"]

    where = "" if run.all else " in this project; --all takes every project"
    if run.clear:
        dialogs = "dialog" if len(found) == 1 else "dialogs"
        say(f"Removed {len(found):,} {dialogs}{where}.\n")
        return 0
    if run.json:
        say(to_json(found) + "\n")
    elif found:
        run.interrupts.blocking(lambda: search.show(found, settings))
    else:
        nothing = "no dialog matches" if run.words else "no dialog is kept"
        remark = "" if settings.history else " The history setting is off."
        complain(f"{nothing}{where}.{remark}")
    if search.damaged:
        complain(f"entries left out, as damaged or from a newer asktui: {search.damaged:,}")
    return 0


def _find(run: Invocation, search: _Search, state_dir: str) -> list[Entry]:
    """Oldest first."""
    is_read_here = is_terminal(STDOUT) and not run.json and not run.clear
    newest_first = search.newest_first(state_dir)
    found = list(islice(newest_first, _MOST_SHOWN if is_read_here else None))
    if next(newest_first, None):
        say(f"These are the newest {_MOST_SHOWN}. For all of them, pipe this into a pager.\n\n")
    found.reverse()  # Entries of the same second keep the order in which they were written.
    return sorted(found, key=lambda entry: entry["time"])


class _Search:
    def __init__(self, words: Sequence[str], *, everywhere: bool) -> None:
        self._words = unaccented(as_typed(" ".join(words))).split()
        # The others are escaped in JSON, so a line's bytes do not hold them as they were typed.
        self._verbatim_words = [word for word in self._words if '"' not in word and "\\" not in word]
        self._is_in_project = None if everywhere else _this_project()
        self.damaged = 0

    def newest_first(self, state_dir: str) -> Iterator[Entry]:
        for line in reversed(list(store.lines(state_dir))):
            if entry := self._read(line):
                yield entry

    def takes(self, line: bytes) -> bool:
        """A search that nothing narrows takes damaged lines too."""
        if not self._words and not self._is_in_project:
            return True
        return self._read(line) is not None

    def takes_review(self, folder: str, text: str) -> bool:
        is_here = not self._is_in_project or self._is_in_project(folder)
        return is_here and _holds_all(text, self._words)

    def _read(self, line: bytes) -> Entry | None:
        """If it is wanted. Most lines are told from their bytes, and never parsed."""
        if self._verbatim_words and not _holds_all(line.decode(errors="replace"), self._verbatim_words):
            return None
        try:
            entry: Entry = json.loads(line)
            if entry["version"] != store.VERSION or not isinstance(entry["time"], str):
                raise ValueError("another version")
            folder = entry["folder"]
            if self._is_in_project and not self._is_in_project(folder):
                return None
            entry["agent"] = title_of(entry["agent"])
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            self.damaged += 1
            return None
        if self._words and not _holds_all(_texts(entry), self._words):
            return None
        return entry

    def show(self, entries: list[Entry], settings: Settings) -> None:
        theme = theme_for(settings.theme, variables(), settings.colors) if _takes_colours() else None
        columns = columns_of(STDOUT) if is_terminal(STDOUT) else 0
        glyphs = ASCII if settings.ascii else UNICODE
        blocks = []
        for entry in entries:
            try:
                when = datetime.fromisoformat(entry["time"]).astimezone().strftime("%Y-%m-%d %H:%M")
                lines = entry_lines(entry, when, glyphs, self._words, columns)
                blocks.append("".join(_painted(line, theme) for line in lines))
            except (ValueError, LookupError, TypeError, AttributeError):
                self.damaged += 1
        write_all(STDOUT, "\n".join(blocks).encode("utf-8", "replace"))


def _holds_all(text: str, words: Sequence[str]) -> bool:
    folded = unaccented(text)
    return all(word in folded for word in words)


def _takes_colours() -> bool:
    return is_terminal(STDOUT) and variable("TERM") != "dumb"


def _painted(line: Line, theme: Theme | None) -> str:
    if theme is None:
        return plain(line) + "\n"
    spans = "".join(theme.sequence(style) + text for style, text, _ in line)
    return spans + theme.sequence("") + "\n"


def _this_project() -> Callable[[str], bool]:
    """Tells whether a folder is in it. All of a git checkout is one project, and else each folder is one."""
    if root := checkout_root():
        return lambda folder: f"{folder}/".startswith(f"{root}/")
    here = working_folder()
    return lambda folder: folder == here


def _texts(value: object) -> str:
    """All that can be searched in a part of an entry."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return "\n".join(_texts(item) for name, item in value.items() if name not in _UNSEARCHED)
    if isinstance(value, list):
        return "\n".join(_texts(item) for item in value)
    return ""
