"""The reader's search, which moves the cursor as it is typed, and the filter of its outline."""

from __future__ import annotations

from asktui._model.answers.rows import SearchRow
from asktui._ui.dialog.dialog import Dialog, Effect, Hint, handles
from asktui._ui.dialog.editor import Editor
from asktui._ui.dialog.outline import Outline
from asktui._ui.dialog.reading import Reading
from asktui._ui.dialog.targets import Area, Section, Target
from asktui._ui.modes.field import LineField
from asktui.keybindings import Action, InField


class SearchField(LineField):
    edits = SearchRow

    def __init__(self, dialog: Dialog, reading: Reading) -> None:
        super().__init__(dialog, "")
        self.editor = Editor("", dialog.cuts)
        self._reading = reading
        self._go_back = reading.remember()
        self._has_found = True

    def store(self) -> None:
        self._search(self.editor.text)

    def _search(self, query: str) -> None:
        """Each time from where it began, with what an earlier match had unfolded folded again."""
        reading = self._reading
        self._go_back()
        reading.query = query
        at = reading.display.find(query, reading.cursor, 1) if query else None
        self._has_found = at is not None or not query
        if at is not None:
            reading.go_to(at, "to match")

    @handles(InField.confirm)
    def _confirm(self, _: Action) -> None:
        self.dialog.notices = () if self._has_found else ("No match.",)
        self.close()

    @handles(InField.back)
    def _give_up(self, _: Action) -> None:
        self._search("")
        self.close()

    def hints(self, cells: int) -> list[Hint | None]:
        if not self._has_found:
            return [Hint(0, "No match", style="warning"), self.leave_button("Back")]
        return [self.button(0, InField.confirm, "Go there"), self.leave_button("Back")]


class OutlineField(LineField):
    edits = SearchRow

    def __init__(self, dialog: Dialog, reading: Reading) -> None:
        super().__init__(dialog, "")
        self.editor = Editor("", dialog.cuts)
        self._reading = reading
        self._outline = reading.outline = Outline(reading.text, reading.cursor)
        self._query = ""

    def store(self) -> None:
        if self.editor.text != self._query:
            self._query = self.editor.text
            self._outline.narrow(self._query)

    def close(self) -> None:
        self._reading.outline = None
        super().close()

    def page(self, way: int) -> None:
        self._outline.move(way * self._reading.page.height)

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        self._outline.move(way)

    def tap(self, target: Target | None, column: int) -> Effect | None:
        if not isinstance(target, Section):
            return super().tap(target, column)
        self._go_to(target.at)
        return None

    @handles(InField.up, InField.down, InField.previous, InField.next)
    def _move(self, action: Action) -> None:
        self.in_use = True
        self._outline.move(-1 if action in (InField.up, InField.previous) else 1)

    @handles(InField.confirm)
    def _confirm(self, _: Action) -> None:
        if entry := self._outline.chosen:
            self._go_to(entry.at)

    def _go_to(self, at: int) -> None:
        self.close()
        self._reading.anchor = None
        self._reading.go_to(at, "cursor on top")

    def hints(self, cells: int) -> list[Hint | None]:
        if not self._outline.matches:
            return [Hint(0, "No match", style="warning"), self.leave_button("Back")]
        return [self.button(0, InField.confirm, "Go there"), self.leave_button("Back")]
