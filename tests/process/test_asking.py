"""One call on its own terminal: where the request comes from, and what comes back."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.process.support import MULTI, ONE, STORAGE, TWO, run, start, write_config
from tests.process.terminal import CTRL_C, DOWN, ENTER, ESC, FRAME_START

REQUEST = Path(ONE).read_text()


@pytest.mark.parametrize(
    "arguments",
    [[ONE], ["ask", ONE], [REQUEST], ["--bell", "ask", ONE], ["-q", STORAGE, "-o", "SQLite", "-o", "Redis"]],
    ids=["file", "ask file", "inline", "flag first", "flags"],
)
def test_a_request_in_the_arguments(terminal, arguments):
    process = terminal.asktui(*arguments)
    terminal.wait_for(STORAGE)
    terminal.send("1")
    assert process.answer() == ["SQLite"]


@pytest.mark.parametrize(
    ("arguments", "encoding"), [([], "utf-8"), (["-"], "utf-8-sig"), (["/dev/stdin"], "utf-16")]
)
def test_a_piped_request_with_all_three_streams_redirected(terminal, arguments, encoding):
    process = terminal.asktui(*arguments, stdin=subprocess.PIPE)
    process.stdin.write(REQUEST.encode(encoding))
    process.stdin.close()
    terminal.wait_for(STORAGE)
    terminal.send(ENTER)
    assert process.result() == {
        "status": "answered",
        "timedOut": False,
        "answers": [
            {
                "id": "storage",
                "question": STORAGE,
                "state": "answered",
                "selected": ["PostgreSQL"],
                "values": ["pg"],
                "custom": [],
                "note": None,
            }
        ],
        "warnings": [],
        "text": "User selected: PostgreSQL",
    }
    assert process.outcome.err == ""


def test_python_dash_m_is_the_command(terminal):
    process = terminal.start([sys.executable, "-m", "asktui", ONE])
    terminal.wait_for(STORAGE)
    terminal.send("3")
    assert process.answer() == ["Redis"]


def test_the_question_flags(terminal):
    process = terminal.asktui("-q", "Tea?", "-oMint", "-oSage", "--multi", "--recommended", "1", "--no-other")
    assert "Other" not in terminal.wait_for("Sage (Recommended)")
    terminal.send(" ", "1", ENTER, ENTER)
    assert process.answer() == ["Mint", "Sage"]


def test_a_secret_reaches_the_caller_and_never_the_terminal(terminal):
    process = terminal.asktui("-q", "Token?", "--secret")
    terminal.wait_for("Token?")
    terminal.send("hunter2", ENTER)
    assert process.answer() == ["hunter2"]
    assert b"hunter" not in terminal.output


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("text", "User selected: prod\nUser provided custom input: qa\n"),
        ("value", "prod\nqa\n"),
        ("codex", {"answers": {"deploy": {"answers": ["prod", "user_note: qa"]}}}),
        ("gemini", {"answers": {"0": "prod, qa"}}),
        ("opencode", {"answers": [["prod", "qa"]]}),
        ("claude", json.loads(Path(MULTI).read_text()) | {"answers": {"Where should it ship?": "prod, qa"}}),
    ],
)
def test_formats(terminal, format, expected):
    process = terminal.asktui(MULTI, "--format", format)
    terminal.wait_for("staging")
    terminal.send("2", "o", "qa", ENTER, ENTER, ENTER)
    code, out, _ = process.finish()
    printed = out if isinstance(expected, str) else {key: json.loads(out)[key] for key in expected}
    assert (code, printed) == (0, expected)


@pytest.mark.parametrize("format", ["value", "claude", "codex", "gemini", "opencode"])
def test_a_format_for_scripts_prints_nothing_without_an_answer(format):
    code, out, err = run(ONE, "--format", format)
    assert (code, out) == (3, "")
    assert "question was never shown" in err


@pytest.mark.parametrize(
    ("keys", "status", "answers"), [(ESC, "cancelled", 0), (CTRL_C, "cancelled", 0), ("G\r", "chat", 1)]
)
def test_refusing(dialog, terminal, keys, status, answers):
    process = dialog(ONE)
    terminal.send(keys)
    assert len(process.result(status)["answers"]) == answers
    assert terminal.restored


def test_the_countdown_picks_and_says_that_nobody_chose(terminal):
    result = terminal.asktui(ONE, "--timeout", "0.5").result()
    assert (result["timedOut"], result["answers"][0]["state"]) == (True, "auto")
    assert "PostgreSQL (auto-selected after timeout — not a user choice)" in terminal.output.decode()


def test_the_countdown_can_fail_instead(terminal):
    assert terminal.asktui(ONE, "--timeout", "0.1", "--on-timeout", "fail").result("timeout")["answers"] == []


@pytest.mark.parametrize(
    ("config", "variable", "flags", "shown"),
    [
        ("", None, [], "in 500s"),
        ("timeout = 600", None, [], "in 600s"),
        ("timeout = 600", "700", [], "in 700s"),
        ("timeout = 600", "700", ["--timeout", "800"], "in 800s"),
    ],
)
def test_which_setting_wins(terminal, config, variable, flags, shown):
    write_config("config.toml", config)
    request = json.dumps(json.loads(REQUEST) | {"timeoutSeconds": 500})
    terminal.asktui(request, *flags, env={"ASKTUI_TIMEOUT": variable})
    terminal.until(lambda: shown.encode() in terminal.output)


def test_a_faulty_config_warns_everywhere_and_still_asks(terminal):
    write_config("config.toml", 'theme = "drak"')
    process = terminal.asktui(ONE)
    terminal.wait_for(STORAGE, "config.toml")
    terminal.send(ENTER)
    (warning,) = process.result()["warnings"]
    assert "dark" in warning
    assert warning in process.outcome.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.json"], "missing.json"),
        (["-"], "empty"),
        (["."], "directory"),
        (['{"question": "Q", "options": [{}]}'], "options[0]"),
        ([ONE, "--timeout", "soon"], "--timeout"),
        ([ONE, "--colour"], "--colour"),
        ([ONE, "-q", "Both?"], "-q"),
        (["-o", "lonely"], "-q"),
        (["docter"], "asktui doctor"),
    ],
)
def test_a_bad_call_is_invalid_and_leaves_the_terminal_alone(terminal, arguments, cause):
    process = terminal.asktui(*arguments, stdin=subprocess.DEVNULL)
    assert cause in process.result("invalid")["text"]
    assert cause in process.outcome.err
    assert terminal.output == b""


def test_no_terminal_is_unavailable_even_with_a_countdown():
    text = start(ONE, "--timeout", "0.01").result("unavailable")["text"]
    assert "question was never shown" in text
    assert "asktui inbox" in text


def test_the_transcript_follows_what_was_on_the_terminal(terminal):
    os.write(terminal.device, b"earlier output\n")
    process = terminal.asktui(TWO)
    assert "earlier output" not in terminal.wait_for("Which sign-in method?")
    terminal.send("n", "rotate keys", ESC + "[27u", "1", "1")
    process.result()
    assert terminal.text.rstrip().splitlines() == [
        "earlier output",
        "Ask · 2 questions",
        "[auth] Which sign-in method? → JWT",
        "  note: rotate keys",
        f"[storage] {STORAGE} → SQLite",
    ]


def test_no_transcript_leaves_nothing(terminal):
    process = terminal.asktui(ONE, "--no-transcript")
    terminal.wait_for(STORAGE)
    terminal.send(ENTER)
    process.result()
    assert terminal.text.strip() == ""


@pytest.mark.parametrize(
    ("flags", "env", "bells"), [([], {}, 1), (["--no-bell"], {}, 0), ([], {"PI_OMK_ASK_NOTIFY": "0"}, 0)]
)
def test_the_bell_rings_once(terminal, probe, flags, env, bells):
    process = terminal.asktui(TWO, *flags, env=probe.env() | env)
    probe.wait_for("rendered")
    terminal.send(DOWN, ENTER, ENTER)
    process.result()
    assert terminal.output.count(b"\a") == bells


def test_escapes_in_a_request_never_act_on_the_terminal_and_come_back_as_sent(terminal):
    trap = "a\x1b]0;title\x07\x1b[41m\x9b2J\u202eb"
    option = {"label": trap, "description": trap, "preview": trap}
    request = {"title": trap, "questions": [{"question": trap, "header": trap, "options": [option]}]}
    process = terminal.asktui(json.dumps(request), "--notify", env={"TERM_PROGRAM": "WezTerm"})
    terminal.until(lambda: FRAME_START in terminal.output)
    terminal.send(ENTER)
    assert process.answer() == [trap]
    assert [
        part for part in ("\x1b]0", "\x1b[41m", "\x9b", "\u202e") if part.encode() in terminal.output
    ] == []
