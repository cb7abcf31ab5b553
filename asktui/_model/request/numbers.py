"""A number as people write it. What could be read in two ways is refused, with the way to write each."""

import math
import re
import unicodedata
from decimal import Decimal

_LONGEST = 400  # Any float can be written out in that many.
_PLAIN = r"(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,3})?"


def read_number(typed: str, *, whole: bool) -> str:
    """In digits that JSON takes. Raises ValueError with the cure."""
    example = "Type a whole number, like 42." if whole else "Type a number, like 42 or 1.5."
    # Folding would turn 10² into 102.
    if len(typed) > _LONGEST or any(unicodedata.category(character) == "No" for character in typed):
        raise ValueError(example)
    text = unicodedata.normalize("NFKC", typed).translate(str.maketrans("−–。٫’", "--..'")).strip()
    sign, digits = (text[0], text[1:].lstrip()) if text.startswith(("-", "+")) else ("", text)
    digits = _with_point(digits, sign, whole=whole)
    if not re.fullmatch(_PLAIN, digits) or not math.isfinite(number := Decimal(sign + digits)):
        raise ValueError(example)
    if number == number.to_integral_value():
        return str(int(number))
    if whole or len(f"{number:f}") > _LONGEST:
        raise ValueError(example)
    return f"{number:f}".rstrip("0")


def as_sent(text: str) -> str:
    """A caller writes JSON, in which a point never stands between thousands."""
    return f"{text}e0" if re.fullmatch(r"-?\d+\.\d+", text) else text


def as_json_number(text: str) -> float:
    """Of what `read_number` gave."""
    return float(text) if "." in text else int(text)


def _with_point(digits: str, sign: str, *, whole: bool) -> str:
    """Without the marks between thousands, and with a point before its fraction."""
    # 3.142 is a fraction to nearly everyone, but nobody ends one as 1.500 does unless they mean thousands.
    doubt = re.fullmatch(r"([1-9]\d{0,2})[,.](\d{3})", digits)
    if doubt and (whole or "," in digits or digits.endswith("0")):
        thousands, fraction = f"{sign}{doubt[1]}{doubt[2]}", f"{sign}{doubt[1]}.{doubt[2].rstrip('0') or 0}"
        if whole:
            raise ValueError(f"In some countries {sign}{digits} is a fraction. Write {thousands}.")
        raise ValueError(f"{sign}{digits} can be read in two ways. Write {thousands}, or {fraction}.")
    if re.fullmatch(r"\d*[.,]\d+", digits):
        return digits.replace(",", ".")
    grouped = re.fullmatch(r"([1-9]\d{0,2}([ ,._'])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?", digits)
    # Groups of two are India's, and are written only with commas.
    if grouped and (grouped[2] == "," or {*map(len, grouped[1].split(grouped[2])[1:])} == {3}):
        return f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or ''}"
    return digits
