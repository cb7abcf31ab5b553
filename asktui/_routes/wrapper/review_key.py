"""Finds the key that opens a review among the bytes that go to the agent, however the terminal spells it."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import lru_cache

from asktui._model.keys import Key
from asktui._system.terminal.decoder import Decoder
from asktui._system.terminal.paste import PASTE_END, PASTE_START

# Whatever may be a key that types nothing: a sequence, Alt with a character, or a control character.
NOT_TYPED = re.compile(rb"\x1b(?:\[\[?[ -?]*[@-~]|O\d*[@-~]|[\x00-\x1a\x1c-\x7f])?|[\x00-\x1f]")
_MARKER_BYTES = len(PASTE_END)


class ReviewKey:
    def __init__(self, names: Collection[str]) -> None:
        self._names = names
        self._is_in_paste = False
        self._tail = b""  # Of the last read, in case a paste's marker was cut in two.

    def split(self, data: bytes) -> tuple[bytes, bytes] | None:
        """What came before the key and after it, if it is there. Within a paste it is text."""
        if not self._tail and data.isalnum():  # Most keys are letters.
            return None
        seen_before = len(self._tail)
        whole = self._tail + data
        _, escape, rest = whole[-_MARKER_BYTES:].rpartition(b"\x1b")
        self._tail = escape + rest if escape else b""
        for found in NOT_TYPED.finditer(whole):
            spelling = found[0]
            if spelling in (PASTE_START.encode(), PASTE_END.encode()):
                self._is_in_paste = spelling == PASTE_START.encode()
            elif not self._is_in_paste and found.start() >= seen_before and name_of(spelling) in self._names:
                self._tail = b""
                return whole[seen_before : found.start()], whole[found.end() :]
        return None


@lru_cache(256)
def name_of(spelling: bytes) -> str:
    decoder = Decoder()
    events = decoder.feed(spelling) or decoder.give_up()
    return events[0].name if len(events) == 1 and isinstance(events[0], Key) else ""
