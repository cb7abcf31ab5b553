"""The filter: what it finds, in what order, and what it marks."""

import pytest
from hypothesis import given as for_any
from hypothesis import strategies as st

from asktui._model.request.request import Option
from asktui._ui.dialog.matches import Matches
from tests.unit.support import TEA, Live, given, picked, play


def found(labels, *queries):
    matches = Matches([Option(label) for label in labels])
    for query in queries:
        matches.search(query)
    return [labels[row.index] for row in matches]


@pytest.mark.parametrize(
    ("query", "labels"),
    [
        ("sao", ["Saona", "São Paulo", "San Antonio"]),
        ("são", ["São Paulo", "Saona"]),
        ("über", ["U\u0308bersicht.md"]),
        ("tromso", ["Tromsø"]),
        ("fb", ["xfb", "foo_bar", "fable", "off the curb"]),
        ("dmf", ["dialog/modes/filter.py", "admin/conf.py"]),
        ("wiralias", ["src/wire/aliases.py", "writer/natural_bias.py"]),
        ("[a", ["x[b]a"]),
    ],
)
def test_whole_words_come_first_and_then_the_starts_of_words(query, labels):
    assert found([*labels[::-1], "none"], query) == labels


@for_any(
    st.lists(st.text("abé/ ", max_size=6), max_size=8), st.lists(st.text("abeÉ ", max_size=4), min_size=1)
)
def test_the_way_to_a_query_makes_no_difference_and_plain_matches_lead(labels, queries):
    assert found(labels, *queries) == found(labels, queries[-1])
    plain = [label for label in labels if all(word in label for word in queries[-1].casefold().split())]
    assert found(labels, *queries)[: len(plain)] == plain


@pytest.mark.parametrize(
    ("query", "marks"), [("s a o", "Sa\u0303o"), ("s p l", "SPl"), ("p a u space s", "SPau")]
)
def test_what_matched_is_marked(query, marks):
    live = Live({**TEA, "options": ["Sa\u0303o Paulo"]}, guard=0).press(f"/ {query}")
    assert "".join(text for row in live.rows for style, text, _ in row if "match" in style) == marks


def test_enter_on_a_fuzzy_match_only_moves_the_cursor():
    replay = play({**TEA, "options": ["Keep it", "Call the learner"]}, "/ type:clear enter")
    assert replay.result is None
    assert given(replay.press("enter")) == [picked("Call the learner")]


@pytest.mark.parametrize("queries", [["a"], [" "], ["a", ""]])
def test_with_no_options_nothing_is_found(queries):
    matches = Matches([])
    for query in queries:
        matches.search(query)
    assert (len(matches), matches.sure) == (0, 0)
