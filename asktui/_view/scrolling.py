"""Windows onto rows that do not fit, with a sign that there is more."""

from __future__ import annotations

from asktui._text import safe
from asktui._view.lines import Rows, fit, line_width
from asktui._view.theme import Glyphs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._view.lines import Line

# A smaller window cannot spare a row for its sign, and shows arrows in the margin.
SIGN_FROM = 4
_TALLEST_SCREEN = 1000


class Scrolling:
    def __init__(self, glyphs: Glyphs, scroll_key: str) -> None:
        self._glyphs, self._scroll_key = glyphs, safe(scroll_key)
        self.offsets: dict[str, int] = {}
        # The windows of the last frame that overflow, in reading order: their page, and whether more follows.
        self.overflowing: dict[str, tuple[int, bool]] = {}

    def window(self, name: str, rows: Rows, cells: int, height: int, *, sign: bool = True) -> list[Line]:
        """At most `height` lines. Without a `sign` row it has arrows, which stand a cell past `cells`."""
        if height < 1 or rows.count_up_to(height + 1) <= height:
            return rows.take(0, max(height, 0))
        page = height - (sign and height >= SIGN_FROM)
        offset = self.offsets.get(name, 0)
        offset = self.offsets[name] = max(0, min(offset, rows.count_up_to(offset + page) - page))
        more = rows.count_up_to(offset + page + 1) > offset + page
        self.overflowing[name] = (page, more)
        if not sign:
            return self.with_arrows(name, rows.take(offset, page), offset > 0, more, cells)
        total = rows.total()
        below = total - offset - page if total else -more
        return self.signed(name, rows.take(offset, page), offset, below, cells, height)

    def signed(
        self, name: str, lines: list[Line], above: int, below: int, cells: int, height: int
    ) -> list[Line]:
        """`below` is -1 where there is more, but nobody has counted it."""
        if height < SIGN_FROM:
            return self.with_arrows(name, lines, above > 0, below != 0, cells)
        up, down, _ = tuple(self._glyphs.arrows)
        sign: Line = []
        if above:
            sign.append(("muted", f" {up} {above}{' ' if below else ' more'}", ("scroll_up", name)))
        if below:
            sign.append(("muted", f" {down} {f'{below} ' if below > 0 else ''}more", ("scroll_down", name)))
        if (
            below
            and name != "list"
            and self._scroll_key
            and line_width(sign) + len(self._scroll_key) + 3 < cells
        ):
            sign.append(("muted", f" ({self._scroll_key})", ("scroll_down", name)))
        gap: list[Line] = [[]] * (height - 1 - len(lines))
        return [
            *lines,
            *gap,
            fit([("", " " * (cells - line_width(sign)), None), *sign], cells, ("window", name)),
        ]

    def with_arrows(self, name: str, lines: list[Line], above: bool, below: bool, cells: int) -> list[Line]:
        up, down, both = tuple(self._glyphs.arrows)
        lines = list(lines)
        if above:
            lines[0] = [*fit(lines[0], cells), ("muted", up, ("scroll_up", name))]
        if below:
            arrow = both if above and len(lines) == 1 else down
            lines[-1] = [*fit(lines[-1], cells), ("muted", arrow, ("scroll_down", name))]
        return lines

    def can_scroll(self, name: str, way: int) -> bool:
        return name in self.overflowing and (self.overflowing[name][1] if way > 0 else self.offsets[name] > 0)

    def scroll(self, name: str, way: int, rows: int | None = None) -> bool:
        """Move by a page, or by so many rows. False if the window cannot go that way."""
        if not self.can_scroll(name, way):
            return False
        page = self.overflowing[name][0]
        self.offsets[name] = max(0, self.offsets[name] + way * min(page, rows or page))
        return True

    def skip_to_end(self, *names: str) -> None:
        """For windows that were read to their end, and are about to shrink: by no more than a screen."""
        for name in names:
            self.offsets[name] = self.offsets.get(name, 0) + _TALLEST_SCREEN
