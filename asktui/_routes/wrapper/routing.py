"""Shares out the terminal's input while a dialog is open. The agent still gets replies to its queries.

    what comes                   the dialog gets                 the agent gets
    a key                        it
    a mouse report               it, counted from its own top
    a focus report               it                              it, if it has asked for them
    a reply                                                      it
    a background, if it asked    it

Input can stop in the middle of a sequence. A start that no key shares is held until the rest comes. One
that may be a key, such as a lone ESC, goes to the dialog at once, since only its decoder knows how long to
wait. It is remembered as well, so that the agent gets the whole of it if it turns out to be a reply.
"""

from __future__ import annotations

import re
from time import monotonic
from typing import NamedTuple

_STRING_START = rb"(?:\]\d+;|P[01]?[>!$+]|_G\w=)"  # Of a reply by OSC, by DCS, or about kitty's pictures.
_STRING_REST = rb"[^\x07\x1b]*(?:\x07|\x1b\\)"
_REPLY = rb"\x1b(?:\[(?:[?>=][\d;:]*\$?[cnuySRm]|[\d;]+(?:\$y|[nt]))|%s%s)" % (_STRING_START, _STRING_REST)
_PIECE = re.compile(
    rb"(?P<reply>%s)" % _REPLY
    + rb"|(?P<focus>\x1b\[[IO])"
    + rb"|\x1b\[(?P<mouse><\d+;\d+;)(?P<row>\d{1,5})(?P<action>[Mm])"
    + rb"|\x1b\[(?P<old_mouse>M[ -\xff]{2})(?P<old_row>[ -\xff])"
)
# Once this much has come it is no key, so waiting for the rest delays nobody.
_BEGUN = re.compile(
    rb"\x1b(?:\[(?:[<?>=][\d;:$]{0,64}|M[ -\xff]{0,2})|%s[^\x00-\x1f]{0,200000}\x1b?)\Z" % _STRING_START
)
_MAY_BE_KEY = re.compile(rb"\x1b(?:\[[\d;$]{0,32}|\]\d{0,8}|P[01]?|_G?\w?)?\Z")
# A reply, or a report of the focus, the cursor or the mouse.
_NO_KEY = re.compile(rb"%s|\x1b\[(?:[IO]|\d+;\d+R|<[\d;]+[Mm]|M[ -\xff]{3})" % _REPLY)
_BACKGROUND = re.compile(rb"\x1b\]11;" + _STRING_REST)
# The dialog waits for this after its background. It comes from us, so every real one is the agent's.
_LAST_REPLY = b"\x1b[?1c"
_SECONDS_TO_REPLY = 5.0
_NOWHERE = 200  # A row that the dialog does not have.
_OLD_MOUSE_OFFSET = 32  # An old-style report has each number as one byte, with this added.


def holds_keys(data: bytes) -> bool:
    return bool(_NO_KEY.sub(b"", data))


class Shares(NamedTuple):
    for_dialog: bytes
    replies: bytes
    focus_reports: bytes


class InputRouter:
    def __init__(self) -> None:
        self._owed: list[float] = []  # Until when each of the dialog's queries may be answered.
        self.start_afresh()

    def start_afresh(self) -> None:
        self._held = b""
        self._sent_early = 0  # So many held bytes might have been a key, and the dialog has them already.

    def expect_backgrounds(self, count: int) -> None:
        """The agent may ask too. The replies are all alike, so it is enough that each gets as many."""
        self._owed += [monotonic() + _SECONDS_TO_REPLY] * count

    def without_ours(self, data: bytes) -> bytes:
        """For the agent, after a dialog that may have ended before its reply came."""
        if not self._owed:
            return data
        return _BACKGROUND.sub(lambda reply: b"" if self._claim_background() else reply[0], data)

    def split(self, data: bytes, top: int) -> Shares:
        """`top` is the number of rows above the dialog."""
        already_sent = self._sent_early
        whole, may_be_key = self._hold_back_the_end(self._held + data)
        replies = bytearray()
        focus_reports = bytearray()

        def for_dialog(piece: re.Match[bytes]) -> bytes:
            if _BACKGROUND.match(piece[0]) and self._claim_background():
                return piece[0] + _LAST_REPLY
            if piece["reply"]:
                replies.extend(piece[0])
                # A dialog that got the start of a reply needs the rest, to drop it whole.
                return piece[0] if piece.start() < already_sent else b""
            if piece["focus"]:
                focus_reports.extend(piece[0])
                return piece[0]
            return _mouse_report_in_dialog(piece, top)

        routed = _PIECE.sub(for_dialog, whole) + may_be_key
        return Shares(routed[already_sent:], bytes(replies), bytes(focus_reports))

    def _hold_back_the_end(self, data: bytes) -> tuple[bytes, bytes]:
        """The part that is whole, and an unfinished end that the dialog should get all the same."""
        if begun := _BEGUN.search(data):
            self._held = begun[0]
            if begun.start() > 0:  # So it is not what was held before.
                self._sent_early = 0
            return data[: begun.start()], b""
        may_be_key = _MAY_BE_KEY.search(data)
        self._held = may_be_key[0] if may_be_key else b""
        self._sent_early = len(self._held)
        return data.removesuffix(self._held), self._held

    def _claim_background(self) -> bool:
        """Whether the dialog is owed one. If so, it is now owed one less."""
        self._owed = [deadline for deadline in self._owed if deadline > monotonic()]
        if not self._owed:
            return False
        del self._owed[0]
        return True


def _mouse_report_in_dialog(report: re.Match[bytes], top: int) -> bytes:
    if report["mouse"]:
        row = _row_in_dialog(int(report["row"]), top)
        return b"\x1b[%s%d%s" % (report["mouse"], row, report["action"])
    row = _row_in_dialog(ord(report["old_row"]) - _OLD_MOUSE_OFFSET, top)
    return b"\x1b[%s%c" % (report["old_mouse"], row + _OLD_MOUSE_OFFSET)


def _row_in_dialog(row: int, top: int) -> int:
    return row - top if row > top else _NOWHERE
