"""Moves what was written on one text, and never sent, to its revision."""

from __future__ import annotations

from collections.abc import Sequence

from asktui._model.answers.remarks import Remarks
from asktui._model.answers.sheet import Sheet
from asktui._model.documents.revision import Revision
from asktui._model.documents.shelf import DOCUMENT, Spot
from asktui._model.result.result_text import place_of, words_of
from asktui._model.text import one_line

_LONGEST_QUOTE = 400


def move_draft(earlier: Remarks, notes: Sequence[str], sheet: Sheet) -> None:
    """A comment whose file has left the change goes into the note, with the place that it had."""
    remarks = sheet.remarks
    then = earlier.shelf.text(DOCUMENT)
    now = remarks.shelf.text(DOCUMENT)
    assert then and now
    revision = Revision(then, now)
    homeless = []
    for spot in earlier.spots:
        key, first, last = spot
        comment = earlier.comment_at(spot)
        if key != DOCUMENT:
            _add(remarks, spot, comment.text, comment.suggestion)
            continue
        place, fate = revision.follow(then.place(first, last))
        lines = None if fate == "absent" else now.lines_at(place)
        if lines is None:
            homeless.append(f"{place_of(comment)}: {words_of(comment)}")
        elif fate == "unchanged" and now.content(*lines) == then.content(first, last):
            _add(remarks, (key, *lines), comment.text, comment.suggestion)
        elif fate == "gone":
            was_about = one_line(comment.quote[:_LONGEST_QUOTE])
            _add(remarks, (key, *lines), f"{words_of(comment)}\n(This was about: {was_about})", None)
        else:  # As a suggestion, it would replace lines that the person has not seen.
            _add(remarks, (key, *lines), words_of(comment), None)

    for thread, text in earlier.additions.items():
        remarks.write_addition(thread, _joined(remarks.additions.get(thread, ""), text))
    remarks.resolved |= earlier.resolved
    remarks.viewed = earlier.viewed | remarks.viewed
    reply = sheet.replies[0]
    reply.note = _joined(reply.note, *notes, *homeless)


def _add(remarks: Remarks, spot: Spot, text: str, suggestion: str | None) -> None:
    """Two places may have become one."""
    if suggestion is not None and remarks.suggestions.setdefault(spot, suggestion) != suggestion:
        text = _joined(text, f"Or replace with: {suggestion}")
    remarks.write_comment(spot, _joined(remarks.comments.get(spot, ""), text))


def _joined(*texts: str) -> str:
    return "\n".join(dict.fromkeys(filter(None, texts)))
