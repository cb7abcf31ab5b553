"""`asktui mcp`, from a client that writes its own bytes and reads only when a test says so."""

import json
import os
import resource
import select
import socket
import subprocess
import sys
import tracemalloc
from contextlib import ExitStack

import anyio
import pytest

from asktui._doors.mcp.held import Holdings
from asktui._doors.mcp.messages import Messages
from asktui._model.call import Call
from asktui._model.request.parse import understand
from asktui._routes.calls import OpenCall
from asktui._routes.route import Asked
from asktui._system.config.loading import load_settings
from asktui._system.store.folder import LIFETIME
from tests.agents.helpers import ASKTUI, PATIENCE_SECONDS, STORAGE, Tmux, bare_environment, until

MIB = 1 << 20
HELLO = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
# The real server, with a route whose person is the test. Its files say what the server did.
SERVER = """
import os, select, sys, time
from pathlib import Path
from asktui._routes import calls as _calls
from asktui._doors.cli.main import run
from asktui._system.terminal import backlog
from asktui._model.result.result import Result
from asktui._routes.route import Asked

def log(line):
    with open("log", "a") as file:
        print(line, file=file)

class Question(Asked):
    def __init__(self, call, *_, **__):
        self.ticket = call.request.questions[0].question
        log(f"opened {self.ticket}")

    def poll(self):
        while Path(f"{self.ticket}.stuck").exists():
            Path("polling").touch()
            time.sleep(0.01)
        answer = Path(f"{self.ticket}.answer")
        return Result("answered", False, [], [], answer.read_text()) if answer.exists() else None

    def close(self, *, delivered):
        log(f"{'delivered' if delivered else 'undelivered'} {self.ticket}")

_calls.reach = Question
if os.environ["SYSTEM"] != "linux":
    backlog.sys = type(sys)("sys")
    vars(backlog.sys).update(vars(sys), platform=os.environ["SYSTEM"])
    del select.poll
run()
"""


class RawClient:
    def __init__(self, folder, *flags, streams="pipes", system="linux", environment=None):
        """With an environment, the routes are the real ones."""
        self.folder = folder
        (folder / "log").touch()
        (theirs_in, self._input), (self._output, theirs_out) = (
            os.pipe() if streams == "pipes" else [end.detach() for end in socket.socketpair()] for _ in "io"
        )
        self.server = subprocess.Popen(
            [*(ASKTUI if environment else [sys.executable, "-c", SERVER]), "mcp", *flags],
            stdin=theirs_in,
            stdout=theirs_out,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=environment or bare_environment(folder) | {"SYSTEM": system},
        )
        os.close(theirs_in)
        os.close(theirs_out)
        self._open, self._unparsed = [self._output, self._input], b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            self.leave()
        finally:
            self.server.kill()

    def write(self, data):
        with open(self._input, "wb", closefd=False) as stream:
            stream.write(data)

    def send(self, method, params, **identity):
        self.write(json.dumps({"jsonrpc": "2.0", **identity, "method": method, "params": params}).encode())
        self.write(b"\n")

    def greet(self):
        self.send("initialize", HELLO, id=0)
        self.read()
        self.send("notifications/initialized", {})
        return self

    def ask(self, question, identity=1):
        self.send("tools/call", {"name": "ask", "arguments": {"question": question}}, id=identity)

    def answer(self, question, text="Yes"):
        (self.folder / "new").write_text(text)
        (self.folder / "new").rename(self.folder / f"{question}.answer")

    def await_reply(self):
        assert select.select([self._output], [], [], PATIENCE_SECONDS)[0]

    def read(self):
        while b"\n" not in self._unparsed:
            self.await_reply()
            data = os.read(self._output, MIB)
            assert data, self.server.stderr.read()
            self._unparsed += data
        line, _, self._unparsed = self._unparsed.partition(b"\n")
        return json.loads(line)

    def close(self, stream):
        self._open.remove(descriptor := self._input if stream == "input" else self._output)
        os.close(descriptor)

    def leave(self):
        while self._open:
            os.close(self._open.pop(0))
        assert (self.server.wait(PATIENCE_SECONDS), self.server.stderr.read()) == (0, b"")

    @property
    def log(self):
        return (self.folder / "log").read_text().splitlines()

    def see(self, line):
        until(lambda: line in self.log, lambda: self.log)


@pytest.fixture
def start(tmp_path):
    with ExitStack() as clients:
        yield lambda *flags, **options: clients.enter_context(RawClient(tmp_path, *flags, **options))


@pytest.fixture(params=["pipes linux", "sockets linux", "sockets darwin"])
def client(request, start):
    streams, system = request.param.split()
    if system == "linux" != sys.platform:
        pytest.skip("only Linux tells what has been read")
    return start(streams=streams, system=system).greet()


def answered_but_unread(client, text="Yes"):
    client.ask("tea")
    client.answer("tea", text)
    client.await_reply()


def test_a_reply_that_is_read_is_delivered(client):
    answered_but_unread(client)
    assert client.read()["result"]["content"][0]["text"] == "Yes"
    client.see("delivered tea")


@pytest.mark.parametrize("streams", ["pipes", "sockets"])
def test_a_client_may_leave_as_soon_as_it_has_read(start, streams):
    client = start(streams=streams, system=sys.platform).greet()
    answered_but_unread(client)
    client.read()
    client.leave()
    assert client.log[1:] == ["delivered tea" if sys.platform == "linux" else "undelivered tea"]


@pytest.mark.parametrize("text", ["Yes", "x" * MIB], ids=["unread", "half written"])
def test_a_client_that_dies_before_reading_got_nothing(client, text):
    answered_but_unread(client, text)
    client.leave()
    assert client.log == ["opened tea", "undelivered tea"]


def test_a_client_that_only_closes_its_input_does_not_hold_the_server(start):
    client = start().greet()
    answered_but_unread(client, "x" * MIB)
    client.close("input")
    assert client.server.wait(PATIENCE_SECONDS) == 0
    assert client.log == ["opened tea", "undelivered tea"]


def test_a_reply_that_cannot_be_written_ends_the_server(client):
    client.ask("tea")
    client.close("output")
    client.answer("tea")
    assert client.server.wait(PATIENCE_SECONDS) == 0
    assert client.log == ["opened tea", "undelivered tea"]


def test_a_reply_that_crosses_a_cancel_is_not_delivered(client):
    answered_but_unread(client)
    client.send("notifications/cancelled", {"requestId": 1})
    client.read()
    client.see("undelivered tea")
    client.leave()
    assert client.log == ["opened tea", "undelivered tea"]


def test_a_ticket_that_crosses_a_cancel_is_withdrawn(start):
    client = start("--max-wait", "0").greet()
    client.ask("tea")
    client.await_reply()
    client.send("notifications/cancelled", {"requestId": 1})
    client.see("undelivered tea")


def test_an_answer_is_delivered_before_the_same_question_opens_again(client):
    client.answer("tea")
    for identity in range(1, 21):
        client.ask("tea", identity)
        client.read()
    assert client.log[:39] == (["opened tea", "delivered tea"] * 20)[:39]


@pytest.mark.parametrize("streams", ["pipes", "sockets"])
def test_typed_text_comes_back_until_a_client_has_read_it(start, tmp_path, streams):
    with Tmux(tmp_path) as tmux:
        client = start(streams=streams, environment=tmux.environment).greet()
        client.ask("Name?")
        tmux.see("Name?")
        tmux.press("Lovelace", "Enter")
        client.await_reply()
        client.leave()
        tmux.see_dialog_close()

        client = start(streams=streams, environment=tmux.environment).greet()
        client.ask("Name?")
        tmux.see("Lovelace")
        tmux.press("Enter")
        assert client.read()["result"]["structuredContent"]["answers"][0]["custom"] == ["Lovelace"]
        client.ask("Name?", 2)
        until(lambda: "Name?" in (screen := tmux.screen()) and "Lovelace" not in screen, tmux.screen)


def test_uncollected_tickets_do_not_use_up_descriptors(start, tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        client = start("--via", "inbox", "--max-wait", "0", environment=bare_environment(tmp_path)).greet()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    for identity in range(1, 301):
        client.ask("Name?", identity)
        assert client.read()["result"]["structuredContent"]["status"] == "pending"


def test_a_slow_question_holds_up_no_other(start, tmp_path):
    client = start().greet()
    (tmp_path / "slow.stuck").touch()
    client.ask("slow")
    until((tmp_path / "polling").exists)
    client.answer("tea")
    client.ask("tea", 2)
    assert client.read()["id"] == 2
    client.send("notifications/cancelled", {"requestId": 1})
    (tmp_path / "slow.stuck").unlink()
    client.see("undelivered slow")


def test_a_client_that_tired_of_discovering_may_still_shake_hands(start):
    client = start("--max-wait", "0")
    envelope = {"protocolVersion": "2026-07-28", "clientCapabilities": {}, "clientInfo": HELLO["clientInfo"]}
    meta = {f"io.modelcontextprotocol/{name}": value for name, value in envelope.items()}
    client.send("server/discover", {"_meta": meta}, id="probe")
    client.send("notifications/cancelled", {"requestId": "probe"})
    client.send("initialize", HELLO, id=0)
    assert "2026-07-28" in client.read()["result"]["supportedVersions"]
    assert client.read()["result"]["protocolVersion"] == "2025-11-25"
    client.send("notifications/initialized", {})
    client.ask("tea")
    assert client.read()["result"]["structuredContent"]["status"] == "pending"


def test_half_an_emoji_is_read_as_the_command_reads_it(start):
    client = start("--max-wait", "0").greet()
    client.ask("half \ud83d whole \U0001f375 \\ud83d")
    assert client.read()["result"]["structuredContent"]["ticket"] == "half \ufffd whole \U0001f375 \\ud83d"


CALL = b'"method":"tools/call","params":{"name":"ask","arguments":{"id":"decoy","question":'


@pytest.mark.parametrize(
    ("head", "tail", "identity"),
    [(b'{"jsonrpc":"2.0","id":7,', b"}", 7), (b"{", b', "jsonrpc": "2.0", "id": "a\\"b"}', 'a"b')],
    ids=["id first", "id last"],
)
def test_what_cannot_be_read_is_refused_by_its_id_and_the_server_goes_on(start, head, tail, identity):
    client = start().greet()
    for question, reason in [
        (b'"' + b'\\"id\\":9,' * (3 * MIB) + b'"', "8 MiB"),
        (b"[" + b"[]," * (2 * MIB) + b"0]", "too many items"),
        (b"[" * 20_000 + b"]" * 20_000, "nested"),
        (b"oops", "not valid JSON"),
    ]:
        client.write(head + CALL + question + b',"id":8}}' + tail + b"\r\n")
        reply = client.read()
        assert (reply["id"], reply["result"]["isError"]) == (identity, True)
        assert reply["result"]["structuredContent"]["status"] == "invalid"
        assert reason in reply["result"]["content"][0]["text"]
    client.write(b"\nnoise\n[1]\n")
    client.send("ping", {"padding": "x" * (9 * MIB)}, id=2)
    assert client.read()["error"]["code"] == -32600
    client.send("ping", {}, id=2.5)
    assert client.read()["id"] is None
    client.send("ping", {}, id=3)
    assert client.read() == {"jsonrpc": "2.0", "id": 3, "result": {}}


def test_an_endless_line_takes_bounded_memory():
    messages, piece = Messages(), b"x" * MIB
    tracemalloc.start()
    try:
        assert not [message for _ in range(90) for message in messages.feed(piece)]
        assert tracemalloc.get_traced_memory()[1] < 12 * MIB
    finally:
        tracemalloc.stop()


def test_a_large_request_within_the_limits_is_asked(start):
    client = start("--max-wait", "0").greet()
    questions = [{"question": "tea", "context": "x" * (MIB - 100)}] * 8
    client.send("tools/call", {"name": "ask", "arguments": {"questions": questions}}, id=1)
    assert client.read()["result"]["structuredContent"]["status"] == "pending"


def test_a_ticket_that_nobody_wants_for_a_day_is_forgotten(monkeypatch):
    closed = []

    class Question(Asked):
        def close(self, *, delivered):
            closed.append((self.ticket, delivered))

    async def a_day_passes():
        holdings, now = Holdings(), 0
        monkeypatch.setattr(anyio, "current_time", lambda: now)
        for ticket in ("old", "wanted"):
            question = Question()
            question.ticket = ticket
            holdings.hold(OpenCall(Call(understand(STORAGE).request, load_settings({})), question))
        now = LIFETIME
        await holdings.find("wanted").poll()
        await holdings.tidy()
        return holdings.find("old")

    assert anyio.run(a_day_passes) is None
    assert closed == [("old", False)]
