"""The list of a change's files or a plan's headings: on the whole page, or beside the text."""

from __future__ import annotations

from asktui._model.text import clip, fitting, safe, width
from asktui._ui.dialog.outline import Entry
from asktui._ui.dialog.targets import Section
from asktui._ui.view.canvas import Canvas
from asktui._ui.view.lines import Line, fit, line_width
from asktui._ui.view.visible import with_hidden_shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._model.documents.change import FileChange

# As `git status` has them.
_LETTERS = {
    "modified": ("muted", "M"),
    "added": ("added", "A"),
    "deleted": ("removed", "D"),
    "renamed": ("accent", "R"),
    "copied": ("accent", "C"),
}


def outline_lines(
    canvas: Canvas, entries: list[Entry], cursor: int, cells: int, height: int, *, is_brief: bool = False
) -> list[Line]:
    """The cursor stays in the middle, as far as the ends allow."""
    top = max(0, min(cursor - height // 2, len(entries) - height))
    lines = []
    for index, entry in enumerate(entries[top : top + height], top):
        known = canvas.look.outline_rows
        is_viewed = entry.file is not None and canvas.sheet.remarks.is_viewed(entry.file)
        key = (entry, cells, index == cursor, is_viewed)
        if key not in known:
            line = _entry_line(canvas, entry, cells - 1, is_current=index == cursor, is_brief=is_brief)
            known[key] = fit(line, cells, Section(entry.at))
        lines.append(known[key])
    return lines


def _entry_line(canvas: Canvas, entry: Entry, cells: int, *, is_current: bool, is_brief: bool) -> Line:
    glyphs = canvas.glyphs
    style = "current" if is_current else ""
    name = safe(with_hidden_shown(entry.name[-400:]).replace("\n", " "))
    pointer: Line = [(style, f"{glyphs.pointer} " if is_current else "  ", None)]
    if entry.file is None:
        return [*pointer, (style, clip("  " * entry.depth + name, cells - 2, glyphs.ellipsis), None)]

    letter_style, letter = _LETTERS[entry.file.status]
    if canvas.sheet.remarks.is_viewed(entry.file):
        letter_style, letter = "chosen", glyphs.check
        style = style or "muted"
    counts = counts_of(entry.file)
    room = cells - 5 - line_width(counts)
    name = clipped_path(name, room, glyphs.ellipsis)
    words = "" if is_brief else f" {glyphs.dot} ".join(words_about(canvas, entry.file))
    words = clip(safe(f"  {words}"), room - width(name), glyphs.ellipsis) if room - width(name) > 8 else ""
    named: Line = [*pointer, (letter_style, f"{letter} ", None), (style, name, None), ("muted", words, None)]
    return [*fit(named, cells - line_width(counts)), *counts]


def counts_of(file: FileChange) -> Line:
    added, removed = file.counts
    counts: Line = []
    if added:
        counts.append(("added", f" +{added:,}", None))
    if removed:
        counts.append(("removed", f" -{removed:,}", None))
    return counts


def words_about(canvas: Canvas, file: FileChange) -> list[str]:
    remarks = canvas.sheet.remarks
    words = [*file.happened(), file.made_by_tool]
    if remarks.round:
        words.insert(0, remarks.round.file_news.get(file, ""))
    return [with_hidden_shown(each).replace("\n", " ") for each in words if each]


def clipped_path(path: str, cells: int, ellipsis: str) -> str:
    """Its end tells the most."""
    if width(path) <= cells:
        return path
    if "/" not in path:
        return clip(path, cells, ellipsis)
    start = fitting(path, width(path) - cells + len(ellipsis))
    while start < len(path) and width(path[start:]) > cells - len(ellipsis):
        start += 1
    folder = path.find("/", start)
    return ellipsis + path[max(start, folder) :]
