"""The page of keys. It scrolls, and any other key closes it."""

from asktui._dialog.dialog import Hint, Mode, handles
from asktui._dialog.targets import Area, Target
from asktui._events import Key
from asktui.keybindings import Action, InList


class Help(Mode):
    shows_help = True

    @handles(InList.up, InList.down, InList.scroll_up, InList.scroll_down)
    def _page(self, action: Action) -> None:
        self.page(-1 if action in (InList.up, InList.scroll_up) else 1)

    def press(self, key: Key) -> None:
        self.close()

    def tap(self, target: Target | None, column: int) -> None:
        if target is InList.scroll_down:
            self.page(1)
        else:
            self.close()

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        self.dialog.scrolling.scroll(area, way, rows, self.sheet.tab)

    def hints(self, cells: int) -> list[Hint | None]:
        return [Hint(0, "Close", "any key"), self.button(1, InList.scroll_down, "Scroll")]
