"""Bytes to events. It frames whole sequences, so the events do not depend on how the bytes arrive.

The trouble is ESC. It is the Esc key, it is Alt before a character, and it starts every sequence: Down is
`ESC [ B`. Only time tells them apart, and a slow link can put a pause anywhere. So what is unfinished is
held, the caller waits for `patience` seconds, and calls `give_up` if nothing more has come. What was given
up on is remembered, since its tail may still arrive, and must not be typed into the answer:

    what comes                  events
    ESC [ B                     Down
    ESC, [ B                    Down, if the rest comes in time
    ESC x                       Alt+X
    ESC, a pause, x             Esc, then x
    ESC, a pause, [ B           Esc alone: that has acted, so the tail is dropped
    ESC [ 1 ;, a pause, 5 B     Ctrl+Down: nothing had acted yet

The decoder's state is in three fields:

    state              _held                  _given_up     _paste
    between keys
    in a sequence      its start
    after giving up    what may be its tail   its start
    in a paste                                              the reader
"""

import codecs
import re

from asktui._model.keys import Event, Key
from asktui._system.terminal import sequences
from asktui._system.terminal.paste import PASTE_START, PasteReader

SEQUENCE_WAIT = 0.5

_ESC = "\x1b"
_CTRL_C = "\x03"
_BEL = "\x07"
_STRING_TERMINATOR = "\x1b\\"
_ARROWS = ("up", "down", "left", "right")
_CONSOLE_KEYS = {"A": "f1", "B": "f2", "C": "f3", "D": "f4", "E": "f5"}
_CONTROL_BODY = re.compile(r"[ -?]*")
_STRING_BODY = re.compile(r"[^\x03\x07\x1b]*")
# How a terminal's reply starts, and what may yet become that.
# Anything else after `ESC ]` and its like is Alt.
_REPLY = re.compile(r"\x1b(?:\]\d+;|P[01]?[>!$+]|_G[a-zA-Z]=)")
_BEFORE_REPLY = re.compile(r"\x1b(?:\]\d*|P[01]?|_(?:G[a-zA-Z]?)?)")
# What terminals are known to send, and the first part of it. These tell a late tail from typing.
_KNOWN = re.compile(
    r"\x1b(?:\[(?:"
    r"M[^\0-\x1f]{3}"  # An old-style mouse report.
    r"|\[[A-E]"  # An F key of the Linux console.
    r"|[A-DFHIOZ]"  # A key with no modifier, or a focus report.
    r"|[<>?\d][\d;:]*\$?[A-FHMPQRSZmu~$^cnty]"  # A key, a report or a reply, with numbers.
    r")|O[\d;]*[A-DFHMP-S]"  # A key in application mode.
    r"|(?:\]\d+;|P[01]?[>!$+]|_G[a-zA-Z]=)[^\0-\x1f]*(?:\x07|\x1b\\))"  # A reply that is a string.
)
_UNFINISHED = re.compile(r"\x1b(?:\[(?:M[^\0-\x1f]{0,2}|\[|[<>?]?[\d;:]{0,40})|O[\d;]{0,8})")

# The events that start at a place in the text, and where they end: at that very place if more must come.
_Framed = tuple[list[Event], int]


class Decoder:
    def __init__(self, encoding: str = "utf-8", escape_delay: float = 0.025) -> None:
        # Invalid bytes are kept until framing is done, since old-style mouse reports are made of them.
        self._characters = codecs.getincrementaldecoder(encoding)("surrogateescape")
        self._escape_delay = escape_delay
        self._held = ""
        self._given_up = ""
        self._paste: PasteReader | None = None

    @property
    def is_in_paste(self) -> bool:
        return self._paste is not None

    @property
    def paste_stalled(self) -> bool:
        return self._paste is not None and self._paste.stalled

    @property
    def patience(self) -> float | None:
        """How long to wait for the rest of what has begun, before calling `give_up`. None is for ever."""
        if self._paste:
            return self._paste.patience(self._escape_delay)
        if not self._held:
            return None
        if self._given_up:
            # After a lone Esc, what is held may be the next key. After more, it can only be a tail.
            return self._escape_delay if self._given_up == _ESC else None
        if _may_be_typed(self._held):
            return self._escape_delay
        return SEQUENCE_WAIT

    def feed(self, data: bytes, *, late: bool = False) -> list[Event]:
        """`late` says that patience ran out while we were too busy to call `give_up`."""
        fresh = self._characters.decode(data)
        events = []
        # Alt+key comes in one piece, so a late key is a key of its own. The rest of a sequence is not.
        if late and not self._paste and not _may_be_sequence(self._held + fresh):
            events = self.give_up()
        if self._given_up:
            return events + self._frame(self._without_tail(fresh))
        return events + self._frame(self._take_held() + fresh)

    def give_up(self) -> list[Event]:
        """Nothing more has come. A lone Esc is a key, and half a sequence is remembered."""
        if self._paste:
            events, got_out = self._paste.give_up()
            if got_out:
                self._paste = None
                self._given_up = _ESC  # That Esc may have begun the end marker.
            return events
        held = self._take_held()
        if self._given_up:
            return self._give_up_on_tail(held)
        if _is_only_escapes(held):
            self._given_up = held[:1]
            return [Key("escape")] * len(held)
        if len(held) > 2 and _BEFORE_REPLY.fullmatch(held):  # No reply after all: Alt+], say, and digits.
            return sequences.character_key(held[1], alt=True) + self._frame(held[2:])
        self._given_up = _ESC + held.lstrip(_ESC)
        if len(held) == 2:
            return list(sequences.character_key(held[1], alt=True))
        return []

    def _take_held(self) -> str:
        held = self._held
        self._held = ""
        return held

    def _give_up_on_tail(self, tail: str) -> list[Event]:
        """One character after a lone Esc, such as `[`, was typed. Nobody types two such at once."""
        if len(tail) == 1:
            self._given_up = ""
            return self._frame(tail)
        self._given_up += tail
        return []

    def _without_tail(self, fresh: str) -> str:
        """The text to read. What may yet be the tail of what was given up on is held."""
        start = self._given_up
        tail = self._take_held()
        whole = start + tail + fresh
        known = _KNOWN.match(whole)
        if not fresh or (not known and _UNFINISHED.fullmatch(whole)):
            self._held = tail + fresh
            return ""
        self._given_up = ""
        if known:
            # So short a start has acted as Esc, or as Alt+key. A paste must be read as one all the same.
            if len(start) <= 2 and known[0] != PASTE_START:
                return whole[known.end() :]
            return whole
        tail_was_typed = start == _ESC or (len(start) == 2 and tail.isalnum())
        return tail + fresh if tail_was_typed else fresh

    def _frame(self, text: str) -> list[Event]:
        events: list[Event] = []
        at = 0
        while at < len(text):
            if self._paste:
                pasted, text = self._paste.feed(text[at:])
                if pasted is None:
                    break
                events.append(pasted)
                self._paste = None
                at = 0
            elif text[at] != _ESC:
                events += sequences.character_key(text[at])
                at += 1
            else:
                found, end = self._escape(text, at)
                if end == at:
                    self._held = text[at:]
                    break
                events += found
                at = end
        return events

    def _escape(self, text: str, at: int) -> _Framed:
        second = text[at + 1 : at + 2]
        if not second:
            return [], at
        if second == _ESC:
            return self._doubled_escape(text, at)
        if second in "[O":
            return self._control(text, at)
        if _REPLY.match(text, at):
            return [], _string_end(text, at)
        if _BEFORE_REPLY.fullmatch(text, at):
            return [], at
        return sequences.character_key(second, alt=second != _CTRL_C), at + 2

    def _doubled_escape(self, text: str, at: int) -> _Framed:
        """Some terminals send Alt+Left as Esc, then Left."""
        third = text[at + 2 : at + 3]
        if third not in ("[", "O", ""):
            return [Key("escape")], at + 1
        events, end = self._escape(text, at + 1)
        if end == at + 1:
            return [], at
        if events and isinstance(events[0], Key) and events[0].name in _ARROWS:
            return [Key(f"alt+{events[0].name}")], end
        return [Key("escape"), *events], end

    def _control(self, text: str, at: int) -> _Framed:
        """`ESC [` or `ESC O`, then parameters, then a final character."""
        final_at = _end_of(_CONTROL_BODY, text, at + 2)
        parameters = text[at + 2 : final_at]
        final = text[final_at : final_at + 1]
        if "$" in parameters[1:3] and parameters.partition("$")[0].isdigit():
            return [], text.index("$", at) + 1  # rxvt ends a shifted key with `$`.
        if not final:
            return [], at
        if not "@" <= final <= "~":
            return _broken_off(text, final_at)
        if text[at + 1] == "O":
            return sequences.single_shift(parameters, final), final_at + 1
        if final == "M" and not parameters:
            return _old_mouse_report(text, at)
        if final == "[" and not parameters:
            return _console_key(text, at)
        if final == "~" and parameters == "200":
            self._paste = PasteReader()
        return sequences.control_sequence(parameters, final), final_at + 1


def _is_only_escapes(text: str) -> bool:
    return not text.strip(_ESC)


def _may_be_typed(held: str) -> bool:
    """As Esc, or as Alt and a key."""
    return len(held) <= 2 or _is_only_escapes(held) or bool(_BEFORE_REPLY.fullmatch(held))


def _may_be_sequence(text: str) -> bool:
    return bool(_KNOWN.match(text) or _UNFINISHED.fullmatch(text) or _REPLY.match(text))


def _broken_off(text: str, breaker_at: int) -> _Framed:
    """What broke a sequence is read afresh only if it starts another, or is Ctrl+C."""
    if text[breaker_at] in (_ESC, _CTRL_C):
        return [], breaker_at
    return [], breaker_at + 1


def _old_mouse_report(text: str, at: int) -> _Framed:
    """`ESC [ M`, then a character each for the button, the column and the row."""
    report = text[at + 3 : at + 6]
    for place, character in enumerate(report, at + 3):
        if character < " ":
            return _broken_off(text, place)
    if len(report) < 3:
        return [], at
    return sequences.old_mouse(report), at + 6


def _console_key(text: str, at: int) -> _Framed:
    """`ESC [ [`, then a letter."""
    letter = text[at + 3 : at + 4]
    if not letter:
        return [], at
    if letter < " ":
        return _broken_off(text, at + 3)
    if letter in _CONSOLE_KEYS:
        return [Key(_CONSOLE_KEYS[letter])], at + 4
    return [], at + 4


def _string_end(text: str, at: int) -> int:
    """Where a terminal's reply ends, or `at` if more must come."""
    body_end = _end_of(_STRING_BODY, text, at + 2)
    if text.startswith(_STRING_TERMINATOR, body_end):
        return body_end + 2
    if text.startswith(_BEL, body_end):
        return body_end + 1
    if text[body_end : body_end + 2] in ("", _ESC):
        return at
    return body_end  # Broken off, by Ctrl+C or by another sequence.


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at
