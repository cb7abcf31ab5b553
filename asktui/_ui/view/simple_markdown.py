"""The Markdown that most requests hold: code spans, bold, and a flat list.

Loading mistune takes nearly three times as long as starting Python, so this draws what it can be sure of.
A property test holds it equal to mistune.
"""

from asktui._ui.view.emphasis import emphasised
from asktui._ui.view.lines import PROSE, Line, indent, wrap

_OTHER_MARKS = ("](", "<http", "\\`", "``")


def simple_markdown(text: str, cells: int, bullet: str) -> list[Line] | None:
    """None where only mistune can tell."""
    cells = min(cells, PROSE)
    paragraph: Line = []
    items: list[Line] = []
    for line in text.split("\n"):
        is_item = line.startswith("- ") and cells >= 10
        spans = _spans(line[2:] if is_item else line)
        if spans is None or (items and not is_item):
            return None
        if is_item:
            items += indent(
                wrap(emphasised(spans), cells - 2), [("muted", bullet + " ", None)], [("", "  ", None)]
            )
        else:
            paragraph += [("", "\n", None), *spans]
    return [*(wrap(emphasised(paragraph[1:]), cells) if paragraph else ()), *items]


def _spans(line: str) -> Line | None:
    starts_prose = line[:1].isalpha() or line.startswith(("`", "**", '"', "("))
    pieces = line.split("`")  # Every second one is code.
    if (
        not (starts_prose and line.isprintable() and len(pieces) % 2)
        or line.endswith(" ")
        or any(mark in line for mark in _OTHER_MARKS)
        or any(code != code.strip() for code in pieces[1::2])
    ):
        return None
    return [("code" * (at % 2), piece, None) for at, piece in enumerate(pieces)]
