"""tmux's coloured capture in one spelling, so that two panes that look the same compare equal."""

import re
from collections.abc import Iterator
from itertools import groupby

_SGR = re.compile(r"\x1b\[([\d;:]*)m")
_ATTRIBUTE = re.compile(r"[345]8;5;\d+|[345]8;2;\d+;\d+;\d+|[\d:]+")
_SLOTS = {"ink": r"3\d\b|9\d\b", "paper": r"4\d\b|10\d\b", "line colour": r"5[89]\b"}
_SHOWN_ON_A_BLANK = ("4", "7", "9")  # Underline, reverse and strike.


def styled_rows(capture: str) -> Iterator[str]:
    pen: dict[str, str] = {}
    for row in capture.splitlines():
        cells = []
        for index, piece in enumerate(_SGR.split(row)):
            if index % 2:
                pen = _changed(pen, piece)
            else:
                cells += [(_style(pen, character), character) for character in piece]
        while cells[-1:] == [("", " ")]:
            cells.pop()
        runs = groupby(cells, key=lambda cell: cell[0])
        yield "".join(f"<{style}>{''.join(each for _, each in run)}" for style, run in runs)


def _changed(pen: dict[str, str], parameters: str) -> dict[str, str]:
    """tmux ends an attribute only by a reset of all."""
    for attribute in _ATTRIBUTE.findall(parameters or "0"):
        slot = next((name for name, codes in _SLOTS.items() if re.match(codes, attribute)), attribute)
        pen = {} if attribute == "0" else pen | {slot: attribute}
    return {slot: attribute for slot, attribute in pen.items() if attribute not in ("39", "49", "59")}


def _style(pen: dict[str, str], character: str) -> str:
    if character == " " and not any(slot.partition(":")[0] in _SHOWN_ON_A_BLANK for slot in pen):
        return pen.get("paper", "")
    return " ".join(sorted(pen.values()))
