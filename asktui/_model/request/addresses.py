"""An email address or a URL, as people type or paste them."""

import re
import unicodedata
from urllib.parse import quote, urlsplit

_EMAIL = "Type an email address, like name@example.com."
_URL = "Type a whole address, like https://example.com."
_LONGEST = 8000
_LONGEST_EMAIL = 254
_WORD = r"[\w!#$%&'*+/=?^`{|}~-]+"
_LABEL = r"[^\W_]+(?:-+[^\W_]+)*"
_ADDRESS = rf"{_WORD}(?:\.{_WORD})*@{_LABEL}(?:\.{_LABEL})*"
# Neither the drive of `C:\Users` nor the host of `localhost:3000` is a scheme.
_SCHEME = r"(?i)[a-z][a-z0-9+.-]+:(?!\d+(?:/|$))[^:]"
_AUTHORITY = r"[\w.~%!$&'()*+,;=:@\[\]-]*"
_LEFT_UNQUOTED = "%/?:@!$&'()*+,;="


def read_email(typed: str) -> str:
    """Raises ValueError with the cure."""
    text = unicodedata.normalize("NFKC", typed[:_LONGEST]).replace("。", ".")
    if named := re.fullmatch(r"[^<>@]*<([^<>]*)>", text):  # As a mail program copies it.
        text = named[1]
    text = text.strip().removeprefix("mailto:")
    if len(text) > _LONGEST_EMAIL or not re.fullmatch(_ADDRESS, text):
        raise ValueError(_EMAIL)
    return text


def read_url(typed: str) -> str:
    """As RFC 3986 has it, so what is not ASCII is encoded. No scheme is ever guessed."""
    text = typed.strip().removeprefix("<").removesuffix(">")
    if not text[:1].isascii():  # All of it was typed in full width.
        text = unicodedata.normalize("NFKC", text)
    has_bare_percent = re.search("%(?![0-9a-fA-F]{2})", text)
    if len(text) > _LONGEST or not text.isprintable() or " " in text or has_bare_percent:
        raise ValueError(f"{_URL} Write a space as %20, and a % as %25.")
    if not re.match(_SCHEME, text):
        raise ValueError(_URL)
    try:
        parts = urlsplit(text)
        _ = parts.port  # Reading it checks it.
        authority = re.sub(r"[^.:@]+", lambda label: _ascii_label(label[0]), parts.netloc)
    except ValueError:
        raise ValueError(_URL) from None
    if parts.scheme in ("http", "https") and not parts.hostname:
        raise ValueError(_URL)
    if not re.fullmatch(_AUTHORITY, authority) or authority.count("@") > 1:
        raise ValueError(_URL)
    encoded = parts._replace(
        netloc=authority,
        path=quote(parts.path, safe=_LEFT_UNQUOTED),
        query=quote(parts.query, safe=_LEFT_UNQUOTED),
        fragment=quote(parts.fragment, safe=_LEFT_UNQUOTED),
    )
    # Joining the parts anew would drop an empty `?` or `#`.
    return text if encoded == parts else encoded.geturl()


def _ascii_label(label: str) -> str:
    if label.isascii():
        return label
    if {"ß", "ς", "ẞ"}.isdisjoint(label):
        return label.encode("idna").decode()
    # Python's codec has the rules of 2003, by which faß.de would be another site, fass.de.
    return "xn--" + unicodedata.normalize("NFC", label.lower()).encode("punycode").decode()
