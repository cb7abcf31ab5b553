"""The row of tabs."""

from asktui._model.answers import wording
from asktui._model.answers.sheet import Sheet
from asktui._model.request.request import wraps_one_value
from asktui._model.text import clip, safe
from asktui._ui.dialog.targets import Tab
from asktui._ui.view.lines import Line, line_width
from asktui._ui.view.theme import Glyphs

_NAME_LIMITS = (32, 16, 10)
_NARROWEST_TAB = 6
_ARROW = 2  # Cells for the sign that there are more tabs on one side.


def tab_row(sheet: Sheet, cells: int, glyphs: Glyphs) -> tuple[Line, bool]:
    """The row, and whether it shows the current tab's name in full.

    Names are shortened first. If the shortest do not fit either, tabs give way to arrows: `‹ b [ c ] d ›`.
    """
    reach = cells // _NARROWEST_TAB  # No tab farther from the current one could be in view.
    near = range(max(0, sheet.tab - reach), min(sheet.tab_count, sheet.tab + reach + 1))
    for limit in _NAME_LIMITS:
        own_limit = _limit_for_current(sheet, cells, limit)
        tabs = {at: _tab(sheet, at, own_limit if at == sheet.tab else limit, glyphs) for at in near}
        widths = {at: line_width(tab) for at, tab in tabs.items()}
        if sum(widths.values()) <= cells:
            break
    first, last = _in_view(sheet, widths, cells)
    left_arrow, right_arrow = tuple(glyphs.sideways)
    row: Line = []
    if first > 0:
        row.append(("muted", f"{left_arrow} ", Tab(first - 1)))
    for at in range(first, last + 1):
        row += tabs[at]
    if last < sheet.tab_count - 1:
        row.append(("muted", f" {right_arrow}".ljust(cells - line_width(row)), Tab(last + 1)))
    name = _name(sheet, sheet.tab)
    return row, clip(name, own_limit, glyphs.ellipsis) == name


def _limit_for_current(sheet: Sheet, cells: int, limit: int) -> int:
    """Its name may take half of the row, or all of it if it is alone."""
    if sheet.tab_count > 1:
        return min(max(limit, cells // 2), cells - 2 * _NARROWEST_TAB)
    return cells - _NARROWEST_TAB


def _in_view(sheet: Sheet, widths: dict[int, int], cells: int) -> tuple[int, int]:
    """The first tab and the last. Those farthest from the current one go, until the rest fit."""
    first = min(widths)
    last = max(widths)
    while first < last:
        needed = sum(widths[at] for at in range(first, last + 1))
        if first > 0:
            needed += _ARROW
        if last < sheet.tab_count - 1:
            needed += _ARROW
        if needed <= cells:
            break
        if sheet.tab - first >= last - sheet.tab:
            first += 1
        else:
            last -= 1
    return first, last


def _name(sheet: Sheet, at: int) -> str:
    if at == len(sheet.questions):
        return "Submit"
    if wraps_one_value(sheet.request):
        return wording.ANSWER
    return safe(wording.tab_name(sheet.questions[at], at)[:2000])


def _tab(sheet: Sheet, at: int, limit: int, glyphs: Glyphs) -> Line:
    target = Tab(at)
    mark = ("", "", target)
    if at < len(sheet.questions):
        if sheet.is_done(at):
            mark = ("chosen", glyphs.check + " ", target)
        elif sheet.is_touched(at):
            mark = ("muted", glyphs.pen + " ", target)
    name = clip(_name(sheet, at), limit, glyphs.ellipsis)
    if at == sheet.tab:
        return [("current", "[ ", target), mark, ("current", f"{name} ]", target)]
    return [("muted", "  ", target), mark, ("muted", f"{name}  ", target)]
