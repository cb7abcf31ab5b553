"""The filter, the help and the peek."""

import pytest

from asktui._ui.dialog.dialog import Suspend
from asktui.keybindings import ACTIONS, PICKS
from tests.unit.support import EXTRAS, NAME, TEA, Live, cursored, given, picked, play

LABELS = ["Assam", "Mint", "Straße", "Genmaicha"]
TEAS = {**TEA, "options": [*LABELS[:3], {"label": "Genmaicha", "description": "With roasted RICE."}]}


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("MIN", ["Mint"]),
        ("rice", ["Genmaicha"]),
        ("ss", ["Assam", "Straße"]),
        ("m", ["Assam", "Mint", "Genmaicha"]),
        (".*", []),
        ("1", []),
    ],
)
def test_the_filter_matches_label_and_description_in_any_case(query, shown):
    screen = play(TEAS, "/").type(query).screen
    assert [label for label in LABELS if label in screen] == shown


@pytest.mark.parametrize(
    ("script", "label"),
    [
        ("type:rice enter", "Genmaicha"),
        ("m down enter", "Mint"),
        ("m down down down down enter", "Genmaicha"),
        ("type:mintx backspace enter", "Mint"),
        ("type:rice ctrl+u type:ass enter", "Assam"),
        ("paste:'mint\n' enter", "Mint"),
        ("m click:Genmaicha", "Genmaicha"),
    ],
)
def test_enter_picks_the_cursored_match(script, label):
    assert given(play(TEAS, f"/ {script}")) == [picked(label)]


def test_enter_with_no_match_picks_nothing():
    assert play(TEAS, "/ type:zzz enter").result is None


@pytest.mark.parametrize("query", ["mint", "zzz"])
def test_escape_only_closes_the_filter(query):
    replay = play(TEAS, f"/ type:{query} escape")
    assert replay.result is None
    assert all(label in replay.screen for label in LABELS)


def test_on_a_multi_enter_toggles_and_closes_and_hidden_ticks_stay():
    replay = play(EXTRAS, "1 / type:lem enter")
    assert "lemon" in cursored(replay)
    assert "honey" in replay.screen
    assert given(replay.play("enter enter")) == [picked("milk", "lemon")]


def test_the_help_names_every_bound_action_in_its_search():
    screen = play(TEA, "? / space", "100x200").screen
    for section, actions in ACTIONS.items():
        for name, action in actions.items():
            assert action.meaning in screen or not action.default_keys or action in PICKS, (section, name)


def test_the_help_and_the_footer_show_the_keys_in_force(tmp_path):
    keymap = tmp_path / "keys.toml"
    keymap.write_text('[dialog]\nnote = "f4"\nhelp = "f1"\nfilter = []\n')
    replay = play(TEA, size="100x100", keymap=keymap)
    assert "f4 Add note" in replay.screen
    lines = replay.press("f1").screen.split("\n")
    assert any("f4" in line and "note" in line for line in lines)
    assert "Filter the options" not in replay.screen


@pytest.mark.parametrize("opening", ["?", "ctrl+o"])
@pytest.mark.parametrize("key", ["enter", "2", "escape", "o"])
def test_the_key_that_ends_the_help_or_a_peek_does_nothing_else(opening, key):
    replay = play(TEA, opening)
    assert "Oolong" not in replay.screen
    assert (replay.press(key).result, replay.screen) == (None, play(TEA).screen)


def test_a_peek_from_a_field_keeps_it_open_and_types_nothing():
    assert play(NAME, "a ctrl+o b c enter").result.answers[0].custom == ["ac"]


def test_ctrl_z_suspends_from_a_field_too():
    assert Live(NAME).press("ctrl+z").effects == [Suspend()]
