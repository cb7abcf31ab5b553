"""A form as one page: every field with its value, and the current one open.

    ✓ Seats   11
    │ Room
    │ Required.
    │ ❯ 1 ○ Attic
    │   2 ○ Cellar
      Coffee  No

      [ Submit ]   » Decline

It is only another look for the tabs. A field is a tab, and the cursor on Submit is the last one.
"""

from itertools import islice

from asktui._model.answers import wording
from asktui._model.answers.rows import ChatRow, OptionRow, SubmitRow
from asktui._model.request.request import recommended_of, wraps_one_value
from asktui._model.text import clip, one_line, safe, width
from asktui._ui.dialog.targets import HeadArea, ListRow, Tab
from asktui._ui.view.canvas import Canvas
from asktui._ui.view.head import Head
from asktui._ui.view.items import Items
from asktui._ui.view.lines import LazyLines, Line, fit, indent, line_width, plain, wrap_text
from asktui._ui.view.option_list import Options

_MARGIN = 2  # For a field's mark, or the bar of the open one.
_GAP = 2  # Between a name and its value.
_SHOWN = 400  # Characters of a name or a value. Opening its field shows the rest.
_VALUE_CELLS = 28  # Names leave a value so many, or half of a narrow page.
_VALUE_ROWS = 3
_ERROR_ROWS = 3
_QUESTION_ROWS = 3  # The open field is sure of so many, and its list of so many more:
_LIST_ROWS = 4
_FEWEST_ROWS = 6  # For the fields and the buttons.
_MESSAGE_AREA = HeadArea(0, is_context=True)  # It keeps its place from field to field.


class FormPage:
    def __init__(self, canvas: Canvas, cells: int) -> None:
        self._canvas = canvas
        self._dialog = canvas.dialog
        self._sheet = canvas.sheet
        self._glyphs = canvas.glyphs
        self._cells = cells
        self._inner = cells - _MARGIN
        self._count = len(self._sheet.questions)
        self._head = Head(canvas)
        self._names = [self._name(index) for index in range(self._count)]
        self._longest_name = max(map(width, self._names))
        self._name_cells = min(self._longest_name, max(self._inner // 2, self._inner - _VALUE_CELLS))

        # On the last tab, the cursor goes through the answers and then to Submit.
        self._open = self._dialog.cursor if self._sheet.reviewing else self._sheet.tab
        self._has_chat = False
        if not self._sheet.reviewing and not self._dialog.editor_of(OptionRow):
            self._has_chat = bool(ChatRow.count(self._sheet))
        self._errors, self.notices = self._sorted_notices()

    def _sorted_notices(self) -> tuple[list[str], list[str]]:
        """What the last key did wrong stands at its field. What the dialog opened with is about all of it."""
        dialog = self._dialog
        if self._sheet.reviewing:
            return [], list(dialog.notices)
        errors = [notice for notice in dialog.notices if notice not in dialog.warnings]
        others = [notice for notice in dialog.notices if notice not in errors]
        if not errors and self._sheet.reply.refusal:
            errors = [self._sheet.reply.refusal]
        return errors, others

    @property
    def usual_rows(self) -> int:
        """What the fields need with any one of them open, so that the footer need not move."""
        longest_list = max(len(question.options) for question in self._sheet.questions)
        beside_list = 6  # A question, its terms, an error, two gaps and the buttons.
        return self._count + max(longest_list, 1) + beside_list

    def head_lines(self, spare: int) -> list[Line]:
        """Who asks, and the message. A long one gets a third of the rows, or all that the fields leave.

        Someone who scrolls it gets most of the page for it, until they move on.
        """
        lines = [*self._head.origin(self._cells), *self._head.about_review(self._cells)][: spare // 3]
        spare -= len(lines)
        height = max(spare // 3, spare - self.usual_rows)
        opened_height = max(height, spare - _FEWEST_ROWS)
        if self._dialog.scrolling.head_open:
            height = opened_height
        message = self._canvas.window(_MESSAGE_AREA, self._head.message(self._cells), self._cells, height)
        overflows = self._canvas.seen.overflows
        if _MESSAGE_AREA in overflows and opened_height > height:
            overflows[_MESSAGE_AREA] = overflows[_MESSAGE_AREA].replace(can_grow=True)
        return lines + [fit(line, self._cells + 1, _MESSAGE_AREA) for line in message]

    def lines(self, height: int) -> list[Line]:
        """The buttons take their rows first, and then the open field. The others share what is left."""
        ending = [*self._before_sending(height // 3), *self._buttons()]
        room = height - len(ending)
        before = range(min(self._open, self._count))
        after = range(self._open + 1, self._count)
        opened = self._opened(room, others=len(before) + len(after))
        room -= len(opened)

        above, below = self._closed(before, after, room)
        room -= len(above) + len(below)
        gap: list[Line] = [[]]
        if ending and room > 0:
            ending = gap + ending
            room -= 1
        if opened and room >= 2 and not self._sheet.reviewing:
            above = above and above + gap
            below = below and gap + below
        return [*above, *opened, *below, *ending]

    def _opened(self, room: int, others: int) -> list[Line]:
        """It leaves a row for each other field, unless that would cramp it. Two are then left, for signs."""
        most = max(1, room - min(others, 2))
        wanted = min(most, max(room - others, room // 2))
        if not self._sheet.reviewing:
            return self._field(wanted, most)
        self._canvas.seen.rows_in_view = max(1, room - 1)
        if self._open == self._count:
            return []
        return Items(self._canvas).cursored(self._cells, wanted, None, spaced=False)

    def _field(self, wanted: int, most: int) -> list[Line]:
        """The question, its options or its text, and what is wrong, beside a bar."""
        cells = self._inner
        listed_rows = len(self._canvas.rows) - 1 if self._has_chat else 0
        options = Options(self._canvas, cells, inline_previews=False, first=listed_rows)
        list_rows = options.needs(most, 0).labels
        asked = self._head.field_question(cells)
        fixed = self._head.secrets_fate(cells)
        errors = LazyLines(line for error in self._errors for line in wrap_text(error, cells, "warning"))
        error_lines = errors.take(0, max(1, min(_ERROR_ROWS, most - len(fixed) - 2)))

        least = asked.count_up_to(_QUESTION_ROWS) + min(list_rows, _LIST_ROWS)
        beside = len(fixed) + len(error_lines)
        room = min(most - beside, max(wanted - beside, least))
        question_rows = asked.count_up_to(max(1, room - min(list_rows, max(_LIST_ROWS, room // 2))))
        area = HeadArea(self._sheet.tab, is_context=False)
        question = [
            fit(line, cells + 1, area) for line in self._canvas.window(area, asked, cells, question_rows)
        ]
        listed = options.lines(max(1, room - len(question)), airy=False)

        bar: Line = [("warning" if error_lines else "accent", self._glyphs.side + " ", None)]
        return list(indent([*question, *fixed, *listed, *error_lines], bar))

    def _closed(self, before: range, after: range, room: int) -> tuple[list[Line], list[Line]]:
        """The fields above the open one and below it: in full, or a row each, or else only the nearest."""
        if len(before) + len(after) <= room:
            above = [line for index in before for line in self._in_full(index)]
            below = [line for index in after for line in self._in_full(index)]
            if len(above) + len(below) <= room:
                return above, below
        rows_above = min(len(before), max(room - len(after), (room + 1) // 2))
        up, down, _ = tuple(self._glyphs.arrows)
        above = self._nearest(before[::-1], rows_above, up)
        return above[::-1], self._nearest(after, room - rows_above, down)

    def _nearest(self, indexes: range, rows: int, arrow: str) -> list[Line]:
        if len(indexes) <= rows:
            return [self._in_a_row(index) for index in indexes]
        if rows < 1:
            return []
        hidden = indexes[rows - 1 :]
        sign: Line = [("muted", f"{arrow} {len(hidden)} more", Tab(hidden[0]))]
        return [*map(self._in_a_row, indexes[: rows - 1]), sign]

    def _in_a_row(self, index: int) -> Line:
        """A value shares its cells with the last of its warnings."""
        ellipsis = self._glyphs.ellipsis
        name = clip(self._names[index], self._name_cells, ellipsis)
        line = [*self._mark(index), *fit([("", name, None)], self._name_cells + _GAP)]
        told = [self._value(index), *(("warning", warning) for warning in self._warnings(index)[-1:])]
        told = [(style, text) for style, text in told if text]
        for style, text in told:
            cells = (self._inner - self._name_cells) // len(told) - _GAP
            line.append((style, clip(safe(one_line(text)), cells, ellipsis) + " " * _GAP, None))
        return fit(line, self._cells, Tab(index))

    def _in_full(self, index: int) -> list[Line]:
        """Where any name is too long for their column, each has its value under it."""
        name = self._names[index]
        if self._longest_name <= self._name_cells:
            lines = []
            lead = fit([("", name, None)], self._name_cells + _GAP)
        else:
            lines = self._cut(name, self._inner, "", 2)
            lead = [("muted", f"{self._glyphs.answer} ", None)]
        cells = self._inner - line_width(lead)

        style, value = self._value(index)
        told = self._cut(value, cells, style, _VALUE_ROWS) if value else []
        for warning in self._warnings(index):
            told += self._cut(warning, cells, "warning", _VALUE_ROWS)
        if note := self._sheet.replies[index].note.strip():
            told += self._cut(f"note: {note[:_SHOWN]}", cells, "muted", _VALUE_ROWS)
        if told or not lines:
            lines += indent(told or [[]], lead, fit([], line_width(lead)))
        marked = indent(lines, self._mark(index), fit([], _MARGIN))
        return [fit(line, self._cells, Tab(index)) for line in marked]

    def _cut(self, text: str, cells: int, style: str, rows: int) -> list[Line]:
        lines = list(islice(wrap_text(text, cells, style), rows + 1))
        if len(lines) <= rows:
            return lines
        ellipsis = self._glyphs.ellipsis
        last = clip(plain(lines[rows - 1]) + ellipsis, cells, ellipsis)
        return [*lines[: rows - 1], [(style, last, None)]]

    def _name(self, index: int) -> str:
        question = self._sheet.questions[index]
        if wraps_one_value(self._sheet.request):
            return wording.ANSWER
        if question.header:
            return safe(question.header[:_SHOWN])
        rows = self._canvas.markdown(one_line(question.question[:_SHOWN]), _SHOWN)
        return " ".join(plain(row).strip() for row in rows)

    def _mark(self, index: int) -> Line:
        if self._sheet.is_done(index):
            return [("chosen", self._glyphs.check + " ", None)]
        if self._sheet.is_touched(index):
            return [("muted", self._glyphs.pen + " ", None)]
        return fit([], _MARGIN)

    def _value(self, index: int) -> tuple[str, str]:
        """Its style and its words. Only what Submit would send looks like an answer."""
        sheet = self._sheet
        question = sheet.questions[index]
        reply = sheet.replies[index]
        if given := wording.selection(sheet, index, _SHOWN):
            value = ", ".join(item[: _SHOWN + 1] for item in given)
            return "chosen", clip(value, _SHOWN, self._glyphs.ellipsis)
        if self._warnings(index):
            return "", ""
        if index < sheet.tab or reply.settled:
            return "muted", wording.reviewed_answer(sheet, index)
        suggested = [question.options[at].label for at in recommended_of(question)]
        if question.default:
            suggested = [wording.shown(question, question.default)]
        if suggested:
            return "muted italic", f"suggested: {suggested[0][:_SHOWN]}"
        if question.required:
            return "muted italic", "required"
        return "muted italic", "optional" if sheet.is_form else ""

    def _warnings(self, index: int) -> list[str]:
        """A field that the person has yet to come to is not at fault."""
        sheet = self._sheet
        if index > sheet.tab and not sheet.is_touched(index):
            return []
        return [warning[:_SHOWN] for warning in wording.answer_warnings(sheet, index)]

    def _before_sending(self, most: int) -> list[Line]:
        if not self._sheet.reviewing:
            return []
        lines: list[Line] = [[("title", wording.REVIEW_TITLE, None)]]
        for warning in wording.review_warnings(self._sheet):
            lines += wrap_text(warning, self._inner, "warning")
        return list(indent(lines[:most], fit([], _MARGIN)))

    def _buttons(self) -> list[Line]:
        sheet = self._sheet
        line: Line = []
        if sheet.reviewing:
            line += self._button(f"[ {SubmitRow().label(sheet)} ]", self._count, "bold")
        elif sheet.has_review:
            line += [*fit([], _MARGIN), ("muted", "[ Submit ]", Tab(self._count)), ("", " ", None)]
        if self._has_chat:
            label = f"{self._glyphs.chat} {ChatRow().label(sheet)}"
            if draft := one_line(sheet.message[:_SHOWN]):
                label += f": {safe(draft)}"
            label = clip(label, self._inner - line_width(line), self._glyphs.ellipsis)
            line += self._button(label, len(self._canvas.rows) - 1, "muted")
        return [line] if line else []

    def _button(self, label: str, at: int, style: str) -> Line:
        """`at` is its row in the current tab's list."""
        is_current = at == self._dialog.cursor
        if is_current:
            style = "current reverse" if self._sheet.reviewing else "current"
        return [*Items(self._canvas).pointer(is_current), (style, label, ListRow(at))]
