"""What was said about some lines. Each row of the agent's has its sign, so none can pass for the person's.

  c1 · changed · was: keep the table for 3 days
  You: make it a week
» Agent: audits need two weeks
✎ then say so
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from asktui._model.answers.rows import CommentRow
from asktui._model.documents.rounds import Said, Thread
from asktui._model.documents.shelf import Spot
from asktui._model.text import clip, safe
from asktui._ui.dialog.notes import Note
from asktui._ui.dialog.reading import Edited, Reading
from asktui._ui.view.canvas import Canvas
from asktui._ui.view.items import field_lines
from asktui._ui.view.lines import Line, indent, wrap, wrap_text
from asktui._ui.view.visible import with_hidden_shown

_LEAD_CELLS = 3
_MARGIN: Line = [("", " " * _LEAD_CELLS, None)]
_MOST_QUOTED = 3
_SUGGESTED = "Replace with:"


class NoteLines:
    def __init__(self, canvas: Canvas, reading: Reading, cells: int, height: int) -> None:
        self._canvas = canvas
        self._glyphs = canvas.glyphs
        self._remarks = canvas.sheet.remarks
        self._reading = reading
        self._cells = max(1, cells - _LEAD_CELLS)
        self._height = height

    def without_place(self) -> Iterator[Line]:
        for thread in self._reading.notes.without_place():
            yield from self._thread(thread)

    def under(self, notes: list[Note]) -> Iterator[Line]:
        for note in notes:
            if note.thread:
                yield from self._thread(note.thread)
            elif note.spot:
                yield from self._comment(note.spot)

    def _comment(self, spot: Spot) -> Iterator[Line]:
        edited = self._reading.edited
        if edited == Edited("comment", spot, ""):
            yield from self._unsent(self._field("Your comment"))
        elif spot in self._remarks.comments:
            yield from self._unsent(wrap_text(self._remarks.comments[spot].strip(), self._cells, "warning"))

        suggestion = self._remarks.suggestions.get(spot)
        if edited == Edited("suggestion", spot, ""):
            label: Line = [("warning", _SUGGESTED, None)]
            yield from self._unsent([label, *self._field("Nothing: these lines are to be deleted")])
        elif suggestion is not None:
            yield from self._unsent(self._suggestion(suggestion, "warning"))

    def _suggestion(self, text: str, style: str) -> Iterator[Line]:
        yield from wrap_text(_SUGGESTED if text else "Delete these lines.", self._cells, style)
        if text:
            yield from wrap([("added", text.expandtabs(4), None)], self._cells, words=False)

    def _field(self, placeholder: str) -> list[Line]:
        return field_lines(self._canvas, CommentRow, placeholder, self._cells, max(1, self._height // 2))

    def _unsent(self, lines: Iterable[Line]) -> Iterator[Line]:
        return indent(lines, [("warning", f" {self._glyphs.pen} ", None)], _MARGIN)

    def _thread(self, thread: Thread) -> Iterator[Line]:
        glyphs = self._glyphs
        if thread.id in self._remarks.resolved:
            yield [("chosen", f" {glyphs.check} {thread.id} resolved", None)]
            return
        if thread.id:
            yield from indent(self._state(thread), _MARGIN)
        for said in thread.said:
            yield from self._said(said)
        if self._reading.edited == Edited("addition", None, thread.id):
            yield from self._unsent(self._field(f"Your reply in {thread.id}"))
        elif addition := self._remarks.additions.get(thread.id):
            yield from self._unsent(wrap_text(addition.strip(), self._cells, "warning"))

    def _state(self, thread: Thread) -> Iterator[Line]:
        """With the lines as they were, if they are no longer so."""
        dot = f" {self._glyphs.dot} "
        is_unchanged = thread.fate == "unchanged"
        told: Line = [
            ("bold", thread.id, None),
            ("muted", dot, None),
            ("muted" if is_unchanged else "chosen bold", thread.state, None),
        ]
        if thread.fate == "absent":
            told.append(("muted", dot + thread.where, None))
        yield from wrap(told, self._cells)
        if is_unchanged or not thread.quote:
            return
        quoted = thread.quote.split("\n", _MOST_QUOTED)
        if len(quoted) > _MOST_QUOTED:
            quoted[-1] = self._glyphs.ellipsis
        for at, line in enumerate(quoted):
            shown = safe(with_hidden_shown(line[:400].removesuffix("\r")).expandtabs(4))
            label = "was: " if at == 0 else "     "
            yield [("muted", clip(label + shown, self._cells, self._glyphs.ellipsis), None)]

    def _said(self, said: Said) -> Iterator[Line]:
        text = said.text.strip()
        if said.by_agent:
            words = wrap([("accent bold", "Agent: ", None), ("accent italic", text, None)], self._cells - 2)
            sign = f" {self._glyphs.chat} "
            yield from indent(words, [("accent", sign, None)], [("accent", f"{sign}  ", None)])
            return
        lines = list(wrap([("bold", "You: ", None), ("", text, None)], self._cells))
        if said.suggestion is not None:
            lines += self._suggestion(said.suggestion, "")
        yield from indent(lines, _MARGIN)
