"""The help: which keys come first, its search, and its buttons."""

import pytest

from asktui._ui.modes.reader import Reader
from asktui.keybindings import ACTIONS, Action
from tests.unit.support import CUP, EXTRAS, NAME, TEA, Live, given, play, typed

PLAN = {"document": {"name": "plan.md", "text": "One\n\nTwo"}}


@pytest.mark.parametrize(
    ("request_", "script", "applies", "does_not"),
    [
        (TEA, "?", "1-3", "Tick or untick"),
        (TEA, "?", "Ask the agent", "Next question"),
        ({"questions": [TEA, CUP]}, "?", "Next question", "Cut a word"),
        (EXTRAS, "?", "Tick or untick all", "Copy the line"),
        (NAME, "f1", "Cut a word", "Filter the options"),
        (PLAN, "?", "Copy the line", "Type your own answer"),
        (PLAN, "?", "Suggest", "Fold or open"),
    ],
)
def test_the_keys_that_apply_are_listed_and_a_search_finds_the_rest(request_, script, applies, does_not):
    replay = play(request_, script, "100x200")
    assert applies in replay.screen
    assert does_not not in replay.screen
    _, _, elsewhere = replay.press("/").type(does_not.lower()).screen.partition("Elsewhere")
    assert does_not in elsewhere


def test_a_key_that_types_or_edits_here_is_not_named_for_its_other_action():
    here = play(NAME, "f1", "100x200").screen
    (row,) = (row for row in here.split("\n") if "Ask the agent" in row)
    assert "ctrl+x e" in row
    assert "ctrl+e" not in row


def test_a_new_action_is_listed_and_can_be_tapped(monkeypatch):
    action = Action("f7", "Count the words")
    vars(action).update(name="count", section="reader")
    done = []
    monkeypatch.setitem(ACTIONS["reader"], "count", action)
    monkeypatch.setitem(Reader.handlers, action, lambda _, each: done.append(each))
    live = Live(PLAN, (100, 60), guard=0).press("?")
    live.click(*live.find("Count the words"))
    assert done == [action]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("all", "ctrl+a"),
        ("CTRL+O", "Peek"),
        ("'word cut'", "ctrl+w"),
        ("zzz", "No key matches"),
        ("picture", "ctrl+v"),
        ("@", "Name a file"),
        ("quit", "ctrl+c"),
    ],
)
def test_the_search_finds_by_key_or_by_meaning(query, found):
    screen = play(EXTRAS, f"? / type:{query}").screen
    assert found in screen
    assert "Move down" not in screen


def test_a_search_that_is_typed_at_once_is_no_stray_line_and_answers_nothing():
    live = Live(TEA).wait(1).press("?").wait(1).press("/ n o t e")
    assert "/ note" in live.screen
    assert live.press("enter enter").ending is None
    assert "Which tea?" in live.screen


def test_it_opens_at_its_top_again():
    assert play(TEA, "? pagedown escape ?").screen == play(TEA, "?").screen != play(TEA, "? down").screen


def test_a_field_keeps_its_text_under_the_help_and_a_button_sends_it():
    assert given(play(NAME, "type:Ann f1 / type:submit click:'Submit from anywhere'")) == [typed("Ann")]


def test_the_footer_names_the_way_to_ask_back_but_never_in_place_of_the_help():
    assert "ctrl+e Ask back" in play(TEA).screen
    assert "? Help" in play(EXTRAS, size="40x20").screen


def test_a_group_with_no_key_here_has_no_heading():
    assert "Comment" not in play(NAME, "f1", "100x200").screen


def test_a_sequence_is_spelled_unlike_several_keys():
    screen = play([TEA, CUP], "?", "100x200").screen
    assert "tab, right, l" in screen
    assert "ctrl+e, ctrl+x e" in screen


@pytest.mark.parametrize("size", ["80x24", "40x20"])
@pytest.mark.parametrize(("request_", "script"), [(NAME, ""), (TEA, "o"), (TEA, "n"), (TEA, "ctrl+e")])
def test_a_fields_footer_names_a_key_for_the_help_which_leaves_the_field_open(request_, script, size):
    replay = play(request_, f"{script} type:Ann", size)
    before = replay.screen
    assert "Underlined keys" in replay.click("f1 Help").screen
    assert replay.press("escape").screen == before
