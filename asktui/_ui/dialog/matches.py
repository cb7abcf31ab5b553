"""The options that a filter's words find, best first, and where in a label they were found.

For the query `rs`, the order is:

    users.py          It holds the word, so it is sure. Sure options keep the list's order.
    release-script    It holds the letters in order, so it is fuzzy. Both start a word: 1 + 1.
    reuse             Fuzzy, and its `s` is in mid-word: 1 + 3.

This runs on each key, over as many as a million lines. So a query that grows searches only what the last one
found, Backspace goes back to an earlier result, and only the fuzzy options that will be on the first screens
are ranked with care.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import filterfalse
from operator import indexOf

from asktui._model.answers.rows import NoMatchRow, OptionRow, Row, Rows
from asktui._model.record import Record
from asktui._model.request.line_options import Lines
from asktui._model.request.request import Option
from asktui._model.text import unaccented

_LONGEST_FUZZY = 300  # Of a label. Further on, any letters would be found.
_FINELY_RANKED = 60  # A screenful or two. The rest keep a rough order, which costs far less.
_STEPS_KEPT = 16
_RUN_AT_WORD_START = 1  # What a run of found letters costs. People type the starts of words.
_RUN_IN_MID_WORD = 3


class _Found(Record):
    """What one query found, as indexes of options."""

    query: str
    ranked: Sequence[int]
    pool: Sequence[int]  # The same, in the list's order.
    sure: int  # So many of them are not merely fuzzy.


class Matches(Rows):
    """First those whose label or description holds every word: as typed, and then but for accents.

    After them come the labels that hold each word's letters in order.
    """

    def __init__(self, options: Sequence[Option]) -> None:
        self._options = options
        # These are filled by the first search, with one text for each option.
        self._texts: list[str] = []  # Its label and description, in one case and with no accents.
        self._labels: list[str] = []  # The start of its label, with no accents.
        self._accented: dict[int, str] = {}  # A text with its accents, for the few that are not ASCII.
        everything = range(len(options))
        # Each query here starts with the one before it, and the last is the current one.
        self._steps = [_Found("", everything, everything, len(options))]

    @property
    def indexes(self) -> Sequence[int]:
        return self._steps[-1].ranked

    @property
    def sure(self) -> int:
        return self._steps[-1].sure

    def __len__(self) -> int:
        return len(self.indexes)

    def __getitem__(self, at: int) -> Row:
        return OptionRow(self.indexes[at]) if self.indexes else NoMatchRow()

    def search(self, query: str) -> bool:
        """Whether the query differs from the last."""
        steps = self._steps
        if query == steps[-1].query:
            return False
        if not self._texts:
            self._fold()
        while not query.startswith(steps[-1].query):
            steps.pop()
        if query != steps[-1].query:
            steps.append(self._narrowed(steps[-1].pool, query))
        del steps[1:-_STEPS_KEPT]
        return True

    def place_of_whole(self, query: str) -> int:
        """That of a label that is just the query, or else the first."""
        labels = map(self._labels.__getitem__, self.indexes[: self.sure])
        try:
            return indexOf(labels, unaccented(query)) if query else 0
        except ValueError:
            return 0

    def _fold(self) -> None:
        options = self._options
        if isinstance(options, Lines):
            texts = options.lines
            labels = texts
        else:
            labels = [each.label for each in options]
            texts = [
                f"{each.label}\n{each.description}" if each.description else each.label for each in options
            ]
        self._texts = _folded(texts)
        self._labels = self._texts if labels is texts else _folded(labels)
        if max(map(len, self._labels), default=0) > _LONGEST_FUZZY:
            self._labels = [label[:_LONGEST_FUZZY] for label in self._labels]
        if not all(map(str.isascii, texts)):
            self._accented = {at: text.casefold() for at, text in enumerate(texts) if not text.isascii()}

    def _narrowed(self, pool: Sequence[int], query: str) -> _Found:
        """`pool` holds all that the query could find."""
        texts = self._texts
        words = unaccented(query).split()
        if words and len(words[-1]) > 1:
            newest = words[-1][-1]  # Many lack the newest letter, and this is the quickest test.
            pool = [index for index in pool if newest in texts[index]]
        sure = pool
        for word in words:
            sure = [index for index in sure if word in texts[index]]
        spreads = self._fuzzy(words, pool, sure)
        pool = sorted([*sure, *spreads]) if spreads else sure
        if self._accented or not query.isascii():
            sure = self._as_typed_first(sure, query)
        ranked = [*sure, *self._best_first(spreads, words, len(sure))] if spreads else sure
        return _Found(query, ranked, pool, len(sure))

    def _as_typed_first(self, sure: Sequence[int], query: str) -> list[int]:
        accented = self._accented
        as_typed = sure
        for word in query.casefold().split():
            is_plain = word.isascii()  # Only then can an ASCII text hold it.
            as_typed = [at for at in as_typed if (word in accented[at] if at in accented else is_plain)]
        return [*as_typed, *filterfalse(set(as_typed).__contains__, sure)]

    def _fuzzy(self, words: list[str], pool: Sequence[int], sure: Sequence[int]) -> dict[int, int]:
        """For each other label that holds every word's letters in order, how far they are spread."""
        if len(sure) == len(pool) or all(len(word) == 1 for word in words):
            return {}
        if sum(map(len, words)) > _LONGEST_FUZZY:
            return {}
        labels = self._labels
        spreads = dict.fromkeys(filterfalse(set(sure).__contains__, pool), 0)
        for word in words:
            find_letters = _letters_in_order(word).match
            spreads = {
                index: spread + found.end() - found.start(1)
                for index, spread in spreads.items()
                if (found := find_letters(labels[index]))
            }
        return spreads

    def _best_first(self, spreads: dict[int, int], words: list[str], rows_above: int) -> list[int]:
        rough = sorted(spreads, key=spreads.__getitem__)
        finely = max(0, _FINELY_RANKED - rows_above)

        def fine_rank(index: int) -> tuple[float, int, int]:
            label = self._labels[index]
            cost = sum(_cost(label, _places(label, word)) for word in words)
            return cost, len(label), index

        rough[:finely] = sorted(rough[:finely], key=fine_rank)
        return rough


def _folded(texts: list[str]) -> list[str]:
    """In one piece, which is many times as quick as line by line."""
    folded = unaccented("\0".join(texts)).split("\0")
    if len(folded) != len(texts):  # One of them holds a NUL itself, or there are none.
        return [unaccented(text) for text in texts]
    return folded


def _letters_in_order(word: str) -> re.Pattern[str]:
    """For `ab` it is `[^a]*+(a)[^b]*+b`, which has nothing to go back to, so one pass decides."""
    first, *rest = map(re.escape, word)
    return re.compile(f"[^{first}]*+({first})" + "".join(f"[^{letter}]*+{letter}" for letter in rest))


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
