"""Numbered lines, for screen readers and dumb terminals."""

import json
import subprocess

import pytest

from tests.process.support import MULTI, ONE, PREVIEW, THREE, start, stored_text, until
from tests.process.terminal import CTRL_C, CTRL_D

PLAIN = ["--via", "plain"]


def reply(terminal, *lines):
    """Each line after its own prompt."""
    for line in lines:
        terminal.until(lambda: terminal.output.endswith(b"\n> "))
        prompts = terminal.output.count(b"\n> ")
        terminal.send(line, "\n")
        terminal.until(lambda prompts=prompts: terminal.output.count(b"\n> ") > prompts)


@pytest.mark.parametrize(("flags", "env"), [(PLAIN, {}), ([], {"TERM": "dumb"})], ids=["flag", "dumb"])
def test_rows_with_descriptions_and_previews_and_no_escape(terminal, flags, env):
    process = terminal.asktui(PREVIEW, *flags, "--notify", env=env | {"TERM_PROGRAM": "WezTerm"})
    terminal.wait_for("Type a number")
    terminal.send("2\n")
    assert process.answer() == ["Dead letters"]
    assert all(text in terminal.output for text in (b"1. Backoff", b"Wait longer", b"sleep(2 ** attempt)"))
    assert b"\x1b" not in terminal.output
    assert terminal.restored


def test_going_back_a_note_a_typed_entry_and_the_review(terminal):
    process = terminal.asktui(THREE, *PLAIN)
    reply(terminal, "1")
    assert "6. Back" in terminal.text
    reply(terminal, "6", "4", "a note", "2", "", "1,3", "4", "qa", "")
    terminal.wait_for("Review answers", "1. Submit")
    terminal.send("\n")
    assert process.result()["text"].splitlines()[1:] == [
        "auth: Cookies",
        "  note: a note",
        "storage: PostgreSQL",
        'deploy: [staging, edge, "qa"]',
    ]


@pytest.mark.parametrize(("wrong", "why"), [("99", '"99" is not'), ("1,2", "just one"), ("²", "is not")])
def test_a_wrong_entry_says_why_and_asks_again(terminal, wrong, why):
    process = terminal.asktui(ONE, *PLAIN)
    reply(terminal, wrong)
    assert why in terminal.text
    terminal.send("3\n")
    assert process.answer() == ["Redis"]


def test_after_a_refusal_it_says_how_to_get_the_default(terminal):
    process = terminal.asktui("-q", "Port?", "--default", "80", "--type", "integer", *PLAIN)
    reply(terminal, "abc")
    assert "- takes 80" in terminal.text
    terminal.send("-\n")
    assert process.answer() == ["80"]


def test_confirm_picks_no_default_after_a_line_that_it_did_not_understand():
    process = start("confirm", "Push?", "--default", "yes", "--timeout", "1", *PLAIN, stdin=subprocess.PIPE)
    process.stdin.write(b"nope\n")
    process.stdin.flush()
    until(lambda: process.poll() is not None)
    assert process.finish().code == 124


@pytest.mark.parametrize(("key", "status"), [(CTRL_D, "dismissed"), (CTRL_C, "cancelled")])
def test_an_ending_at_a_secret_puts_the_echo_back(terminal, key, status):
    process = terminal.asktui("-q", "Token?", "--secret", *PLAIN)
    terminal.wait_for("Token?")
    assert not terminal.echoes
    terminal.send(key)
    process.result(status)
    assert terminal.restored


def test_a_secret_is_not_echoed(terminal):
    process = terminal.asktui("-q", "Token?", "--secret", *PLAIN)
    terminal.wait_for("Token?")
    terminal.send("hunter2\n")
    assert process.answer() == ["hunter2"]
    assert b"hunter" not in terminal.output


def test_half_a_line_survives_a_dismissal(terminal):
    process = terminal.asktui("-q", "Name?", *PLAIN)
    terminal.wait_for("Name?")
    terminal.send("half")
    terminal.wait_for("> half")
    process.signal("SIGTERM")
    process.result("dismissed")
    assert "half" in stored_text()


def test_the_guard_ignores_a_line_meant_for_another_program(terminal):
    process = terminal.asktui(ONE, *PLAIN, "--guard", "600")
    reply(terminal, "1")
    assert "ignored" in terminal.text
    assert process.poll() is None


def test_the_countdown_runs(terminal):
    assert terminal.asktui(ONE, *PLAIN, "--timeout", "0.1").result()["answers"][0]["state"] == "auto"


def test_with_no_terminal_the_replies_can_be_piped():
    process = start(MULTI, *PLAIN, stdin=subprocess.PIPE)
    assert process.result(feed=b"1,2\n\n\n")["text"] == "User selected: staging, prod"
    assert "1. staging" in process.outcome.err


def test_with_nobody_to_read_it_the_countdown_picks_nothing():
    start(ONE, *PLAIN, "--timeout", "0.1").result("unavailable")


def test_a_line_that_the_terminal_cut_short_is_not_taken_in_silence(terminal):
    process = terminal.asktui("-q", "Name?", *PLAIN)
    terminal.wait_for("Name?")
    terminal.send("x" * 5000, "\n")  # In line mode, the kernel keeps about 4,000 bytes.
    terminal.until(lambda: b"so that one was not taken" in terminal.output)
    terminal.send("short\n")
    assert process.answer() == ["short"]


def test_the_countdown_waits_for_a_line_that_is_being_typed(terminal):
    process = terminal.asktui("-q", "Name?", *PLAIN, "--timeout", "1")
    terminal.wait_for("Name?")
    terminal.send("ord")
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(2)
    terminal.send("ers\n")
    assert process.answer() == ["orders"]


def test_a_document_is_printed_once_as_text_and_takes_a_note(terminal, tmp_path):
    (tmp_path / "plan.md").write_text("# Plan\n\nDrop the \x1b[2Jcache.\n")
    process = terminal.asktui("review", str(tmp_path / "plan.md"), *PLAIN)
    reply(terminal, "99", "Add note", "Keep it")
    terminal.send("2\n")
    code, out, _ = process.finish()
    assert (code, json.loads(out)["text"]) == (6, "User selected: Request changes\n  note: Keep it")
    assert terminal.output.count(b"plan.md\r\n\r\n# Plan\r\n\r\nDrop the ") == 1
    assert b"\x1b" not in terminal.output
