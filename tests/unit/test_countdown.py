"""The idle countdown: when it runs, and what it does at zero."""

import pytest

from asktui._model.keys import Mouse
from tests.unit.support import CUP, EXTRAS, NAME, SKIPPED, TEA, Live, given, picked, play, typed


def test_it_is_off_unless_asked_for():
    assert play(TEA, "wait:100000").result is None


def test_it_shows_the_seconds_left_and_what_it_will_do():
    replay = play({**TEA, "recommended": 1}, timeout=30)
    assert "picks Mint in 30s" in replay.screen
    assert "picks Mint in 27s" in replay.wait(3.5).screen


def test_under_fail_it_promises_no_pick_and_makes_none():
    replay = play([TEA, CUP], "1", timeout=5, on_timeout="fail")
    assert "in 5s" in replay.screen
    assert "picks" not in replay.screen
    result = replay.wait(5).result
    assert (result.status, result.answers) == ("timeout", [])


@pytest.mark.parametrize("seconds", [0.25, 1, 2.5, 600])
def test_it_ends_on_time(seconds):
    replay = play(TEA, timeout=seconds).wait(seconds - 0.01)
    assert replay.result is None
    result = replay.wait(0.01).result
    assert (result.status, result.timed_out) == ("answered", True)


@pytest.mark.parametrize("step", ["down", "f9", "click:Which", "paste:x", "?"])
def test_any_key_or_click_restarts_it(step):
    replay = play(TEA, f"wait:4 {step} wait:4.9", timeout=5)
    assert replay.result is None
    assert replay.wait(0.1).result.timed_out


def test_a_resize_does_not_restart_it():
    assert play(TEA, "wait:4 resize:60x20 wait:1", timeout=5).result.timed_out


@pytest.mark.parametrize(("question", "script"), [(TEA, "o"), (TEA, "n"), (TEA, "/"), (NAME, "a")])
def test_a_field_pauses_it_for_a_minute(question, script):
    replay = play(question, f"{script} wait:59", timeout=5)
    assert "paused" in replay.screen
    assert "in 5s" in replay.wait(1).screen
    assert replay.wait(4.9).result is None
    assert replay.wait(0.1).result.timed_out


def test_typing_renews_the_minute():
    assert play(NAME, "a wait:62 b wait:62", timeout=5).result is None


def test_leaving_the_field_ends_the_pause():
    assert play(TEA, "o wait:30 escape wait:5", timeout=5).result.timed_out


@pytest.mark.parametrize(("questions", "script"), [([NAME], ""), ([TEA, NAME], "o a enter")])
def test_a_field_that_opened_by_itself_does_not_pause_it(questions, script):
    assert given(play(questions, f"{script} wait:5", timeout=5))[-1] == SKIPPED


def test_a_peek_pauses_it_for_as_long_as_it_lasts():
    replay = play(TEA, "ctrl+o wait:9000 down wait:4.9", timeout=5)
    assert replay.result is None
    assert replay.wait(0.1).result.timed_out


def test_it_never_ends_behind_a_peek():
    # Dragging over the conversation, to copy from it, is not a key.
    live = Live(TEA, guard=0, timeout=5).press("ctrl+o")
    live.send(Mouse("press", 3, 3), Mouse("drag", 9, 3), Mouse("release", 9, 3)).wait(6)
    assert not (live.dialog.mode.hides_dialog and live.ending)


@pytest.mark.parametrize(
    ("question", "script", "answer"),
    [
        (TEA, "", picked("Assam", state="auto")),
        (TEA, "down", picked("Assam", state="auto")),
        ({**TEA, "recommended": 2}, "up", picked("Oolong", state="auto")),
        (TEA, "2", picked("Mint")),
        (TEA, "2 shift+tab o type:Ch", typed("Ch", state="unfinished")),
        (TEA, "o type:Ch", typed("Ch", state="unfinished")),
        (TEA, "o type:Ch escape", typed("Ch", state="unfinished")),
        (TEA, "o type:' '", picked("Assam", state="auto")),
        (EXTRAS, "", picked("milk", state="auto")),
        ({**EXTRAS, "recommended": [2, 1]}, "", picked("honey", "lemon", state="auto")),
        (EXTRAS, "3", picked("lemon", state="unfinished")),
        (EXTRAS, "3 o a enter o b", picked("lemon", typed=["a", "b"], state="unfinished")),
        (EXTRAS, "3 enter", picked("lemon")),
        (EXTRAS, "enter", picked()),
        (EXTRAS, "3 enter shift+tab 1", picked("milk", "lemon", state="unfinished")),
        (NAME, "", SKIPPED),
        (NAME, "type:Jo", typed("Jo", state="unfinished")),
        (NAME, "type:Jo enter", typed("Jo")),
    ],
)
def test_at_zero_it_keeps_what_was_entered_and_marks_its_own_picks(question, script, answer):
    replay = play([question, CUP], f"{script} wait:65", timeout=5)
    assert given(replay) == [answer, picked("Mug", state="auto")]


@pytest.mark.parametrize("script", ["n type:hot", "n type:hot escape"])
def test_notes_are_kept_at_zero(script):
    answer = play(TEA, f"{script} wait:65", timeout=5).result.answers[0]
    assert (answer.state, answer.note) == ("auto", "hot")


def test_it_picks_nothing_for_someone_who_is_asked_whether_to_discard():
    replay = play(TEA, "n type:hot escape escape", timeout=5)
    assert "gives up" in replay.screen
    assert replay.wait(5).result.status == "timeout"


@pytest.mark.parametrize(("settings", "ends"), [({}, True), ({"timeout": 0}, False), ({"timeout": 9}, False)])
def test_the_person_s_setting_beats_the_request(settings, ends):
    assert bool(play({"questions": [TEA], "timeoutSeconds": 2}, "wait:8", **settings).result) == ends


@pytest.mark.parametrize(("timeout", "wake"), [(0, None), (30, 1), (2.5, 0.5)])
def test_an_idle_dialog_wakes_only_when_its_number_changes(timeout, wake):
    assert Live(TEA, timeout=timeout).dialog.next_change(0) == wake
