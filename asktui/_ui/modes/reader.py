"""The reader: a preview, the document, a context or the conversation on the full screen, with comments."""

from __future__ import annotations

from asktui._model.answers.rows import OptionRow
from asktui._model.documents.shelf import CONTEXT, DOCUMENT, Spot, TextKey
from asktui._model.documents.source_text import Text
from asktui._ui.dialog.dialog import Dialog, Hint, handles
from asktui._ui.dialog.reading import Reading
from asktui._ui.modes.pager import Pager
from asktui.keybindings import Action, InField, InList, InReader


class Reader(Pager):
    def close(self) -> None:
        super().close()
        self.dialog.stack[0].come_back_from_reader()

    def show(self, spot: Spot) -> None:
        self.reading = reading_of(self.dialog, spot[0]) or self.reading
        self.reading.anchor = None
        self.reading.go_to(spot[2], "around cursor")

    @property
    def _comment_here(self) -> Spot | None:
        """Of those that cover the cursor, the one that is drawn nearest to it."""
        key, at = self.reading.key, self.reading.cursor
        spots = (spot for spot in self.sheet.comments if spot[0] == key and spot[1] <= at <= spot[2])
        return min(spots, key=lambda spot: (spot[2], -spot[1]), default=None)

    @property
    def _comment_under(self) -> Spot | None:
        """Higher up in its range, a line can have a comment of its own."""
        return spot if (spot := self._comment_here) and spot[2] == self.reading.cursor else None

    @property
    def _has_changed(self) -> bool:
        return self.reading.key == DOCUMENT and bool(self.dialog.last_round)

    @handles(InReader.previous, InReader.next)
    def _switch(self, action: Action) -> None:
        keys = _keys(self.dialog)[:: 1 if action is InReader.next else -1]
        at = keys.index(self.reading.key) + 1 if self.reading.key in keys else 0
        others = (reading_of(self.dialog, key) for key in keys[at:] + keys[:at])
        self.reading = next(filter(None, others), self.reading)

    @handles(InReader.previous_part, InReader.next_part)
    def _leap(self, action: Action) -> None:
        reading, at = self.reading, self.reading.cursor
        lines = (
            range(at + 1, len(reading.text.lines)) if action is InReader.next_part else range(at - 1, -1, -1)
        )
        stops = set(reading.changes.starts).__contains__ if reading.changes else reading.text.is_landmark
        reading.go_to(next(filter(stops, lines), at), "around cursor")

    @handles(InReader.range)
    def _mark(self, _: Action) -> None:
        self.reading.anchor = self.reading.cursor if self.reading.anchor is None else None

    @handles(InReader.comment)
    def _comment(self, _: Action) -> None:
        reading = self.reading
        if reading.key is None:
            self.dialog.notices = ("The conversation takes no comments.",)
        else:
            here = self._comment_under if reading.anchor is None else None
            self.edit(here or (reading.key, *reading.selection))

    def edit(self, spot: Spot) -> None:
        from asktui._ui.modes.comments import CommentField

        self.show(spot)
        self.reading.anchor = spot[1]
        CommentField(self.dialog, self.reading, spot).open()
        # As the very first key, the `c` may be that of `can you…`, which was meant for the agent.
        self.dialog.stack[-1].in_use = self.in_use

    @handles(InReader.delete)
    def _delete(self, _: Action) -> None:
        if spot := self._comment_here:
            self.delete(spot)

    def delete(self, spot: Spot) -> None:
        self.dialog.cuts.append(self.sheet.comments.pop(spot))
        comment, yank = map(self.dialog.keymap.shown_key, (InReader.comment, InField.yank))
        self.dialog.notices = (
            "Deleted." + f" To put it back: {comment}, then {yank}." * bool(comment and yank),
        )

    @handles(InReader.comments)
    def _list(self, _: Action) -> None:
        from asktui._ui.modes.comments import CommentList

        if self.sheet.comments:
            CommentList(self).open()
        else:
            self.dialog.notices = ("There are no comments yet.",)

    @handles(InReader.changes)
    def _compare(self, _: Action) -> None:
        from asktui._model.documents.changes import Changes

        reading = self.reading
        if not self._has_changed:
            self.dialog.notices = ("There is no earlier round that differs.",)
        elif reading.changes:
            reading.changes = None
        else:
            reading.changes = Changes(Text("", self.dialog.last_round).lines, reading.text.lines)
            reading.go_to(min(reading.changes.starts, default=0), "around cursor")

    def hints(self, cells: int) -> list[Hint | None]:
        reading, button, count = self.reading, self.button, len(self.sheet.comments)
        if reading.anchor is not None:
            comment = button(0, InReader.comment, "Comment") if reading.key else None
            return [comment, button(1, InReader.copy, "Copy"), button(0, InReader.back, "Drop range")]
        here, texts = (
            self._comment_here,
            [key for key in _keys(self.dialog) if key and self.sheet.shelf.text(key)],
        )
        return [
            button(0, InReader.back, "Answer" if reading.key == DOCUMENT else "Back"),
            button(1, InReader.comment, "Edit" if self._comment_under else "Comment")
            if reading.key
            else None,
            button(2, InReader.delete, "Delete") if here else None,
            button(2, InReader.comments, f"List ({count})") if count else None,
            button(1, InReader.changes, "Hide changes" if reading.changes else "Changes")
            if self._has_changed
            else None,
            button(5, InReader.range, "Range"),
            button(4, InReader.search, "Search"),
            button(5, InReader.next, "Next text") if len(texts) > 1 or self.dialog.origin else None,
            button(3, InList.help, "Help"),
        ]


def open_reader(dialog: Dialog) -> None:
    """On the first of the texts that there are."""
    if reading := next(filter(None, (reading_of(dialog, key) for key in _keys(dialog))), None):
        Reader(dialog, reading).open()
        dialog.stack[-1].in_use = True
    else:
        dialog.notices = ("There is nothing more to read here.",)


def open_document(dialog: Dialog) -> None:
    reading = reading_of(dialog, DOCUMENT)
    assert reading
    Reader(dialog, reading).open()
    # Comments from a draft are shown at once, so that none is sent unseen.
    reading.go_to(
        min((last for key, _, last in dialog.sheet.comments if key == DOCUMENT), default=0), "around cursor"
    )


def reading_of(dialog: Dialog, key: TextKey | None) -> Reading | None:
    if key not in dialog.readings:
        if key and (text := dialog.sheet.shelf.text(key)):
            dialog.readings[key] = Reading(text, key)
        elif not key and (history := dialog.history().rstrip()):
            dialog.readings[key] = reading = Reading(Text("conversation", history), None)
            reading.go_to(len(reading.text.lines), "to end")
    return dialog.readings.get(key)


def _keys(dialog: Dialog) -> list[TextKey | None]:
    """A question or a description of several lines may hold a drawing, which only the reader shows whole."""
    sheet, row, tab = dialog.sheet, dialog.row, dialog.sheet.tab
    option = [row.index] if isinstance(row, OptionRow) else []
    others = [(tab, -1, "fields"), (tab, -1, "question"), *((tab, index, "description") for index in option)]
    long = (key for key in others if (text := sheet.shelf.text(key)) and len(text.lines) > 1)
    return [
        *((tab, index, "preview") for index in option),
        DOCUMENT,
        CONTEXT,
        (tab, -1, "context"),
        *long,
        None,
    ]
