"""A form as one page: what it shows, and that it is only another look for the tabs."""

import pytest
from hypothesis import given as for_any
from hypothesis import settings
from hypothesis import strategies as st

from asktui._model.answers.manners import FORM
from tests.effort import cases
from tests.unit.support import (
    ACTIVE,
    HOSTILE,
    NAME,
    PIN,
    TEA,
    Live,
    cells,
    cursored,
    given,
    play,
    sample,
    typed,
)

CONTACT = {
    "message": "Add a contact.",
    "requestedSchema": {
        "required": ["name", "email"],
        "properties": {
            "name": {"type": "string", "title": "Name"},
            "email": {"type": "string", "format": "email", "title": "Email"},
            "age": {"type": "integer", "title": "Age"},
            "plan": {"enum": ["Free", "Pro"], "default": "Free", "title": "Plan"},
            "tags": {"type": "array", "title": "Tags", "items": {"enum": list("abcdefghijklmn")}},
            "city": {"type": "string", "default": "Oslo", "title": "City"},
        },
    },
}
TITLES = ["Name", "Email", "Age", "Plan", "Tags", "City"]
MANY = {
    "message": "word " * 300,
    "requestedSchema": {"properties": {f"f{n}": {"type": "string"} for n in range(40)}},
}
AWKWARD = {
    "title": HOSTILE,
    "context": "茶 " * 200,
    "questions": [{"question": HOSTILE + "茶" * 90, "context": "a\n" * 40}, {**PIN, "header": HOSTILE}, NAME],
}


def row_with(screen, text):
    return next(row for row in screen.split("\n") if text in row)


@pytest.mark.parametrize("size", ["40x20", "80x24", "120x35"])
@pytest.mark.parametrize("tabs", range(6))
def test_every_field_and_value_is_in_view_whichever_is_open(size, tabs):
    screen = play(CONTACT, "type:Ann enter" + " tab" * tabs, size).screen
    places = [screen.index(title) for title in TITLES]
    assert places == sorted(places)
    assert "Ann" in row_with(screen, "Name")


def test_an_error_stands_under_its_field_and_the_text_stays():
    rows = play(CONTACT, "type:Ann enter type:ann@ enter").screen.split("\n")
    at = next(at for at, row in enumerate(rows) if "ann@" in row)
    assert "Type an email address" in rows[at + 1]


def test_a_required_field_is_at_fault_only_once_it_was_passed():
    replay = play(CONTACT)
    assert "needs an answer" not in replay.screen
    assert "needs an answer" in row_with(replay.press("tab").screen, "Name")


def test_before_submit_nothing_that_will_not_be_sent_looks_like_an_answer():
    screen = play(CONTACT, "type:Ann escape shift+tab").screen
    assert "Not confirmed, so not sent: Ann" in screen
    assert "Oslo" not in screen


def test_a_secret_is_never_shown():
    replay = play({"questions": [PIN, NAME]}, "type:4711 tab")
    assert "(secret)" in row_with(replay.screen, "PIN")
    assert "4711" not in replay.play("shift+tab type:0 escape tab").screen


def test_questions_with_options_keep_their_tabs():
    assert "Which tea?" not in play({"questions": [NAME, TEA]}).screen
    assert "What is the PIN?" in play({"questions": [NAME, PIN]}).screen


def test_a_tap_opens_a_field_and_presses_a_button():
    replay = play(sample("elicitation"), "type:6 enter click:Coffee click:Yes click:Room click:Cellar")
    replay.click("[ Submit ]")
    assert "[ Submit ]" in cursored(replay)
    assert [answer.values or answer.custom for answer in replay.click("[ Submit ]").result.answers] == [
        ["6"],
        ["r2"],
        ["Yes"],
    ]
    live = Live(CONTACT, manner=FORM, guard=0)
    assert live.click(*live.find("Decline")).ending.status == "chat"


def test_the_cursor_goes_from_the_last_option_to_the_button():
    assert "Chat about this" in cursored(play(CONTACT, "shift+tab down"))


def test_the_arrows_go_through_the_page_as_it_is_drawn():
    live = Live(sample("elicitation"), manner=FORM, guard=0).press("6")
    stops = ["Attic", "Cellar", "No (default)", "[ Submit ]", "Decline"]
    for stop in stops:
        assert stop in row_with(live.press("down").screen, "❯").partition("❯")[2]
    assert "❯ [ Submit ]" in live.press("up").screen
    assert "6" in row_with(live.screen, "✓ Seats")


def test_up_leaves_a_text_only_from_its_first_row():
    replay = play([NAME, {"question": "Why?"}], "type:Ann down type:a ctrl+j type:b up type:! up type:e")
    assert given(replay.press("enter")) == [typed("Anne"), typed("a!\nb")]


SHORT = {
    "message": "Sign up.",
    "requestedSchema": {
        "properties": {
            "mail": {"type": "string"},
            "nick": {"type": "string", "minLength": 3},
            "city": {"type": "string"},
        }
    },
}


@pytest.mark.parametrize(("key", "field"), [("down", 2), ("up", 0), ("shift+tab", 0)])
def test_text_that_breaks_a_rule_can_be_left_and_submit_comes_back_to_it(key, field):
    replay = play(SHORT, f"tab type:ab {key} type:other")
    assert "Not taken: ab" in replay.screen
    assert "at least 3" in replay.screen
    replay.play("ctrl+x s")
    assert (replay.result, "ab" in cursored(replay)) == (None, True)
    answers = given(replay.play("type:c ctrl+x s"))
    assert (answers[1], answers[field]) == (typed("abc"), typed("other"))


def test_tab_stays_at_a_broken_rule_and_the_footer_names_the_way_on():
    replay = play(SHORT, "tab type:ab tab")
    assert "ab" in cursored(replay)
    assert "down Next" in replay.screen
    assert "tab Next" not in replay.screen
    assert "tab Next" in replay.type("c").screen


def test_a_default_that_was_not_taken_never_reads_as_the_value():
    replay = play(CONTACT, "tab tab")
    assert "suggested: Free" in row_with(replay.screen, "Plan")
    assert "Free (default)" in replay.press("tab").screen
    assert "tab Skip" in replay.screen
    assert "unanswered" in row_with(replay.press("tab").screen, "Plan")
    assert "tab Skip" in replay.press("tab").screen


def test_the_last_enter_says_why_it_goes_back_to_a_field_that_was_passed():
    replay = play([NAME | {"default": "Ann"}, {"question": "Why?"}], "tab type:thirst enter")
    assert "You passed this one" in replay.screen
    assert given(replay.press("enter")) == [typed("Ann"), typed("thirst")]


def test_a_long_message_can_be_read_to_its_end():
    replay = play(MANY | {"message": "word " * 300 + "END"}, size="40x20")
    assert "END" not in replay.screen
    assert "END" in replay.play("pagedown " * 8).screen


KEYS = [
    "enter",
    "tab",
    "shift+tab",
    "down",
    "up",
    "escape x",
    "space",
    "1",
    "n",
    "/",
    "7",
    "ctrl+x e",
    "ctrl+x s",
]


@for_any(
    st.sampled_from([CONTACT, MANY, AWKWARD]),
    st.lists(st.sampled_from(KEYS), max_size=14),
    st.tuples(st.integers(30, 130), st.integers(12, 36)),
)
@settings(max_examples=cases(120))
def test_the_page_fits_shows_the_cursor_and_answers_as_tabs_do(request, keys, size):
    page = Live(request, size, guard=0)
    tabs = Live(request, (size[0], 11), guard=0)
    for key in keys:
        page.press(key)
        tabs.press(key)
        if page.ending:
            break
        rows = page.screen.split("\n")
        assert (len(rows), {cells(row) for row in rows}) == (size[1], {size[0]})
        assert not ACTIVE.search(page.screen)
        assert any(style == "caret" for row in page.rows for style, _, _ in row)
    assert page.ending == tabs.ending
    assert [vars(reply) for reply in page.sheet.replies] == [vars(reply) for reply in tabs.sheet.replies]


def test_the_last_enter_goes_back_to_a_broken_rule_and_names_it():
    replay = play([NAME | {"minLength": 3}, {"question": "Why?"}], "type:Al down type:thirst enter")
    assert "Al" in cursored(replay)
    assert "It must have at least 3" in replay.screen


@pytest.mark.parametrize(("rows", "is_taken"), [(24, True), (10, False)], ids=["page", "tabs"])
def test_an_enter_right_behind_tab_acts_only_on_a_field_that_was_in_view(rows, is_taken):
    live = Live([NAME, {"question": "Town?", "default": "Oslo"}, PIN], (80, rows)).wait(1)
    assert "Who is it for?" in live.screen
    live.press("tab").wait(0.1).press("enter")
    assert live.sheet.replies[1].entries == ["Oslo"] * is_taken
