"""Shares out the terminal's input while a dialog is open. The agent still gets replies to its queries."""

from __future__ import annotations

import re
from time import monotonic

_STRING = rb"(?:\]\d+;|P[01]?[>!$+]|_G\w=)"
_REPLY = rb"\x1b(?:\[(?:[?>=][\d;:]*\$?[cnuySRm]|[\d;]+(?:\$y|[nt]))|%s[^\x07\x1b]*(?:\x07|\x1b\\))" % _STRING
_MOUSE = rb"\x1b\[(?:(<\d+;\d+;)(\d{1,5})([Mm])|(M[ -\xff]{2})([ -\xff]))"
_PIECE = re.compile(rb"(%s)|(\x1b\[[IO])|%s" % (_REPLY, _MOUSE))
# Once this much has come it is no key, so waiting for the rest delays nobody.
_BEGUN = re.compile(
    rb"\x1b(?:\[(?:[<?>=][\d;:$]{0,64}|M[ -\xff]{0,2})|%s[^\x00-\x1f]{0,200000}\x1b?)\Z" % _STRING
)
_MAY_BE_KEY = re.compile(rb"\x1b(?:\[[\d;$]{0,32}|\]\d{0,8}|P[01]?|_G?\w?)?\Z")
_NO_KEY = re.compile(rb"%s|\x1b\[(?:[IO]|\d+;\d+R|<[\d;]+[Mm]|M[ -\xff]{3})" % _REPLY)
_NOWHERE = 200  # A row that the dialog does not have.
_BACKGROUND = re.compile(rb"\x1b\]11;[^\x07\x1b]*(?:\x07|\x1b\\)")
# The dialog waits for this after its background. It comes from us, so every real one is the agent's.
_LAST_REPLY = b"\x1b[?1c"
_REPLY_WITHIN = 5.0


def holds_keys(data: bytes) -> bool:
    return bool(_NO_KEY.sub(b"", data))


class InputRouter:
    def __init__(self) -> None:
        self._owed: list[float] = []  # Until when each of the dialog's queries may be answered.
        self.start_afresh()

    def start_afresh(self) -> None:
        self._held = b""
        # So many held bytes might have been a key, and the dialog has them already.
        self._sent_early = 0

    def expect_backgrounds(self, count: int) -> None:
        """The agent may ask too. The replies are all alike, so it is enough that each gets as many."""
        self._owed += [monotonic() + _REPLY_WITHIN] * count

    def without_ours(self, data: bytes) -> bytes:
        """For the agent, after a dialog that may have ended before its reply came."""
        if not self._owed:
            return data
        return _BACKGROUND.sub(lambda reply: b"" if self._claims() else reply[0], data)

    def _claims(self) -> bool:
        self._owed = [until for until in self._owed if until > monotonic()]
        return bool(self._owed and self._owed.pop(0))

    def split(self, data: bytes, top: int) -> tuple[bytes, bytes, bytes]:
        """For the dialog, whose first row is `top`; replies for the agent; and focus reports, for both."""
        data, early = self._held + data, self._sent_early
        replies, focus = bytearray(), bytearray()

        def routed(piece: re.Match[bytes]) -> bytes:
            if _BACKGROUND.match(piece[0]) and self._claims():
                return piece[0] + _LAST_REPLY
            if piece[1]:
                replies.extend(piece[0])
                # The dialog drops a reply that it got the start of.
                return piece[0] if piece.start() < early else b""
            if piece[2]:
                focus.extend(piece[0])
                return piece[0]
            row = (int(piece[4]) if piece[3] else piece[7][0] - 32) - top
            row = row if row > 0 else _NOWHERE
            return b"\x1b[" + (
                piece[3] + b"%d" % row + piece[5] if piece[3] else piece[6] + bytes([row + 32])
            )

        begun = _BEGUN.search(data)
        self._held = begun[0] if begun else b"".join(_MAY_BE_KEY.findall(data))
        whole = _PIECE.sub(routed, data[: len(data) - len(self._held)]) + (b"" if begun else self._held)
        self._sent_early = (early if begun.start() == 0 else 0) if begun else len(self._held)
        return whole[early:], bytes(replies), bytes(focus)
