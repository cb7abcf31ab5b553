"""The project's files that a query finds, best first.

For the query `pri`, the order is:

    src/pricing.py        Its name starts so.
    src/reprint.py        Its name holds it.
    private/keys.md       Its path holds it.
    src/pay_rate_index.py Each letter starts a word of its name, or follows the last.
    pay/rates/index.py    The same, in its path.
    src/parsing.py        It holds the letters in order. The closer they are, the better.

Of equals, the shorter path is first. A search goes a batch at a time, so that no key waits for it. Until it
is through, `found` is what the last one gave.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum
from functools import cached_property

from asktui._model.record import Record
from asktui._model.text import unaccented

_KEPT = 200  # Nobody scrolls further. They type another letter.
_BATCH = 400
_STARTS_NAME, _IN_NAME, _IN_PATH, _INITIALS_OF_NAME, _INITIALS_OF_PATH, _SCATTERED = range(6)

_Ranked = tuple[int, int, str]  # How it was found, its length, and the path.


class Listing(Enum):
    UNDER_WAY = "more files may come"
    SLOW = "the same, and it has taken long enough to say so"
    WHOLE = "all have come"


class Found(Record):
    query: str | None = None
    paths: Sequence[str] = ()  # The best.
    count: int = 0
    among: int = 0


class FileSearch:
    def __init__(self) -> None:
        self.listing = Listing.UNDER_WAY
        self.found = Found()
        self._batches: list[_Batch] = []
        self._query = _Query("")
        self._searched = 0  # So many batches.
        self._best: list[_Ranked] = []
        self._count = 0

    def add(self, paths: Sequence[str]) -> None:
        self._batches += [_Batch(paths[at : at + _BATCH]) for at in range(0, len(paths), _BATCH)]

    def seek(self, query: str) -> None:
        if query != self._query.typed:
            self._query = _Query(query)
            self._searched = 0
            self._best = []
            self._count = 0

    @property
    def is_through(self) -> bool:
        """With the files that have come so far."""
        return self._searched == len(self._batches) and self.found.query == self._query.typed

    def step(self) -> None:
        if self._searched < len(self._batches):
            self._search(self._batches[self._searched])
            self._searched += 1
        if self._searched == len(self._batches):
            paths = [path for _, _, path in self._best]
            among = sum(len(batch.paths) for batch in self._batches)
            self.found = Found(self._query.typed, paths, self._count, among)

    def _search(self, batch: _Batch) -> None:
        query = self._query
        matches = batch.matches(query)
        self._count += len(matches)
        worst = self._best[-1][0] if len(self._best) == _KEPT else _SCATTERED
        if worst <= _IN_PATH:  # Most matches can no longer get in, and are not worth ranking.
            matches = [match for match in matches if query.letters in match[0]]
        ranked = [(query.rank(folded), len(path), path) for folded, path in matches]
        self._best = sorted(self._best + ranked)[:_KEPT]


class _Batch:
    """A query that grows searches only what the last one found."""

    def __init__(self, paths: Sequence[str]) -> None:
        self.paths = paths
        self._last_letters = ""
        self._last_matches: list[tuple[str, str]] = []

    @cached_property
    def _all(self) -> list[tuple[str, str]]:
        folded = unaccented("\0".join(self.paths)).split("\0")
        return list(zip(folded, self.paths, strict=True))

    def matches(self, query: _Query) -> list[tuple[str, str]]:
        """Each path as it is compared, and as it is."""
        has_grown = self._last_letters and query.letters.startswith(self._last_letters)
        pool = self._last_matches if has_grown else self._all
        in_order = query.in_order.match
        self._last_letters = query.letters
        self._last_matches = [each for each in pool if in_order(each[0])]
        return self._last_matches


class _Query:
    """No pattern here has anything to go back to, so one pass decides, whatever a file is called."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.letters = unaccented(typed)

    @cached_property
    def in_order(self) -> re.Pattern[str]:
        return re.compile("".join(f"[^{letter}]*+({letter})" for letter in map(re.escape, self.letters)))

    @cached_property
    def _initials(self) -> re.Pattern[str]:
        steps = []
        for letter in self.letters:
            word_start = r"(?<![^\W_])" if letter.isalnum() else ""
            steps.append(f"(?>{re.escape(letter)}|.*?{word_start}{re.escape(letter)})")
        return re.compile("".join(steps))

    def rank(self, path: str) -> int:
        letters = self.letters
        if not letters:  # The top of the project comes first, and what is hidden after the rest.
            return 2 * path.count("/") + path.startswith(".")
        name_at = path.rfind("/") + 1
        if path.startswith(letters, name_at):
            return _STARTS_NAME
        if letters in path:
            return _IN_NAME if path.rfind(letters) >= name_at else _IN_PATH
        if self._initials.match(path):
            return _INITIALS_OF_NAME if self._initials.match(path, name_at) else _INITIALS_OF_PATH
        found = self.in_order.match(path, name_at) or self.in_order.match(path)
        assert found
        return _SCATTERED + found.end() - found.start(1)
