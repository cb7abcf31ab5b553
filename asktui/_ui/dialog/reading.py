"""Where the person is in one text. Drawing reports the page that it showed, and keys go on from there."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from asktui._model.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from asktui._model.documents.change import FileChange
    from asktui._model.documents.display import Display
    from asktui._model.documents.shelf import Readable, Spot, TextKey
    from asktui._ui.dialog.notes import Notes
    from asktui._ui.dialog.outline import Outline

    # How the next page is found. With the last two, the cursor follows the page.
    Aim = Literal[
        "to cursor", "around cursor", "to match", "cursor on top", "to end", "from top", "before top"
    ]

Position = tuple[int, int]  # A row of the display, and one of the screen's rows that it takes.


class Page(Record):
    top: Position = (0, 0)
    beyond: Position | None = None  # The first row that is not shown, if there is one.
    cursor: int = 0
    skip: int = 0
    height: int = 1
    files: Sequence[FileChange] = ()  # Those of which more than the name is shown.


class Edited(Record):
    """What an open field writes: a comment or a suggestion at a spot, or an addition to a thread."""

    kind: Literal["comment", "suggestion", "addition"]
    spot: Spot | None
    thread: str


class Reading:
    def __init__(self, display: Display, notes: Notes) -> None:
        self.display = display
        self.notes = notes
        self.page = Page()
        self.cursor = 0
        self.top: Position = (0, 0)
        self.shift = 0  # Rows to scroll by, from the top.
        self.aim: Aim = "to cursor"
        self.skip = 0  # Cells scrolled off to the left.
        self.anchor: int | None = None  # The other end of a range.
        self.query = ""
        self.outline: Outline | None = None  # While it is shown in place of the text.
        self.edited: Edited | None = None

    @property
    def text(self) -> Readable:
        return self.display.text

    @property
    def key(self) -> TextKey | None:
        """A text with no key is not the request's, and takes no comments."""
        return self.notes.key

    @property
    def selection(self) -> tuple[int, int]:
        """Its first and last line."""
        return self.display.lines_of(self.cursor if self.anchor is None else self.anchor, self.cursor)

    def go_to(self, at: int, aim: Aim = "to cursor") -> None:
        self.cursor = self.display.nearest(at)
        self.aim = aim

    def step(self, way: int) -> None:
        """A line that is taller than the screen scrolls before it is left."""
        page = self.page
        is_on_top = page.top[0] == self.cursor
        if way > 0:
            is_cut = is_on_top and page.beyond is not None and page.beyond[0] == self.cursor
            following = self.display.after(self.cursor)
        else:
            is_cut = is_on_top and page.top[1] > 0
            following = self.display.before(self.cursor)
        if is_cut:
            self.scroll(way)
        elif following is not None:
            self.go_to(following)

    def scroll(self, rows: int) -> None:
        self.shift = rows
        self.aim = "from top"

    def turn(self, way: int) -> None:
        if way < 0:
            if self.top == (0, 0):
                self.cursor = 0
            self.aim = "before top"
        elif self.page.beyond:
            self.top = self.page.beyond
            self.aim = "from top"
        else:
            self.go_to(self.display.last, "to end")

    def turn_half(self, way: int) -> None:
        """The cursor goes along, as in vim, and so reaches the ends."""
        rows = max(1, self.page.height // 2)
        step = self.display.after if way > 0 else self.display.before
        for _ in range(rows):
            if (following := step(self.cursor)) is not None:
                self.cursor = following
        self.scroll(way * rows)

    def follow(self, page: Page) -> None:
        self.page = page
        self.top = page.top
        self.cursor = page.cursor
        self.skip = page.skip
        self.shift = 0
        self.aim = "to cursor"

    def remember(self) -> Callable[[], None]:
        """Gives the way back to this moment, for keys that turn out to have been a word."""
        place = {
            name: getattr(self, name) for name in ("cursor", "top", "anchor", "outline", "edited", "skip")
        }
        unfold = self.display.remember()

        def go_back() -> None:
            unfold()
            vars(self).update(place, aim="to cursor", shift=0)

        return go_back
