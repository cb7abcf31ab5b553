"""Bytes from the terminal, as the running dialog takes them."""

import contextlib
import os
import subprocess

import pytest

from tests.process.support import ONE, STORAGE, until
from tests.process.terminal import (
    BRACKETED_PASTE,
    CTRL_C,
    CTRL_O,
    DOWN,
    ENTER,
    ESC,
    MOUSE,
    PASTE,
    PASTE_END,
)

NAME = ["-q", "Name?"]


def test_a_lone_esc_acts_without_another_key(dialog, terminal):
    process = dialog(ONE)
    terminal.send("o", "half")
    terminal.wait_for("half")
    for then in ("draft: half", "Discard"):
        terminal.send(ESC)
        terminal.wait_for(then)
    terminal.send(ESC)
    process.result("cancelled")


def test_stray_sequences_and_invalid_bytes_neither_type_nor_cancel(dialog, terminal):
    process = dialog(*NAME)
    reports = [
        "\x1b[I",
        "\x1b[O",
        "\x1b[?62;4c",
        "\x1b[12;40R",
        "\x1b]11;rgb:00/00/00\x1b\\",
        "\x1bP>|x\x1b\\",
    ]
    malformed = ["\x1b[<0;;M", "\x1b[999999999999u", "\x1bq", "\x1b[97;1:3u", b"\xff\xfe\x80", b"\xe3\x81"]
    terminal.send("a", *reports, *malformed, "é", ENTER)
    assert process.answer() == ["aé"]


@pytest.mark.parametrize("shift_enter", ["\x1b[13;2u", "\x1b[13;66u", "\x1b[27;2;13~"])
def test_shift_enter_makes_a_line(terminal, shift_enter):
    process = terminal.asktui(*NAME)
    terminal.wait_for("Name?")
    terminal.send("a", shift_enter, "b", ENTER)
    assert process.answer() == ["a\nb"]


def test_a_large_paste_arrives_whole_and_never_submits(dialog, terminal):
    process = dialog(*NAME)
    assert BRACKETED_PASTE in terminal.modes
    terminal.send(PASTE, "one\ttwo 日本\r" * 10_000, PASTE_END, "end", ENTER)
    assert process.answer() == ["one\ttwo 日本\n" * 10_000 + "end"]


def test_a_paste_outside_a_field_does_nothing(terminal):
    process = terminal.asktui(ONE)
    terminal.wait_for(STORAGE)
    terminal.send(PASTE, "1\r", PASTE_END, "3")
    assert process.answer() == ["Redis"]


def test_esc_gets_out_of_a_paste_that_never_ends_and_its_text_stays(dialog, terminal):
    process = dialog(*NAME)
    terminal.send(PASTE, "cut off")
    terminal.wait_for("cut off", "press Esc")
    terminal.send(ESC)
    terminal.until(lambda: "press Esc" not in terminal.text)
    terminal.send(ENTER)
    assert process.answer() == ["cut off"]


def test_an_unterminated_paste_does_not_swallow_ctrl_c(terminal):
    process = terminal.asktui(*NAME)
    terminal.wait_for("Name?")
    terminal.send(PASTE, "cut off", CTRL_C)
    process.result("cancelled")


def test_the_guard_keeps_type_ahead_as_a_stray_line_and_the_transcript_has_it(dialog, terminal):
    terminal.send("1 retry")
    process = dialog(ONE, "--guard", "600")
    terminal.send(" is enough", ENTER)
    terminal.wait_for_dialog("Not sent: 1 retry is enough")
    terminal.send(CTRL_C)
    assert "retry" not in process.result("cancelled")["text"]
    terminal.wait_for("Cancelled", "Not sent: 1 retry is enough")


def test_ctrl_c_counts_during_the_guard(terminal):
    process = terminal.asktui(ONE, "--guard", "600")
    terminal.wait_for(STORAGE)
    terminal.send(CTRL_C)
    process.result("cancelled")


def test_with_no_guard_type_ahead_answers(terminal):
    terminal.send("3")
    assert terminal.asktui(ONE).answer() == ["Redis"]


def test_a_tap_answers(dialog, terminal):
    process = dialog(ONE)
    assert MOUSE in terminal.modes
    terminal.click("Redis")
    assert process.answer() == ["Redis"]


def test_without_the_mouse_the_terminal_keeps_its_own_selection(dialog, terminal):
    process = dialog(ONE, "--no-mouse")
    terminal.click("Redis")
    terminal.send("1")
    assert process.answer() == ["SQLite"]
    assert b"\x1b[?1000h" not in terminal.output
    assert b"\x1b[?1002h" not in terminal.output


def test_peek_shows_what_is_underneath_until_a_key_that_does_nothing_else(dialog, terminal):
    os.write(terminal.device, b"the conversation\n")
    process = dialog(ONE)
    terminal.send(DOWN, CTRL_O)
    terminal.wait_for("the conversation")
    terminal.send("1")
    terminal.wait_for(STORAGE, "Chat about this")
    terminal.send(ENTER)
    assert process.answer() == ["Redis"]
    assert terminal.restored


def test_an_ending_during_a_peek_restores_the_terminal(dialog, terminal):
    process = dialog(ONE)
    terminal.send(CTRL_O)
    terminal.until(lambda: STORAGE not in terminal.text)
    process.signal("SIGTERM")
    process.result("dismissed")
    assert terminal.restored


def test_a_half_typed_sequence_is_drawn_at_once(dialog, terminal):
    dialog("-q", "Tea?", "-o", "Mint")
    terminal.send("\x18")
    terminal.wait_for("ctrl+x then", "o Peek")
    terminal.send(ESC)
    terminal.wait_for("enter Select")


def test_with_the_guard_on_an_esc_after_an_esc_acts_once_it_is_no_slip(dialog, terminal):
    process = dialog("-q", "Why?", "--guard", "0.01")

    def has_ended_at_another_esc():
        terminal.send(ESC)
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(0.5)
        return process.poll() is not None

    until(has_ended_at_another_esc)
    process.result("cancelled")
