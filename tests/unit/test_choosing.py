"""Picking, ticking, the review, chat, and cancelling."""

import pytest

from tests.unit.support import CUP, EXTRAS, NAME, SKIPPED, TEA, cursored, given, picked, play, typed

THREE = [TEA, CUP, NAME]


@pytest.mark.parametrize(
    ("script", "label"),
    [
        ("enter", "Assam"),
        ("ctrl+j", "Assam"),
        ("2", "Mint"),
        ("type:３", "Oolong"),
        ("down enter", "Mint"),
        ("j ctrl+n k enter", "Mint"),
        ("up up enter", "Assam"),
        ("end down down up up enter", "Oolong"),
        ("G g enter", "Assam"),
        ("down down home ctrl+p enter", "Assam"),
        ("tab shift+tab right enter", "Assam"),
    ],
)
def test_a_lone_single_select_submits_with_its_pick(script, label):
    assert given(play(TEA, script)) == [picked(label)]


@pytest.mark.parametrize("script", ["4", "5", "9", "0", "space", "x", "q", "f5", "paste:1", "paste:'\n'"])
def test_what_has_no_meaning_on_a_single_select_changes_nothing(script):
    replay = play(TEA, script)
    assert (replay.result, replay.screen) == (None, play(TEA).screen)


def test_an_answer_carries_its_id_question_label_and_value():
    question = {**TEA, "options": [{"label": "Assam", "value": "black"}]}
    assert vars(play(question, "enter").result.answers[0]) == {
        "id": "tea",
        "question": "Which tea?",
        "state": "answered",
        "selected": ["Assam"],
        "values": ["black"],
        "custom": [],
        "note": None,
        "secret_file": None,
    }


def test_the_cursor_starts_on_the_recommended_option():
    replay = play({**TEA, "recommended": 2})
    assert "Oolong (Recommended)" in cursored(replay)
    assert given(replay.press("enter")) == [picked("Oolong")]


@pytest.mark.parametrize("label", ["Mint (Recommended)", "Mint (recommended)", "薄荷（推荐）"])
def test_a_label_that_says_recommended_is_not_told_twice(label):
    replay = play({**TEA, "options": ["Assam", label]})
    assert cursored(replay).rstrip(" │").endswith(f"○ {label}")
    assert given(replay.press("enter")) == [picked(label)]


def test_a_recommendation_ticks_nothing_on_a_multi():
    assert given(play({**EXTRAS, "recommended": [1, 2]}, "enter enter")) == [picked()]


@pytest.mark.parametrize(
    ("script", "shown"),
    [
        ("1", "Which cup?"),
        ("tab", "Which cup?"),
        ("l right", "Who is it for?"),
        ("shift+tab", "Review answers"),
        ("left h", "Who is it for?"),
        ("tab tab tab tab", "Which tea?"),
    ],
)
def test_a_pick_moves_on_and_the_tab_keys_wrap(script, shown):
    assert shown in play(THREE, script).screen


def test_a_tab_gets_its_check_once_answered():
    questions = [{**TEA, "header": "Leaf"}, {**CUP, "header": "Vessel"}]
    assert "✓" not in play(questions, "down tab").screen
    assert "✓ Leaf" in play(questions, "1").screen


@pytest.mark.parametrize(
    ("questions", "has_tab"),
    [([TEA], False), ([TEA, NAME], False), (THREE, True), ([EXTRAS], True), ([TEA, EXTRAS], True)],
)
def test_three_questions_or_any_multi_add_a_submit_tab(questions, has_tab):
    assert ("Submit" in play(questions).screen) == has_tab


@pytest.mark.parametrize("script", ["2 1", "tab 1 2", "1 shift+tab 2 1"])
def test_without_a_review_the_last_open_question_submits(script):
    assert given(play([TEA, CUP], script)) == [picked("Mint"), picked("Mug")]


@pytest.mark.parametrize(
    ("script", "labels"),
    [
        ("space", ["milk"]),
        ("3 1", ["milk", "lemon"]),
        ("1 2 1", ["honey"]),
        ("space space", []),
        ("down", []),
        ("type:２", ["honey"]),
        ("1 2 x", []),
        ("1 x 3", ["lemon"]),
    ],
)
def test_a_multi_toggles_and_enter_only_confirms(script, labels):
    replay = play(EXTRAS, script).press("enter")
    assert "Review answers" in replay.screen
    assert given(replay.press("enter")) == [picked(*labels)]


def test_a_multi_shows_its_running_selection_and_count():
    screen = play(EXTRAS, "3 1").screen
    assert "Selected: milk, lemon" in screen
    assert "Done (2 selected)" in screen


@pytest.mark.parametrize(
    ("script", "offered"), [("", False), ("1", True), ("1 1", False), ("o a enter", True)]
)
def test_clear_is_offered_only_when_something_is_selected(script, offered):
    assert ("Clear" in play(EXTRAS, script).screen) == offered


def test_clear_drops_typed_entries_too():
    assert given(play(EXTRAS, "1 o type:mint enter o type:ice enter x tab enter")) == [picked()]


def test_enter_opens_the_other_and_chat_rows_of_a_multi():
    assert given(play(EXTRAS, "end up enter type:ice enter enter enter")) == [typed("ice")]
    assert play(EXTRAS, "end enter").result.status == "chat"


def test_a_lone_empty_multi_says_so_on_its_button():
    replay = play(EXTRAS, "enter")
    assert "Submit (none selected)" in cursored(replay)
    assert replay.press("enter").result.text == "User answered: none selected"


def test_the_review_lists_answers_and_notes_and_warns_of_the_unanswered():
    replay = play([TEA, CUP, EXTRAS], "n type:hot escape 2 tab tab")
    for words in ("Mint", "note: hot", "unanswered", "none selected"):
        assert words in replay.screen
    assert "Submit" in cursored(replay)
    assert given(replay.press("enter")) == [picked("Mint"), SKIPPED, picked()]


def test_a_full_review_has_no_warning():
    assert "unanswered" not in play([TEA, EXTRAS], "1 enter").screen


def test_ticks_count_at_submit_without_enter_but_a_draft_does_not():
    replay = play(EXTRAS, "2 o type:ginger escape tab")
    assert "not sent: ginger" in replay.screen
    assert given(replay.press("enter")) == [picked("honey")]


def test_enter_on_a_reviewed_answer_goes_back_to_it():
    replay = play([TEA, CUP, EXTRAS], "1 1 enter up up enter")
    assert "Mug" in cursored(replay)
    assert given(replay.play("2 enter enter"))[1] == picked("Glass")


@pytest.mark.parametrize("key", ["1", "space", "x", "o", "n", "/"])
def test_question_keys_do_nothing_on_the_review(key):
    replay = play(EXTRAS, "1 enter")
    before = replay.screen
    assert (replay.press(key).result, replay.screen) == (None, before)


@pytest.mark.parametrize(
    ("question", "script"),
    [(TEA, ""), (EXTRAS, "o a enter"), ({**TEA, "allowOther": False}, ""), (NAME, "escape")],
)
def test_chat_is_the_last_row_of_every_question(question, script):
    replay = play(question, f"{script} end")
    assert "Chat about this" in cursored(replay)
    assert replay.press("enter").result.status == "chat"


def test_chat_returns_the_answers_as_far_as_given():
    replay = play([TEA, EXTRAS, CUP], "2 3 end enter")
    assert given(replay) == [picked("Mint"), picked("lemon", state="unfinished"), SKIPPED]
    assert "With what?" in replay.result.text.split("\n")[0]


def test_without_other_there_is_no_row_and_no_key_for_it():
    replay = play({**TEA, "allowOther": False}, "o")
    assert "Other" not in replay.screen
    assert given(replay.press("2")) == [picked("Mint")]


@pytest.mark.parametrize("script", ["", "down tab", "1 1", "o escape", "n type:'  ' escape", "/ a escape"])
def test_escape_cancels_at_once_when_nothing_was_entered(script):
    assert play(EXTRAS, f"{script} escape").result.status == "cancelled"


@pytest.mark.parametrize("script", ["1", "o a escape", "o a enter", "n a escape", "1 tab"])
def test_escape_asks_before_it_discards(script):
    replay = play(EXTRAS, f"{script} escape")
    assert replay.result is None
    assert "Discard" in replay.screen
    result = replay.press("escape").result
    assert (result.status, result.answers) == ("cancelled", [])


@pytest.mark.parametrize("key", ["enter", "2", "x", "tab", "f7"])
def test_any_other_key_only_withdraws_the_discard_question(key):
    replay = play(EXTRAS, f"1 escape {key}")
    assert replay.screen == play(EXTRAS, "1").screen
    assert replay.press("escape").result is None


@pytest.mark.parametrize("script", ["", "1", "o a", "n a", "/", "?", "ctrl+o", "1 escape", "resize:9x3"])
def test_ctrl_c_always_cancels(script):
    result = play(EXTRAS, f"{script} ctrl+c").result
    assert (result.status, result.answers) == ("cancelled", [])
