"""The rows that the reader moves through, and which of a text's lines they show.

A row is known by its `at`, the index of a line in the text. So the cursor stays on its line when a file is
folded, expanded or shown side by side. Only the files that are looked at have their rows made.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator
from itertools import chain

from asktui._model.documents.change import Change, DiffLine, FileChange, Hunk, Part
from asktui._model.documents.changed_words import Block
from asktui._model.documents.source_text import Text, is_prose_file

CONTEXT = 3  # Unchanged lines that are shown on each side of a change.


class Row:
    __slots__ = ("at",)

    def __init__(self, at: int) -> None:
        self.at = at


class Heading(Row):
    """A file's name, and what happened to it."""


class MessageRow(Row):
    pass


class Gap(Row):
    """Lines that are not shown, if it is known how many, and what the next ones are part of."""

    def __init__(self, at: int, hidden: int, heading: str) -> None:
        self.at = at
        self.hidden = hidden
        self.heading = heading


class LineRow(Row):
    """A line of the old file, of the new one, or side by side one of each. An unchanged line is both."""

    __slots__ = ("block", "left", "right")

    def __init__(self, at: int, left: DiffLine | None, right: DiffLine | None, block: Block | None) -> None:
        self.at = at
        self.left = left
        self.right = right
        self.block = block

    @property
    def line(self) -> DiffLine:
        """The one that a comment here is about."""
        line = self.right or self.left
        assert line
        return line


class TextDisplay:
    """Each line is a row."""

    def __init__(self, text: Text) -> None:
        self.text = text

    @property
    def last(self) -> int:
        return len(self.text.lines) - 1

    def nearest(self, at: int) -> int:
        """The row that shows a line, or else the one before it."""
        return max(0, min(at, self.last))

    def after(self, at: int) -> int | None:
        return at + 1 if at < self.last else None

    def before(self, at: int) -> int | None:
        return at - 1 if at > 0 else None

    def lines_of(self, anchor: int, cursor: int) -> tuple[int, int]:
        """The first and last line of the range between two rows."""
        return min(anchor, cursor), max(anchor, cursor)

    def copied(self, first: int, last: int) -> str:
        return self.text.quote(first, last)

    def reveal(self, at: int) -> int:
        return self.nearest(at)

    def row_showing(self, at: int) -> int:
        return at

    def shows(self, at: int) -> bool:
        return True

    def remember(self) -> Callable[[], None]:
        return lambda: None

    def find(self, query: str, start: int, way: int) -> int | None:
        return self.text.find(query, start, way)

    def next_stop(self, at: int, way: int) -> int | None:
        lines = range(at + 1, self.last + 1) if way > 0 else range(at - 1, -1, -1)
        return next(filter(self.text.is_landmark, lines), None)


class ChangeDisplay:
    def __init__(
        self,
        change: Change,
        starts_folded: Callable[[FileChange], bool],
        commented: Callable[[FileChange], Collection[int]],
    ) -> None:
        """`commented` gives the lines that must be shown however far they are from a change."""
        self.text = change
        self._starts_folded = starts_folded
        self._commented = commented
        self._is_split = False
        self._folded: dict[Part, bool] = {}
        self._toggled: set[Part] = set()
        self._expanded: set[Part] = set()
        self._rows: dict[Part, _Rows] = {}

    @property
    def is_split(self) -> bool:
        return self._is_split

    def split(self, wanted: bool) -> None:
        if wanted != self._is_split:
            self._is_split = wanted
            self._rows.clear()

    def is_folded(self, file: FileChange) -> bool:
        if file not in self._folded:
            self._folded[file] = self._starts_folded(file)
        return self._folded[file]

    def fold(self, file: FileChange, wanted: bool) -> None:
        self._folded[file] = wanted
        self._toggled.add(file)
        self._rows.pop(file, None)

    def is_expanded(self, file: FileChange) -> bool:
        return file in self._expanded

    def expand(self, file: FileChange, wanted: bool) -> None:
        if wanted:
            self._expanded.add(file)
        else:
            self._expanded.discard(file)
        self.fold(file, False)

    def remember(self) -> Callable[[], None]:
        """Gives the way back to what is folded and expanded now."""
        folded = dict(self._folded)
        expanded = set(self._expanded)

        def go_back() -> None:
            for part in self._toggled:
                self._rows.pop(part, None)
            self._folded = dict(folded)
            self._expanded = set(expanded)

        return go_back

    def shows(self, at: int) -> bool:
        """A folded file shows only its heading."""
        part = self.text.part_at(at)
        if not isinstance(part, FileChange) or not part.headers or at < part.headers[0].at:
            return True
        return not self.is_folded(part)

    def files_opened_among(self, rows: Collection[int]) -> list[FileChange]:
        """Those of which these rows show a line, or all that there is to show."""
        parts = {self.text.part_at(at): at for at in sorted(rows)}
        files = [part for part in parts if isinstance(part, FileChange)]
        return [file for file in files if parts[file] != file.at or not file.headers]

    def rows_in(self, part: Part) -> list[Row]:
        return self._rows_of(part).rows

    def row(self, at: int) -> Row:
        rows = self._rows_of(self.text.part_at(at))
        return rows.rows[rows.index(at)]

    @property
    def last(self) -> int:
        return self._rows_of(self.text.parts[-1]).rows[-1].at

    def nearest(self, at: int) -> int:
        return self.row(at).at

    def after(self, at: int) -> int | None:
        parts = self.text.parts
        part = self.text.index_of(at)
        rows = self._rows_of(parts[part])
        if (following := rows.index(at) + 1) < len(rows.rows):
            return rows.rows[following].at
        return parts[part + 1].at if part + 1 < len(parts) else None

    def before(self, at: int) -> int | None:
        parts = self.text.parts
        part = self.text.index_of(at)
        rows = self._rows_of(parts[part])
        if index := rows.index(at):
            return rows.rows[index - 1].at
        return self._rows_of(parts[part - 1]).rows[-1].at if part else None

    def lines_of(self, anchor: int, cursor: int) -> tuple[int, int]:
        """A range stays in the file where it began. Side by side, it is about the new side if it has one."""
        part = self.text.part_at(anchor)
        rows = self._rows_of(part)
        start, end = sorted((rows.index(anchor), rows.index(cursor)))
        chosen = rows.rows[start : end + 1]
        lines = [row for row in chosen if isinstance(row, LineRow)]
        if not lines and isinstance(chosen[-1], Gap):  # It stands for the line after it.
            lines = [row for row in rows.rows[end - 1 : end + 2] if isinstance(row, LineRow)][-1:]
        if self._is_split:
            lines = [row for row in lines if row.right] or lines
        if not lines:
            return chosen[0].at, chosen[-1].at
        return lines[0].line.at, lines[-1].line.at

    def copied(self, first: int, last: int) -> str:
        part = self.text.part_at(first)
        return self.text.quote(first, last) or (part.path if isinstance(part, FileChange) else "")

    def reveal(self, at: int) -> int:
        """Opens whatever hides a line, and gives its row."""
        part = self.text.part_at(at)
        if isinstance(part, FileChange) and part.lines_between(at, at):
            self.fold(part, False)
            if isinstance(self.row(at), Gap):
                self.expand(part, True)
        return self.row_showing(at)

    def find(self, query: str, start: int, way: int) -> int | None:
        """From `start` on, and round the end. A folded file is opened only for a match that no other has."""
        fold = str if query != query.lower() else str.lower
        parts = self.text.parts
        here = self.text.index_of(start)
        order = [parts[(here + step * way) % len(parts)] for step in range(len(parts) + 1)]
        for in_folded in (False, True):
            for step, part in enumerate(order):
                is_file = isinstance(part, FileChange)
                if query not in fold(part.text) and not (is_file and query in fold(_name_of(part))):
                    continue
                found = [at for at, text in self._searched(part, in_folded) if query in fold(text)][::way]
                if step == 0:
                    found = [at for at in found if (at - start) * way >= 0]
                if found:
                    return self.reveal(found[0]) if in_folded else found[0]
        return None

    def next_stop(self, at: int, way: int) -> int | None:
        """The first line of the next stretch of changed lines."""
        step = self.after if way > 0 else self.before
        found = step(at)
        while found is not None and found not in self._rows_of(self.text.part_at(found)).stops:
            found = step(found)
        return found

    def _searched(self, part: Part, in_folded: bool) -> Iterator[tuple[int, str]]:
        if not isinstance(part, FileChange):
            yield from enumerate(part.source_lines, part.at)
        elif in_folded:
            yield from ((line.at, line.text) for line in part.lines)
        else:
            yield part.at, part.path
            for row in self._rows_of(part).rows:
                if isinstance(row, LineRow):
                    yield row.at, "\n".join(line.text for line in (row.left, row.right) if line)

    def _rows_of(self, part: Part) -> _Rows:
        if part not in self._rows:
            self._rows[part] = _Rows(list(self._make_rows(part)))
        return self._rows[part]

    def _make_rows(self, part: Part) -> Iterator[Row]:
        if not isinstance(part, FileChange):
            yield from map(MessageRow, range(part.at, part.at + len(part.source_lines)))
            return
        yield Heading(part.at)
        if self.is_folded(part):
            return
        is_trimmed = self.text.has_whole_files and part not in self._expanded
        for hunk in part.hunks:
            header = hunk.header
            if header.new_start is None or max((header.new_start, *header.old_starts)) > 1:
                yield Gap(header.at, 0, header.heading)
            stretches = (
                shown_stretches(hunk, self._commented(part)) if is_trimmed else [range(len(hunk.lines))]
            )
            yield from self._hunk_rows(part, hunk.lines, stretches)

    def _hunk_rows(self, file: FileChange, lines: list[DiffLine], stretches: list[range]) -> Iterator[Row]:
        hidden_from = 0
        for shown in stretches:
            if shown.start > hidden_from:
                yield Gap(lines[hidden_from].at, shown.start - hidden_from, enclosing(lines, shown.start))
            yield from self._line_rows(lines[shown.start : shown.stop], is_prose_file(file.path))
            hidden_from = shown.stop
        if hidden_from < len(lines):
            yield Gap(lines[hidden_from].at, len(lines) - hidden_from, "")

    def _line_rows(self, lines: list[DiffLine], is_prose: bool) -> Iterator[LineRow]:
        block = Block(is_prose=is_prose)
        for line in lines:
            has_ended = line.kind == "context" or (line.kind == "removed" and block.added)
            if has_ended and (block.removed or block.added):
                yield from self._block_rows(block)
                block = Block(is_prose=is_prose)
            if line.kind == "context":
                yield LineRow(line.at, line, line, None)
            else:
                (block.added if line.kind == "added" else block.removed).append(line)
        yield from self._block_rows(block)

    def _block_rows(self, block: Block) -> Iterator[LineRow]:
        if not self._is_split:
            yield from (LineRow(line.at, line, None, block) for line in block.removed)
            yield from (LineRow(line.at, None, line, block) for line in block.added)
            return
        # There are no more rows than lines, so the lines' indexes can number the rows in order.
        numbers = (line.at for line in chain(block.removed, block.added))
        for at, (left, right) in zip(numbers, block.side_by_side(), strict=False):
            yield LineRow(at, left, right, block)

    def row_showing(self, at: int) -> int:
        """Side by side, a changed line may stand in a row that has another's number."""
        rows = self._rows_of(self.text.part_at(at))
        return rows.showing.get(at, rows.rows[rows.index(at)].at) if self._is_split else self.nearest(at)


class _Rows:
    """Those of one part."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self._ats = [row.at for row in rows]
        self.stops: set[int] = set()
        self.showing: dict[int, int] = {}
        previous = None
        for row in rows:
            block = row.block if isinstance(row, LineRow) else None
            if isinstance(row, LineRow) and block:
                if block is not previous:
                    self.stops.add(row.at)
                for line in filter(None, (row.left, row.right)):
                    self.showing[line.at] = row.at
            previous = block

    def index(self, at: int) -> int:
        return max(0, bisect_right(self._ats, at) - 1)


def shown_stretches(hunk: Hunk, commented: Collection[int] = ()) -> list[range]:
    """The indexes of its lines that are near a change or a comment. A gap of one line would save nothing."""
    stretches: list[range] = []
    for index, line in enumerate(hunk.lines):
        if line.kind == "context" and line.at not in commented:
            continue
        start = max(0, index - CONTEXT)
        if stretches and start <= stretches[-1].stop + 1:
            start = stretches.pop().start
        stretches.append(range(start, min(len(hunk.lines), index + CONTEXT + 1)))
    return stretches


def enclosing(lines: list[DiffLine], index: int) -> str:
    """The nearest line above that starts at the margin, as git finds a hunk's heading."""
    for line in reversed(lines[max(0, index - 2000) : index]):
        if line.kind != "removed" and re.match(r"(?!import |from )[^\W\d]|\$|#+ ", line.text):
            return line.text.rstrip()
    return ""


def _name_of(part: Part) -> str:
    return part.path if isinstance(part, FileChange) else ""


Display = TextDisplay | ChangeDisplay
