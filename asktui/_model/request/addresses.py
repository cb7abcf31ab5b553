"""An email address or a URL, as people type or paste them."""

import re
import unicodedata
from urllib.parse import quote, urlsplit, urlunsplit

_EMAIL = "Type an email address, like name@example.com."
_URL = "Type a whole address, like https://example.com."
_LONGEST = 8000


def read_email(typed: str) -> str:
    """Raises ValueError with the cure."""
    text = unicodedata.normalize("NFKC", typed[:_LONGEST]).replace("。", ".")
    if named := re.fullmatch(r"[^<>@]*<([^<>]*)>", text):  # As a mail program copies it.
        text = named[1]
    text = text.strip().removeprefix("mailto:")
    word, label = r"[\w!#$%&'*+/=?^`{|}~-]+", r"[^\W_]+(?:-+[^\W_]+)*"
    if len(text) > 254 or not re.fullmatch(rf"{word}(?:\.{word})*@{label}(?:\.{label})*", text):
        raise ValueError(_EMAIL)
    return text


def read_url(typed: str) -> str:
    """As RFC 3986 has it, so what is not ASCII is encoded. No scheme is ever guessed."""
    text = typed.strip().removeprefix("<").removesuffix(">")
    if not text[:1].isascii():  # All of it was typed in full width.
        text = unicodedata.normalize("NFKC", text)
    if (
        len(text) > _LONGEST
        or not text.isprintable()
        or " " in text
        or re.search("%(?![0-9a-fA-F]{2})", text)
    ):
        raise ValueError(f"{_URL} Write a space as %20, and a % as %25.")
    # `localhost:3000` would have the scheme `localhost`.
    if not re.match(r"(?i)[a-z][a-z0-9+.-]+:(?!\d+(?:/|$))[^:]", text):
        raise ValueError(_URL)
    try:
        parts = urlsplit(text)
        host, _ = re.sub(r"[^.:@]+", lambda label: _ascii_label(label[0]), parts.netloc), parts.port
    except ValueError:
        raise ValueError(_URL) from None
    if (parts.scheme in ("http", "https") and not parts.hostname) or not re.fullmatch(
        r"[\w.~%!$&'()*+,;=:@\[\]-]*", host
    ):
        raise ValueError(_URL)
    if host.count("@") > 1:
        raise ValueError(_URL)
    rest = [quote(part, safe="%/?:@!$&'()*+,;=") for part in parts[2:]]
    return text if [host, *rest] == [*parts[1:]] else urlunsplit((parts.scheme, host, *rest))


def _ascii_label(label: str) -> str:
    """Python's codec has the rules of 2003, by which faß.de would be another site, fass.de."""
    if {"ß", "ς", "ẞ"}.isdisjoint(label):
        return label if label.isascii() else label.encode("idna").decode()
    return "xn--" + unicodedata.normalize("NFC", label.lower()).encode("punycode").decode()
