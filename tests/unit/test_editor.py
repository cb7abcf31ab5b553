"""Every `[editor]` action, and what holds for any series of them. `|` marks the cursor."""

from itertools import accumulate

import pytest
import wcwidth
from hypothesis import given, settings
from hypothesis import strategies as st

from asktui._model.keys import Paste
from asktui._model.text import safe
from asktui._ui.dialog.editor import EDITS, Editor, Wrapping
from asktui.keybindings import InField
from tests.effort import cases
from tests.unit.support import NAME, Live, cells

FAMILY, FLAG, THUMB = "👩‍👩‍👧", "🇳🇴", "👍🏽"


@pytest.mark.parametrize(
    ("before", "keys", "after"),
    [
        ("ab|", "left", "a|b"),
        ("|ab", "ctrl+b", "|ab"),
        ("|ab", "right ctrl+f right", "ab|"),
        ("a\n|b", "left", "a|\nb"),
        (f"a{FAMILY}|", "left", f"a|{FAMILY}"),
        (f"|{FLAG}{FLAG}", "right", f"{FLAG}|{FLAG}"),
        ("one two  |", "alt+b", "one |two  "),
        ("one two|", "ctrl+left ctrl+left", "|one two"),
        ("| one two", "alt+f", " one| two"),
        ("|one two", "ctrl+right ctrl+right", "one two|"),
        ("x cafe\u0301s|", "alt+b", "x |cafe\u0301s"),
        ("ab\ncd|", "home", "ab\n|cd"),
        ("ab\nc|d", "ctrl+a", "ab\n|cd"),
        ("|ab\ncd", "end", "ab|\ncd"),
        ("ab\n|cd", "ctrl+e", "ab\ncd|"),
        ("abc\nde|f", "up", "ab|c\ndef"),
        ("abc|\nd\nefgh", "down", "abc\nd|\nefgh"),
        ("abc|\nd\nefgh", "down ctrl+n", "abc\nd\nefg|h"),
        ("茶碗\nab|cd", "ctrl+p", "茶|碗\nabcd"),
        ("a|b", "ctrl+j", "a\n|b"),
        ("ab|", "backspace", "a|"),
        ("|ab", "backspace", "|ab"),
        (f"a{THUMB}|", "backspace", "a|"),
        ("ae\u0301|", "backspace", "a|"),
        ("क्षि|", "backspace", "|"),
        ("ab|", "ctrl+h", "a|"),
        (f"|{FAMILY}a", "delete", "|a"),
        ("a|b", "ctrl+d ctrl+d", "a|"),
        ("one two |x", "ctrl+w", "one |x"),
        ("one two|", "alt+backspace", "one |"),
        ("|one two", "alt+d", "| two"),
        ("ab\ncd|e", "ctrl+u", "ab\n|e"),
        ("a|b\ncd", "ctrl+k", "a|\ncd"),
        ("a|\ncd", "ctrl+k", "a|cd"),
        ("a|", "ctrl+y alt+y", "a|"),
        ("one two|", "ctrl+w home ctrl+y", "two|one "),
        ("one two|", "ctrl+w ctrl+w ctrl+y", "one two|"),
        ("|one two", "alt+d alt+d ctrl+y", "one two|"),
        ("one two|", "ctrl+w left ctrl+w ctrl+y", "one| "),
        ("one two|", "ctrl+w left ctrl+w ctrl+y alt+y", "two| "),
        ("one two|", "ctrl+w left ctrl+w ctrl+y alt+y alt+y", "one| "),
        ("one two|", "ctrl+w ctrl+y left alt+y", "one tw|o"),
        ("one two|", "ctrl+w x backspace ctrl+k ctrl+w ctrl+y", "one |"),
        ("one| two", "ctrl+k ctrl+_", "one| two"),
        ("|", "o n e space t w o ctrl+_", "one |"),
        ("|", "o n e space t w o ctrl+_ ctrl+_ ctrl+_", "|"),
        ("|", "a b left c ctrl+_", "a|b"),
    ],
)
def test_keys_edit(before, keys, after):
    live = Live(NAME, guard=0)
    editor = live.dialog.editor
    editor.insert(before.replace("|", ""))
    editor.cursor = before.index("|")
    live.press(keys)
    assert f"{editor.text[: editor.cursor]}|{editor.text[editor.cursor :]}" == after


def test_up_moves_by_the_rows_that_are_drawn():
    live = Live(NAME, (40, 12), guard=0)
    live.send(Paste("x" * 50))
    first, second = (line.count("x") for line in live.screen.split("\n") if "xx" in line)
    assert first > second
    assert live.press("up").dialog.editor.cursor == second


# Whole graphemes, and the parts that join their neighbours into one.
PIECES = [
    *"ab  \n\t-茶",
    "word",
    FAMILY,
    FLAG,
    THUMB,
    "🇸",
    "\u200d",
    "\u0301",
    "\ufe0f",
    "🏽",
    "👩",
    "क",
    "्",
    "ᄒ",
    "ᅡ",
]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
edits = st.lists(
    st.tuples(st.just("type"), st.sampled_from([piece for piece in PIECES if len(piece) == 1]))
    | st.tuples(st.just("insert"), texts)
    | st.tuples(st.just("perform"), st.sampled_from(EDITS))
    | st.tuples(st.just("move_to"), st.integers(0, 4), st.integers(0, 12)),
    min_size=5,
    max_size=30,
)


def boundaries(text):
    return {0, *accumulate(map(len, wcwidth.iter_graphemes(text)))}


def opened(text, columns):
    editor = Editor(text, [])
    editor.wrapping = editor.wrapped_at(columns)
    return editor


def rows(wrapping):
    return [span for row in range(len(wrapping.text) + 1) if (span := wrapping.span(row))]


@given(texts, edits, st.integers(2, 12))
@settings(max_examples=cases(150))
def test_no_edit_splits_a_grapheme(text, steps, columns):
    editor = opened(text, columns)
    for method, *arguments in steps:
        old, at = editor.text, editor.cursor
        getattr(editor, method)(*arguments)
        assert editor.cursor in boundaries(editor.text)
        if method == "perform" and arguments[0].name.startswith(("kill", "backspace", "delete")):
            cut = len(old) - len(editor.text)
            assert editor.text in [
                old[:start] + old[start + cut :]
                for start in (at - cut, at)
                if {start, start + cut} <= boundaries(old)
            ]


@given(texts, edits)
def test_undo_returns_every_earlier_text(text, steps):
    editor = opened(text, 10)
    history, within_words, last = [text], set(), ""
    for method, *arguments in steps:
        if arguments == [InField.undo]:
            continue
        getattr(editor, method)(*arguments)
        if editor.text != history[-1]:
            if method == last == "type":
                within_words.add(len(history) - 1)
            history.append(editor.text)
            last = method
    for at, earlier in reversed(list(enumerate(history))):
        if editor.text != earlier and at not in within_words:
            for _ in steps:
                editor.perform(InField.undo)
                if editor.text == earlier:
                    break
                assert editor.text in history
            assert editor.text == earlier


@given(texts, edits, st.integers(2, 12))
def test_wrapping_after_edits_equals_wrapping_afresh(text, steps, columns):
    editor = opened(text, columns)
    for method, *arguments in steps:
        getattr(editor, method)(*arguments)
        assert rows(editor.wrapping) == rows(Wrapping(editor.text, columns))


@given(st.lists(texts, max_size=4).map("".join), st.integers(2, 12))
def test_wrapping_fits_and_loses_only_the_blanks_at_its_breaks(text, columns):
    spans = rows(Wrapping(text, columns))
    assert all(cells(safe(text[start:end])) <= columns for start, end in spans)
    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(text.split())
