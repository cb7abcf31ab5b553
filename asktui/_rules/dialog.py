"""The full-screen dialog: where the cursor is, what is open, and what each key and tap does.

Input passes four gates, in this order, and the first that takes it keeps it:
the guard, a peek, the question before discarding, and the help. Then it reaches a field or the list.
"""

from __future__ import annotations

from asktui._events import Key
from asktui._model import recommended_of
from asktui._rules.editor import Editor
from asktui._rules.filtering import Filter
from asktui._rules.guard import Guard
from asktui._rules.sheet import Sheet
from asktui._text import one_line, unix_lines
from asktui.countdown import Countdown
from asktui.keybindings import Keymap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    # What a tap lands on: ("row", 2), ("tab", 0), ("dialog", action), ("editor", action), ("text", row).
    Target = tuple[str, int | str]

_SCROLLS = ("scroll_up", "scroll_down")


class Dialog:
    def __init__(
        self, sheet: Sheet, keymap: Keymap, countdown: Countdown, guard: Guard, *, pick_at_zero: bool
    ) -> None:
        self.sheet, self.keymap, self.countdown, self.guard = sheet, keymap, countdown, guard
        self.pick_at_zero = pick_at_zero
        self.field = ""  # "other", "note" or "filter", while one is open.
        self.editor = Editor("", [])
        self.filter: Filter | None = None
        self.helping = self.peeking = self.discarding = False
        self.shown = False  # Nothing is picked for a question that never fitted on the screen.
        self.notices: Sequence[str] = ()  # Shown until the next key.
        # What only the layers outside can do: "scroll_up", "scroll_down", "external" or "suspend".
        self.errand = ""
        self.cursor = 0
        self._tab = -1
        self._cursors: dict[int, int] = {}
        self._editors: dict[tuple[int, str], Editor] = {}
        self._ring: list[str] = []
        self._typing = False  # The open field was opened, or typed in, by the person.
        self._follow_sheet()

    @property
    def row_count(self) -> int:
        sheet = self.sheet
        if sheet.reviewing:
            return len(sheet.questions) + 1
        if self.filter:
            return len(self.filter.matches)
        return self._other_row + sheet.question.allow_other + 1

    def row(self, at: int) -> tuple[str, int]:
        """A row's kind, and its index among those of its kind."""
        if self.sheet.reviewing:
            return ("answer", at) if at < len(self.sheet.questions) else ("submit", 0)
        if self.filter:
            return ("option", self.filter.matches[at]) if self.filter.matches else ("none", 0)
        options = len(self.sheet.question.options)
        if at < self._other_row:
            return ("option", at) if at < options else ("entry", at - options)
        return ("chat", 0) if at == self.row_count - 1 else ("other", 0)

    def begin(self, now: float) -> None:
        """Keys are being read from now on."""
        self.guard.arm(now)
        self.resume(now)

    def press(self, key: Key, now: float) -> None:
        if key.name == "ctrl+c":
            self.sheet.close("cancelled")
        elif key.name == "ctrl+z":
            self.errand = "suspend"
        else:
            if key.name in ("up", "down"):
                self.guard.lift()
            if self.admits(now):
                self._press(key)
        self._after_input(now)

    def paste(self, text: str, now: float) -> None:
        if self.admits(now) and self.field and not self.helping:
            self._typing = True
            self.editor.insert(one_line(text) if self.filter else unix_lines(text))
            self._store_field()
        self._after_input(now)

    def tap(self, target: Target | None, column: int, now: float) -> None:
        if self.admits(now):
            kind, value = target or ("nothing", 0)
            if not self._answers_overlay(str(value) if kind == "dialog" else None):
                self._tap(kind, value, column)
        self._after_input(now)

    def admits(self, now: float) -> bool:
        """Whether input gets past the guard and a peek. Any input restarts the countdown."""
        peeking, self.peeking = self.peeking, False
        self.resume(now)
        if not self.guard.admits(now) or peeking:
            return False
        self.notices = ()
        return True

    def resume(self, now: float) -> None:
        """The person is here."""
        if self.peeking:
            self.countdown.hold()
        else:
            self.countdown.restart(now, typing=self._typing)

    def tick(self, now: float) -> None:
        if self.countdown.expired(now) and not self.sheet.ending:
            self.sheet.expire(pick=self.pick_at_zero and self.shown)

    def next_change(self, now: float) -> float | None:
        """When time alone will next change the dialog."""
        times = (self.countdown.next_change(now), self.guard.dropping_until(now))
        return min((time for time in times if time is not None), default=None)

    def move_cursor(self, to: int) -> None:
        self.cursor = max(0, min(to, self.row_count - 1))

    def take_edited(self, text: str) -> None:
        """The open field's text, as it came back from an outside editor."""
        self.editor.replace_all(unix_lines(text))
        self._store_field()

    @property
    def _other_row(self) -> int:
        question = self.sheet.question
        return len(question.options) + (len(self.sheet.reply.entries) if question.multi else 0)

    def _after_input(self, now: float) -> None:
        self._follow_sheet()
        self.resume(now)

    def _press(self, key: Key) -> None:
        action = self.keymap.action("dialog", key.name)
        if self._answers_overlay(action):
            return
        if self.field and key.text:
            self._typing = True
            self.editor.type(key.text)
            self._store_field()
        elif self.field and (editing := self.keymap.action("editor", key.name)):
            self._edit(editing)
        elif action and (not self.field or action in (*_SCROLLS, "peek", "help")):
            self._act(action)

    def _answers_overlay(self, action: str | None) -> bool:
        if self.discarding:
            self.discarding = False
            if action == "cancel":
                self.sheet.close("cancelled")
            return True
        if self.helping and action in (*_SCROLLS, "up", "down"):
            self.errand = action if action in _SCROLLS else f"scroll_{action}"
        elif self.helping:
            self.helping = False
        else:
            return False
        return True

    def _tap(self, kind: str, value: int | str, column: int) -> None:
        if kind == "editor":
            self._edit(str(value))
        elif kind == "text":
            self._typing = True
            self.editor.move_to(int(value), column)
        elif kind == "row" and self.filter:
            self.cursor = int(value)
            self._edit("confirm")
        elif kind in ("row", "tab", "dialog"):
            self._close_field()
            if kind == "tab":
                self.sheet.go_to(int(value))
            elif kind == "row":
                self.cursor = int(value)
                self._open_row()
            else:
                self._act(str(value))

    def _act(self, action: str) -> None:
        sheet = self.sheet
        match action:
            case "up" | "down":
                self.move_cursor(self.cursor + (1 if action == "down" else -1))
            case "first" | "last":
                self.move_cursor(0 if action == "first" else self.row_count)
            case "previous" | "next":
                sheet.go_to(sheet.tab + (1 if action == "next" else -1))
            case "scroll_up" | "scroll_down":
                self.errand = action
            case "peek":
                self.peeking = True
            case "help":
                self.helping = True
            case "cancel" if sheet.anything_entered:
                self.discarding = True
            case "cancel":
                sheet.close("cancelled")
            case "confirm" if sheet.reviewing:
                self._open_row()
            case _ if not sheet.reviewing:
                self._act_on_question(action)

    def _act_on_question(self, action: str) -> None:
        sheet, question = self.sheet, self.sheet.question
        tickable = question.multi and self.row(self.cursor)[0] in ("option", "entry")
        match action:
            case "done":
                sheet.settle()
            case "confirm" if tickable:
                sheet.settle()
            case "confirm":
                self._open_row()
            case "toggle" if tickable:
                self._open_row()
            case "clear":
                removed = self._other_row - len(question.options)
                self._keep_for_yank(sheet.reply.entries)
                sheet.clear()
                self.cursor = max(self.cursor - removed, min(self.cursor, len(question.options)))
            case "other" if question.allow_other:
                self._open_field("other")
            case "note":
                self._open_field("note")
            case "filter" if question.options:
                self._cursors[sheet.tab] = self.cursor
                self.filter = Filter(question.options)
                self.field, self.editor, self._typing = "filter", Editor("", self._ring), True
                self.move_cursor(self.cursor)
            case "chat":
                sheet.chat()
            case _ if action.startswith("pick_") and int(action[-1]) <= len(question.options):
                self.cursor = int(action[-1]) - 1
                self._open_row()

    def _open_row(self) -> None:
        kind, index = self.row(self.cursor)
        match kind:
            case "option":
                self.sheet.choose(index)
            case "entry":
                self._keep_for_yank([self.sheet.reply.entries[index]])
                self.sheet.remove_entry(index)
            case "other":
                self._open_field("other")
            case "chat":
                self.sheet.chat()
            case "answer":
                self.sheet.go_to(index)
            case "submit":
                self.sheet.submit()

    def _keep_for_yank(self, entries: list[str]) -> None:
        """So that a stray key costs no typing, and a typo in an entry can be mended."""
        if not self.sheet.question.secret:
            self._ring += entries

    def _edit(self, action: str) -> None:
        field, sheet = self.field, self.sheet
        match action, field:
            case "back", _:
                self._close_field()
            case "previous" | "next", _:
                self._close_field()
                if field == "other":
                    self._act(action)
            case "confirm", "other":
                self._close_field()
                if sheet.confirm_draft() and sheet.questions[self._tab].multi:
                    self.cursor = self._other_row - 1
            case "confirm", "filter":
                kind, index = self.row(self.cursor)
                if kind == "option":
                    self._close_field()
                    self.cursor = index
                    self._open_row()
            case "up" | "down", "filter":
                self._act(action)
            case "newline" | "external", "filter":
                pass
            case "external", _ if self.editor.secret:
                self.notices = ("A secret is never handed to an outside editor.",)
            case "external", _:
                self._typing, self.errand = True, action
            case _:
                self._typing = True
                self.editor.perform("newline" if action == "confirm" else action)
                self._store_field()

    def _open_field(self, field: str, *, by_person: bool = True) -> None:
        sheet = self.sheet
        text = sheet.reply.note if field == "note" else sheet.reply.draft
        editor = self._editors.get((sheet.tab, field))
        if editor is None or editor.text != text:
            editor = Editor(text, self._ring, secret=field == "other" and sheet.question.secret)
        self.field, self._typing = field, by_person
        self.editor = self._editors[sheet.tab, field] = editor
        if field == "other":
            self.cursor = self._other_row

    def _store_field(self) -> None:
        if self.field == "note":
            self.sheet.reply.note = self.editor.text
        elif self.field == "other":
            self.sheet.write_draft(self.editor.text)
        elif self.filter and self.filter.search(self.editor.text):
            self.cursor = 0

    def _close_field(self) -> None:
        if self.filter:
            kind, index = self.row(self.cursor)
            self.cursor = index if kind == "option" and self.editor.text else self._cursors[self._tab]
        self.field, self.filter, self._typing = "", None, False

    def _follow_sheet(self) -> None:
        """Arrive on the sheet's tab, if it has changed."""
        sheet = self.sheet
        if sheet.tab == self._tab:
            return
        self._cursors[self._tab], self._tab = self.cursor, sheet.tab
        if sheet.reviewing:
            self.cursor = len(sheet.questions)
        elif not sheet.question.options:
            self._open_field("other", by_person=False)
        else:
            self.cursor = self._cursors.get(sheet.tab, self._starting_row())

    def _starting_row(self) -> int:
        question, reply = self.sheet.question, self.sheet.reply
        if not reply.ticks and not question.multi and reply.draft.strip():
            return self._other_row
        return min(reply.ticks or recommended_of(question), default=0)
