"""What stands above the options: the title and countdown, the tabs, the context and the question."""

from collections.abc import Iterable
from itertools import chain

from asktui._model.answers import wording
from asktui._model.record import Record
from asktui._model.request.request import heading, wraps_one_value
from asktui._model.text import clip, safe, width
from asktui._ui.dialog.targets import HeadArea
from asktui._ui.view.canvas import Canvas
from asktui._ui.view.frame import Border
from asktui._ui.view.lines import LazyLines, Line, fit, span, wrap_text
from asktui._ui.view.option_list import Needs
from asktui.keybindings import InList

_COUNTDOWN_CELLS = 24
_SHORT_QUESTION_ROWS = 3
_SHORT_TEXT = 2000  # So many characters are laid out whole, to count their rows exactly.
# The least height of a screen with dividers, with a third row of hints, and with blank rows.
_ROOMY_FROM = 12
_TALL_FOOTER_FROM = 18
_AIRY_FROM = 20
_DIVIDER_ROWS = 2
_AIR_ROWS = 3  # Kept free for the blank rows of the head, and a second row of hints.


class Trim(Record):
    """What there is room for, once the question and its labels have theirs."""

    fits: bool  # They do have theirs.
    roomy: bool  # Dividers, who asks, and what is ticked.
    airy: bool  # Blank rows.
    footer_rows: int


class _Shares(Record):
    """The rows of the context, of the gap under it, and of the question."""

    context: int
    gap: int
    question: int


class Head:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._dialog = canvas.dialog
        self._sheet = canvas.sheet
        self._glyphs = canvas.glyphs

    def title(self, columns: int, trim: Trim, now: float) -> Line:
        """The top border. A long title leaves the countdown its least, and a short one all the rest."""
        title = self._title_text(columns - 4, trim)
        least = min(_COUNTDOWN_CELLS, columns - 13)
        beside_title = columns - 10 - width(safe(title))
        countdown, style = self.countdown(max(least, beside_title), now)
        return Border(self._glyphs).captioned(self._glyphs.top, columns, title, countdown, style)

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
        words = " ".join(part for part in (verb, subject, when) if part)
        style = "warning bold" if seconds <= 5 else "warning"
        return words, style

    def trim(self, cells: int, rows: int, needs: Needs, others: int) -> Trim:
        """`others` is the rows that the borders and the footer cannot do without.

        Rows go first to what is essential, then to the list with some of its descriptions, then to two more
        rows of context. Comforts come out of what is left. With 14 rows, 4 of them essential, a list that
        wants 7 and no context, 3 are left: 2 buy the dividers, and the last a second row of hints.
        If even the labels do not fit, the list scrolls whatever is done, so the comforts stay.
        """
        if self._sheet.reviewing:
            roomy = rows >= _ROOMY_FROM
            return Trim(False, roomy, rows >= _AIRY_FROM, _footer_rows(rows, roomy, rows))
        whole_name = True
        if self._has_tabs():
            _, whole_name = self._tabs(cells)
        context_rows = self._context(cells, whole_name).count_up_to(rows)
        first_of_context = min(context_rows, 1)
        rest_of_context = context_rows - first_of_context
        essential = others + first_of_context + self._essential_rows(cells, rows)
        comforts = self._comfort_rows(cells)

        fits = essential + needs.labels <= rows
        left = rows
        if fits:
            left -= essential + needs.described + min(rest_of_context, 2)
        roomy = rows >= _ROOMY_FROM and left >= comforts
        everything = essential + comforts + rest_of_context + needs.airy + _AIR_ROWS
        airy = rows >= _AIRY_FROM and everything <= rows
        return Trim(fits, roomy, airy, _footer_rows(rows, roomy, left - comforts))

    def _essential_rows(self, cells: int, rows: int) -> int:
        """The question's, and one each for the tabs, the count of comments and a secret's fate."""
        count = self._asked(cells).count_up_to(rows)
        if self._has_tabs() and not self._header_for_title(cells):
            count += 1
        count += len(self.about_review(cells))
        if self._sheet.question.secret:
            count += 1
        return count

    def _comfort_rows(self, cells: int) -> int:
        """What a roomy dialog adds: dividers, who asks, a lone tab, and what is ticked."""
        count = _DIVIDER_ROWS
        if self._dialog.origin:
            count += 1
        if self._header_for_title(cells):
            count += 1
        if self._sheet.question.multi:
            count += 1
        return count

    def lines(self, cells: int, trim: Trim, spare: int, needs: Needs) -> list[Line]:
        """It leaves the options at least one of the spare rows."""
        top, whole_name = self._top(cells, trim)
        if self._sheet.reviewing:
            lines = [*top, *self._review_heading(cells), *self.about_review(cells)]
            return lines[: spare - 1]
        bottom = [*self.about_review(cells), *self._under_question(cells, trim)]
        spare -= len(top) + len(bottom)
        question = self._question(self._context(cells, whole_name), cells, spare, needs, trim)
        too_many = max(0, len(question) + 1 - spare)
        return [*top[too_many:], *question, *bottom]

    def _top(self, cells: int, trim: Trim) -> tuple[list[Line], bool]:
        """Who asks and the tabs, and whether the current tab's name is whole."""
        lines = self.origin(cells) if trim.roomy else []
        whole_name = True
        tab_is_in_title = not trim.roomy and self._header_for_title(cells)
        if self._has_tabs() and not tab_is_in_title:
            tabs, whole_name = self._tabs(cells)
            lines.append(tabs)
        if lines and trim.airy:
            lines.append([])
        return lines, whole_name

    def origin(self, cells: int) -> list[Line]:
        if not self._dialog.origin:
            return []
        return [[span("accent", clip(safe(self._dialog.origin), cells, self._glyphs.ellipsis))]]

    def _review_heading(self, cells: int) -> list[Line]:
        lines: list[Line] = [[("title", wording.REVIEW_TITLE, None)]]
        for warning in wording.review_warnings(self._sheet):
            lines += wrap_text(warning, cells, "warning")
        return lines

    def about_review(self, cells: int) -> list[Line]:
        if not self._sheet.request.document:
            return self._comment_count(cells)
        from asktui._ui.view.review_facts import review_facts

        return [*review_facts(self._sheet.remarks, cells, self._glyphs.ellipsis), *self._comment_count(cells)]

    def _comment_count(self, cells: int) -> list[Line]:
        count = self._sheet.remarks.count
        if not count:
            return []
        comments_go = "comment goes" if count == 1 else "comments go"
        words = f"{self._glyphs.pen} {count} {comments_go} with your answer"
        return [[("warning", clip(words, cells, self._glyphs.ellipsis), InList.read)]]

    def _under_question(self, cells: int, trim: Trim) -> list[Line]:
        """A secret's fate and what is ticked, which never scroll away."""
        sheet = self._sheet
        lines = self.secrets_fate(cells)
        if sheet.question.multi and trim.roomy:
            style = "chosen" if sheet.reply.count else "muted"
            selection = clip(safe(wording.running_selection(sheet)), cells, self._glyphs.ellipsis)
            lines.append([(style, selection, None)])
        return lines

    def secrets_fate(self, cells: int) -> list[Line]:
        question = self._sheet.question
        fate = wording.secrets_fate(question, brief=cells < 45)
        if not fate:
            return []
        return [[("chosen" if question.secret_file else "warning", fate, None)]]

    def _has_tabs(self) -> bool:
        return self._sheet.tab_count > 1 or bool(self._sheet.question.header)

    def _tabs(self, cells: int) -> tuple[Line, bool]:
        from asktui._ui.view.tabs import tab_row

        return tab_row(self._sheet, cells, self._glyphs)

    def _asked(self, cells: int) -> LazyLines:
        """The question, with its unknown fields and its terms."""
        request = self._sheet.request
        if wraps_one_value(request):
            text = request.context or ""
            asked = self._canvas.look.previews.message_rows(text, cells, _style_of_question(text))
        else:
            text = self._sheet.question.question
            asked = self._canvas.markdown(text, cells, _style_of_question(text))
        return self._with_terms(asked, len(text), cells)

    def field_question(self, cells: int) -> LazyLines:
        """On a form's page, where a field has its own context with it and the message stands above."""
        question = self._sheet.question
        if wraps_one_value(self._sheet.request):
            return self._with_terms(LazyLines(wrap_text(wording.ANSWER, cells, "bold")), 0, cells)
        asked = self._asked(cells)
        if not question.context:
            return asked
        size = len(question.question) + len(question.context)
        lines = chain(asked, self._canvas.markdown(question.context, cells))
        return LazyLines(lines, short=size < _SHORT_TEXT, roughly=size // cells)

    def message(self, cells: int) -> LazyLines:
        """The whole request's context, and a title that was cut short in its own place."""
        request = self._sheet.request
        lines = chain(self._request_context(cells), self._long_title(cells))
        size = len(request.context or "") + len(request.title or "")
        return LazyLines(lines, short=size < _SHORT_TEXT, roughly=size // cells)

    def _request_context(self, cells: int) -> Iterable[Line]:
        context = self._sheet.request.context
        if not context:
            return ()
        if self._sheet.is_form:
            return self._canvas.look.previews.message_rows(context, cells)
        return self._canvas.markdown(context, cells)

    def _long_title(self, cells: int) -> Iterable[Line]:
        title = self._sheet.request.title
        if not title or self._fits_in_title(title, cells):
            return ()
        return wrap_text(title, cells, "title")

    def _with_terms(self, asked: LazyLines, length: int, cells: int) -> LazyLines:
        unknown_fields = self._sheet.question.unknown_fields or ""
        terms = wording.terms(self._sheet, self._sheet.tab)
        if not unknown_fields and not terms:
            return asked
        parts: list[Iterable[Line]] = [asked]
        if unknown_fields:
            parts.append(wrap_text(unknown_fields, cells))
        if terms:
            parts.append(wrap_text(terms, cells, "muted"))
        size = length + len(unknown_fields) + len(terms)
        return LazyLines(chain(*parts), short=size < _SHORT_TEXT, roughly=size // cells)

    def _context(self, cells: int, whole_name: bool) -> LazyLines:
        """With it go a title and a header that were cut short in their own places."""
        request = self._sheet.request
        question = self._sheet.question
        parts: list[Iterable[Line]] = []
        if request.context and not wraps_one_value(request):
            parts.append(self._request_context(cells))
        if question.context:
            if parts:
                parts.append([[]])  # A blank row between the two.
            parts.append(self._canvas.markdown(question.context, cells))
        parts.append(self._long_title(cells))
        name = wording.tab_name(question, self._sheet.tab)
        if not whole_name and name != question.question:
            parts.append(wrap_text(name, cells, "accent"))
        size = sum(len(text or "") for text in (request.context, question.context, request.title, name))
        return LazyLines(chain(*parts), short=size < _SHORT_TEXT)

    def _question(self, context: LazyLines, cells: int, spare: int, needs: Needs, trim: Trim) -> list[Line]:
        """The context and the question scroll apart, so that a long context never hides the question."""
        overflows = self._canvas.seen.overflows
        asked = self._asked(cells)
        context_area = HeadArea(self._sheet.tab, True)
        question_area = HeadArea(self._sheet.tab, False)
        shares = _share_out(context, asked, spare, needs, trim, opened=self._dialog.scrolling.head_open)

        lines = self._window(context_area, context, cells, shares.context)
        if context_area in overflows:
            opened = _share_out(context, asked, spare, needs, trim, opened=True)
            self._note_growth(context_area, context, opened.context)
        elif shares.gap:  # A sign under the context is gap enough.
            lines.append([])
        lines += self._window(question_area, asked, cells, shares.question)
        if question_area in overflows:
            opened = _share_out(context, asked, spare, needs, trim, opened=True)
            self._note_growth(question_area, asked, opened.question)
        return lines

    def _window(self, area: HeadArea, content: LazyLines, cells: int, height: int) -> list[Line]:
        return [fit(line, cells + 1, area) for line in self._canvas.window(area, content, cells, height)]

    def _note_growth(self, area: HeadArea, content: LazyLines, opened_height: int) -> None:
        """Record whether an opened head would show more of an area that overflows."""
        overflows = self._canvas.seen.overflows
        now = overflows[area]
        opened = self._canvas.overflow(area, content, opened_height)
        if opened is None or opened.page != now.page or opened.more != now.more:
            overflows[area] = now.replace(can_grow=True)

    def _title_text(self, cells: int, trim: Trim) -> str:
        if self._dialog.stack[-1].shows_help:
            return "Keys"
        if not trim.roomy and (header := self._header_for_title(cells)):
            return header
        request = self._sheet.request
        title = heading(request, self._glyphs.dot)
        if self._fits_in_title(title, cells):
            return title
        return heading(request.replace(questions=()), "")[:1000]

    def _header_for_title(self, cells: int) -> str | None:
        """Where room is short, a lone tab is not worth a row."""
        if self._sheet.tab_count != 1 or self._sheet.request.title:
            return None
        header = self._sheet.questions[0].header
        if header and self._fits_in_title(header, cells):
            return header
        return None

    def _fits_in_title(self, text: str, cells: int) -> bool:
        room = cells - 3
        if self._dialog.countdown.seconds:
            room -= _COUNTDOWN_CELLS
        return width(safe(text[:1000])) <= room


def _style_of_question(text: str) -> str:
    return "bold" if len(text) < 300 else ""


def _footer_rows(rows: int, roomy: bool, left: int) -> int:
    if not roomy or left < 1:
        return 1
    if rows < _TALL_FOOTER_FROM or left < 2:
        return 2
    return 3


def _share_out(
    context: LazyLines, asked: LazyLines, spare: int, needs: Needs, trim: Trim, *, opened: bool
) -> _Shares:
    """How many of the `spare` rows, which the list needs too, go to the context and the question.

    The two get what the whole list leaves, and two fifths if that is more. Someone who scrolls them has
    `opened` the head, and the list then keeps three rows. Of the head's rows, the context is sure of a third.

    Take 20 spare rows, a context of 30, a question of 2, and a list of 14 that is content with 9. The list
    leaves 6, so the head gets two fifths: 2 for the question and 6 for the context. Opened, it gets 17.
    """
    context_least = context.count_up_to(1)
    if trim.fits:
        question_limit = spare - context_least - 1
    else:
        question_limit = min(_SHORT_QUESTION_ROWS, spare - context_least - 2)
    question_least = asked.count_up_to(max(1, question_limit))

    list_rows = min(3, needs.whole) if opened else needs.whole
    room = max(spare * 2 // 5, spare - list_rows)
    if trim.fits and not opened:
        # Descriptions come before a long context, but not before its first three rows.
        room = min(room, spare - needs.described)
        with_some_context = min(question_least + 3, spare - needs.labels - 2)
        room = max(room, with_some_context)
    room = max(room, question_least + context_least)

    gap = 1 if trim.airy and context_least and room > question_least + 1 else 0
    context_third = context.count_up_to(max(1, room // 3))
    question_rows = asked.count_up_to(max(question_least, room - gap - context_third))
    return _Shares(room - gap - question_rows, gap, question_rows)
