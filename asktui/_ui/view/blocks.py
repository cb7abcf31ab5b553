"""Cuts Markdown into blocks that can be drawn one at a time, so a long text costs only what is in view.

It also spots what Markdown would spoil (drawings), and what needs no parser at all (plain text).
"""

from collections import Counter
from collections.abc import Generator, Iterator
from itertools import pairwise

from asktui._model.documents.markdown_syntax import Fence, is_heading, is_table_rule, opening_fence
from asktui._model.record import Record
from asktui._ui.view import diffs

SAMPLE = 60  # So many lines tell what a block is.
# Parsing costs about 3 ms a kilobyte. A longer run of lines is cut, and a longer line stays plain.
_LONGEST = 16_000
_MARKS = frozenset("*_`[|~\\<>#=\t")
_MARKS_AT_START = frozenset("-+0123456789 ")
_NO_LANGUAGE = ("", "text", "txt", "plain", "plaintext", "none", "ascii", "tree", "markdown", "md")
_CORNERS = ("+--", "+==", "--+", "==+")
_LIDS = ("+", ".-", "|-", "_")

_LIST_ITEM = r"\s*+(?:[-*+]|\d{1,9}[.)]) +[^\s|]"
# Any of these keeps a paragraph from the Markdown parser.
_DRAWN = (
    r"(?m)[─-▟]"  # A box-drawing character.
    r"|\+[-=]{2}|[-=]{2}\+"  # A corner.
    r"|\S {3,}+\S"  # A gap between columns.
    r"|^[ \t]"  # An indented line.
    r"|^(?=[^\n]*[/\\|^<])[^\w\n`]++$"  # A line of strokes alone.
    r"|\\_|_/"  # A curve.
    r"|^\|.*\|$"  # A row of a box.
)
# Either of these keeps it from being wrapped too.
_STROKES = (
    r"(?m)^ *+\|.*\| *$"  # A row of a box.
    r"|^(?! *+/[/>]$)(?=[^\n]*[/\\|^])[^\w\n`*;{}]++$"  # Strokes alone, but not code's `//` or `/>`.
)
_COLUMN_GAP = r"(?<=\S) {2,}+(?!#|//|-- |\\$)(?=\S)"  # A comment beside a command makes no drawing.


class Block(Record):
    kind: str  # "plain", "markdown", "drawing" or "code".
    text: str
    indent: int = 0
    language: str = ""


def split_blocks(text: str) -> Iterator[Block]:
    """Reads the text only as far as its blocks are asked for.

    Lines gather in a run until a blank line, a heading, a fence or a diff ends it, and the run is then
    judged as a whole. Blank lines between two blocks become one empty block.

        # Plan            markdown: a heading is a run by itself
        Two steps.        plain
                          plain, and empty
        1. Run **this**   markdown
           ~~~sh
           make           code, with an indent of 3
           ~~~
    """
    run: list[str] = []
    run_size = 0
    in_list = False
    has_begun = False
    owes_gap = False
    start = 0
    while start <= len(text):
        end = _line_end(text, start)
        line = text[start:end]
        fence = opening_fence(line)
        is_blank = not line.strip()
        is_diff = _starts_diff(line, text, end)
        ends_run = fence or is_diff or is_blank or is_heading(line)
        if run and (ends_run or run_size > _LONGEST or run[0].startswith("#")):
            block, in_list = _prose(run, in_list)
            yield block
            run = []
            run_size = 0
        if is_blank:
            owes_gap = has_begun
            start = end + 1
            continue
        if owes_gap:
            yield Block("plain", "")
        owes_gap = False
        has_begun = True
        if fence:
            start = yield from _fenced(text, end + 1, fence, line)
        elif is_diff:
            start = yield from _unfenced_diff(text, start)
        else:
            run.append(line)
            run_size += len(line) + 1
            start = end + 1
    if run:
        block, _ = _prose(run, in_list)
        yield block


def keeps_shape(lines: list[str], language: str = "") -> bool:
    """Whether a paragraph or a fenced block is a drawing or a table, which wrapping would turn into noise.

    Indentation alone makes none: a cut could hide the end of a command.
    """
    lines = [line[:400] for line in lines[:SAMPLE] if line.strip()]
    if len(lines) < 2 or language in diffs.LANGUAGES:
        return False
    boxed = [line for line in lines if _is_boxed(line)]
    if language not in _NO_LANGUAGE:
        return len(boxed) > len(lines) / 2
    import re

    if len(boxed) > 1 or _has_table(lines) or re.search(_STROKES, "\n".join(lines)):
        return True
    return _has_columns(lines)


def _has_columns(lines: list[str]) -> bool:
    """Whether, in at least two lines and at least half of all, a wide gap ends at the same place."""
    import re

    places = [gap.end() for line in lines for gap in re.finditer(_COLUMN_GAP, line)]
    lines_at = Counter(places)
    aligned = max((lines_at[place] for place in places[:SAMPLE]), default=0)
    return aligned >= 2 and aligned >= len(lines) / 2


def _is_boxed(text: str) -> bool:
    has_strokes = not text.isascii() and any("─" <= letter <= "▟" for letter in text)
    return has_strokes or any(corner in text for corner in _CORNERS)


def _line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def _starts_diff(line: str, text: str, end: int) -> bool:
    """The line ends at `end` of the text."""
    return line.startswith(("diff ", "--- ", "@@")) and diffs.starts_diff(line, text[end + 1 : end + 5])


def _fenced(text: str, start: int, fence: Fence, opening: str) -> Generator[Block, None, int]:
    """The code that begins at `start`, under its `opening` line. Returns where the text goes on."""
    if fence.rest.strip(" \t}"):  # More than a language, such as a file's name.
        caption = opening.strip().lstrip(fence.mark[0]).strip()
        yield Block("plain", caption, len(fence.margin))
    code, following = _up_to_closing(text, start, fence)
    if fence.margin:
        code = code.removeprefix(fence.margin).replace("\n" + fence.margin, "\n")
    yield Block("code", code, len(fence.margin), fence.language)
    return following


def _up_to_closing(text: str, start: int, fence: Fence) -> tuple[str, int]:
    """The code, and where the text goes on. It leaps from mark to mark, as there may be 1 MB between."""
    mark_at = text.find(fence.mark, start)
    while mark_at >= 0:
        line_start = text.rfind("\n", 0, mark_at) + 1
        line_end = _line_end(text, mark_at)
        if fence.is_closed_by(text[line_start:line_end]):
            return text[start:line_start].removesuffix("\n"), line_end + 1
        mark_at = text.find(fence.mark, line_end)
    return text[start:].rstrip("\n"), len(text) + 1


def _unfenced_diff(text: str, start: int) -> Generator[Block, None, int]:
    """In pieces, as it may be long. Returns where the text goes on."""
    end = _line_end(text, start)
    while end < len(text):
        # Editors strip the space from an empty line of context, so one empty line does not end the diff.
        after_empty = text.startswith("\n", end + 1)
        next_start = end + 2 if after_empty else end + 1
        next_end = _line_end(text, next_start)
        line = text[next_start:next_end]
        is_bullet = after_empty and line.startswith("- ") and line[2:3].strip()
        if is_bullet or not diffs.continues_diff(line):
            break
        if end - start > _LONGEST:
            yield Block("code", text[start:end], 0, "diff")
            start = end + 1
        end = next_end
    yield Block("code", text[start:end], 0, "diff")
    return end + 1


def _prose(lines: list[str], after_list: bool) -> tuple[Block, bool]:
    """The block, and whether an indented one after it would continue a list."""
    text = "\n".join(lines)
    if len(text) > 2 * _LONGEST:
        return Block("plain", text), False
    if len(lines) == 1 and _has_no_markup(lines):
        return Block("plain", text), False
    if _is_headless_diff(lines):
        return Block("code", text, 0, "diff"), False
    if _has_signs(lines) or _skips_numbers(lines):
        return Block("plain", text), False
    margin = min(len(line) - len(line.lstrip(" ")) for line in lines)
    is_list = any(map(_is_list_item, lines)) or (after_list and margin > 0)
    if is_list and not _is_boxed(text):
        return Block("markdown", "\n".join(line[margin:] for line in lines), margin), True
    if not _has_table(lines) and not text.startswith(("#", ">")) and _is_drawn(lines, text):
        return Block("drawing", text), False
    if _has_no_markup(lines):
        return Block("plain", text), False
    return Block("markdown", text), False


def _is_list_item(line: str) -> bool:
    if line[0] not in "-*+ \t0123456789":
        return False
    import re

    return re.match(_LIST_ITEM, line) is not None


def _is_headless_diff(lines: list[str]) -> bool:
    """A `+` that touches its text tells it from a list of pros and cons."""
    return diffs.is_bare_diff(lines) and any(line[1:2].strip() for line in lines if line[0] == "+")


def _has_no_markup(lines: list[str]) -> bool:
    return all(_MARKS.isdisjoint(line) and line[0] not in _MARKS_AT_START for line in lines)


def _has_signs(lines: list[str]) -> bool:
    """Pros and cons, an unfenced diff, or a lone `> 5 items`: a bullet or a bar would change the meaning."""
    if any(line.startswith((">=", ">>")) for line in lines):
        return True
    if len(lines) == 1:
        line = lines[0]
        return line.startswith((">", "- ", "+ ")) and line[1:].lstrip()[:1].isdigit()
    starts = {line[:2] for line in lines}
    return "+ " in starts and "- " in starts


def _skips_numbers(lines: list[str]) -> bool:
    """Markdown would show steps 2, 4 and 7 as 2, 3 and 4."""
    numbered = [line for line in lines if line[0].isdigit()]
    if len(numbered) < 2:
        return False
    import re

    starts = (re.match(r"\d{1,9}(?=[.)] )", line) for line in numbered)
    numbers = [int(start[0]) for start in starts if start]
    if len(set(numbers)) < 2:
        return False  # 1, 1 and 1 are meant to be counted up.
    counted_up = range(numbers[0], numbers[0] + len(numbers))
    return numbers != list(counted_up)


def _has_table(lines: list[str]) -> bool:
    """A box drawn with bars has a rule too, but also a lid above its first row."""
    for above, line in pairwise(lines):
        if above.lstrip().startswith(_LIDS):
            return False
        if "|" in above and is_table_rule(line):
            return True
    return False


def _is_drawn(lines: list[str], text: str) -> bool:
    if len(lines) == 1:
        return text.startswith(("    ", "\t"))
    import re

    return re.search(_DRAWN, text) is not None
