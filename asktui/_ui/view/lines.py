"""Styled rows of text, and the few things done to them.

A span is a style, its text, and what a tap on it means. Text becomes safe when it is wrapped or
put in a `span`, and everything that is drawn passes through one of the two.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from asktui._model.text import boundary_after, break_row, fitting, safe, width
from asktui._ui.dialog.targets import LIST, Target
from asktui._ui.view.links import HREF, addresses
from asktui.keybindings import InList

Span = tuple[str, str, Target | None]
Line = list[Span]

# An empty span that marks where the terminal's own cursor goes. With a target, it stays hidden there.
CARET: Span = ("caret", "", None)
MARKER: Span = ("caret", "", LIST)  # On the cursored row, where it is not shown.
PROSE = 100  # In a longer row, the eye loses its way back to the next.


class LazyLines:
    """Lines that are worked out when first asked for."""

    def __init__(self, source: Iterable[Line], *, short: bool = False, roughly: int = 0) -> None:
        self._source = iter(source)
        self._known: list[Line] = []
        self._short, self._roughly = short, roughly

    def take(self, start: int, count: int) -> list[Line]:
        self.count_up_to(start + count)
        return self._known[start : start + count]

    def count_up_to(self, limit: int) -> int:
        if len(self._known) < limit:
            self._known.extend(islice(self._source, limit - len(self._known)))
        return min(limit, len(self._known))

    def total(self) -> tuple[int, bool]:
        """How many there are, and whether that is exact. Only a short text is counted to its end."""
        if self._short:
            self._known.extend(self._source)
        known = len(self._known)
        return (known, True) if self._short else (max(known + 1, self._roughly), False)

    def __iter__(self) -> Iterator[Line]:
        at = 0
        while self.count_up_to(at + 1) > at:
            yield self._known[at]
            at += 1


def span(style: str, text: str, target: Target | None = None) -> Span:
    return (style, safe(text.replace("\n", " ")), target)


def line_width(line: Line) -> int:
    return sum(width(text) for _, text, _ in line)


def plain(line: Line) -> str:
    return "".join([text for _, text, _ in line])


def fit(line: Line, cells: int, target: Target | None = None) -> Line:
    """Exactly so many cells wide. `target` goes to every cell that has none, and a caret is no cell."""
    fitted = []
    for style, text, own in line:
        used = len(text) if text.isascii() else width(text)
        if used > cells:
            text = text[: fitting(text, cells)]
            fitted.append((style, text, own or target))
            cells -= width(text)
            break
        fitted.append((style, text, own if style == "caret" else own or target))
        cells -= used
    if cells > 0:
        fitted.append(("", " " * cells, target))
    return fitted


def cut(
    line: Line, cells: int, signs: str, skip: int = 0, taps: tuple[Target, Target] = (InList.read,) * 2
) -> Line:
    """A line whose shape matters, from the cell `skip` on.

    The two `signs` mark what is hidden on each side, and `taps` are the ways to see it.
    """
    total = line_width(line)
    if skip and total:
        rest, left = list[Span](), skip + 1
        for style, text, target in line:
            gone = fitting(text, left) if left > 0 else 0
            left -= width(text[:gone])
            if left > 0 and gone < len(text):  # Half of a wide character.
                text, gone, left = " " + text[boundary_after(text, gone) :], 0, 0
            rest.append((style, text[gone:], target))
        line = [("muted", signs[0], taps[0]), *rest]
    return line if total - skip <= cells else [*fit(line, cells - 1), ("muted", signs[1], taps[1])]


def restyle(line: Line, under: str) -> Line:
    return [(f"{under} {style}" if style else under, text, target) for style, text, target in line]


def indent(lines: Iterable[Line], first: Line, rest: Line | None = None) -> Iterator[Line]:
    for line in lines:
        yield first + line
        first = first if rest is None else rest


def lines_of(text: str) -> Iterator[str]:
    """Like `split("\\n")`, but only as far as it is read."""
    start = 0
    while (end := text.find("\n", start)) >= 0:
        yield text[start:end]
        start = end + 1
    yield text[start:]


def wrap_text(text: str, cells: int, style: str = "") -> Iterator[Line]:
    return wrap([(style, text, None)], cells)


def wrap(spans: Line, cells: int, *, words: bool = True, hang: int = 0) -> Iterator[Line]:
    """Rows after the first are `hang` cells narrower."""
    text = plain(spans)
    at = offset = start = 0  # `spans[at]` begins at `offset`.
    found = addresses(text) if "://" in text else iter(())
    address = next(found, None)
    while start <= len(text):
        end, following = break_row(text, start, max(cells - (hang if start else 0), 1), words=words)
        row: Line = []
        while at < len(spans) and offset < end:
            style, piece, target = spans[at]
            if part := piece[max(start - offset, 0) : end - offset]:
                row.append((style, safe(part), target))
            if offset + len(piece) > end:
                break
            at, offset = at + 1, offset + len(piece)
        while address and address[0] < end:
            first, last = address
            if first < start or last > end:
                row = _linked(row, first - start, last - start, text[first:last])
            if last > end:
                break
            address = next(found, None)
        yield row
        start = following


def _linked(row: Line, first: int, last: int, address: str) -> Line:
    linked: Line = []
    for style, text, target in row:
        before, after = max(first, 0), max(last, 0)
        link = f"{style} link {HREF}{address}".lstrip()
        parts = ((style, text[:before]), (link, text[before:after]), (style, text[after:]))
        linked += [(each, part, target) for each, part in parts if part]
        first, last = first - len(text), last - len(text)
    return linked
