"""The dialog as a series of menus, for hosts that cannot show a full screen."""

from asktui._model.answers import wording
from asktui._model.answers.rows import (
    BackRow,
    CancelRow,
    ChatRow,
    ClearRow,
    DoneRow,
    EntryRow,
    ExplainRow,
    LaterRow,
    NoteRow,
    OptionRow,
    OtherRow,
    RecommendRow,
    Row,
    Rows,
    SubmitRow,
    ToggleAllRow,
)
from asktui._model.answers.sheet import Sheet
from asktui._model.record import Record
from asktui._model.request.request import (
    OTHER_LABEL,
    Option,
    plain_context,
    plain_question,
    recommended_of,
    wraps_one_value,
)
from asktui._model.result.result_text import indented
from asktui._model.text import one_line, unix_lines

# New kinds go last, so that a script's row numbers stay what they are.
_KINDS = (
    OptionRow,
    EntryRow,
    OtherRow,
    NoteRow,
    DoneRow,
    ClearRow,
    BackRow,
    ChatRow,
    CancelRow,
    ExplainRow,
    ToggleAllRow,
    RecommendRow,
    LaterRow,
)


class MenuItem(Record):
    row: Row
    text: str
    selected: bool | None = None
    description: str | None = None
    preview: str | None = None
    disabled: bool | None = None


class Menu(Record):
    title: str
    items: list[MenuItem]
    multi: bool = False
    default: int | None = None  # The item that an empty line takes.


class Input(Record):
    title: str
    text: str
    secret: bool = False
    multiline: bool = False
    placeholder: str = ""
    default: str = ""  # What an empty reply takes.


class Menus:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.field: OtherRow | NoteRow | ExplainRow | None = None  # While text is asked for.
        self._option: OptionRow | None = None  # The one that asked for the text.
        self.typing = False  # The person opened that field.
        self._document = wording.document_in_full(sheet)  # Until the first reply.
        self._arrive()

    def prompt(self) -> Menu | Input:
        prompt = self._prompt()
        return prompt.replace(title=f"{self._document}\n\n{prompt.title}") if self._document else prompt

    def _prompt(self) -> Menu | Input:
        sheet = self.sheet
        if sheet.reviewing:
            return self._review()
        if isinstance(self.field, NoteRow):
            return Input(f"{self._title()}\n{self.field.label(sheet)}", sheet.reply.note, multiline=True)
        if isinstance(self.field, ExplainRow):
            return Input(f"{self._title()}\n{self.field.label(sheet)}", sheet.message)
        if self.field:
            return self._answer_input()
        items = self._items(*_KINDS)
        return Menu(self._title(), items, sheet.question.multi, self._default_among(items))

    def _answer_input(self) -> Input:
        question = self.sheet.question
        title = self._title()
        if question.options:
            label = self._option.label(self.sheet) if self._option else OTHER_LABEL
            title += f"\n{label}"
        default = wording.shown(question, question.default) if question.default else ""
        return Input(
            title,
            text="" if question.secret else self.sheet.reply.draft,
            secret=question.secret,
            placeholder=default or question.placeholder or "",
            default=default,
        )

    def _default_among(self, items: list[MenuItem]) -> int | None:
        question = self.sheet.question
        done = [at for at, item in enumerate(items) if isinstance(item.row, DoneRow)]
        candidates = [*done, *recommended_of(question)]
        if not candidates:
            return None
        if question.multi or self.sheet.reply.count:
            return candidates[0]
        return candidates[-1]  # Done is Skip here, and an empty line takes a form's default before it skips.

    def choose(self, row: Row) -> None:
        sheet = self.sheet
        tab = self.sheet.tab
        self._document = ""
        if isinstance(row, OptionRow) and row.takes_text(sheet):
            self._option = row
            row = OtherRow()
        if isinstance(row, OtherRow | NoteRow | ExplainRow):
            self.field = row
            self.typing = True
            return
        try:
            row.choose(sheet)
        finally:  # A refused Submit goes to what is missing.
            if sheet.tab != tab:
                self._arrive()

    def hold(self, text: str) -> None:
        """Text that was typed into the open field, and not yet confirmed."""
        if isinstance(self.field, NoteRow):
            self.sheet.reply.note = unix_lines(text)
        elif isinstance(self.field, ExplainRow):
            self.sheet.message = unix_lines(text)
        elif self.field:
            self.sheet.write_draft(unix_lines(text))

    def enter(self, text: str) -> None:
        """Raises Refusal, and then the field stays open with its text."""
        field = self.field
        tab = self.sheet.tab
        self.hold(text)
        self.sheet.check_size()
        if self._option and not text.strip():
            self._option.choose(self.sheet)
        elif isinstance(field, OtherRow):
            self.sheet.confirm_draft()
        elif isinstance(field, ExplainRow) and text.strip():
            self.sheet.ask_back(tab)
        self.leave_field()
        if self.sheet.tab != tab:
            self._arrive()

    def leave_field(self) -> None:
        self.field = None
        self._option = None
        self.typing = False
        self._document = ""

    def _arrive(self) -> None:
        sheet = self.sheet
        # Coming back to an answered text question shows its menu, or the way further back would be blocked.
        if not sheet.reviewing and not sheet.question.options and not sheet.reply.count:
            self.field = OtherRow()

    def _title(self) -> str:
        sheet = self.sheet
        question = self.sheet.question
        count = f"({sheet.tab + 1}/{len(sheet.questions)}) " if len(sheet.questions) > 1 else ""
        header = f"{question.header}: " if question.header and question.header != question.question else ""
        lines = [
            sheet.request.title if sheet.tab == 0 else None,
            plain_context(sheet.request) if sheet.tab == 0 else None,
            question.context,
            None if wraps_one_value(sheet.request) else count + header + question.question,
            question.unknown_fields,
            wording.terms(sheet, sheet.tab),
            wording.secrets_fate(question),
            wording.running_selection(sheet) if question.multi or sheet.reply.count else None,
            f"note: {indented(sheet.reply.note.strip())}" if sheet.reply.note.strip() else None,
        ]
        return "\n".join(filter(None, lines))

    def _items(self, *kinds: type[Row]) -> list[MenuItem]:
        sheet = self.sheet
        items = []
        for row in Rows(sheet, *kinds):
            option = row.option(sheet) if isinstance(row, OptionRow) else Option("")
            items.append(
                MenuItem(
                    row,
                    row.label(sheet),
                    row.selected(sheet),
                    option.description,
                    option.preview,
                    bool(option.disabled) or None,
                )
            )
        return items

    def _review(self) -> Menu:
        sheet = self.sheet
        lines = [wording.REVIEW_TITLE]
        for index, (question, reply) in enumerate(zip(sheet.questions, sheet.replies, strict=True)):
            asked = one_line(plain_question(sheet.request, question))
            lines.append(f"{asked} → {indented(wording.reviewed_answer(sheet, index))}")
            if reply.note.strip():
                lines.append(f"  note: {indented(reply.note.strip())}")
            for warning in wording.answer_warnings(sheet, index):
                lines.append(f"  {indented(warning)}")
        lines += wording.review_warnings(sheet)
        return Menu("\n".join(lines), self._items(SubmitRow, BackRow, CancelRow, LaterRow), default=0)
