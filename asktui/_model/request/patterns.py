"""A caller's regular expression. The `regex` package runs it, since `re` cannot be given a time limit."""

import math
import re
from functools import lru_cache

import regex

_SECONDS = 0.2
_LONGEST = 2000
_MOST_UNROLLED = 100_000  # Compiling copies a group as often as it must repeat, and has no time limit.


def fault_of(pattern: str) -> str:
    if len(pattern) > _LONGEST:
        return f"is longer than the limit of {_LONGEST:,} characters"
    if re.search(r"\(\?(?:#|[\w-]*x[\w-]*[:)])", pattern):  # They would hide a repeat from the count below.
        return "has a comment or the x flag, which JSON Schema's patterns lack; take it out"
    if _unrolled(pattern) > _MOST_UNROLLED:
        return "repeats too often; use minLength for a length"
    try:
        _compiled(pattern)
    except (regex.error, ValueError, OverflowError, RecursionError, KeyError) as error:
        return f"is not a regular expression ({error}); mend it"
    return ""


@lru_cache(16)
def matches(pattern: str, text: str) -> bool | None:
    """Anywhere in the text, as in JSON Schema. None if that cannot be told in time."""
    try:
        return bool(_compiled(pattern).search(text, timeout=_SECONDS))
    except (TimeoutError, MemoryError):
        return None


def _compiled(pattern: str) -> regex.Pattern[str]:
    # As in JavaScript, whose dialect JSON Schema has, \d and \w are ASCII.
    return regex.compile(pattern, 0 if re.search(r"\\[pP]\{", pattern) else regex.ASCII)


def _unrolled(pattern: str) -> int:
    """No less than its size once compiled: repeats of groups multiply, and the others add up."""
    repeats = [(closes, int(count)) for closes, count in re.findall(r"(\)?)\s*\{\s*(\d+)", pattern)]
    of_groups = math.prod(count or 1 for closes, count in repeats if closes)
    return of_groups * (len(pattern) // 8 + 1 + sum(count for closes, count in repeats if not closes))
