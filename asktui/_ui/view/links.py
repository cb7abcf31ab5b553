"""Finds web addresses. A terminal does that itself, but not for one that we have wrapped."""

import re
from collections.abc import Iterator

# A style that starts so makes its span a hyperlink to the rest of it.
HREF = "href="
_ADDRESS = r"(?a)\bhttps?://[!#-;=?-_a-~]+"
_LONGEST = 2000  # Terminals drop longer ones.


def addresses(text: str) -> Iterator[tuple[int, int]]:
    """Where each starts and ends. One whose end is in doubt is left out."""
    for match in re.finditer(_ADDRESS, text):
        address, following = match[0], text[match.end() : match.end() + 1]
        if len(address) > _LONGEST or following.isalnum() or not (following.strip() or " ").isprintable():
            continue
        while address[-1] in ".,;:!?'" or _closes_nothing(address):
            address = address[:-1]
        yield match.start(), match.start() + len(address)


def address_in(style: str) -> str:
    return style.partition(HREF)[2].partition(" ")[0]


def _closes_nothing(address: str) -> bool:
    opening = {")": "(", "]": "[", "}": "{"}.get(address[-1])
    return opening is not None and address.count(address[-1]) > address.count(opening)
