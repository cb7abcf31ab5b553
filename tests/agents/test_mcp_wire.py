"""`asktui mcp`, from a client that writes its own bytes and reads only when a test says so."""

import json
import os
import resource
import select
import socket
import subprocess
import sys
import time
import tracemalloc
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from asktui._doors.mcp import held
from asktui._doors.mcp.messages import Messages
from asktui._model.call import Call
from asktui._model.request.parse import understand
from asktui._model.request.request import InvalidRequest
from asktui._routes.calls import OpenCall
from asktui._routes.route import Asked
from asktui._system.config.loading import load_settings
from asktui._system.store.folder import LIFETIME
from tests.agents.helpers import (
    ASKTUI,
    PATIENCE_SECONDS,
    STORAGE,
    Tmux,
    bare_environment,
    envelope,
    hello,
    until,
)
from tests.agents.mcp_judge import Judge

MIB = 1 << 20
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
        self.judge = Judge()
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
        message = {"jsonrpc": "2.0", **identity, "method": method, "params": params}
        self.judge.client_sent(message)
        self.write(json.dumps(message).encode() + b"\n")

    def respond(self, request, result):
        self.write(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}).encode() + b"\n")

    def greet(self, **options):
        self.send("initialize", hello(**options), id=0)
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
        message = json.loads(line)
        self.judge.server_sent(message)
        return message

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


def read_and_cancel(client):
    """Both between two of the server's looks."""
    client.await_reply()
    server = psutil.Process(client.server.pid)
    server.suspend()
    until(lambda: server.status() == psutil.STATUS_STOPPED)
    reply = client.read()
    client.send("notifications/cancelled", {"requestId": 1})
    server.resume()
    return reply["result"]["structuredContent"]


@pytest.mark.parametrize("system", [sys.platform, "darwin"])
def test_a_ticket_that_was_read_outlasts_a_cancel(start, system):
    client = start("--max-wait", "0", streams="sockets", system=system).greet()
    client.ask("tea")
    ticket = read_and_cancel(client)["ticket"]
    client.answer("tea")
    client.send("tools/call", {"name": "wait_for_answer", "arguments": {"ticket": ticket}}, id=2)
    assert client.read()["result"]["content"][0]["text"] == "Yes"


@pytest.mark.parametrize(("name", "fate"), [("opencode", "delivered"), ("test", "undelivered")])
def test_only_a_client_that_cancels_every_call_has_surely_taken_a_cancelled_reply(start, name, fate):
    client = start().greet(name=name)
    client.ask("tea")
    client.answer("tea")
    read_and_cancel(client)
    client.see(f"{fate} tea")


def test_a_secrets_file_stays_for_a_client_that_has_read_its_path_and_cancelled(start, tmp_path):
    with Tmux(tmp_path) as tmux:
        client = start(environment=tmux.environment).greet()
        client.send("tools/call", {"name": "ask", "arguments": {"question": "PIN?", "secret": True}}, id=1)
        tmux.see("PIN?")
        tmux.press("4711", "Enter")
        (answer,) = read_and_cancel(client)["answers"]
        client.leave()
    assert Path(answer["secretFile"]).read_text() == "4711"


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
    client.send("server/discover", envelope(), id="probe")
    client.send("notifications/cancelled", {"requestId": "probe"})
    client.send("initialize", hello(), id=0)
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
        client.judge.client_sent({"id": identity, "method": "tools/call"})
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


def test_a_ticket_that_nobody_wants_for_a_day_is_forgotten(monkeypatch, tmp_path):
    closed = []

    class Question(Asked):
        def close(self, *, delivered):
            closed.append((self.ticket, delivered))

    monkeypatch.setattr(held, "monotonic", lambda: 0)
    holdings = held.Holdings()
    settings = load_settings({"state_dir": str(tmp_path)})
    for ticket in ("old", "wanted"):
        question = Question()
        question.ticket = ticket
        holdings.hold(OpenCall(Call(understand(STORAGE).request, settings), question))
    monkeypatch.setattr(held, "monotonic", lambda: LIFETIME)
    holdings.resume("wanted", settings).poll()
    holdings.withdraw_unwanted()
    assert closed == [("old", False)]
    with pytest.raises(InvalidRequest, match="no question with the ticket"):
        holdings.resume("old", settings)


def test_a_call_that_is_open_when_the_input_closes_gets_an_error(start):
    client = start().greet()
    client.ask("tea")
    client.see("opened tea")
    client.close("input")
    assert client.read()["error"]["code"] == -32000
    client.see("undelivered tea")


def test_a_cancelled_call_gets_no_reply_and_closes_before_the_next_opens(start):
    client = start().greet()
    client.ask("tea")
    client.see("opened tea")
    client.send("notifications/cancelled", {"requestId": "1"})
    client.answer("milk")
    client.ask("milk", 2)
    assert client.read()["id"] == 2
    assert client.log[:3] == ["opened tea", "undelivered tea", "opened milk"]


def at_the_second_form(start, folder):
    """The first form has brought the name Ada, and an Other."""
    client = start(environment=bare_environment(folder)).greet(capabilities={"elicitation": {}})
    questions = [{"question": "Name?"}, {"question": "Tea?", "options": ["Mint"]}]
    client.send("tools/call", {"name": "ask", "arguments": {"questions": questions}}, id=1)
    content = {"field1": "Ada", "field2": "Other (type your own)"}
    client.respond(client.read(), {"action": "accept", "content": content})
    return client, client.read()


def not_sent(folder):
    return json.loads((folder / "home/.local/state/asktui/history/now.jsonl").read_text())["notSent"]


def test_a_cancelled_call_takes_its_form_back_and_keeps_what_was_typed(start, tmp_path):
    client, form = at_the_second_form(start, tmp_path)
    client.send("notifications/cancelled", {"requestId": 1})
    withdrawal = client.read()
    assert (withdrawal["method"], withdrawal["params"]["requestId"]) == (
        "notifications/cancelled",
        form["id"],
    )
    client.leave()
    assert not_sent(tmp_path) == ["Ada"]


def test_a_client_that_leaves_at_a_form_loses_nothing_that_was_typed(start, tmp_path):
    client, _ = at_the_second_form(start, tmp_path)
    client.leave()
    assert not_sent(tmp_path) == ["Ada"]


@pytest.mark.parametrize(
    ("response", "status"),
    [
        ({"action": "shrug"}, "error"),
        ({"action": "accept", "content": {"other1": "x" * 9 * MIB}}, "unavailable"),
    ],
    ids=["unknown action", "too large"],
)
def test_a_form_that_comes_back_wrong_ends_its_call(start, tmp_path, response, status):
    client, form = at_the_second_form(start, tmp_path)
    client.respond(form, response)
    assert client.read()["result"]["structuredContent"]["status"] == status
    assert not_sent(tmp_path) == ["Ada"]


def test_the_first_protocol_with_forms_has_no_lists(start, tmp_path):
    client = start(environment=bare_environment(tmp_path))
    client.greet(version="2025-06-18", capabilities={"elicitation": {}})
    request = {"question": "Tea?", "options": ["Mint", "Chai"], "multi": True}
    client.send("tools/call", {"name": "ask", "arguments": request}, id=1)
    form = client.read()
    assert {field["type"] for field in form["params"]["requestedSchema"]["properties"].values()} == {
        "boolean"
    }
    client.respond(form, {"action": "accept", "content": {"field2": True}})
    assert client.read()["result"]["structuredContent"]["answers"][0]["selected"] == ["Chai"]


@pytest.mark.parametrize("state", [None, "oops", "[0, 7, null]", '["now", null, null]', "[0, null, [{}]]"])
def test_a_retry_with_a_damaged_state_is_invalid(start, state):
    client = start()
    retry = {"inputResponses": {"answers": {"action": "accept", "content": {}}}, "requestState": state}
    client.send("tools/call", {"name": "ask", "arguments": STORAGE, **retry, **envelope()}, id=1)
    result = client.read()["result"]["structuredContent"]
    assert result["status"] == "invalid"
    assert "requestState" in result["text"]


NOT_BEFORE_THE_FIRST_CALL = (
    "asktui._model.request.parse",
    "asktui._model.answers",
    "asktui._doors.mcp.form",
    "asktui._doors.mcp.questions",
    "asktui._frontends",
    "asktui._routes",
    "asktui._ui",
    "asktui._system.store",
    "asktui._agents.setup",
    "asyncio",
    "dataclasses",
    "subprocess",
    "typing",
    "prompt_toolkit",
    "mistune",
    "pygments",
    "wcwidth",
)
NEVER = ("mcp", "mcp_types", "anyio", "pydantic")


def imported_by(folder, *arguments, messages=()):
    """The names of the modules, and what was printed."""
    lines = "".join(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message in messages)
    command = [sys.executable, "-X", "importtime", *arguments]
    done = subprocess.run(command, input=lines, env=bare_environment(folder), capture_output=True, text=True)
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}, done.stdout


def among(modules, packages):
    return {name for name in modules for package in packages if f"{name}.".startswith(f"{package}.")}


def test_the_tools_are_listed_before_what_a_question_needs_is_loaded(tmp_path):
    messages = [
        {"id": 1, "method": "server/discover", "params": envelope()},
        {"id": 2, "method": "initialize", "params": hello()},
        {"id": 3, "method": "tools/list"},
    ]
    as_set_up = ["-m", "asktui", "mcp", "--max-wait", "86340"]
    bare, _ = imported_by(tmp_path, "-c", "pass")  # Some environments load much into every interpreter.
    modules, printed = imported_by(tmp_path, *as_set_up, messages=messages)
    assert "wait_for_answer" in printed.splitlines()[2]
    assert among(modules - bare, NOT_BEFORE_THE_FIRST_CALL + NEVER) == set()

    messages.append({"id": 4, "method": "tools/call", "params": {"name": "ask", "arguments": STORAGE}})
    modules, _ = imported_by(tmp_path, *as_set_up, messages=messages)
    assert "asktui._doors.mcp.form" in among(modules, NOT_BEFORE_THE_FIRST_CALL)
    assert among(modules, NEVER) == set()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux counts each thread's wake-ups")
def test_with_no_call_open_nothing_wakes_it_even_while_it_holds_a_ticket(start):
    client = start("--max-wait", "0").greet()
    client.ask("tea")
    assert client.read()["result"]["structuredContent"]["status"] == "pending"
    server = psutil.Process(client.server.pid)
    until(lambda: server.num_threads() == 2)

    def wake_ups():
        return [psutil.Process(thread.id).num_ctx_switches().voluntary for thread in server.threads()]

    def sleeps_through_several_polls():
        before = wake_ups()
        time.sleep(0.3)
        return wake_ups() == before

    until(sleeps_through_several_polls)
