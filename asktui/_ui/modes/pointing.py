"""What a field does for someone who points at a thing: a file after `@`, or a picture."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from asktui._model.answers.rows import OtherRow
from asktui._model.keys import Event, Key, Paste
from asktui._model.text import unix_lines
from asktui._ui.dialog.dialog import Attach, Effect, Mode
from asktui._ui.dialog.guard import Tap, Wheel
from asktui._ui.dialog.targets import FileRow
from asktui.keybindings import Action, Fixed, InField, InList

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._ui.dialog.editor import Editor
    from asktui._ui.dialog.file_list import FileList

TAKES_FILE = (InField.next, InField.confirm)
_PAGE = 8
STEPS = {
    InField.up: -1,
    InField.previous: -1,
    InField.down: 1,
    InList.scroll_up: -_PAGE,
    InList.scroll_down: _PAGE,
}
_MENTION = r"""(?<![^\s(\[{"'`])@(\S*)\Z"""  # At the start of a word, which may be in brackets or quotes.
_LONGEST_MENTION = 200
PATH_START = r"""['"]?(?:/|~/|file:)"""
_LONGEST_DROP = 20_000


class Pointing:
    """It sees a field's input first, while its list is open, and looks at the text after each input."""

    def __init__(self, field: Mode, editor: Editor, edited: Callable[[], None]) -> None:
        self._field = field
        self._editor = editor
        self._edited = edited
        self._closed_at: int | None = None  # The `@` whose list the person has closed.

    @property
    def takes_files(self) -> bool:
        """In any words for the caller, where no rule says what they must look like."""
        field = self._field
        if self._editor.secret or field.is_search or not field.sheet.manner.points:
            return False
        return field.edits is not OtherRow or not (field.sheet.question.type or field.sheet.question.pattern)

    @property
    def takes_pictures(self) -> bool:
        """A form goes to a server, which may be elsewhere. A path could be longer than a limit allows."""
        sheet = self._field.sheet
        if not self.takes_files or sheet.is_form:
            return False
        return self._field.edits is not OtherRow or sheet.question.max_length is None

    def among(self, keys: dict[str, Action]) -> dict[str, Action]:
        """The field's keys as the help lists them: with `@` and `attach` only where those work."""
        if not self.takes_pictures:
            keys = {key: action for key, action in keys.items() if action is not InField.attach}
        if self.takes_files and self._field.dialog.files:
            keys = keys | {"@": Fixed.mention}
        return keys

    def take(self, event: object, action: Action | None) -> bool:
        """Whether the input was the list's."""
        listed = self._field.file_list
        if listed is None or not listed.is_shown:
            return False
        match action or event:
            case Tap(Action() as button):
                return self.take(None, button)
            case Tap(FileRow(at)):
                listed.move_to(at)
                self._write_path(listed)
            case Wheel(FileRow(), way):
                listed.move_to(listed.cursor + way)
            case InField.back:
                self._field.file_list = None
                self._closed_at = listed.start
            case Action() as key if key in TAKES_FILE:
                self._write_path(listed)
            case Action() as key if key in STEPS:
                listed.move_to(listed.cursor + STEPS[key])
            case _:
                return False
        return True

    def follow(self, event: object, action: Action | None) -> Effect | None:
        if not self.takes_files:
            return None
        text = event.text if action is None and isinstance(event, Key | Paste) else ""
        is_pasted = isinstance(event, Paste)
        # Pasted words that happen to end in an `@name` leave Enter as it was.
        is_typed = bool(text) and (not is_pasted or self._field.file_list is not None)
        self._follow_mention(is_typed=is_typed or action is InField.backspace)
        return self._dropped(unix_lines(text)) if is_pasted else None

    def dropped_as_keys(self, events: Sequence[Event]) -> Effect | None:
        """Some terminals do not mark a drop as a paste. It is then keys that all come in one read."""
        texts = [event.text if isinstance(event, Key) else "" for event in events]
        return self._dropped("".join(texts)) if all(texts) else None

    def attach(self) -> Effect | None:
        self._field.file_list = None
        if self.takes_pictures:
            return Attach()
        self._field.dialog.notices = ("This field takes no picture.",)
        return None

    def _follow_mention(self, *, is_typed: bool) -> None:
        editor = self._editor
        search = self._field.dialog.files
        earliest = max(0, editor.cursor - _LONGEST_MENTION)
        mention = re.compile(_MENTION).search(editor.text, earliest, editor.cursor)
        if mention is None or search is None:
            self._field.file_list = None
            self._closed_at = None
            return
        listed = self._field.file_list
        if listed and (listed.start, listed.typed) == (mention.start(), mention[1]):
            return
        self._field.file_list = None
        if is_typed and mention.start() != self._closed_at:
            from asktui._ui.dialog.file_list import FileList

            self._field.file_list = FileList(search, mention.start(), mention[1])

    def _write_path(self, listed: FileList) -> None:
        if not listed.found.paths:
            return
        editor = self._editor
        path = listed.found.paths[listed.cursor]
        if len(path.split()) > 1:
            path = f'"{path}"'
        gap = "" if editor.text.startswith(" ", editor.cursor) else " "
        self._field.file_list = None
        editor.replace_from(listed.start, f"@{path}{gap}")
        self._edited()

    def _dropped(self, text: str) -> Effect | None:
        if not 1 < len(text) <= _LONGEST_DROP or not re.match(PATH_START, text.lstrip()):
            return None
        if not self.takes_files or not self._editor.text.endswith(text, 0, self._editor.cursor):
            return None
        if not self.takes_pictures:
            return Attach(text, is_refused=True)
        # Where the result is a bare value, a script has asked for that very path, and not for a copy.
        if not self._field.sheet.marks_answers:
            return None
        return Attach(text)
