"""The protocol's rules, with no server: dicts in, dicts out."""

import pytest
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS, MODERN_PROTOCOL_VERSIONS

from asktui._doors.mcp import protocol
from asktui._doors.mcp.messages import Messages, Unreadable
from asktui._doors.mcp.protocol import Client, Session, ToolCall
from tests.agents.helpers import envelope, hello
from tests.agents.mcp_judge import Judge

ASK = {"name": "ask"}
GREETED = [("initialize", hello())]
IN_ENVELOPES = [("tools/list", envelope())]


def last_outcome(*requests):
    session = Session()
    judge = Judge()
    for number, (method, params) in enumerate(requests):
        request = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
        judge.client_sent(request)
        session, outcome = protocol.on_request(session, request)
        if not isinstance(outcome, ToolCall):
            judge.server_sent(outcome)
    return outcome


@pytest.mark.parametrize("version", HANDSHAKE_PROTOCOL_VERSIONS)
def test_each_version_with_a_handshake_is_served(version):
    greeting = ("initialize", hello(version))
    assert last_outcome(greeting)["result"]["protocolVersion"] == version
    assert len(last_outcome(greeting, ("tools/list", None))["result"]["tools"]) == 2
    assert last_outcome(greeting, ("ping", None))["result"] == {}
    assert last_outcome(greeting, ("tools/call", ASK)).client == Client(version, "test")


@pytest.mark.parametrize("version", MODERN_PROTOCOL_VERSIONS)
def test_each_version_with_envelopes_is_served(version):
    assert version in last_outcome(("server/discover", envelope(version)))["result"]["supportedVersions"]
    assert len(last_outcome(("tools/list", envelope(version)))["result"]["tools"]) == 2
    assert last_outcome(("tools/call", ASK | envelope(version))).client == Client(version, "test")


@pytest.mark.parametrize("version", ["1999-01-01", "2026-07-28"])
def test_a_handshake_in_another_version_is_offered_the_latest(version):
    assert last_outcome(("initialize", hello(version)))["result"]["protocolVersion"] == "2025-11-25"


@pytest.mark.parametrize(
    ("earlier", "method", "params", "code"),
    [
        ([], "tools/list", None, -32602),
        ([], "tools/call", ASK, -32602),
        ([], "initialize", {}, -32602),
        ([], "resources/list", None, -32601),
        ([], "server/discover", None, -32601),
        ([], "server/discover", envelope("2030-01-01"), -32022),
        (GREETED, "resources/list", None, -32601),
        (GREETED, "tools/list", envelope(), -32600),
        (GREETED, "tools/call", {}, -32602),
        (GREETED, "tools/call", ASK | {"arguments": "Tea?"}, -32602),
        (IN_ENVELOPES, "initialize", hello(), -32022),
        (IN_ENVELOPES, "ping", envelope(), -32601),
        (IN_ENVELOPES, "tools/list", None, -32602),
        (IN_ENVELOPES, "tools/list", envelope(capabilities="all"), -32602),
        (IN_ENVELOPES, "tools/call", ASK | envelope() | {"inputResponses": {"answers": {}}}, -32602),
    ],
)
def test_a_request_that_is_out_of_place_gets_the_protocols_code(earlier, method, params, code):
    assert last_outcome(*earlier, (method, params))["error"]["code"] == code


def test_a_version_that_is_not_served_is_told_those_that_are():
    refusal = last_outcome(("tools/list", envelope("2030-01-01")))["error"]
    assert refusal["data"] == {"requested": "2030-01-01", "supported": ["2026-07-28"]}


@pytest.mark.parametrize(
    ("capabilities", "has_forms"),
    [
        ({}, False),
        ({"elicitation": {}}, True),
        ({"elicitation": {"url": {}}}, False),
        ({"elicitation": {"url": {}, "form": {}}}, True),
    ],
)
def test_which_clients_have_forms(capabilities, has_forms):
    call = last_outcome(("tools/call", ASK | envelope(capabilities=capabilities)))
    assert call.client.has_forms is has_forms


@pytest.mark.parametrize(
    ("era", "params"), [("handshake", ASK), ("envelope", ASK | envelope()), ("unsettled", ASK | envelope())]
)
def test_an_unreadable_call_gets_a_result_in_the_shape_of_its_era(era, params):
    judge = Judge()
    judge.client_sent({"id": 1, "method": "tools/call", "params": params})
    reply = protocol.on_unreadable(Session(era), 1, "tools/call", protocol.INVALID_REQUEST, "too large")
    judge.server_sent(reply)
    assert reply["result"]["structuredContent"]["status"] == "invalid"


@pytest.mark.parametrize(
    "line",
    [
        '{"id": 1, "method": "ping"}',
        '{"jsonrpc": "2.0", "id": true, "method": "ping"}',
        '{"jsonrpc": "2.0", "id": 1, "method": 7}',
        '{"jsonrpc": "2.0", "id": 1, "method": "ping", "params": []}',
        '{"jsonrpc": "2.0", "id": 1, "result": 7}',
        '{"jsonrpc": "2.0", "id": 1, "error": {}}',
        '{"jsonrpc": "2.0", "result": {}}',
    ],
)
def test_json_that_is_no_message_is_unreadable(line):
    (message,) = Messages().feed(line.encode() + b"\n")
    assert isinstance(message, Unreadable)


def test_a_notification_may_have_the_id_null():
    line = b'{"jsonrpc":"2.0","id":null,"method":"notifications/cancelled","params":{"requestId":0}}\n'
    (message,) = Messages().feed(line)
    assert "id" not in message
    assert protocol.on_notification(Session(), message) == (Session(), 0)
