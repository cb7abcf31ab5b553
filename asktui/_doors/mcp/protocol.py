"""The part of MCP that asktui speaks, as functions on dicts. No I/O.

The protocol has two eras, and a client's first request settles which one it is in:

- handshake, up to 2025-11-25. The client says who it is once, in `initialize`. The server may send it
  requests, such as a form.
- envelope, from 2026-07-28. Every request says who sent it, in `_meta`. The server sends no requests: it
  returns a form as a call's result, and the client calls again with the form filled in.
"""

from __future__ import annotations

from asktui import __version__
from asktui._agents.description import INSTRUCTIONS
from asktui._doors.mcp import tools
from asktui._model.record import Record
from asktui._model.result.result import failure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    Json = dict[str, Any]
    RequestId = str | int

HANDSHAKE_VERSIONS = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
ENVELOPE_VERSIONS = ("2026-07-28",)

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
CONNECTION_CLOSED = -32000
UNSUPPORTED_VERSION = -32022

_VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
_CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities"
_CLIENT_KEY = "io.modelcontextprotocol/clientInfo"
_SERVER_KEY = "io.modelcontextprotocol/serverInfo"
_FORM_KEY = "answers"  # Our name for the one form that a result holds.

_SERVER = {"name": "asktui", "version": __version__}
_OFFER = {"capabilities": {"tools": {"listChanged": False}}, "instructions": INSTRUCTIONS}
_NOT_CACHED = {"cacheScope": "private", "ttlMs": 0}


class Client(Record):
    version: str = HANDSHAKE_VERSIONS[-1]
    name: str = ""
    has_forms: bool = False

    @property
    def sends_envelopes(self) -> bool:
        return self.version in ENVELOPE_VERSIONS


class Session(Record):
    """What the client's messages so far have settled."""

    era: Literal["unsettled", "handshake", "envelope"] = "unsettled"
    client: Client | None = None  # Once it has shaken hands.


class FormReply(Record):
    action: Literal["accept", "decline", "cancel"]
    content: Json | None


class ToolCall(Record):
    """The one kind of request whose reply takes time."""

    id: RequestId
    client: Client
    tool: str
    arguments: Json
    progress_token: RequestId | None
    # Of a call that comes again: the filled form, and the state that went out with it.
    form_reply: FormReply | None
    form_state: object


class ProtocolError(Exception):
    def __init__(self, code: int, reason: str, data: object = None) -> None:
        super().__init__(reason)
        self.code = code
        self.data = data


# What the client sends


def as_id(value: object) -> RequestId | None:
    """The value, if it can be a request's id or a progress token."""
    if isinstance(value, str | int) and not isinstance(value, bool):
        return value
    return None


def on_request(session: Session, request: Json) -> tuple[Session, Json | ToolCall]:
    """The session from now on, and either the reply or a call to run."""
    method = request["method"]
    params = _object(request.get("params"))
    has_envelope = method != "initialize" and _VERSION_KEY in _object(params.get("_meta"))
    try:
        # This settles nothing: a client that tires of waiting for the reply goes on to `initialize`.
        if method == "server/discover" and has_envelope:
            return session, _in_envelope_era(request["id"], method, params)
        if session.era == "unsettled":
            session = session.replace(era="envelope" if has_envelope else "handshake")
        if session.era == "envelope":
            return session, _in_envelope_era(request["id"], method, params)
        if has_envelope:
            raise ProtocolError(INVALID_REQUEST, f"this session began without {_VERSION_KEY}; leave it out")
        if method == "initialize":
            client = _client_of_handshake(params)
            greeting = {"protocolVersion": client.version, "serverInfo": _SERVER, **_OFFER}
            return session.replace(client=client), _reply(request["id"], greeting)
        return session, _in_handshake_era(request["id"], method, params, session.client)
    except ProtocolError as refusal:
        return session, error(request["id"], refusal.code, str(refusal), refusal.data)


def on_notification(session: Session, notification: Json) -> tuple[Session, RequestId | None]:
    """The session from now on, and the request that was cancelled, if one was."""
    if notification["method"] == "notifications/cancelled":
        return session, as_id(_object(notification.get("params")).get("requestId"))
    if notification["method"] == "notifications/initialized" and session.client is None:
        return session.replace(client=Client()), None
    return session, None


def on_unreadable(session: Session, id: RequestId | None, method: str, code: int, reason: str) -> Json | None:
    """The reply to a request of which only the id and the method could be read."""
    if method.startswith("notifications/"):
        return None
    if method != "tools/call" or id is None:
        return error(id, code, reason)
    # As a result, since not every client shows its model a protocol error.
    result = tools.reply(failure("invalid", reason))
    if session.era == "handshake":
        return _reply(id, result)
    return _reply_in_envelope(id, result)


def read_form_reply(result: object) -> FormReply:
    match result:
        case {"action": "accept" | "decline" | "cancel" as action, **rest}:
            content = rest.get("content")
            if content is None or isinstance(content, dict):
                return FormReply(action, content)
    raise ProtocolError(
        INVALID_PARAMS, "a form's reply needs the action accept, decline or cancel, and an object as content"
    )


def _in_handshake_era(id: RequestId, method: str, params: Json, client: Client | None) -> Json | ToolCall:
    if method == "ping":
        return _reply(id, {})
    if method not in ("tools/list", "tools/call"):
        raise ProtocolError(METHOD_NOT_FOUND, "Method not found", method)
    if client is None:
        raise ProtocolError(INVALID_PARAMS, f"send initialize before {method}")
    if method == "tools/list":
        return _reply(id, {"tools": tools.listed()})
    return _tool_call(id, params, client)


def _in_envelope_era(id: RequestId, method: str, params: Json) -> Json | ToolCall:
    if method == "initialize":
        raise _unsupported(params.get("protocolVersion"))
    client = _client_of_envelope(_object(params.get("_meta")))
    if method == "server/discover":
        return _reply_in_envelope(id, {"supportedVersions": list(ENVELOPE_VERSIONS), **_OFFER, **_NOT_CACHED})
    if method == "tools/list":
        return _reply_in_envelope(id, {"tools": tools.listed(), **_NOT_CACHED})
    if method == "tools/call":
        return _tool_call(id, params, client)
    raise ProtocolError(METHOD_NOT_FOUND, "Method not found", method)


def _client_of_handshake(params: Json) -> Client:
    match params:
        case {"protocolVersion": str(version), "capabilities": dict(capabilities), "clientInfo": dict(info)}:
            if version not in HANDSHAKE_VERSIONS:
                version = HANDSHAKE_VERSIONS[-1]  # An offer, which the client may turn down.
            return _client(version, capabilities, info)
    raise ProtocolError(INVALID_PARAMS, "initialize needs protocolVersion, capabilities and clientInfo")


def _client_of_envelope(meta: Json) -> Client:
    version = meta.get(_VERSION_KEY)
    capabilities = meta.get(_CAPABILITIES_KEY)
    if not isinstance(version, str) or not isinstance(capabilities, dict):
        raise ProtocolError(INVALID_PARAMS, f"_meta needs {_VERSION_KEY} and {_CAPABILITIES_KEY}")
    if version not in ENVELOPE_VERSIONS:
        raise _unsupported(version)
    return _client(version, capabilities, _object(meta.get(_CLIENT_KEY)))


def _client(version: str, capabilities: Json, info: Json) -> Client:
    name = info.get("name")
    return Client(version, name if isinstance(name, str) else "", _offers_forms(capabilities))


def _offers_forms(capabilities: Json) -> bool:
    modes = capabilities.get("elicitation")
    if not isinstance(modes, dict):
        return False
    # A bare `elicitation: {}` is from before there were modes, and means forms.
    return modes.get("form") is not None or modes.get("url") is None


def _unsupported(requested: object) -> ProtocolError:
    data: Json = {"supported": list(ENVELOPE_VERSIONS)}
    if isinstance(requested, str):
        data["requested"] = requested
    return ProtocolError(UNSUPPORTED_VERSION, "Unsupported protocol version", data)


def _tool_call(id: RequestId, params: Json, client: Client) -> ToolCall:
    tool = params.get("name")
    arguments = params.get("arguments")
    if not isinstance(tool, str) or not isinstance(arguments, dict | None):
        raise ProtocolError(INVALID_PARAMS, "tools/call needs a tool's name, and an object as its arguments")
    if tool not in (tools.ASK, tools.WAIT):
        raise ProtocolError(
            INVALID_PARAMS, f"there is no tool {tool[:80]!r}; use {tools.ASK} or {tools.WAIT}"
        )
    filled_in = _object(params.get("inputResponses")).get(_FORM_KEY)
    return ToolCall(
        id=id,
        client=client,
        tool=tool,
        arguments=arguments or {},
        progress_token=as_id(_object(params.get("_meta")).get("progressToken")),
        form_reply=None if filled_in is None else read_form_reply(filled_in),
        form_state=params.get("requestState"),
    )


def _object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


# What the server sends


def tool_reply(call: ToolCall, result: Json) -> Json:
    if call.client.sends_envelopes:
        return _reply_in_envelope(call.id, result)
    return _reply(call.id, result)


def form_to_retry_with(call: ToolCall, form: Json, state: str) -> Json:
    result = {"inputRequests": {_FORM_KEY: _elicitation(form)}, "requestState": state}
    return _reply_in_envelope(call.id, result, "input_required")


def form_request(id: RequestId, form: Json) -> Json:
    return {"jsonrpc": "2.0", "id": id, **_elicitation(form)}


def cancellation(id: RequestId) -> Json:
    return _notification("notifications/cancelled", {"requestId": id, "reason": "the question was withdrawn"})


def progress(token: RequestId, seconds: int) -> Json:
    params = {"progressToken": token, "progress": seconds, "message": "Waiting for the user"}
    return _notification("notifications/progress", params)


def error(id: RequestId | None, code: int, reason: str, data: object = None) -> Json:
    details: Json = {"code": code, "message": reason}
    if data is not None:
        details["data"] = data
    return {"jsonrpc": "2.0", "id": id, "error": details}


def _elicitation(form: Json) -> Json:
    return {"method": "elicitation/create", "params": {"mode": "form", **form}}


def _notification(method: str, params: Json) -> Json:
    return {"jsonrpc": "2.0", "method": method, "params": params}


def _reply(id: RequestId, result: Json) -> Json:
    return {"jsonrpc": "2.0", "id": id, "result": result}


def _reply_in_envelope(id: RequestId, result: Json, kind: str = "complete") -> Json:
    return _reply(id, {**result, "resultType": kind, "_meta": {_SERVER_KEY: _SERVER}})
