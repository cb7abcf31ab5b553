"""Cuts a program's output into text, controls and whole sequences."""

from __future__ import annotations

import codecs
import re

_BODY = r"[^\x07\x18\x1a\x1b]*"
_TOKEN = re.compile(
    r"([^\x00-\x1f\x7f-\x9f]+)"  # Text.
    r"|\x1b\[([0-?]*)([ -/]*[@-~])"  # A control sequence: its parameters, and its name.
    r"|(\r\n|[^\x1b]|\x1b[ -/]+[0-~]|\x1b[0-OQ-WYZ\\`-~])"  # A control, or a short escape.
    rf"|(\x1b[]P_^X]{_BODY}(?:\x07|\x1b\\))"  # A string.
    rf"|(\x1b(?:\[[ -?]*|[ -/]*|[]P_^X]{_BODY}\x1b?)\Z)"  # The first part of one of those.
    rf"|\x1b(?:\[[ -?]*|[]P_^X]{_BODY}|[ -/]*)"  # One that was broken off.
)
_LONGEST_FRAGMENT = 1 << 17


class Tokenizer:
    def __init__(self, encoding: str) -> None:
        self._encoding, self._characters = encoding, codecs.getincrementaldecoder(encoding)("replace")
        self._fragment = ""

    @property
    def unfinished(self) -> bytes:
        """The start of the sequence, or of the character, that the output stopped in."""
        return self._fragment.encode(self._encoding, "replace") + self._characters.getstate()[0]

    def feed(self, data: bytes) -> list[tuple[str, ...]]:
        """Each token has one of: text, a sequence's parameters and name, a control, a string."""
        tokens = _TOKEN.findall(self._fragment + self._characters.decode(data))
        self._fragment = tokens.pop()[-1] if tokens and tokens[-1][-1] else ""
        if len(self._fragment) > _LONGEST_FRAGMENT:  # An image, say. It goes on as one that means nothing.
            start = self._fragment[:2]
            self._fragment = (
                start + ("?0 " if start == "\x1b[" else "99999;") + "\x1b" * self._fragment.endswith("\x1b")
            )
        return tokens
