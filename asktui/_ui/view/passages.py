"""One line of a text as the reader draws it. Unlike a preview, each stays the line that was sent."""

from __future__ import annotations

import re
from collections.abc import Iterable

from asktui._model.documents.source_text import Passage, Prose, Text
from asktui._ui.view import diffs
from asktui._ui.view.blocks import keeps_shape
from asktui._ui.view.canvas import Look
from asktui._ui.view.lines import LazyLines, Line, cut, indent, line_width, plain, span, wrap, wrap_text
from asktui._ui.view.visible import with_hidden_shown
from asktui.keybindings import InReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._ui.view.plan_tables import PlanTable

# The indentation, and the mark of a heading, a quotation or a list's item.
_LEAD = r"( *)((?:#{1,6}|>+|[-*+]|\d{1,9}[.)]) +)?"
_CACHED = 2000
_LONGEST_STYLED = 20_000  # Characters of one passage.


class Passages:
    def __init__(self, look: Look, text: Text, cells: int) -> None:
        self._look = look
        self._text = text
        self._digits = len(str(text.line_count))
        self._cells = cells - self._digits - 3  # A space, the bar of a comment, and a space.

    def numbers(self, at: int) -> str:
        return f"{at + 1:>{self._digits}} "

    def rows(self, at: int, skip: int) -> LazyLines:
        """Once the page is scrolled sideways, code is cut like a drawing. Prose stays where it is."""
        known = self._look.text_rows
        key = (self._text, at, self._cells, skip)
        if key not in known:
            if len(known) > _CACHED:
                known.clear()
            known[key] = LazyLines(indent(self._rows(at, skip), [("", " ", None)]))
        return known[key]

    def cut_line(self, at: int) -> Line:
        """The line unwrapped, if it is one that is cut at the edge."""
        line, keeps = self._whole(at) or ([], False)
        return line if keeps else []

    def overhang(self, at: int) -> int:
        """How far the line can be scrolled sideways."""
        whole = self._whole(at)
        return line_width(whole[0]) - self._cells if whole else 0

    def _line(self, at: int) -> str:
        return with_hidden_shown(self._text.lines[at]).expandtabs(4)

    def _rows(self, at: int, skip: int) -> Iterable[Line]:
        glyphs = self._look.glyphs
        if table := self._table(at):
            return table.rows(at)
        whole = self._whole(at)
        if whole is None:
            return self._prose(self._line(at))
        line, keeps = whole
        if keeps or skip:
            return [cut(line, self._cells, glyphs.sideways, skip, (InReader.left, InReader.right))]
        return indent(wrap(line, self._cells, hang=2), [], [("muted", glyphs.continued + " ", None)])

    def _table(self, at: int) -> PlanTable | None:
        """Where the text is shown as written, only a table that is too wide is laid out anew."""
        text = self._text
        if not isinstance(text, Prose) or (lines := text.table_at(at)) is None:
            return None
        kind = text.passage(at).kind
        if kind not in ("prose", "quoted"):
            return None
        known = self._look.tables
        key = (text, lines, self._cells)
        if key not in known:
            from asktui._ui.view.plan_tables import PlanTable

            is_raw = text.as_written or kind == "quoted"
            fits = max(len(text.lines[each]) for each in lines) <= self._cells
            known[key] = None
            if not (is_raw and fits):
                budget = self._look.previews.budget
                known[key] = PlanTable(self._look.glyphs, budget, text, lines, self._cells, is_raw=is_raw)
        return known[key]

    def _whole(self, at: int) -> tuple[Line, bool] | None:
        """The line unwrapped, and whether its shape matters. None for prose, and for a table."""
        if self._table(at):
            return None
        passage = self._text.passage(at)
        known = self._look.passages
        key = (self._text, passage.start, passage.end)
        if key not in known:
            if len(known) > _CACHED:
                known.clear()
            known[key] = self._styled(passage)
        lines, keeps = known[key]
        return (lines[at - passage.start], keeps) if lines else None

    def _styled(self, passage: Passage) -> tuple[list[Line], bool]:
        places = range(passage.start, passage.end)
        texts = list(map(self._line, places))
        keeps = keeps_shape([self._line(at) for at in places if not self._is_in_table(at)], passage.language)
        if passage.kind == "prose" and not keeps:
            return [], False
        if passage.language in diffs.LANGUAGES:
            return list(map(diffs.diff_line, texts)), False
        code = "\n".join(texts)
        if passage.language and self._look.highlight and not keeps and len(code) < _LONGEST_STYLED:
            from asktui._ui.view.highlight import highlighted

            coloured = highlighted(code, passage.language, self._look.previews.budget)
            return [[span(style, text) for style, text, _ in line] for line in coloured], False
        style = "muted" if passage.kind == "fence" else ""
        return [[span(style, text)] for text in texts], keeps

    def _is_in_table(self, at: int) -> bool:
        return isinstance(self._text, Prose) and self._text.table_at(at) is not None

    def _prose(self, line: str) -> Iterable[Line]:
        lead = re.match(_LEAD, line)
        assert lead
        margin = lead[1][: self._cells // 3]
        mark = f"{lead[2].strip()} " if lead[2] else ""
        rest = line[lead.end() :]
        style = "heading" if mark.startswith("#") else ""
        cells = self._cells - len(margin + mark)
        if cells < 4:
            return wrap_text(line, self._cells)

        rows: Iterable[Line] = wrap_text(rest, cells, style)
        may_be_code = not mark and len(lead[1]) >= 4
        if rest.strip() and not (self._text.as_written or may_be_code):
            marked_up = self._look.previews.rows(rest, cells, style)
            if any(plain(row).strip() for row in marked_up):
                rows = marked_up
        return indent(rows, [("muted", margin + mark, None)], [("", " " * len(margin + mark), None)])
