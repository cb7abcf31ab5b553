"""`--via stdio`: a host draws the menus."""

import json
import select
import subprocess
from pathlib import Path

import pytest

from tests.process.support import MULTI, ONE, PATIENCE, start, stored_text


class Host:
    def __init__(self, *arguments):
        self.process = start(*arguments, "--via", "stdio", stdin=subprocess.PIPE)

    def read(self):
        assert select.select([self.process.stdout], [], [], PATIENCE)[0]
        return json.loads(self.process.stdout.readline())

    def send(self, reply):
        self.process.stdin.write((reply if isinstance(reply, bytes) else json.dumps(reply).encode()) + b"\n")

    def choose(self, kind):
        self.send({"row": [row["kind"] for row in self.read()["rows"]].index(kind)})

    def type(self, text):
        assert self.read()["prompt"] == "input"
        self.send({"text": text})


def test_a_multi_with_an_entry_and_a_note():
    host = Host(MULTI)
    host.choose("option")
    host.choose("other")
    host.type("日本 qa")
    host.choose("note")
    host.type("one\ntwo")
    menu = host.read()
    assert "staging, 日本 qa" in menu["title"]
    kinds = [row["kind"] for row in menu["rows"]]
    assert kinds == ["option"] * 3 + [
        "entry",
        "other",
        "note",
        "done",
        "clear",
        "chat",
        "cancel",
        "explain",
        "all",
    ]
    host.send({"row": kinds.index("done")})
    host.choose("submit")
    (answer,) = host.process.result()["answers"]
    assert (answer["selected"], answer["custom"], answer["note"]) == (["staging"], ["日本 qa"], "one\ntwo")


def test_the_request_and_the_replies_can_come_in_one_write():
    host = Host()
    host.send(json.dumps(json.loads(Path(ONE).read_text())).encode() + b'\r\n{"row": 2}')
    assert host.read()["prompt"] == "select"
    assert host.process.answer() == ["Redis"]


@pytest.mark.parametrize(
    "reply",
    [b"two", b"\xff", b"", b"[" * 9999, {"row": -1}, {"row": 99}, {"row": True}, {"text": "x"}, None],
    ids=lambda reply: repr(reply)[:20],
)
def test_a_bad_reply_gets_the_cure_and_changes_nothing(reply):
    host = Host(ONE)
    first = host.read()
    host.send(reply)
    second = host.read()
    assert '{"row"' in second.pop("error")
    assert second == first


def test_cancel_leaves_a_field_first_and_then_cancels():
    host = Host(ONE)
    host.choose("other")
    for prompt in ("input", "select"):
        assert host.read()["prompt"] == prompt
        host.send({"cancel": True})
    host.process.result("cancelled")


@pytest.mark.parametrize("how", ["stdin", "stdout", "SIGTERM"])
def test_a_host_that_goes_away_dismisses_and_the_draft_stays(how):
    host = Host(ONE)
    host.choose("note")
    host.type("remember this")
    host.read()
    host.process.signal(how) if how == "SIGTERM" else getattr(host.process, how).close()
    assert host.process.wait(PATIENCE) == 143
    assert "remember this" in stored_text()


def test_the_countdown_runs_while_the_host_is_silent():
    host = Host(ONE, "--timeout", "0.1")
    host.read()
    assert host.read()["timedOut"]


def test_the_terminal_is_left_to_the_host(terminal):
    process = terminal.asktui(ONE, "--via", "stdio", stdin=subprocess.PIPE)
    assert process.finish(b'{"row": 0}\n').code == 0
    assert terminal.output == b""


def test_a_document_leads_the_title_until_the_first_good_reply():
    host = Host(json.dumps({"document": {"name": "plan.md", "text": "# Plan\n\nDrop the cache.\n"}}))
    opening = "plan.md\n\n# Plan\n\nDrop the cache.\n\nDo you approve?"
    assert host.read()["title"] == opening
    host.send({"row": 99})
    menu = host.read()
    assert menu["title"] == opening
    host.send({"row": [row["kind"] for row in menu["rows"]].index("note")})
    assert host.read()["title"] == "Do you approve?\nAdd note"
    host.send({"text": "Keep it"})
    assert "cache" not in host.read()["title"]
    host.send({"row": 1})
    assert host.process.result()["text"] == "User selected: Request changes\n  note: Keep it"
