"""The row of tabs."""

from asktui._model.answers import wording
from asktui._model.answers.sheet import Sheet
from asktui._model.text import clip, safe
from asktui._ui.dialog.targets import Tab
from asktui._ui.view.lines import Line, line_width
from asktui._ui.view.theme import Glyphs

_NAME_LIMITS = (32, 16, 10)


def tab_row(sheet: Sheet, cells: int, glyphs: Glyphs) -> tuple[Line, bool]:
    """The row, and whether it shows the current tab's name in full."""
    # A tab takes six cells or more, so these are all that could be in view.
    reach = cells // 6
    near = range(max(0, sheet.tab - reach), min(sheet.tab_count, sheet.tab + reach + 1))
    for limit in _NAME_LIMITS:
        own_limit = min(cells - 12, max(limit, cells // 2)) if sheet.tab_count > 1 else cells - 6
        tabs = {at: _tab(sheet, at, own_limit if at == sheet.tab else limit, glyphs) for at in near}
        widths = {at: line_width(tab) for at, tab in tabs.items()}
        if sum(widths.values()) <= cells:
            break
    first, last = near[0], near[-1]
    while first < last and (
        sum(widths[at] for at in range(first, last + 1)) + 2 * (first > 0) + 2 * (last < sheet.tab_count - 1)
        > cells
    ):
        if sheet.tab - first >= last - sheet.tab:
            first += 1
        else:
            last -= 1
    row: Line = [("muted", glyphs.sideways[0] + " ", Tab(first - 1))] if first else []
    row += [piece for at in range(first, last + 1) for piece in tabs[at]]
    if last < sheet.tab_count - 1:
        row.append(("muted", f" {glyphs.sideways[1]}".ljust(cells - line_width(row)), Tab(last + 1)))
    name = _name(sheet, sheet.tab)
    return row, clip(name, own_limit, glyphs.ellipsis) == name


def _name(sheet: Sheet, at: int) -> str:
    return "Submit" if at == len(sheet.questions) else safe(wording.tab_name(sheet.questions[at], at)[:2000])


def _tab(sheet: Sheet, at: int, limit: int, glyphs: Glyphs) -> Line:
    target = Tab(at)
    current = at == sheet.tab
    style = "current" if current else "muted"
    mark = ("", "", target)
    if at < len(sheet.questions) and sheet.is_done(at):
        mark = ("chosen", glyphs.check + " ", target)
    elif at < len(sheet.questions) and sheet.is_touched(at):
        mark = ("muted", glyphs.pen + " ", target)
    return [
        (style, "[ " if current else "  ", target),
        mark,
        (style, clip(_name(sheet, at), limit, glyphs.ellipsis) + (" ]" if current else "  "), target),
    ]
