"""Where each pane goes, and the prompt_toolkit containers that follow it. Private to asktui.

╭─ head ──────────────╮
├─────────┬───────────┤
│ options │ preview   │
├─────────┴───────────┤
╰─ foot ──────────────╯
"""

from __future__ import annotations

from collections.abc import Callable

from asktui._model.answers.rows import OptionRow
from asktui._model.answers.sheet import Sheet
from asktui._model.answers.wording import RECOMMENDED
from asktui._model.text import width
from asktui._ui.dialog.dialog import Dialog
from asktui._ui.dialog.targets import HELP, LIST, PreviewArea
from asktui._ui.view.canvas import Canvas, Look
from asktui._ui.view.footer import footer_lines, notice_lines, typing_lines
from asktui._ui.view.frame import FILLED_UP_TO, Border, Frame, Pane
from asktui._ui.view.head import Head, Trim
from asktui._ui.view.lines import Line, fit, wrap_text
from asktui._ui.view.option_list import Options
from asktui.preview import JUDGED, rigid_width, rough_height

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from prompt_toolkit.layout import Layout

__all__: list[str] = []

MIN_COLUMNS = 30
MIN_ROWS = 8
_TALLEST_PANE = 60
_BORDER_ROWS = 2  # The top and the bottom.
_BORDER_CELLS = 4  # On each side, a stroke and a space.
_SPLIT_FROM = 82  # Columns.
_WIDEST = 120  # Only a preview that needs more makes the dialog wider.
_NARROWEST_LIST = 30
_WIDEST_LIST = 60
_ONE_PAGE_FROM = 12  # Rows. In fewer, a form has tabs, which need only one.
_JUDGED_OPTIONS = 12  # So many tell how much room the list and its previews would like.


def lay_out(dialog: Dialog, look: Look, size: tuple[int, int], now: float) -> Frame:
    canvas = Canvas(dialog, look)
    if not is_legible(size):
        return _too_small_frame(canvas, size)
    look.previews.budget.refill()
    if dialog.reading and not _is_covered(dialog):
        from asktui._ui.view.reader_pane import reader_frame

        frame = reader_frame(canvas, dialog.reading, size, now)
    else:
        frame = _dialog_frame(canvas, size, now)
    return _with_files(frame, canvas, size).filling(size)


def _with_files(frame: Frame, canvas: Canvas, size: tuple[int, int]) -> Frame:
    listed = canvas.dialog.shown_files
    if listed is None:
        return frame
    from asktui._ui.view.file_popup import with_file_list

    _, rows = size
    return with_file_list(frame, listed, canvas, rows)


def is_legible(size: tuple[int, int]) -> bool:
    columns, rows = size
    return columns >= MIN_COLUMNS and rows >= MIN_ROWS


def rows_wanted(dialog: Dialog, look: Look, columns: int, now: float) -> int:
    """With a row to spare, for a note or the stray line."""
    size = (max(columns, MIN_COLUMNS), _TALLEST_PANE)
    canvas = Canvas(dialog, look)
    foot = _with_files(_dialog_frame(canvas, size, now), canvas, size).foot
    return foot.y + len(foot.lines) + 1


def prepare_previews(dialog: Dialog, look: Look, frame: Frame) -> None:
    """Lay out the previews next to the cursor's, so that the next key finds them ready."""
    height = len(frame.preview.lines)
    if not height:
        return
    rows = dialog.rows
    for at in (dialog.cursor + 1, dialog.cursor - 1):
        row = rows[at] if 0 <= at < len(rows) else None
        if isinstance(row, OptionRow) and (preview := row.option(dialog.sheet).preview):
            look.previews.budget.refill()
            lines = look.previews.rows(preview, frame.seen.preview_cells)
            if lines.count_up_to(height + 1) > height:
                lines.total()  # For the sign under it.


def containers(frame: Callable[[], Frame], place: Callable[[Pane], None]) -> Layout:
    """Each window has its pane's size. A render hands the pane to `place`, in place of filling cells."""
    from prompt_toolkit.layout import Dimension, HSplit, Layout, VSplit, Window
    from prompt_toolkit.layout.screen import WritePosition

    class PaneWindow(Window):
        def __init__(self, name: str) -> None:
            self.pane: Callable[[], Pane] = lambda: getattr(frame(), name)
            super().__init__()

        def preferred_width(self, *_: Any) -> Dimension:
            return Dimension.exact(self.pane().cells)

        def preferred_height(self, *_: Any) -> Dimension:
            pane = self.pane()
            if not pane.cells:
                return Dimension(preferred=0)
            return Dimension.exact(len(pane.lines))

        def write_to_screen(self, _: Any, __: Any, at: WritePosition, *___: Any) -> None:
            place(Pane(at.xpos, at.ypos, at.width, self.pane().lines))

    body = VSplit([PaneWindow("options"), PaneWindow("preview")], padding=0)
    return Layout(HSplit([PaneWindow("head"), body, PaneWindow("foot")], padding=0))


def _too_small_frame(canvas: Canvas, size: tuple[int, int]) -> Frame:
    columns, rows = size
    message = f"Too small to ask. Enlarge to {MIN_COLUMNS}x{MIN_ROWS}, or cancel with ctrl+c."
    lines = list(wrap_text(message, columns, "warning"))[:rows]
    lines += [[]] * (rows - len(lines))
    pane = Pane(0, 0, columns, [fit(line, columns) for line in lines])
    return Frame(pane, Pane(), Pane(), Pane(), canvas.seen)


def _is_covered(dialog: Dialog) -> bool:
    """By the help or a message, which takes the place of the head, the options and the preview."""
    top = dialog.stack[-1]
    return top.shows_help or bool(top.message)


def _dialog_frame(canvas: Canvas, size: tuple[int, int], now: float) -> Frame:
    _, rows = size
    if canvas.sheet.is_one_page and rows >= _ONE_PAGE_FROM and not _is_covered(canvas.dialog):
        canvas.seen.has_all_tabs = True
        return _form_frame(canvas, size, now)
    return _question_frame(canvas, size, now)


def _form_frame(canvas: Canvas, size: tuple[int, int], now: float) -> Frame:
    from asktui._ui.view.form_page import FormPage

    screen_columns, rows = size
    columns = min(screen_columns, _WIDEST)
    cells = columns - _BORDER_CELLS
    border = Border(canvas.glyphs)
    page = FormPage(canvas, cells)
    trim = Trim(fits=True, roomy=True, airy=False, footer_rows=1 if rows < 18 else 2)

    typing = typing_lines(canvas, cells, min(4, rows // 6))
    hints = footer_lines(canvas.dialog.hints(cells, now), cells, trim.footer_rows)[:2]
    notices = notice_lines(page.notices, canvas.glyphs.ellipsis, cells, rows // 6)
    footer = [*notices, *typing, *hints]
    divider = [border.divider(columns, 0, "")] if rows >= 16 else []
    spare = rows - _BORDER_ROWS - len(footer) - len(divider)
    head_lines = page.head_lines(spare - len(divider))
    above = [Head(canvas).title(columns, trim, now), *border.around(head_lines, columns)]
    if head_lines:
        above += divider
    below = [*divider, *border.around(footer, columns), border.captioned(canvas.glyphs.bottom, columns, "")]

    body_rows = rows - len(above) - len(below)
    fields = page.lines(body_rows)[:body_rows]
    if rows > FILLED_UP_TO:
        body_rows = min(body_rows, max(len(fields), page.usual_rows))
    return Frame(
        Pane(0, 0, columns, above),
        Pane(0, len(above), columns, border.around(fields, columns, body_rows, LIST)),
        Pane(columns, len(above)),
        Pane(0, len(above) + body_rows, columns, below),
        canvas.seen,
    )


def _question_frame(canvas: Canvas, size: tuple[int, int], now: float) -> Frame:
    """The footer takes its rows first, then the head and the notices. Options and preview share the rest.

    Of 24 rows, the borders take 2, the dividers 2 and the hints 1, which leaves 19 spare. A head of 4 and
    a notice of 1 then leave the body 14.
    """
    dialog = canvas.dialog
    glyphs = canvas.glyphs
    covered = _is_covered(dialog)
    screen_columns, rows = size
    columns, list_columns = _widths(canvas.sheet, screen_columns)
    if covered:
        list_columns = columns
    preview_columns = columns - list_columns
    is_split = preview_columns > 0
    cells = columns - _BORDER_CELLS

    # What each part would like.
    if is_split:
        # The list has no right side of its own: that is the preview's left.
        options = Options(canvas, list_columns - _BORDER_CELLS + 1, inline_previews=False)
        preview_cells = preview_columns - _BORDER_CELLS
    else:
        options = Options(canvas, cells, inline_previews=canvas.sheet.has_previews)
        preview_cells = cells - 6  # It stands under its option's label.
    needs = options.needs(rows, _tallest_preview(canvas.sheet, preview_cells))
    hints = dialog.hints(cells, now)
    typing = typing_lines(canvas, cells, max(1, min(4, rows // 6)))
    filter_rows = 1 if dialog.editor_of(OptionRow) else 0
    fewest_hint_rows = len(footer_lines(hints, cells, 1))
    head = Head(canvas)
    trim = head.trim(cells, rows, needs, _BORDER_ROWS + filter_rows + len(typing) + fewest_hint_rows)

    # What each part gets.
    most_hint_rows = 3 if trim.roomy else 2
    footer = typing + footer_lines(hints, cells, trim.footer_rows)[:most_hint_rows]
    upper_divider, lower_divider = _dividers(canvas, trim, columns, list_columns)
    spare = rows - _BORDER_ROWS - len(upper_divider) - len(lower_divider) - len(footer)
    if covered:
        from asktui._ui.view.help_page import covering_lines

        head_lines = []
        notices = []
        body_rows = spare
        listed = covering_lines(canvas, cells, body_rows)
    else:
        head_lines = head.lines(cells, trim, spare - filter_rows, needs)
        under_head = spare - len(head_lines)
        notices = notice_lines(dialog.notices, glyphs.ellipsis, cells, min(6, under_head // 2))
        body_rows = under_head - len(notices)
        listed = options.lines(body_rows, airy=trim.airy)
    preview_area = None
    preview: list[Line] = []
    if is_split:
        preview_area, preview = _preview(canvas, preview_cells, body_rows)
    if rows > FILLED_UP_TO:
        # A split body is as tall as any preview needs, so that the footer stays put as the cursor moves.
        least = needs.airy if is_split else 1
        body_rows = min(body_rows, max(len(listed), len(preview), least))

    # Where each part goes.
    border = Border(glyphs)
    above = [head.title(columns, trim, now), *border.around(head_lines, columns), *upper_divider]
    caption = "" if trim.roomy else dialog.origin  # A roomy head says who asks.
    bottom = border.captioned(glyphs.bottom, columns, caption)
    below = [*lower_divider, *border.around([*notices, *footer], columns), bottom]
    list_area = HELP if covered else LIST
    left = border.around(listed, list_columns, body_rows, list_area, closed=not is_split)
    right = border.around(preview, preview_columns, body_rows, preview_area) if is_split else ()
    return Frame(
        Pane(0, 0, columns, above),
        Pane(0, len(above), list_columns, left),
        Pane(list_columns, len(above), preview_columns, right),
        Pane(0, len(above) + body_rows, columns, below),
        canvas.seen,
    )


def _dividers(canvas: Canvas, trim: Trim, columns: int, list_columns: int) -> tuple[list[Line], list[Line]]:
    """Above the body and below it: a row each, or none."""
    if not trim.roomy:
        return [], []
    border = Border(canvas.glyphs)
    joint_at = list_columns if list_columns < columns else 0
    upper_joint, lower_joint, _ = tuple(canvas.glyphs.joints)
    lower = border.divider(columns, joint_at, lower_joint)
    if _is_covered(canvas.dialog):
        return [], [lower]
    return [border.divider(columns, joint_at, upper_joint)], [lower]


def _preview(canvas: Canvas, cells: int, height: int) -> tuple[PreviewArea, list[Line]]:
    canvas.seen.preview_cells = cells
    row = canvas.rows[canvas.dialog.cursor]
    area = PreviewArea(canvas.sheet.tab, row)
    if not isinstance(row, OptionRow):
        return area, []
    preview = row.option(canvas.sheet).preview
    if not preview:
        return area, [[("muted", "No preview", None)]]
    return area, canvas.window(area, canvas.markdown(preview, cells), cells, height)


def _widths(sheet: Sheet, screen_columns: int) -> tuple[int, int]:
    """Of the dialog, and of its list. The list gives way to a preview, down to what its labels need.

    On 100 columns, a list of short labels wants 36. Beside a drawing that needs 68 it makes do with 32.
    Beside one that needs 90 it keeps its 36, since that drawing would be cut even at the list's least.
    """
    if screen_columns < _SPLIT_FROM or not sheet.has_previews:
        columns = min(screen_columns, _WIDEST)
        return columns, columns
    options = sheet.question.options[:_JUDGED_OPTIONS]
    beside_text = 10  # The border, and a row's marker.
    for_labels = max(width(option.label[:200]) for option in options) + beside_text
    for_descriptions = max(min(len(option.description or ""), 40) for option in options) + beside_text
    wanted = max(36, for_labels + len(RECOMMENDED), for_descriptions)
    wanted = min(wanted, _WIDEST_LIST)
    beside_preview = _BORDER_CELLS + 2  # Code is indented.
    previews = [rigid_width(text) + beside_preview for text in _preview_samples(sheet)]
    widest = max(previews, default=0)

    columns = min(screen_columns, max(_WIDEST, wanted + widest))
    least = max(_NARROWEST_LIST, min(for_labels, columns // 3))
    # One that would be cut or wrapped anyway is not worth a cramped list.
    widest_that_fits = max((cells for cells in previews if cells <= columns - least), default=0)
    most = columns // 2 if widest_that_fits == widest else columns * 45 // 100
    return columns, max(least, min(wanted, most, columns - widest_that_fits))


def _tallest_preview(sheet: Sheet, cells: int) -> int:
    if not sheet.has_previews:
        return 0
    return max((rough_height(text, cells) for text in _preview_samples(sheet)), default=0)


def _preview_samples(sheet: Sheet) -> list[str]:
    options = sheet.question.options[:_JUDGED_OPTIONS]
    return [option.preview[:JUDGED] for option in options if option.preview]
