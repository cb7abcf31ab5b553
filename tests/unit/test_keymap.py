"""Key spellings, displacement, faults, and the example file."""

import pytest

from asktui._model.key_names import parse_key, parse_keys
from asktui._system.config.keymap_file import read_keymap
from asktui.keybindings import ACTIONS, Keymap
from tests.unit.support import CUP, EXTRAS, NAME, ROOT, SAVED_AS, TEA, given, picked, play, run, typed


@pytest.fixture
def path(tmp_path):
    return tmp_path / "keys.toml"


@pytest.fixture
def read(path):
    def read(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_keymap(str(path), required=True)

    return read


def test_the_example_is_the_default_keymap(read):
    example = (ROOT / "keymap.example.toml").read_text(encoding="utf-8")
    assert example == Keymap().as_toml()
    keymap, faults = read(example)
    assert (keymap.as_toml(), faults) == (example, [])


@pytest.mark.parametrize("section", ACTIONS)
def test_default_keys_are_canonical_and_none_is_claimed_twice(section):
    keys = [key for action in ACTIONS[section].values() for key in action.default_keys]
    assert [each for key in keys for each in parse_keys(key)] == list(dict.fromkeys(keys))


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("ctrl+s", ["ctrl+s", "Ctrl-S", "C-s", "<c-s>", "CTRL + S", "^S", "control+s"]),
        ("escape", ["esc", "Escape", "<Esc>", "ctrl+["]),
        ("enter", ["return", "ENTER", "<CR>", "ctrl+m"]),
        ("space", [" ", "Space"]),
        ("G", ["G", "shift+g", "S-g"]),
        ("g", ["g"]),
        ("alt+b", ["M-b", "Alt+B", "option+b"]),
        ("shift+tab", ["S-Tab", "backtab"]),
        ("ctrl+alt+left", ["alt+ctrl+left", "C-M-Left"]),
        ("pagedown", ["PgDn", "page down", "page_down", "Page-Down"]),
        ("ctrl+_", ["ctrl+/", "C-_", "ctrl+-"]),
        ("alt++", ["alt++", "alt-plus"]),
        ("-", ["-"]),
        ("<", ["<"]),
        ("ж", ["ж"]),
    ],
)
def test_spellings_of_one_key(name, spellings):
    assert {parse_key(spelling) for spelling in spellings} == {name}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_keymap_reads_the_same_however_it_was_saved(read, way):
    keymap, faults = read(
        SAVED_AS[way]('# Clés\n[Dialog]\nDOWN = ["Down", "é"]\n\n[EDITOR]\nWordLeft = "M-j"\n')
    )
    assert (keymap.own, faults) == (
        {"dialog": {"down": ["down", "é"]}, "editor": {"word_left": ["alt+j"]}},
        [],
    )


@pytest.mark.parametrize(
    ("line", "action", "keys"),
    [
        ('down = ["down", "s"]', "down", ["down", "s"]),
        ('toggle = "t"', "toggle", ["t"]),
        ("note = []", "note", []),
        ("pick_1 = 0", "pick_1", ["0"]),
        ('note = "j"', "down", ["down", "ctrl+n"]),
        ('note = "x"', "clear", []),
        ('toggle = "enter"', "confirm", ["ctrl+j"]),
        ('up = "j"\ndown = "k"', "down", ["k"]),
        ('[editor]\nundo = "ctrl+n"', "down", ["down", "j", "ctrl+n"]),
    ],
)
def test_a_binding_replaces_and_displaces(read, line, action, keys):
    keymap, faults = read(f"[dialog]\n{line}")
    assert (list(keymap.keys(ACTIONS["dialog"][action])), faults) == (keys, [])


@pytest.mark.parametrize(
    ("content", "line", "cure"),
    [
        ('[dialog]\ntogle = "t"', 2, '"toggle"'),
        ('[dialog]\n\nnote = "entr"', 3, '"enter"'),
        ('[dialog]\nnote = "crtl+s"', 2, '"ctrl+s"'),
        ('[dialog]\nnote = "a b c d e"', 2, "list"),
        ('[dialog]\nfirst = "gg"', 2, '"g g"'),
        ('[dialog]\nfirst = "g g"\nlast = "g"', 3, "start alike"),
        ('[dialog]\nfirst = "C-x C-c"', 2, "cannot be rebound"),
        ('[editor]\nundo = "u u"', 2, "printable"),
        ("[dialog]\nnote = true", 2, "list"),
        ('[dialog]\nnote = "ctrl+c"', 2, "cannot be rebound"),
        ('[dialog]\nnote = "C-z"', 2, "cannot be rebound"),
        ('[dialog]\nnote = "C-s"\nhelp = "ctrl+s"', 3, '"note"'),
        ('[dialog]\nnote = "a"\nnote = "b"', 3, "twice"),
        ('[dialog]\nyank = "f2"', 2, "[editor]"),
        ('[dialog]\nup = "w"\n[editor]\nup = "w"', 4, "printable"),
        ('[editor]\nundo = "space"', 2, "printable"),
        ("[dialog]\nconfirm = []", 2, "no key"),
        ('[editor]\nnewline = "enter"', 2, "no key"),
        ('[dailog]\nnote = "a"', 1, '"dialog"'),
        ('note = "a"', 1, "[dialog]"),
        ("[dialog]\nnote = “a”", 2, "curly quote"),
        ("[dialog]\nnote = a", 2, "quotes"),
    ],
)
def test_a_fault_gives_file_line_and_cure_and_leaves_a_way_to_answer(read, content, line, cure):
    keymap, (fault,) = read(content)
    assert f"keys.toml, line {line}:" in fault
    assert cure in fault
    assert [keymap.bound(section)["enter"].name for section in ("dialog", "editor")] == ["confirm", "confirm"]


def test_a_faulty_entry_keeps_its_default_and_spoils_no_other(read):
    keymap, faults = read('[dialog]\nnote = "nope"\nhelp = "f1"')
    assert (keymap.bound("dialog")["n"].name, keymap.bound("dialog")["f1"].name, len(faults)) == (
        "note",
        "help",
        1,
    )


@pytest.mark.parametrize(
    "action", [name for name, action in ACTIONS["dialog"].items() if action.default_keys]
)
def test_every_dialog_action_can_be_rebound(path, action):
    def after(key, **settings):
        question = {**EXTRAS, "context": "To read.", "options": [f"tea{n}" for n in range(30)]}
        replay = play([question, CUP], f"click:tea2 {key}", **settings)
        # Words that name a key differ on purpose.
        lines = [line.partition("tea")[2] + "☑" * ("☑" in line) for line in replay.screen.split("\n")[:12]]
        said = [word in replay.screen for word in ("Discard", "Nothing is recommended", "Only in")]
        return lines, replay.cursor, said, replay.result

    path.write_text(f'[dialog]\n{action} = "f9"')
    default = ACTIONS["dialog"][action].default_keys[0]
    assert after("f9", keymap=path) == after(default) != after(default, keymap=path)


@pytest.mark.parametrize(
    ("content", "request_", "script", "answer"),
    [
        ('[dialog]\nnote = "2"', TEA, "2 escape 3", picked("Oolong")),
        ('[dialog]\nconfirm = "y"', TEA, "enter down y", picked("Mint")),
        ('[dialog]\npick_2 = "b"', TEA, "2 b", picked("Mint")),
        ('[editor]\nconfirm = "C-s"\nnewline = "enter"', NAME, "a enter b ctrl+s", typed("a\nb")),
    ],
)
def test_the_dialog_follows_the_keymap(path, content, request_, script, answer):
    path.write_text(content)
    assert given(play(request_, script, keymap=path)) == [answer]


def test_chat_can_be_given_a_key(path):
    path.write_text('[dialog]\nchat = "c"')
    assert play(TEA, "c", keymap=path).result.status == "chat"


def test_keys_check_reports_on_stderr_and_exits_2(path):
    path.write_text('[dialog]\ntogle = "t"')
    done = run("keys", "--check", "--keymap", path)
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"toggle" in done.stderr
