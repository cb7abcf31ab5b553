"""The dialog as a series of menus, for hosts that cannot show a full screen."""

from __future__ import annotations

from asktui._model import CHAT_LABEL, NEXT_LABEL, OTHER_LABEL, recommended_of
from asktui._record import Record
from asktui._rules import wording
from asktui._rules.sheet import Sheet
from asktui._text import one_line, unix_lines
from asktui._wire.results import indented


class Row(Record):
    kind: str
    text: str
    index: int = 0
    selected: bool | None = None
    description: str | None = None
    preview: str | None = None


class Menu(Record):
    title: str
    rows: list[Row]
    multi: bool = False
    default: int | None = None  # The row that an empty line takes.


class Input(Record):
    title: str
    text: str
    secret: bool = False
    multiline: bool = False
    placeholder: str = ""


class Steps:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.field = ""  # "other" or "note", while text is asked for.
        self.typing = False  # The person opened that field.
        self._arrive()

    def prompt(self) -> Menu | Input:
        sheet = self.sheet
        if sheet.reviewing:
            return self._review()
        question, reply = sheet.question, sheet.reply
        if self.field == "note":
            return Input(f"{self._title()}\n{wording.note_label(sheet)}", reply.note, multiline=True)
        if self.field:
            title = f"{self._title()}\n{OTHER_LABEL}" if question.options else self._title()
            draft = "" if question.secret else reply.draft
            return Input(title, draft, question.secret, placeholder=question.placeholder or "")
        rows = self._rows()
        if question.multi or reply.count:
            default = next(at for at, row in enumerate(rows) if row.kind == "done")
            return Menu(self._title(), rows, question.multi, default)
        return Menu(self._title(), rows, default=next(iter(recommended_of(question)), None))

    def choose(self, row: Row) -> None:
        sheet, tab = self.sheet, self.sheet.tab
        match row.kind:
            case "option":
                sheet.choose(row.index)
            case "entry" if sheet.question.multi:
                sheet.remove_entry(row.index)
            case "entry" | "done":
                sheet.settle()
            case "other" | "note":
                self.field, self.typing = row.kind, True
            case "clear":
                sheet.clear()
            case "back":
                sheet.go_to(tab - 1)
            case "chat":
                sheet.chat()
            case "cancel":
                sheet.close("cancelled")
            case "submit":
                sheet.submit()
        if sheet.tab != tab:
            self._arrive()

    def hold(self, text: str) -> None:
        """Text that was typed into the open field, and not yet confirmed."""
        if self.field == "note":
            self.sheet.reply.note = unix_lines(text)
        elif self.field:
            self.sheet.write_draft(unix_lines(text))

    def enter(self, text: str) -> None:
        field, tab = self.field, self.sheet.tab
        self.hold(text)
        self.leave_field()
        if field == "other":
            self.sheet.confirm_draft()
        if self.sheet.tab != tab:
            self._arrive()

    def leave_field(self) -> None:
        self.field, self.typing = "", False

    def _arrive(self) -> None:
        sheet = self.sheet
        # Coming back to an answered text question shows its menu, or the way further back would be blocked.
        if not sheet.reviewing and not sheet.question.options and not sheet.reply.count:
            self.field = "other"

    def _title(self) -> str:
        sheet, question = self.sheet, self.sheet.question
        count = f"({sheet.tab + 1}/{len(sheet.questions)}) " if len(sheet.questions) > 1 else ""
        header = f"{question.header}: " if question.header and question.header != question.question else ""
        lines = [
            sheet.request.title if sheet.tab == 0 else None,
            sheet.request.context if sheet.tab == 0 else None,
            question.context,
            count + header + question.question,
            wording.running_selection(sheet) if question.multi or sheet.reply.count else None,
            f"note: {indented(sheet.reply.note.strip())}" if sheet.reply.note.strip() else None,
        ]
        return "\n".join(filter(None, lines))

    def _rows(self) -> list[Row]:
        sheet, question, reply = self.sheet, self.sheet.question, self.sheet.reply
        rows = [
            Row(
                "option",
                option.label + wording.recommendation(question, index),
                index,
                index in reply.ticks,
                option.description,
                option.preview,
            )
            for index, option in enumerate(question.options)
        ]
        rows += [
            Row("entry", wording.shown(question, text), at, True) for at, text in enumerate(reply.entries)
        ]
        offered = [
            (question.allow_other, "other", wording.other_label(question)),
            (True, "note", wording.note_label(sheet)),
            (
                question.multi or reply.count,
                "done",
                wording.done_label(sheet) if question.multi else NEXT_LABEL,
            ),
            (reply.count, "clear", "Clear"),
            (sheet.tab > 0, "back", "Back"),
            (True, "chat", CHAT_LABEL),
            (True, "cancel", "Cancel"),
        ]
        return rows + [Row(kind, text) for applies, kind, text in offered if applies]

    def _review(self) -> Menu:
        sheet = self.sheet
        lines = [wording.REVIEW_TITLE]
        for index, (question, reply) in enumerate(zip(sheet.questions, sheet.replies, strict=True)):
            lines.append(f"{one_line(question.question)} → {indented(wording.reviewed_answer(sheet, index))}")
            if reply.note.strip():
                lines.append(f"  note: {indented(reply.note.strip())}")
            if warning := wording.unconfirmed_warning(sheet, index):
                lines.append(f"  {indented(warning)}")
        lines += wording.review_warnings(sheet)
        rows = [Row("submit", wording.submit_label(sheet)), Row("back", "Back"), Row("cancel", "Cancel")]
        return Menu("\n".join(lines), rows, default=0)
