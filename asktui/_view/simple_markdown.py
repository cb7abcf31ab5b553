"""The Markdown that most requests hold: code spans, bold, and a flat list.

Loading mistune takes nearly three times as long as starting Python, so this draws what it can be sure of.
A property test holds it equal to mistune.
"""

from itertools import pairwise

from asktui._view.lines import Line, indent, wrap

_OTHER_MARKS = frozenset("*[]\\<>~|\t")
_AFTER_BOLD = ("", " ", ".", ",", ":", ";", "?", "!", ")")


def simple_markdown(text: str, cells: int, bullet: str) -> list[Line] | None:
    """None where only mistune can tell."""
    drawn: list[Line] = []
    in_list = False
    for line in text.split("\n"):
        is_item = line.startswith("- ") and cells >= 10
        spans = _spans(line[2:] if is_item else line)
        if spans is None or (in_list and not is_item):
            return None
        in_list = is_item
        if is_item:
            drawn += indent(wrap(spans, cells - 2), [("muted", bullet + " ", None)], [("", "  ", None)])
        else:
            drawn += wrap(spans, cells)
    return drawn


def _spans(line: str) -> Line | None:
    starts_prose = line[:1].isalpha() or line.startswith(("`", "**", '"', "("))
    pieces = line.split("`")  # Every second one is code.
    if (
        not (starts_prose and line.isprintable() and len(pieces) % 2)
        or line.endswith(" ")
        or "``" in line
        or "***" in line
    ):
        return None
    spans: Line = []
    bold = False
    for at, piece in enumerate(pieces):
        if at % 2:
            if piece != piece.strip() or (bold and "*" in piece):
                return None
            spans.append(("bold code" if bold else "code", piece, None))
            continue
        # Its neighbours are the backticks around it, or the ends of the line.
        parts = f"{'`' * (at > 0)}{piece}{'`' * (at < len(pieces) - 1)}".split("**")
        for number, part in enumerate(parts):
            if number and not _turns_bold(parts[number - 1], part, on=not bold):
                return None
            bold ^= number > 0
            if not _OTHER_MARKS.isdisjoint(part) or _may_emphasise(part):
                return None
            spans.append(("bold" if bold else "", part.strip("`"), None))
    return None if bold else spans


def _turns_bold(before: str, after: str, *, on: bool) -> bool:
    if on:
        starts_word = after[:1].isalnum() and not after.startswith(("args", "kwargs"))
        return before[-1:] in ("", " ") and (starts_word or after[:1] == "`")
    ends_word = before[-1:].isalnum() or before[-1:] in ("`", ":", ".")
    return ends_word and after[:1] in _AFTER_BOLD and not (after[:1] == "." and after[1:2].strip())


def _may_emphasise(text: str) -> bool:
    """An underscore inside a word, as in snake_case, never does."""
    words = text.split("_")
    return not all(left[-1:].isalnum() and right[:1].isalnum() for left, right in pairwise(words))
