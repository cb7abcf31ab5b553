"""One row of the list: an option, a typed entry, Other, Chat, a row of the review, or an open field."""

from collections.abc import Iterator
from itertools import chain, islice

from asktui._model.answers import wording
from asktui._model.answers.rows import (
    AnswerRow,
    ChatRow,
    EntryRow,
    ExplainRow,
    NoMatchRow,
    OptionRow,
    OtherRow,
    Row,
    SubmitRow,
)
from asktui._model.request.request import OTHER_LABEL
from asktui._model.text import boundary_after, boundary_before, fitting, one_line, safe
from asktui._ui.dialog.targets import FIELD, FieldLine, ListRow, PreviewArea, RowArea
from asktui._ui.view.canvas import Canvas
from asktui._ui.view.lines import (
    CARET,
    MARKER,
    LazyLines,
    Line,
    fit,
    indent,
    line_width,
    restyle,
    wrap,
    wrap_text,
)
from asktui._ui.view.room import rigid_width
from asktui.keybindings import PICKS

_WIDE = 56  # Narrower, a preview cannot spare the cells to line up under its label.


class Items:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self._dialog, self._sheet, self._glyphs = (
            canvas,
            canvas.dialog,
            canvas.sheet,
            canvas.glyphs,
        )

    def resting(self, at: int, cells: int, height: int, described: int) -> list[Line]:
        """A row without the cursor, with so many rows of its description. It stops one line past `height`."""
        row = self._canvas.rows[at]
        marker = self._marker(row, False)
        inner = cells - line_width(marker)
        text = list(islice(self._text(row, inner, ""), height + 1))
        if (
            isinstance(row, OptionRow)
            and len(text) > 1
            and (kept := len(list(islice(self._label(row, inner, ""), height + 1))) + described) < len(text)
        ):
            sign = f" {self._glyphs.ellipsis}" + f" +{len(text) - kept}" * (len(text) <= height)
            text, room = text[:kept], inner - len(sign)
            if described or line_width(text[-1]) <= room:  # A label is never cut for it.
                text[-1] = [*next(wrap(text[-1], room)), ("muted", sign, None)]
        return _marked(text, marker, cells, ListRow(at)) + [[]] * (
            isinstance(row, AnswerRow) and described > 0
        )

    def cursored(self, cells: int, room: int, own_rows: int | None, *, spaced: bool) -> list[Line]:
        """At most `room` lines.

        With `own_rows`, its preview goes under those. In too few, they scroll as one.
        """
        canvas, dialog, sheet = self._canvas, self._dialog, self._sheet
        row, target = canvas.rows[dialog.cursor], ListRow(dialog.cursor)
        marker = self._marker(row, True)
        inner = cells - line_width(marker)
        if dialog.editor_of(OtherRow):
            question = sheet.question
            hint = question.placeholder or (
                OTHER_LABEL if question.options and sheet.other_option is None else "Type your answer"
            )
            hint = wording.shown(question, question.default) if question.default else hint
            return _marked(field_lines(canvas, OtherRow, hint, inner, room), marker, cells, None)
        text = self._text(row, inner, "current")
        preview = row.option(sheet).preview if isinstance(row, OptionRow) else None
        bar: Line = [("border", self._glyphs.side + " ", None)]
        if preview and own_rows and room - own_rows > 1:
            own = self._own_lines(row, text, inner, own_rows)
            height = room - len(own)
            margin = " " * (
                cells - inner if cells >= _WIDE and rigid_width(preview[:8000]) <= inner - 2 else 2
            )
            area, across = PreviewArea(sheet.tab, row), cells - len(margin) - 2
            shown = canvas.window(area, canvas.markdown(preview, across), across, height)
            below = [fit(line, cells + 1, area) for line in indent(shown, [("", margin, None), *bar])]
            return _marked(own, marker, cells, target) + below
        if preview and own_rows is not None:
            text = chain(text, indent(canvas.markdown(preview, inner - 2), bar))
        own = _marked(self._own_lines(row, text, inner, room), marker, cells, target)
        return own + [[]] * (isinstance(row, AnswerRow) and spaced and len(own) < room)

    def _own_lines(self, row: Row, text: Iterator[Line], cells: int, room: int) -> list[Line]:
        """A row too tall for its room scrolls under its first line, which says what Enter would pick."""
        pinned, area = list(islice(text, room > 1)), RowArea(self._sheet.tab, row)
        return pinned + self._canvas.window(area, LazyLines(text), cells, room - len(pinned), sign=False)

    def _marker(self, row: Row, current: bool) -> Line:
        glyphs, sheet, dialog = self._glyphs, self._sheet, self._dialog
        if isinstance(row, NoMatchRow):
            return [("", "  ", None)]
        pointer: Line = [("current", glyphs.pointer + " ", None) if current else ("", "  ", None)]
        if current and not dialog.editor:
            pointer.insert(0, MARKER)
        if sheet.reviewing:
            return pointer
        question, tone = sheet.question, "accent" if current else "muted"
        mark = (tone, (glyphs.chat if isinstance(row, ChatRow) else glyphs.pen) + " ", None)
        if not question.options:
            return [*pointer, mark]
        boxes = glyphs.checkbox if question.multi else glyphs.radio
        ticked = ("chosen", boxes[1] + " ", None)
        if isinstance(row, OptionRow):
            keys = (
                dialog.keymap.keys(PICKS[row.index])
                if row.index < 9 and not dialog.editor_of(OptionRow)
                else ()
            )
            digit = next((key for key in keys if len(key) == 1 and key.isascii()), " ")
            if row.option(sheet).disabled:
                return [*pointer, ("muted", "  " + "-".center(len(boxes[0])) + " ", None)]
            return [
                *pointer,
                ("muted", digit + " ", None),
                ticked if row.selected(sheet) else (tone, boxes[0] + " ", None),
            ]
        if isinstance(row, EntryRow) or (
            isinstance(row, OtherRow) and sheet.reply.entries and not question.multi
        ):
            return [*pointer, ("", "  ", None), ticked, mark]
        margin = " " * (2 + len(boxes[0]) // 2)
        return [*pointer, ("", margin, None), mark, ("", " " * (len(boxes[0]) // 2), None)]

    def _text(self, row: Row, cells: int, style: str) -> Iterator[Line]:
        sheet = self._sheet
        match row:
            case OptionRow():
                yield from self._label(row, cells, style)
                if description := row.option(sheet).description:
                    yield from self._canvas.markdown(description, cells, "muted")
            case OtherRow():
                yield from self._other(cells, style)
            case ChatRow() if sheet.message.strip() and not self._dialog.editor_of(ExplainRow):
                yield from wrap_text(row.label(sheet), cells, style)
                yield from wrap_text(f"draft: {sheet.message[:400].strip()}", cells, "muted")
            case AnswerRow():
                yield from self._answer(row.index, cells, style)
            case SubmitRow():
                label = row.label(sheet)
                button = f"[ {label} ]" if len(label) + 4 <= cells else label
                yield from wrap_text(button, cells, "current reverse" if style else "bold")
            case _:
                yield from wrap_text(
                    row.label(sheet), cells, "muted" if isinstance(row, NoMatchRow) else style
                )

    def _label(self, row: OptionRow, cells: int, style: str) -> Iterator[Line]:
        sheet, search = self._sheet, self._dialog.editor_of(OptionRow)
        option = row.option(sheet)
        style = "muted" if option.disabled else style
        spans: Line = [(style, option.label, None)]
        if search and search.text:
            spans = _with_matches(option.label, search.text, style)
        # Green beside a checkbox reads as ticked.
        tone = "muted" if sheet.question.multi and not row.selected(sheet) else "chosen"
        spans.append((tone, wording.recommendation(sheet.question, row.index), None))
        return wrap([*spans, ("muted italic", wording.unavailable(option), None)], cells)

    def _other(self, cells: int, style: str) -> Iterator[Line]:
        question, reply = self._sheet.question, self._sheet.reply
        row = EntryRow() if reply.entries and not question.multi else OtherRow()
        yield from wrap_text(row.label(self._sheet), cells, style)
        if draft := self._sheet.unconfirmed(self._sheet.tab):
            yield from wrap_text(f"draft: {wording.shown(question, draft)}", cells, "muted")

    def _answer(self, index: int, cells: int, style: str) -> Iterator[Line]:
        sheet = self._sheet
        question, reply = sheet.questions[index], sheet.replies[index]
        if len(question.question) > 200:
            yield from wrap_text(one_line(question.question[:200]) + self._glyphs.ellipsis, cells, style)
        else:
            yield from (restyle(line, style) for line in self._canvas.markdown(question.question, cells))
        arrow = f"{self._glyphs.answer} "
        hanging: Line = [("", " " * len(arrow), None)]
        cells -= len(arrow)
        tone = "chosen" if reply.count or question.multi else "warning"
        answer = wrap_text(wording.reviewed_answer(sheet, index), cells, tone)
        yield from indent(answer, [("muted", arrow, None)], hanging)
        for warning in wording.answer_warnings(sheet, index):
            yield from indent(wrap_text(warning, cells, "warning"), hanging)
        if reply.note.strip():
            yield from indent(wrap_text(f"note: {reply.note.strip()}", cells, "muted"), hanging)


def _with_matches(label: str, query: str, style: str) -> Line:
    """A span ends only between graphemes."""
    from asktui._ui.dialog.matches import marked

    spans: Line = []
    done = 0
    for start, end in marked(label, query):
        if not label.isascii():
            start, end = boundary_before(label, start + 1), boundary_after(label, boundary_before(label, end))
        start = max(start, done)
        spans += [(style, label[done:start], None), (f"{style} match".lstrip(), label[start:end], None)]
        done = max(end, done)
    return [*spans, (style, label[done:], None)]


def _marked(lines: list[Line], marker: Line, cells: int, target: ListRow | None) -> list[Line]:
    hanging: Line = [("", " " * line_width(marker), None)]
    return [fit(line, cells + 1, target) for line in indent(lines, marker, hanging)]


def field_lines(canvas: Canvas, kind: type[Row], placeholder: str, cells: int, height: int) -> list[Line]:
    """The open field, scrolled to keep its cursor in view."""
    editor = canvas.dialog.editor_of(kind)
    assert editor
    has_caret = editor is canvas.dialog.editor
    wrapping = editor.wrapped_at(max(1, cells - 1))  # The last cell is for the cursor.
    top = canvas.dialog.scrolling.offsets.get(FIELD, 0)
    if has_caret:
        canvas.seen.field = (wrapping, top)
    if not editor.text:
        hint = list(islice(wrap_text(placeholder, cells, "muted italic"), height))
        return [
            fit([CARET, *line] if at == 0 and has_caret else line, cells, FieldLine(0))
            for at, line in enumerate(hint)
        ]
    row, column = wrapping.place(editor.cursor)
    top = max(min(top, row), row - height + 1)
    while top > 0 and wrapping.span(top + height - 1) is None:
        top -= 1
    if has_caret:
        canvas.seen.field = (wrapping, top)
    lines: list[Line] = []
    for at in range(top, top + height):
        if (ends := wrapping.span(at)) is None:
            break
        text = safe(wrapping.text[ends[0] : ends[1]])
        cut = fitting(text, column) if at == row else len(text)
        caret = [CARET] if at == row and has_caret else []
        lines.append(fit([("", text[:cut], None), *caret, ("", text[cut:], None)], cells, FieldLine(at)))
    return canvas.with_arrows(FIELD, lines, top > 0, wrapping.span(top + height) is not None, cells)
