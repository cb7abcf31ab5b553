"""One row of the list: an option, a typed entry, Other, Chat, or a row of the review."""

from __future__ import annotations

from itertools import chain

from asktui._model import CHAT_LABEL, OTHER_LABEL
from asktui._rules import wording
from asktui._rules.dialog import Dialog
from asktui._text import one_line
from asktui._view.field import field_lines
from asktui._view.lines import CARET, Rows, fit, indent, line_width, restyle, wrap, wrap_text
from asktui._view.scrolling import Scrolling
from asktui._view.theme import Glyphs
from asktui.preview import Previews

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from asktui._view.lines import Line

# With less room, a row and its preview scroll as one.
_ROOM_FOR_TWO_WINDOWS = 6


class Items:
    def __init__(self, dialog: Dialog, glyphs: Glyphs, previews: Previews, scrolling: Scrolling) -> None:
        self._dialog, self._sheet = dialog, dialog.sheet
        self._glyphs, self._previews, self._scrolling = glyphs, previews, scrolling

    def lines(self, at: int, cells: int, room: int, *, inline_preview: bool = False) -> list[Line]:
        """The cursored row takes at most `room` lines; another stops one line past it."""
        dialog = self._dialog
        kind, index = dialog.row(at)
        current = at == dialog.cursor
        marker = self._marker(kind, index, current)
        hanging: Line = [("", " " * line_width(marker), None)]
        inner = cells - line_width(marker)
        if kind == "other" and dialog.field == "other":
            question = self._sheet.question
            hint = question.placeholder or (OTHER_LABEL if question.options else "Type your answer")
            return list(
                indent(field_lines(dialog.editor, hint, inner, room, self._scrolling), marker, hanging)
            )
        text = self._text(kind, index, inner, "current" if current else "")
        below: list[Line] = []
        if not current:
            lines = Rows(text).take(0, room + 1)
        else:
            preview = (
                self._sheet.question.options[index].preview if inline_preview and kind == "option" else None
            )
            lines, below = self._windows(f"{self._sheet.tab} {kind} {index}", text, preview, inner, room)
        return [
            *(fit(line, cells + 1, ("row", at)) for line in indent(lines, marker, hanging)),
            *indent(below, hanging),
        ]

    def _windows(
        self, name: str, text: Iterable[Line], preview: str | None, cells: int, room: int
    ) -> tuple[list[Line], list[Line]]:
        """The cursored row's own lines, and those of its preview."""
        window = self._scrolling.window
        if not preview:
            return window(f"row {name}", Rows(text), cells, room), []
        bar: Line = [("border", self._glyphs.side + " ", None)]
        rows = self._previews.rows(preview, cells - 2)
        if room < _ROOM_FOR_TWO_WINDOWS:
            return window(f"row {name}", Rows(chain(text, indent(rows, bar))), cells, room), []
        own = window(f"row {name}", Rows(text), cells, room - 3)
        # Where it can be spared, the rows that follow stay in sight.
        height = room - len(own) - min(3, max(0, room - len(own) - 6))
        shown = window(f"preview {name}", rows, cells - 2, height)
        return own, [fit(line, cells + 1, ("window", f"preview {name}")) for line in indent(shown, bar)]

    def _marker(self, kind: str, index: int, current: bool) -> Line:
        glyphs, sheet = self._glyphs, self._sheet
        pointer: Line = [("current", glyphs.pointer + " ", None) if current else ("", "  ", None)]
        if current and not self._dialog.field:
            pointer.insert(0, CARET)
        if sheet.reviewing or kind == "none":
            return pointer
        question, reply = sheet.question, sheet.reply
        pen = ("accent" if current else "muted", glyphs.pen + " ", None)
        if not question.options:
            return [*pointer, pen if kind == "other" else ("", "  ", None)]
        boxes = glyphs.checkbox if question.multi else glyphs.radio
        ticked = ("chosen", boxes[1] + " ", None)
        if kind == "option":
            keys = self._dialog.keymap.keys("dialog", f"pick_{index + 1}") if index < 9 else ()
            digit = next((key for key in keys if len(key) == 1 and key.isascii()), " ")
            box = ticked if index in reply.ticks else ("accent" if current else "muted", boxes[0] + " ", None)
            return [*pointer, ("muted", " " * 2 if self._dialog.filter else digit + " ", None), box]
        if kind == "entry" or (kind == "other" and reply.entries and not question.multi):
            return [*pointer, ("", "  ", None), ticked, pen]
        margin = " " * (2 + len(boxes[0]) // 2)
        mark = pen if kind == "other" else ("", "  ", None)
        return [*pointer, ("", margin, None), mark, ("", " " * (len(boxes[0]) // 2), None)]

    def _text(self, kind: str, index: int, cells: int, style: str) -> Iterator[Line]:
        sheet = self._sheet
        match kind:
            case "option":
                option = sheet.question.options[index]
                suffix = wording.recommendation(sheet.question, index)
                yield from wrap([(style, option.label, None), ("chosen", suffix, None)], cells)
                if option.description:
                    yield from self._previews.rows(option.description, cells, "muted")
            case "entry":
                yield from wrap_text(wording.shown(sheet.question, sheet.reply.entries[index]), cells, style)
            case "other":
                yield from self._other(cells, style)
            case "chat":
                yield from wrap_text(CHAT_LABEL, cells, style or "muted")
            case "answer":
                yield from self._answer(index, cells, style)
            case "submit":
                label = wording.submit_label(sheet)
                button = f"[ {label} ]" if len(label) + 4 <= cells else label
                yield from wrap_text(button, cells, "current reverse" if style else "bold")
            case _:
                yield from wrap_text("No option matches", cells, "muted")

    def _other(self, cells: int, style: str) -> Iterator[Line]:
        question, reply = self._sheet.question, self._sheet.reply
        if reply.entries and not question.multi:
            yield from wrap_text(wording.shown(question, reply.entries[0]), cells, style)
        else:
            yield from wrap_text(OTHER_LABEL if question.options else "Type an answer", cells, style)
        if draft := self._sheet.unconfirmed(self._sheet.tab):
            yield from wrap_text(f"draft: {wording.shown(question, draft)}", cells, "muted")

    def _answer(self, index: int, cells: int, style: str) -> Iterator[Line]:
        sheet = self._sheet
        question, reply = sheet.questions[index], sheet.replies[index]
        if len(question.question) > 200:
            yield from wrap_text(one_line(question.question[:200]) + self._glyphs.ellipsis, cells, style)
        else:
            yield from (restyle(line, style) for line in self._previews.rows(question.question, cells))
        arrow = f"{self._glyphs.answer} "
        hanging: Line = [("", " " * len(arrow), None)]
        cells -= len(arrow)
        tone = "chosen" if reply.count or question.multi else "warning"
        answer = wrap_text(wording.reviewed_answer(sheet, index), cells, tone)
        yield from indent(answer, [("muted", arrow, None)], hanging)
        if warning := wording.unconfirmed_warning(sheet, index):
            yield from indent(wrap_text(warning, cells, "warning"), hanging)
        if reply.note.strip():
            yield from indent(wrap_text(f"note: {reply.note.strip()}", cells, "muted"), hanging)
