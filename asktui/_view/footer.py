"""The footer: the keys in force, what each would do now, and each a button too."""

from __future__ import annotations

from asktui._rules import wording
from asktui._rules.dialog import Dialog
from asktui._view.lines import line_width, span

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._view.lines import Line

    Hint = tuple[int, Line]  # Hints with a higher number are the first to go when space is short.

_GAP = 3
_SHORT_NAMES = {"escape": "esc", "pagedown": "pgdn", "pageup": "pgup"}


def footer_lines(dialog: Dialog, cells: int, height: int, now: float) -> list[Line]:
    hints = [hint for hint in _hints(dialog, cells, now) if hint[1]]
    while True:
        lines = _flow([line for _, line in hints], cells)
        least = max(reversed(hints), key=lambda hint: hint[0], default=(0, []))
        # Help is worth a place on a row, but not a row of its own.
        if (len(lines) <= height and least[0] < 5) or len(lines) == 1 or least[0] == 0:
            return lines
        hints.remove(least)


def short_name(key: str) -> str:
    return _SHORT_NAMES.get(key, key)


def _flow(pieces: list[Line], cells: int) -> list[Line]:
    lines: list[Line] = [[]]
    used = 0
    for piece in pieces:
        needed = line_width(piece)
        if used and used + _GAP + needed > cells:
            lines.append([])
            used = 0
        lines[-1] += [("", " " * _GAP, None), *piece] if used else piece
        used += needed + (_GAP if used else 0)
    return lines


def _tick_verb(dialog: Dialog) -> str:
    kind, index = dialog.row(dialog.cursor)
    return "Remove" if kind == "entry" else "Untick" if index in dialog.sheet.reply.ticks else "Tick"


def _hints(dialog: Dialog, cells: int, now: float) -> list[Hint]:
    sheet = dialog.sheet

    def button(action: str, label: str, section: str = "dialog", does: str = "") -> Line:
        keys = dialog.keymap.keys(section, action)
        target = (section, does or action)
        if not keys and action not in ("cancel", "back"):
            return []
        key = short_name(keys[0]) + " " if keys else "ctrl+c " if section == "dialog" else ""
        key = key if len(key + label) <= cells else ""
        return [span("key", key, target), ("muted", label, target)]

    if dialog.guard.dropping_until(now):
        message = "Keys ignored until you pause typing" if cells >= 35 else "Keys ignored: pause typing"
        return [(0, [("warning", message, None)])]
    if dialog.discarding:
        keep: Line = [("key", "any other key ", ("keep", 0)), ("muted", "Keep", ("keep", 0))]
        return [
            (0, [("warning bold", "Discard your answers?", None)]),
            (0, button("cancel", "Discard")),
            (1, keep),
        ]
    if dialog.helping:
        close: Line = [("key", "any key ", ("keep", 0)), ("muted", "Close", ("keep", 0))]
        return [(0, close), (1, button("scroll_down", "Scroll"))]
    if dialog.field == "note":
        return [
            (0, button("back" if dialog.keymap.keys("editor", "back") else "next", "Keep note", "editor")),
            (1, button("confirm", "New line", "editor")),
            (5, button("external", "Editor", "editor")),
        ]
    if dialog.field == "filter":
        verb = button("confirm", _tick_verb(dialog) if sheet.question.multi else "Select", "editor")
        return [
            (0, verb if dialog.row_count else []),
            (0, button("back", "Close filter" if cells > 32 else "Close", "editor")),
        ]
    if dialog.field:
        skips = not sheet.question.options and not dialog.editor.text[:200].strip()
        extras = [("newline", "New line"), ("external", "Editor")] if not dialog.editor.secret else []
        return [
            (
                0,
                button(
                    "confirm", "Skip" if skips else "Add" if sheet.question.multi else "Confirm", "editor"
                ),
            ),
            (0, button("back", "Back" if sheet.question.options else "Leave field", "editor")),
            (4, button("next", "Next", "editor") if sheet.tab_count > 1 else []),
            *((5, button(action, label, "editor")) for action, label in extras),
        ]

    kind, _ = dialog.row(dialog.cursor)
    verbs = {"option": "Select", "other": "Type", "chat": "Chat", "answer": "Change", "submit": "Submit"}
    if kind == "other" and sheet.reply.draft:
        verbs[kind] = "Edit"
    hints: list[Hint] = []
    if sheet.reviewing or not sheet.question.multi:
        hints.append((0, button("confirm", verbs[kind])))
    elif kind in ("option", "entry"):
        done = button("confirm", wording.done_label(sheet), does="done")
        hints += [(0, done), (1, button("toggle", _tick_verb(dialog)))]
    else:
        hints += [
            (0, button("confirm", verbs[kind])),
            (1, [("muted", wording.done_label(sheet), ("dialog", "done"))]),
        ]
    if sheet.tab_count > 1:
        hints.append((4, button("previous", "Back") if sheet.reviewing else button("next", "Next")))
    if not sheet.reviewing:
        if sheet.reply.count:
            hints.append((2, button("clear", "Clear")))
        hints.append((2, button("note", wording.note_label(sheet))))
        if len(sheet.question.options) > 9:
            hints.append((4, button("filter", "Filter")))
    return [*hints, (3, button("help", "Help")), (0, button("cancel", "Cancel"))]
