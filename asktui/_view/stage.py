"""The dialog together with its screen: all that a terminal, or a replay, has to drive."""

from __future__ import annotations

from asktui._events import Event, Key, Mouse, Paste
from asktui._rules.dialog import Dialog
from asktui._rules.guard import Clicks
from asktui._view.frame import Frame
from asktui._view.screen import MIN_COLUMNS, MIN_ROWS, Screen
from asktui.keybindings import FIXED_KEYS
from asktui.preview import Previews

_WHEEL_ROWS = 3
_WAYS = {"scroll_up": -1, "scroll_down": 1, "wheel_up": -1, "wheel_down": 1}


class Stage:
    def __init__(self, dialog: Dialog, screen: Screen, previews: Previews, clicks: Clicks | None) -> None:
        """Without `clicks`, the mouse is ignored."""
        self.dialog, self.screen, self.previews, self._clicks = dialog, screen, previews, clicks
        self.size = (80, 24)

    def frame(self, now: float) -> Frame:
        if self.previews.catch_up():
            self.screen.options.forget()
        self.dialog.shown |= self._legible
        return self.screen.draw(*self.size, now)

    def handle(self, event: Event, now: float) -> None:
        dialog = self.dialog
        if dialog.sheet.ending:
            return
        if not self._legible and not self._works_unseen(event):
            dialog.resume(now)
        elif isinstance(event, Key):
            if dialog.field and dialog.keymap.action("editor", event.name) in ("up", "down"):
                self.frame(now)  # Rows depend on the field's width, which a key just before may have changed.
            dialog.press(event, now)
        elif isinstance(event, Paste):
            dialog.paste(event.text, now)
        elif isinstance(event, Mouse):
            self._mouse(event, now)
        else:
            dialog.guard.focus(now)
        if dialog.errand in _WAYS:
            way, dialog.errand = _WAYS[dialog.errand], ""
            self._page(way, now)

    @property
    def _legible(self) -> bool:
        return self.size[0] >= MIN_COLUMNS and self.size[1] >= MIN_ROWS

    def _works_unseen(self, event: Event) -> bool:
        """A screen too small to read takes no answer, but it does not drop typing either."""
        if isinstance(event, Key):
            return event.name in FIXED_KEYS or self.dialog.peeking or bool(event.text and self.dialog.field)
        return isinstance(event, Paste)

    def _mouse(self, mouse: Mouse, now: float) -> None:
        dialog, clicks = self.dialog, self._clicks
        if clicks is None:
            return
        if mouse.kind == "press":
            clicks.press(mouse, now)
            dialog.resume(now)
            if dialog.guard.just_focused(now):
                clicks.spoil()
        elif mouse.kind == "drag":
            clicks.spoil()
        elif mouse.kind in _WAYS:
            clicks.spoil()
            if dialog.admits(now):
                target, _ = self.frame(now).target_at(mouse.x, mouse.y)
                self._wheel(*(target or ("", "")), _WAYS[mouse.kind], now)
        # Terminals report the focus before the press or after it.
        elif clicks.completes(mouse) and not dialog.guard.just_focused(now):
            target, column = self.frame(now).target_at(mouse.x, mouse.y)
            if target is None or target[0] not in _WAYS:
                dialog.tap(target, column, now)
            elif dialog.admits(now):
                self._scroll(str(target[1]), _WAYS[target[0]], None, now)

    def _wheel(self, kind: str, value: int | str, way: int, now: float) -> None:
        scrolling = self.screen.scrolling
        name = {"row": "list", "text": "field"}.get(kind, str(value))
        tall_rows = (tall for tall in scrolling.overflowing if tall.startswith("row"))
        if name != "list" or not any(scrolling.scroll(tall, way, _WHEEL_ROWS) for tall in tall_rows):
            self._scroll(name, way, _WHEEL_ROWS, now)

    def _page(self, way: int, now: float) -> None:
        """The scroll keys go through whatever is too long in reading order, or else page the list."""
        self.frame(now)
        names = list(self.screen.scrolling.overflowing)[::way]
        if not names and self.screen.head.opened:
            self.screen.head.open(False)
        elif not names:
            self._scroll("list", way, None, now)
        elif not any(self._scroll_window(name, way, None, now) for name in names):
            self.screen.head.open(False)

    def _scroll_window(self, name: str, way: int, rows: int | None, now: float) -> bool:
        head, scrolling = self.screen.head, self.screen.scrolling
        if not scrolling.can_scroll(name, way):
            return False
        in_head = name in head.windows()
        if in_head and not head.opened and way > 0:
            before = scrolling.overflowing[name]
            head.open(True)
            self.screen.draw(*self.size, now)
            if scrolling.overflowing.get(name) != before:
                return True
            head.open(False)  # There was no room to gain.
        if head.opened and not in_head:
            head.open(False)
            scrolling.skip_to_end(*head.windows())
            return True
        return scrolling.scroll(name, way, rows)

    def _scroll(self, name: str, way: int, rows: int | None, now: float) -> None:
        dialog, options = self.dialog, self.screen.options
        if name == "field":
            dialog.editor.perform("up" if way < 0 else "down")
        elif name != "list":
            self._scroll_window(name, way, rows, now)
        elif dialog.field in ("", "filter") and not dialog.helping:
            # The cursor goes along: it is the only way to another preview for someone with no keys.
            step = way if rows else way * options.in_view
            options.shift(step)
            dialog.move_cursor(dialog.cursor + step)
