"""Moving through a text, as in less. The reader and its list of comments share it."""

from __future__ import annotations

from asktui._model.text import well_formed
from asktui._ui.dialog.dialog import Copy, Dialog, Effect, Mode, handles
from asktui._ui.dialog.reading import Reading
from asktui._ui.dialog.targets import Area, Section, Target, TextLine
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

    def open_field(self, field: Mode) -> None:
        field.open()
        # As the very first key, a `c` may be that of `can you…`, which was meant for the agent.
        field.in_use = self.in_use

    def tap(self, target: Target | None, column: int) -> Effect | None:
        if isinstance(target, TextLine):
            self.reading.go_to(target.at)
        elif isinstance(target, Section):
            self.reading.anchor = None
            self.reading.go_to(target.at, "cursor on top")
        elif isinstance(target, Action):
            return self.perform(target)
        return None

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

    @handles(InReader.half_up, InReader.half_down)
    def _turn_half(self, action: Action) -> None:
        self.reading.turn_half(-1 if action is InReader.half_up else 1)

    @handles(InReader.first)
    def _to_start(self, _: Action) -> None:
        self.reading.top = (0, 0)
        self.reading.go_to(0)

    @handles(InReader.last)
    def _to_end(self, _: Action) -> None:
        self.reading.go_to(self.reading.display.last, "to end")

    @handles(InReader.left, InReader.right)
    def _shift(self, action: Action) -> None:
        cells = _SIDEWAYS if action is InReader.right else -_SIDEWAYS
        self.reading.skip = max(0, self.reading.skip + cells)

    @handles(InReader.search)
    def _search(self, _: Action) -> None:
        from asktui._ui.modes.search import SearchField

        SearchField(self.dialog, self.reading).open()

    @handles(InReader.next_match, InReader.previous_match)
    def _match(self, action: Action) -> None:
        reading = self.reading
        way = 1 if action is InReader.next_match else -1
        if not reading.query:
            return
        at = reading.display.find(reading.query, reading.cursor + way, way)
        if at is None:
            self.dialog.notices = ("No match.",)
        else:
            reading.go_to(at, "to match")

    @handles(InReader.copy)
    def _copy(self, _: Action) -> Effect:
        text = self.reading.display.copied(*self.reading.selection)
        self.reading.anchor = None
        count = text.count("\n") + 1
        lines = "the line" if count == 1 else f"{count:,} lines"
        self.dialog.notices = (f"Sent {lines} to the terminal's clipboard.",)
        return Copy(well_formed(text))

    @handles(InReader.back)
    def _back(self, _: Action) -> None:
        if self.reading.anchor is None:
            self.close()
        self.reading.anchor = None
