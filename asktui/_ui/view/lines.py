"""Styled rows of text, and the few things done to them.

A span is a style, its text, and what a tap on it means. Text becomes safe when it is wrapped or
put in a `span`, and everything that is drawn passes through one of the two.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from asktui._model.text import boundary_after, break_row, fitting, is_narrow, safe, width
from asktui._ui.dialog.targets import LIST, Target
from asktui.keybindings import InList

Span = tuple[str, str, Target | None]
Line = list[Span]

# An empty span that marks where the terminal's own cursor goes. With a target, it stays hidden there.
CARET: Span = ("caret", "", None)
MARKER: Span = ("caret", "", LIST)  # On the cursored row, where it is not shown.
PROSE = 100  # In a longer row, the eye loses its way back to the next.

_HREF = "href="  # A style that starts so makes its span a hyperlink to the rest of it.
_ADDRESS = r"(?a)\bhttps?://[!#-;=?-_a-~]+"  # Visible ASCII, but for " < > and the backtick.
_LONGEST_ADDRESS = 2000  # Terminals drop longer ones.
_OPENING_BRACKETS = {")": "(", "]": "[", "}": "{"}


class LazyLines:
    """Lines that are worked out when first asked for."""

    def __init__(self, source: Iterable[Line], *, short: bool = False, roughly: int = 0) -> None:
        """A `short` source may be read to its end to count it. For any other, `roughly` is a guess."""
        self._source = iter(source)
        self._known: list[Line] = []
        self._short = short
        self._roughly = roughly

    def take(self, start: int, count: int) -> list[Line]:
        self.count_up_to(start + count)
        return self._known[start : start + count]

    def count_up_to(self, limit: int) -> int:
        known = len(self._known)
        if known >= limit:
            return limit
        self._known.extend(islice(self._source, limit - known))
        return len(self._known)

    def total(self) -> tuple[int, bool]:
        """How many there are, and whether that is exact. Only a short text is counted to its end."""
        if self._short:
            self._known.extend(self._source)
            return len(self._known), True
        return max(len(self._known) + 1, self._roughly), False

    def __iter__(self) -> Iterator[Line]:
        at = 0
        while self.count_up_to(at + 1) > at:
            yield self._known[at]
            at += 1


def span(style: str, text: str, target: Target | None = None) -> Span:
    return (style, safe(text.replace("\n", " ")), target)


def line_width(line: Line) -> int:
    whole = plain(line)
    if is_narrow(whole):
        return len(whole)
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
        if style == "caret":
            fitted.append((style, text, own))
        else:
            fitted.append((style, text, own or target))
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
        line = [("muted", signs[0], taps[0]), *without_start(line, skip + 1)]  # The sign covers a cell too.
    if total - skip <= cells:
        return line
    return [*fit(line, cells - 1), ("muted", signs[1], taps[1])]


def without_start(line: Line, cells: int) -> Line:
    rest: Line = []
    for style, text, target in line:
        if cells > 0:
            gone = fitting(text, cells)
            cells -= width(text[:gone])
            if cells > 0 and gone < len(text):  # Half of a wide character is left, and shows as a space.
                text = " " + text[boundary_after(text, gone) :]
                cells = 0
            else:
                text = text[gone:]
        rest.append((style, text, target))
    return rest


def restyle(line: Line, under: str) -> Line:
    return [(f"{under} {style}" if style else under, text, target) for style, text, target in line]


def with_ranges(line: Line, ranges: Sequence[tuple[int, int]], over: str) -> Line:
    """With a style over some of its characters. The ranges are in order, and do not overlap."""
    if not any(start < end for start, end in ranges):
        return line
    from bisect import bisect_left, bisect_right

    cuts = [cut for each in ranges for cut in each]
    marked: Line = []
    offset = 0
    for style, text, target in line:
        end = offset + len(text)
        inside = cuts[bisect_right(cuts, offset) : bisect_left(cuts, end)]
        for first, last in pairwise([offset, *inside, end]):
            is_marked = bisect_right(cuts, first) % 2 == 1
            marked.append(
                (f"{style} {over}" if is_marked else style, text[first - offset : last - offset], target)
            )
        offset = end
    return marked


def indent(lines: Iterable[Line], first: Line, rest: Line | None = None) -> Iterator[Line]:
    """`first` goes before the first line, and before the others too unless there is a `rest`."""
    if rest is None:
        rest = first
    lead = first
    for line in lines:
        yield lead + line
        lead = rest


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
    """Rows after the first are `hang` cells narrower.

    Breaks are found in the joined text, so a change of style within a word is no place to break. Each row
    then takes its part of the spans that it overlaps. "a bold move" in 6 cells:

        spans   "a " at 0    "bold" at 2    " move" at 6
        0 to 6  "a "         "bold"
        7 to 11                             "move"

    Spans and addresses are passed once, in step with the rows, so a late row costs no more than the first.
    """
    text = plain(spans)
    addresses = _addresses(text) if "://" in text else iter(())
    address = next(addresses, None)
    at = 0  # The first span that is not used up,
    offset = 0  # and where in the text it begins.
    start = 0
    room = max(cells, 1)
    hanging_room = max(cells - hang, 1)
    while start <= len(text):
        end, next_start = break_row(text, start, room, words=words)
        row: Line = []
        while at < len(spans) and offset < end:
            style, piece, target = spans[at]
            part = piece[max(start - offset, 0) : end - offset]
            if part:
                row.append((style, safe(part), target))
            if offset + len(piece) > end:
                break  # It goes on in the next row.
            at += 1
            offset += len(piece)
        while address and address[0] < end:
            first, last = address
            # A terminal finds an address by itself, but not one that is spread over rows.
            if first < start or last > end:
                row = _linked(row, first - start, last - start, text[first:last])
            if last > end:
                break
            address = next(addresses, None)
        yield row
        start = next_start
        room = hanging_room


def address_in(style: str) -> str:
    """Where a span of this style leads, if it is a hyperlink."""
    _, _, rest = style.partition(_HREF)
    return rest.partition(" ")[0]


def _linked(row: Line, first: int, last: int, address: str) -> Line:
    """With the characters from `first` to `last` as a hyperlink. Either may lie outside the row."""
    linked: Line = []
    offset = 0
    for style, text, target in row:
        start = max(first - offset, 0)
        end = max(last - offset, 0)
        link_style = f"{style} link {_HREF}{address}".lstrip()
        parts = ((style, text[:start]), (link_style, text[start:end]), (style, text[end:]))
        linked += [(part_style, part, target) for part_style, part in parts if part]
        offset += len(text)
    return linked


def _addresses(text: str) -> Iterator[tuple[int, int]]:
    """Where each web address starts and ends. One whose end is in doubt is left out."""
    import re

    for match in re.finditer(_ADDRESS, text):
        address = match[0]
        following = text[match.end() : match.end() + 1].strip()
        may_go_on = following.isalnum() or not following.isprintable()
        if may_go_on or len(address) > _LONGEST_ADDRESS:
            continue
        while address[-1] in ".,;:!?'" or _ends_in_stray_bracket(address):
            address = address[:-1]
        yield match.start(), match.start() + len(address)


def _ends_in_stray_bracket(address: str) -> bool:
    closing = address[-1]
    if closing not in _OPENING_BRACKETS:
        return False
    return address.count(closing) > address.count(_OPENING_BRACKETS[closing])
