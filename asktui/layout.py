"""The prompt_toolkit layout: a head, the options beside the preview, and a foot. Private to asktui.

prompt_toolkit's containers place the panes. Their rows go to our own painter and not to its cell
grid, which splits graphemes and is compared cell by cell.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from prompt_toolkit.layout import Dimension, HSplit, Layout, VSplit, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition

from asktui._view.frame import Frame, Pane, compose

if TYPE_CHECKING:
    from asktui._view.lines import Line

__all__: list[str] = []


class _PaneWindow(Window):
    def __init__(self, pane: Callable[[], Pane], placed: list[tuple[int, int, Pane]]) -> None:
        super().__init__()
        self._pane, self._placed = pane, placed

    def preferred_width(self, max_available_width: int) -> Dimension:
        return Dimension.exact(self._pane().cells)

    def preferred_height(self, width: int, max_available_height: int) -> Dimension:
        pane = self._pane()
        return Dimension.exact(len(pane.lines)) if pane.cells else Dimension(preferred=0)

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        self._placed.append((write_position.xpos, write_position.ypos, self._pane()))


class DialogLayout(Layout):
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self._placed: list[tuple[int, int, Pane]] = []
        head = _PaneWindow(lambda: self.frame.head, self._placed)
        options = _PaneWindow(lambda: self.frame.options, self._placed)
        preview = _PaneWindow(lambda: self.frame.preview, self._placed)
        foot = _PaneWindow(lambda: self.frame.foot, self._placed)
        super().__init__(HSplit([head, VSplit([options, preview], padding=0), foot], padding=0))

    def take_rows(self) -> list[Line]:
        """The screen as the last render placed it."""
        rows = compose(self._placed)
        self._placed.clear()
        return rows
