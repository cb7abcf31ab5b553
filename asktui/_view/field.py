"""An open text field, scrolled to keep its cursor in view."""

from __future__ import annotations

from itertools import islice

from asktui._rules.editor import Editor
from asktui._text import fitting, safe
from asktui._view.lines import CARET, fit, wrap_text
from asktui._view.scrolling import Scrolling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._view.lines import Line


def field_lines(
    editor: Editor, placeholder: str, cells: int, height: int, scrolling: Scrolling
) -> list[Line]:
    editor.wrap_at(max(1, cells - 1))  # The last cell is for the cursor.
    if not editor.text:
        hint = list(islice(wrap_text(placeholder, cells, "muted italic"), height))
        return [fit([CARET, *line] if at == 0 else line, cells, ("text", 0)) for at, line in enumerate(hint)]
    wrapping = editor.wrapping
    row, column = wrapping.place(editor.cursor)
    top = max(min(scrolling.offsets.get("field", 0), row), row - height + 1)
    while top > 0 and wrapping.span(top + height - 1) is None:
        top -= 1
    scrolling.offsets["field"] = top
    lines: list[Line] = []
    for at in range(top, top + height):
        if (ends := wrapping.span(at)) is None:
            break
        text = safe(wrapping.text[ends[0] : ends[1]])
        cut = fitting(text, column) if at == row else len(text)
        caret = [CARET] if at == row else []
        lines.append(fit([("", text[:cut], None), *caret, ("", text[cut:], None)], cells, ("text", at)))
    return scrolling.with_arrows("field", lines, top > 0, wrapping.span(top + height) is not None, cells)
