"""Input that was meant for something else answers nothing."""

import pytest

from asktui._model.keys import Focus, Key, Mouse, Paste
from tests.unit.support import CUP, EXTRAS, NAME, TEA, Live, given, picked, typed


@pytest.mark.parametrize("key", ["enter", "escape", "tab", "ctrl+o"])
def test_an_early_key_is_dropped_and_the_footer_says_so(key):
    live = Live(TEA)
    before = live.screen
    assert "ignored" not in before
    assert "ignored" in live.wait(0.5).press(key).screen
    assert (live.wait(0.7).ending, live.screen) == (None, before)


def test_the_guard_lasts_until_the_keyboard_is_quiet():
    live = Live(TEA)
    for _ in range(10):
        live.wait(0.5).press("enter")
    assert live.ending is None
    assert given(live.wait(0.7).press("2").wait(0.4).ending) == [picked("Mint")]


def test_once_over_the_guard_stays_over():
    assert given(Live([TEA, CUP]).wait(0.6).press("1 2 enter").ending) == [picked("Assam"), picked("Glass")]


def test_input_that_waits_at_the_first_read_counts_as_typed_during_the_guard():
    live = Live(TEA).wait(5)
    live.dialog.guard.cover(live.now)
    assert live.press("enter").wait(0.1).press("enter").ending is None


@pytest.mark.parametrize(("key", "label"), [("down", "Oolong"), ("up", "Assam")])
def test_an_arrow_moves_the_cursor_and_neither_ends_nor_prolongs_it(key, label):
    request = {**TEA, "recommended": 1}
    assert Live(request).press(f"{key} enter").ending is None
    assert given(Live(request).wait(0.5).press(key).wait(0.1).press("enter").ending) == [picked(label)]


def test_ctrl_c_always_counts():
    assert Live(TEA).press("a ctrl+c").ending.status == "cancelled"


def test_a_guard_of_zero_keeps_type_ahead():
    assert given(Live(TEA, guard=0).press("2").ending) == [picked("Mint")]


def test_early_typing_and_pasting_wait_beside_an_open_field():
    live = Live(NAME).send(Key("a"), Paste("b"), Key("enter")).wait(1)
    assert "Not sent: ab" in live.screen
    assert live.press("c enter").ending is None
    assert given(live.press("enter").ending) == [typed("ab\nc")]


def test_an_early_click_is_dropped():
    live = Live(TEA)
    assert live.click(*live.find("Mint")).ending is None
    assert given(live.wait(1).click(*live.find("Mint")).ending) == [picked("Mint")]


@pytest.mark.parametrize("order", ["focus press release", "press focus release"])
def test_the_click_that_brings_focus_back_is_ignored(order):
    live = Live(TEA).wait(9)
    place = live.find("Mint")
    live.send(*(Focus() if kind == "focus" else Mouse(kind, *place) for kind in order.split()))
    assert live.ending is None
    assert given(live.wait(0.7).click(*place).ending) == [picked("Mint")]


def test_a_focus_click_that_is_held_long_is_still_ignored():
    live = Live(TEA).wait(9)
    place = live.find("Mint")
    assert live.send(Focus(), Mouse("press", *place)).wait(2).send(Mouse("release", *place)).ending is None


def test_keys_count_right_after_focus():
    assert given(Live(TEA).wait(9).send(Focus(), Key("2")).wait(0.4).ending) == [picked("Mint")]


@pytest.mark.parametrize(
    "moves",
    [
        [("press", 0)],
        [("release", 0)],
        [("press", 0), ("release", 3)],
        [("press", 0), ("drag", 3), ("release", 3)],
        [("press", 0), ("drag", 3), ("drag", 0), ("release", 0)],
    ],
)
def test_a_drag_or_half_a_click_answers_nothing(moves):
    live = Live(TEA).wait(9)
    x, y = live.find("Mint")
    assert live.send(*(Mouse(kind, x + shift, y) for kind, shift in moves)).ending is None


def test_the_second_half_of_a_double_click_does_not_answer_the_next_question():
    live = Live([TEA, CUP]).wait(9)
    place = live.find("Mint")
    assert live.click(*place).wait(0.15).click(*place).ending is None
    assert given(live.wait(1).click(*place).ending) == [picked("Mint"), picked("Glass")]


def test_quick_taps_on_different_rows_all_count():
    live = Live(EXTRAS).wait(9)
    live.click(*live.find("milk")).wait(0.1).click(*live.find("honey"))
    assert "Selected: milk, honey" in live.screen


def test_with_the_mouse_off_a_click_does_nothing():
    live = Live(TEA, mouse=False).wait(9)
    assert live.click(*live.find("Mint")).ending is None
