"""What counts as a fence, a table and a heading, for previews and the reader alike."""

from functools import lru_cache

from asktui._model.record import Record

# A margin, the mark and a language. After backticks comes no other backtick: ```a``` is a code span.
_OPENING_FENCE = r"([ \t]*)(`{3,}+(?=[^`]*$)|~{3,}+)[ \t{.]*([\w+#.-]*)"

_HAS_BAR = r"(?=[^\n]*\|)"
_TABLE_ROW = _HAS_BAR + r"[^\n]++"
_TABLE_RULE = _HAS_BAR + r"[ |:]*+-[-|: ]*+"
# A head, a rule and any number of rows. It needs `re.MULTILINE`.
TABLE = rf"^{_TABLE_ROW}\n{_TABLE_RULE}$(?:\n{_TABLE_ROW})*+"


class Fence(Record):
    """The line that opens a block of code, such as `~~~py title="x.py"`."""

    margin: str
    mark: str  # `~~~`
    language: str  # `py`, in lower case.
    rest: str  # ` title="x.py"`

    def is_closed_by(self, line: str) -> bool:
        """By a mark of the same kind, as long or longer, that is alone on its line."""
        line = line.strip()
        return line.startswith(self.mark) and not line.strip(self.mark[0])


def opening_fence(line: str) -> Fence | None:
    if "```" not in line and "~~~" not in line:
        return None  # Most requests have no fence, and so never compile the pattern.
    return _fence_in(line)


@lru_cache(64)  # A long plan opens its fences with the same few lines.
def _fence_in(line: str) -> Fence | None:
    import re

    match = re.match(_OPENING_FENCE, line)
    if not match:
        return None
    margin, mark, language = match.groups()
    return Fence(margin, mark, language.lower(), line[match.end() :])


def fence_lines(lines: list[str]) -> list[int]:
    """The places of the lines that open and close fences, in turn. The last fence may stay open."""
    candidates = [at for at, line in enumerate(lines) if "```" in line or "~~~" in line]
    found = []
    fence = None
    for at in candidates:
        if fence is None:
            fence = opening_fence(lines[at].strip())
            if fence:
                found.append(at)
        elif fence.is_closed_by(lines[at]):
            fence = None
            found.append(at)
    return found


def is_table_rule(line: str) -> bool:
    """The line under a table's head, such as `|---|--:|`."""
    if "|" not in line:
        return False
    import re

    return re.fullmatch(_TABLE_RULE, line) is not None


def is_heading(line: str) -> bool:
    return line.startswith("#") and line.lstrip("#").startswith(" ")
