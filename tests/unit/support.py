"""Small requests, and ways to drive them, that the in-process tests share."""

import re
import struct
import zlib
from functools import cache
from pathlib import Path

import wcwidth

from asktui._frontends.application import DialogApplication
from asktui._frontends.screen import Screen
from asktui._model.answers.manners import ASK
from asktui._model.answers.sheet import Sheet
from asktui._model.call import Call
from asktui._model.keys import Key, Mouse
from asktui._model.request.parse import understand
from asktui._system.config.loading import check_settings, load_settings
from asktui._ui.view.lines import plain
from asktui.testing import Replay
from tests.starting import MODULE, run_to_end

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = sorted((ROOT / "tests" / "samples").glob("*.json"))

TEA = {"id": "tea", "question": "Which tea?", "options": ["Assam", "Mint", "Oolong"]}
CUP = {"id": "cup", "question": "Which cup?", "options": ["Mug", "Glass"]}
EXTRAS = {"id": "extras", "question": "With what?", "multi": True, "options": ["milk", "honey", "lemon"]}
NAME = {"id": "name", "question": "Who is it for?"}
PIN = {"id": "pin", "question": "What is the PIN?", "secret": True}

# Controls but the line feed, separators that break a line, and the bidi overrides and isolates.
ACTIVE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
HOSTILE = "a\x1b[31mb\x1b]0;c\x07d\x9b2Je\u202ef\u2066g\x08h\x00i"


def sample(name):
    return (ROOT / "tests" / "samples" / f"{name}.json").read_text(encoding="utf-8")


def png(side=1):
    """A black square."""
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0),
        b"IDAT" + zlib.compress(bytes((side + 1) * side)),
        b"IEND",
    ]
    framed = [(len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks]
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def play(request, script="", size="80x24", **settings):
    return Replay(request, size=size, **settings).play(script)


def given(outcome):
    """Each answer of a result, an ending or a finished replay as (state, selected, custom)."""
    answers = outcome.result.answers if isinstance(outcome, Replay) else outcome.answers
    return [(answer.state, answer.selected, answer.custom) for answer in answers]


def picked(*labels, typed=(), state="answered"):
    return (state, list(labels), list(typed))


def typed(*entries, state="answered"):
    return (state, [], list(entries))


SKIPPED = ("skipped", [], [])


def cursored(replay):
    """The line that holds the terminal's cursor."""
    return replay.screen.split("\n")[replay.cursor[1]]


@cache
def cells(text):
    """A width that owes nothing to asktui's own measuring."""
    return sum(map(_cells_of_cluster, wcwidth.iter_graphemes(text)))


@cache
def _cells_of_cluster(cluster):
    return min(2, max(0, wcwidth.wcswidth(cluster)))


def run(*words, stdin=b""):
    """The real command, for the little that only it does."""
    return run_to_end([*MODULE, *map(str, words)], input=stdin, timeout=60)


class Live:
    """The dialog as a terminal drives it, guard and double clicks included, on a clock set by hand."""

    def __init__(self, request, size=(80, 24), *, prepare=None, notices=(), manner=ASK, **settings):
        loaded = load_settings(check_settings(settings), isolated=True)
        call = self.call = Call(understand(request).request, loaded, manner=manner)
        self.sheet, self.now = Sheet(call.request, manner), 0.0
        if prepare:
            prepare(self.sheet)
        self.display = Screen(call, self.sheet, notices, self.now, live=True)
        self.display.resize(size)
        self._application = DialogApplication(self.display)
        self.dialog, self.effects = self.display.dialog, []
        self.dialog.begin(self.now)

    @property
    def ending(self):
        return self.sheet.ending

    @property
    def rows(self):
        return self.display.draw(self.now).rows()

    @property
    def screen(self):
        return "\n".join(map(plain, self.rows))

    def send(self, *events):
        for event in self._application.gathered(events, self.now):
            self.effects += self._application.send(event, self.now)
        return self

    def press(self, keys):
        return self.send(*map(Key, keys.split()))

    def wait(self, seconds):
        self.now += seconds
        self.dialog.tick(self.now)
        return self

    def find(self, text):
        """The first cell of the text's last place on the screen."""
        y, line = [(y, line) for y, line in enumerate(self.screen.split("\n")) if text in line][-1]
        return cells(line[: line.index(text)]), y

    def click(self, x, y):
        return self.send(Mouse("press", x, y), Mouse("release", x, y))


# How editors and systems save a text file.
SAVED_AS = {
    "UTF-8": str.encode,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16 with CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-le"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "no last new line": lambda text: text.rstrip().encode(),
}
