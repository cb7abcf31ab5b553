"""The inside of a bracketed paste. It ends at its end marker, however long that takes.

A pause ends nothing, since the rest of a slow paste would then act as keys, and its line break as Enter.
But the marker can be lost. So after a stall the text so far is shown, and Esc or Ctrl+C gets out.
"""

from __future__ import annotations

import re

from asktui._model.keys import Event, Key, Paste

PASTE_START = "\x1b[200~"
PASTE_END = "\x1b[201~"
_STALL_SECONDS = 1.0
_CTRL_C = "\x03"
# tmux 3.5 encodes the control characters of a paste as keys, and so does a terminal the keys that
# get out of one.
_ENCODED_CONTROL = re.compile(
    r"\x1b\[27;5;(\d{2,3})~"  # Ctrl and a character, by modifyOtherKeys.
    r"|\x1b\[(\d{2,3});(?:5|69|133|197)u"  # By kitty's protocol, with or without Caps Lock and Num Lock.
    r"|\x1b\[(27)(?:;\d+)?u"  # Esc.
)
_CUT_OFF = re.compile(r"\x1b(?:\[[\d;]{0,12})?\Z")
_LONGEST_CUT_OFF = 16


class PasteReader:
    def __init__(self) -> None:
        self.stalled = False
        self._pieces: list[str] = []
        self._held = ""  # Perhaps the start of the end marker.
        self._has_news = True  # Something has come since the last pause.
        self._ended_in_return = False

    def patience(self, escape_delay: float) -> float | None:
        if not self._has_news:
            return None
        if self.stalled:  # What comes now may be the person's keys, and is shown at once.
            return escape_delay
        return _STALL_SECONDS

    def feed(self, text: str) -> tuple[Paste | None, str]:
        """Once it has ended: what is left of the paste, and the text after it."""
        inside, end_marker, after = (self._held + text).partition(PASTE_END)
        self._has_news = True
        if end_marker:
            self._held = ""
            self._pieces.append(inside)
            return Paste(self._take_text()), after
        cut_off = _CUT_OFF.search(inside, max(0, len(inside) - _LONGEST_CUT_OFF))
        self._held = cut_off[0] if cut_off else ""
        self._pieces.append(inside.removesuffix(self._held))
        return None, ""

    def give_up(self) -> tuple[list[Event], bool]:
        """The text so far, and whether the person has got out with Esc or Ctrl+C."""
        text = self._take_text()
        was_stalled = self.stalled
        self.stalled = True
        self._has_news = False
        if text.endswith(_CTRL_C):
            return [Paste(text.rstrip(_CTRL_C)), Key("ctrl+c")], True
        is_only_escapes = set(text + self._held) == {"\x1b"}
        if was_stalled and is_only_escapes:
            return [Paste("")], True
        return [Paste(text)], False

    def _take_text(self) -> str:
        text = _ENCODED_CONTROL.sub(_control_character, "".join(self._pieces))
        self._pieces.clear()
        if self._ended_in_return:
            text = text.removeprefix("\n")  # The second half of a CRLF.
        self._ended_in_return = text.endswith("\r")
        return text.encode("utf-8", "ignore").decode()  # Without the bytes that were no characters.


def _control_character(key: re.Match[str]) -> str:
    code = int(key[1] or key[2] or key[3])
    return chr(code & 0b11111)  # Which is all that Ctrl does to a letter.
