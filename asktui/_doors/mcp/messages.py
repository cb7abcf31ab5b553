"""JSON-RPC messages as lines of bytes, read in bounded memory. No I/O."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from asktui._doors.mcp.protocol import INVALID_REQUEST, PARSE_ERROR, as_id
from asktui._model.record import Record
from asktui._model.request.json_text import check_shape
from asktui._model.request.request import MAX_BYTES, TOO_DEEP, TOO_LARGE, InvalidRequest
from asktui._model.text import well_formed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._doors.mcp.protocol import Json, RequestId

_LONGEST_LINE = MAX_BYTES + (1 << 16)  # A request, and the protocol's wrapping.
_EDGE = 1 << 12  # Of a longer line, this much is kept at each end.
_SURROGATE = r"\\u[dD][89a-fA-F]"

# A message has one member that is no scalar, so its id is among those before that one, or after it:
#     {"jsonrpc": "2.0", "method": "tools/call", "params": {…}, "id": 7}
#      └──────────── first members ────────────┘              └ last ─┘
_MEMBER = r'\s*+"\w++"\s*+:\s*+(?:"(?:[^"\\]|\\.)*+"|[\w.+-]++)\s*+'
_FIRST_MEMBERS = rf"\s*+\{{((?:{_MEMBER},)*+)"
_LAST_MEMBERS = rf"((?:,{_MEMBER})++)\}}\s*+\Z"


class Unreadable(Record):
    """A line that is no message, with what its two ends tell."""

    id: RequestId | None
    method: str | None
    code: int
    reason: str


class Messages:
    def __init__(self) -> None:
        self._line = bytearray()
        self._overflowed = False

    def feed(self, data: bytes) -> Iterator[Json | Unreadable]:
        *ended, unfinished = data.split(b"\n")
        for piece in ended:
            self._keep(piece)
            if message := self._end_line():
                yield message
        self._keep(unfinished)

    def _keep(self, piece: bytes) -> None:
        self._line += piece
        if len(self._line) > _LONGEST_LINE:
            self._overflowed = True
        if self._overflowed:
            del self._line[_EDGE:-_EDGE]

    def _end_line(self) -> Json | Unreadable | None:
        text = self._line.decode(errors="replace")
        self._line.clear()
        if self._overflowed:
            self._overflowed = False
            return _unreadable(text, TOO_LARGE)
        return _read(text) if text.strip() else None


def as_line(message: Json) -> bytes:
    return well_formed(json.dumps(message, ensure_ascii=False, separators=(",", ":"))).encode() + b"\n"


def _read(text: str) -> Json | Unreadable:
    try:
        check_shape(text)
        value = json.loads(text)
        if re.search(_SURROGATE, text):  # Half of a pair could be neither stored nor shown.
            value = json.loads(well_formed(json.dumps(value, ensure_ascii=False)))
    except InvalidRequest as error:
        return _unreadable(text, str(error))
    except RecursionError:
        return _unreadable(text, TOO_DEEP)
    except ValueError as error:
        return _unreadable(text, f"the message is not valid JSON: {error}", PARSE_ERROR)
    if not isinstance(value, dict) or not _is_json_rpc(value):
        return _unreadable(text, "the message is not valid JSON-RPC")
    if "id" in value and as_id(value["id"]) is None:
        if not value.get("method", "").startswith("notifications/"):
            return _unreadable(text, "an id must be a string or an integer")
        del value["id"]  # Some clients give their notifications the id null.
    return value


def _is_json_rpc(message: Json) -> bool:
    if message.get("jsonrpc") != "2.0":
        return False
    if "method" in message:
        return isinstance(message["method"], str) and isinstance(message.get("params"), dict | None)
    match message:
        case {"id": _, "result": dict()} | {"id": _, "error": {"code": int(), "message": str()}}:
            return True
    return False


def _unreadable(text: str, reason: str, code: int = INVALID_REQUEST) -> Unreadable:
    first = _members(re.match(_FIRST_MEMBERS, text[:_EDGE]))
    last = _members(re.search(_LAST_MEMBERS, text[-_EDGE:]))
    members = first | last
    method = members.get("method")
    return Unreadable(as_id(members.get("id")), method if isinstance(method, str) else None, code, reason)


def _members(found: re.Match[str] | None) -> Json:
    if found is None:
        return {}
    try:
        return dict(json.loads("{" + found[1].strip(",") + "}"))
    except ValueError:
        return {}
