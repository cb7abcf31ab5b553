"""Cuts Markdown into blocks that can be drawn one at a time, so a long text costs only what is in view.

It also spots what Markdown would spoil (drawings), and what needs no parser at all (plain text).
"""

import re
from collections.abc import Generator, Iterator

from asktui._model.record import Record
from asktui._ui.view import diffs

# Parsing costs about 3 ms a kilobyte. A longer run of lines is cut, and a longer line stays plain.
_LONGEST = 16_000
_MARKS = frozenset("*_`[|~\\<>#=\t")
_STARTS = frozenset("-+0123456789 ")

_FENCE = r"([ \t]*)(`{3,}+(?=[^`]*$)|~{3,}+)[ \t{.]*([\w+#.-]*)"
_LIST_ITEM = r"\s*+(?:[-*+]|\d{1,9}[.)]) +[^\s|]"
_TABLE_RULE = r"[ |:]*+-[-|: ]*+"
_DRAWN = r"(?m)[─-▟]|\+[-=]{2}|[-=]{2}\+|\S {3,}+\S|^[ \t]|^(?=[^\n]*[/\\|^<])[^\w\n`]++$|\\_|_/|^\|.*\|$"
_CORNERS = ("+--", "+==", "--+", "==+")
# Rows of a box, and rows of strokes alone.
_STROKES = r"(?m)^ *+\|.*\| *$|^(?! *+/[/>]$)(?=[^\n]*[/\\|^])[^\w\n`*;{}]++$"
_COLUMN = r"(?<=\S) {2,}+(?!#|//|-- |\\$)(?=\S)"  # A comment beside a command makes no drawing.
_NO_LANGUAGE = ("", "text", "txt", "plain", "plaintext", "none", "ascii", "tree", "markdown", "md")
SAMPLE = 60  # So many lines tell what a block is.


class Block(Record):
    kind: str  # "plain", "markdown", "drawing" or "code".
    text: str
    indent: int = 0
    language: str = ""


def split_blocks(text: str) -> Iterator[Block]:
    run: list[str] = []
    size = start = 0
    in_list = gap = begun = False
    while start <= len(text):
        end = _line_end(text, start)
        line = text[start:end]
        start = end + 1
        fence = re.match(_FENCE, line) if "```" in line or "~~~" in line else None
        heading = line.startswith("#") and line.lstrip("#").startswith(" ")
        blank = not line.strip()
        diff = line.startswith(("diff ", "--- ", "@@")) and diffs.starts_diff(line, text[start : start + 4])
        if run and (fence or diff or heading or blank or size > _LONGEST or run[0].startswith("#")):
            block, in_list = _prose(run, in_list)
            yield block
            run, size = [], 0
        if blank:
            gap = begun
            continue
        if gap:
            yield Block("plain", "")
        gap, begun = False, True
        if fence:
            if line[fence.end() :].strip(" \t}"):  # More than a language, such as a file's name.
                yield Block("plain", line.strip().lstrip(fence[2][0]).strip(), len(fence[1]))
            code, start = _fenced(text, start, fence[2], fence[1])
            yield Block("code", code, len(fence[1]), fence[3].lower())
        elif diff:
            start = yield from _unfenced_diff(text, end - len(line))
        else:
            run.append(line)
            size += len(line) + 1
    if run:
        yield _prose(run, in_list)[0]


def keeps_shape(lines: list[str], language: str = "") -> bool:
    """Whether a paragraph or a fenced block is a drawing or a table, which wrapping would turn into noise.

    Indentation alone makes none: a cut could hide the end of a command.
    """
    lines = [line[:400] for line in lines[:SAMPLE] if line.strip()]
    if len(lines) < 2 or language in diffs.LANGUAGES:
        return False
    boxed = sum(map(_is_boxed, lines))
    if language not in _NO_LANGUAGE:
        return 2 * boxed > len(lines)
    if boxed > 1 or _has_table(lines) or re.search(_STROKES, "\n".join(lines)):
        return True
    columns = [gap.end() for line in lines for gap in re.finditer(_COLUMN, line)]
    return 2 * max(map(columns.count, columns[:SAMPLE]), default=0) > max(2, len(lines) - 1)


def _is_boxed(text: str) -> bool:
    has_strokes = not text.isascii() and any("─" <= letter <= "▟" for letter in text)
    return has_strokes or any(corner in text for corner in _CORNERS)


def _line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def _fenced(text: str, start: int, mark: str, margin: str) -> tuple[str, int]:
    """The code from `start` to the closing fence, and where the text goes on."""
    at = start
    while (at := text.find(mark, at)) >= 0:
        line_start, at = text.rfind("\n", 0, at) + 1, _line_end(text, at)
        if not text[line_start:at].strip().strip(mark[0]):
            code, start = text[start : max(start, line_start - 1)], at + 1
            break
    else:
        code, start = text[start:].rstrip("\n"), len(text) + 1
    return code.removeprefix(margin).replace("\n" + margin, "\n") if margin else code, start


def _unfenced_diff(text: str, start: int) -> Generator[Block, None, int]:
    """In pieces, as it may be long. Returns where the text goes on."""
    end = _line_end(text, start)
    while end < len(text):
        # Editors strip the space from an empty line of context.
        at = end + 1 + text.startswith("\n", end + 1)
        line = text[at : (following := _line_end(text, at))]
        is_bullet = at > end + 1 and line.startswith("- ") and line[2:3].strip()
        if is_bullet or not diffs.continues_diff(line):
            break
        if end - start > _LONGEST:
            yield Block("code", text[start:end], 0, "diff")
            start = end + 1
        end = following
    yield Block("code", text[start:end], 0, "diff")
    return end + 1


def _prose(lines: list[str], in_list: bool) -> tuple[Block, bool]:
    """The block, and whether an indented one after it would continue a list."""
    text = "\n".join(lines)
    if len(text) > 2 * _LONGEST or (len(lines) == 1 and _has_no_markup(lines)):
        return Block("plain", text), False
    if diffs.is_bare_diff(lines) and any(line[1:2].strip() for line in lines if line[0] == "+"):
        return Block("code", text, 0, "diff"), False
    if _has_signs(lines) or _skips_numbers(lines):
        return Block("plain", text), False
    margin = min(len(line) - len(line.lstrip(" ")) for line in lines)
    has_item = any(line[0] in "-*+ \t0123456789" and re.match(_LIST_ITEM, line) for line in lines)
    in_list = has_item or (in_list and margin > 0)
    if in_list and not _is_boxed(text):
        return Block("markdown", "\n".join(line[margin:] for line in lines), margin), True
    if not _has_table(lines) and not text.startswith(("#", ">")) and _is_drawn(lines, text):
        return Block("drawing", text), False
    return Block("plain" if _has_no_markup(lines) else "markdown", text), False


def _has_no_markup(lines: list[str]) -> bool:
    return all(_MARKS.isdisjoint(line) and line[0] not in _STARTS for line in lines)


def _has_signs(lines: list[str]) -> bool:
    """Pros and cons, an unfenced diff, or a lone `> 5 items`: a bullet or a bar would change the meaning."""
    if any(line.startswith((">=", ">>")) for line in lines):
        return True
    if len(lines) == 1:
        return lines[0].startswith((">", "- ", "+ ")) and lines[0][1:].lstrip()[:1].isdigit()
    return {"+", "-"} <= {line[0] for line in lines if line[1:2] == " "}


def _skips_numbers(lines: list[str]) -> bool:
    """Markdown would show steps 2, 4 and 7 as 2, 3 and 4."""
    starts = (re.match(r"\d{1,9}(?=[.)] )", line) for line in lines if line[0].isdigit())
    numbers = [int(start[0]) for start in starts if start]
    return len(set(numbers)) > 1 and numbers != list(range(numbers[0], numbers[0] + len(numbers)))


def _has_table(lines: list[str]) -> bool:
    """A box drawn with bars has a rule too, but also a lid above its first row."""
    for above, line in zip(lines, lines[1:], strict=False):  # noqa: RUF007
        if above.lstrip().startswith(("+", ".-", "|-", "_")):
            return False
        if "|" in above and "|" in line and re.fullmatch(_TABLE_RULE, line):
            return True
    return False


def _is_drawn(lines: list[str], text: str) -> bool:
    if len(lines) == 1:
        return text.startswith(("    ", "\t"))
    return bool(re.search(_DRAWN, text))
