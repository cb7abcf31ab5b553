"""Everything works by taps alone, on a phone's screen."""

import pytest

from asktui._model.keys import Mouse, Paste
from tests.unit.support import CUP, EXTRAS, NAME, TEA, Live, given, picked, play, typed

PHONE = "40x20"


@pytest.mark.parametrize(
    ("questions", "script", "answers"),
    [
        (TEA, "click:Mint", [picked("Mint")]),
        (
            {**TEA, "options": ["Assam", {"label": "Mint", "description": "Cool."}]},
            "click:Cool",
            [picked("Mint")],
        ),
        (TEA, "click:Other type:Chai click:Confirm", [typed("Chai")]),
        (TEA, "click:Other type:Chai click:Mint", [picked("Mint")]),
        (NAME, "type:Jo click:Confirm", [typed("Jo")]),
        ([TEA, CUP], "click:cup click:Glass click:Mint", [picked("Mint"), picked("Glass")]),
        (
            EXTRAS,
            "click:lemon click:milk click:'Done (2 selected)' click:'[ Submit'",
            [picked("milk", "lemon")],
        ),
        (EXTRAS, "click:milk click:milk click:Submit click:'[ Submit'", [picked()]),
        (EXTRAS, "click:milk click:Clear click:honey click:Done click:'[ Submit'", [picked("honey")]),
        (EXTRAS, "click:Other type:gin click:Add click:gin click:Done click:'[ Submit'", [picked()]),
        (EXTRAS, "click:Other click:Back click:Done click:'[ Submit'", [picked()]),
        (EXTRAS, "click:Done click:With click:milk click:Done click:'[ Submit'", [picked("milk")]),
    ],
)
def test_taps_answer(questions, script, answers):
    assert given(play(questions, script, PHONE)) == answers


@pytest.mark.parametrize(
    ("script", "status"),
    [
        ("click:Cancel", "cancelled"),
        ("click:milk click:Cancel click:'esc Discard'", "cancelled"),
        ("click:Chat", "chat"),
    ],
)
def test_taps_end_the_dialog(script, status):
    assert play(EXTRAS, script, PHONE).result.status == status


@pytest.mark.parametrize("tap", ["Keep", "honey"])
def test_a_tap_elsewhere_only_withdraws_the_discard_question(tap):
    assert (
        play(EXTRAS, f"click:milk click:Cancel click:{tap}", PHONE).screen == play(EXTRAS, "1", PHONE).screen
    )


def test_a_double_tap_on_cancel_discards_nothing():
    live = Live(EXTRAS, (40, 20), guard=0).press("1")
    place = live.find("Cancel")
    assert live.click(*place).wait(0.1).click(*place).ending is None


def test_a_note_is_added_and_reopened_by_taps():
    script = "click:'Add note' type:very click:Keep click:very type:' hot' click:Mint"
    assert play(TEA, script, PHONE).result.answers[0].note == "very hot"


@pytest.mark.parametrize(
    ("text", "tap", "edited"),
    [("one two", "two", "one Xtwo"), ("茶碗と皿", "と", "茶碗Xと皿"), ("ab\nyz", "z", "ab\nyXz")],
)
def test_a_tap_places_the_cursor_in_a_field(text, tap, edited):
    live = Live(NAME, (40, 20), guard=0)
    live.send(Paste(text))
    assert given(live.click(*live.find(tap)).press("X enter").ending) == [typed(edited)]


@pytest.mark.parametrize("text", ["Which tea?", "─ Ask", "──"])
def test_a_tap_on_what_is_no_button_does_nothing(text):
    replay = play(TEA, size=PHONE).click(text)
    assert (replay.result, replay.screen) == (None, play(TEA, size=PHONE).screen)


def test_a_tap_on_a_preview_picks_nothing():
    question = {**TEA, "options": [{"label": "Assam", "preview": "Malty"}]}
    assert [play(question, "click:Malty", size).result for size in (PHONE, "100x30")] == [None, None]


def test_the_wheel_scrolls_what_is_under_it():
    preview = "\n".join(f"line{n:02}" for n in range(60))
    options = [{"label": f"tea{n:02}", "preview": preview} for n in range(60)]
    live = Live({**TEA, "options": options}, (100, 20), guard=0)
    in_list, in_preview = live.find("tea03"), live.find("line03")
    live.send(*[Mouse("wheel_down", *in_preview)] * 30)
    assert "line59" in live.screen
    assert "tea00" in live.screen
    live.send(*[Mouse("wheel_down", *in_list)] * 70)
    assert "tea59" in live.screen
    assert "tea00" in live.send(*[Mouse("wheel_up", *in_list)] * 70).screen
    assert live.ending is None


def test_the_sign_under_a_long_list_is_a_button():
    replay = play({**TEA, "options": [f"tea{n:02}" for n in range(30)]}, size=PHONE)
    assert given(replay.play("click:↓ click:↓ click:tea29")) == [picked("tea29")]


def test_tabs_that_do_not_fit_are_reached_by_their_arrow():
    replay = play([{**TEA, "id": f"question{n}"} for n in range(9)], size=PHONE)
    for _ in range(9):
        if "›" in replay.screen:
            replay.click("›")
    assert "Review answers" in replay.click("Submit").screen
