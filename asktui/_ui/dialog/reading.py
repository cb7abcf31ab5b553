"""Where the person is in one text. Drawing reports the page that it showed, and keys go on from there."""

from __future__ import annotations

from asktui._model.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from asktui._model.documents.changes import Changes
    from asktui._model.documents.shelf import TextKey
    from asktui._model.documents.source_text import Text

    # How the next page is found. With the last two, the cursor follows the page.
    Aim = Literal["to cursor", "around cursor", "to end", "from top", "before top"]

Position = tuple[int, int]  # A line, and one of the rows that it takes.


class Page(Record):
    top: Position = (0, 0)
    beyond: Position | None = None  # The first row that is not shown, if there is one.
    cursor: int = 0
    skip: int = 0


class Reading:
    def __init__(self, text: Text, key: TextKey | None) -> None:
        """A text with no key is not the request's, and takes no comments."""
        self.text, self.key = text, key
        self.page = Page()
        self.cursor = 0
        self.top: Position = (0, 0)
        self.shift = 0  # Rows to scroll by, from the top.
        self.aim: Aim = "to cursor"
        self.skip = 0  # Cells scrolled off to the left.
        self.anchor: int | None = None  # The other end of a range.
        self.query = ""
        self.changes: Changes | None = None  # While they are shown.

    @property
    def selection(self) -> tuple[int, int]:
        if self.anchor is None:
            return self.cursor, self.cursor
        end = self.text.farthest(self.anchor, self.cursor)
        return min(self.anchor, end), max(self.anchor, end)

    def go_to(self, line: int, aim: Aim = "to cursor") -> None:
        self.cursor, self.aim = max(0, min(line, len(self.text.lines) - 1)), aim

    def step(self, way: int) -> None:
        """A line that is taller than the screen scrolls before it is left."""
        page = self.page
        cut_above = page.top[0] == self.cursor and page.top[1] > 0
        cut_below = page.beyond is not None and page.beyond[0] == self.cursor == page.top[0]
        if cut_below if way > 0 else cut_above:
            self.scroll(way)
        else:
            self.go_to(self.cursor + way)

    def scroll(self, rows: int) -> None:
        self.shift, self.aim = rows, "from top"

    def turn(self, way: int) -> None:
        if way < 0:
            self.cursor, self.aim = self.cursor if self.top > (0, 0) else 0, "before top"
        elif self.page.beyond:
            self.top, self.aim = self.page.beyond, "from top"
        else:
            self.go_to(len(self.text.lines), "to end")

    def follow(self, page: Page) -> None:
        self.page, self.top, self.cursor, self.skip = page, page.top, page.cursor, page.skip
        self.shift, self.aim = 0, "to cursor"
