"""A number as people write it. What could be read in two ways is refused, with the way to write each.

A comma or a point may stand before a fraction or between thousands, so its neighbours decide:

    1,5  1.50  0,125    One mark, which cannot be one between thousands: a fraction.
    1,000,000  1 000    A mark that repeats, or a space, between groups of three: thousands.
    1.234,5  1,234.5    Two different marks: thousands, then a fraction.
    1,234  1.500        Either, so it is refused.
"""

import math
import re
import unicodedata
from decimal import Decimal

_LONGEST = 400  # Any float can be written out in that many.
_PLAIN = r"(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,3})?"
_MARKS = str.maketrans({"−": "-", "–": "-", "。": ".", "٫": ".", "’": "'"})
_GROUPED = r"""(?x)
    (?P<whole> [1-9]\d{0,2} (?P<mark>[ ,._']) (?:\d{2,3}(?P=mark))* \d{3} )
    (?: (?!(?P=mark))[.,] (?P<fraction>\d+) )?
"""


def read_number(typed: str, *, whole: bool) -> str:
    """In digits that JSON takes. Raises ValueError with the cure."""
    example = "Type a whole number, like 42." if whole else "Type a number, like 42 or 1.5."
    # Folding would turn 10² into 102.
    if len(typed) > _LONGEST or any(unicodedata.category(character) == "No" for character in typed):
        raise ValueError(example)
    digits = unicodedata.normalize("NFKC", typed).translate(_MARKS).strip()
    sign = ""
    if digits.startswith(("-", "+")):
        sign = digits[0]
        digits = digits[1:].lstrip()
    _refuse_if_in_doubt(sign, digits, whole=whole)
    digits = _with_point(digits)
    if not re.fullmatch(_PLAIN, digits):
        raise ValueError(example)
    number = Decimal(sign + digits)
    if not math.isfinite(number):
        raise ValueError(example)
    if number == number.to_integral_value():
        return str(int(number))
    if whole or len(f"{number:f}") > _LONGEST:
        raise ValueError(example)
    return f"{number:f}".rstrip("0")


def as_sent(text: str) -> str:
    """A caller writes JSON, in which a point never stands between thousands. An exponent says so."""
    return f"{text}e0" if re.fullmatch(r"-?\d+\.\d+", text) else text


def as_json_number(text: str) -> float:
    """Of what `read_number` gave."""
    return float(text) if "." in text else int(text)


def _refuse_if_in_doubt(sign: str, digits: str, *, whole: bool) -> None:
    if not (parts := re.fullmatch(r"([1-9]\d{0,2})[,.](\d{3})", digits)):
        return
    before, after = parts.groups()
    as_thousands = f"{sign}{before}{after}"
    if whole:
        raise ValueError(f"In some countries {sign}{digits} is a fraction. Write {as_thousands}.")
    # 3.142 is a fraction to nearly everyone, but nobody ends one as 1.500 does unless they mean thousands.
    if "," in digits or digits.endswith("0"):
        as_fraction = f"{sign}{before}.{after.rstrip('0') or '0'}"
        raise ValueError(f"{sign}{digits} can be read in two ways. Write {as_thousands}, or {as_fraction}.")


def _with_point(digits: str) -> str:
    """Without the marks between thousands, and with a point before its fraction."""
    if re.fullmatch(r"\d*[.,]\d+", digits):
        return digits.replace(",", ".")
    if not (grouped := re.fullmatch(_GROUPED, digits)):
        return digits
    groups = grouped["whole"].split(grouped["mark"])
    # Groups of two are India's, and are written only with commas.
    if grouped["mark"] != "," and any(len(group) == 2 for group in groups[1:]):
        return digits
    return f"{''.join(groups)}.{grouped['fraction'] or ''}"
