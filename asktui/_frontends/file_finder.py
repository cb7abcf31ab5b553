"""Lists and searches the caller's files for the list under an `@`, in the pauses between keys."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic

from asktui._model.keys import Event, Key
from asktui._ui.dialog.dialog import Dialog
from asktui._ui.dialog.file_search import FileSearch, Listing
from asktui._ui.modes.pointing import STEPS, TAKES_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._system.file_listing import FileListing

# All in seconds.
_SLICE = 0.001
_POLL = 0.01
_BETWEEN_FRAMES = 0.05  # While files are still coming.
_SLOW_AFTER = 0.25
_PATIENCE = 2.0


class FileFinder:
    def __init__(self, dialog: Dialog, folder: str) -> None:
        self._dialog = dialog
        self._folder = folder
        self._search = dialog.files = FileSearch()
        self._listing: FileListing | None = None
        self._began_at = 0.0
        self._taken_at = 0.0
        keys = [key for action in (*TAKES_FILE, *STEPS) for key in dialog.keymap.keys(action)]
        self._keys_of_list = {Key(key.rpartition(" ")[2]) for key in keys}

    def work(self, redraw: Callable[[], None]) -> float | None:
        """A moment's worth. Returns the seconds until there is more to do, if there will be any."""
        if self._dialog.stack[-1].file_list is None:
            return None
        search = self._search
        before = (search.found, search.listing)
        now = monotonic()
        if search.is_through and (not search.found.paths or now - self._taken_at > _BETWEEN_FRAMES):
            self._take_files(0)
        while not search.is_through and monotonic() - now < _SLICE:
            search.step()
        if (search.found, search.listing) != before:
            redraw()
        if not search.is_through:
            return 0
        return None if search.listing is Listing.WHOLE else _POLL

    def prepare_for(self, event: Event) -> None:
        """A Tab that is typed ahead of the search takes what a later one would, and Enter sends no less."""
        listed = self._dialog.stack[-1].file_list
        if listed is None or event not in self._keys_of_list:
            return
        deadline = monotonic() + _PATIENCE
        while not listed.is_settled and monotonic() < deadline:
            self._take_files(_POLL)
            while not self._search.is_through:
                self._search.step()

    def close(self) -> None:
        if self._listing:
            self._listing.close()

    def _take_files(self, seconds: float) -> None:
        search = self._search
        if search.listing is Listing.WHOLE:
            return
        if self._listing is None:
            from asktui._system.file_listing import FileListing

            self._listing = FileListing(self._folder)
            self._began_at = monotonic()
        while paths := self._listing.take(seconds):
            search.add(paths)
        self._taken_at = monotonic()
        if self._listing.is_whole:
            search.listing = Listing.WHOLE
        elif self._taken_at - self._began_at > _SLOW_AFTER:
            search.listing = Listing.SLOW
