"""Where each pane goes, and the prompt_toolkit containers that follow it. Private to asktui.

╭─ head ──────────────╮
├─────────┬───────────┤
│ options │ preview   │
├─────────┴───────────┤
╰─ foot ──────────────╯
"""

from __future__ import annotations

from collections.abc import Callable

from asktui._answers.rows import OptionRow
from asktui._dialog.dialog import Dialog
from asktui._dialog.targets import HELP, LIST, PreviewArea
from asktui._view.canvas import Canvas, Look
from asktui._view.footer import footer_lines, notice_lines, stray_lines
from asktui._view.frame import Border, Frame, Pane
from asktui._view.head import ROOMY, Head
from asktui._view.lines import LazyLines, Line, fit, wrap_text
from asktui._view.options import Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from prompt_toolkit.layout import Layout

__all__: list[str] = []

MIN_COLUMNS, MIN_ROWS = 30, 8
SPLIT_FROM = 80  # Cells inside the border.


def lay_out(dialog: Dialog, look: Look, size: tuple[int, int], now: float) -> Frame:
    """The footer takes its rows first, then the head and the notices. Options and preview share the rest."""
    (columns, rows), canvas = size, Canvas(dialog, look)
    if not is_legible(size):
        message = f"Too small to ask. Enlarge to {MIN_COLUMNS}x{MIN_ROWS}, or cancel with ctrl+c."
        lines = [
            fit(line, columns) for line in [*wrap_text(message, columns, "warning"), *[[]] * rows][:rows]
        ]
        return Frame(Pane(0, 0, columns, lines), Pane(), Pane(), Pane(), canvas.seen)
    look.previews.budget.refill()
    head, border, joints = Head(canvas), Border(look.glyphs), look.glyphs.joints
    cells, roomy, covered = (
        columns - 4,
        rows >= ROOMY,
        dialog.stack[-1].shows_help or bool(dialog.stack[-1].message),
    )
    footer = footer_lines(dialog.hints(cells, now), cells, 3 if rows >= 18 else 1 + roomy)[: 2 + roomy]
    footer[:0] = stray_lines(canvas, cells, max(1, min(4, rows // 6)))
    divided = roomy and not covered
    spare = rows - 2 - len(footer) - roomy - divided
    above, notices = [], []
    if not covered:
        above = head.lines(
            cells, rows, spare - bool(dialog.editor_of(OptionRow)), _options_need(canvas, cells)
        )
        notices = notice_lines(dialog.notices, look.glyphs.ellipsis, cells, min(6, (spare - len(above)) // 2))
    height = spare - len(above) - len(notices)
    left = columns if covered else _options_width(dialog, columns)
    right = columns - left
    joint = left if right else 0
    above = [
        head.title(columns, rows, now),
        *border.around(above, columns),
        *[border.divider(columns, joint, joints[0])] * divided,
    ]
    below = [
        *[border.divider(columns, joint, joints[1])] * roomy,
        *border.around([*notices, *footer], columns),
        border.captioned(look.glyphs.bottom, columns, "" if roomy else dialog.origin),
    ]
    options = (
        _page_pane(canvas, left, height) if covered else _options_pane(canvas, left, height, bool(right))
    )
    return Frame(
        Pane(0, 0, columns, above),
        Pane(0, len(above), left, options),
        Pane(left, len(above), right, _preview_pane(canvas, right, height) if right else ()),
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
            lines = look.previews.rows(preview, frame.preview.cells - 4)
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


def _options_need(canvas: Canvas, cells: int) -> int:
    """Roughly the rows that the options would like. It does not change as the person works."""
    options = () if canvas.sheet.reviewing else canvas.sheet.question.options
    if canvas.sheet.has_previews or len(options) > 50:
        return 1000
    texts = (text for option in options for text in (option.label, option.description) if text)
    return 5 + sum(len(text) // (cells - 10) + 1 + text.count("\n", 0, 2000) for text in texts)


def _options_width(dialog: Dialog, columns: int) -> int:
    """The options pane takes what its labels need, up to half; without a preview pane, everything."""
    if columns - 2 < SPLIT_FROM or not dialog.sheet.has_previews:
        return columns
    options = dialog.sheet.question.options[:20]
    longest = max(max(len(o.label) + 14, min(len(o.description or ""), columns // 3)) for o in options)
    return max(36, min(longest + 10, columns // 2))


def _page_pane(canvas: Canvas, cells: int, height: int) -> list[Line]:
    """The help, or a message, in place of the question."""
    from asktui._view.help import help_lines

    dialog, message = canvas.dialog, canvas.dialog.stack[-1].message
    lines = (
        wrap_text(message, cells - 4, "warning")
        if message
        else help_lines(dialog.keymap, dialog.warnings, cells - 4)
    )
    page = LazyLines(lines, short=True)
    return Border(canvas.glyphs).around(canvas.window(HELP, page, cells - 4, height), cells, height, HELP)


def _options_pane(canvas: Canvas, cells: int, height: int, split: bool) -> list[Line]:
    inline = canvas.sheet.has_previews and not split
    lines = Options(canvas).lines(cells - (3 if split else 4), height, inline_previews=inline)
    return Border(canvas.glyphs).around(lines, cells, height, LIST, closed=not split)


def _preview_pane(canvas: Canvas, cells: int, height: int) -> list[Line]:
    row = canvas.rows[canvas.dialog.cursor]
    area, lines = PreviewArea(canvas.sheet.tab, row), list[Line]()
    if isinstance(row, OptionRow) and (preview := row.option(canvas.sheet).preview):
        lines = canvas.window(area, canvas.markdown(preview, cells - 4), cells - 4, height)
    elif isinstance(row, OptionRow):
        lines = [[("muted", "No preview", None)]]
    return Border(canvas.glyphs).around(lines, cells, height, area)
