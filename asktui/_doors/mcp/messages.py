"""The client's bytes as JSON-RPC messages, in bounded memory."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from mcp_types import (
    INVALID_REQUEST,
    PARSE_ERROR,
    JSONRPCMessage,
    JSONRPCNotification,
    RequestId,
    jsonrpc_message_adapter,
)

from asktui._model.request.json_text import check_shape
from asktui._model.request.request import MAX_BYTES, TOO_DEEP, TOO_LARGE, InvalidRequest
from asktui._model.text import well_formed

_EDGE = 1 << 12
_LONGEST_LINE = MAX_BYTES + (1 << 16)  # A request, and the protocol's wrapping.
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
# A message has one member that is no scalar, so its id is among those before that one, or after it.
_MEMBER = r'\s*+"\w++"\s*+:\s*+(?:"(?:[^"\\]|\\.)*+"|[\w.+-]++)\s*+'
_FIRST_MEMBERS = re.compile(rf"\s*+\{{((?:{_MEMBER},)*+)")
_LAST_MEMBERS = re.compile(rf"((?:,{_MEMBER})++)\}}\s*+\Z")


class Unreadable(NamedTuple):
    """A line that cannot be passed on, with what its two ends tell."""

    id: RequestId | None
    method: str | None
    reason: str
    code: int = INVALID_REQUEST


class Messages:
    def __init__(self) -> None:
        self._line = bytearray()
        self._overflowed = False

    def feed(self, data: bytes) -> Iterator[JSONRPCMessage | Unreadable]:
        *ended, unfinished = data.split(b"\n")
        for piece in ended:
            self._keep(piece)
            text, overflowed = self._line.decode(errors="replace"), self._overflowed
            self._line, self._overflowed = bytearray(), False
            if text.strip():
                yield _unreadable(text, TOO_LARGE) if overflowed else _read(text)
        self._keep(unfinished)

    def _keep(self, piece: bytes) -> None:
        self._line += piece
        self._overflowed = self._overflowed or len(self._line) > _LONGEST_LINE
        if self._overflowed:
            del self._line[_EDGE:-_EDGE]


def _read(text: str) -> JSONRPCMessage | Unreadable:
    try:
        check_shape(text)
        value = json.loads(text)
        if _SURROGATE.search(text):  # The SDK can neither read nor write half of a pair.
            value = json.loads(well_formed(json.dumps(value, ensure_ascii=False)))
    except InvalidRequest as error:
        return _unreadable(text, str(error))
    except RecursionError:
        return _unreadable(text, TOO_DEEP)
    except ValueError as error:
        return _unreadable(text, f"the message is not valid JSON: {error}", PARSE_ERROR)
    try:
        message = jsonrpc_message_adapter.validate_python(value, by_name=False)
    except ValueError:
        return _unreadable(text, "the message is not valid JSON-RPC")
    # The SDK's types take a request whose id is of a wrong kind for a notification.
    if isinstance(message, JSONRPCNotification) and "id" in value and "notifications/" not in message.method:
        return _unreadable(text, "an id must be a string or an integer")
    return message


def _unreadable(text: str, reason: str, code: int = INVALID_REQUEST) -> Unreadable:
    members: dict[str, Any] = {}
    for found in (_FIRST_MEMBERS.match(text[:_EDGE]), _LAST_MEMBERS.search(text[-_EDGE:])):
        try:
            members |= json.loads(f"{{{found[1].strip(',')}}}") if found else {}
        except ValueError:
            continue
    identity, method = members.get("id"), members.get("method")
    return Unreadable(
        well_formed(identity) if isinstance(identity, str) else identity if type(identity) is int else None,
        method if isinstance(method, str) else None,
        reason,
        code,
    )
