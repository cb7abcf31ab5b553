"""What a real terminal makes of the frames. pyte cannot judge emoji, and tmux has its own ideas of width."""

import json
from pathlib import Path

import pytest
from wcwidth import wcswidth

from asktui.testing import Replay
from tests.process.support import ASKTUI, PREVIEW, SAMPLES, THREE, UNICODE, until
from tests.process.tmux import Tmux

TEXTS = {
    "family": "👨‍👩‍👧‍👦",
    "skin tone": "👍🏽",
    "flag": "🇯🇵",
    "heart": "❤️",
    "keycap": "1️⃣",
    "accent": "e\u0301",
    "CJK": "日本語",
    "Devanagari": "क्षि",
    "Tamil": "நிகோ",
}


def cursor(tmux, pane):
    return int(tmux.fact("cursor_x", pane)), int(tmux.fact("cursor_y", pane))


def last_column(tmux, pane):
    """By tmux's own count of cells, which a captured row does not tell."""
    moves = ["top-line", "start-of-line", "end-of-line", "cursor-left", "rectangle-on", "begin-selection"]
    down = ["-N", int(tmux.fact("pane_height", pane)) - 1, "cursor-down"]
    tmux("copy-mode", "-t", pane)
    for move in [*([move] for move in moves), down, ["copy-selection-and-cancel"]]:
        tmux("send-keys", "-t", pane, "-X", *move)
    return "".join(tmux("show-buffer").split())


@pytest.mark.parametrize("columns", [50, 100])
def test_the_right_border_stays_in_the_last_column(columns):
    tmux = Tmux(columns, 24)
    options = [{"label": f"{text} {name} {text}", "preview": text * 60} for name, text in TEXTS.items()]
    pane = tmux.window(ASKTUI, json.dumps({"question": " ".join(TEXTS.values()) * 3, "options": options}))
    tmux.wait_for("╯")
    for name in list(TEXTS)[1:]:
        tmux.press(pane, "Down")
        until(lambda name=name: any("❯" in row and name in row for row in tmux.text(pane).splitlines()))
        border = last_column(tmux, pane)
        assert (len(border), set(border) - set("╮│┤╯")) == (24, set()), tmux.text(pane)


def test_the_cursor_stays_at_the_input_point(tmux):
    pane = tmux.window(ASKTUI, "-q", "Name?")
    tmux.wait_for("╯")
    x, y = cursor(tmux, pane)
    for count, text in enumerate(TEXTS.values(), 1):
        tmux.press(pane, "-l", f"{text}|")
        until(lambda count=count: tmux.text(pane).count("|") == count)
        x += wcswidth(text) + 1
        until(lambda x=x: cursor(tmux, pane) == (x, y), lambda: tmux.text(pane))


@pytest.mark.parametrize(
    ("sample", "size", "script", "keys"),
    [
        (THREE, (80, 24), "2 n type:why tab 1 3", "2 n why Tab 1 3"),
        (THREE, (40, 12), "1 1 2 o type:qa enter enter", "1 1 2 o qa Enter Enter"),
        (PREVIEW, (120, 30), "down", "Down"),
        (str(SAMPLES / "long.json"), (60, 16), "pagedown down down", "NPage Down Down"),
        (UNICODE, (100, 24), "/ type:こん", "/ こん"),
    ],
    ids=["note", "review", "preview", "scrolled", "filter"],
)
def test_a_replayed_screen_is_the_real_one(sample, size, script, keys):
    replay = Replay(json.loads(Path(sample).read_text()), size="{}x{}".format(*size)).play(script)
    expected = (replay.screen.rstrip("\n"), replay.cursor)
    tmux = Tmux(*size)
    pane = tmux.window(ASKTUI, sample)
    tmux.wait_for("╯")
    tmux.press(pane, *keys.split())

    def real():
        return tmux.text(pane), cursor(tmux, pane)

    until(lambda: real() == expected, lambda: "\n".join(map(str, [*expected, *real()])))
