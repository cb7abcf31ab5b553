"""What the options and their previews would like of the screen.

Previews are judged by their source: drawing them all would delay the first frame.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from asktui._model.answers.sheet import Sheet
from asktui._model.record import Record
from asktui._model.text import width

SPLIT_FROM = 80  # Cells inside the border.
WIDEST = 120  # Only a preview that needs more makes the dialog wider.
FILLED_UP_TO = 30  # On a taller screen, the dialog ends where its content does.
_NARROWEST_LIST = 30
_OPTIONS, _CHARACTERS = 12, 8000  # So much is looked at.


class Needs(Record):
    """Rows for the list and its previews, each figure including the last. None depends on the cursor."""

    labels: int
    described: int  # With the cursored description, and a row of each other.
    whole: int
    airy: int


class Trim(Record):
    """What there is room for, once the question and its labels have theirs."""

    fits: bool  # They do have theirs.
    roomy: bool  # Dividers, who asks, and what is ticked.
    airy: bool
    footer_rows: int


def trim_for(needs: Needs, rows: int, *, essential: int, roomy_costs: int, hidden_context: int) -> Trim:
    """`essential` is all that must stand beside the labels."""
    fits = essential + needs.labels <= rows
    left = rows - essential - needs.described - min(hidden_context, 2) if fits else rows
    roomy = rows >= 12 and left >= roomy_costs
    left -= roomy_costs * roomy
    airy = rows >= 20 and rows - essential - roomy_costs - hidden_context - 3 >= needs.airy
    return Trim(fits, roomy, airy, 1 + (roomy and left > 0) + (rows >= 18 and roomy and left > 1))


def widths(sheet: Sheet, columns: int) -> tuple[int, int]:
    """Of the dialog, and of its list. The list gives way to a preview, down to what its labels need."""
    if columns - 2 < SPLIT_FROM or not sheet.has_previews:
        return min(columns, WIDEST), min(columns, WIDEST)
    options = sheet.question.options[:_OPTIONS]
    labels = max(width(option.label[:200]) for option in options) + 10
    described = max(min(len(option.description or ""), 40) for option in options) + 10
    previews = [rigid_width(text) + 6 for text in _previews(sheet)]
    wanted = max(36, labels + 14, described)
    columns = min(columns, max(WIDEST, min(wanted, WIDEST // 2) + max(previews, default=0)))
    least = max(_NARROWEST_LIST, min(labels, columns // 3))
    # One that would be cut or wrapped anyway is not worth a cramped list.
    fitting = max((cells for cells in previews if cells <= columns - least), default=0)
    most = columns * 9 // 20 if fitting < max(previews, default=0) else columns // 2
    return columns, max(least, min(wanted, most, WIDEST // 2, columns - fitting))


def tallest_preview(sheet: Sheet, cells: int) -> int:
    return max((_tallness(text, cells) for text in _previews(sheet)), default=0) if sheet.has_previews else 0


def _previews(sheet: Sheet) -> Iterator[str]:
    return (option.preview[:_CHARACTERS] for option in sheet.question.options[:_OPTIONS] if option.preview)


@lru_cache(100)
def rigid_width(text: str) -> int:
    """Of the lines that are no prose: those in fences, and those that start with no word or bullet."""
    widest, fenced = 0, False
    for line in text.split("\n"):
        fenced ^= line.lstrip().startswith("```")
        if fenced or not (line[:1].isalnum() or line.startswith(("- ", "* ", "**", "`", "#", ">"))):
            widest = max(widest, len(line) if line.isascii() else width(line[:300]))
    return min(widest, 160)


@lru_cache(100)
def _tallness(text: str, cells: int) -> int:
    return sum((len(line) - 1) // cells + 1 or 1 for line in text.split("\n") if not line.startswith("```"))
