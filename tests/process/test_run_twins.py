"""After a question, a wrapped agent's terminal is that of a twin which got the same bytes and no question."""

import os
import signal

import pytest

from tests.process.support import own_processes, until
from tests.process.wrapped import PICTURES_AND_MARKS, Twins


def lines(name, count):
    return "".join(f"\x1b[3{number % 7 + 1}m{name}\x1b[0m {number}\r\n" for number in range(count))


def frame(text):
    """As Ink draws: erase the last frame's rows, and write them again."""
    return f"\x1b[?2026h\x1b[2K\x1b[1A\x1b[2K\x1b[G{text}\r\n> prompt\x1b[?2026l"


FULL = "\x1b[?1049h\x1b[?1003h\x1b[?1006h\x1b[?2004h\x1b[?1h\x1b=\x1b[>7u\x1b[?25l"
FULL += "\x1b[2J\x1b[3;5H\x1b[1;44m top.\x1b[0m"
# What the agent writes before the question, during it, and after it.
PROGRAMS = {
    "silent": ("", "", ""),
    "a few lines": (lines("old", 3), lines("new", 2) + "half", " a line"),
    "scrolling": (lines("old", 40), lines("new", 100), "end"),
    "a burst before": (lines("old", 1500) * 20, "\x1b[1mbold", " still"),
    "a spinner": (
        "status\r\n> prompt",
        frame("one") + frame("two") + frame(lines("said", 30)),
        frame("done"),
    ),
    "rows taken back": (lines("old", 30), lines("new", 9) + "\x1b[12A\x1b[J", "end"),
    "wrapped rows": ("a" * 100, "b" * 170 + "\r\n茶" + "茶碗é" * 40 + "\r\n", "end"),
    "about to wrap": ("", "x\x1b[79b", "y"),
    "cleared": (lines("old", 5), lines("mid", 5) + "\x1b[H\x1b[2J" + lines("new", 3), "end"),
    "history cleared": (lines("old", 50), ("\x1b[2J\x1b[3J\x1b[H" + lines("all", 40)) * 3, "end"),
    "history above a viewport": (
        "\x1b[20Hviewport\x1b[22Hcomposer\x1b7",
        "\x1b[1;19r\x1b[19H"
        + "".join(f"\r\nsaid {number}" for number in range(30))
        + "\x1b[r\x1b[21Hworking",
        "\x1b8!",
    ),
    "margins left set": ("\x1b[1;10r\x1b[10Hin", "\r\nmore\r\n\x1b[4h\x1b[?7l", "\r\nafter"),
    "full screen": (
        FULL,
        "\x1b[10;10H茶 \x1b[38;2;1;2;3mnew\x1b[3;6H\x1b[1mT\x1b[0m\x1b[?1003l\x1b[?1002h",
        "x",
    ),
    "full screen, and then not": (lines("old", 3) + FULL, "\x1b[12Hnew", "\x1b[<u\x1b[?1049lback"),
    "enters its screen meanwhile": (lines("old", 3), lines("new", 30) + FULL, "\x1b[?1049lback"),
    "leaves its screen meanwhile": (
        lines("old", 3) + FULL,
        "\x1b[?1003l\x1b[?1049l" + lines("bye", 2),
        "end",
    ),
}


@pytest.mark.parametrize("program", PROGRAMS)
def test_screen_history_and_modes_are_the_agents_own(program):
    before, during, after = PROGRAMS[program]
    twins = Twins()
    twins.say(before)
    twins.settle()
    twins.open_dialog()
    twins.say(during)
    twins.settle()
    twins.answer()
    twins.assert_alike()
    twins.say(after)
    twins.assert_alike()


def test_pictures_and_marks_behind_the_dialog_are_dropped_and_take_no_room():
    twins = Twins()
    twins.settle()
    twins.open_dialog()
    twins.wrapped.say(f"a{PICTURES_AND_MARKS}b")
    twins.bare.say("ab")  # A tmux that draws sixels would move its cursor below the picture.
    twins.settle()
    twins.answer()
    twins.assert_alike()
    twins.say("c")
    twins.assert_alike()


@pytest.mark.parametrize(
    ("start", "rest"),
    [
        (b"\x1b[3", b"1mred"),
        (b"\x1b", b"[2Cmoved"),
        (b"\xe8\x8c", b"\xb6"),
        (b"\x1b[?2026hhalf", b"\x1b[?2026l"),
    ],
    ids=["a sequence", "its Esc", "a character", "a frame"],
)
def test_an_agent_that_stalls_halfway_goes_on_where_it_was(start, rest):
    twins = Twins()
    twins.say(b"said " + start)
    twins.open_dialog()
    twins.answer()
    twins.say(rest)
    twins.assert_alike()


def test_the_agents_newest_lines_are_live_above_the_dialog_and_a_peek_shows_them_all():
    twins = Twins()
    tmux, pane = twins.wrapped.tmux, twins.wrapped.pane
    twins.say(lines("old", 20))
    twins.open_dialog()
    twins.say("just now")
    tmux.wait_for("just now")
    screen = tmux.text(pane)
    assert screen.index("old 19") < screen.index("just now") < screen.index("Tea?")
    assert "old 3" not in screen
    tmux.press(pane, "C-o")
    tmux.wait_for("old 3")
    tmux.press(pane, "x")
    tmux.wait_for("Chat about this")
    twins.answer()
    twins.assert_alike()


@pytest.mark.parametrize("before", [lines("old", 30), FULL], ids=["inline", "full screen"])
def test_a_resize_under_the_dialog(before):
    twins = Twins()
    twins.say(before)
    twins.open_dialog()
    twins.say("\r\nmeanwhile")
    twins.settle()
    twins.resize(60, 24)
    twins.wrapped.tmux.wait_for("╰" + "─" * 58 + "╯")
    twins.say("\r\nat the new size")
    twins.settle()
    twins.answer()
    twins.assert_alike()


@pytest.mark.parametrize("before", [lines("old", 30), FULL], ids=["inline", "full screen"])
def test_a_killed_dialog_harms_nothing_and_its_caller_is_told(before):
    twins = Twins()
    twins.say(before)
    twins.open_dialog()
    os.kill(next(pid for pid, command in own_processes().items() if " _under " in command), signal.SIGKILL)
    twins.caller.result("dismissed")
    twins.wait_for_no_dialog()
    twins.assert_alike()
    twins.open_dialog()
    twins.answer()


def test_queries_behind_the_dialog_are_answered_as_the_terminal_would():
    twins = Twins()
    twins.say(lines("old", 3))
    twins.open_dialog()
    twins.say("four\r\nfive\x1b[6n\x1b[c\x1b[>q")
    until(
        lambda: twins.bare.heard.endswith(b"\x1b\\") and twins.wrapped.heard == twins.bare.heard,
        lambda: twins.wrapped.heard,
    )
    twins.answer()
    assert twins.wrapped.heard == twins.bare.heard
