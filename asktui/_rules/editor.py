"""A text field. The cursor always rests between graphemes."""

from __future__ import annotations

from asktui._rules.wrapping import Wrapping
from asktui._text import boundary_after, boundary_before

_RING_SIZE = 30


class Editor:
    def __init__(self, text: str, ring: list[str], *, secret: bool = False) -> None:
        self.text, self.cursor, self.secret = text, len(text), secret
        # A secret that was cut must not be yanked into a field that shows it.
        self._ring = [] if secret else ring
        self._undo: list[tuple[int, str, int, int]] = []  # Start, old text, new length, old cursor.
        self._last = ""  # The previous action: typing, cuts, yanks and vertical moves each chain.
        self._column = 0
        self._yanked = (0, 0)
        self.wrapping = Wrapping(self._shown(), 80)

    def wrap_at(self, cells: int) -> None:
        if cells != self.wrapping.cells:
            self.wrapping = Wrapping(self._shown(), cells)

    def type(self, text: str) -> None:
        """A word, with the spaces after it, is one undo step."""
        continues = self._last == "type" and (text.isspace() or not self.text[self.cursor - 1].isspace())
        self._replace(self.cursor, self.cursor, text)
        if continues and self._undo[-2][0] + self._undo[-2][2] == self._undo[-1][0]:
            start, old, length, cursor = self._undo[-2]
            self._undo[-2:] = [(start, old, length + len(text), cursor)]
        self._last = "type"

    def insert(self, text: str) -> None:
        self._replace(self.cursor, self.cursor, text)
        self._last = ""

    def replace_all(self, text: str) -> None:
        if text != self.text:
            self._replace(0, len(self.text), text)
        self._last = ""

    def move_to(self, row: int, column: int) -> None:
        offset = self.wrapping.offset(row, column)
        self.cursor = self._snap(len(self.text) if offset is None else offset)
        self._last = ""

    def perform(self, action: str) -> None:
        """Any `[editor]` action that stays inside the field."""
        here, edits = self.cursor, len(self._undo)
        match action:
            case "left" | "right" | "word_left" | "word_right" | "line_start" | "line_end":
                self.cursor = self._target(action)
            case "up" | "down":
                self._move_vertically(-1 if action == "up" else 1)
            case "newline":
                self._replace(here, here, "\n")
            case "backspace":
                self._replace(self._target("left"), here, "")
            case "delete":
                self._replace(here, self._target("right"), "")
            case "kill_word_left" | "kill_word_right":
                self._kill(self._target(action.removeprefix("kill_")))
            case "kill_to_start":
                start = self._target("line_start")
                self._kill(start if start < here else self._target("left"))
            case "kill_to_end":
                end = self._target("line_end")
                self._kill(end if end > here else self._target("right"))
            case "yank" if self._ring:
                self._yank(here, here)
            case "yank_pop" if self._last.startswith("yank"):
                self._ring.insert(0, self._ring.pop())
                self._yank(*self._yanked)
            case "undo" if self._undo:
                start, old, length, self.cursor = self._undo.pop()
                self._splice(start, start + length, old)
            case _:
                action = ""
        if not action.startswith("kill") or len(self._undo) > edits:  # A cut of nothing starts no chain.
            self._last = action

    def _shown(self) -> str:
        return "*" * len(self.text) if self.secret else self.text

    def _target(self, motion: str) -> int:
        text, at = self.text, self.cursor
        if motion == "left":
            return boundary_before(text, at)
        if motion == "right":
            return boundary_after(text, at)
        if motion == "line_start":
            return text.rfind("\n", 0, at) + 1
        if motion == "line_end":
            end = text.find("\n", at)
            return len(text) if end < 0 else end
        for wanted in (False, True):
            if motion == "word_left":
                while at > 0 and _in_word(text[at - 1]) == wanted:
                    at -= 1
            else:
                while at < len(text) and _in_word(text[at]) == wanted:
                    at += 1
        return boundary_before(text, at + 1) if motion == "word_left" and at < len(text) else self._snap(at)

    def _move_vertically(self, step: int) -> None:
        row, column = self.wrapping.place(self.cursor)
        if self._last not in ("up", "down"):
            self._column = column
        if row + step < 0:
            self.cursor = 0
        else:
            self.move_to(row + step, self._column)

    def _kill(self, to: int) -> None:
        start, end = sorted((self.cursor, to))
        cut = self.text[start:end]
        if not cut:
            return
        if self._last.startswith("kill"):
            self._ring[-1] = cut + self._ring[-1] if to < self.cursor else self._ring[-1] + cut
        else:
            self._ring[:] = [*self._ring[1 - _RING_SIZE :], cut]
        self._replace(start, end, "")

    def _yank(self, start: int, end: int) -> None:
        self._replace(start, end, self._ring[-1])
        self._yanked = (start, start + len(self._ring[-1]))

    def _replace(self, start: int, end: int, text: str) -> None:
        if start == end and not text:
            return
        self._undo.append((start, self.text[start:end], len(text), self.cursor))
        self._splice(start, end, text)
        self.cursor = self._snap(start + len(text))

    def _splice(self, start: int, end: int, text: str) -> None:
        self.text = "".join((self.text[:start], text, self.text[end:]))
        self.wrapping.edited(self._shown(), start)

    def _snap(self, offset: int) -> int:
        """An edit can join its neighbours into one grapheme; the cursor goes after it."""
        if offset >= len(self.text):
            return offset
        start = boundary_before(self.text, offset + 1)
        return offset if start == offset else boundary_after(self.text, start)


def _in_word(character: str) -> bool:
    if character.isalnum() or character.isascii():
        return character.isalnum() or character == "_"
    import unicodedata

    return unicodedata.category(character).startswith("M")
