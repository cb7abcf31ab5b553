"""A change's files, or a plan's headings, as a list to go by."""

from __future__ import annotations

from bisect import bisect_right
from functools import lru_cache

from asktui._model.documents.shelf import Readable
from asktui._model.documents.source_text import Text
from asktui._model.record import Record
from asktui._model.text import unaccented

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._model.documents.change import FileChange


class Entry(Record):
    at: int
    name: str
    depth: int
    file: FileChange | None


@lru_cache(8)
def entries_of(text: Readable) -> list[Entry]:
    if not isinstance(text, Text):
        return [Entry(file.at, file.path or text.name, 0, file) for file in text.files]
    entries = []
    for at in text.headings():
        marks, _, name = text.lines[at][:400].partition(" ")
        entries.append(Entry(at, name.strip().replace("`", "").replace("**", ""), len(marks), None))
    least = min((entry.depth for entry in entries), default=0)
    return [entry.replace(depth=entry.depth - least) for entry in entries]


def index_at(entries: list[Entry], at: int) -> int:
    """That of the entry under which a line stands."""
    return max(0, bisect_right(entries, at, key=lambda entry: entry.at) - 1)


class Outline:
    def __init__(self, text: Readable, at: int) -> None:
        self._entries = entries_of(text)
        self.matches = self._entries
        self.cursor = index_at(self._entries, at)

    @property
    def chosen(self) -> Entry | None:
        return self.matches[self.cursor] if self.matches else None

    def move(self, by: int) -> None:
        self.cursor = max(0, min(self.cursor + by, len(self.matches) - 1))

    def narrow(self, query: str) -> None:
        """Names that hold every word, those with it in their last part first. Else, its letters in order."""
        words = unaccented(query).split()
        names = [(unaccented(entry.name), entry) for entry in self._entries]
        found = [(name, entry) for name, entry in names if all(word in name for word in words)]
        found.sort(key=lambda pair: not all(word in pair[0].rpartition("/")[2] for word in words))
        found = found or [(name, entry) for name, entry in names if _has_in_order(name, "".join(words))]
        self.matches = [entry for _, entry in found]
        self.cursor = 0


def _has_in_order(name: str, letters: str) -> bool:
    rest = iter(name)
    return all(letter in rest for letter in letters)
