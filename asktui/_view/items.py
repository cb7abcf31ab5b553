"""One row of the list: an option, a typed entry, Other, Chat, or a row of the review."""

from __future__ import annotations

from itertools import chain, islice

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
    from collections.abc import Iterator

    from asktui._view.lines import Line

# With less room, a row and its preview scroll as one.
_ROOM_FOR_TWO_WINDOWS = 6
_WIDE = 56  # Narrower, a preview cannot spare the cells to line up under its label.


class Items:
    def __init__(self, dialog: Dialog, glyphs: Glyphs, previews: Previews, scrolling: Scrolling) -> None:
        self._dialog, self._sheet = dialog, dialog.sheet
        self._glyphs, self._previews, self._scrolling = glyphs, previews, scrolling

    def resting(self, at: int, cells: int, height: int, *, brief: bool) -> list[Line]:
        """A row without the cursor. It stops one line past `height`."""
        kind, index = self._dialog.row(at)
        marker = self._marker(kind, index, False)
        text = self._text(kind, index, cells - line_width(marker), "", brief=brief)
        return _marked(Rows(text).take(0, height + 1), marker, cells, at) + [[]] * (
            kind == "answer" and not brief
        )

    def cursored(self, cells: int, room: int, share: int | None, *, spaced: bool) -> list[Line]:
        """At most `room` lines. With a `share`, its preview goes under it, and they try to keep to that."""
        dialog = self._dialog
        kind, index = dialog.row(dialog.cursor)
        marker = self._marker(kind, index, True)
        inner = cells - line_width(marker)
        if kind == "other" and dialog.field == "other":
            question = self._sheet.question
            hint = question.placeholder or (OTHER_LABEL if question.options else "Type your answer")
            return _marked(
                field_lines(dialog.editor, hint, inner, room, self._scrolling), marker, cells, None
            )
        name, window = f"{self._sheet.tab} {kind} {index}", self._scrolling.window
        text = self._text(kind, index, inner, "current" if kind != "none" else "", brief=False)
        preview = self._sheet.question.options[index].preview if kind == "option" else None
        bar: Line = [("border", self._glyphs.side + " ", None)]
        if preview and share is not None and room >= _ROOM_FOR_TWO_WINDOWS:
            own = self._own_lines(name, text, inner, room - 3)
            height = max(share - len(own), min(4, room - len(own)), (room - len(own)) // 2)
            margin = " " * (cells - inner if cells >= _WIDE else 2)
            across = cells - len(margin) - 2
            shown = window(
                f"preview {name}", self._previews.rows(preview, across), across, min(height, room - len(own))
            )
            lines = indent(shown, [("", margin, None), *bar])
            below = [fit(line, cells + 1, ("window", f"preview {name}")) for line in lines]
            return _marked(own, marker, cells, dialog.cursor) + below
        if preview and share is not None:
            text = chain(text, indent(self._previews.rows(preview, inner - 2), bar))
        own = _marked(self._own_lines(name, text, inner, room), marker, cells, dialog.cursor)
        return own + [[]] * (kind == "answer" and spaced and len(own) < room)

    def _own_lines(self, name: str, text: Iterator[Line], cells: int, room: int) -> list[Line]:
        """A row too tall for its room scrolls under its first line, which says what Enter would pick."""
        pinned = list(islice(text, room > 1))
        return pinned + self._scrolling.window(
            f"row {name}", Rows(text), cells, room - len(pinned), sign=False
        )

    def _marker(self, kind: str, index: int, current: bool) -> Line:
        glyphs, sheet = self._glyphs, self._sheet
        pointer: Line = [("current", glyphs.pointer + " ", None) if current else ("", "  ", None)]
        if current and not self._dialog.field:
            pointer.insert(0, CARET)
        if kind == "none":
            return [("", "  ", None)]
        if sheet.reviewing:
            return pointer
        question, reply = sheet.question, sheet.reply
        mark = ("accent" if current else "muted", (glyphs.chat if kind == "chat" else glyphs.pen) + " ", None)
        if not question.options:
            return [*pointer, mark]
        boxes = glyphs.checkbox if question.multi else glyphs.radio
        ticked = ("chosen", boxes[1] + " ", None)
        if kind == "option":
            keys = self._dialog.keymap.keys("dialog", f"pick_{index + 1}") if index < 9 else ()
            digit = next((key for key in keys if len(key) == 1 and key.isascii()), " ")
            box = ticked if index in reply.ticks else ("accent" if current else "muted", boxes[0] + " ", None)
            return [*pointer, ("muted", " " * 2 if self._dialog.filter else digit + " ", None), box]
        if kind == "entry" or (kind == "other" and reply.entries and not question.multi):
            return [*pointer, ("", "  ", None), ticked, mark]
        margin = " " * (2 + len(boxes[0]) // 2)
        return [*pointer, ("", margin, None), mark, ("", " " * (len(boxes[0]) // 2), None)]

    def _text(self, kind: str, index: int, cells: int, style: str, *, brief: bool) -> Iterator[Line]:
        sheet = self._sheet
        match kind:
            case "option":
                option = sheet.question.options[index]
                suffix = wording.recommendation(sheet.question, index)
                more = f" {self._glyphs.ellipsis}" if brief and option.description else ""
                yield from wrap(
                    [(style, option.label, None), ("chosen", suffix, None), ("muted", more, None)], cells
                )
                if option.description and not brief:
                    yield from self._previews.rows(option.description, cells, "muted")
            case "entry":
                yield from wrap_text(wording.shown(sheet.question, sheet.reply.entries[index]), cells, style)
            case "other":
                yield from self._other(cells, style)
            case "chat":
                yield from wrap_text(CHAT_LABEL, cells, style)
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
            yield from wrap_text(wording.other_label(question), cells, style)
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


def _marked(lines: list[Line], marker: Line, cells: int, at: int | None) -> list[Line]:
    hanging: Line = [("", " " * line_width(marker), None)]
    return [
        fit(line, cells + 1, None if at is None else ("row", at)) for line in indent(lines, marker, hanging)
    ]
