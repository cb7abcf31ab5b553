"""Sequences of keys, and keymaps as people write them."""

import re

import pytest

from asktui._model.key_names import parse_keys
from asktui._model.keys import Paste
from asktui._system.config.keymap_file import read_keymap
from asktui._ui.dialog.dialog import EditOutside
from asktui.keybindings import InField, InList
from tests.unit.support import NAME, ROOT, TEA, Live, cursored, given, picked, play, run, typed

GUIDE = (ROOT / "docs/guides/remapping-keys.md").read_text("utf-8")
MANUAL = dict(re.findall(r"```toml\n# (\w+)\n(.*?)```", GUIDE, re.S))


@pytest.fixture
def keymap(tmp_path):
    def write(text):
        (path := tmp_path / "keys.toml").write_text(text)
        return str(path)

    return write


@pytest.mark.parametrize(
    ("spelling", "keys"),
    [
        ("g g", ["g g"]),
        ("C-x C-e", ["ctrl+x ctrl+e"]),
        ("<C-x><C-e>", ["ctrl+x ctrl+e"]),
        ("down,ctrl+t", ["down", "ctrl+t"]),
        ("a , b,", ["a", "b"]),
        ("page down, g g", ["pagedown", "g g"]),
        ("ctrl+,, a", ["ctrl+,", "a"]),
        (", g", [", g"]),
        ("g ,", ["g ,"]),
        ("None", []),
        ("page down", ["pagedown"]),
        ("ctrl+,", ["ctrl+,"]),
        (",", [","]),
        (" ", ["space"]),
    ],
)
def test_what_an_entry_reads_as(spelling, keys):
    assert parse_keys(spelling) == keys


def test_a_sequence_takes_its_first_key_and_the_footer_shows_what_follows(keymap):
    replay = play(TEA, "G g", keymap=keymap('[dialog]\nfirst = "g g"\nnote = "g n n"'))
    assert "Chat" in cursored(replay)
    assert re.search("g then +g Go to the first row +n n Add or edit a note", replay.screen)
    assert "Assam" in cursored(replay.play("g"))
    assert "then" not in replay.screen
    assert "note:" in replay.play("g n n").screen


@pytest.mark.parametrize("last", ["enter", "escape", "1", "click:Mint"])
def test_one_that_comes_to_nothing_answers_nothing(last):
    replay = play(TEA, f"ctrl+x {last}")
    assert replay.result is None
    assert given(replay.play("enter")) == [picked("Assam")]


def test_its_printable_keys_count_as_typing(keymap):
    assert given(play(NAME, "ctrl+x b enter")) == [typed("b")]
    path = keymap('[dialog]\nfirst = "g g"')
    assert "Not sent: go on" in Live(TEA, keymap=path).wait(1).press("g o space o n").screen
    assert "Not sent: kggs" in Live(TEA, keymap=path).wait(1).press("k g g s").screen
    assert "pasted" in Live(NAME).wait(1).press("ctrl+x").send(Paste("pasted")).screen


def test_ctrl_c_cancels_in_the_middle_of_one():
    assert play(TEA, "ctrl+x ctrl+c").result.status == "cancelled"


def test_half_of_one_restarts_the_countdown():
    assert Live(TEA, timeout=5).wait(4).press("ctrl+x").wait(4).ending is None


@pytest.mark.parametrize("request_", [TEA, NAME])
def test_ctrl_x_leads_to_the_peek_in_the_list_and_in_a_field(request_):
    assert Live(request_, guard=0).press("ctrl+x o").dialog.mode.hides_dialog


def test_ctrl_x_leads_to_the_editor_and_the_footer_offers_it_where_ctrl_g_is_taken():
    live = Live(NAME, (100, 24), guard=0)
    assert "ctrl+g Editor" in live.screen
    live.dialog.keymap.intercepted = ["ctrl+g"]
    assert "ctrl+x ctrl+e Editor" in live.screen
    assert live.press("a ctrl+x ctrl+e").effects == [EditOutside("a")]


def test_a_keymap_that_binds_ctrl_x_alone_acts_at_once(keymap):
    assert given(play(NAME, "type:ab ctrl+x enter", keymap=keymap('[editor]\nbackspace = "ctrl+x"'))) == [
        typed("a")
    ]
    assert (
        Live(NAME, guard=0, keymap=keymap('[dialog]\npeek = "C-x"')).press("ctrl+x").dialog.mode.hides_dialog
    )


def test_in_a_field_its_own_key_beats_a_sequence_of_the_list(keymap):
    assert given(play(NAME, "type:b ctrl+a type:p enter", keymap=keymap('[dialog]\npeek = "C-a p"'))) == [
        typed("pb")
    ]


def test_check_notes_an_action_that_lost_its_keys_and_that_is_no_fault(keymap):
    path = keymap('[dialog]\ndown = ["down", "n"]\nclear = "none"')
    done = run("keys", "--check", "--keymap", path)
    assert (done.returncode, re.findall(rb'note: .* "(\w+)" has no key', done.stderr)) == (0, [b"note"])
    assert play(TEA, "n enter", keymap=path).result.warnings == []


@pytest.mark.parametrize(
    ("name", "keys"), [("vim", "G g g j"), ("emacs", "alt+> alt+< ctrl+n"), ("Colemak", "n n e")]
)
def test_the_manuals_keymaps_load_and_leave_every_action_a_key(keymap, name, keys):
    loaded, faults = read_keymap(path := keymap(MANUAL[name]), required=True)
    assert (faults, loaded.left_without_keys()) == ([], [])
    assert loaded.keys(InField.external) and loaded.keys(InList.note)
    assert given(play(TEA, f"{keys} enter", keymap=path)) == [picked("Mint")]


def test_esc_drops_a_half_typed_sequence_and_leaves_no_stray_line(keymap):
    live = Live(TEA, keymap=keymap('[dialog]\nfirst = "g g"')).wait(1).press("g escape")
    assert given(live.wait(1).press("down enter").ending) == [picked("Mint")]


def test_check_notes_a_list_that_lacks_its_comma(keymap):
    done = run("keys", "--check", "--keymap", keymap('[dialog]\ndown = "down j"\nfirst = "g g"'))
    (note,) = done.stderr.decode().splitlines()
    assert (done.returncode, note.endswith('write "down, j"')) == (0, True)
