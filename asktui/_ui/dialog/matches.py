"""The options that a filter's words find, best first, and where in a label they were found.

For the query `rs`, the order is:

    users.py          It holds the word, so it is sure. Sure options keep the list's order.
    release-script    It holds the letters in order, so it is fuzzy. Both start a word: 1 + 1.
    reuse             Fuzzy, and its `s` is in mid-word: 1 + 3.

This runs on each key, over as many as 10,000 options. So a query that grows searches only what the last one
found, and only the fuzzy options that will be on the first screens are ranked with care.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import filterfalse

from asktui._model.answers.rows import NoMatchRow, OptionRow, Row, Rows
from asktui._model.request.request import Option
from asktui._model.text import unaccented

_LONGEST_FUZZY = 300  # Of a label. Further on, any letters would be found.
_FINELY_RANKED = 60  # A screenful or two. The rest keep a rough order, which costs far less.
_RUN_AT_WORD_START = 1  # What a run of found letters costs. People type the starts of words.
_RUN_IN_MID_WORD = 3


class Matches(Rows):
    """First those whose label or description holds every word: as typed, and then but for accents.

    After them come the labels that hold each word's letters in order.
    """

    def __init__(self, options: Sequence[Option]) -> None:
        self._options = options
        self._query = ""
        # These are filled by the first search, with one text for each option.
        self._texts: list[str] = []  # Its label and description, in one case and with no accents.
        self._accented: list[str] = []  # The same with their accents.
        self._labels: list[str] = []  # The start of its label, with no accents.
        self._is_ascii = True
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
        words = unaccented(query).split()
        pool = self._candidates(query, words)
        texts = self._texts
        sure = pool
        for word in words:
            sure = [index for index in sure if word in texts[index]]
        fuzzy = self._fuzzy(words, pool, sure) if len(sure) < len(pool) else []
        self._pool = sorted([*sure, *fuzzy]) if fuzzy else sure
        if words and not (self._is_ascii and query.isascii()):
            sure = self._as_typed_first(sure, query)
        self._query = query
        self._found = [*sure, *fuzzy]
        self.sure = len(sure)
        return True

    def place_of_whole(self, query: str) -> int:
        """That of a label that is just the query, or else the first."""
        wanted = unaccented(query)
        if wanted not in self._labels:  # Far quicker than the loop, and mostly so.
            return 0
        for at, index in enumerate(self._found):
            if self._labels[index] == wanted:
                return at
        return 0

    def _fold(self) -> None:
        """In one piece, which is many times as quick as line by line."""
        options = self._options
        if not options:  # An empty piece would split into one text.
            return
        texts = [f"{each.label}\n{each.description}" if each.description else each.label for each in options]
        whole = "\0".join([text.replace("\0", " ") for text in texts])
        self._is_ascii = whole.isascii()
        self._texts = unaccented(whole).split("\0")
        self._accented = self._texts if self._is_ascii else whole.casefold().split("\0")
        self._labels = [text.partition("\n")[0][:_LONGEST_FUZZY] for text in self._texts]

    def _candidates(self, query: str, words: list[str]) -> Sequence[int]:
        """The options that the query could find, in the list's order."""
        texts = self._texts
        has_grown = unaccented(query).startswith(unaccented(self._query))
        pool = self._pool if has_grown else range(len(texts))
        if not words or len(words[-1]) == 1:
            return pool
        newest = words[-1][-1]  # Most lack the newest letter, and this is the quickest test.
        return [index for index in pool if newest in texts[index]]

    def _as_typed_first(self, sure: Sequence[int], query: str) -> list[int]:
        words = query.casefold().split()

        def differs_in_accents(index: int) -> bool:
            return not all(word in self._accented[index] for word in words)

        return sorted(sure, key=differs_in_accents)

    def _fuzzy(self, words: list[str], pool: Sequence[int], sure: Sequence[int]) -> list[int]:
        if all(len(word) == 1 for word in words) or sum(map(len, words)) > _LONGEST_FUZZY:
            return []
        spreads = self._spreads(words, filterfalse(set(sure).__contains__, pool))
        rough = sorted(spreads, key=spreads.__getitem__)
        finely = max(0, _FINELY_RANKED - len(sure))

        def fine_rank(index: int) -> tuple[float, int, int]:
            label = self._labels[index]
            cost = sum(_cost(label, _places(label, word)) for word in words)
            return cost, len(label), index

        return [*sorted(rough[:finely], key=fine_rank), *rough[finely:]]

    def _spreads(self, words: list[str], indexes: Iterable[int]) -> dict[int, int]:
        """For each label that holds every word's letters in order, over how many characters they lie."""
        labels = self._labels
        spreads = dict.fromkeys(indexes, 0)
        for word in words:
            find_letters = _letters_in_order(word).match
            spreads = {
                index: spread + found.end() - found.start(1)
                for index, spread in spreads.items()
                if (found := find_letters(labels[index]))
            }
        return spreads


def _letters_in_order(word: str) -> re.Pattern[str]:
    """For `ab` it is `[^a]*+(a)[^b]*+(b)`, which has nothing to go back to, so one pass decides."""
    letters = map(re.escape, word)
    return re.compile("".join(f"[^{letter}]*+({letter})" for letter in letters))


def marked(label: str, query: str) -> list[tuple[int, int]]:
    """Where each run starts and ends that the query found in a label, from the left."""
    label = label[: 4 * _LONGEST_FUZZY]
    folded = unaccented(label)
    places = {place for word in unaccented(query).split() for place in _places(folded, word)}
    if not label.isascii():  # Folding moves the letters: æ becomes two, and an accent none.
        origins = [at for at, character in enumerate(label) for _ in unaccented(character)]
        places = {origins[place] for place in places}
    starts = sorted(at for at in places if at - 1 not in places)
    ends = sorted(at + 1 for at in places if at + 1 not in places)
    return list(zip(starts, ends, strict=True))


def _places(label: str, word: str) -> Sequence[int]:
    """Where its letters are: together if they can be, and else as well placed as a few tries can find."""
    if (start := label.find(word)) >= 0:
        return range(start, start + len(word))
    starts = [at for at, letter in enumerate(label) if letter == word[0]]
    tries = []
    for start in dict.fromkeys([*starts[:3], *starts[-3:]]):
        for leaps in (False, True):
            if places := _places_from(label, word, start, leaps=leaps):
                tries.append(places)
    return min(tries, key=lambda places: _cost(label, places), default=())


def _places_from(label: str, word: str, start: int, *, leaps: bool) -> list[int]:
    """With `leaps`, a letter that does not follow at once is looked for at the start of a word first."""
    places = [start]
    for letter in word[1:]:
        following = places[-1] + 1
        at = label.find(letter, following)
        if at < 0:
            return []
        if leaps and at > following:
            at = _preferring_word_start(label, at)
        places.append(at)
    return places


def _preferring_word_start(label: str, first: int) -> int:
    """The first place from there at which the same letter starts a word, or else that place itself."""
    at = first
    while at >= 0:
        if _starts_word(label, at):
            return at
        at = label.find(label[first], at + 1)
    return first


def _cost(label: str, places: Sequence[int]) -> float:
    """That of its runs, and a little for their distance, to break a tie."""
    if not places:
        return 0
    cost = 0
    following = -1
    for at in places:
        if at != following:
            cost += _RUN_AT_WORD_START if _starts_word(label, at) else _RUN_IN_MID_WORD
        following = at + 1
    return cost + (places[-1] - places[0]) / 100


def _starts_word(label: str, at: int) -> bool:
    return at == 0 or not label[at - 1].isalnum()
