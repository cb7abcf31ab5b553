"""The list of files, drawn over a frame, next to the caret of whichever field has it open."""

from asktui._model.text import boundary_after, boundary_before, width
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
_POPUP_ROWS = _MOST_PATHS + _BOX_ROWS
_BORDER_CELLS = 4  # On each side, a stroke and a space.
_ENOUGH_ROWS = 5  # With so many under the caret, it opens there even if there are more above.


def with_file_list(frame: Frame, listed: FileList, canvas: Canvas, screen_rows: int) -> Frame:
    """It covers whole rows, and never the caret's, the title or the foot."""
    caret = caret_in(frame.rows())
    if caret is None:
        return frame
    _, caret_y = caret
    is_in_foot = caret_y >= frame.foot.y
    room = frame.foot.y - 1 if is_in_foot else frame.foot.y - caret_y - 1
    frame = _taller(frame, _POPUP_ROWS - room, canvas.glyphs, screen_rows)

    foot = frame.foot
    popup = _Popup(listed, canvas, foot.cells - _BORDER_CELLS)
    below = foot.y - caret_y - 1
    above = caret_y - 1
    if is_in_foot:
        lines = popup.lines(foot.y - 1)
        top = foot.y - len(lines)
    elif below >= min(above, _ENOUGH_ROWS):
        lines = popup.lines(below)
        top = caret_y + 1
    else:
        lines = popup.lines(above)
        top = caret_y - len(lines)
    rows = frame.rows()[: foot.y]
    rows[top : top + len(lines)] = Border(canvas.glyphs).around(lines, foot.cells)
    return Frame(Pane(0, 0, foot.cells, rows), Pane(), Pane(), foot, frame.seen)


def _taller(frame: Frame, wanted: int, glyphs: Glyphs, screen_rows: int) -> Frame:
    """A dialog that ends above the screen's edge grows, by the same for any number of matches."""
    foot = frame.foot
    more = min(wanted, screen_rows - foot.y - len(foot.lines))
    if more <= 0:
        return frame

    def longer(pane: Pane, *, closed: bool) -> Pane:
        blanks = Border(glyphs).around([], pane.cells, more, closed=closed) if pane.cells else []
        return pane.replace(lines=[*pane.lines, *blanks])

    options = longer(frame.options, closed=not frame.preview.cells)
    preview = longer(frame.preview, closed=True)
    return Frame(frame.head, options, preview, foot.replace(y=foot.y + more), frame.seen)


class _Popup:
    def __init__(self, listed: FileList, canvas: Canvas, cells: int) -> None:
        self._cells = cells
        self._listed = listed
        self._found = listed.found
        self._canvas = canvas
        self._glyphs = canvas.glyphs

    def lines(self, room: int) -> list[Line]:
        """Where rows are few, the paths get those of the box."""
        if room <= _BOX_ROWS + 1:
            return self._rows(room, self._cells)
        border = Border(self._glyphs)
        rows = self._rows(min(room - _BOX_ROWS, _MOST_PATHS), self._cells - _BORDER_CELLS)
        return [
            border.captioned(self._glyphs.top, self._cells, ""),
            *border.around(rows, self._cells),
            border.captioned(self._glyphs.bottom, self._cells, "", self._tally(), "muted"),
        ]

    def _rows(self, height: int, cells: int) -> list[Line]:
        if not self._found.paths:
            waiting: Line = [("muted", f"Listing files{self._glyphs.ellipsis}", None)]
            return [waiting][:height]
        return [self._row(at, cells) for at in self._in_view(height)]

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
        return fit([("current", pointer, None), *path], cells, FileRow(at))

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
            if end <= start:
                continue
            end = boundary_after(path, boundary_before(path, end))  # A span ends only between graphemes.
            style = "muted" if start < name_at else ""
            if is_current:
                style = "accent" if start < name_at else "current"
            if any(first <= start < last for first, last in runs):
                style = "warning bold"
            line.append((style, path[start:end], None))
            start = end
        return line
