"""What a person would see, worked out from a program's output."""

from __future__ import annotations

import re

import pyte

COLUMNS, ROWS = 120, 35
# pyte keeps private modes shifted, and has no alternate screen of its own.
_ALTERNATE, _SYNCHRONIZED = 1049 << 5, 2026 << 5
# Keyboard protocols, which pyte would print.
_UNKNOWN = re.compile(rb"\x1b\[(?:[<>=][\d;]*[a-z]|\?[\d;]*[mnu])")


class Screen:
    def __init__(self) -> None:
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self._screen)

    def feed(self, data: bytes) -> None:
        self._stream.feed(_UNKNOWN.sub(b"", data))

    @property
    def text(self) -> str:
        rows = (self._screen.buffer[y] for y in range(ROWS))
        return "\n".join("".join([row[x].data for x in range(COLUMNS)]) for row in rows)

    @property
    def alternate(self) -> bool:
        return _ALTERNATE in self._screen.mode

    def shows(self, *patterns: str, current: str = "") -> bool:
        """`current` is the label that the list's cursor must be on."""
        if _SYNCHRONIZED in self._screen.mode:
            return False
        text = self.text
        if current and not self._points_at(current, text):
            return False
        return all(re.search(pattern, text) for pattern in patterns)

    def colours_apart(self, word: str, following: str) -> bool:
        """Whether the two are shown, with a space between them, and each in a colour of its own."""
        both = f"{word} {following}"
        if not self.shows(both):
            return False
        y, x = divmod(self.text.index(both), COLUMNS + 1)
        row = self._screen.buffer[y]
        return row[x].fg != row[x + len(word) + 1].fg

    def _points_at(self, label: str, text: str) -> bool:
        """textual has no pointer, and shows its cursor in bold."""
        if label not in text:
            return False
        y, x = divmod(text.index(label), COLUMNS + 1)
        return self._screen.buffer[y][x].bold or bool(re.search(rf"[❯»>][ \d○]*{label}", text))
