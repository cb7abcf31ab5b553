"""Typing that is not a command is shown, kept, and answers nothing."""

import pytest
from hypothesis import assume, settings
from hypothesis import given as for_any
from hypothesis import strategies as st

from asktui._model.keys import Key, Paste
from asktui._system.terminal.sequences import character_key
from tests.effort import cases
from tests.unit.support import CUP, EXTRAS, NAME, PIN, SKIPPED, TEA, Live, given, picked, play, typed

SAVED_PIN = {**PIN, "options": ["the saved one"]}


def write(live, text, gap=0.1):
    for character in text:
        live.wait(gap).send(*character_key(character))
    return live


def after_guard(request, **settings):
    return Live(request, **settings).wait(1)


def untouched(live):
    return live.sheet.tab == 0 and not live.sheet.anything_entered and live.ending is None


@pytest.mark.parametrize("request_", [TEA, EXTRAS, [TEA, CUP], [TEA, NAME], [TEA, CUP, NAME]])
@pytest.mark.parametrize(
    "text", ["also do it", "keep it", "1 retry", "go ahead", "hold on", "12 is ok", "? what", "x 2 y"]
)
def test_a_sentence_at_the_list_arrives_whole_and_what_its_keys_did_is_undone(request_, text):
    live = write(after_guard(request_), text).wait(3)
    assert f"Not sent: {text}" in live.screen
    assert untouched(live)


@pytest.mark.parametrize("text", ["ok", "oh"])
def test_the_key_of_a_field_that_is_not_there_starts_it(text):
    live = write(after_guard({**TEA, "allowOther": False}), text)
    assert f"Not sent: {text}" in live.screen
    assert live.press("enter").ending is None


@pytest.mark.parametrize("request_", [[TEA, CUP], [NAME, CUP]])
def test_a_sentence_after_a_forgotten_ctrl_x_submits_nothing(request_):
    live = write(after_guard(request_).press("ctrl+x").wait(10), "so what").wait(3)
    assert (live.ending, "Not sent: so what" in live.screen) == (None, True)
    assert after_guard(request_).press("ctrl+x").wait(10).press("s").wait(1).ending.status == "answered"


@pytest.mark.parametrize(("keys", "status"), [("", "timeout"), ("escape", "answered")])
def test_the_countdown_picks_nothing_while_it_is_shown(keys, status):
    assert write(after_guard(TEA, timeout=5), "wait, not that").press(keys).wait(99).ending.status == status


def test_asking_back_under_the_guard_keeps_the_sentence_whole():
    live = write(write(Live(TEA), "what about").press("ctrl+e"), " this").press("enter")
    assert (live.ending, "what about this" in live.screen) == (None, True)
    assert live.wait(1).press("enter").ending.message == "what about this"


def test_enter_moves_it_into_the_field_and_a_second_enter_confirms():
    live = write(after_guard(TEA), "keep only 2").press("enter")
    assert (live.ending, "Not sent" in live.screen) == (None, False)
    assert given(live.press("enter").ending) == [typed("keep only 2")]


def test_with_no_other_it_goes_to_the_note_and_on_the_review_nowhere():
    assert (
        write(after_guard({**TEA, "allowOther": False}), "but hot").press("enter").sheet.reply.note
        == "but hot"
    )
    live = write(after_guard(EXTRAS).press("tab"), "wait").press("enter enter")
    assert (live.ending, "Not sent: wait" in live.screen) == (None, True)


def test_it_joins_a_draft_with_a_space():
    live = write(after_guard(TEA).press("o").wait(1).press("a escape").wait(1), "bc").press("enter enter")
    assert given(live.ending) == [typed("a bc")]


def test_esc_puts_it_away_and_does_nothing_else_and_it_can_be_yanked():
    live = after_guard(TEA)
    before = live.screen
    assert write(live, "rooibos").press("escape").screen == before
    assert given(live.press("o ctrl+y enter").ending) == [typed("rooibos")]
    assert live.sheet.unsent() == []


def test_up_down_or_a_tap_puts_it_away_and_then_acts():
    assert given(write(after_guard(TEA), "um").press("down enter").ending) == [picked("Mint")]
    live = write(after_guard(TEA), "um")
    assert given(live.click(*live.find("Oolong")).ending) == [picked("Oolong")]
    assert live.sheet.unsent() == ["um"]


def test_erasing_it_closes_it():
    assert given(write(after_guard(TEA), "um").press("backspace backspace enter").ending) == [picked("Assam")]


def test_a_paste_starts_it():
    assert "Not sent: 1" in after_guard(TEA).send(Paste("1\r")).screen


def test_a_printable_key_that_would_end_the_dialog_shows_its_pick_and_waits():
    live = after_guard(TEA).press("2").wait(0.3)
    assert (live.ending, "● Mint" in live.screen) == (None, True)
    assert live.press("space").wait(0.3).ending is None
    assert given(live.wait(0.11).ending) == [picked("Mint")]


@pytest.mark.parametrize("keys", ["2 enter", "down enter"])
def test_enter_never_waits(keys):
    assert given(after_guard(TEA).press(keys).ending) == [picked("Mint")]


@pytest.mark.parametrize("key", ["escape", "backspace", "down"])
def test_another_key_takes_a_waiting_pick_back(key):
    assert untouched(after_guard(TEA).press(f"2 {key}").wait(5))


def test_commands_in_quick_succession_stay_commands():
    live = after_guard(EXTRAS).press("j space j space k enter")
    assert given(live.wait(1).press("enter").ending) == [picked("honey", "lemon")]


@pytest.mark.parametrize("secret", ["sk_zqzq", "nzqzq", "/zqzq", "1zqzq"])
def test_on_a_secret_question_it_is_masked_and_enters_only_the_secret_field(secret):
    live = write(after_guard(SAVED_PIN), secret)
    assert "zq" not in live.screen
    assert (live.sheet.unsent(), live.sheet.reply.note) == ([], "")
    assert given(live.press("enter enter").ending) == [typed(secret)]


def test_masked_text_reaches_no_note():
    live = write(after_guard({**SAVED_PIN, "allowOther": False}), "zqzq").press("enter escape").wait(1)
    assert "zq" not in live.press("n ctrl+y").screen
    assert live.sheet.unsent() == []


def test_a_key_that_is_bound_wins_over_altgr(tmp_path):
    (tmp_path / "keys.toml").write_text('[editor]\nundo = "ctrl+alt+q"')
    altgr = Key("ctrl+alt+q", "@")
    assert Live(NAME, guard=0).press("a").send(altgr).sheet.reply.draft == "a@"
    assert Live(NAME, guard=0, keymap=tmp_path / "keys.toml").press("a").send(altgr).sheet.reply.draft == ""


def test_a_replay_has_it_only_with_a_guard_of_its_own():
    assert given(play(TEA, "type:'fix 1'")) == [picked("Assam")]
    replay = play(TEA, "wait:1 type:'fix 1' escape 2 wait:1", guard=0.6)
    assert given(replay) == [picked("Mint")]
    assert "Not sent: fix 1\n(answered)" in replay.storyboard
    assert "zq" not in play(SAVED_PIN, "wait:1 type:zqzq z q", guard=0.6).storyboard


def test_an_unconfirmed_secret_is_never_sent():
    assert given(play(PIN, "type:zqzq wait:99", timeout=5)) == [SKIPPED]
    assert given(play(PIN, "type:zqzq escape down enter")) == [SKIPPED]


def test_erasing_a_text_answer_takes_it_back():
    replay = play([NAME, TEA, CUP], "type:Ada enter shift+tab ctrl+u tab 1 1 enter")
    assert given(replay)[0] == SKIPPED


def test_a_pick_made_after_typing_stands_and_the_text_is_in_the_transcript():
    replay = play([TEA, CUP], "o type:chai escape 1 wait:9", timeout=5)
    assert given(replay)[0] == picked("Assam")
    assert "Not sent: chai" in replay.storyboard
    assert "chai" not in replay.result.text


def test_text_over_the_limit_is_kept_in_its_field_and_never_sent(monkeypatch):
    monkeypatch.setattr("asktui._model.answers.sheet.MAX_TYPED", 5)
    replay = play(NAME, "paste:abcdef", timeout=5)
    assert "the limit is 5" in replay.screen
    assert (replay.press("enter").result, "abcdef" in replay.screen) == (None, True)
    assert given(replay.press("backspace", "enter")) == [typed("abcde")]
    assert play(TEA, "n paste:abcdef escape 1 wait:9", timeout=5).result.status == "timeout"


WORDS = "also make sure that it has 1 retry go on keep 2 hold x no ok 3 lg ? /tmp 10 k j Go"
sentences = st.lists(st.sampled_from(WORDS.split()), min_size=2, max_size=7).map(" ".join)
gaps = st.sampled_from([0, 0.03, 0.15, 0.39, 0.45, 0.7, 1.5, 20])


@for_any(
    st.sampled_from([TEA, EXTRAS, NAME, [TEA, CUP], [TEA, NAME]]),
    sentences,
    st.sampled_from([0, 0.3, 2]),
    st.data(),
    st.booleans(),
)
@settings(max_examples=cases(400))
def test_no_sentence_at_any_rhythm_picks_an_option_or_is_lost(request, sentence, start, data, enter):
    rhythm = [0, *data.draw(st.lists(gaps, min_size=len(sentence), max_size=len(sentence)))]
    if start > 0.6:
        # The manual's limits: it starts with a field's key, or is all commands until its first pause.
        commands = len(sentence) - len(sentence.lstrip("kjgGhlx? 123456789"))
        assume(request is not NAME and sentence[0] not in "on/" and commands < len(sentence))
        rhythm[: commands + 1] = [min(gap, 0.39) for gap in rhythm[: commands + 1]]
    live = Live(request).wait(start)
    for character, gap in zip(sentence, rhythm, strict=False):
        write(live, character, gap)
    live.wait(rhythm[-1]).press("enter" * enter).wait(5)
    assert live.ending is None
    assert not any(reply.count for reply in live.sheet.replies)
    assert sentence in live.screen


def test_an_enter_that_the_guard_drops_is_said_to_be_and_still_parts_two_messages():
    live = write(Live(TEA), "fix it").press("enter")
    assert "until you pause typing" in live.screen
    assert "Make it your answer" in write(live, "and test").screen
    assert given(live.wait(1).press("enter enter").ending) == [typed("fix it\nand test")]


def test_but_it_adds_nothing_to_a_secret():
    live = write(write(Live(PIN), "12").press("enter"), "34")
    assert given(live.wait(1).press("enter enter").ending) == [typed("1234")]


def test_a_doubled_enter_does_not_answer_with_the_end_of_a_cut_sentence():
    live = after_guard(NAME)
    live.sheet.cuts_a_sentence = True
    assert write(live, " old tests").press("enter").wait(0.1).press("enter").ending is None
    assert given(live.wait(1).press("enter").ending) == [typed("old tests")]
