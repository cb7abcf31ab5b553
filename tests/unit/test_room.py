"""Who gets the screen's rows and columns first."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asktui.layout import rows_wanted
from tests.effort import cases
from tests.unit.support import TEA, Live, play, sample

LONG = "\n\n".join(f"Paragraph {number}." for number in range(60))
_TEXTS = st.sampled_from([None, "Short.", "Some words. " * 15, LONG])


@settings(max_examples=cases(60))
@given(
    st.lists(st.tuples(_TEXTS, _TEXTS), min_size=1, max_size=12),
    st.integers(1, 4),
    _TEXTS,
    st.booleans(),
    st.integers(30, 200),
    st.integers(0, 12),
    st.integers(0, 13),
)
def test_every_label_is_in_view_whenever_the_labels_and_the_question_would_fit(
    options, asked, context, multi, columns, spare, downs
):
    question = {
        "question": "\n".join(f"Asked{row}" for row in range(asked)),
        "context": context,
        "multi": multi,
        "options": [
            {"label": f"L{at}x", "description": one, "preview": two} for at, (one, two) in enumerate(options)
        ],
    }
    columns += 4 * multi  # Its two fixed hints then share a row.
    # Borders and the footer; tabs; a row of context; Other, which wraps when narrow, and Chat.
    fixed = 3 + multi + bool(context) + 2 + (columns < 36)
    live = Live(question, (columns, max(8, fixed + asked + len(options) + spare)), guard=0)
    screen = live.press("down " * downs).screen
    labels = [*(f"L{at}x" for at in range(len(options))), *(f"Asked{row}" for row in range(asked))]
    assert [label for label in [*labels, "Other", "Chat about"] if label not in screen] == []


@pytest.mark.parametrize("rows", range(13, 25))
def test_no_row_is_blank_while_a_description_is_cut(rows):
    screen = play(sample("typical"), size=f"80x{rows}").screen
    assert "…" in screen
    assert not re.search(r"(?m)^│ +│$", screen)


def test_a_cut_description_says_how_many_rows_it_hides():
    assert "comes back … +1" in play(sample("typical")).screen


def test_the_list_gives_way_to_a_wide_preview():
    assert re.search(r"Logo.*\[ Search \] │", play(sample("wide"), size="110x30").screen)


def test_on_a_large_screen_the_dialog_ends_with_its_content_and_has_air():
    rows = play(sample("typical"), size="200x55").screen.rstrip().split("\n")
    assert len(rows) < 30
    assert {len(row.rstrip()) for row in rows} == {120}
    assert not rows[next(at for at, row in enumerate(rows) if "Sessions in Redis" in row) - 1].strip("│ ")


def test_paging_stays_at_the_end_of_a_long_context():
    replay = play({"context": LONG, "questions": [TEA]}, "pagedown " * 15)
    for _ in range(3):
        assert "Paragraph 59" in replay.play("pagedown").screen


@pytest.mark.parametrize("name", ["one", "typical", "compare", "multi"])
def test_the_rows_that_a_pane_asks_for_hide_nothing(name):
    live = Live(sample(name))
    live.display.resize((100, rows_wanted(live.dialog, live.display.look, 100, 0)))
    assert not re.search(r"… \+\d|\d more|↓", live.screen)
    assert live.screen.rstrip().count("\n") >= live.display.size[1] - 2


def test_it_does_not_give_way_to_one_that_would_wrap_anyway():
    assert "Redis with a sliding TTL" in play(sample("compare"), size="90x24").screen
