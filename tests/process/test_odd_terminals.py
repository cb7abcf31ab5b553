"""Sizes, locales and colours."""

import json
import random
import re

import pytest

from tests.process.support import ONE, PREVIEW, STORAGE, THREE
from tests.process.terminal import ENTER, FRAME_END, Terminal


def bottom_border(columns):
    return "╰" + "─" * (columns - 2) + "╯"


@pytest.mark.parametrize("size", [(0, 0), (30, 8), (500, 150)])
def test_a_usable_size(size):
    terminal = Terminal(*size)
    process = terminal.asktui(ONE)
    terminal.wait_for("PostgreSQL")
    terminal.send(ENTER)
    assert process.answer() == ["PostgreSQL"]


@pytest.mark.parametrize("size", [(1, 1), (0, 24), (80, 0), (200, 2)])
def test_an_unusable_size_can_be_cancelled(probe, size):
    terminal = Terminal(*size)
    process = terminal.asktui(THREE, env=probe.env())
    probe.wait_for("rendered")
    terminal.send("\x03")
    process.result("cancelled")
    assert terminal.restored


def test_too_small_says_so_and_takes_no_answer(dialog, terminal):
    process = dialog(ONE)
    terminal.resize(20, 4)
    terminal.wait_for("Too small")
    terminal.send("1", ENTER, "\x03")
    process.result("cancelled")


def test_after_a_resize_storm_the_screen_fits_and_typing_is_whole(dialog, terminal):
    process = dialog(PREVIEW)
    terminal.send("o", "typed ")
    terminal.wait_for("typed")
    chance = random.Random(5)
    for _ in range(100):
        terminal.resize(chance.randrange(118), chance.randrange(40))
        terminal.send("x")
    terminal.resize(119, 41)
    terminal.wait_for(bottom_border(119))
    terminal.send(ENTER)
    assert process.answer() == ["typed " + "x" * 100]


def test_the_preview_moves_with_the_size(dialog, terminal):
    dialog(PREVIEW)
    for columns, beside in [(120, True), (70, False)]:
        terminal.resize(columns, 30)
        terminal.until(lambda columns=columns: terminal.text.endswith(bottom_border(columns)))
        assert "Backoff" in terminal.cursor_row
        assert ("Doubling waits" in terminal.cursor_row) == beside


@pytest.mark.parametrize(
    ("env", "flags"),
    [({"LANG": "C"}, []), ({"LC_ALL": "POSIX"}, []), ({"LANG": "de_DE.ISO-8859-1"}, []), ({}, ["--ascii"])],
    ids=["C", "POSIX", "latin-1", "flag"],
)
def test_markers_borders_and_transcript_can_be_ascii(terminal, env, flags):
    process = terminal.asktui(THREE, *flags, env=env)
    terminal.wait_for("JWT")
    terminal.send("1", "1", "1", "o", "mine", ENTER, ENTER)
    terminal.wait_for("Review answers")
    terminal.send(ENTER)
    process.result()
    assert terminal.output.isascii()


@pytest.mark.parametrize(
    ("env", "encoding"),
    [
        ({"LC_ALL": "C", "PYTHONUTF8": "0"}, "utf-8"),
        ({"LANG": None}, "utf-8"),
        ({"LC_ALL": "de_DE.ISO-8859-1"}, "latin-1"),
    ],
    ids=["C", "none", "latin-1"],
)
def test_the_result_is_utf_8_under_any_locale(env, encoding):
    terminal = Terminal(encoding=encoding)
    process = terminal.asktui(json.dumps({"question": "Größe 日本?"}), env=env)
    terminal.wait_for("Größe")
    terminal.send("süß", ENTER)
    (answer,) = process.result()["answers"]
    assert (answer["question"], answer["custom"]) == ("Größe 日本?", ["süß"])


def test_utf_8_arguments_survive_the_c_locale(terminal):
    process = terminal.asktui("-q", "Size?", "-o", "groß", env={"LC_ALL": "C", "PYTHONUTF8": "0"})
    terminal.wait_for("Size?")
    terminal.send(ENTER)
    assert process.answer() == ["groß"]


@pytest.mark.parametrize(
    ("env", "flags", "coloured"),
    [
        ({}, [], True),
        ({"NO_COLOR": "1"}, [], False),
        ({"NO_COLOR": ""}, [], True),
        ({}, ["--theme", "none"], False),
        ({"NO_COLOR": "1"}, ["--theme", "dark"], True),
    ],
)
def test_colour_can_be_switched_off(terminal, probe, env, flags, coloured):
    terminal.asktui(PREVIEW, *flags, env=probe.env() | env)
    probe.wait_for("rendered")
    assert any((cell.fg, cell.bg) != ("default", "default") for cell in terminal.cells) == coloured


@pytest.mark.parametrize(("term", "beyond"), [("xterm", rb"[34]8;[25];"), ("xterm-256color", rb"[34]8;2;")])
def test_no_more_colours_are_used_than_the_terminal_has(terminal, term, beyond):
    terminal.asktui(ONE, "--theme", "dark", env={"TERM": term})
    terminal.wait_for(STORAGE)
    assert FRAME_END in terminal.output
    assert not re.search(rb"[\[;]" + beyond, terminal.output)
