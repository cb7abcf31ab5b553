"""Text typed on a question that was already settled is not dropped in silence."""

import pytest

from asktui.testing import Replay

MULTI = {"question": "Which?", "options": ["a", "b"], "multi": True}
TWO = ["Name?", {"question": "Go?", "options": ["now", "later"]}]


@pytest.mark.parametrize("ending", ["wait:70", "escape G enter"], ids=["countdown", "chat"])
def test_text_added_to_a_finished_multi_is_kept_as_unfinished(ending):
    (answer,) = Replay(MULTI, timeout=5).play(f"space enter shift+tab o type:typed {ending}").result.answers
    assert (answer.state, answer.selected, answer.custom) == ("unfinished", ["a"], ["typed"])


def test_an_edited_text_is_asked_again_before_the_last_pick_submits():
    replay = Replay(TWO).play("type:orders enter shift+tab type:-v2 escape tab enter")
    assert replay.result is None
    assert replay.press("enter").result.answers[0].custom == ["orders-v2"]


def test_at_zero_an_edited_text_replaces_the_one_it_was_made_from():
    answer = Replay(TWO, timeout=5).play("type:orders enter shift+tab type:-v2 wait:70").result.answers[0]
    assert (answer.state, answer.custom) == ("unfinished", ["orders-v2"])


def test_a_peek_can_be_ended_on_a_screen_that_is_too_small():
    assert "Too small" in Replay(MULTI).play("ctrl+o resize:20x5 a").screen
