"""A pseudo-terminal with a screen to read."""

import os
import re
import select
import termios
import threading

import pyte

from tests.process.support import ASKTUI, Process, cleanup, until

UP, DOWN, ENTER, ESC, TAB = "\x1b[A", "\x1b[B", "\r", "\x1b", "\t"
CTRL_C, CTRL_D, CTRL_G, CTRL_O, CTRL_Z = "\x03", "\x04", "\x07", "\x0f", "\x1a"
PASTE, PASTE_END = "\x1b[200~", "\x1b[201~"
FRAME_START, FRAME_END = b"\x1b[?2026h", b"\x1b[?2026l"
ALTERNATE_SCREEN, MOUSE, BRACKETED_PASTE = "1049", "1000", "2004"

_BACKGROUND_AND_IDENTITY = b"\x1b]11;?\x1b\\\x1b[c"
_ON_BY_DEFAULT = {"7", "25"}  # Auto-wrap and the cursor.
_MODE = re.compile(rb"\x1b\[(?:\?([\d;]+)([hl])|([<>])\d*u|>4(;\d)?m)")
_SWITCH = re.compile(rb"\x1b\[\?1049([hl])")
# Of the private sequences, pyte knows modes and erasing. It raises on others, such as tmux's queries.
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>][\d;]*[a-z]|\x1b\[\?[\d;]*(?![hlJK])[A-Za-z]")


def _text_of(row, columns):
    used = min(columns, max(row, default=-1) + 1)
    return "".join([row[x].data for x in range(used)]).rstrip()


class Terminal:
    def __init__(self, columns=80, rows=24, *, encoding="utf-8"):
        self._master, self.device = os.openpty()
        self.path, self._encoding = os.ttyname(self.device), encoding
        self._output, self._fed, self._lock, self._open = b"", 0, threading.Lock(), True
        # pyte has no alternate screen, so that is a second one.
        self._main, self._alternate = pyte.Screen(80, 24), pyte.Screen(80, 24)
        self._streams = {screen: pyte.Stream(screen) for screen in (self._main, self._alternate)}
        self._texts = {}
        self._current = self._main
        self.resize(columns, rows)
        self._found = termios.tcgetattr(self.device)
        self.answers = True  # As every real one does. Or each dialog would wait for that before it ends.
        self._woken, self._wake = os.pipe()
        self._reader = threading.Thread(target=self._keep_reading)
        self._reader.start()
        cleanup.callback(os.close, self.device)
        cleanup.callback(self.hang_up)

    def start(self, command, **options):
        """As its controlling terminal, and on stdin unless that is given. Stdout and stderr are pipes."""
        return Process(command, terminal=self.device, **{"stdin": self.device} | options)

    def asktui(self, *arguments, **options):
        return self.start([ASKTUI, *map(str, arguments)], **options)

    def interactive(self, command, **options):
        return self.start(command, stdout=self.device, stderr=self.device, **options)

    def send(self, *keys):
        data = b"".join(key if isinstance(key, bytes) else key.encode(self._encoding) for key in keys)
        while data:
            data = data[os.write(self._master, data) :]

    def click(self, text):
        rows = self.wait_for(text).splitlines()
        y = next(y for y, row in enumerate(rows) if text in row)
        self.send(*(f"\x1b[<0;{rows[y].index(text) + 1};{y + 1}{kind}" for kind in "Mm"))

    def resize(self, columns, rows):
        self._catch_up()
        for screen in self._streams:
            screen.resize(rows or 24, columns or 80)
        termios.tcsetwinsize(self.device, (rows, columns))

    def hang_up(self):
        """As when the window is closed."""
        with self._lock:
            was_open, self._open = self._open, False
        if was_open:
            os.close(self._wake)
            self._reader.join()
            os.close(self._woken)
            os.close(self._master)

    @property
    def output(self):
        """Every byte written so far."""
        with self._lock:
            while self._open and select.select([self._master], [], [], 0)[0]:
                self._output += (data := os.read(self._master, 1 << 16))
                if self.answers and _BACKGROUND_AND_IDENTITY in data:
                    os.write(self._master, b"\x1b[?62c")
            return self._output

    @property
    def text(self):
        """The screen, never in the middle of a frame."""
        self._catch_up()
        screen = self._current
        if screen.dirty:  # Tests look far more often than the screen changes.
            screen.dirty.clear()
            self._texts[screen] = "\n".join(
                _text_of(screen.buffer[y], screen.columns) for y in range(screen.lines)
            )
        return self._texts[screen]

    @property
    def cells(self):
        self._catch_up()
        return [cell for row in self._current.buffer.values() for cell in row.values()]

    @property
    def cursor_row(self):
        return self.text.split("\n")[self._current.cursor.y]

    @property
    def modes(self):
        """Those that differ from a fresh terminal's."""
        on, kitty_depth = set(_ON_BY_DEFAULT), 0
        for match in _MODE.finditer(self.output):
            numbers, switch, kitty, level = (part and part.decode() for part in match.groups())
            if kitty:
                kitty_depth = kitty_depth + 1 if kitty == ">" else max(0, kitty_depth - 1)
                continue
            names = set(numbers.split(";")) if numbers else {"modifyOtherKeys"}
            on = on | names if switch == "h" or level not in (None, ";0") else on - names
        return on ^ _ON_BY_DEFAULT | ({"kitty keys"} if kitty_depth else set())

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self.device)[3] & termios.ECHO)

    @property
    def restored(self):
        now = termios.tcgetattr(self.device)
        now[3] &= ~termios.PENDIN  # macOS sets it when line mode comes back.
        return not self.modes and now == self._found

    def until(self, condition):
        __tracebackhide__ = True
        return until(condition, lambda: self.text)

    def wait_for(self, *texts):
        __tracebackhide__ = True
        return self.until(lambda: (screen := self.text) and all(text in screen for text in texts) and screen)

    def wait_for_dialog(self, *texts):
        """The words of a question also stand in transcripts, and in the command line that asked it."""
        __tracebackhide__ = True
        self.until(lambda: all(text in self.text for text in texts) and self._current is self._alternate)

    def _keep_reading(self):
        while self._open:
            select.select([self._master, self._woken], [], [])
            _ = self.output

    def _catch_up(self):
        fresh = self.output[self._fed :]
        if fresh.rfind(FRAME_START) > fresh.rfind(FRAME_END):
            fresh = fresh[: fresh.rfind(FRAME_START)]
        # Neither may a sequence or a character be cut in two.
        fresh = re.sub(rb"\x1b(\[[ -?]*)?\Z|[\xc0-\xff][\x80-\xbf]*\Z", b"", fresh)
        self._fed += len(fresh)
        for index, part in enumerate(_SWITCH.split(_UNKNOWN_TO_PYTE.sub(b"", fresh))):
            if index % 2:
                self._alternate.reset()
                self._current = self._alternate if part == b"h" else self._main
            else:
                self._streams[self._current].feed(part.decode(self._encoding, "replace"))
