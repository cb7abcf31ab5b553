"""Shares out the terminal's input while a dialog is open. The agent still gets replies to its queries."""

from __future__ import annotations

import re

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


def holds_keys(data: bytes) -> bool:
    return bool(_NO_KEY.sub(b"", data))


class InputRouter:
    def __init__(self) -> None:
        self._held = b""
        # So many held bytes might have been a key, and the dialog has them already.
        self._sent_early = 0

    def split(self, data: bytes, top: int) -> tuple[bytes, bytes, bytes]:
        """For the dialog, whose first row is `top`; replies for the agent; and focus reports, for both."""
        data, early = self._held + data, self._sent_early
        replies, focus = bytearray(), bytearray()

        def routed(piece: re.Match[bytes]) -> bytes:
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
