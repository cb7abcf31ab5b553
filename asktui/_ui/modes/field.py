"""What every text field does, and the field for a note."""

from asktui._model.answers.rows import NoteRow
from asktui._model.keys import Key
from asktui._model.text import one_line, unix_lines
from asktui._ui.dialog.dialog import Dialog, EditOutside, Effect, Hint, handles
from asktui._ui.dialog.editor import EDITS, Editor
from asktui._ui.dialog.targets import FIELD, Area, FieldLine, ListRow, Tab, Target
from asktui._ui.modes.browsing import Browsing
from asktui._ui.modes.pointing import Pointing
from asktui.keybindings import Action, InField, InList, first_key, short_name


class TextField(Browsing):
    takes_text = True
    in_use = True
    editor: Editor

    def __init__(self, dialog: Dialog, text: str, *, secret: bool = False) -> None:
        """A field that is opened again still has its cursor and its undo."""
        super().__init__(dialog)
        place = (dialog.sheet.tab, type(self))
        if place not in dialog.editors or dialog.editors[place].text != text:
            cuts = dialog.secret_cuts if secret else dialog.cuts
            dialog.editors[place] = Editor(text, cuts, secret=secret)
        self.editor = dialog.editors[place]
        self.pointing = Pointing(self, self.editor, self.edited)

    def store(self) -> None:
        """Put the editor's text where it belongs."""
        raise NotImplementedError

    def edited(self) -> None:
        self.in_use = True
        self.store()
        self.sheet.check_size()

    def press(self, key: Key) -> None:
        if key.text:
            self.editor.type(key.text)
            self.edited()

    def paste(self, text: str) -> None:
        self.editor.insert(unix_lines(text))
        self.edited()

    def take_over(self, text: str) -> None:
        """Text that was typed elsewhere. A space keeps it from running into the word before it."""
        editor = self.editor
        before_caret = editor.text[: editor.cursor][-1:]
        if before_caret.strip() and text[0].strip() and not editor.secret:
            text = " " + text
        self.paste(text)

    def take_edited(self, text: str) -> None:
        """The text as it came back from an outside editor."""
        self.editor.replace_all(unix_lines(text))
        self.edited()

    def tap(self, target: Target | None, column: int) -> Effect | None:
        if isinstance(target, FieldLine):
            self.in_use = True
            self.editor.move_to(target.row, column)
        elif isinstance(target, Action) and (target.section == InField.SECTION or target is InList.help):
            return self.perform(target)
        elif isinstance(target, Action | Tab | ListRow):
            self.close()
            return self.beneath.tap(target, column)
        return None

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        if area == FIELD:
            self.editor.perform(InField.up if way < 0 else InField.down)
        else:
            super().scroll(area, way, rows)

    def leave_button(self, label: str) -> Hint:
        return self.button(0, InField.back, label) or Hint(0, label, action=InField.back)

    def help_button(self) -> Hint | None:
        """With a key that types nothing."""
        for key in self.dialog.keymap.keys(InList.help):
            if not Key(first_key(key)).text:
                return Hint(3, "Help", short_name(key), InList.help)
        return None

    @handles(*EDITS)
    def _edit(self, action: Action) -> None:
        self.editor.perform(action)
        self.edited()

    @handles(InField.back, InField.previous, InField.next)
    def _leave(self, _: Action) -> None:
        self.close()

    @handles(InField.attach)
    def _attach(self, _: Action) -> Effect | None:
        return self.pointing.attach()

    @handles(InField.external)
    def _edit_outside(self, _: Action) -> Effect | None:
        if self.editor.secret:
            self.dialog.notices = ("A secret is never handed to an outside editor.",)
            return None
        self.in_use = True
        return EditOutside(self.editor.text)


class ProseField(TextField):
    """One that Enter ends. Tab leaves it open: whoever presses that to complete a path is still writing."""

    @handles(InField.previous, InField.next)
    def _stay(self, _: Action) -> None:
        pass


class LineField(ProseField):
    """One line, to search with."""

    is_search = True

    def press(self, key: Key) -> None:
        super().press(Key("", key.text.replace("\n", "")))

    def paste(self, text: str) -> None:
        super().paste(one_line(text))

    @handles(InField.newline, InField.external)
    def _stay_one_line(self, _: Action) -> None:
        pass


class NoteField(TextField):
    """The field for a question's note."""

    edits = NoteRow

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(dialog, dialog.sheet.reply.note)

    def store(self) -> None:
        self.sheet.reply.note = self.editor.text

    def close(self) -> None:
        super().close()
        self.dialog.stack[0].after_remark()

    @handles(InField.confirm)
    def _new_line(self, _: Action) -> None:
        self.perform(InField.newline)

    def hints(self, cells: int) -> list[Hint | None]:
        return [
            self.button(0, InField.back, "Keep note") or self.button(0, InField.next, "Keep note"),
            self.button(1, InField.confirm, "New line"),
            self.help_button(),
            self.button(5, InField.external, "Editor"),
        ]
