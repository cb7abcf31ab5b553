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
from asktui._model.request.request import OTHER_LABEL, wraps_one_value
from asktui._model.text import boundary_after, boundary_before, fitting, one_line, safe
from asktui._ui.dialog.targets import FIELD, FieldLine, ListRow, PreviewArea, RowArea
from asktui._ui.view.canvas import Canvas
from asktui._ui.view.lines import (
    CARET,
    MARKER,
    LazyLines,
    Line,
    Span,
    fit,
    indent,
    line_width,
    restyle,
    wrap,
    wrap_text,
)
from asktui.keybindings import PICKS
from asktui.preview import JUDGED, rigid_width

_WIDE = 56  # Narrower, a preview cannot spare the cells to line up under its label.


class Items:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._dialog = canvas.dialog
        self._sheet = canvas.sheet
        self._glyphs = canvas.glyphs

    def resting(self, at: int, cells: int, height: int, described: int) -> list[Line]:
        """A row without the cursor, with so many rows of its description. It stops one line past `height`."""
        row = self._canvas.rows[at]
        marker = self._marker(row, current=False)
        inner = cells - line_width(marker)
        text = list(islice(self._text(row, inner, ""), height + 1))
        if isinstance(row, OptionRow) and len(text) > 1:
            text = self._shortened(row, text, inner, height, described)
        lines = _marked(text, marker, cells, ListRow(at))
        if isinstance(row, AnswerRow) and described > 0:
            lines.append([])
        return lines

    def _shortened(
        self, row: OptionRow, text: list[Line], cells: int, height: int, described: int
    ) -> list[Line]:
        """The label and so many lines more. The last ends in a sign of what is left out, such as `… +2`."""
        label = list(islice(self._label(row, cells, ""), height + 1))
        kept = text[: len(label) + described]
        if len(kept) == len(text):
            return text
        sign = f" {self._glyphs.ellipsis}"
        if len(text) <= height:  # Or else it was not read to its end.
            sign += f" +{len(text) - len(kept)}"
        room = cells - len(sign)
        if described or line_width(kept[-1]) <= room:  # A label is never cut for it.
            beside_sign = next(wrap(kept[-1], room))
            kept[-1] = [*beside_sign, ("muted", sign, None)]
        return kept

    def cursored(self, cells: int, room: int, own_rows: int | None, *, spaced: bool) -> list[Line]:
        """At most `room` lines.

        With `own_rows`, its preview goes under those. In too few, they scroll as one.
        """
        row = self._canvas.rows[self._dialog.cursor]
        target = ListRow(self._dialog.cursor)
        marker = self._marker(row, current=True)
        inner = cells - line_width(marker)
        if self._dialog.editor_of(OtherRow):
            field = field_lines(self._canvas, OtherRow, self._placeholder(), inner, room)
            return _marked(field, marker, cells, None)
        text = self._text(row, inner, "current")
        preview = row.option(self._sheet).preview if isinstance(row, OptionRow) else None
        if preview and own_rows is not None:
            if own_rows > 0 and room - own_rows > 1:
                own = _marked(self._own_lines(row, text, inner, own_rows), marker, cells, target)
                return own + self._preview_lines(row, preview, cells, inner, room - len(own))
            text = chain(text, indent(self._canvas.markdown(preview, inner - 2), [self._bar()]))
        lines = _marked(self._own_lines(row, text, inner, room), marker, cells, target)
        if isinstance(row, AnswerRow) and spaced and len(lines) < room:
            lines.append([])
        return lines

    def _placeholder(self) -> str:
        question = self._sheet.question
        if question.default:
            return wording.shown(question, question.default)
        if question.placeholder:
            return question.placeholder
        if question.options and self._sheet.other_option is None:
            return OTHER_LABEL
        return "Type your answer"

    def _own_lines(self, row: Row, text: Iterator[Line], cells: int, room: int) -> list[Line]:
        """A row too tall for its room scrolls under its first line, which says what Enter would pick."""
        pinned = list(islice(text, 1)) if room > 1 else []
        area = RowArea(self._sheet.tab, row)
        return pinned + self._canvas.window(area, LazyLines(text), cells, room - len(pinned), sign=False)

    def _preview_lines(self, row: Row, preview: str, cells: int, label_cells: int, height: int) -> list[Line]:
        """Beside a bar, which lines up with the label if the preview can spare the cells."""
        lines_up = cells >= _WIDE and rigid_width(preview[:JUDGED]) <= label_cells - 2
        margin = cells - label_cells if lines_up else 2
        lead: Line = [("", " " * margin, None), self._bar()]
        across = cells - margin - 2
        area = PreviewArea(self._sheet.tab, row)
        shown = self._canvas.window(area, self._canvas.markdown(preview, across), across, height)
        return [fit(line, cells + 1, area) for line in indent(shown, lead)]

    def _bar(self) -> Span:
        return ("border", self._glyphs.side + " ", None)

    def _marker(self, row: Row, *, current: bool) -> Line:
        """All that stands before a row's text, such as `❯ 1 ○ `."""
        if isinstance(row, NoMatchRow):
            return [("", "  ", None)]
        pointer = self.pointer(current)
        if self._sheet.reviewing:
            return pointer
        question = self._sheet.question
        tone = "accent" if current else "muted"
        glyph = self._glyphs.chat if isinstance(row, ChatRow) else self._glyphs.pen
        mark = (tone, glyph + " ", None)
        if not question.options:
            return [*pointer, mark]
        empty_box, ticked_box = self._glyphs.checkbox if question.multi else self._glyphs.radio
        ticked = ("chosen", ticked_box + " ", None)
        if isinstance(row, OptionRow):
            if row.option(self._sheet).disabled:
                return [*pointer, ("muted", "  " + "-".center(len(empty_box)) + " ", None)]
            box = ticked if row.selected(self._sheet) else (tone, empty_box + " ", None)
            return [*pointer, ("muted", self._pick_key(row) + " ", None), box]
        holds_answer = isinstance(row, OtherRow) and self._sheet.reply.entries and not question.multi
        if isinstance(row, EntryRow) or holds_answer:
            return [*pointer, ("", "  ", None), ticked, mark]
        padding = " " * (len(empty_box) // 2)  # The mark stands under the middle of the boxes.
        return [*pointer, ("", "  " + padding, None), mark, ("", padding, None)]

    def pointer(self, current: bool) -> Line:
        if not current:
            return [("", "  ", None)]
        pointer = ("current", self._glyphs.pointer + " ", None)
        if self._dialog.editor:
            return [pointer]  # The field has the terminal's cursor.
        return [MARKER, pointer]

    def _pick_key(self, row: OptionRow) -> str:
        """The one character that picks the option, or a space. In the filter, it would be typed."""
        if row.index >= len(PICKS) or self._dialog.editor_of(OptionRow):
            return " "
        for key in self._dialog.keymap.keys(PICKS[row.index]):
            if len(key) == 1 and key.isascii():
                return key
        return " "

    def _text(self, row: Row, cells: int, style: str) -> Iterator[Line]:
        """`style` is empty for a row without the cursor."""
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
            case NoMatchRow():
                yield from wrap_text(row.label(sheet), cells, "muted")
            case _:
                yield from wrap_text(row.label(sheet), cells, style)

    def _label(self, row: OptionRow, cells: int, style: str) -> Iterator[Line]:
        sheet = self._sheet
        option = row.option(sheet)
        if option.disabled:
            style = "muted"
        spans: Line = [(style, option.label, None)]
        search = self._dialog.editor_of(OptionRow)
        if search and search.text:
            spans = _with_matches(option.label, search.text, style)
        # Green beside a checkbox reads as ticked.
        tone = "muted" if sheet.question.multi and not row.selected(sheet) else "chosen"
        spans.append((tone, wording.recommendation(sheet, row.index), None))
        spans.append(("muted italic", wording.unavailable(option), None))
        return wrap(spans, cells)

    def _other(self, cells: int, style: str) -> Iterator[Line]:
        sheet = self._sheet
        row = EntryRow() if sheet.reply.entries and not sheet.question.multi else OtherRow()
        yield from wrap_text(row.label(sheet), cells, style)
        if draft := sheet.unconfirmed(sheet.tab):
            yield from wrap_text(f"draft: {wording.shown(sheet.question, draft)}", cells, "muted")

    def _answer(self, index: int, cells: int, style: str) -> Iterator[Line]:
        sheet = self._sheet
        question = sheet.questions[index]
        reply = sheet.replies[index]
        asked = wording.ANSWER if wraps_one_value(sheet.request) else question.question
        if len(asked) > 200:
            yield from wrap_text(one_line(asked[:200]) + self._glyphs.ellipsis, cells, style)
        else:
            yield from (restyle(line, style) for line in self._canvas.markdown(asked, cells))
        arrow = f"{self._glyphs.answer} "
        hanging: Line = [("", " " * len(arrow), None)]
        cells -= len(arrow)
        tone = "warning" if sheet.is_left_out(index) else "chosen"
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
            start = boundary_before(label, start + 1)
            end = boundary_after(label, boundary_before(label, end))
        start = max(start, done)
        spans.append((style, label[done:start], None))
        spans.append((f"{style} match".lstrip(), label[start:end], None))
        done = max(end, done)
    return [*spans, (style, label[done:], None)]


def _marked(lines: list[Line], marker: Line, cells: int, target: ListRow | None) -> list[Line]:
    """The lines are a cell wider than `cells`, which is where a window's arrows stand."""
    hanging: Line = [("", " " * line_width(marker), None)]
    return [fit(line, cells + 1, target) for line in indent(lines, marker, hanging)]


def field_lines(canvas: Canvas, kind: type[Row], placeholder: str, cells: int, height: int) -> list[Line]:
    """The open field, scrolled to keep its cursor in view."""
    editor = canvas.dialog.editor_of(kind)
    assert editor
    has_caret = editor is canvas.dialog.editor
    wrapping = editor.wrapped_at(max(1, cells - 1))  # The last cell is for the cursor.
    top = canvas.dialog.scrolling.offsets.get(FIELD, 0)
    if not editor.text:
        if has_caret:
            canvas.seen.field = (wrapping, top)
        return _placeholder_lines(placeholder, cells, height, has_caret)

    cursor_row, cursor_column = wrapping.place(editor.cursor)
    top = min(top, cursor_row)
    top = max(top, cursor_row - height + 1)
    while top > 0 and wrapping.span(top + height - 1) is None:
        top -= 1  # No row stays empty at the bottom while text is hidden above.
    if has_caret:
        canvas.seen.field = (wrapping, top)
    lines: list[Line] = []
    for at in range(top, top + height):
        ends = wrapping.span(at)
        if ends is None:
            break
        text = safe(wrapping.text[ends[0] : ends[1]])
        start, end = ends
        line = _with_pictures(wrapping.text, start, end)
        if has_caret and at == cursor_row:
            split = start + fitting(text, cursor_column)
            line = [
                *_with_pictures(wrapping.text, start, split),
                CARET,
                *_with_pictures(wrapping.text, split, end),
            ]
        lines.append(fit(line, cells, FieldLine(at)))
    more_below = wrapping.span(top + height) is not None
    return canvas.with_arrows(FIELD, lines, top > 0, more_below, cells)


def _with_pictures(text: str, start: int, end: int) -> Line:
    """A part of a field's text, in which each picture's mark stands out."""
    from asktui._model.picture_marks import marks_in

    line: Line = []
    for mark in marks_in(text, start, end):
        line.append(("", safe(text[start : mark.start()]), None))
        line.append(("accent reverse", text[max(start, mark.start()) : min(end, mark.end())], None))
        start = mark.end()
    return [*line, ("", safe(text[start:end]), None)]


def _placeholder_lines(placeholder: str, cells: int, height: int, has_caret: bool) -> list[Line]:
    lines = list(islice(wrap_text(placeholder, cells, "muted italic"), height))
    if lines and has_caret:
        lines[0] = [CARET, *lines[0]]
    return [fit(line, cells, FieldLine(0)) for line in lines]
