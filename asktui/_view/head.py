"""What stands above the options: the title and countdown, the tabs, the context and the question."""

from collections.abc import Iterable
from itertools import chain

from asktui._answers import wording
from asktui._dialog.targets import HeadArea
from asktui._request.model import heading
from asktui._text import clip, safe, width
from asktui._view.canvas import Canvas
from asktui._view.frame import Border
from asktui._view.lines import LazyLines, Line, fit, span, wrap_text

# From these heights up there is room for dividers, and then for air.
ROOMY, AIRY = 12, 20
_COUNTDOWN_CELLS = 24
_SHORT_QUESTION_ROWS = 3


class Head:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self._dialog, self._sheet, self._glyphs = (
            canvas,
            canvas.dialog,
            canvas.sheet,
            canvas.glyphs,
        )

    def title(self, columns: int, rows: int, now: float) -> Line:
        request = self._sheet.request
        title = heading(request, self._glyphs.dot)
        if not self._fits_in_title(title, columns - 4):
            title = heading(request.replace(questions=()), "")[:1000]
        title = self._header_in_title(columns - 4, rows) or title
        room = max(min(_COUNTDOWN_CELLS, columns - 13), columns - 10 - width(safe(title)))
        return Border(self._glyphs).captioned(self._glyphs.top, columns, title, *self._countdown(room, now))

    def lines(self, cells: int, rows: int, spare: int, options_need: int) -> list[Line]:
        """It leaves the options at least one of the spare rows."""
        sheet = self._sheet
        top: list[Line] = []
        if self._dialog.origin and rows >= ROOMY:
            top.append([span("accent", clip(safe(self._dialog.origin), cells, self._glyphs.ellipsis))])
        whole_name = True
        if sheet.tab_count > 1 or (sheet.question.header and not self._header_in_title(cells, rows)):
            from asktui._view.tabs import tab_row

            tabs, whole_name = tab_row(sheet, cells, self._glyphs)
            top.append(tabs)
        if top and rows >= AIRY:
            top.append([])
        if sheet.reviewing:
            top.append([("title", wording.REVIEW_TITLE, None)])
            top += [
                line for text in wording.review_warnings(sheet) for line in wrap_text(text, cells, "warning")
            ]
            return top[: spare - 1]
        bottom: list[Line] = []
        if sheet.question.multi and rows >= ROOMY:
            selection = clip(safe(wording.running_selection(sheet)), cells, self._glyphs.ellipsis)
            bottom.append([("chosen" if sheet.reply.count else "muted", selection, None)])
        spare -= len(top) + len(bottom)
        context = self._context(cells, whole_name)
        return [*top, *self._question(context, cells, spare, options_need, airy=rows >= AIRY), *bottom]

    def _context(self, cells: int, whole_name: bool) -> LazyLines:
        """With it go a title and a header that were cut short in their own places."""
        sheet, question = self._sheet, self._sheet.question
        texts = [text for text in (sheet.request.context, question.context) if text]
        parts: list[Iterable[Line]] = [self._canvas.markdown(text, cells) for text in texts]
        if len(parts) == 2:
            parts.insert(1, [[]])
        if sheet.request.title and not self._fits_in_title(sheet.request.title, cells):
            parts.append(wrap_text(sheet.request.title, cells, "title"))
        name = wording.tab_name(question, sheet.tab)
        if not whole_name and name != question.question:
            parts.append(wrap_text(name, cells, "accent"))
        return LazyLines(chain(*parts), short=sum(map(len, [*texts, name, sheet.request.title or ""])) < 2000)

    def _question(
        self, context: LazyLines, cells: int, spare: int, options_need: int, *, airy: bool
    ) -> list[Line]:
        """The context and the question scroll apart, so that a long context never hides the question."""
        canvas, text = self._canvas, self._sheet.question.question
        asked = canvas.markdown(text, cells, "bold" if len(text) < 300 else "")
        has_context = context.count_up_to(1)
        least = asked.count_up_to(max(1, min(_SHORT_QUESTION_ROWS, spare - 2 - has_context)))

        def heights(opened: bool) -> tuple[int, int, bool]:
            room = max(
                spare * 2 // 5,
                spare - (min(3, options_need) if opened else options_need),
                least + has_context,
            )
            gap = airy and has_context > 0 and room > least + 3
            asked_height = asked.count_up_to(max(least, room - gap - context.count_up_to(max(1, room // 3))))
            return room - gap - asked_height, asked_height, gap

        shares = heights(self._dialog.scrolling.head_open)
        lines: list[Line] = []
        for at, content in enumerate((context, asked)):
            area = HeadArea(self._sheet.tab, content is context)
            lines += [fit(line, cells + 1, area) for line in canvas.window(area, content, cells, shares[at])]
            if overflow := canvas.seen.overflows.get(area):
                grown = canvas.overflow(area, content, heights(True)[at])
                if not grown or (grown.page, grown.more) != (overflow.page, overflow.more):
                    canvas.seen.overflows[area] = overflow.replace(can_grow=True)
            elif shares[2] and content is context:
                lines.append([])
        return lines

    def _header_in_title(self, cells: int, rows: int) -> str | None:
        """On a low screen, a lone tab is not worth a row."""
        sheet, header = self._sheet, self._sheet.questions[0].header
        lone = sheet.tab_count == 1 and not sheet.request.title and rows < ROOMY
        return header if lone and header and self._fits_in_title(header, cells) else None

    def _fits_in_title(self, text: str, cells: int) -> bool:
        room = cells - 3 - (_COUNTDOWN_CELLS if self._dialog.countdown.seconds else 0)
        return width(safe(text[:1000])) <= room

    def _countdown(self, cells: int, now: float) -> tuple[str, str]:
        """Its words and its style."""
        countdown = self._dialog.countdown
        if not countdown.seconds or self._dialog.stack[-1].message:
            return "", ""
        if countdown.paused(now):
            return "countdown paused", "muted"
        seconds = countdown.seconds_left(now)
        verb, subject = wording.countdown_outcome(self._sheet, pick=self._dialog.picks_at_zero)
        when = f"in {min(seconds, 999_999)}s"
        room = min(40, cells - len(verb) - len(when) - 2)
        subject = clip(safe(subject[:400]), room, self._glyphs.ellipsis) if room > 3 else ""
        return " ".join(filter(None, (verb, subject, when))), "warning bold" if seconds <= 5 else "warning"
