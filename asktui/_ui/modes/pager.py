"""Moving through a text, as in less. The reader and its list of comments share it."""

from __future__ import annotations

from asktui._ui.dialog.dialog import Copy, Dialog, Effect, handles
from asktui._ui.dialog.reading import Reading
from asktui._ui.dialog.targets import Area, Target, TextLine
from asktui._ui.modes.browsing import Browsing
from asktui.keybindings import Action, InReader

_SIDEWAYS = 16


class Pager(Browsing):
    takes_commands = True
    reading: Reading

    def __init__(self, dialog: Dialog, reading: Reading) -> None:
        super().__init__(dialog)
        self.reading = reading

    def perform(self, action: Action) -> Effect | None:
        effect = super().perform(action)
        self.in_use = True  # Reading a page takes longer than choosing an option.
        return effect

    def tap(self, target: Target | None, column: int) -> Effect | None:
        if isinstance(target, TextLine):
            self.reading.go_to(target.at)
        return self.perform(target) if isinstance(target, Action) else None

    def page(self, way: int) -> None:
        self.reading.turn(way)

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        self.in_use = True
        self.reading.scroll(way * (rows or 1))

    @handles(InReader.up, InReader.down, InReader.open)
    def _step(self, action: Action) -> None:
        self.reading.step(-1 if action is InReader.up else 1)

    @handles(InReader.page_up, InReader.page_down)
    def _turn(self, action: Action) -> None:
        self.page(-1 if action is InReader.page_up else 1)

    @handles(InReader.first)
    def _to_start(self, _: Action) -> None:
        self.reading.top = (0, 0)
        self.reading.go_to(0)

    @handles(InReader.last)
    def _to_end(self, _: Action) -> None:
        self.reading.go_to(len(self.reading.text.lines), "to end")

    @handles(InReader.left, InReader.right)
    def _shift(self, action: Action) -> None:
        self.reading.skip = max(
            0, self.reading.skip + (_SIDEWAYS if action is InReader.right else -_SIDEWAYS)
        )

    @handles(InReader.search)
    def _search(self, _: Action) -> None:
        from asktui._ui.modes.search import SearchField

        SearchField(self.dialog, self.reading).open()

    @handles(InReader.next_match, InReader.previous_match)
    def _match(self, action: Action) -> None:
        reading, way = self.reading, 1 if action is InReader.next_match else -1
        if reading.query and (at := reading.text.find(reading.query, reading.cursor + way, way)) is not None:
            reading.go_to(at, "around cursor")
        elif reading.query:
            self.dialog.notices = ("No match.",)

    @handles(InReader.copy)
    def _copy(self, _: Action) -> Effect:
        (first, last), self.reading.anchor = self.reading.selection, None
        lines = "the line" if first == last else f"{last - first + 1:,} lines"
        self.dialog.notices = (f"Sent {lines} to the terminal's clipboard.",)
        return Copy("\n".join(self.reading.text.lines[first : last + 1]))

    @handles(InReader.back)
    def _back(self, _: Action) -> None:
        if self.reading.anchor is None:
            self.close()
        self.reading.anchor = None
