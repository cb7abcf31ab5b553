"""The wrapper's model of a screen, and what it writes to give a terminal back.

tmux is the judge elsewhere.
"""

import re

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from asktui._routes.wrapper.catch_up import Hidden
from asktui._routes.wrapper.routing import InputRouter, holds_keys
from asktui._routes.wrapper.screen_model import Listener, Model
from asktui._routes.wrapper.unmodelled import Unmodelled
from tests.effort import cases

CSI = "31m 0m 1;44m 38;2;1;2;3m 38:5:9m 22m A 3A B 2C D G 7G H 2;3H 9;9H K 1K 2K J 1J 2J 3J L 2M S T 2P 2@ "
CSI += "3X r 1;4r 2;5r ?1049h ?1049l ?7l ?7h ?25l ?1003h ?1000h ?1002l ?1006h "
CSI += "?2004h ?2026h ?2026l ?6h ?6l 4h 4l >1u >7u <u =3;2u >4;2m"
PIECES = [
    *["\r\n", "word ", "a long line of text"] * 6,
    *(f"\x1b[{rest}" for rest in CSI.split()),
    *[
        "茶",
        "e\u0301",
        "👩‍👩‍👧",
        "\n",
        "\r",
        "\b",
        "\t",
        "\x1bM",
        "\x1b7",
        "\x1b8",
        "\x1b(0",
        "\x1b(B",
        "\x1b=",
        "\x1bc",
    ],
    *["\x1b]8;;http://a\x1b\\", "\x1b]8;;\a", "\x1b]2;title\a"],
]
output = st.lists(st.sampled_from(PIECES), max_size=14).map("".join).map(str.encode)


class Terminal(Model):
    """A model that keeps its history, in the part of the real terminal."""

    def __init__(self):
        super().__init__(10, 6)
        self.history, self.listener = [], Listener()
        self.listener.scrolls_off = lambda rows: self.history.extend(map(shown, rows))
        self.listener.clears = lambda sequence: self.history.clear() if sequence == "\x1b[3J" else None

    @property
    def state(self):
        grid = self.grid
        cursor = (grid.x, grid.y, self.top, self.bottom, self.from_top, sorted(self.pen.split(";")))
        rows = [[*map(shown, each.rows)] for each in (self.main, grid)]
        return rows, self.history, self.on_alternate, cursor, self.modes, self.key_stacks


def shown(row):
    return row.encoded(placed=True)


def lend(before, during):
    """The terminal that had a dialog on it while the agent wrote `during`."""
    terminal, model = Terminal(), Model(10, 6)
    terminal.feed(before)
    model.feed(before)
    hidden = Hidden(model, lambda text: terminal.feed(text.encode()), lambda _: None)
    terminal.feed(hidden.take().encode() + b"\x1b[2;2Hdialog")
    model.feed(during)
    terminal.feed(hidden.give_back().encode() + model.tokenizer.unfinished)
    return terminal


@given(output, output, st.integers(0, 5), st.integers(0, 5))
@example("a long line of text茶".encode(), b"\x1b[1K", 0, 0)
@example(b"\x1b]8;;http://a\a\x1b[?1049h", b"\x1bcword", 0, 0)
@example(b"\x1b[2;5r\x1b[?6h\x1b8", b"", 0, 0)
@example(b"a long line of text", "\x1b[A茶".encode(), 0, 0)
@settings(max_examples=cases(600))
def test_a_terminal_that_is_given_back_is_as_if_it_had_had_every_byte(before, during, early, late):
    twin = Terminal()
    twin.feed(before + during)
    first, second = max(0, len(before) - early), max(len(before), len(before + during) - late)
    whole = before + during
    # The dialog's own screen takes the terminal's saved cursor, and one at home is not put back.
    assume(twin.main.saved != (0, 0, "") or not (late and re.search(rb"\x1b8|\[u|104[89]l", whole[-13:])))
    # What a terminal draws for a character that was broken off may wrap, at a row's end.
    (stalled := Terminal()).feed(whole[:first])
    assume(stalled.tokenizer.unfinished.isascii() or stalled.grid.x < 9)
    terminal = lend(whole[:first], whole[first:second])
    terminal.feed(whole[second:])
    assert terminal.state == twin.state


@given(
    st.lists(st.sampled_from([piece.encode() for piece in PIECES]) | st.binary(max_size=4), max_size=30),
    st.data(),
)
def test_any_bytes_leave_whole_rows_however_they_are_chunked(pieces, data):
    whole, chunked = Terminal(), Terminal()
    whole.feed(text := b"".join(pieces))
    cut = data.draw(st.integers(0, len(text)))
    chunked.feed(text[:cut])
    chunked.feed(text[cut:])
    assert {(len(row.cells), len(row.pens)) for row in whole.grid.rows} == {(10, 10)}
    assert chunked.state[2:] == whole.state[2:] or not text.isascii()


@pytest.mark.parametrize("start", [b"", b"\x1b[2;2H\x1b[1m", b"\x1b[2;4r"])
@pytest.mark.parametrize(
    "line", [b"plain\r\n", b"\x1b[31mred\x1b[39m and long\x1b[K\r\n", b"\x1b[Aup\r\n\r\n"]
)
def test_skipping_a_burst_leaves_the_same_screen(start, line):
    fed, skipped, burst = Terminal(), Terminal(), start + line * 2000 + b"\x1b[4m" + line * 99 + b"\x1b[3Aend"
    fed.feed(burst)
    unmodelled = Unmodelled(skipped)
    unmodelled.add(burst)
    unmodelled.feed_all()
    assert (skipped.state[0], skipped.state[2:]) == (fed.state[0], fed.state[2:])


@pytest.mark.parametrize(
    "piece",
    [b"a line\r\n", b"\x1b[H\x1b[2Jagain", b"\x1b[2J\x1b[3J\x1b[Hall\r\n", b"\x1b]1337;File=" + b"A" * 99],
)
def test_what_is_kept_behind_a_dialog_is_bounded(piece, monkeypatch):
    monkeypatch.setattr("asktui._routes.wrapper.catch_up._MOST_ROWS", 50)

    def kept(count):
        model = Model(10, 6)
        hidden = Hidden(model, print, print)
        model.feed(piece[:12] + piece[12:] * count if piece.endswith(b"A") else piece * count)
        return len(hidden.give_back()) + len(model.tokenizer.unfinished)

    assert kept(4000) == kept(2000)


SENT = b"a\x1b[<0;3;12M\x1b[?62;4cb\x1b]11;rgb:0/0/0\x1b\\\x1b[I\x1b[<0;3;2m\x1b[A\x1b[M !,"


@pytest.mark.parametrize("cut", range(len(SENT)))
def test_replies_go_to_the_agent_and_mouse_rows_are_shifted_wherever_the_input_is_split(cut):
    router = InputRouter()
    keys, replies, focus = map(
        b"".join, zip(router.split(SENT[:cut], 8), router.split(SENT[cut:], 8), strict=True)
    )
    assert (replies, focus) == (b"\x1b[?62;4c\x1b]11;rgb:0/0/0\x1b\\", b"\x1b[I")
    # The dialog drops these, if it gets one whole.
    for reply in (b"\x1b[?62;4c", b"\x1b]11;rgb:0/0/0\x1b\\"):
        keys = keys.replace(reply, b"")
    assert keys == b"a\x1b[<0;3;4Mb\x1b[I\x1b[<0;3;200m\x1b[A\x1b[M !$"


@pytest.mark.parametrize(
    ("sent", "typing"), [(b"a", True), (b"\x1b[97u", True), (b"\x1b[<35;1;1M\x1b[I\x1b[?1u\x1b[3;1R", False)]
)
def test_only_keys_count_as_typing(sent, typing):
    assert holds_keys(sent) == typing


def test_its_text_has_what_scrolled_off_with_wrapped_lines_whole():
    model = Model(10, 3)
    model.feed("\x1b[31mone\x1b[m  \r\na line of 茶 that wraps\r\n\r\ntwo\r\nthree\r\n".encode())
    assert model.text() == "one\na line of 茶 that wraps\n\ntwo\nthree"
    model.feed(b"\x1b[?1049hfull")
    assert model.text() == "full"
    model.feed(b"\x1b[?1049l\x1b[3J")
    assert model.text() == "two\nthree"
    model.feed(b"more\r\n" * 5000)
    assert 2000 <= model.text().count("more") <= 2003
