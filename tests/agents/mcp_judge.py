"""The official SDK's types, as the judge of every message that the server writes."""

from mcp_types import JSONRPCNotification, JSONRPCRequest, JSONRPCResponse, jsonrpc_message_adapter, methods
from mcp_types.version import LATEST_HANDSHAKE_VERSION

VERSION_KEY = "io.modelcontextprotocol/protocolVersion"


class Judge:
    """Follows one connection, since what is right depends on the request and on the protocol's version."""

    def __init__(self):
        self._version = LATEST_HANDSHAKE_VERSION
        self._requests = {}

    def client_sent(self, message):
        if "method" in message and "id" in message:
            meta = (message.get("params") or {}).get("_meta", {})
            self._requests[message["id"]] = (message["method"], meta.get(VERSION_KEY))
            if message["method"] == "tools/call":
                self._version = meta.get(VERSION_KEY, self._version)

    def server_sent(self, message):
        parsed = jsonrpc_message_adapter.validate_python(message, by_name=False)
        assert parsed.model_dump(by_alias=True, exclude_unset=True) == message
        if isinstance(parsed, JSONRPCRequest):
            methods.parse_server_request(parsed.method, self._version, parsed.params)
        elif isinstance(parsed, JSONRPCNotification):
            methods.parse_server_notification(parsed.method, self._version, parsed.params)
        elif isinstance(parsed, JSONRPCResponse):
            method, version = self._requests.pop(parsed.id)
            if method == "initialize":
                version = self._version = parsed.result["protocolVersion"]
            # The SDK drops what that version does not have, and adds what it must have.
            sieved = methods.serialize_server_result(method, version or self._version, parsed.result)
            assert sieved == parsed.result
