"""Bytes to events. It frames whole sequences, so the events do not depend on how the bytes arrive."""

import codecs
import re

from asktui._model.keys import Event, Key
from asktui._system.terminal import sequences
from asktui._system.terminal.paste import PASTE_START, PasteReader

SEQUENCE_WAIT = 0.5

_ESC, _CTRL_C = "\x1b", "\x03"
_ARROWS = ("up", "down", "left", "right")
_CONTROL_BODY = re.compile(r"[ -?]*")
_STRING_BODY = re.compile(r"[^\x03\x07\x1b]*")
# How a terminal's reply starts, and what may yet become that.
# Anything else after `ESC ]` and its like is Alt.
_REPLY = re.compile(r"\x1b(?:\]\d+;|P[01]?[>!$+]|_G[a-zA-Z]=)")
_BEFORE_REPLY = re.compile(r"\x1b(?:\]\d*|P[01]?|_(?:G[a-zA-Z]?)?)")
# What terminals are known to send, and the first part of it. These tell a late tail from typing.
_KNOWN = re.compile(
    r"\x1b(?:\[(?:M[^\0-\x1f]{3}|\[[A-E]|[A-DFHIOZ]|[<>?\d][\d;:]*\$?[A-FHMPQRSZmu~$^cnty])|O[\d;]*[A-DFHMP-S]"
    r"|(?:\]\d+;|P[01]?[>!$+]|_G[a-zA-Z]=)[^\0-\x1f]*(?:\x07|\x1b\\))"
)
_UNFINISHED = re.compile(r"\x1b(?:\[(?:M[^\0-\x1f]{0,2}|\[|[<>?]?[\d;:]{0,40})|O[\d;]{0,8})")


class Decoder:
    def __init__(self, encoding: str = "utf-8", escape_delay: float = 0.025) -> None:
        # Invalid bytes are kept until framing is done, since old-style mouse reports are made of them.
        self._characters = codecs.getincrementaldecoder(encoding)("surrogateescape")
        self._escape_delay = escape_delay
        self._held = ""
        self._given_up = (
            ""  # The start of a sequence, whose tail may still come. `_held` is then part of that.
        )
        self._paste: PasteReader | None = None

    @property
    def paste_stalled(self) -> bool:
        return self._paste is not None and self._paste.stalled

    @property
    def patience(self) -> float | None:
        """How long to wait for the rest of what has begun, before calling `give_up`."""
        if self._paste:
            return self._paste.patience(self._escape_delay)
        if not self._held or len(self._given_up) > 1:
            return None
        may_be_key = self._given_up or len(self._held) <= 2 or _BEFORE_REPLY.fullmatch(self._held)
        return self._escape_delay if may_be_key or not self._held.strip(_ESC) else SEQUENCE_WAIT

    def feed(self, data: bytes, *, late: bool = False) -> list[Event]:
        """`late` says that patience ran out while we were too busy to call `give_up`."""
        text, events = self._characters.decode(data), []
        # Alt+key comes in one piece, so a late key is a key of its own. The rest of a sequence is not.
        if late and not self._paste and not _may_be_sequence(self._held + text):
            events = self.give_up()
        text, self._held = self._without_tail(text) if self._given_up else (self._held + text, "")
        return events + self._frame(text)

    def give_up(self) -> list[Event]:
        """Nothing more has come. A lone Esc is a key, and half a sequence is remembered."""
        if self._paste:
            events, got_out = self._paste.give_up()
            if got_out:
                self._paste, self._given_up = None, _ESC  # That Esc may have begun the end marker.
            return events
        held, self._held = self._held, ""
        if self._given_up:  # What followed a lone Esc. Nobody types two such characters at once.
            self._given_up += held
            if len(held) != 1:
                return []
            self._given_up = ""
            return self._frame(held)
        if not held.strip(_ESC):
            self._given_up = held[:1]
            return [Key("escape")] * len(held)
        self._given_up = _ESC + held.lstrip(_ESC)
        if len(held) > 2 and _BEFORE_REPLY.fullmatch(held):
            self._given_up = ""
            return [*sequences.character_key(held[1], alt=True), *self._frame(held[2:])]
        return list(sequences.character_key(held[1], alt=True)) if len(held) == 2 else []

    def _without_tail(self, fresh: str) -> tuple[str, str]:
        """The text to read, and the text to hold since it may yet be the tail of what was given up on."""
        start, tail = self._given_up, self._held
        whole = start + tail + fresh
        if not fresh or (_UNFINISHED.fullmatch(whole) and not _KNOWN.match(whole)):
            return "", tail + fresh
        self._given_up = ""
        if known := _KNOWN.match(whole):
            has_acted = len(start) <= 2 and known[0] != PASTE_START
            return whole[known.end() :] if has_acted else whole, ""
        was_typed = start == _ESC or (len(start) == 2 and tail.isalnum())
        return tail * was_typed + fresh, ""

    def _frame(self, text: str) -> list[Event]:
        events: list[Event] = []
        at = 0
        while at < len(text):
            if self._paste:
                pasted, rest = self._paste.feed(text[at:])
                if pasted is None:
                    return events
                self._paste, text, at = None, rest, 0
                events.append(pasted)
                continue
            found, end = self._event(text, at)
            events += found
            if end == at:
                self._held = text[at:]
                break
            at = end
        return events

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
        if _REPLY.match(text, at):
            return [], _string_end(text, at)
        if _BEFORE_REPLY.fullmatch(text, at):
            return [], at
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
            self._paste = PasteReader()
        return sequences.control_sequence(parameters, final), end + 1


def _may_be_sequence(text: str) -> bool:
    return bool(_KNOWN.match(text) or _UNFINISHED.fullmatch(text) or _REPLY.match(text))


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
