"""Other, text questions, secrets, notes and pastes, as the dialog treats them."""

import pytest

from asktui._ui.dialog.dialog import EditOutside
from tests.unit.support import (
    CUP,
    EXTRAS,
    NAME,
    PIN,
    SKIPPED,
    TEA,
    Live,
    cells,
    cursored,
    given,
    picked,
    play,
    typed,
)


@pytest.mark.parametrize("opening", ["o", "end up enter"])
def test_other_gives_a_typed_answer(opening):
    assert given(play(TEA, f"{opening} type:Chai enter")) == [typed("Chai")]


def test_the_field_opens_in_its_own_row_with_the_options_in_view():
    row = play(TEA, "end up").cursor[1]
    replay = play(TEA, "o type:Chai")
    assert replay.cursor[1] == row
    assert "Assam" in replay.screen


def test_every_printable_key_types():
    keys = "jkhl gG xon/?123 ３"
    assert given(play(TEA, "o").type(keys).press("enter")) == [typed(keys)]


@pytest.mark.parametrize("text", ["ab", "茶碗", "e\u0301", "👩‍👩‍👧"])
def test_the_terminal_cursor_sits_at_the_input_point(text):
    replay = play(TEA, "o")
    x, y = replay.cursor
    assert replay.type(text).cursor == (x + cells(text), y)


def test_escape_keeps_the_draft_unselected():
    assert given(play(TEA, "o type:Chai escape 1")) == [picked("Assam")]
    assert given(play(TEA, "o type:Ch escape o type:ai enter")) == [typed("Chai")]


@pytest.mark.parametrize("key", ["tab", "shift+tab"])
def test_tab_takes_the_text_and_changes_tab(key):
    replay = play([TEA, CUP], f"o type:Chai {key}")
    assert "Which cup?" in replay.screen
    assert given(replay.play("1")) == [typed("Chai"), picked("Mug")]


@pytest.mark.parametrize("blank", ["", "type:'   '", "ctrl+j"])
def test_a_blank_entry_closes_the_field_and_changes_no_answer(blank):
    replay = play([TEA, EXTRAS], f"2 shift+tab o {blank} enter")
    assert "Which tea?" in replay.screen
    assert given(replay.play(f"tab o {blank} enter 1 enter enter")) == [picked("Mint"), picked("milk")]


@pytest.mark.parametrize(
    ("script", "answer"),
    [("1 shift+tab o type:Chai enter", typed("Chai")), ("o type:Chai enter shift+tab 1", picked("Assam"))],
)
def test_a_single_select_holds_a_pick_or_a_text_and_never_both(script, answer):
    assert given(play([TEA, CUP], f"{script} 1"))[0] == answer


def test_each_text_on_a_multi_becomes_a_ticked_row_under_the_cursor():
    replay = play(EXTRAS, "o type:ice enter o type:rum enter")
    assert "☑" in cursored(replay)
    assert "rum" in cursored(replay)
    assert given(replay.play("2 enter enter")) == [picked("honey", typed=["ice", "rum"])]


def test_a_repeated_entry_is_ignored():
    assert given(play(EXTRAS, "o type:ice enter o type:' ice ' enter tab enter")) == [typed("ice")]


def test_toggling_an_entry_removes_it():
    replay = play(EXTRAS, "o type:gin enter o type:rum enter up space")
    assert "gin" not in replay.screen
    assert given(replay.play("tab enter")) == [typed("rum")]


def test_a_text_question_opens_with_its_field_active():
    replay = play({**NAME, "placeholder": "a first name"})
    assert "a first name" in cursored(replay)
    assert given(replay.play("type:jo enter")) == [typed("jo")]


def test_a_placeholder_is_never_an_answer():
    assert given(play({**NAME, "placeholder": "Ann"}, "enter")) == [SKIPPED]


def test_escape_leaves_a_text_question_s_field_first():
    replay = play(NAME, "escape")
    assert replay.result is None
    assert replay.press("escape").result.status == "cancelled"


def test_erasing_a_text_answer_and_confirming_skips_it():
    assert given(play([NAME, TEA], "type:jo enter shift+tab ctrl+u enter 1"))[0] == SKIPPED


@pytest.mark.parametrize("question", [PIN, {**TEA, "secret": True}, {**EXTRAS, "secret": True}])
def test_a_secret_is_returned_but_never_drawn_or_recorded(question):
    replay = play([question, CUP, NAME], "o" if "options" in question else "")
    replay.play("type:zqzq paste:xvxv escape o tab shift+tab")
    replay.play("o enter" if "options" in question else "enter").play("click:Submit enter")
    assert replay.result.answers[0].custom == ["zqzqxvxv"]
    for record in (replay.storyboard, replay.cast):
        assert "zq" not in record
        assert "xv" not in record


def test_a_secret_keeps_its_spaces():
    assert given(play(PIN, "type:' a b ' enter")) == [typed(" a b ")]


def test_a_cut_secret_cannot_be_yanked_into_a_visible_field():
    assert "zqzq" not in play([PIN, NAME], "type:zqzq ctrl+u tab ctrl+y").screen


@pytest.mark.parametrize(("question", "effects"), [(NAME, [EditOutside("a")]), (PIN, [])])
def test_only_visible_text_goes_to_an_outside_editor(question, effects):
    assert Live(question, guard=0).press("a ctrl+g").effects == effects


def test_text_from_an_outside_editor_replaces_the_field_in_one_undo_step():
    live = Live(NAME, guard=0).press("a ctrl+g")
    live.dialog.mode.take_edited("one\r\ntwo")
    assert (live.ending, live.sheet.reply.draft) == (None, "one\ntwo")
    assert given(live.press("ctrl+_ enter").ending) == [typed("a")]


@pytest.mark.parametrize("key", ["ctrl+j", "alt+enter", "shift+enter"])
def test_an_answer_may_have_several_lines(key):
    assert given(play(NAME, f"a {key} b enter")) == [typed("a\nb")]


@pytest.mark.parametrize(
    ("script", "note"),
    [
        ("n type:hot escape 1", "hot"),
        ("n type:hot tab 1", "hot"),
        ("n a enter b escape 1", "a\nb"),
        ("n a escape n b escape 1", "ab"),
        ("n a escape 1 shift+tab 2", "a"),
        ("n a escape tab shift+tab o b enter", "a"),
        ("n type:'  ' enter escape 1", None),
        ("n a escape n backspace escape 1", None),
    ],
)
def test_a_note_belongs_to_its_question(script, note):
    assert [answer.note for answer in play([TEA, CUP], f"{script} 1").result.answers] == [note, None]


def test_a_note_survives_clear_and_a_skip():
    result = play([TEA, EXTRAS], "n a escape tab 1 n b escape x enter enter").result
    assert [(answer.state, answer.note) for answer in result.answers] == [("skipped", "a"), ("answered", "b")]


def test_the_footer_offers_to_add_a_note_and_then_to_edit_it():
    assert "Add note" in play(TEA).screen
    assert "Edit note" in play(TEA, "n a escape").screen


@pytest.mark.parametrize(
    ("pasted", "kept"),
    [
        ("a\r\nb\rc\nd", "a\nb\nc\nd"),
        ("a\tb", "a\tb"),
        ("  a\n  b\n", "  a\n  b"),
        ("a\x1b[2Jb", "a\x1b[2Jb"),
    ],
)
def test_a_paste_keeps_its_tabs_and_lines_and_never_submits(pasted, kept):
    replay = play(NAME).paste(pasted)
    assert replay.result is None
    assert given(replay.press("enter")) == [typed(kept)]


def test_a_paste_is_one_undo_step():
    assert given(play(NAME, "a paste:'b c\nd' ctrl+_ enter")) == [typed("a")]


def test_a_cut_can_be_yanked_in_another_field():
    answer = play(TEA, "o type:hot ctrl+u escape n ctrl+y escape 1").result.answers[0]
    assert (answer.selected, answer.note) == (["Assam"], "hot")


def test_down_goes_from_a_text_to_chat_and_up_comes_back_into_it():
    assert play(NAME, "down enter").result.status == "chat"
    assert given(play(NAME, "type:An down up type:n enter")) == [typed("Ann")]


def test_the_arrows_leave_the_other_field_for_the_rows_beside_it():
    assert "Oolong" in cursored(play(TEA, "o type:Chai up"))
    assert "Chat about this" in cursored(play(TEA, "o type:Chai down"))
