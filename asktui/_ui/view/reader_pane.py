"""The reader's screen: its title, the page, the outline beside it where there is room, and the footer."""

from __future__ import annotations

from asktui._model.answers.rows import SearchRow
from asktui._model.documents.display import ChangeDisplay
from asktui._model.documents.shelf import DOCUMENT
from asktui._model.text import clip, safe, width
from asktui._ui.dialog.outline import entries_of, index_at
from asktui._ui.dialog.reading import Page, Reading
from asktui._ui.view.canvas import Canvas
from asktui._ui.view.footer import footer_lines, notice_lines, typing_lines
from asktui._ui.view.frame import FILLED_UP_TO, Border, Frame, Pane
from asktui._ui.view.head import Head
from asktui._ui.view.items import field_lines
from asktui._ui.view.lines import Line
from asktui._ui.view.outline_list import clipped_path, outline_lines
from asktui._ui.view.reader_page import ReaderPage
from asktui._ui.view.visible import with_hidden_shown

_BORDER_CELLS = 4
_DIVIDER_FROM = 18  # Rows.
_SIDEBAR_COLUMNS = (28, 44)
# The columns that the text keeps before the outline gets any, and those that old beside new would like.
_ENOUGH = 110
_ENOUGH_FOR_TWO = 150
_ROOM_FOR_TWO = 120


def reader_frame(canvas: Canvas, reading: Reading, size: tuple[int, int], now: float) -> Frame:
    columns, rows = size
    border = Border(canvas.glyphs)
    _choose_sides(canvas, reading, columns)
    sidebar_columns = _sidebar_columns(reading, columns)
    text_columns = columns - sidebar_columns
    cells = text_columns - _BORDER_CELLS

    below = border.around(_foot(canvas, reading, size, now), columns)
    if rows >= _DIVIDER_FROM:
        below.insert(0, border.divider(columns, sidebar_columns, canvas.glyphs.joints[1]))
    below.append(_bottom(canvas, reading, columns))
    height = rows - 1 - len(below)

    if outline := reading.outline:
        lines = outline_lines(canvas, outline.matches, outline.cursor, cells, height)
        canvas.seen.page = Page(reading.top, None, reading.cursor, reading.skip, height)
    else:
        lines = ReaderPage(canvas, reading, cells, height).lines()
    assert canvas.seen.page
    sidebar: list[Line] = []
    if sidebar_columns:
        entries = entries_of(reading.text)
        current = index_at(entries, canvas.seen.page.cursor)
        sidebar = outline_lines(canvas, entries, current, sidebar_columns - 3, height, is_brief=True)
    if rows > FILLED_UP_TO and not isinstance(
        reading.display, ChangeDisplay
    ):  # A fold would move the footer.
        height = max(len(lines), len(sidebar), 1)

    head = Pane(0, 0, columns, [_title(canvas, reading, canvas.seen.page, columns, now)])
    text = Pane(sidebar_columns, 1, text_columns, border.around(lines, text_columns, height))
    foot = Pane(0, 1 + height, columns, below)
    if not sidebar_columns:
        return Frame(head, text, Pane(), foot, canvas.seen)
    beside = Pane(0, 1, sidebar_columns, border.around(sidebar, sidebar_columns, height, closed=False))
    return Frame(head, beside, text, foot, canvas.seen)


def _choose_sides(canvas: Canvas, reading: Reading, columns: int) -> None:
    if isinstance(reading.display, ChangeDisplay):
        wanted = canvas.dialog.side_by_side
        reading.display.split(wanted == "always" or (wanted == "with room" and columns >= _ROOM_FOR_TWO))
        reading.cursor = reading.display.nearest(reading.cursor)


def _sidebar_columns(reading: Reading, columns: int) -> int:
    least, most = _SIDEBAR_COLUMNS
    is_split = isinstance(reading.display, ChangeDisplay) and reading.display.is_split
    spare = columns - (_ENOUGH_FOR_TWO if is_split else _ENOUGH)
    if spare < least or reading.outline or len(entries_of(reading.text)) < 2:
        return 0
    return min(spare, most)


def _foot(canvas: Canvas, reading: Reading, size: tuple[int, int], now: float) -> list[Line]:
    columns, rows = size
    cells = columns - _BORDER_CELLS
    dialog = canvas.dialog
    lines = notice_lines(dialog.notices, canvas.glyphs.ellipsis, cells, min(4, rows // 6))
    if dialog.editor_of(SearchRow):
        placeholder = "Type to filter" if reading.outline else "Search"
        field, *_ = field_lines(canvas, SearchRow, placeholder, cells - 2, 1)
        lines.append([("current", "/ ", None), *field])
    lines += typing_lines(canvas, cells, max(1, min(4, rows // 6)))
    hint_rows = 2 if rows >= 12 else 1
    return lines + footer_lines(dialog.hints(cells, now), cells, hint_rows)[:hint_rows]


def _title(canvas: Canvas, reading: Reading, page: Page, columns: int, now: float) -> Line:
    glyphs = canvas.glyphs
    if isinstance(reading.display, ChangeDisplay):
        name, aside = _file_and_turn(reading, reading.display, page)
    else:
        name = reading.text.name
        aside = ""
        if page.beyond:
            aside = f"{glyphs.arrows[1]} {reading.text.line_count - page.beyond[0]:,} more"
        elif page.top > (0, 0):
            aside = "end"

    style = "muted"
    countdown, countdown_style = Head(canvas).countdown(columns // 2, now)
    if countdown and not canvas.dialog.countdown.paused(now):
        aside = countdown
        style = countdown_style
    name = safe(with_hidden_shown(name[-300:]).replace("\n", " "))
    name = clipped_path(name, max(8, columns - 10 - width(aside)), glyphs.ellipsis)
    return Border(glyphs).captioned(glyphs.top, columns, name, aside, style)


def _file_and_turn(reading: Reading, display: ChangeDisplay, page: Page) -> tuple[str, str]:
    change = display.text
    entries = entries_of(change)
    if reading.outline:
        return "Files", f"{len(reading.outline.matches):,} of {len(entries):,}"
    index = index_at(entries, page.cursor)
    if not entries or change.part_at(page.cursor) is not entries[index].file:
        return change.subject, ""
    return entries[index].name, f"file {index + 1:,} of {len(entries):,}"


def _bottom(canvas: Canvas, reading: Reading, columns: int) -> Line:
    """Who asks, and what the title has no room for: the round, and the subject and size of a change."""
    glyphs = canvas.glyphs
    this_round = canvas.sheet.remarks.round
    caption = canvas.dialog.origin
    told = []
    if this_round and reading.notes.is_comparison:
        caption = f"What changed since round {this_round.number - 1}"
    elif this_round and reading.key == DOCUMENT:
        if this_round.number > 1:
            told.append(f"round {this_round.number}")
        if isinstance(reading.display, ChangeDisplay):
            change = reading.display.text
            told += [clip(safe(change.subject), columns // 3, glyphs.ellipsis), change.size_in_words]
    room = columns - 10 - width(safe(caption))
    dot = f" {glyphs.dot} "
    while told and width(dot.join(told)) > room:
        told.pop()
    return Border(glyphs).captioned(glyphs.bottom, columns, caption, dot.join(told), "muted")
