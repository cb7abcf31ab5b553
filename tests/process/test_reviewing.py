"""`asktui review`: where it takes its text from, and a change where there is no reader."""

import json
import os
import socket
import subprocess

import pytest

from tests.process.support import ASKTUI, Process, run, start, until
from tests.process.test_host_mode import Host
from tests.process.test_plain_mode import PLAIN, reply
from tests.unit.reviewing import enter_new_repository


@pytest.fixture(autouse=True)
def repository(processes, tmp_path, monkeypatch):
    repository = enter_new_repository(tmp_path, monkeypatch)
    repository.commit({"edited.py": "x = 1\n"})
    repository.write({"edited.py": b"x = '\x1b[2J\xe9'\n", "new.py": "fresh\n"})
    return repository


@pytest.fixture
def script(tmp_path, monkeypatch):
    """A person who comments on the last line, and asks for changes."""
    (tmp_path / "script").write_text("G c type:why enter q 2\n")
    monkeypatch.setenv("ASKTUI_SCRIPT", str(tmp_path / "script"))


def commented(process):
    """Leaves its stdin as it is."""
    until(lambda: process.poll() is not None)
    code, out, _ = process.finish()
    assert code == 6, process.outcome
    (comment,) = json.loads(out)["comments"]
    return comment["source"], comment["quote"]


@pytest.mark.parametrize("stdin", [subprocess.DEVNULL, subprocess.PIPE], ids=["/dev/null", "an open pipe"])
@pytest.mark.parametrize("command", ['exec "$0" review', '"$0" review; exit $?'])
def test_where_an_agents_shell_brings_nothing_git_is_read(script, stdin, command):
    assert commented(Process(["sh", "-c", command, ASKTUI], stdin=stdin)) == ("new.py", "+fresh")


def test_an_open_socket_brings_nothing_either(script):
    ours, theirs = socket.socketpair()
    with ours, theirs:
        assert commented(start("review", stdin=theirs)) == ("new.py", "+fresh")


def test_a_slow_pipeline_is_waited_for_with_a_word(script, tmp_path):
    os.mkfifo(tmp_path / "gate")
    process = Process(["sh", "-c", 'cat ../gate | "$0" review', ASKTUI])
    assert b"waiting for what is piped in" in process.stderr.readline()
    (tmp_path / "gate").write_text("at last\n")
    assert commented(process) == ("stdin", "at last")


@pytest.mark.parametrize(
    ("command", "place"),
    [
        ('git diff | "$0" review', "edited.py"),
        ('echo text > ../plan; "$0" review < ../plan', "stdin"),
        ('echo text | "$0" review --path edited.py', "edited.py"),
        ('git add edited.py; "$0" review --staged', "edited.py"),
        ('"$0" review --branch', "new.py"),
        ('"$0" review --git HEAD', "edited.py"),
    ],
)
def test_each_way_to_name_a_change(script, command, place):
    assert commented(Process(["sh", "-c", command, ASKTUI]))[0] == place


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--staged", "nothing is staged"),
        ("--git nonsense", 'knows no commit "nonsense"'),
        ("--staged --branch", "not both"),
        ("new.py --path new.py", "leave out FILE"),
        ("--reply c1", "ID=TEXT"),
        (".", "use --path"),
    ],
)
def test_what_cannot_be_reviewed_is_invalid_with_its_cause(words, cause):
    code, _, err = run("review", *words.split())
    assert (code, cause in err) == (2, True)


def test_plain_lines_show_the_files_and_the_text_and_take_a_note(terminal):
    process = terminal.asktui("review", *PLAIN)
    reply(terminal, "Add note", "Keep it")
    terminal.send("2\n")
    code, out, _ = process.finish()
    assert (code, json.loads(out)["answers"][0]["note"]) == (6, "Keep it")
    for text in (b"edited.py: +1 -1\r\nnew.py: new file, +1 -0\r\n", b"1 -x = 1\r\n", b"1 +fresh\r\n"):
        assert terminal.output.count(text) == 1
    assert b"\x1b" not in terminal.output


def test_a_hosts_menu_shows_the_files_and_the_text_and_takes_a_note():
    host = Host("review")
    menu = host.read()
    assert "edited.py: +1 -1\nnew.py: new file, +1 -0\n" in menu["title"]
    assert "1 +fresh" in menu["title"]
    host.send({"row": [row["kind"] for row in menu["rows"]].index("note")})
    host.type("Keep it")
    host.choose("option")
    assert host.read()["answers"][0]["note"] == "Keep it"


def test_a_second_round_on_a_terminal_has_the_comment_and_the_reply(terminal, repository):
    process = terminal.asktui("review")
    terminal.wait_for_dialog("fresh")
    terminal.send("G", "c", "rename it", "\r", "q", "2")
    assert json.loads(process.finish().out)["comments"][0]["id"] == "c1"

    repository.write({"new.py": "renamed\n"})
    process = terminal.asktui("review", "--reply", "c1=It is done.")
    terminal.wait_for_dialog("c1 · changed", "You: rename it", "Agent: It is done.")
    terminal.send("\x03")
    process.result("cancelled")

    title = Host("review", "--reply", "c1=It is done.").read()["title"]
    assert "c1 new.py:1 (changed)\n  You: rename it\n  Agent: It is done." in title


@pytest.mark.parametrize(("edits", "code"), [({}, 0), ({"new.py": "fresh\nand unseen\n"}, 6)])
def test_an_approval_does_not_cover_what_changed_during_the_review(repository, dialog, terminal, edits, code):
    process = dialog("review")
    repository.write(edits)
    terminal.send("q", "1")
    status, out, _ = process.finish()
    assert (status, "new.py changed during the review" in out) == (code, bool(edits))


def test_nor_does_it_hold_if_the_change_cannot_be_read_again(repository, dialog, terminal):
    process = dialog("review")
    (repository.path / ".git" / "index").write_bytes(b"damaged")
    terminal.send("q", "1")
    status, out, _ = process.finish()
    assert (status, "cannot be read again" in out) == (6, True)
