"""The whole screen: shares out its rows and columns among the panes."""

from __future__ import annotations

from asktui._rules.dialog import Dialog
from asktui._view.border import Border
from asktui._view.footer import footer_lines, short_name
from asktui._view.frame import Frame, Pane
from asktui._view.head import ROOMY, Head
from asktui._view.lines import Rows, fit, wrap_text
from asktui._view.options import Options
from asktui._view.scrolling import Scrolling
from asktui._view.theme import Glyphs
from asktui.preview import Previews

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from asktui._view.lines import Line

MIN_COLUMNS, MIN_ROWS = 30, 8
SPLIT_FROM = 80  # Cells inside the border.


class Screen:
    def __init__(self, dialog: Dialog, glyphs: Glyphs, previews: Previews, warnings: Sequence[str]) -> None:
        self._dialog, self._sheet = dialog, dialog.sheet
        self._glyphs, self._previews, self._warnings = glyphs, previews, warnings
        self._border = Border(glyphs)
        scroll_key = next(iter(dialog.keymap.keys("dialog", "scroll_down")), "")
        self.scrolling = Scrolling(glyphs, short_name(scroll_key))
        self.head = Head(dialog, glyphs, previews, self.scrolling)
        self.options = Options(dialog, glyphs, previews, self.scrolling)
        self._has_previews = [any(option.preview for option in q.options) for q in self._sheet.questions]
        self._has_previews.append(False)  # The review.

    def draw(self, columns: int, rows: int, now: float) -> Frame:
        self._previews.budget.refill()
        self.scrolling.overflowing.clear()
        if columns < MIN_COLUMNS or rows < MIN_ROWS:
            return _too_small(columns, rows)
        dialog, border, joints = self._dialog, self._border, self._glyphs.joints
        cells, roomy = columns - 4, rows >= ROOMY
        footer = footer_lines(dialog, cells, 3 if rows >= 18 else 1 + roomy, now)[: 2 + roomy]
        spare = rows - 2 - len(footer) - 2 * roomy
        head = (
            []
            if dialog.helping
            else self.head.lines(cells, rows, spare - bool(dialog.filter), self._options_need(cells))
        )
        divided = roomy and not dialog.helping
        spare += roomy - divided - len(head)
        notices = self._notices(cells, min(6, spare // 2))
        left = self._options_width(columns)
        options, preview = self._body(left, columns - left, spare - len(notices))
        joint = left if left < columns else 0
        above = [
            self.head.title(columns, rows, now),
            *border.around(head, columns),
            *[border.divider(columns, joint, joints[0])] * divided,
        ]
        below = [
            *[border.divider(columns, joint, joints[1])] * roomy,
            *border.around([*notices, *footer], columns),
            border.captioned(self._glyphs.bottom, columns, "" if roomy else self.head.origin),
        ]
        return Frame(Pane(columns, above), options, preview, Pane(columns, below))

    def prepare(self, columns: int, rows: int) -> None:
        """Lay out the previews next to the cursor's, so that the next key finds them ready."""
        dialog = self._dialog
        left = self._options_width(columns)
        for at in (dialog.cursor + 1, dialog.cursor - 1):
            if left < columns and 0 <= at < dialog.row_count and (preview := self._preview_of(at)):
                self._previews.budget.refill()
                lines = self._previews.rows(preview, columns - left - 4)
                if lines.count_up_to(rows) == rows:
                    lines.total()

    def _options_need(self, cells: int) -> int:
        """Roughly the rows that the options would like. It does not change as the person works."""
        options = () if self._sheet.reviewing else self._sheet.question.options
        if self._has_previews[self._sheet.tab] or len(options) > 50:
            return 1000
        texts = (text for option in options for text in (option.label, option.description) if text)
        return 5 + sum(len(text) // (cells - 10) + 1 + text.count("\n", 0, 2000) for text in texts)

    def _options_width(self, columns: int) -> int:
        """The options pane takes what its labels need, up to half; without a preview pane, everything."""
        if self._dialog.helping or columns - 2 < SPLIT_FROM or not self._has_previews[self._sheet.tab]:
            return columns
        options = self._sheet.question.options[:20]
        longest = max(max(len(o.label) + 14, min(len(o.description or ""), columns // 3)) for o in options)
        return max(36, min(longest + 10, columns // 2))

    def _body(self, left: int, right: int, height: int) -> tuple[Pane, Pane]:
        dialog, around = self._dialog, self._border.around
        if dialog.helping:
            from asktui._view.help import help_lines

            page = Rows(help_lines(dialog.keymap, self._warnings, left - 4), short=True)
            lines = self.scrolling.window("help", page, left - 4, height)
            return Pane(left, around(lines, left, height, ("window", "help"))), Pane(0, [])
        inline = not right and self._has_previews[self._sheet.tab]
        lines = self.options.lines(left - (3 if right else 4), height, inline_previews=inline)
        options = Pane(left, around(lines, left, height, ("window", "list"), closed=not right))
        if not right:
            return options, Pane(0, [])
        kind, index = dialog.row(dialog.cursor)
        name = f"preview {self._sheet.tab} {kind} {index}"
        if preview := self._preview_of(dialog.cursor):
            lines = self.scrolling.window(name, self._previews.rows(preview, right - 4), right - 4, height)
        else:
            lines = [[("muted", "No preview", None)]] if kind == "option" else []
        return options, Pane(right, around(lines, right, height, ("window", name)))

    def _preview_of(self, at: int) -> str | None:
        kind, index = self._dialog.row(at)
        return self._sheet.question.options[index].preview if kind == "option" else None

    def _notices(self, cells: int, height: int) -> list[Line]:
        if self._dialog.helping or not self._dialog.notices:
            return []
        texts = map(_without_folder, self._dialog.notices)
        rows = Rows(line for text in texts for line in wrap_text(text, cells, "warning"))
        lines = rows.take(0, height)
        if lines and rows.count_up_to(height + 1) > height:
            cut = self._glyphs.ellipsis
            if height > 2:
                lines[-1] = [("warning", f"{cut} the rest is in Help", ("dialog", "help"))]
            else:
                lines[-1] = [*fit(lines[-1], cells), ("warning", cut[0], ("dialog", "help"))]
        return lines


def _without_folder(notice: str) -> str:
    """A fault starts with its file's path, which would fill a small screen. The help has all of it."""
    path, colon, rest = notice.partition(": ")
    return path.rpartition("/")[2] + colon + rest if notice.startswith("/") else notice


def _too_small(columns: int, rows: int) -> Frame:
    message = f"Too small to ask. Enlarge to {MIN_COLUMNS}x{MIN_ROWS}, or cancel with ctrl+c."
    lines = [*wrap_text(message, columns, "warning"), *[[]] * rows][:rows]
    nothing = Pane(0, [])
    return Frame(Pane(columns, [fit(line, columns) for line in lines]), nothing, nothing, nothing)
