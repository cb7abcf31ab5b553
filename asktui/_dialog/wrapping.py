"""The rows of a field's text. Only those near what is asked for are worked out after an edit."""

from bisect import bisect_right

from asktui._text import break_row, fitting, safe, width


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
