"""The list of files, drawn over a frame, beside the caret of whichever field has it open."""

from asktui._model.text import boundary_after, fitting, safe, width
from asktui._ui.dialog.file_list import FileList
from asktui._ui.dialog.file_search import Listing
from asktui._ui.dialog.matches import marked
from asktui._ui.dialog.scrolling import Overflow
from asktui._ui.dialog.targets import FileRow, FilesArea
from asktui._ui.view.canvas import Canvas
from asktui._ui.view.frame import Border, Frame, Pane, caret_in
from asktui._ui.view.lines import Line, fit, without_start
from asktui._ui.view.theme import Glyphs

_MOST_PATHS = 8
_BOX_ROWS = 2
_BOX_CELLS = 6  # On each side a stroke and a space, and the pointer with its own.
_POPUP_ROWS = _MOST_PATHS + _BOX_ROWS
_USUAL_CELLS = 56  # It keeps this width as the paths change, unless one needs more.
_MARGIN = 2  # The dialog's own side, and a space.
_ENOUGH_ROWS = 5  # With so many under the caret, it opens there even if there are more above.


def with_file_list(frame: Frame, listed: FileList, canvas: Canvas, screen_rows: int) -> Frame:
    frame = _with_room(frame, canvas.glyphs, screen_rows)
    rows = frame.rows()
    caret = caret_in(rows)
    if caret is None:
        return frame
    caret_x, caret_y = caret
    columns = frame.foot.cells
    below = frame.foot.y - caret_y - 1
    above = caret_y - 1
    opens_down = below >= min(above, _ENOUGH_ROWS)
    room = min(below if opens_down else above, _POPUP_ROWS)

    # Its paths stand under the word that is being typed.
    x = caret_x - width(safe(listed.typed)) - 4
    lines, cells = _Popup(listed, canvas).lines(room, columns - 2 * _MARGIN)
    x = max(_MARGIN, min(x, columns - _MARGIN - cells))
    top = caret_y + 1 if opens_down else caret_y - len(lines)
    for y, line in enumerate(lines, top):
        rows[y] = [*fit(rows[y], x), *line, *without_start(rows[y], x + cells)]
    head = Pane(0, 0, columns, rows[: frame.foot.y])
    return Frame(head, Pane(), Pane(), frame.foot.replace(lines=rows[frame.foot.y :]), frame.seen)


def _with_room(frame: Frame, glyphs: Glyphs, screen_rows: int) -> Frame:
    """A dialog that ends above the screen's edge grows, by the same for any number of matches."""
    caret = caret_in(frame.rows())
    if caret is None:
        return frame
    _, caret_y = caret
    foot = frame.foot
    room = foot.y - caret_y - 1 if caret_y < foot.y else caret_y - 1
    more = min(_POPUP_ROWS - room, screen_rows - foot.y - len(foot.lines))
    if more <= 0:
        return frame

    def longer(pane: Pane, *, closed: bool) -> Pane:
        blanks = Border(glyphs).around([], pane.cells, more, closed=closed) if pane.cells else []
        return pane.replace(lines=[*pane.lines, *blanks])

    options = longer(frame.options, closed=not frame.preview.cells)
    preview = longer(frame.preview, closed=True)
    return Frame(frame.head, options, preview, foot.replace(y=foot.y + more), frame.seen)


class _Popup:
    def __init__(self, listed: FileList, canvas: Canvas) -> None:
        self._listed = listed
        self._found = listed.found
        self._canvas = canvas
        self._glyphs = canvas.glyphs

    def lines(self, height: int, most_cells: int) -> tuple[list[Line], int]:
        """With its width. Where rows are few, the paths get those of the box."""
        is_boxed = height > _BOX_ROWS + 1
        in_view = self._in_view(height - _BOX_ROWS if is_boxed else height)
        widest = max((width(self._found.paths[at]) for at in in_view), default=0)
        cells = min(most_cells, max(_USUAL_CELLS, widest + _BOX_CELLS))
        rows = [self._row(at, cells - 4) for at in in_view]
        if not rows:
            rows = [[("muted", f"Listing files{self._glyphs.ellipsis}", None)]]

        border = Border(self._glyphs)
        lines = border.around(rows, cells)
        if not is_boxed:
            return lines[:height], cells
        top = border.captioned(self._glyphs.top, cells, "")
        return [top, *lines, border.captioned(self._glyphs.bottom, cells, "", self._tally(), "muted")], cells

    def _in_view(self, height: int) -> range:
        cursor = self._listed.cursor
        count = len(self._found.paths)
        top = self._canvas.dialog.scrolling.offsets.get(FilesArea(), 0)
        top = min(top, cursor, max(0, count - height))
        top = max(top, cursor - height + 1)
        self._canvas.seen.overflows[FilesArea()] = Overflow(top, height, top + height < count)
        return range(top, min(count, top + height))

    def _tally(self) -> str:
        found = self._found
        if not found.paths:
            return ""
        more = self._glyphs.ellipsis if self._listed.search.listing is Listing.SLOW else ""
        return f"{found.count:,}/{found.among:,}{more}"

    def _row(self, at: int, cells: int) -> Line:
        is_current = at == self._listed.cursor
        pointer = f"{self._glyphs.pointer} " if is_current else "  "
        path = self._path(self._found.paths[at], is_current=is_current)
        lacking = width(self._found.paths[at]) - (cells - len(pointer))
        if lacking > 0:  # The name is at the end, and says the most.
            ellipsis = self._glyphs.ellipsis
            path = [("muted", ellipsis, None), *without_start(path, lacking + len(ellipsis))]
        return fit([("current", pointer, None), *path], cells + 1, FileRow(at))

    def _path(self, path: str, *, is_current: bool) -> Line:
        """The folder is fainter than the name, and the letters that were found stand out."""
        name_at = path.rfind("/") + 1
        query = self._found.query or ""
        runs = [(name_at + start, name_at + end) for start, end in marked(path[name_at:], query)]
        if not runs or (len(runs) > 1 and query.lower() in path.lower()):
            runs = marked(path, query)

        line: Line = []
        start = 0
        for end in sorted({name_at, len(path), *(edge for run in runs for edge in run)}):
            if fitting(path, width(path[:end])) > end:  # A span ends only between graphemes.
                end = boundary_after(path, end - 1)
            if end <= start:
                continue
            style = "muted" if start < name_at else ""
            if is_current:
                style = "accent" if start < name_at else "current"
            if any(first <= start < last for first, last in runs):
                style = "match"
            line.append((style, path[start:end], None))
            start = end
        return line
