"""Markdown as styled rows: worked out only as far as they are looked at, and cached. Private to asktui."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise

from asktui._model.text import width
from asktui._ui.view import diffs
from asktui._ui.view.blocks import SAMPLE, Block, keeps_shape, split_blocks
from asktui._ui.view.lines import (
    PROSE,
    LazyLines,
    Line,
    cut,
    indent,
    lines_of,
    plain,
    restyle,
    span,
    wrap,
    wrap_text,
)
from asktui._ui.view.theme import Glyphs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._ui.view.highlight import Budget

__all__: list[str] = []

_CACHED = 512
# A text this short is laid out whole, so that the sign under it can say how many rows are left.
_SHORT = 2000
JUDGED = 8000  # So many characters of a preview tell how much room it would like.
_FIRST_NONCHARACTER = 0xFDD0
_PROSE_STARTS = ("- ", "* ", "**", "`", "#", ">")


class Previews:
    def __init__(self, glyphs: Glyphs, budget: Budget, *, highlight: bool = True) -> None:
        self.budget = budget
        self._glyphs = glyphs
        self._highlight = highlight
        self._cache: dict[tuple[str, int, str], LazyLines] = {}  # The least recently used comes first.

    def rows(self, text: str, cells: int, style: str = "") -> LazyLines:
        key = (text, cells, style)
        rows = self._cache.pop(key, None)
        if rows is None:
            lines = self._document(text, cells)
            if style:
                lines = (restyle(line, style) for line in lines)
            roughly = max(text.count("\n") + 1, len(text) // min(cells, PROSE))
            rows = LazyLines(lines, short=len(text) < _SHORT, roughly=roughly)
        self._cache[key] = rows
        if len(self._cache) > _CACHED:
            oldest = next(iter(self._cache))
            del self._cache[oldest]
        return rows

    def message_rows(self, message: str, cells: int, style: str = "") -> LazyLines:
        """Those of a form's message, in which an escaped mark is plain text.

        While the Markdown is read, each such mark is one of Unicode's 32 noncharacters, which mean nothing.
        """
        if "\\" not in message:
            return self.rows(message, cells, style)
        masked, unmask = _masked(message)
        rows = self.rows(masked, cells, style)
        lines = ([(look, text.translate(unmask), target) for look, text, target in line] for line in rows)
        return LazyLines(lines, short=len(masked) < _SHORT, roughly=len(masked) // min(cells, PROSE))

    def _document(self, text: str, cells: int) -> Iterator[Line]:
        prose = min(cells, PROSE)
        for block in split_blocks(text):
            margin = min(block.indent, prose // 4)
            lines = self._block(block, cells - margin, prose - margin)
            yield from indent(lines, [("", " " * margin, None)])

    def _block(self, block: Block, cells: int, prose: int) -> Iterator[Line]:
        """Code, tables and drawings may take all the `cells`, and the rest at most `prose` of them."""
        if block.kind == "code":
            return self._code(block.text, block.language, cells)
        if block.kind == "markdown":
            marked_up = self._markdown(block.text, cells, prose)
            if marked_up is not None:
                return iter(marked_up)
        texts = (line.expandtabs(4) for line in lines_of(block.text))
        if block.kind != "drawing":
            return (row for text in texts for row in wrap_text(text, prose))
        if keeps_shape(_sample(block.text)):
            return self._drawing(texts, cells)
        return (row for text in texts for row in self._continued([("", text, None)], cells))

    def _markdown(self, text: str, cells: int, prose: int) -> list[Line] | None:
        """None if the parser fails or runs out of time. No text is odd enough to cost the dialog."""
        from asktui._ui.view.simple_markdown import simple_markdown

        simple = simple_markdown(text, prose, self._glyphs.bullet)
        if simple is not None:
            return simple
        from asktui._ui.view.markdown import Markdown, parse

        try:
            tokens = self.budget.spend(lambda: parse(text))
            return list(Markdown(self._glyphs, self._code).blocks(tokens, cells, prose))
        except Exception:
            return None

    def _code(self, code: str, language: str, cells: int) -> Iterator[Line]:
        sample = _sample(code)
        texts = (line.expandtabs(4) for line in lines_of(code))
        lines: Iterator[Line]
        if language in diffs.LANGUAGES or (not language and _is_diff(sample)):
            lines = map(diffs.diff_line, lines_of(code))
        elif keeps_shape(sample, language):
            return self._drawing(texts, cells)
        elif language and self._highlight:
            from asktui._ui.view.highlight import highlighted

            lines = indent(highlighted(code, language, self.budget), [("", "  ", None)])
        else:
            lines = ([("", "  ", None), ("", text, None)] for text in texts)
        return (row for line in lines for row in self._continued(line, cells))

    def _drawing(self, lines: Iterator[str], cells: int) -> Iterator[Line]:
        for line in lines:
            if _is_caption(line):
                yield from wrap_text(line, cells)
            else:
                yield cut([span("", line.rstrip(" "))], cells, self._glyphs.sideways)

    def _continued(self, line: Line, cells: int) -> Iterator[Line]:
        """A line of code. Where it has to go on in another row, a mark says so."""
        text = plain(line)
        indentation = len(text) - len(text.lstrip(" +-"))
        hang = max(2, min(indentation, cells // 3))
        mark = f"{self._glyphs.continued} ".rjust(hang)
        return indent(wrap(line, cells, hang=hang), [], [("muted", mark, None)])


@lru_cache(4)
def _masked(message: str) -> tuple[str, dict[int, str]]:
    """With a noncharacter for each escape, and the table that turns those into their marks."""
    from asktui._model.request.form_message import PUNCTUATION, unescaped

    unmask = dict(enumerate(PUNCTUATION, _FIRST_NONCHARACTER))
    without_own = message.translate(dict.fromkeys(unmask, "\ufffd"))
    return unescaped(without_own, lambda mark: chr(_FIRST_NONCHARACTER + PUNCTUATION.index(mark))), unmask


@lru_cache(100)
def rigid_width(text: str) -> int:
    """Of the lines that are no prose: those in fences, and those that start with no word or bullet.

    Like `rough_height`, it is a guess from the source: drawing every preview would delay the first frame.
    """
    widest = 0
    fenced = False
    for line in text.split("\n"):
        if line.lstrip().startswith("```"):
            fenced = not fenced
        is_prose = line[:1].isalnum() or line.startswith(_PROSE_STARTS)
        if fenced or not is_prose:
            cells = len(line) if line.isascii() else width(line[:300])
            widest = max(widest, cells)
    return min(widest, 160)


@lru_cache(100)
def rough_height(text: str, cells: int) -> int:
    rows = 0
    for line in text.split("\n"):
        if not line.startswith("```"):
            rows += 1 + max(len(line) - 1, 0) // cells
    return rows


def _sample(text: str) -> list[str]:
    return list(islice(lines_of(text), SAMPLE))


def _is_diff(lines: list[str]) -> bool:
    return diffs.is_bare_diff(lines) or any(diffs.starts_diff(*pair) for pair in pairwise(lines))


def _is_caption(line: str) -> bool:
    """A sentence that touches a drawing is no part of its shape."""
    has_strokes = any(mark in line for mark in ("  ", "|", "│", "─", "--"))
    return line[:1].isalpha() and not has_strokes
