"""Bytes to events. It frames whole sequences, so the events do not depend on how the bytes arrive."""

import codecs
import re

from asktui._events import Event, Key, Paste
from asktui._terminal import sequences

ESCAPE_WAIT = 0.025
SEQUENCE_WAIT = 0.5
PASTE_WAIT = 1.0

_ESC, _CTRL_C = "\x1b", "\x03"
_PASTE_END = "\x1b[201~"
_STRING_STARTS = "]P_^X"
_ARROWS = ("up", "down", "left", "right")
_CONTROL_BODY = re.compile(r"[ -?]*")
_STRING_BODY = re.compile(r"[^\x03\x07\x1b]*")
_BURST = 32  # Nobody types so many characters in one read.


class Decoder:
    def __init__(self, encoding: str = "utf-8") -> None:
        # Invalid bytes are kept until framing is done, since old-style mouse reports are made of them.
        self._characters = codecs.getincrementaldecoder(encoding)("surrogateescape")
        self._held = ""
        self._pasted: list[str] | None = None
        self._paste_stalled = False

    @property
    def patience(self) -> float | None:
        """How long to wait for the rest of what has begun, before calling `give_up`."""
        if self._pasted is not None:
            return PASTE_WAIT
        if not self._held:
            return None
        return SEQUENCE_WAIT if self._held.strip(_ESC) else ESCAPE_WAIT

    def feed(self, data: bytes, *, late: bool = False) -> list[Event]:
        """`late` says that patience ran out while we were too busy to call `give_up`."""
        text = self._characters.decode(data)
        # Alt+key comes in one piece, so a late key is a key of its own. The rest of a sequence is not.
        lone_escape = late and self.patience == ESCAPE_WAIT and text[:1] not in "[O" + _STRING_STARTS
        events = self.give_up() if lone_escape else []
        if self._paste_stalled and self._pasted is None:
            if _goes_on(text):
                self._pasted = []
            self._paste_stalled = not (_PASTE_END in text or text in ("\r", _ESC))
        text, at = self._held + text, 0
        while at < len(text):
            found, end = self._paste(text, at) if self._pasted is not None else self._event(text, at)
            events += found
            if end == at:
                break
            at = end
        self._held = text[at:]
        return events

    def give_up(self) -> list[Event]:
        """Nothing more has come. A lone Esc is a key; half a sequence is dropped."""
        held, self._held = self._held, ""
        if self._pasted is not None:
            text, self._pasted, self._paste_stalled = "".join(self._pasted), None, True
            return [_pasted(text.rstrip(_CTRL_C)), *[Key("ctrl+c")] * text.endswith(_CTRL_C)]
        if not held.strip(_ESC):
            return [Key("escape")] * len(held)
        return sequences.character_key(held[1], alt=True) if len(held) == 2 else []

    def _paste(self, text: str, at: int) -> tuple[list[Event], int]:
        assert self._pasted is not None
        end = text.find(_PASTE_END, at)
        if end >= 0:
            pasted, self._pasted = "".join([*self._pasted, text[at:end]]), None
            self._paste_stalled = False
            return [_pasted(pasted)], end + len(_PASTE_END)
        end = text.rfind(_ESC, at)
        if end < 0 or not _PASTE_END.startswith(text[end:]):
            end = len(text)
        self._pasted.append(text[at:end])
        return [], end

    def _event(self, text: str, at: int) -> tuple[list[Event], int]:
        """The events that start here, and where they end: at `at` itself if more must come first."""
        if text[at] != _ESC:
            return sequences.character_key(text[at]), at + 1
        kind = text[at + 1 : at + 2]
        if not kind:
            return [], at
        if kind == _ESC:
            return self._doubled_escape(text, at)
        if kind in "[O":
            return self._control(text, at)
        if kind in _STRING_STARTS:
            return [], _string_end(text, at)
        return sequences.character_key(kind, alt=kind != _CTRL_C), at + 2

    def _doubled_escape(self, text: str, at: int) -> tuple[list[Event], int]:
        """Some terminals send Alt+Left as Esc, then Left."""
        if text[at + 2 : at + 3] not in ("[", "O", ""):
            return [Key("escape")], at + 1
        events, end = self._event(text, at + 1)
        if end == at + 1:
            return [], at
        if events and isinstance(events[0], Key) and events[0].name in _ARROWS:
            return [Key(f"alt+{events[0].name}")], end
        return [Key("escape"), *events], end

    def _control(self, text: str, at: int) -> tuple[list[Event], int]:
        end = _end_of(_CONTROL_BODY, text, at + 2)
        parameters, final = text[at + 2 : end], text[end : end + 1]
        if "$" in parameters[1:3] and parameters.partition("$")[0].isdigit():
            return [], text.index("$", at) + 1  # rxvt ends a shifted key with `$`.
        if not final:
            return [], at
        if not "@" <= final <= "~":
            # Broken off. What broke it is read afresh only if it starts a sequence, or is Ctrl+C.
            return [], end if final in (_ESC, _CTRL_C) else end + 1
        if text[at + 1] == "O":
            return sequences.single_shift(parameters, final), end + 1
        if not parameters and final in "M[":
            return _fixed_length(text, at)
        if (parameters, final) == ("200", "~"):
            self._pasted = []
        return sequences.control_sequence(parameters, final), end + 1


def _goes_on(text: str) -> bool:
    """Whether this is more of a paste that had stalled, and so must not submit."""
    has_lines = "\r" in text[:-1] or "\n" in text[:-1]
    return _PASTE_END in text or (_ESC not in text and (has_lines or len(text) >= _BURST))


def _pasted(text: str) -> Paste:
    return Paste(text.encode("utf-8", "ignore").decode())


def _fixed_length(text: str, at: int) -> tuple[list[Event], int]:
    """An old-style mouse report has three more characters, and a Linux console's F key has one."""
    length = 3 if text[at + 2] == "M" else 1
    rest = text[at + 3 : at + 3 + length]
    for offset, character in enumerate(rest):
        if character < " ":
            return [], at + 3 + offset + (character not in (_ESC, _CTRL_C))
    if len(rest) < length:
        return [], at
    if length == 1:
        return [Key(f"f{'ABCDE'.index(rest) + 1}")] if rest in "ABCDE" else [], at + 4
    button, x, y = (ord(character) % 0xDC00 - 32 for character in rest)
    return sequences.mouse(0 if button == 3 else button, x - 1, y - 1, released=button == 3), at + 6


def _string_end(text: str, at: int) -> int:
    """A terminal's reply ends with BEL or `ESC \\`."""
    end = _end_of(_STRING_BODY, text, at + 2)
    ending = text[end : end + 2]
    if ending in ("", _ESC):
        return at
    return end + (2 if ending == "\x1b\\" else ending[0] == "\x07")


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at
