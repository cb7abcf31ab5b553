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
from asktui._ui.dialog.dialog import Dialog
from asktui._ui.dialog.targets import HELP, LIST, PreviewArea
from asktui._ui.view.canvas import Canvas, Look
from asktui._ui.view.footer import footer_lines, notice_lines, typing_lines
from asktui._ui.view.frame import Border, Frame, Pane
from asktui._ui.view.head import Head
from asktui._ui.view.lines import LazyLines, Line, fit, wrap_text
from asktui._ui.view.option_list import Options
from asktui._ui.view.room import FILLED_UP_TO, tallest_preview, widths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from prompt_toolkit.layout import Layout

__all__: list[str] = []

MIN_COLUMNS, MIN_ROWS = 30, 8
_TALLEST_PANE = 60


def lay_out(dialog: Dialog, look: Look, size: tuple[int, int], now: float) -> Frame:
    (columns, rows), canvas = size, Canvas(dialog, look)
    if not is_legible(size):
        message = f"Too small to ask. Enlarge to {MIN_COLUMNS}x{MIN_ROWS}, or cancel with ctrl+c."
        lines = [
            fit(line, columns) for line in [*wrap_text(message, columns, "warning"), *[[]] * rows][:rows]
        ]
        return Frame(Pane(0, 0, columns, lines), Pane(), Pane(), Pane(), canvas.seen)
    look.previews.budget.refill()
    if dialog.reading and not _is_covered(dialog):
        from asktui._ui.view.reader_pane import reader_frame

        return reader_frame(canvas, dialog.reading, size, now).filling(size)
    return _question_frame(canvas, size, now).filling(size)


def rows_wanted(dialog: Dialog, look: Look, columns: int, now: float) -> int:
    """With a row to spare, for a note or the stray line."""
    foot = _question_frame(Canvas(dialog, look), (max(columns, MIN_COLUMNS), _TALLEST_PANE), now).foot
    return foot.y + len(foot.lines) + 1


def _is_covered(dialog: Dialog) -> bool:
    return dialog.stack[-1].shows_help or bool(dialog.stack[-1].message)


def _question_frame(canvas: Canvas, size: tuple[int, int], now: float) -> Frame:
    """The footer takes its rows first, then the head and the notices. Options and preview share the rest."""
    dialog, glyphs, rows, covered = canvas.dialog, canvas.glyphs, size[1], _is_covered(canvas.dialog)
    columns, left = widths(canvas.sheet, size[0])
    left = columns if covered else left
    cells, right = columns - 4, columns - left
    head, border, hints = Head(canvas), Border(glyphs), dialog.hints(cells, now)
    options = Options(canvas, left - 4 + bool(right), inline_previews=canvas.sheet.has_previews and not right)
    needs = options.needs(rows, tallest_preview(canvas.sheet, right - 4 if right else cells - 6))
    footer = typing_lines(canvas, cells, max(1, min(4, rows // 6)))
    searching = bool(dialog.editor_of(OptionRow))
    trim = head.trim(cells, rows, needs, 2 + searching + len(footer) + len(footer_lines(hints, cells, 1)))
    footer += footer_lines(hints, cells, trim.footer_rows)[: 2 + trim.roomy]
    divided = trim.roomy and not covered
    spare = rows - 2 - len(footer) - trim.roomy - divided
    above, notices = [], []
    if not covered:
        above = head.lines(cells, trim, spare - searching, needs)
        notices = notice_lines(dialog.notices, glyphs.ellipsis, cells, min(6, (spare - len(above)) // 2))
    height = spare - len(above) - len(notices)
    listed = _page(canvas, cells, height) if covered else options.lines(height, airy=trim.airy)
    area, preview = _preview(canvas, right - 4, height) if right else (None, [])
    if rows > FILLED_UP_TO:
        height = min(height, max(len(listed), len(preview), needs.airy * bool(right), 1))
    joint = left if right else 0
    above = [
        head.title(columns, trim, now),
        *border.around(above, columns),
        *[border.divider(columns, joint, glyphs.joints[0])] * divided,
    ]
    below = [
        *[border.divider(columns, joint, glyphs.joints[1])] * trim.roomy,
        *border.around([*notices, *footer], columns),
        border.captioned(glyphs.bottom, columns, "" if trim.roomy else dialog.origin),
    ]
    listed = border.around(listed, left, height, HELP if covered else LIST, closed=not right)
    return Frame(
        Pane(0, 0, columns, above),
        Pane(0, len(above), left, listed),
        Pane(left, len(above), right, border.around(preview, right, height, area) if right else ()),
        Pane(0, len(above) + height, columns, below),
        canvas.seen,
    )


def is_legible(size: tuple[int, int]) -> bool:
    return size[0] >= MIN_COLUMNS and size[1] >= MIN_ROWS


def prepare_previews(dialog: Dialog, look: Look, frame: Frame) -> None:
    """Lay out the previews next to the cursor's, so that the next key finds them ready."""
    rows, height = dialog.rows, len(frame.preview.lines)
    for at in (dialog.cursor + 1, dialog.cursor - 1):
        row = rows[at] if height and 0 <= at < len(rows) else None
        if isinstance(row, OptionRow) and (preview := row.option(dialog.sheet).preview):
            look.previews.budget.refill()
            lines = look.previews.rows(preview, frame.seen.preview_cells)
            if lines.count_up_to(height + 1) > height:
                lines.total()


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
            return Dimension.exact(len(self.pane().lines)) if self.pane().cells else Dimension(preferred=0)

        def write_to_screen(self, _: Any, __: Any, at: WritePosition, *___: Any) -> None:
            place(Pane(at.xpos, at.ypos, at.width, self.pane().lines))

    body = VSplit([PaneWindow("options"), PaneWindow("preview")], padding=0)
    return Layout(HSplit([PaneWindow("head"), body, PaneWindow("foot")], padding=0))


def _page(canvas: Canvas, cells: int, height: int) -> list[Line]:
    """The help, or a message, in place of the question."""
    from asktui._ui.view.help_page import help_lines

    dialog, message = canvas.dialog, canvas.dialog.stack[-1].message
    lines = (
        wrap_text(message, cells, "warning")
        if message
        else help_lines(dialog.keymap, dialog.warnings, cells, "reader" if dialog.reading else "dialog")
    )
    return canvas.window(HELP, LazyLines(lines, short=True), cells, height)


def _preview(canvas: Canvas, cells: int, height: int) -> tuple[PreviewArea, list[Line]]:
    row, canvas.seen.preview_cells = canvas.rows[canvas.dialog.cursor], cells
    area = PreviewArea(canvas.sheet.tab, row)
    if isinstance(row, OptionRow) and (preview := row.option(canvas.sheet).preview):
        return area, canvas.window(area, canvas.markdown(preview, cells), cells, height)
    return area, [[("muted", "No preview", None)]] if isinstance(row, OptionRow) else []
