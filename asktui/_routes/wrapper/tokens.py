"""Cuts a program's output into text, controls and whole sequences."""

from __future__ import annotations

import codecs
import re
from functools import lru_cache
from typing import NamedTuple

_BODY = r"[^\x07\x18\x1a\x1b]*"  # Of a string. BEL or ESC ends it, and CAN or SUB breaks it off.
_TOKEN = re.compile(
    r"([^\x00-\x1f\x7f-\x9f]+)"  # Text.
    r"|\x1b\[([0-?]*)([ -/]*[@-~])"  # A control sequence: its parameters, and its name.
    r"|(\r\n|[^\x1b]|\x1b[ -/]+[0-~]|\x1b[0-OQ-WYZ\\`-~])"  # A control, or a short escape.
    rf"|(\x1b[]P_^X]{_BODY}(?:\x07|\x1b\\))"  # A string, such as a title.
    rf"|(\x1b(?:\[[ -?]*|[ -/]*|[]P_^X]{_BODY}\x1b?)\Z)"  # A fragment: the first part of one of those.
    rf"|\x1b(?:\[[ -?]*|[]P_^X]{_BODY}|[ -/]*)"  # One that was broken off. It fills no group.
)
_FRAGMENT = 5  # Its place in a token.
_LONGEST_FRAGMENT = 1 << 17
_MOST_DIGITS = 5

SIGNS = ("<", "=", ">", "?")  # At the start of the parameters, each makes it another sequence.

# Text, parameters, name, control, string, fragment. Plain tuples, since a burst has millions of them.
Token = tuple[str, str, str, str, str, str]


class Tokenizer:
    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._characters = codecs.getincrementaldecoder(encoding)("replace")
        self._fragment = ""

    @property
    def unfinished(self) -> bytes:
        """The start of the sequence, or of the character, that the output stopped in."""
        part_of_character, _ = self._characters.getstate()
        return self._fragment.encode(self._encoding, "replace") + part_of_character

    def feed(self, data: bytes) -> list[Token]:
        """Each token has at most one of: text, a sequence's parameters and name, a control, a string."""
        tokens: list[Token] = _TOKEN.findall(self._fragment + self._characters.decode(data))
        self._fragment = ""
        if tokens and tokens[-1][_FRAGMENT]:
            self._fragment = tokens.pop()[_FRAGMENT]
        if len(self._fragment) > _LONGEST_FRAGMENT:  # An image, say.
            self._fragment = _stand_in_for(self._fragment)
        return tokens


def _stand_in_for(fragment: str) -> str:
    """A short one that the same bytes will end, and that then means nothing."""
    opening = fragment[:2]
    if opening == "\x1b[":
        return opening + "?0 "
    if fragment.endswith("\x1b"):  # Half of the string's ending.
        return opening + "99999;\x1b"
    return opening + "99999;"


class Parameters(NamedTuple):
    """`?1;25` has the sign `?`, and the numbers 1 and 25. One that is missing or absurd is 0."""

    sign: str
    numbers: tuple[int, ...]
    first: int
    second: int


@lru_cache(maxsize=1024)
def read_parameters(text: str) -> Parameters:
    sign = text[0] if text.startswith(SIGNS) else ""
    parts = text.removeprefix(sign).split(";")
    numbers = [int(part) if part.isdecimal() and len(part) <= _MOST_DIGITS else 0 for part in parts]
    second = numbers[1] if len(numbers) > 1 else 0
    return Parameters(sign, tuple(numbers), numbers[0], second)
