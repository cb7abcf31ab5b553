"""The page of keys. It scrolls, and any other key closes it. Some of its keys are buttons."""

from asktui._dialog.dialog import Effect, Hint, Mode, handles
from asktui._dialog.targets import Area, Target
from asktui._events import Key
from asktui.keybindings import Action, InList

# The footer seldom has these, and someone who only taps needs a way to them.
BUTTONS = (
    *(InList.read, InList.peek, InList.explain, InList.recommend),
    *(InList.toggle_all, InList.submit, InList.later),
)


class Help(Mode):
    shows_help = True

    @handles(InList.up, InList.down, InList.scroll_up, InList.scroll_down)
    def _page(self, action: Action) -> None:
        self.page(-1 if action in (InList.up, InList.scroll_up) else 1)

    def press(self, key: Key) -> None:
        self.close()

    def tap(self, target: Target | None, column: int) -> Effect | None:
        if target is InList.scroll_down:
            self.page(1)
            return None
        self.close()
        return self.beneath.tap(target, column) if target in BUTTONS else None

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        self.dialog.scrolling.scroll(area, way, rows, self.sheet.tab)

    def hints(self, cells: int) -> list[Hint | None]:
        return [Hint(0, "Close", "any key"), self.button(1, InList.scroll_down, "Scroll")]
