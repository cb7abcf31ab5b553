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
_NARROW = 40  # In so few cells, a field's label leaves its words out.
_ESSENTIAL = 0  # The rank of a hint that never goes.
_MINOR = 5  # From this rank on, as for Help, a hint is worth a place on the only row, but no second row.


def footer_lines(offered: Iterable[Hint | None], cells: int, height: int) -> list[Line]:
    """Hints go, the least needed first, until the rest fit. Essential ones may take more than `height`."""
    hints = [(hint.rank, _drawn(hint, cells)) for hint in offered if hint]
    while True:
        lines = _flow([line for _, line in hints], cells)
        if len(lines) == 1:
            return lines
        least_needed = max(reversed(hints), key=lambda hint: hint[0])  # Of equals, the last.
        rank, _ = least_needed
        if rank == _ESSENTIAL or (rank < _MINOR and len(lines) <= height):
            return lines
        hints.remove(least_needed)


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
    kind: type[Row]
    if canvas.dialog.editor_of(StrayRow):
        kind = StrayRow
        style = "warning"
        label = f"{canvas.glyphs.pen} "
        if cells > _NARROW:
            label += "Not sent: "
        placeholder = ""
    elif canvas.dialog.editor_of(ExplainRow):
        kind = ExplainRow
        style = "current"
        label = f"{canvas.glyphs.chat} {_asking_about(canvas, cells)}: "
        placeholder = "Your question"
    else:
        return []
    lines = field_lines(canvas, kind, placeholder, cells - width(label), height)
    return list(indent(lines, [(style, label, None)], [("", " " * width(label), None)]))


def _asking_about(canvas: Canvas, cells: int) -> str:
    from asktui._ui.modes.explain import subject

    _, option = subject(canvas.dialog)
    if option is None:
        return "Ask the agent" if cells > _NARROW else "Ask"
    label = safe(canvas.sheet.question.options[option].label[:200])
    label = clip(label, cells // 4, canvas.glyphs.ellipsis)
    return f"Ask about {label}" if cells > _NARROW else label


def _drawn(hint: Hint, cells: int) -> Line:
    key = ""
    if hint.key and len(hint.key + hint.label) < cells:
        key = f"{hint.key} "
    return [span("key", key, hint.action), (hint.style, hint.label, hint.action)]


def _flow(pieces: list[Line], cells: int) -> list[Line]:
    """Side by side, on as many rows as that takes."""
    lines: list[Line] = [[]]
    used = 0
    for piece in pieces:
        needed = line_width(piece)
        if used and used + _GAP + needed > cells:
            lines.append([])
            used = 0
        if used:
            lines[-1].append(("", " " * _GAP, None))
            used += _GAP
        lines[-1] += piece
        used += needed
    return lines


def _without_folder(notice: str) -> str:
    """A fault starts with its file's path, which would fill a small screen. The help has all of it."""
    if not notice.startswith("/"):
        return notice
    path, colon, rest = notice.partition(": ")
    _, _, name = path.rpartition("/")
    return name + colon + rest
