"""The lines of a diff, styled by how they start. It needs no lexer, so the first frame has its colours."""

from asktui._model.text import safe
from asktui._ui.view.lines import Line

LANGUAGES = ("diff", "patch", "udiff")
# A bare `--- x` may as well be a removed comment in SQL, and is coloured as one.
_FILES = ("--- a/", "+++ b/", '--- "a/', '+++ "b/', "--- /dev/null", "+++ /dev/null")
_NOTES = (
    "\\ ",
    "index ",
    "new file mode ",
    "deleted file mode ",
    "old mode ",
    "new mode ",
    "similarity index ",
    "rename from ",
    "rename to ",
    "Binary files ",
)


def diff_line(text: str) -> Line:
    """Safe to draw, with its tabs expanded."""
    text = safe(text.expandtabs(4))
    if text.startswith("diff "):
        return [("heading", text, None)]
    if text.startswith(_FILES):
        return [("bold", text, None)]
    if text.startswith(_NOTES):
        return [("muted", text, None)]
    if text.startswith("@@"):
        ranges, mark, place = text.partition(" @@")
        return [("accent", ranges + mark, None), ("muted", place, None)]
    if text.startswith(("+", "-")):
        style = "added" if text[0] == "+" else "removed"
        return [(f"{style} bold", text[0], None), (style, text[1:], None)]
    return [("", text, None)]


def starts_diff(line: str, following: str) -> bool:
    """`following` is the start of the next line."""
    return (
        line.startswith(("diff --git ", "diff --cc "))
        or (line.startswith("diff -") and following.startswith("--- "))
        or (line.startswith("--- ") and following.startswith("+++ "))
        or (line.startswith("@@") and " @@" in line and following.startswith((" ", "+", "-")))
    )


def is_bare_diff(lines: list[str]) -> bool:
    """Added and removed lines with no header. The lid of a box, or a list of flags, is none."""
    starts = {line[:1] for line in lines}
    is_drawn = any(line.startswith(("+-", "+=", "--")) for line in lines)
    return {"+", "-"} <= starts <= {"+", "-", " ", ""} and not is_drawn


def continues_diff(line: str) -> bool:
    return line.startswith((" ", "+", "-", "@@", "diff ", *_NOTES))
