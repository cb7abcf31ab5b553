"""The list of files that is open under an `@` and the word after it."""

from asktui._ui.dialog.file_search import FileSearch, Found, Listing


class FileList:
    def __init__(self, search: FileSearch, start: int, typed: str) -> None:
        """`start` is where the `@` stands in its field."""
        self.search = search
        self.start = start
        self.typed = typed
        self._query = typed.removeprefix("./")
        self._moved_to = ""  # A path, so that the cursor stays on it while more files come.
        search.seek(self._query)

    @property
    def found(self) -> Found:
        return self.search.found

    @property
    def is_shown(self) -> bool:
        return bool(self.found.paths) or self.search.listing is Listing.SLOW

    @property
    def is_settled(self) -> bool:
        """Whether a key that takes a file would take the right one, or rightly find none."""
        if self.found.query != self._query:
            return False
        return bool(self.found.paths) or (self.search.is_through and self.search.listing is Listing.WHOLE)

    @property
    def cursor(self) -> int:
        paths = self.found.paths
        return paths.index(self._moved_to) if self._moved_to in paths else 0

    def move_to(self, at: int) -> None:
        if paths := self.found.paths:
            self._moved_to = paths[max(0, min(at, len(paths) - 1))]
