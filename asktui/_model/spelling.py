"""Names as people write them: folded for comparison, and corrected when wrong."""

from collections.abc import Iterable


def fold_name(name: str) -> str:
    """`allowOther`, `allow_other` and `Allow-Other` are one name."""
    return name.lower().replace("_", "").replace("-", "").replace(" ", "")


def nearest(word: str, names: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    close = get_close_matches(word[:80].lower(), list(names), n=1)
    return close[0] if close else None


def suggestion(word: str, names: Iterable[str], listed_by: str = "") -> str:
    """The end of an error message about an unknown name."""
    names = list(names)
    if name := nearest(word, names):
        return f'did you mean "{name}"?'
    return f"{listed_by} lists them" if listed_by else f"use one of: {', '.join(names)}"


def as_boolean(value: object) -> bool | None:
    if not isinstance(value, str | int):
        return None
    word = str(value).strip().lower()
    if word in ("true", "yes", "on", "1"):
        return True
    if word in ("false", "no", "off", "0"):
        return False
    return None


def as_seconds(value: object) -> float | None:
    """A finite number from 0 up, given as a number or as text."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    try:
        seconds = float(value)
    except (ValueError, OverflowError):
        return None
    if not 0 <= seconds < float("inf"):
        return None
    return abs(seconds)  # Never -0.0.
