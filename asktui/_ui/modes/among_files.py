"""The reader's keys for the files of a change, and for a plan's outline."""

from __future__ import annotations

from asktui._model.answers.sheet import Refusal
from asktui._model.documents.change import FileChange
from asktui._model.documents.display import ChangeDisplay
from asktui._ui.dialog.dialog import Hint, handles
from asktui._ui.dialog.outline import entries_of
from asktui._ui.modes.pager import Pager
from asktui.keybindings import Action, InReader


class AmongFiles(Pager):
    def _change(self) -> ChangeDisplay:
        if not isinstance(self.reading.display, ChangeDisplay):
            raise Refusal("That key is for the files of a change.")
        return self.reading.display

    def _file(self) -> FileChange:
        part = self._change().text.part_at(self.reading.cursor)
        if not isinstance(part, FileChange):
            raise Refusal("The cursor is in no file.")
        return part

    @handles(InReader.previous_file, InReader.next_file)
    def _go_to_file(self, action: Action) -> None:
        """In a plan, these go by its headings."""
        reading = self.reading
        starts = [entry.at for entry in entries_of(reading.text)]
        if action is InReader.next_file:
            found = next((at for at in starts if at > reading.cursor), None)
        else:
            found = next((at for at in reversed(starts) if at < reading.cursor), None)
        if found is not None:
            reading.anchor = None
            reading.go_to(found, "cursor on top")
        elif action is InReader.next_file and isinstance(reading.display, ChangeDisplay):
            self.dialog.notices = ("This is the last file.",)

    @handles(InReader.outline)
    def _list(self, _: Action) -> None:
        from asktui._ui.modes.search import OutlineField

        if not entries_of(self.reading.text):
            raise Refusal("This text has no headings.")
        self.open_field(OutlineField(self.dialog, self.reading))

    @handles(InReader.fold)
    def _fold(self, _: Action) -> None:
        display = self._change()
        file = self._file()
        display.fold(file, not display.is_folded(file))
        self.reading.anchor = None
        self.reading.go_to(file.at)

    @handles(InReader.viewed)
    def _mark_viewed(self, _: Action) -> None:
        display = self._change()
        file = self._file()
        remarks = self.sheet.remarks
        is_viewed = not remarks.is_viewed(file)
        remarks.mark_viewed(file, is_viewed)
        display.fold(file, is_viewed)
        self.reading.anchor = None
        self.reading.go_to(file.at)
        if not is_viewed:
            return
        files = display.text.files
        turn = files.index(file)
        left = (each for each in (*files[turn:], *files[:turn]) if not remarks.is_viewed(each))
        if following := next(left, None):
            self.reading.go_to(following.at, "cursor on top")
        else:
            self.dialog.notices = ("Every file is viewed.",)

    @handles(InReader.expand)
    def _expand(self, _: Action) -> None:
        display = self._change()
        file = self._file()
        if not display.text.has_whole_files:
            raise Refusal("This diff has only the lines near its changes. `asktui review` reads whole files.")
        display.expand(file, not display.is_expanded(file))
        self.reading.anchor = None
        self.reading.go_to(self.reading.cursor, "around cursor")

    @handles(InReader.split)
    def _split(self, _: Action) -> None:
        display = self._change()
        line, _last = self.reading.selection
        self.dialog.side_by_side = "never" if display.is_split else "always"
        display.split(not display.is_split)
        self.reading.anchor = None
        self.reading.go_to(display.row_showing(line))

    def file_hints(self) -> list[Hint | None]:
        display = self.reading.display
        if not isinstance(display, ChangeDisplay):
            return []
        file = display.text.part_at(self.reading.cursor)
        hints = []
        if isinstance(file, FileChange) and file.headers and display.is_folded(file):
            hints.append(self.button(1, InReader.fold, "Open"))
        if len(display.text.files) > 1:
            hints.append(self.button(1, InReader.next_file, "Next file"))
            hints.append(self.button(5, InReader.viewed, "Viewed"))
            hints.append(self.button(5, InReader.outline, "Files"))
        return [*hints, self.button(6, InReader.suggest, "Suggest")]
