"""A text field and its rows. The cursor always rests between graphemes."""

from bisect import bisect_right

from asktui._model.text import boundary_after, boundary_before, break_row, fitting, safe, width
from asktui.keybindings import ACTIONS, Action, InField


class Wrapping:
    def __init__(self, text: str, cells: int) -> None:
        self.text, self.cells = text, cells
        self._starts = [0]  # One more than the rows known so far.
        self._ends: list[int] = []

    def edited(self, text: str, at: int) -> None:
        # A shortened word may move up, so the rows just above the edit are in doubt too.
        keep = max(0, bisect_right(self._starts, at) - 3)
        self.text = text
        del self._starts[keep + 1 :], self._ends[keep:]

    def span(self, row: int) -> tuple[int, int] | None:
        while len(self._ends) <= row and self._grow():
            pass
        return (self._starts[row], self._ends[row]) if 0 <= row < len(self._ends) else None

    def place(self, offset: int) -> tuple[int, int]:
        """The row and column of an offset."""
        while self._starts[-1] <= offset and self._grow():
            pass
        row = bisect_right(self._starts, offset) - 1
        return row, width(safe(self.text[self._starts[row] : offset]))

    def offset(self, row: int, column: int) -> int | None:
        """The offset nearest to a column that is still on the row."""
        span = self.span(row)
        if span is None:
            return None
        start, end = span
        line = safe(self.text[start:end])
        if end == self._starts[row + 1]:
            column = min(column, width(line) - 1)
        return start + fitting(line, column)

    def _grow(self) -> bool:
        if self._starts[-1] > len(self.text):
            return False
        end, following = break_row(self.text, self._starts[-1], self.cells)
        self._ends.append(end)
        self._starts.append(following)
        return True


_RING_SIZE = 30
# Each cuts as far as the first of its motions that goes anywhere.
_CUTS = {
    InField.kill_word_left: (InField.word_left,),
    InField.kill_word_right: (InField.word_right,),
    InField.kill_to_start: (InField.line_start, InField.left),
    InField.kill_to_end: (InField.line_end, InField.right),
}
_LEAVING = (InField.confirm, InField.back, InField.external, InField.previous, InField.next)
EDITS = [action for action in ACTIONS["editor"].values() if action not in _LEAVING]


class Editor:
    def __init__(self, text: str, ring: list[str], *, secret: bool = False) -> None:
        self.text, self.cursor, self.secret = text, len(text), secret
        self._ring = ring
        self._undo: list[tuple[int, str, int, int]] = []  # Start, old text, new length, old cursor.
        self._last: object = None  # The previous edit: typing, cuts, yanks and vertical moves each chain.
        self._column = 0
        self._yanked = (0, 0)
        self.wrapping = Wrapping(self._shown(), 80)

    def wrapped_at(self, cells: int) -> Wrapping:
        return self.wrapping if cells == self.wrapping.cells else Wrapping(self._shown(), cells)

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
        self._last = None

    def keep_for_yank(self) -> None:
        self._ring.append(self.text)

    def replace_all(self, text: str) -> None:
        if text != self.text:
            self._replace(0, len(self.text), text)
        self._last = None

    def move_to(self, row: int, column: int) -> None:
        self.cursor, self._last = self._offset(row, column), None

    def perform(self, action: Action) -> None:
        """One of `EDITS`."""
        here, last, self._last = self.cursor, self._last, action
        match action:
            case InField.up | InField.down:
                self._move_vertically(-1 if action is InField.up else 1, last in (InField.up, InField.down))
            case InField.newline:
                self._replace(here, here, "\n")
            case InField.backspace:
                self._replace(self._target(InField.left), here, "")
            case InField.delete:
                self._replace(here, self._target(InField.right), "")
            case InField.yank | InField.yank_pop:
                self._yank(
                    swap=action is InField.yank_pop, after_yank=last in (InField.yank, InField.yank_pop)
                )
            case InField.undo:
                if self._undo:
                    start, old, length, self.cursor = self._undo.pop()
                    self._splice(start, start + length, old)
            case _ if action in _CUTS:
                # At the end of a line, a cut to there takes the line break.
                to = next((to for motion in _CUTS[action] if (to := self._target(motion)) != here), here)
                if to == here:
                    self._last = last  # A cut of nothing starts no chain.
                else:
                    self._cut(to, joins=last in _CUTS)
            case _:
                self.cursor = self._target(action)

    def _shown(self) -> str:
        return "*" * len(self.text) if self.secret else self.text

    def _target(self, motion: Action) -> int:
        text, at = self.text, self.cursor
        match motion:
            case InField.left:
                return boundary_before(text, at)
            case InField.right:
                return boundary_after(text, at)
            case InField.line_start:
                return text.rfind("\n", 0, at) + 1
            case InField.line_end:
                end = text.find("\n", at)
                return len(text) if end < 0 else end
            case InField.word_left:
                for wanted in (False, True):
                    while at > 0 and _in_word(text[at - 1]) == wanted:
                        at -= 1
                return boundary_before(text, at + 1) if at < len(text) else at
            case InField.word_right:
                for wanted in (False, True):
                    while at < len(text) and _in_word(text[at]) == wanted:
                        at += 1
                return self._snap(at)
        raise ValueError(f"{motion.name} is not an edit")

    def _move_vertically(self, step: int, keeps_column: bool) -> None:
        row, column = self.wrapping.place(self.cursor)
        self._column = self._column if keeps_column else column
        self.cursor = 0 if row + step < 0 else self._offset(row + step, self._column)

    def _offset(self, row: int, column: int) -> int:
        offset = self.wrapping.offset(row, column)
        return self._snap(len(self.text) if offset is None else offset)

    def _cut(self, to: int, *, joins: bool) -> None:
        start, end = sorted((self.cursor, to))
        cut = self.text[start:end]
        if joins:
            self._ring[-1] = cut + self._ring[-1] if to < self.cursor else self._ring[-1] + cut
        else:
            self._ring[:] = [*self._ring[1 - _RING_SIZE :], cut]
        self._replace(start, end, "")

    def _yank(self, *, swap: bool, after_yank: bool) -> None:
        if not self._ring or (swap and not after_yank):
            self._last = None
            return
        if swap:
            self._ring.insert(0, self._ring.pop())
        start, end = self._yanked if swap else (self.cursor, self.cursor)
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
