"""The project's files that a query finds, best first.

For the query `pri`, the order is:

    src/pricing.py          Its name starts so.
    src/reprint.py          Its name holds it.
    private/keys.md         Its path holds it.
    src/pay_rate_index.py   Each letter starts a word of its name, or follows the last.
    src/paris.py            Its name holds the letters, with few between them.
    pay/rates/index.py      Each letter starts a word of its path, or follows the last.
    src/parsing.py          It holds the letters in order. The closer they are, the better.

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
_STARTS_NAME, _IN_NAME, _IN_PATH, _INITIALS_OF_NAME, _CLOSE_IN_NAME, _INITIALS_OF_PATH, _SCATTERED = range(7)

_Ranked = tuple[int, int, str]  # The path, after what it is sorted by.
_WORST: _Ranked = (1 << 30, 0, "")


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
        matches = batch.matches(self._query)
        self._count += len(matches)
        worst = self._best[-1] if len(self._best) == _KEPT else _WORST
        ranked = self._query.ranked(batch, matches, worst)
        if better := [each for each in ranked if each < worst]:
            self._best = sorted(self._best + better)[:_KEPT]


class _Batch:
    """A query that grows searches only what the last one found."""

    def __init__(self, paths: Sequence[str]) -> None:
        self.paths = paths
        self._last_letters = ""
        self._last_matches: Sequence[int] = range(len(paths))

    @cached_property
    def folded(self) -> list[str]:
        """The paths as they are compared."""
        return unaccented("\0".join(self.paths)).split("\0")

    @cached_property
    def names(self) -> list[str]:
        return [path.rpartition("/")[2] for path in self.folded]

    def matches(self, query: _Query) -> Sequence[int]:
        letters = query.letters
        pool = self._last_matches if letters.startswith(self._last_letters) else range(len(self.paths))
        if letters:  # Many lack the newest letter, and this is the quickest test.
            folded = self.folded
            newest = letters[-1]
            pool = [at for at in pool if newest in folded[at]]
        if len(letters) > 1:
            in_order = query.in_order.match
            pool = [at for at in pool if in_order(folded[at])]
        self._last_letters = letters
        self._last_matches = pool
        return pool


class _Query:
    """No pattern here has anything to go back to, so one pass decides, whatever a file is called."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.letters = unaccented(typed)

    @cached_property
    def in_order(self) -> re.Pattern[str]:
        """For `ab` it is `[^a]*+(a)[^b]*+b`."""
        first, *others = map(re.escape, self.letters)
        return re.compile(f"[^{first}]*+({first})" + "".join(f"[^{each}]*+{each}" for each in others))

    @cached_property
    def _initials(self) -> re.Pattern[str]:
        steps = []
        for letter in self.letters:
            word_start = r"(?<![^\W_])" if letter.isalnum() else ""
            steps.append(f"(?>{re.escape(letter)}|.*?{word_start}{re.escape(letter)})")
        return re.compile("".join(steps))

    def ranked(self, batch: _Batch, matches: Sequence[int], worst: _Ranked) -> list[_Ranked]:
        """Ranking is the slow part, so it leaves out what plainly cannot beat the worst that is kept."""
        paths = batch.paths
        letters = self.letters
        worst_rank, worst_length, _ = worst
        if not letters:  # The top of the project comes first, and what is hidden after the rest of its depth.
            shallow = [path for path in paths if path.count("/") <= worst_rank]
            return [(path.count("/"), int(path[0] == "."), path) for path in shallow]

        folded = batch.folded
        if worst_rank == _STARTS_NAME:
            matches = [at for at in matches if len(paths[at]) <= worst_length]
        elif worst_rank <= _IN_PATH:
            matches = [at for at in matches if letters in folded[at]]
        elif worst_rank <= _CLOSE_IN_NAME:
            names = batch.names
            in_order = self.in_order.match
            matches = [at for at in matches if in_order(names[at]) or letters in folded[at]]
        return [(self._rank(folded[at]), len(paths[at]), paths[at]) for at in matches]

    def _rank(self, path: str) -> int:
        letters = self.letters
        name_at = path.rfind("/") + 1
        if path.startswith(letters, name_at):
            return _STARTS_NAME
        if letters in path:
            return _IN_NAME if path.rfind(letters) >= name_at else _IN_PATH
        in_name = self.in_order.match(path, name_at)
        if in_name and self._initials.match(path, name_at):
            return _INITIALS_OF_NAME
        if in_name and _spread(in_name) <= 1.5 * len(letters):
            return _CLOSE_IN_NAME
        if self._initials.match(path):
            return _INITIALS_OF_PATH
        found = in_name or self.in_order.match(path)
        assert found
        return _SCATTERED + _spread(found)


def _spread(letters: re.Match[str]) -> int:
    return letters.end() - letters.start(1)
