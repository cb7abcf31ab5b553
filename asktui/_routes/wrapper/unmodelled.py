"""Output that the terminal has had and the model has not. Passing it on never waits for the model.

The model is far slower than a terminal. So it is fed when the wrapper is idle, and most of a long burst,
such as a build's log, is never fed at all: it would only scroll off again.
"""

from __future__ import annotations

import re

from asktui._routes.wrapper.pen import restyled
from asktui._routes.wrapper.screen_model import Model

_SLICE = 2048  # A key waits no longer than this takes.
_BYTES_BETWEEN_SKIPS = 1 << 18
_MOST_BYTES = 1 << 23
_MOST_SLICES_BEFORE_A_SKIP = 8
_NOT_JUST_SCROLLING = re.compile(rb"\x1b(?!\[[\d;:]*[mK])")  # Any sequence but a style, or erasing in a row.
_STYLE = re.compile(rb"\x1b\[([\d;:]*)m")
_PLAIN_PEN = b"\x1b[0m"
_SHIFTS = (b"\x0e", b"\x0f")  # Between the character sets.


class Unmodelled:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._data = bytearray()
        self._next_skip = _BYTES_BETWEEN_SKIPS  # The size at which to try.

    def __bool__(self) -> bool:
        return bool(self._data)

    def add(self, data: bytes) -> None:
        self._data += data
        if len(self._data) > self._next_skip:
            self._skip_scrolling_text()
            self._next_skip = min(len(self._data), _MOST_BYTES) + _BYTES_BETWEEN_SKIPS
        # It could not be skipped, so here the program has to wait after all.
        while len(self._data) > _MOST_BYTES + 2 * _BYTES_BETWEEN_SKIPS:
            self.feed_some()

    def feed_some(self) -> None:
        piece = bytes(self._data[:_SLICE])
        del self._data[:_SLICE]
        self._next_skip = min(self._next_skip, len(self._data) + _BYTES_BETWEEN_SKIPS)
        self._model.feed(piece)

    def feed_all(self) -> None:
        self._skip_scrolling_text()
        while self._data:
            self.feed_some()

    def _skip_scrolling_text(self) -> None:
        """Lines that two screenfuls of other lines follow leave nothing behind but the pen."""
        model = self._model
        data = self._data
        end = self._reach_scrolling_text()
        for _ in range(2 * len(model.grid.rows) + 1):
            end = data.rfind(b"\r\n", 0, end)
            if end <= 0:
                return
        if model.has_margins or any(shift in data for shift in _SHIFTS):
            return
        last_reset = max(0, data.rfind(_PLAIN_PEN, 0, end))
        pen = model.pen
        for parameters in _STYLE.findall(data, last_reset, end):
            pen = restyled(pen, parameters.decode())
        model.pen = pen
        del data[:end]

    def _reach_scrolling_text(self) -> int:
        """Feeds the model until the data starts with text that only scrolls, and returns that text's length.

        What a burst starts with, or the end of a sequence, must not spoil all the rest.
        """
        for _ in range(_MOST_SLICES_BEFORE_A_SKIP):
            if not self._data:
                break
            if not self._model.tokenizer.unfinished:
                other = _NOT_JUST_SCROLLING.search(self._data)
                if other is None:
                    return len(self._data)
                if other.start() >= _SLICE:
                    return other.start()
            self.feed_some()
        return 0
