"""What stands above the options: the title and countdown, the tabs, the context and the question."""

from collections.abc import Iterable
from itertools import chain

from asktui._model.answers import wording
from asktui._model.request.request import heading
from asktui._model.text import clip, safe, width
from asktui._ui.dialog.targets import HeadArea
from asktui._ui.view.canvas import Canvas
from asktui._ui.view.frame import Border
from asktui._ui.view.lines import LazyLines, Line, fit, span, wrap_text
from asktui._ui.view.room import Needs, Trim, trim_for
from asktui.keybindings import InList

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

    def title(self, columns: int, trim: Trim, now: float) -> Line:
        request = self._sheet.request
        title = heading(request, self._glyphs.dot)
        if not self._fits_in_title(title, columns - 4):
            title = heading(request.replace(questions=()), "")[:1000]
        title = (None if trim.roomy else self._header_for_title(columns - 4)) or title
        room = max(min(_COUNTDOWN_CELLS, columns - 13), columns - 10 - width(safe(title)))
        return Border(self._glyphs).captioned(self._glyphs.top, columns, title, *self.countdown(room, now))

    def trim(self, cells: int, rows: int, needs: Needs, others: int) -> Trim:
        """`others` is the rows that the borders and the footer cannot do without."""
        sheet = self._sheet
        costs, essential = 2 + bool(self._dialog.origin), others + bool(sheet.comments)
        if sheet.reviewing:
            return trim_for(needs, rows, essential=rows, roomy_costs=0, hidden_context=0).replace(
                airy=rows >= 20
            )
        has_tabs = sheet.tab_count > 1 or bool(sheet.question.header)
        movable = bool(self._header_for_title(cells))
        context = self._context(cells, self._tabs(cells)[1] if has_tabs else True).count_up_to(rows)
        essential += has_tabs - movable + self._asked(cells).count_up_to(rows) + min(context, 1)
        essential += sheet.question.secret
        costs += movable + sheet.question.multi
        return trim_for(
            needs, rows, essential=essential, roomy_costs=costs, hidden_context=max(0, context - 1)
        )

    def lines(self, cells: int, trim: Trim, spare: int, needs: Needs) -> list[Line]:
        """It leaves the options at least one of the spare rows."""
        sheet = self._sheet
        top: list[Line] = []
        if self._dialog.origin and trim.roomy:
            top.append([span("accent", clip(safe(self._dialog.origin), cells, self._glyphs.ellipsis))])
        whole_name = True
        if sheet.tab_count > 1 or (
            sheet.question.header and (trim.roomy or not self._header_for_title(cells))
        ):
            tabs, whole_name = self._tabs(cells)
            top.append(tabs)
        if top and trim.airy:
            top.append([])
        bottom: list[Line] = []
        if count := len(sheet.comments):
            said = f"{self._glyphs.pen} {count} comment{'s go' if count > 1 else ' goes'} with your answer"
            bottom.append([("warning", clip(said, cells, self._glyphs.ellipsis), InList.read)])
        if sheet.reviewing:
            top.append([("title", wording.REVIEW_TITLE, None)])
            top += [
                line for text in wording.review_warnings(sheet) for line in wrap_text(text, cells, "warning")
            ]
            return [*top, *bottom][: spare - 1]
        if fate := wording.secrets_fate(sheet.question, brief=cells < 45):  # It never scrolls away.
            bottom.append([("chosen" if sheet.question.secret_file else "warning", fate, None)])
        if sheet.question.multi and trim.roomy:
            selection = clip(safe(wording.running_selection(sheet)), cells, self._glyphs.ellipsis)
            bottom.append([("chosen" if sheet.reply.count else "muted", selection, None)])
        spare -= len(top) + len(bottom)
        context = self._context(cells, whole_name)
        question = self._question(context, cells, spare, needs, trim)
        return [*top[max(0, len(question) + 1 - spare) :], *question, *bottom]

    def _tabs(self, cells: int) -> tuple[Line, bool]:
        from asktui._ui.view.tabs import tab_row

        return tab_row(self._sheet, cells, self._glyphs)

    def _asked(self, cells: int) -> LazyLines:
        question = self._sheet.question
        text, terms = question.question, wording.terms(self._sheet, self._sheet.tab)
        asked = self._canvas.markdown(text, cells, "bold" if len(text) < 300 else "")
        parts: list[Iterable[Line]] = [asked]
        if question.unknown_fields:
            parts += [wrap_text(question.unknown_fields, cells)]
        if terms:
            parts += [wrap_text(terms, cells, "muted")]
        size = len(text) + len(terms) + len(question.unknown_fields or "")
        return LazyLines(chain(*parts), short=size < 2000, roughly=size // cells) if parts[1:] else asked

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

    def _question(self, context: LazyLines, cells: int, spare: int, needs: Needs, trim: Trim) -> list[Line]:
        """The context and the question scroll apart, so that a long context never hides the question."""
        canvas, asked, has_context = self._canvas, self._asked(cells), context.count_up_to(1)
        least = asked.count_up_to(
            max(
                1,
                spare - 1 - has_context if trim.fits else min(_SHORT_QUESTION_ROWS, spare - 2 - has_context),
            )
        )

        def heights(opened: bool) -> tuple[int, int, bool]:
            room = max(spare * 2 // 5, spare - (min(3, needs.whole) if opened else needs.whole))
            if trim.fits and not opened:
                room = max(min(room, spare - needs.described), min(least + 3, spare - needs.labels - 2))
            room = max(room, least + has_context)
            gap = trim.airy and has_context > 0 and room > least + 1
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

    def _header_for_title(self, cells: int) -> str | None:
        """Where room is short, a lone tab is not worth a row."""
        sheet, header = self._sheet, self._sheet.questions[0].header
        lone = sheet.tab_count == 1 and not sheet.request.title
        return header if lone and header and self._fits_in_title(header, cells) else None

    def _fits_in_title(self, text: str, cells: int) -> bool:
        room = cells - 3 - (_COUNTDOWN_CELLS if self._dialog.countdown.seconds else 0)
        return width(safe(text[:1000])) <= room

    def countdown(self, cells: int, now: float) -> tuple[str, str]:
        """Its words and its style."""
        countdown = self._dialog.countdown
        if not countdown.seconds or self._dialog.stack[-1].message:
            return "", ""
        if countdown.paused(now):
            return "countdown paused", "muted"
        from asktui._model.answers.at_zero import countdown_outcome

        seconds = countdown.seconds_left(now)
        verb, subject = countdown_outcome(self._sheet, pick=self._dialog.picks_at_zero)
        when = f"in {min(seconds, 999_999)}s"
        room = min(40, cells - len(verb) - len(when) - 2)
        subject = clip(safe(subject[:400]), room, self._glyphs.ellipsis) if room > 3 else ""
        return " ".join(filter(None, (verb, subject, when))), "warning bold" if seconds <= 5 else "warning"
