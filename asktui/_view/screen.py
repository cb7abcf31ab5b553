"""The whole screen: shares out the rows, and draws the border around them."""

from __future__ import annotations

from itertools import chain

from asktui._rules import wording
from asktui._rules.dialog import Dialog
from asktui._text import clip, safe, width
from asktui._view.footer import footer_lines
from asktui._view.frame import Frame, Pane
from asktui._view.lines import Rows, fit, span, wrap_text
from asktui._view.options import Options
from asktui._view.scrolling import Scrolling
from asktui._view.tabs import has_tabs, tab_row
from asktui._view.theme import Glyphs
from asktui._wire.transcript import heading
from asktui.preview import Previews

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from asktui._rules.dialog import Target
    from asktui._view.lines import Line

MIN_COLUMNS, MIN_ROWS = 30, 8
SPLIT_FROM = 80  # Cells inside the border.
# From these heights up there is room for dividers, and then for air.
_ROOMY, _AIRY = 12, 20
_COUNTDOWN_CELLS = 24


class Screen:
    def __init__(self, dialog: Dialog, glyphs: Glyphs, previews: Previews, warnings: Sequence[str]) -> None:
        self._dialog, self._sheet = dialog, dialog.sheet
        self._glyphs, self._previews, self._warnings = glyphs, previews, warnings
        self.scrolling = Scrolling(glyphs)
        self.options = Options(dialog, glyphs, previews, self.scrolling)
        self.origin = ""  # Who asks, where that is not obvious.
        self._has_previews = [any(option.preview for option in q.options) for q in self._sheet.questions]

    def draw(self, columns: int, rows: int, now: float) -> Frame:
        self._previews.budget.refill()
        self.scrolling.overflowing.clear()
        if columns < MIN_COLUMNS or rows < MIN_ROWS:
            return _too_small(columns, rows)
        dialog, glyphs = self._dialog, self._glyphs
        cells = columns - 4
        roomy = rows >= _ROOMY
        footer = footer_lines(dialog, cells, 3 if rows >= 18 else 2 if roomy else 1, now)[: 3 if roomy else 2]
        spare = rows - 2 - len(footer) - 2 * roomy
        head = [] if dialog.helping else self._head(cells, rows, spare)
        divided = roomy and not dialog.helping
        spare += roomy - divided - len(head)
        notices = self._notices(cells, min(4, spare // 2))
        left = self._options_width(columns)
        options, preview = self._body(left, columns - left, spare - len(notices))
        joint = left if left < columns else 0
        return Frame(
            Pane(
                columns,
                [
                    self._title(columns, now),
                    *self._boxed(head, columns),
                    *[self._rule(glyphs.divider, columns, joint, glyphs.joints[0])] * divided,
                ],
            ),
            options,
            preview,
            Pane(
                columns,
                [
                    *[self._rule(glyphs.divider, columns, joint, glyphs.joints[1])] * roomy,
                    *self._boxed([*notices, *footer], columns),
                    self._captioned(glyphs.bottom, columns, "" if roomy else self.origin, ("", "")),
                ],
            ),
        )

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

    def _head(self, cells: int, rows: int, spare: int) -> list[Line]:
        """What stands above the options. It leaves them at least one of the spare rows."""
        sheet = self._sheet
        top: list[Line] = []
        if self.origin and rows >= _ROOMY:
            top.append([span("accent", clip(safe(self.origin), cells, self._glyphs.ellipsis))])
        whole_name = True
        if has_tabs(sheet):
            tabs, whole_name = tab_row(sheet, cells, self._glyphs)
            top.append(tabs)
        if top and rows >= _AIRY:
            top.append([])
        if sheet.reviewing:
            warning = wording.unanswered_warning(sheet)
            review: list[Line] = [[("title", wording.REVIEW_TITLE, None)]]
            return [*top, *review, *(wrap_text(warning, cells, "warning") if warning else ())][: spare - 1]
        bottom: list[Line] = []
        if sheet.question.multi and rows >= _ROOMY:
            selection = clip(safe(wording.running_selection(sheet)), cells, self._glyphs.ellipsis)
            bottom.append([("chosen" if sheet.reply.count else "muted", selection, None)])
        spare -= len(top) + len(bottom)
        return [*top, *self._question(cells, spare, whole_name, rows >= _AIRY), *bottom]

    def _question(self, cells: int, spare: int, whole_name: bool, airy: bool) -> list[Line]:
        """The context and the question scroll apart, so that a long context never hides the question."""
        sheet, question, window = self._sheet, self._sheet.question, self.scrolling.window
        texts = [text for text in (sheet.request.context, question.context) if text]
        parts: list[Iterable[Line]] = [self._previews.rows(text, cells) for text in texts]
        if len(parts) == 2:
            parts.insert(1, [[]])
        name = wording.tab_name(question, sheet.tab)
        if not whole_name and name != question.question:
            parts.insert(0, wrap_text(name, cells, "accent"))
        if sheet.request.title and not self._title_fits(cells):
            parts.insert(0, wrap_text(sheet.request.title, cells, "title"))
        context = Rows(chain(*parts), short=sum(map(len, texts)) < 2000)
        asked = self._previews.rows(question.question, cells, "bold" if len(question.question) < 300 else "")
        room = max(1 + bool(parts), spare * 2 // 5, spare - self._options_need(cells))
        gap = airy and bool(texts) and room > 4
        asked_height = asked.count_up_to(max(1, room - gap - context.count_up_to(max(1, room // 3))))
        lines: list[Line] = []
        for name, content, height in (
            ("context", context, room - gap - asked_height),
            ("question", asked, asked_height),
        ):
            shown = window(f"{name} {sheet.tab}", content, cells, height)
            lines += [fit(line, cells + 1, ("window", f"{name} {sheet.tab}")) for line in shown]
            lines += [[]] * (gap and name == "context")
        return lines

    def _options_need(self, cells: int) -> int:
        """Roughly the rows that the options would like. It does not change as the person works."""
        options = self._sheet.question.options
        if self._has_previews[self._sheet.tab] or len(options) > 50:
            return 1000
        texts = (text for option in options for text in (option.label, option.description) if text)
        return 5 + sum(len(text) // (cells - 10) + 1 + text.count("\n", 0, 2000) for text in texts)

    def _options_width(self, columns: int) -> int:
        """The options pane takes what its labels need, up to half; without a preview pane, everything."""
        sheet = self._sheet
        if (
            self._dialog.helping
            or sheet.reviewing
            or columns - 2 < SPLIT_FROM
            or not self._has_previews[sheet.tab]
        ):
            return columns
        options = sheet.question.options[:20]
        longest = max(max(len(o.label) + 14, min(len(o.description or ""), columns // 3)) for o in options)
        return max(36, min(longest + 10, columns // 2))

    def _body(self, left: int, right: int, height: int) -> tuple[Pane, Pane]:
        dialog = self._dialog
        if dialog.helping:
            from asktui._view.help import help_lines

            page = Rows(help_lines(dialog.keymap, self._warnings, left - 4), short=True)
            lines = self.scrolling.window("help", page, left - 4, height)
            return Pane(left, self._boxed(lines, left, height, ("window", "help"))), Pane(0, [])
        lines = self.options.lines(left - (3 if right else 4), height, inline_preview=not right)
        options = Pane(left, self._boxed(lines, left, height, ("window", "list"), closed=not right))
        if not right:
            return options, Pane(0, [])
        kind, index = dialog.row(dialog.cursor)
        name = f"preview {self._sheet.tab} {kind} {index}"
        if preview := self._preview_of(dialog.cursor):
            lines = self.scrolling.window(name, self._previews.rows(preview, right - 4), right - 4, height)
        else:
            lines = [[("muted", "No preview", None)]] if kind == "option" else []
        return options, Pane(right, self._boxed(lines, right, height, ("window", name)))

    def _preview_of(self, at: int) -> str | None:
        kind, index = self._dialog.row(at)
        return self._sheet.question.options[index].preview if kind == "option" else None

    def _notices(self, cells: int, height: int) -> list[Line]:
        if self._dialog.helping or not self._dialog.notices:
            return []
        rows = Rows(line for notice in self._dialog.notices for line in wrap_text(notice, cells, "warning"))
        lines = rows.take(0, height)
        if lines and rows.count_up_to(height + 1) > height:
            lines[-1] = [*fit(lines[-1], cells), ("warning", self._glyphs.ellipsis[0], ("dialog", "help"))]
        return lines

    def _boxed(
        self,
        lines: list[Line],
        cells: int,
        height: int = 0,
        target: Target | None = None,
        *,
        closed: bool = True,
    ) -> list[Line]:
        side = ("border", self._glyphs.side, None)
        right = [side] * closed
        inner = cells - 2 - closed
        blank: Line = [side, ("", " " * (inner + 1), target), *right]
        boxed: list[Line] = [[side, ("", " ", target), *fit(line, inner, target), *right] for line in lines]
        return boxed + [blank] * (height - len(lines))

    def _rule(self, corners: str, columns: int, joint_at: int, joint: str) -> Line:
        left, stroke, right = tuple(corners)
        line = left + stroke * (columns - 2) + right
        return [("border", line[:joint_at] + joint + line[joint_at + 1 :] if joint_at else line, None)]

    def _title_fits(self, cells: int) -> bool:
        room = cells - 4 - (_COUNTDOWN_CELLS if self._dialog.countdown.seconds else 0)
        return width(safe((self._sheet.request.title or "")[:1000])) <= room

    def _title(self, columns: int, now: float) -> Line:
        title = heading(self._sheet.request, self._glyphs.dot)[:1000]
        room = max(min(_COUNTDOWN_CELLS, columns - 13), columns - 10 - width(safe(title)))
        return self._captioned(self._glyphs.top, columns, title, self._countdown(room, now))

    def _countdown(self, cells: int, now: float) -> tuple[str, str]:
        """Its style and its words."""
        countdown = self._dialog.countdown
        if not countdown.seconds:
            return "", ""
        if countdown.paused(now):
            return "muted", "countdown paused"
        seconds = countdown.seconds_left(now)
        verb, subject = wording.countdown_outcome(self._sheet, pick=self._dialog.pick_at_zero)
        when = f"in {min(seconds, 999_999)}s"
        room = min(40, cells - len(verb) - len(when) - 2)
        subject = clip(safe(subject[:400]), room, self._glyphs.ellipsis) if room > 3 else ""
        return "warning bold" if seconds <= 5 else "warning", " ".join(filter(None, (verb, subject, when)))

    def _captioned(self, corners: str, columns: int, caption: str, aside: tuple[str, str]) -> Line:
        left, stroke, right = tuple(corners)
        words = f" {aside[1]} " if aside[1] else ""
        caption = clip(safe(caption), columns - 7 - width(words), self._glyphs.ellipsis)
        caption = f" {caption} " if caption else ""
        line: Line = [
            ("border", left + stroke, None),
            span("title", caption),
            ("border", stroke * (columns - 4 - width(caption) - width(words)), None),
            (aside[0], words, None),
        ]
        return [*fit(line, columns - 2), ("border", stroke + right, None)]


def _too_small(columns: int, rows: int) -> Frame:
    message = f"Too small to ask. Enlarge to {MIN_COLUMNS}x{MIN_ROWS}, or cancel with ctrl+c."
    lines = [*wrap_text(message, columns, "warning"), *[[]] * rows][:rows]
    nothing = Pane(0, [])
    return Frame(Pane(columns, [fit(line, columns) for line in lines]), nothing, nothing, nothing)
