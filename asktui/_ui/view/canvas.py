"""What the parts of one frame are drawn with, and the windows that they cut out of what does not fit."""

from __future__ import annotations

from functools import cached_property

from asktui._model.text import safe
from asktui._ui.dialog.dialog import Dialog
from asktui._ui.dialog.scrolling import Overflow, Seen
from asktui._ui.dialog.targets import LIST, Area, MoreSign
from asktui._ui.view.lines import LazyLines, Line, fit, line_width
from asktui._ui.view.theme import Glyphs
from asktui.keybindings import InList
from asktui.preview import Previews

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._ui.view.colouring import Colouring
    from asktui._ui.view.highlight import Budget
    from asktui._ui.view.plan_tables import PlanTable

# A smaller window cannot spare a row for its sign, and shows arrows in the margin.
SIGN_FROM = 4


class Look:
    """How a dialog is drawn, with what is worth keeping from one frame to the next."""

    def __init__(
        self, glyphs: Glyphs, budget: Budget, *, highlight: bool = True, defers: bool = False
    ) -> None:
        """A look that `defers` leaves the colours of a change to be worked out between frames."""
        self.glyphs = glyphs
        self.previews = Previews(glyphs, budget, highlight=highlight)
        self.highlight = highlight
        self._defers = defers
        # What the reader and the list have laid out. Each fills and empties its own.
        self.passages: dict[tuple[object, ...], tuple[list[Line], bool]] = {}
        self.text_rows: dict[tuple[object, ...], LazyLines] = {}
        self.tables: dict[tuple[object, ...], PlanTable | None] = {}
        self.outline_rows: dict[tuple[object, ...], Line] = {}
        self.option_lines: dict[tuple[object, ...], list[Line]] = {}

    @cached_property
    def colouring(self) -> Colouring | None:
        if not self.highlight:
            return None
        from asktui._ui.view.colouring import Colouring

        return Colouring(self.previews.budget, defers=self._defers)


class Canvas:
    def __init__(self, dialog: Dialog, look: Look) -> None:
        self.dialog = dialog
        self.sheet = dialog.sheet
        self.rows = dialog.rows
        self.look = look
        self.glyphs = look.glyphs
        self.markdown = look.previews.rows
        self.seen = Seen()

    def overflow(self, area: Area, lines: LazyLines, height: int, *, sign: bool = True) -> Overflow | None:
        """Which of the lines a window of this height would show. None if they all fit."""
        if height < 1 or lines.count_up_to(height + 1) <= height:
            return None
        page = rows_above_sign(height) if sign else height
        wanted = self.dialog.scrolling.offsets.get(area, 0)
        page_end = lines.count_up_to(wanted + page)  # Less than asked for, if that is past the end.
        offset = max(0, page_end - page)
        more = lines.count_up_to(offset + page + 1) > offset + page
        return Overflow(offset, page, more, False)

    def window(
        self, area: Area, lines: LazyLines, cells: int, height: int, *, sign: bool = True
    ) -> list[Line]:
        """At most `height` lines. Without a `sign` row it has arrows, which stand a cell past `cells`."""
        overflow = self.overflow(area, lines, height, sign=sign)
        if overflow is None:
            return lines.take(0, max(height, 0))
        self.seen.overflows[area] = overflow
        shown = lines.take(overflow.offset, overflow.page)
        if not sign:
            return self.with_arrows(area, shown, overflow.offset > 0, overflow.more, cells)
        total, exact = lines.total()
        below = total - overflow.offset - overflow.page if overflow.more else 0
        return self.signed(area, shown, overflow.offset, below, cells, height, exact=exact)

    def signed(
        self,
        area: Area,
        lines: list[Line],
        above: int,
        below: int,
        cells: int,
        height: int,
        *,
        exact: bool = True,
    ) -> list[Line]:
        """With a last row that counts what is out of view, such as `↑ 3  ↓ ~40 more (pgdn)`."""
        if height < SIGN_FROM:
            return self.with_arrows(area, lines, above > 0, below > 0, cells)
        up, down, _ = tuple(self.glyphs.arrows)
        sign: Line = []
        if above:
            words = f" {up} {above} " if below else f" {up} {above} more"
            sign.append(("muted", words, MoreSign(area, -1)))
        if below:
            onward = MoreSign(area, 1)
            count = f"{below:,}" if exact else f"~{below:,}"
            sign.append(("muted", f" {down} {count} more", onward))
            key = safe(self.dialog.keymap.shown_key(InList.scroll_down))
            reminder = f" ({key})"
            if key and area != LIST and line_width(sign) + len(reminder) < cells:
                sign.append(("muted", reminder, onward))
        gap: list[Line] = [[]] * (height - 1 - len(lines))
        on_the_right: Line = [("", " " * (cells - line_width(sign)), None), *sign]
        return [*lines, *gap, fit(on_the_right, cells, area)]

    def with_arrows(self, area: Area, lines: list[Line], above: bool, below: bool, cells: int) -> list[Line]:
        up, down, both = tuple(self.glyphs.arrows)
        lines = list(lines)
        if above:
            lines[0] = [*fit(lines[0], cells), ("muted", up, MoreSign(area, -1))]
        if below:
            arrow = both if above and len(lines) == 1 else down
            lines[-1] = [*fit(lines[-1], cells), ("muted", arrow, MoreSign(area, 1))]
        return lines


def rows_above_sign(height: int) -> int:
    return height - 1 if height >= SIGN_FROM else height
