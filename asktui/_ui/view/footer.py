"""The footer: the hints of the mode on top, each a button too, and what stands above them."""

from collections.abc import Iterable, Sequence

from asktui._model.answers.rows import ExplainRow, Row, StrayRow
from asktui._model.text import clip, safe, width
from asktui._ui.dialog.dialog import Hint
from asktui._ui.view.canvas import Canvas
from asktui._ui.view.items import field_lines
from asktui._ui.view.lines import LazyLines, Line, fit, indent, line_width, span, wrap_text
from asktui.keybindings import InList

_GAP = 3


def footer_lines(offered: Iterable[Hint | None], cells: int, height: int) -> list[Line]:
    hints = [(hint.rank, _drawn(hint, cells)) for hint in offered if hint]
    while True:
        lines = _flow([line for _, line in hints], cells)
        least = max(reversed(hints), key=lambda hint: hint[0], default=(0, []))
        # Help is worth a place on a row, but not a row of its own.
        if (len(lines) <= height and least[0] < 5) or len(lines) == 1 or least[0] == 0:
            return lines
        hints.remove(least)


def notice_lines(notices: Sequence[str], ellipsis: str, cells: int, height: int) -> list[Line]:
    texts = map(_without_folder, notices)
    rows = LazyLines(line for text in texts for line in wrap_text(text, cells, "warning"))
    lines = rows.take(0, height)
    if lines and rows.count_up_to(height + 1) > height:
        if height > 2:
            lines[-1] = [("warning", f"{ellipsis} the rest is in Help", InList.help)]
        else:
            lines[-1] = [*fit(lines[-1], cells), ("warning", ellipsis[0], InList.help)]
    return lines


def typing_lines(canvas: Canvas, cells: int, height: int) -> list[Line]:
    """The fields that belong to no row: a question to the agent, or the stray line."""
    dialog, glyphs = canvas.dialog, canvas.glyphs
    kind: type[Row]
    if dialog.editor_of(StrayRow):
        kind, style, label, hint = StrayRow, "warning", f"{glyphs.pen} " + "Not sent: " * (cells > 40), ""
    elif dialog.editor_of(ExplainRow):
        kind, style, label, hint = ExplainRow, "current", _asking_about(canvas, cells), "Your question"
    else:
        return []
    lines = field_lines(canvas, kind, hint, cells - width(label), height)
    return list(indent(lines, [(style, label, None)], [("", " " * width(label), None)]))


def _asking_about(canvas: Canvas, cells: int) -> str:
    from asktui._ui.modes.explain import subject

    option, glyphs = subject(canvas.dialog)[1], canvas.glyphs
    if option is None:
        return f"{glyphs.chat} Ask" + " the agent" * (cells > 40) + ": "
    label = safe(canvas.sheet.question.options[option].label[:200])
    return f"{glyphs.chat} {'Ask about ' * (cells > 40)}{clip(label, cells // 4, glyphs.ellipsis)}: "


def _drawn(hint: Hint, cells: int) -> Line:
    key = f"{hint.key} " if hint.key and len(hint.key + hint.label) < cells else ""
    return [span("key", key, hint.action), (hint.style, hint.label, hint.action)]


def _flow(pieces: list[Line], cells: int) -> list[Line]:
    lines: list[Line] = [[]]
    used = 0
    for piece in pieces:
        needed = line_width(piece)
        if used and used + _GAP + needed > cells:
            lines.append([])
            used = 0
        lines[-1] += [("", " " * _GAP, None), *piece] if used else piece
        used += needed + (_GAP if used else 0)
    return lines


def _without_folder(notice: str) -> str:
    """A fault starts with its file's path, which would fill a small screen. The help has all of it."""
    path, colon, rest = notice.partition(": ")
    return path.rpartition("/")[2] + colon + rest if notice.startswith("/") else notice
