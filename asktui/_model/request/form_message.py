r"""A form's message, which is Markdown that servers escape: `order\_items` reads as `order_items`."""

import re
from collections.abc import Callable

PUNCTUATION = r"""!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~"""
_TOKEN = re.compile(
    r"(?P<code>^[ \t]*+(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+).*?(?:^[ \t]*+(?P=fence)[`~]*+[ \t]*+$|\Z)"
    r"|(?P<ticks>`++)(?:[^\n]{1,1000}?(?<!`)(?P=ticks)(?!`))?)"
    rf"|\\(?P<escaped>[{re.escape(PUNCTUATION)}])"
    r"|(?P<bare>\\(?!\n))",
    re.DOTALL | re.MULTILINE,
)


def unescaped(message: str, written_as: Callable[[str], str] = str) -> str:
    r"""Each escape becomes its character, or what `written_as` gives for that. Code keeps its backslashes.

    Whoever escapes a text doubles its backslashes. So a message with a bare one was not escaped, and stays
    as it is: `C:\Users\.cache` must not lose the backslash before its dot.
    """
    if any(token["bare"] for token in _TOKEN.finditer(message)):
        return message

    def read(token: re.Match[str]) -> str:
        return token["code"] or written_as(token["escaped"])

    return _TOKEN.sub(read, message)
