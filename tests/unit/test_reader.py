"""The reader: moving, searching, copying, and what it can show."""

import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from asktui import InvalidRequest
from asktui._model.documents.rounds import Series
from asktui._model.keys import Mouse
from asktui._model.request.parse import understand
from asktui._ui.dialog.dialog import Copy
from asktui.keybindings import ACTIONS
from tests.effort import cases
from tests.unit.support import ACTIVE, HOSTILE, TEA, Live, cells, cursored, play, sample

NUMBERED = "".join(f"row {number} here\n" for number in range(1, 201))


def document(text, name="notes.md"):
    return {"document": {"name": name, "text": text}}


def rows_in(screen):
    return [int(number) for number in re.findall(r"row (\d+) here", screen)]


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("", 1),
        ("j j enter k", 3),
        ("G", 200),
        ("G g", 1),
        ("G j space", 200),
        ("space", 21),
        ("space b b", 1),
        ("/ 'type:row 15' enter", 15),
        ("/ 'type:row 15' enter n", 150),
        ("/ 'type:row 15' enter N", 159),
        ("j / 'type:row 15' esc", 2),
        ("j / 'type:Row 15' enter", 2),
        ("'click:row 7 here'", 7),
    ],
)
def test_keys_move_the_cursor(script, line):
    assert f"row {line} here" in cursored(play(document(NUMBERED), script))


def test_paging_shows_every_line_once_and_stops_at_the_end():
    replay, seen = play(document(NUMBERED)), []
    for _ in range(10):
        seen += rows_in(replay.screen)
        replay.play("space")
    assert seen == list(range(1, 201))
    assert rows_in(replay.play("space space").screen) == list(range(181, 201))


def test_a_line_taller_than_the_screen_is_read_through():
    replay = play(document(" ".join(f"w{number}" for number in range(400)) + "\nafter"), size="40x10")
    seen = set()
    while "after" not in cursored(replay):
        seen |= set(re.findall(r"w(\d+)", replay.screen))
        replay.play("j")
    assert len(seen) == 400


def test_the_wheel_scrolls_and_takes_the_cursor_along():
    live = Live(document(NUMBERED), guard=0).send(Mouse("wheel_down", 9, 9))
    assert rows_in(live.screen)[0] == 4
    assert re.search("❯ +4 +row 4", live.screen)


def test_brackets_go_by_heading_and_pass_over_code():
    text = "# One\n\n```sh\n# a remark\n```\n\n## Two\nmore"
    assert "Two" in cursored(play(document(text), "]"))
    assert "One" in cursored(play(document(text), "G [ ["))


def test_a_drawing_is_cut_and_scrolls_sideways_as_far_as_its_end():
    replay = play(sample("wide"), "ctrl+r", "50x20")
    assert "›" in replay.screen
    assert "[ Search ]" not in replay.screen
    assert "[ Search ] │ │" in replay.play("l l l l l l l l").screen
    assert "Logo" in replay.play("h h h").screen


def test_tab_goes_through_the_texts_that_there_are():
    question = {"question": "Go?", "context": "near", "options": [{"label": "A", "preview": "ahead"}]}
    live = Live({**document("planned"), "context": "far", "questions": [question]}, guard=0)
    live.dialog.history = lambda: "said before\n" * 50 + "said last"
    live.press("q ctrl+r")
    for shown in ("ahead", "planned", "far", "near", "said last", "ahead"):
        assert shown in live.screen
        live.press("tab")


def test_with_nothing_to_read_it_says_so():
    assert "nothing more to read" in play(TEA, "ctrl+r").screen


def test_a_field_keeps_its_text_while_the_reader_is_open():
    replay = play(sample("wide"), "n type:half ctrl+r j q type:way esc enter")
    assert replay.result.answers[0].note == "halfway"


def test_a_range_is_copied_as_it_was_sent():
    live = Live(document("**a**\n\tb\nc"), guard=0).press("v j y")
    assert live.effects == [Copy("**a**\n\tb")]


def test_its_keys_can_be_rebound_but_never_the_last_way_out(tmp_path):
    (keymap := tmp_path / "keys.toml").write_text('[reader]\ndown = "s"\nback = []\n')
    replay = play(document(NUMBERED), keymap=str(keymap))
    assert '"back" is left with no key' in replay.screen
    assert "row 3 here" in cursored(replay.play("s s j"))
    assert "Approve" in replay.play("q").screen


def test_a_sentence_over_the_reader_is_stray_and_approves_nothing():
    live = Live(document(NUMBERED)).wait(2).press("q 1 space m o r e")
    assert "Not sent: q1 more" in live.screen
    assert "row 1 here" in live.screen
    assert live.wait(2).press("enter enter").ending is None
    assert [(each.line, each.text) for each in live.sheet.remarks.as_sent()] == [(1, "q1 more")]


def test_the_way_out_of_vi_leaves_the_reader():
    live = Live(document(NUMBERED)).wait(2).press(": q enter")
    assert ("Approve" in live.screen, live.sheet.anything_entered) == (True, False)


_KEYS = sorted(
    {key for action in ACTIONS["reader"].values() for key in action.default_keys} | {"ctrl+r", "?"}
)
_PIECES = [
    HOSTILE,
    "# T",
    "",
    "```py",
    "```",
    "| a | b |",
    "|-|-|",
    "- 漢字 " * 30,
    "@@ -1 +1 @@",
    "-x",
    "+y",
    "\t" * 30,
]


@settings(max_examples=cases(60))
@given(
    st.lists(st.sampled_from(_PIECES), max_size=25),
    st.sampled_from(["a.md", "a.diff", "a.py", HOSTILE]),
    st.lists(st.sampled_from(_KEYS), max_size=25),
    st.tuples(st.integers(30, 130), st.integers(8, 40)),
)
def test_any_keys_in_any_text_give_a_whole_and_inert_screen(lines, name, keys, size):
    def add_last_round(sheet):
        sheet.remarks.series = Series(earlier)

    try:
        earlier = understand(document("\n".join(["start", *lines[::2]]), name)).request.document
        live = Live(document("\n".join(["start", *lines]), name), size, guard=0, prepare=add_last_round)
    except InvalidRequest as refusal:
        assume("inside a hunk" not in str(refusal))
        raise
    for key in keys:
        if live.press(key).ending:
            break
        screen = live.screen
        assert [cells(row) for row in screen.split("\n")] == [size[0]] * size[1]
        assert not ACTIVE.search(screen)


@pytest.mark.parametrize("where", ["question", "description", "preview"])
def test_a_tap_on_a_cut_table_opens_it_and_further_taps_show_the_rest(where):
    table = "|a|b|c|d|e|f|\n|-|-|-|-|-|-|\n|" + "|".join(f"column{n}" for n in range(6)) + "|"
    option = {"label": "A"} | ({} if where == "question" else {where: table})
    live = Live({"question": table if where == "question" else "Go?", "options": [option]}, (40, 20), guard=0)
    assert "column5" not in live.screen
    while "›" in live.screen:
        live.wait(1).click(*live.find("›"))
    assert "column5" in live.screen
