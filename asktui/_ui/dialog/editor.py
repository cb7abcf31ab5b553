"""A text field and its rows. The cursor always rests between graphemes, and outside a picture's mark."""

from bisect import bisect_right

from asktui._model.picture_marks import unit_at
from asktui._model.record import Record
from asktui._model.text import boundary_after, boundary_before, break_row, fitting, safe, width
from asktui.keybindings import ACTIONS, Action, InField


class Wrapping:
    """A text's rows, which are found only as far down as they are asked for."""

    def __init__(self, text: str, cells: int) -> None:
        self.text = text
        self.cells = cells
        self._starts = [0]  # One more than the rows known so far.
        self._ends: list[int] = []

    def edited(self, text: str, at: int) -> None:
        # A shortened word may move up, so the rows just above the edit are in doubt too.
        keep = max(0, bisect_right(self._starts, at) - 3)
        self.text = text
        del self._starts[keep + 1 :]
        del self._ends[keep:]

    def span(self, row: int) -> tuple[int, int] | None:
        while len(self._ends) <= row and self._has_more_rows():
            self._add_row()
        if not 0 <= row < len(self._ends):
            return None
        return self._starts[row], self._ends[row]

    def place(self, offset: int) -> tuple[int, int]:
        """The row and column of an offset."""
        while self._starts[-1] <= offset and self._has_more_rows():
            self._add_row()
        row = bisect_right(self._starts, offset) - 1
        return row, width(safe(self.text[self._starts[row] : offset]))

    def offset(self, row: int, column: int) -> int | None:
        """The offset nearest to a column that is still on the row."""
        span = self.span(row)
        if span is None:
            return None
        start, end = span
        line = safe(self.text[start:end])
        if end == self._starts[row + 1]:  # Its very end is already the next row's start.
            column = min(column, width(line) - 1)
        return start + fitting(line, column)

    def _has_more_rows(self) -> bool:
        return self._starts[-1] <= len(self.text)

    def _add_row(self) -> None:
        end, following = break_row(self.text, self._starts[-1], self.cells)
        self._ends.append(end)
        self._starts.append(following)


_RING_SIZE = 30
# Each cuts as far as the first of its motions that goes anywhere.
_CUTS = {
    InField.kill_word_left: (InField.word_left,),
    InField.kill_word_right: (InField.word_right,),
    InField.kill_to_start: (InField.line_start, InField.left),
    InField.kill_to_end: (InField.line_end, InField.right),
}
_LEAVING = (InField.confirm, InField.back, InField.external, InField.attach, InField.previous, InField.next)
EDITS = [action for action in ACTIONS["editor"].values() if action not in _LEAVING]


_TYPING = "typing"


class _Change(Record):
    """What undo needs: `length` characters from `start` took the place of `old_text`."""

    start: int
    length: int
    old_text: str
    old_cursor: int


class Editor:
    def __init__(self, text: str, ring: list[str], *, secret: bool = False) -> None:
        """`ring` holds what was cut, the newest last."""
        self.text = text
        self.cursor = len(text)
        self.secret = secret
        self._ring = ring
        self._changes: list[_Change] = []
        # The previous edit. Typing, cuts, yanks and vertical moves each chain with their own kind.
        self._last: Action | str | None = None
        self._column = 0  # That of a chain of vertical moves.
        self._yanked = (0, 0)  # Where the last yank starts and ends.
        self.wrapping = Wrapping(self._shown(), 80)

    def wrapped_at(self, cells: int) -> Wrapping:
        return self.wrapping if cells == self.wrapping.cells else Wrapping(self._shown(), cells)

    def type(self, text: str) -> None:
        """A word, with the spaces after it, is one undo step."""
        in_same_word = self._last == _TYPING and (text.isspace() or not self.text[self.cursor - 1].isspace())
        self._replace(self.cursor, self.cursor, text)
        if in_same_word:
            earlier, later = self._changes[-2:]
            if earlier.start + earlier.length == later.start:
                self._changes[-2:] = [earlier.replace(length=earlier.length + len(text))]
        self._last = _TYPING

    def insert(self, text: str) -> None:
        self._replace(self.cursor, self.cursor, text)
        self._last = None

    def replace_from(self, start: int, text: str) -> None:
        """In place of what lies between there and the cursor."""
        self._replace(start, self.cursor, text)
        self._last = None

    def keep_for_yank(self) -> None:
        self._ring.append(self.text)

    def replace_all(self, text: str) -> None:
        if text != self.text:
            self._replace(0, len(self.text), text)
        self._last = None

    def move_to(self, row: int, column: int) -> None:
        self.cursor = self._offset(row, column)
        self._last = None

    def has_row_towards(self, step: int) -> bool:
        """Above the cursor's for -1, and below it for 1."""
        row, _ = self.wrapping.place(self.cursor)
        return self.wrapping.span(row + step) is not None

    def perform(self, action: Action) -> None:
        """One of `EDITS`."""
        previous = self._last
        self._last = action
        match action:
            case InField.up | InField.down:
                step = -1 if action is InField.up else 1
                self._move_vertically(step, keeps_column=previous in (InField.up, InField.down))
            case InField.newline:
                self._replace(self.cursor, self.cursor, "\n")
            case InField.backspace:
                self._replace(self._target(InField.left), self.cursor, "")
            case InField.delete:
                self._replace(self.cursor, self._target(InField.right), "")
            case InField.yank if self._ring:
                self._yank(self.cursor, self.cursor)
            case InField.yank_pop if self._ring and previous in (InField.yank, InField.yank_pop):
                self._ring.insert(0, self._ring.pop())
                self._yank(*self._yanked)
            case InField.yank | InField.yank_pop:
                self._last = None  # There is nothing to put back, or to swap.
            case InField.undo:
                self._undo()
            case _ if action in _CUTS:
                to = self._cut_target(action)
                if to == self.cursor:
                    self._last = previous  # A cut of nothing starts no chain.
                else:
                    self._cut(to, joins=previous in _CUTS)
            case _:
                self.cursor = self._target(action)

    def _shown(self) -> str:
        return "*" * len(self.text) if self.secret else self.text

    def _target(self, motion: Action) -> int:
        to = self._plain_target(motion)
        start, end = self._unit_at(to)
        return start if to < self.cursor else end

    def _unit_at(self, offset: int) -> tuple[int, int]:
        return (offset, offset) if self.secret else unit_at(self.text, offset)

    def _plain_target(self, motion: Action) -> int:
        text = self.text
        at = self.cursor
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
                start = _word_start_before(text, at)
                return boundary_before(text, start + 1) if start < len(text) else start
            case InField.word_right:
                return self._snap(_word_end_after(text, at))
        raise ValueError(f"{motion.name} is not an edit")

    def _cut_target(self, cut: Action) -> int:
        """At the end of a line, a cut to there takes the line break."""
        for motion in _CUTS[cut]:
            if (to := self._target(motion)) != self.cursor:
                return to
        return self.cursor

    def _move_vertically(self, step: int, *, keeps_column: bool) -> None:
        row, column = self.wrapping.place(self.cursor)
        if not keeps_column:
            self._column = column
        self.cursor = 0 if row + step < 0 else self._offset(row + step, self._column)

    def _offset(self, row: int, column: int) -> int:
        offset = self.wrapping.offset(row, column)
        return self._snap(len(self.text) if offset is None else offset)

    def _cut(self, to: int, *, joins: bool) -> None:
        start, end = sorted((self.cursor, to))
        cut = self.text[start:end]
        if not joins:
            self._ring.append(cut)
            del self._ring[:-_RING_SIZE]
        elif to < self.cursor:
            self._ring[-1] = cut + self._ring[-1]
        else:
            self._ring[-1] += cut
        self._replace(start, end, "")

    def _yank(self, start: int, end: int) -> None:
        self._replace(start, end, self._ring[-1])
        self._yanked = (start, start + len(self._ring[-1]))

    def _undo(self) -> None:
        if not self._changes:
            return
        change = self._changes.pop()
        self._splice(change.start, change.start + change.length, change.old_text)
        self.cursor = change.old_cursor

    def _replace(self, start: int, end: int, text: str) -> None:
        if start == end and not text:
            return
        self._changes.append(_Change(start, len(text), self.text[start:end], self.cursor))
        self._splice(start, end, text)
        self.cursor = self._snap(start + len(text))

    def _splice(self, start: int, end: int, text: str) -> None:
        self.text = "".join((self.text[:start], text, self.text[end:]))
        self.wrapping.edited(self._shown(), start)

    def _snap(self, offset: int) -> int:
        """An edit can join its neighbours into one grapheme; the cursor goes after it."""
        _, offset = self._unit_at(offset)
        if offset >= len(self.text):
            return offset
        start = boundary_before(self.text, offset + 1)
        return offset if start == offset else boundary_after(self.text, start)


def _word_start_before(text: str, at: int) -> int:
    while at > 0 and not _in_word(text[at - 1]):
        at -= 1
    while at > 0 and _in_word(text[at - 1]):
        at -= 1
    return at


def _word_end_after(text: str, at: int) -> int:
    while at < len(text) and not _in_word(text[at]):
        at += 1
    while at < len(text) and _in_word(text[at]):
        at += 1
    return at


def _in_word(character: str) -> bool:
    """Letters, digits, `_`, and the marks that go on letters."""
    if character.isalnum() or character == "_":
        return True
    if character.isascii():
        return False
    import unicodedata

    return unicodedata.category(character).startswith("M")
