"""How far each area is scrolled. Drawing reports what it showed, and scrolling goes on from there."""

from __future__ import annotations

from asktui._model.record import Record
from asktui._ui.dialog.targets import FIELD, Area, HeadArea, RowArea

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._ui.dialog.editor import Wrapping
    from asktui._ui.dialog.reading import Page

_TALLEST_SCREEN = 1000


class Overflow(Record):
    """An area that does not fit."""

    offset: int
    page: int
    more: bool
    can_grow: bool = False  # It would show more of itself in an opened head.

    def can_go(self, way: int) -> bool:
        return self.more if way > 0 else self.offset > 0

    def offset_after(self, way: int, rows: int) -> int:
        """One step is never more than a page, so that no row is passed unseen."""
        return max(0, self.offset + way * min(self.page, rows))


class Seen:
    """What one frame showed."""

    def __init__(self) -> None:
        self.overflows: dict[Area, Overflow] = {}  # In reading order.
        self.preview_cells = 0
        self.page: Page | None = None
        self.list_top: int | None = None
        self.rows_in_view = 1
        self.more_rows = False
        self.has_all_tabs = False  # As a form's page has.
        self.field: tuple[Wrapping, int] | None = None  # Its rows, and the first in view.


class Scrolling:
    def __init__(self) -> None:
        self.seen = Seen()
        self.offsets: dict[Area, int] = {}
        self.list_tops: dict[int, int] = {}
        # Someone who scrolls a long head gets most of the screen for it, until they move on.
        self.head_open = False

    def follow(self, seen: Seen, tab: int) -> None:
        self.seen = seen
        self.offsets |= {area: overflow.offset for area, overflow in seen.overflows.items()}
        if seen.list_top is not None:
            self.list_tops[tab] = seen.list_top
        if seen.field:
            _, first_in_view = seen.field
            self.offsets[FIELD] = first_in_view

    def page(self, way: int, tab: int) -> bool:
        """Go through whatever is too long, in reading order. False if nothing is, so the list can page."""
        areas = list(self.seen.overflows)
        if way < 0:
            areas.reverse()
        for area in areas:
            if self.scroll(area, way, None, tab):
                return True
        was_open = self.head_open
        if way < 0:  # Paging up from the very top.
            self.head_open = False
        return bool(areas) or was_open

    def scroll(self, area: Area, way: int, rows: int | None, tab: int) -> bool:
        """By so many rows, or by a page. False if the area cannot go that way."""
        overflow = self.seen.overflows.get(area)
        if not overflow or not overflow.can_go(way):
            return False
        if overflow.can_grow and way > 0:
            self.head_open = True
        elif self.head_open and not isinstance(area, HeadArea):
            # The head was read to its end, and is about to shrink.
            self.head_open = False
            for head in (HeadArea(tab, is_context=True), HeadArea(tab, is_context=False)):
                self.offsets[head] = self.offsets.get(head, 0) + _TALLEST_SCREEN
        else:
            self.offsets[area] = overflow.offset_after(way, rows or overflow.page)
        return True

    def scroll_tall_row(self, way: int, rows: int) -> bool:
        for area, overflow in self.seen.overflows.items():
            if isinstance(area, RowArea) and overflow.can_go(way):
                self.offsets[area] = overflow.offset_after(way, rows)
                return True
        return False

    def shift_list(self, rows: int, tab: int) -> None:
        if rows < 0 or self.seen.more_rows:
            self.list_tops[tab] = max(0, self.list_tops.get(tab, 0) + rows)
