"""The list of each kind of tab: a question's options, a yes or no, and the last tab's answers."""

from asktui._model.answers import wording
from asktui._model.answers.reply import has_text
from asktui._model.answers.rows import (
    AnswerRow,
    ChatRow,
    DoneRow,
    EntryRow,
    NoteRow,
    OptionRow,
    OtherRow,
    Row,
    Rows,
    SubmitRow,
)
from asktui._model.keys import Key
from asktui._model.request.request import is_verdict, recommended_of
from asktui._ui.dialog.dialog import Dialog, Effect, Explain, Hint, handles
from asktui._ui.modes.browsing import Listing
from asktui.keybindings import PICKS, Action, Fixed, InList

# The rows of a yes or no.
_YES = 0
_NO = 1
_REQUEST_CHANGES = 1  # Of a verdict.


class Choose(Listing):
    def open(self) -> None:
        super().open()
        dialog = self.dialog
        question = self.sheet.question
        reply = self.sheet.reply
        if not question.options:
            self._open_own_field()
        elif self.sheet.tab in dialog.cursors:
            dialog.cursor = dialog.cursors[self.sheet.tab]
            if self.sheet.is_one_page:  # There Chat is no part of a field.
                dialog.cursor = min(dialog.cursor, len(question.options) - 1)
        elif reply.ticks:
            dialog.cursor = min(reply.ticks)
        elif reply.draft.strip() and not question.multi:
            dialog.cursor = len(question.options)  # The Other row.
        else:
            enabled = (at for at, option in enumerate(question.options) if not option.disabled)
            dialog.cursor = min(recommended_of(question), default=next(enabled, 0))
            self.after_remark()

    def _open_own_field(self) -> None:
        """That of a question with no options."""
        self.choose(OtherRow())
        self.dialog.stack[-1].in_use = False  # Nobody has asked for it yet.

    def rows(self) -> Rows:
        sheet = self.sheet
        kinds: list[type[Row]] = [OptionRow]
        if sheet.question.multi:  # A single-select shows its typed answer on the Other row.
            kinds.append(EntryRow)
        # An option that asks for text stands for that row, until there is text to show.
        if sheet.other_option is None or sheet.reply.draft or self.dialog.editor_of(OtherRow):
            kinds.append(OtherRow)
        return Rows(sheet, *kinds, ChatRow)

    def choose(self, row: Row) -> None:
        if isinstance(row, OtherRow) or (isinstance(row, OptionRow) and row.takes_text(self.sheet)):
            from asktui._ui.modes.answer_field import OtherField

            OtherField(self.dialog, row if isinstance(row, OptionRow) else None).open()
            return
        if isinstance(row, ChatRow) and self.sheet.message.strip():
            from asktui._ui.modes.explain import ExplainField

            ExplainField(self.dialog).open()
            return
        if isinstance(row, EntryRow):
            self._keep_for_yank([self.sheet.reply.entries[row.index]])
        row.choose(self.sheet)

    def row_named(self, text: str) -> int | None:
        number = text.strip()
        if number.isdecimal() and len(number) < 6 and 1 <= int(number) <= len(self.sheet.question.options):
            return int(number) - 1
        return None

    def is_said_again(self, line: str, key: str) -> bool:
        return line == key and self.row_named(key) is not None

    def come_back_from_reader(self) -> None:
        self.after_remark()

    def after_remark(self) -> None:
        """Whoever has just objected must not approve by habit."""
        sheet = self.sheet
        if not is_verdict(sheet.question):
            return
        if sheet.remarks.count or has_text(sheet.reply.note) or has_text(sheet.message):
            self.dialog.cursor = _REQUEST_CHANGES

    def press(self, key: Key) -> Effect | None:
        """Under a guard, such typing is a stray line first."""
        return Explain(key.text) if self.dialog.is_on_chat and key.text.strip() else None

    @property
    def _on_checkbox(self) -> bool:
        return self.sheet.question.multi and isinstance(self.dialog.row, OptionRow | EntryRow)

    @handles(InList.confirm, Fixed.done)
    def _confirm(self, action: Action) -> None:
        self.choose(DoneRow() if action is Fixed.done or self._on_checkbox else self.dialog.row)

    @handles(InList.up, InList.down)
    def _step(self, action: Action) -> None:
        step = -1 if action is InList.up else 1
        tab = self._tab_towards(step)
        if tab is not None:
            self.sheet.go_to(tab)
            return
        was_on_chat = isinstance(self.dialog.row, ChatRow)
        self._move(action)
        if was_on_chat and isinstance(self.dialog.row, OtherRow) and not self.sheet.question.options:
            self._open_own_field()

    def _tab_towards(self, step: int) -> int | None:
        """The arrows go through a page as it is drawn: the fields, Submit, and then Chat."""
        sheet = self.sheet
        if not sheet.is_one_page:
            return None
        if isinstance(self.dialog.row, ChatRow):
            is_beside_submit = sheet.has_review and sheet.tab == len(sheet.questions) - 1
            return len(sheet.questions) if is_beside_submit and step < 0 else None
        own_rows = len(self.rows()) - ChatRow.count(sheet)
        if 0 <= self.dialog.cursor + step < own_rows or not 0 <= sheet.tab + step < sheet.tab_count:
            return None
        return sheet.tab + step

    @handles(InList.toggle)
    def _toggle(self, _: Action) -> None:
        if self._on_checkbox:
            self.choose(self.dialog.row)

    @handles(*PICKS)
    def _pick(self, action: Action) -> None:
        if (index := PICKS.index(action)) < len(self.sheet.question.options):
            self.dialog.cursor = index
            self.choose(OptionRow(index))

    @handles(InList.clear)
    def _clear(self, _: Action) -> None:
        rows_before = len(self.rows())
        self._keep_for_yank(self.sheet.reply.entries)
        self.sheet.clear()
        removed = rows_before - len(self.rows())
        # The rows that went stood right below the options. A cursor down there moves up with the rest.
        option_count = len(self.sheet.question.options)
        cursor = self.dialog.cursor
        self.dialog.cursor = max(cursor - removed, min(cursor, option_count))

    @handles(InList.other, InList.note, InList.filter)
    def _open_field(self, action: Action) -> None:
        from asktui._ui.modes.field import NoteField
        from asktui._ui.modes.filter import FilterField

        if action is InList.note and NoteRow.count(self.sheet):
            NoteField(self.dialog).open()
        elif action is InList.other and self.sheet.question.allow_other:
            self.choose(OtherRow())
        elif action is InList.filter and self.sheet.question.options:
            FilterField(self.dialog).open()

    @handles(InList.chat)
    def _chat(self, _: Action) -> None:
        if ChatRow.count(self.sheet):
            self.choose(ChatRow())

    def _keep_for_yank(self, entries: list[str]) -> None:
        """So that a stray key costs no typing, and a typo in an entry can be mended."""
        if not self.sheet.question.secret:
            self.dialog.cuts += entries

    def hints(self, cells: int) -> list[Hint | None]:
        sheet = self.sheet
        button = self.button
        on_chat = self.dialog.is_on_chat
        takes = button(0, InList.recommend, "Take recommended" if cells > 50 else "Recommended")
        return [
            *self._row_hints(),
            button(1, InList.explain, "Ask back") if on_chat else None,
            takes if wording.untaken_recommendations(sheet) else None,
            button(4, InList.next, wording.tab_label(sheet)) if sheet.tab_count > 1 else None,
            button(2, InList.clear, "Clear") if sheet.reply.count else None,
            button(2, InList.note, NoteRow().label(sheet)) if sheet.manner.talks and not on_chat else None,
            button(4, InList.explain, "Ask back") if sheet.manner.talks and not on_chat else None,
            button(4, InList.filter, "Filter") if len(sheet.question.options) > 9 else None,
            *self.last_hints(),
        ]

    def _row_hints(self) -> list[Hint | None]:
        """What Enter and Space do on the cursored row."""
        sheet = self.sheet
        row = self.dialog.row
        is_disabled = isinstance(row, OptionRow) and row.option(sheet).disabled
        if not sheet.question.multi:
            return [] if is_disabled else [self.button(0, InList.confirm, self._verb_for(row))]
        done = Hint(1, DoneRow().label(sheet), action=Fixed.done)
        if not self._on_checkbox:
            return [self.button(0, InList.confirm, self._verb_for(row)), done]
        done = done.replace(rank=0, key=self.dialog.keymap.shown_key(InList.confirm))
        if is_disabled:
            return [done]
        return [done, self.button(1, InList.toggle, self._verb_for(row))]

    def _verb_for(self, row: Row) -> str:
        sheet = self.sheet
        if isinstance(row, EntryRow):
            return "Remove"
        if isinstance(row, OtherRow):
            return "Edit" if sheet.reply.draft else "Type"
        if isinstance(row, ChatRow):
            return "Chat" if sheet.manner.talks else "Decline"
        if sheet.question.multi:
            return "Untick" if row.selected(sheet) else "Tick"
        return "Select"


class YesOrNo(Choose):
    """That of `asktui confirm`."""

    prefers = (Fixed.yes, Fixed.no)

    def open(self) -> None:
        super().open()
        if self.sheet.objected:
            self.dialog.cursor = _NO
        else:
            self.dialog.cursor = min(recommended_of(self.sheet.question), default=_NO)

    def after_input(self) -> None:
        if self.dialog.cursor not in recommended_of(self.sheet.question):
            self.sheet.objected = True

    def row_named(self, text: str) -> int | None:
        word = text.strip().lower()
        if word == "yes" or set(word) == {"y"}:
            return _YES
        if word == "no" or set(word) == {"n"}:
            return _NO
        return super().row_named(text)

    def is_said_again(self, line: str, key: str) -> bool:
        """Here no text can be an answer, so a change of mind counts too."""
        return self.row_named(line) is not None and self.row_named(key) is not None

    @handles(InList.previous, InList.next)
    def _switch(self, _: Action) -> None:
        self.dialog.cursor = _NO if self.dialog.cursor == _YES else _YES

    @handles(Fixed.yes, Fixed.no)
    def _say(self, action: Action) -> None:
        row = _NO if action is Fixed.no else _YES
        self._pick(PICKS[row])

    def hints(self, cells: int) -> list[Hint | None]:
        said = [self.button(0, action, action.meaning) for action in self.prefers]
        return [*said, self.button(1, InList.confirm, "Select"), self.cancel_button("Cancel")]


def follow_sheet(dialog: Dialog) -> None:
    """Arrive on the sheet's tab, if it has changed."""
    sheet = dialog.sheet
    if sheet.tab == dialog.tab:
        return
    dialog.cursors[dialog.tab] = dialog.cursor
    dialog.tab = sheet.tab
    dialog.stack.clear()
    if sheet.reviewing:
        SubmitTab(dialog).open()
    elif sheet.manner.takes_yes_or_no:
        YesOrNo(dialog).open()
    else:
        Choose(dialog).open()
    if sheet.manner.filters:
        from asktui._ui.modes.filter import Picker

        Picker(dialog).open()


class SubmitTab(Listing):
    """The last tab: every answer, and Submit."""

    def open(self) -> None:
        super().open()
        self.dialog.cursor = len(self.sheet.questions)

    def rows(self) -> Rows:
        return Rows(self.sheet, AnswerRow, SubmitRow)

    @handles(InList.down)
    def _step_down(self, action: Action) -> None:
        """On a page, Chat stands after Submit, but is a row of the last field's list."""
        dialog = self.dialog
        sheet = self.sheet
        if not (sheet.is_one_page and isinstance(dialog.row, SubmitRow) and ChatRow.count(sheet)):
            self._move(action)
            return
        sheet.go_to(sheet.tab - 1)
        follow_sheet(dialog)
        if dialog.editor:
            dialog.stack[-1].close()
        dialog.cursor = len(dialog.rows) - 1

    def hints(self, cells: int) -> list[Hint | None]:
        verb = "Submit" if isinstance(self.dialog.row, SubmitRow) else "Change"
        return [
            self.button(0, InList.confirm, verb),
            self.button(4, InList.previous, "Back"),
            *self.last_hints(),
        ]
