"""An open text field, scrolled to keep its cursor in view."""

from __future__ import annotations

from itertools import islice

from asktui._dialog.editor import Editor
from asktui._dialog.targets import FIELD, FieldLine
from asktui._text import fitting, safe
from asktui._view.canvas import Canvas
from asktui._view.lines import CARET, Line, fit, wrap_text


def field_lines(canvas: Canvas, editor: Editor, placeholder: str, cells: int, height: int) -> list[Line]:
    wrapping = editor.wrapped_at(max(1, cells - 1))  # The last cell is for the cursor.
    top = canvas.dialog.scrolling.offsets.get(FIELD, 0)
    canvas.seen.field = (wrapping, top)
    if not editor.text:
        hint = list(islice(wrap_text(placeholder, cells, "muted italic"), height))
        return [fit([CARET, *line] if at == 0 else line, cells, FieldLine(0)) for at, line in enumerate(hint)]
    row, column = wrapping.place(editor.cursor)
    top = max(min(top, row), row - height + 1)
    while top > 0 and wrapping.span(top + height - 1) is None:
        top -= 1
    canvas.seen.field = (wrapping, top)
    lines: list[Line] = []
    for at in range(top, top + height):
        if (ends := wrapping.span(at)) is None:
            break
        text = safe(wrapping.text[ends[0] : ends[1]])
        cut = fitting(text, column) if at == row else len(text)
        caret = [CARET] if at == row else []
        lines.append(fit([("", text[:cut], None), *caret, ("", text[cut:], None)], cells, FieldLine(at)))
    return canvas.with_arrows(FIELD, lines, top > 0, wrapping.span(top + height) is not None, cells)
