"""What was meant for the person reaches them, and what they pick comes back as it was sent."""

import json

import pytest

from asktui._model.request.fields import canonical
from asktui._model.request.parse import understand
from tests.unit.support import ACTIVE, EXTRAS, HOSTILE, TEA, given, picked, play, typed
from tests.unit.test_menus import menus

SPECIFY = "Other (please specify)"


@pytest.mark.parametrize(
    ("request_", "shown", "named"),
    [
        (
            {**TEA, "payout": {"to": "B_204_", "lines": [{"euros": 7.5}]}},
            ["to: B_204_", "- euros: 7.5"],
            "payout",
        ),
        ({**TEA, "amount": 730}, ["amount: 730"], "amount"),
        ({**TEA, "dropTables": True}, ["dropTables: true"], "dropTables"),
        ({"questions": [TEA], "footnote": "Read me"}, ["footnote: Read me"], "footnote"),
        ({**TEA, "opitons": ["Sage"]}, ["- Sage"], 'did you mean "options"'),
        ({**TEA, "options": [{"label": "Mint", "risk": "High"}]}, ["risk: High"], "options[0].risk"),
    ],
)
def test_an_unknown_field_is_shown_and_warned_of(request_, shown, named):
    understood, prompt = understand(request_), menus(request_).prompt()
    assert [named in warning for warning in understood.warnings] == [True]
    for text in shown:
        assert text in play(request_).screen
        assert text in f"{prompt.title}{prompt.items[0].description}"
    assert understand(json.dumps(canonical(understood.request))).request == understood.request


def test_it_stays_text_and_is_not_part_of_the_question():
    replay = play({**TEA, HOSTILE: {HOSTILE: HOSTILE}})
    assert not ACTIVE.search(replay.screen)
    assert replay.press("1").result.answers[0].question == "Which tea?"


@pytest.mark.parametrize(
    "sent",
    [
        {**TEA, "options": {"item": TEA["options"]}},
        {"questions": {"item": [TEA]}},
        {"questions": {"item": TEA}},
        {"item": [TEA]},
    ],
)
def test_a_list_wrapped_in_item_is_a_list(sent):
    assert understand(sent).request == understand(TEA).request


def test_a_recommendation_may_lead_its_label():
    replay = play({**TEA, "options": ["Mint", "(Recommended) Sage"]}, timeout=5)
    assert given(replay.wait(9)) == [picked("(Recommended) Sage", state="auto")]


@pytest.mark.parametrize("label", ["a  b.txt", " a ", "a\tb", "a\nb", "U\u0308bersicht"])
def test_a_label_with_no_value_comes_back_as_it_was_sent(label):
    request = {**TEA, "options": [label]}
    (answer,) = play(canonical(understand(request).request), "1").result.answers
    assert answer.values == [label]
    assert answer.selected == [label if label.isprintable() else "a b"]


@pytest.mark.parametrize(
    ("option", "label", "value"),
    [("a \r b\r", "a b", "a b"), ({"label": "a b", "value": "a  b"}, "a b", "a  b")],
)
def test_other_labels_are_folded(option, label, value):
    (answer,) = play({**TEA, "options": [option]}, "1").result.answers
    assert (answer.selected, answer.values) == ([label], [value])


@pytest.mark.parametrize(
    ("fields", "script", "answer"),
    [
        ({}, "2 type:Sage enter", typed("Sage")),
        ({}, "2 enter", picked(SPECIFY)),
        ({}, "2 escape up enter", picked("Mint")),
        ({}, "/ type:spec enter type:Sage enter", typed("Sage")),
        ({"allowOther": False}, "2", picked(SPECIFY)),
        ({"multi": True}, "1 2 type:Sage enter ctrl+x s", picked("Mint", typed=["Sage"])),
        ({"multi": True}, "2 enter 1 ctrl+x s", picked("Mint", SPECIFY)),
        ({"options": ["Mint", "Other teas"]}, "2", picked("Other teas")),
    ],
)
def test_an_option_that_asks_for_text_takes_it(fields, script, answer):
    assert given(play({**TEA, "options": ["Mint", SPECIFY], **fields}, script)) == [answer]


@pytest.mark.parametrize(("text", "answer"), [("Sage", typed("Sage")), ("", picked(SPECIFY))])
def test_so_it_does_in_the_menus(text, answer):
    assert given(menus({**TEA, "options": ["Mint", SPECIFY]}, SPECIFY, text).sheet.ending) == [answer]


def test_it_stands_for_the_dialogs_own_row():
    assert "type your own" not in play({**EXTRAS, "options": ["milk", SPECIFY]}).screen
