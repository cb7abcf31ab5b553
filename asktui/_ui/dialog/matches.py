"""The options that a filter's words find, best first, and where in a label they were found."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import filterfalse

from asktui._model.answers.rows import NoMatchRow, OptionRow, Row, Rows
from asktui._model.request.request import Option
from asktui._model.text import unaccented

_LONGEST_FUZZY = 300  # Of a label. Further on, any letters would be found.
_FINELY_RANKED = 60  # A screenful or two. The rest keep a rough order, which costs far less.


class Matches(Rows):
    """First those whose label or description holds every word: as typed, and then but for accents.

    After them come the labels that hold each word's letters in order.
    """

    def __init__(self, options: Sequence[Option]) -> None:
        self._options, self._query = options, ""
        self._texts: list[str] = []
        self._labels: list[str] = []
        self._found: Sequence[int] = range(len(options))
        self._pool: Sequence[int] = self._found  # The same, in the list's order.
        self.sure = len(options)  # So many of them are not merely fuzzy.

    def __len__(self) -> int:
        return len(self._found)

    def __getitem__(self, at: int) -> Row:
        return OptionRow(self._found[at]) if self._found else NoMatchRow()

    def search(self, query: str) -> bool:
        """Whether the query differs from the last."""
        if query == self._query:
            return False
        if not self._labels:
            self._fold()
        words, texts = unaccented(query).split(), self._texts
        pool = self._pool if unaccented(query).startswith(unaccented(self._query)) else range(len(texts))
        if words and len(words[-1]) > 1:  # Most lack the newest letter, and this is the quickest test.
            newest = words[-1][-1]
            pool = [index for index in pool if newest in texts[index]]
        sure = pool
        for word in words:
            sure = [index for index in sure if word in texts[index]]
        fuzzy = self._fuzzy(words, pool, sure) if len(sure) < len(pool) else []
        self._pool = sorted([*sure, *fuzzy]) if fuzzy else sure
        if words and not (self._is_ascii and query.isascii()):
            typed = query.casefold().split()
            sure = sorted(sure, key=lambda index: not all(word in self._as_sent[index] for word in typed))
        self._query, self._found, self.sure = query, [*sure, *fuzzy], len(sure)
        return True

    def place_of_whole(self, query: str) -> int:
        """That of a label that is just the query, or else the first."""
        wanted, labels = unaccented(query), self._labels
        return (
            next((at for at, index in enumerate(self._found) if labels[index] == wanted), 0)
            if wanted in labels
            else 0
        )

    def _fold(self) -> None:
        """In one piece, which is many times as quick as line by line."""
        options = self._options
        texts = [f"{each.label}\n{each.description}" if each.description else each.label for each in options]
        whole = "\0".join([text.replace("\0", " ") for text in texts])
        self._is_ascii, self._texts = whole.isascii(), unaccented(whole).split("\0")
        self._as_sent = self._texts if self._is_ascii else whole.casefold().split("\0")
        self._labels = [text.partition("\n")[0][:_LONGEST_FUZZY] for text in self._texts]

    def _fuzzy(self, words: list[str], pool: Sequence[int], sure: Sequence[int]) -> list[int]:
        labels = self._labels
        if all(len(word) == 1 for word in words) or sum(map(len, words)) > _LONGEST_FUZZY:
            return []
        spread = dict.fromkeys(filterfalse(set(sure).__contains__, pool), 0)
        for word in words:
            # Matched from the start, and with nothing to go back to, so one pass over a label decides.
            gaps = (f"[^{re.escape(letter)}]*+({re.escape(letter)})" for letter in word)
            found = zip(
                spread, map(re.compile("".join(gaps)).match, map(labels.__getitem__, spread)), strict=True
            )
            spread = {index: spread[index] + match.end() - match.start(1) for index, match in found if match}
        rough, finely = sorted(spread, key=spread.__getitem__), max(0, _FINELY_RANKED - len(sure))
        best = sorted(
            rough[:finely], key=lambda index: (_cost(labels[index], words), len(labels[index]), index)
        )
        return [*best, *rough[finely:]]


def marked(label: str, query: str) -> list[tuple[int, int]]:
    """Where each run starts and ends that the query found in a label, from the left."""
    label = label[: 4 * _LONGEST_FUZZY]
    folded = unaccented(label)
    places = {place for word in unaccented(query).split() for place in _places(folded, word)}
    if not label.isascii():
        origins = [at for at, character in enumerate(label) for _ in unaccented(character)]
        places = {origins[place] for place in places}
    starts, lasts = (sorted(at for at in places if at + step not in places) for step in (-1, 1))
    return [(start, last + 1) for start, last in zip(starts, lasts, strict=True)]


def _cost(label: str, words: list[str]) -> float:
    return sum(_scatter(label, _places(label, word)) for word in words)


def _places(label: str, word: str) -> Sequence[int]:
    """Where its letters are: together if they can be, and else as well placed as a few tries can find."""
    if (start := label.find(word)) >= 0:
        return range(start, start + len(word))
    starts = [at for at, letter in enumerate(label) if letter == word[0]]
    tries = (
        _from(label, word, at, leaps=leaps)
        for at in dict.fromkeys([*starts[:3], *starts[-3:]])
        for leaps in (False, True)
    )
    return min(filter(None, tries), key=lambda places: _scatter(label, places), default=())


def _from(label: str, word: str, start: int, *, leaps: bool) -> list[int]:
    """With `leaps`, a letter that does not follow at once is looked for at the start of a word first."""
    places = [start]
    for letter in word[1:]:
        at = leap = label.find(letter, places[-1] + 1)
        if at < 0:
            return []
        while leaps and at > places[-1] + 1 and leap >= 0 and not _starts_word(label, leap):
            leap = label.find(letter, leap + 1)
        places.append(max(at, leap))
    return places


def _scatter(label: str, places: Sequence[int]) -> float:
    """People type the starts of words, so a run costs less where it begins one."""
    runs = [at for before, at in zip([-2, *places], places, strict=False) if at != before + 1]
    return (
        sum(1 if _starts_word(label, at) else 3 for at in runs) + (places[-1] - places[0]) / 100
        if places
        else 0
    )


def _starts_word(label: str, at: int) -> bool:
    return at == 0 or not label[at - 1].isalnum()
