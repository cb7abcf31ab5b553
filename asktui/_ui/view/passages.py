"""One line of a text as the reader draws it. Unlike a preview, each stays the line that was sent."""

from __future__ import annotations

import re
from collections.abc import Iterable

from asktui._model.documents.markdown_syntax import is_table_rule
from asktui._model.documents.source_text import Passage, Text
from asktui._ui.view import diffs
from asktui._ui.view.blocks import keeps_shape
from asktui._ui.view.canvas import Look
from asktui._ui.view.lines import LazyLines, Line, cut, indent, line_width, plain, span, wrap, wrap_text
from asktui.keybindings import InReader

_LEAD = r"( *)((?:#{1,6}|>+|[-*+]|\d{1,9}[.)]) +)?"
_CACHED, _UNCUT, _STYLED = 2000, 10_000, 20_000


class Passages:
    def __init__(self, look: Look, text: Text, cells: int) -> None:
        self._look, self._text, self._cells = look, text, cells

    def rows(self, at: int, skip: int) -> LazyLines:
        """Once the page is scrolled sideways, code is cut like a drawing. Prose stays where it is."""
        known, key = self._look.text_rows, (self._text, at, self._cells, skip)
        if key not in known:
            if len(known) > _CACHED:
                known.clear()
            known[key] = LazyLines(self._rows(at, skip))
        return known[key]

    def overhang(self, at: int) -> int:
        """How far the line can be scrolled sideways."""
        whole = self._whole(at)
        return line_width(whole[0]) - self._cells if whole else 0

    def _rows(self, at: int, skip: int) -> Iterable[Line]:
        glyphs = self._look.glyphs
        if not (whole := self._whole(at)):
            return self._prose(self._text.lines[at].expandtabs(4))
        line, keeps = whole
        if keeps or skip:
            return [cut(line, self._cells, glyphs.sideways, skip, (InReader.left, InReader.right))]
        return indent(wrap(line, self._cells, hang=2), [], [("muted", glyphs.continued + " ", None)])

    def _whole(self, at: int) -> tuple[Line, bool] | None:
        """The line unwrapped, and whether its shape matters. None for prose."""
        passage, known = self._text.passage(at), self._look.passages
        if passage.kind == "diff":
            return diffs.diff_line(self._text.lines[at]), False
        if (key := (self._text, passage.start, passage.end)) not in known:
            if len(known) > _CACHED:
                known.clear()
            known[key] = self._styled(passage)
        lines, keeps = known[key]
        return (lines[at - passage.start], keeps) if lines else None

    def _styled(self, passage: Passage) -> tuple[list[Line], bool]:
        texts = [line.expandtabs(4) for line in self._text.lines[passage.start : passage.end]]
        joined, keeps = "\n".join(texts), keeps_shape(texts, passage.language)
        if passage.kind == "prose" and not keeps:
            return [], False
        if passage.language in diffs.LANGUAGES:
            return [diffs.diff_line(text) for text in texts], False
        drawn: Iterable[Line] = ()
        if (
            not self._text.as_written
            and passage.kind == "prose"
            and len(joined) < _STYLED
            and any(map(is_table_rule, texts))
        ):
            drawn = self._look.previews.rows(joined, _UNCUT)
        elif passage.language and self._look.highlight and not keeps and len(joined) < _STYLED:
            from asktui._ui.view.highlight import highlighted

            coloured = highlighted(joined, passage.language, self._look.previews.budget)
            drawn = ([span(style, text) for style, text, _ in line] for line in coloured)
        if len(lines := list(drawn)) != len(texts):
            lines = [[span("muted" if passage.kind == "fence" else "", text)] for text in texts]
        return lines, keeps

    def _prose(self, line: str) -> Iterable[Line]:
        lead = re.match(_LEAD, line)
        assert lead
        margin, mark, rest = lead[1][: self._cells // 3], (lead[2] or "").strip(), line[lead.end() :]
        style = "heading" if mark.startswith("#") else ""
        mark += " " * bool(mark)
        cells = self._cells - len(margin + mark)
        if cells < 4:
            return wrap_text(line, self._cells)
        rows: Iterable[Line] = wrap_text(rest, cells, style)
        # Indented, it may be code.
        if not self._text.as_written and rest.strip() and (mark or len(lead[1]) < 4):
            marked_up = self._look.previews.rows(rest, cells, style)
            if any(plain(row).strip() for row in marked_up):
                rows = marked_up
        return indent(rows, [("muted", margin + mark, None)], [("", " " * len(margin + mark), None)])
