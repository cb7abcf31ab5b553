"""`confirm`, `choose` and the flags of `-q`."""

import json
import subprocess

import pytest

from asktui._model.answers.manners import CHOOSE, CONFIRM
from tests.process.support import PATIENCE, run, start
from tests.process.terminal import CTRL_C, DOWN, ENTER, ESC, TAB
from tests.process.test_start_up import HEAVY
from tests.unit.support import Live, given, picked


@pytest.mark.parametrize(
    ("flags", "keys", "code"),
    [
        ([], "y", 0),
        ([], "N", 6),
        ([], ENTER, 6),
        (["--default", "yes"], ENTER, 0),
        ([], ESC, 130),
        ([], "\x18s" + CTRL_C, 130),
        (["--timeout", "0.1"], "", 124),
        (["--timeout", "0.1", "--default", "yes"], "", 0),
        (["--timeout", "0.1", "--default", "no"], "", 6),
    ],
)
def test_confirm_answers_by_its_exit_status_alone(terminal, flags, keys, code):
    process = terminal.asktui("confirm", "Push?", *flags)
    if keys:
        screen = terminal.wait_for("Push?", "y Yes")
        assert not any(word in screen for word in ("Other", "Chat", "note"))
        terminal.send(keys)
    assert process.finish() == (code, "", "")
    assert terminal.restored


def test_a_sentence_that_starts_with_y_is_no_yes(terminal):
    process = terminal.asktui("confirm", "Push?", "--guard", "0.01")
    terminal.wait_for("y Yes")
    terminal.send("you know")
    terminal.wait_for("Not sent: you know")
    terminal.send(CTRL_C)
    assert process.finish().code == 130


def test_a_typed_yes_goes_to_yes_and_a_second_enter_takes_it():
    live = Live({"question": "Push?", "type": "yesno", "allowOther": False}, manner=CONFIRM).wait(1)
    assert live.press("y e s enter").ending is None
    assert given(live.press("enter").ending) == [picked("Yes")]


@pytest.mark.parametrize(
    ("keys", "status"), [("", "answered"), ("n o enter", "timeout"), ("n o", "timeout"), ("down", "timeout")]
)
def test_a_default_is_not_picked_over_a_sign_of_another_mind(keys, status):
    request = {"question": "Push?", "type": "yesno", "allowOther": False, "default": "yes"}
    live = Live(request, manner=CONFIRM, timeout=5)
    assert "picks Yes" in live.screen
    assert live.wait(1).press(keys).wait(99).ending.status == status


def test_choose_puts_the_cursor_on_the_very_name_that_was_typed(terminal):
    assert chosen(terminal, b"domain\nmain-x\nmain\nz", "main" + ENTER) == b"main\n"


def chosen(terminal, lines, keys, *flags, see="4/4", **options):
    process = terminal.asktui("choose", *flags, stdin=subprocess.PIPE, **options)
    process.stdin.write(lines)
    process.stdin.close()
    terminal.wait_for(see)
    terminal.send(keys)
    assert process.wait(PATIENCE) == 0
    return process.stdout.read()


LINES = b"Chat about this\n caf\xe9  b.txt \n\nsame\nsame"


@pytest.mark.parametrize(
    ("keys", "flags", "printed"),
    [
        (ENTER, [], b"Chat about this\n"),
        ("cfbtx" + ENTER, [], b" caf\xe9  b.txt \n"),
        ("zz" + ENTER + "\x15" + DOWN * 2 + ENTER, [], b"same\n"),
        ("sam" + TAB * 2 + "\x15" + TAB + ENTER, ["--multi"], b"Chat about this\nsame\nsame\n"),
        (DOWN + ENTER, ["--multi"], b" caf\xe9  b.txt \n"),
        (DOWN * 2 + " " + "caf txt" + TAB + ENTER, ["--multi"], b" caf\xe9  b.txt \nsame\n"),
        ("same\x01" + ENTER, ["--multi"], b"same\nsame\n"),
    ],
)
def test_choose_prints_the_picks_as_they_were_sent(terminal, keys, flags, printed):
    assert chosen(terminal, LINES, keys, *flags) == printed


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_lines_from_windows_are_the_same_lines(terminal, encoding):
    assert chosen(terminal, "é\r\nb\r\nc\r\nd\r\n".encode(encoding), ENTER) == "é\n".encode()


def test_colours_and_links_are_taken_off(terminal):
    lines = b"\x1b[01;31m\x1b[Ka\x1b[m\x1b[K:1\n\x1b[0m\n\x1b]8;;file:///b\x1b\\b\x1b]8;;\x07\n"
    lines += b"c\x1b(B\x1b[m\nd\x1b[2J"
    assert chosen(terminal, lines, "\x01" + ENTER, "--multi") == b"a:1\nb\nc\nd\x1b[2J\n"


def test_half_a_million_lines_can_be_filtered(terminal):
    lines = b"".join(b"src/%d.c\n" % number for number in range(500_000)) + b"src/quiz.c"
    assert chosen(terminal, lines, "qz" + ENTER, see="500,001/500,001") == b"src/quiz.c\n"


def test_endless_input_is_refused():
    with subprocess.Popen(["yes", "x" * 200], stdout=subprocess.PIPE) as endless:
        code, out, err = start("choose", stdin=endless.stdout).finish()
        endless.kill()
    assert (code, out, "64 MiB" in err) == (2, "", True)


def test_more_lines_than_a_request_has_options_reach_a_pane(tmux):
    choosing = start("choose", *map(str, range(10_000)), "last", env=tmux.env)
    tmux.press(tmux.wait_for("10,001/10,001"), "l", "Enter")
    assert choosing.finish() == (0, "last\n", "")


def test_under_the_guard_space_ticks_nothing():
    live = Live({"question": "Which?", "multi": True, "options": ["a", "b"]}, manner=CHOOSE)
    assert live.press("space").sheet.reply.ticks == set()
    assert live.wait(9).press("space").sheet.reply.ticks == {0}


def test_only_the_question_and_its_answer_stay_on_the_terminal(terminal):
    process = terminal.asktui("confirm", "Push?")
    terminal.wait_for("y Yes")
    terminal.send("y")
    assert process.finish().code == 0
    assert terminal.wait_for("Push? → Yes").strip() == "Push? → Yes"


def test_under_the_guard_typing_filters_and_enter_waits(terminal):
    process = terminal.asktui("choose", "mint", "sage", "--guard", "60")
    terminal.wait_for("2/2")
    terminal.send("sg", ENTER)
    terminal.wait_for("/ sg", "1/2", "Keys ignored")
    assert process.poll() is None


def test_both_work_from_a_pane(tmux):
    choosing = start("choose", "same", "same", "a  b", "-q", "Which?", env=tmux.env)
    tmux.press(tmux.wait_for("3/3"), "b", "Enter")
    assert choosing.finish() == (0, "a  b\n", "")
    confirming = start("confirm", "Push?", env=tmux.env)
    tmux.press(tmux.wait_for("y Yes"), "n")
    assert confirming.finish() == (6, "", "")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (b"", "nothing"),
        (b"\n \n", "nothing"),
        (b"a\n" * 1_000_001, "1,000,000"),
        (b".\0./a.txt\0", "-print0"),
    ],
    ids=["none", "blank", "too many", "NUL"],
)
def test_choose_refuses_with_the_cause(lines, cause):
    code, out, err = run("choose", feed=lines)
    assert (code, out, cause in err) == (2, "", True)


def test_choose_picks_nothing_at_zero(terminal):
    assert terminal.asktui("choose", "a", "--timeout", "0.1").finish() == (124, "", "")


def test_a_boolean_by_flag_takes_no_other_text():
    checked = json.loads(run("check", "-q", "Drop?", "--type", "boolean").out)
    assert checked["questions"][0]["allowOther"] is False


def test_the_flags_are_the_requests_fields():
    flags = [
        "--title",
        "T",
        "--context",
        "C",
        "--default",
        "8",
        "--placeholder",
        "P",
        "--required",
        "--type",
        "integer",
    ]
    fields = {"question": "Q", "default": 8, "placeholder": "P", "required": True, "type": "integer"}
    request = json.dumps({"title": "T", "context": "C", "questions": [fields]})
    assert run("check", "-q", "Q", *flags) == run("check", request)


@pytest.mark.parametrize(("piped", "warnings"), [(b"a\nb\n", 1), (b"", 0)])
def test_q_warns_of_input_that_it_does_not_use(terminal, piped, warnings):
    process = terminal.asktui("-q", "Which?", "-o", "a", stdin=subprocess.PIPE)
    process.stdin.write(piped)
    terminal.wait_for("Which?")
    terminal.send(ENTER)
    assert len(process.result()["warnings"]) == warnings


@pytest.mark.parametrize(
    "words", [["confirm", "Go?"], ["choose", "a", "b"], ["-q", "Go?", "--default", "x", "--no-bell"]]
)
def test_their_first_frames_load_nothing_heavy(terminal, probe, words):
    terminal.asktui(*words, env=probe.env_from_the_start())
    loaded = set(probe.wait_for("modules").split())
    assert loaded & (HEAVY - {"typing"}) == {"argparse"}
