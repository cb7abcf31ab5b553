"""Output that the terminal has had and the model has not. Passing it on never waits for the model."""

from __future__ import annotations

import re

from asktui._routes.wrapper.pen import restyled
from asktui._routes.wrapper.screen_model import Model

_SLICE = 2048  # A key waits no longer than this takes.
_SKIP_FROM, _MOST = 1 << 18, 1 << 23
_NOT_JUST_SCROLLING = re.compile(rb"\x1b(?!\[[\d;:]*[mK])")
_STYLE = re.compile(rb"\x1b\[([\d;:]*)m")


class Unmodelled:
    def __init__(self, model: Model) -> None:
        self._model, self._data = model, bytearray()
        self._next_skip = _SKIP_FROM

    def __bool__(self) -> bool:
        return bool(self._data)

    def add(self, data: bytes) -> None:
        self._data += data
        if len(self._data) > self._next_skip:
            self._skip_scrolling_text()
            self._next_skip = min(len(self._data), _MOST) + _SKIP_FROM
        while len(self._data) > _MOST + 2 * _SKIP_FROM:  # Here the program has to wait after all.
            self.feed_some()

    def feed_some(self) -> None:
        piece = bytes(self._data[:_SLICE])
        del self._data[:_SLICE]
        self._next_skip = min(self._next_skip, len(self._data) + _SKIP_FROM)
        self._model.feed(piece)

    def feed_all(self) -> None:
        self._skip_scrolling_text()
        while self._data:
            self.feed_some()

    def _skip_scrolling_text(self) -> None:
        """Lines that two screenfuls of other lines follow leave nothing behind but the pen."""
        model, data = self._model, self._data
        for _ in range(8):  # What a burst starts with, or the end of a sequence, must not spoil all the rest.
            other = _NOT_JUST_SCROLLING.search(data)
            if not data or not (model.tokenizer.unfinished or (other and other.start() < _SLICE)):
                break
            self.feed_some()
        else:
            return
        height, end = len(model.grid.rows), other.start() if other else len(data)
        for _ in range(2 * height + 1):
            end = data.rfind(b"\r\n", 0, max(end, 0))
        if end <= 0 or (model.top, model.bottom) != (0, height - 1) or b"\x0e" in data or b"\x0f" in data:
            return
        pen = model.pen
        for parameters in _STYLE.findall(data, max(0, data.rfind(b"\x1b[0m", 0, end)), end):
            pen = restyled(pen, parameters.decode())
        model.pen = pen
        del data[:end]
