"""The inside of a bracketed paste. It ends at its end marker, however long that takes."""

from __future__ import annotations

import re

from asktui._model.keys import Event, Key, Paste

PASTE_START, _END = "\x1b[200~", "\x1b[201~"
_STALL = 1.0
# tmux 3.5 encodes the control characters of a paste as keys, and so does a terminal the keys that
# get out of one.
_ENCODED = re.compile(r"\x1b\[(?:27;5;(\d{2,3})~|(\d{2,3});(?:5|69|133|197)u|(27)(?:;\d+)?u)")
_CUT_OFF = re.compile(r"\x1b(?:\[[\d;]{0,12})?\Z")


class PasteReader:
    def __init__(self) -> None:
        self.stalled = False
        self._pieces: list[str] = []
        self._held = ""  # Perhaps the start of the end marker.
        self._fresh = True  # Something has come since the last pause.
        self._after_return = False

    def patience(self, escape_delay: float) -> float | None:
        """After a stall, what comes may be the person's keys, and is shown at once."""
        return None if not self._fresh else escape_delay if self.stalled else _STALL

    def feed(self, text: str) -> tuple[Paste | None, str]:
        """Once it has ended: what is left of the paste, and the text after it."""
        text, ended, rest = (self._held + text).partition(_END)
        cut = None if ended else _CUT_OFF.search(text, max(0, len(text) - 16))
        self._held, self._fresh = cut[0] if cut else "", True
        self._pieces.append(text.removesuffix(self._held))
        return (Paste(self._take()) if ended else None), rest

    def give_up(self) -> tuple[list[Event], bool]:
        """The text so far, and whether the person has got out with Esc or Ctrl+C."""
        text, was_stalled = self._take(), self.stalled
        self.stalled, self._fresh = True, False
        if text.endswith("\x03"):
            return [Paste(text.rstrip("\x03")), Key("ctrl+c")], True
        if was_stalled and not (text + self._held).strip("\x1b") and text + self._held:
            return [Paste("")], True
        return [Paste(text)], False

    def _take(self) -> str:
        text = _ENCODED.sub(lambda key: chr(int(key[key.lastindex or 0]) & 31), "".join(self._pieces))
        self._pieces.clear()
        text = text.removeprefix("\n") if self._after_return else text  # Half of a CRLF.
        self._after_return = text.endswith("\r")
        return text.encode("utf-8", "ignore").decode()
