"""Bytes from a terminal become keys, and nothing else does."""

from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asktui._model.keys import Focus, Key, Mouse, Paste
from asktui._system.terminal.decoder import Decoder
from tests.effort import cases

START, END = "\x1b[200~", "\x1b[201~"


def decoded(*chunks):
    decoder = Decoder()
    events = [
        event
        for chunk in chunks
        for event in decoder.feed(chunk if isinstance(chunk, bytes) else chunk.encode())
    ]
    return events + decoder.give_up()


def keys(names):
    return [Key(name) for name in names.split()]


KEYS = {
    "aG 茶": "a G space 茶",
    "\r\n\t\x7f\x03\x1f\x00": "enter ctrl+j tab backspace ctrl+c ctrl+_ ctrl+space",
    "\x1b": "escape",
    "\x1b\x1b": "escape escape",
    "\x1bb\x1b\r\x1b\x7f": "alt+b alt+enter alt+backspace",
    "\x1b\x03": "ctrl+c",
    "\x1b[A\x1bOB\x1b[1;5C\x1b\x1b[D": "up down ctrl+right alt+left",
    "\x1b[H\x1bOF\x1b[1~\x1b[8~\x1b[3~\x1b[6~\x1b[Z": "home end home end delete pagedown shift+tab",
    "\x1bOP\x1b[15;2~\x1b[[B\x1bOM\x1bOq": "f1 shift+f5 f2 enter 1",
    # kitty
    "\x1b[27u\x1b[13;2u\x1b[9;2u\x1b[99;5u\x1b[127;3u": "escape shift+enter shift+tab ctrl+c alt+backspace",
    "\x1b[99;69u\x1b[99;133u\x1b[13;193u\x1b[1;129A": "ctrl+c ctrl+c enter up",
    "\x1b[103;2u\x1b[103;65u\x1b[47:63;2u\x1b[32;2u": "G G ? space",
    "\x1b[106;1:1u\x1b[106;1:2u\x1b[106;1:3u\x1b[1;1:3A\x1b[3;1:3~": "j j",
    "\x1b[1089::99;5u\x1b[1089::99u": "ctrl+c с",
    "\x1b[97;;229u": "å",
    "\x1b[57414u\x1b[57400;129u\x1b[57441;2u": "enter 1",
    "\x1b[45:95;6u\x1b[47;5u": "ctrl+_ ctrl+_",
    # modifyOtherKeys
    "\x1b[27;2;13~\x1b[27;5;99~\x1b[27;2;71~\x1b[27;2;63~\x1b[27;6;95~": "shift+enter ctrl+c G ? ctrl+_",
}
JUNK = [
    "\x1b[O",
    "\x1b[?62;4c",
    "\x1b[>0;276;0c",
    "\x1b[1;2R",
    "\x1b[?1u",
    "\x1b[?2026;2$y",
    "\x1b[0n",
    "\x1b[8;24;80t",
    "\x1b[99~",
    "\x1b[2$",
    "\x1b]11;rgb:0000/0000/0000\x07",
    "\x1b]52;c;MQ==\x1b\\",
    "\x1bP>|kitty(0.40)\x1b\\",
    "\x1b_Gi=1;OK\x1b\\",
    "\x1b[<0;5M",
    "\x1b[<;;M",
    "\x1b[<0;-1;3M",
    "\x1b[<2;5;5M",
    "\x1b[<35;5;5M",
    "\x1b[1114112u",
    "\x1b[55296u",
    "\x1b[155u",
    f"\x1b[{'9' * 5000}u",
    END,
    "\x9b",
]


@pytest.mark.parametrize("sent", KEYS, ids=KEYS.values())
def test_keys(sent):
    assert decoded(sent) == keys(KEYS[sent])


@pytest.mark.parametrize(
    ("sent", "events"),
    [
        ("\x1b[<0;300;2M\x1b[<0;300;2m", [Mouse("press", 299, 1), Mouse("release", 299, 1)]),
        ("\x1b[<32;1;1M", [Mouse("drag", 0, 0)]),
        ("\x1b[<64;1;1M\x1b[<69;1;1M", [Mouse("wheel_up", 0, 0), Mouse("wheel_down", 0, 0)]),
        ('\x1b[M !"\x1b[M#!"', [Mouse("press", 0, 1), Mouse("release", 0, 1)]),
        ("\x1b[I", [Focus()]),
        (f"{START}1\r\x1b[A\x03{END}a", [Paste("1\r\x1b[A\x03"), Key("a")]),
    ],
)
def test_mouse_focus_and_paste(sent, events):
    assert decoded(sent) == events


@pytest.mark.parametrize("junk", JUNK, ids=lambda junk: repr(junk[:24]))
def test_junk_types_nothing_cancels_nothing_and_eats_nothing(junk):
    assert decoded(f"a{junk}b") == keys("a b")


@pytest.mark.parametrize("column", [b"\x90", b"\xc8", b"\xff"])
def test_an_old_style_mouse_report_far_to_the_right_eats_no_key(column):
    assert decoded(b"\x1b[M " + column + b"!", b"a")[-1:] == keys("a")


@pytest.mark.parametrize("half", ["\x1b[1;", "\x1b[<0;1", "\x1b]11;rgb", "\x1bP>|", "\x1b[M "])
def test_half_a_sequence_is_dropped_and_never_hides_ctrl_c(half):
    assert decoded(half) == []
    assert decoded(half, "\x03") == keys("ctrl+c")


def test_invalid_bytes_type_nothing():
    assert decoded(b"a\xff\xc3b\xed\xa0\x80c") == keys("a b c")


def test_another_encoding_is_honoured():
    assert Decoder("latin-1").feed(b"\xe9") == keys("é")


def test_a_lone_escape_acts_within_60_ms_and_an_idle_decoder_sets_no_timer():
    decoder = Decoder()
    assert (decoder.feed(b"a"), decoder.patience) == (keys("a"), None)
    assert decoder.feed(b"\x1b") == []
    assert decoder.patience < 0.06


@pytest.mark.parametrize("escape", [b"\x1b", b"\x1b[27u"])
def test_a_paste_that_stalls_shows_its_text_and_only_esc_gets_out(escape):
    decoder = Decoder()
    assert decoder.feed(f"{START}one\r".encode()) == []
    assert decoder.patience is not None
    assert (decoder.give_up(), decoder.patience) == ([Paste("one\r")], None)
    assert (decoder.feed(b"\n\r"), decoder.give_up()) == ([], [Paste("\r")])
    assert (decoder.feed(escape), decoder.give_up(), decoder.feed(b"a")) == ([], [Paste("")], keys("a"))


def test_ctrl_c_gets_through_an_unterminated_paste():
    assert decoded(f"{START}one", "\x03") == [Paste("one"), Key("ctrl+c")]


@pytest.mark.parametrize("rest", [[f"\rtwo{END}"], ["\rtwo" * 20, END]])
def test_a_paste_that_stalls_and_goes_on_presses_no_key(rest):
    decoder = Decoder()
    decoder.feed(f"{START}one".encode())
    events = decoder.give_up() + [event for chunk in rest for event in decoder.feed(chunk.encode())]
    assert events == [Paste("one"), Paste("".join(rest).removesuffix(END))]


pieces = st.sampled_from([*KEYS, *JUNK[:20], START, END, *"\x1b[O];:<M~u1\\\x07é"]).map(
    str.encode
) | st.binary(max_size=3)


@given(st.lists(pieces, max_size=8).map(b"".join), st.sets(st.integers(0, 60)))
@settings(max_examples=cases(200))
def test_the_events_are_the_same_however_the_bytes_are_chunked(data, cuts):
    edges = [0, *sorted(cuts)]
    whole = decoded(data)
    assert decoded(*(data[start:end] for start, end in zip(edges, [*edges[1:], None], strict=True))) == whole
    assert decoded(*(bytes([byte]) for byte in data)) == whole


def test_short_pieces_of_a_stalled_paste_press_no_enter():
    decoder = Decoder()
    decoder.feed(f"{START}ab".encode())
    events = decoder.give_up() + decoder.feed(b"c\rd") + decoder.feed(f"e\r{END}".encode())
    assert events + decoder.feed(b"\r") == [Paste("ab"), Paste("c\rde\r"), Key("enter")]


@pytest.mark.parametrize(("rest", "names"), [(b"\t", ["escape", "tab"]), (b"[A", ["up"])])
def test_what_follows_an_esc_late_is_its_own_key_unless_it_completes_a_sequence(rest, names):
    decoder = Decoder()
    assert decoder.feed(b"\x1b") + decoder.feed(rest, late=True) == [Key(name) for name in names]


def with_stalls(*chunks):
    """Each chunk comes after all patience has run out."""
    decoder, events = Decoder(), []
    for chunk in chunks:
        events += decoder.feed(chunk.encode())
        events += decoder.give_up() if decoder.patience else []
    return events


SPLIT = [
    "\x1b[1;5D",
    "\x1b[B",
    "\x1bOA",
    "\x1b[6~",
    "\x1b[13;2u",
    "\x1b[27;5;106~",
    "\x1b[<65;12;5M",
    "\x1b[M !!",
    "\x1b[I",
]


@pytest.mark.parametrize("sequence", SPLIT, ids=repr)
def test_no_tail_is_read_as_keys_however_late(sequence):
    for cuts in [*combinations(range(1, len(sequence)), 1), *combinations(range(2, len(sequence)), 2)]:
        pieces = [sequence[start:end] for start, end in pairwise([0, *cuts, None])]
        events = with_stalls(*pieces, "z")
        assert [event.text for event in events if isinstance(event, Key) and event.text] == ["z"], pieces


@pytest.mark.parametrize("cut", range(1, 6))
def test_a_paste_is_whole_wherever_its_markers_are_split(cut):
    events = with_stalls(START[:cut], f"{START[cut:]}1\r", "2\r", f"3{END[:cut]}", END[cut:], "z")
    assert "".join(event.text for event in events if isinstance(event, Paste)) == "1\r2\r3"
    assert [event for event in events if isinstance(event, Key) and event.text] == keys("z")
    assert Key("enter") not in events


@pytest.mark.parametrize("typing", [["[", "1"], ["O", "K"], ["O", "A"], ["[x]"], ["1"]])
def test_what_is_no_whole_tail_is_typing_after_an_esc(typing):
    assert with_stalls("\x1b", *typing) == [Key("escape"), *map(Key, "".join(typing))]


@pytest.mark.parametrize("character", "]P_^X[O")
@pytest.mark.parametrize("typing", ["hello", "12 x"])
def test_alt_with_a_key_that_starts_a_sequence_swallows_nothing(character, typing):
    assert "".join(event.text for event in with_stalls(f"\x1b{character}", *typing)) == typing
    if character not in "[O":
        assert "".join(event.text for event in decoded(f"\x1b{character}{typing}")) == typing


def test_line_feeds_that_tmux_encodes_in_a_paste_are_line_feeds():
    assert decoded(f"{START}a\x1b[27;5;106~b\x1b[106;5uc{END}") == [Paste("a\nb\nc")]


@pytest.mark.parametrize(
    ("sent", "text"),
    [("64::113;7u", "@"), ("8364::101;7u", "€"), ("27;7;123~", "{"), ("322:321:108;8u", "Ł"), ("104;7u", "")],
)
def test_altgr_types_where_it_comes_as_ctrl_and_alt(sent, text):
    assert [event.text for event in decoded(f"\x1b[{sent}")] == [text]
