"""What was entered, as plain values: format 1 of a draft, and the marks that tie it to its request."""

from __future__ import annotations

from collections.abc import Sequence

from asktui._model.answers.remarks import Remarks
from asktui._model.answers.reply import Reply, lasting_text
from asktui._model.answers.sheet import Sheet
from asktui._model.request.fields import canonical
from asktui._model.request.line_options import detailed_options
from asktui._model.text import one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from asktui._model.documents.shelf import Spot
    from asktui._model.request.request import Question, Request

VERSION = 1
DAMAGE = (ValueError, KeyError, TypeError, OverflowError, RecursionError)  # What reading one may raise.


def stored_sheet(sheet: Sheet) -> dict[str, Any]:
    """Empty if nothing was entered."""
    replies = [stored_reply(*pair) for pair in zip(sheet.replies, sheet.questions, strict=True)]
    extras = {
        "stray": sheet.stray,
        "message": sheet.message,
        "putAway": list(sheet.put_away),
        "editorFile": sheet.editor_file,
        "query": sheet.query,
        "objected": sheet.objected,
        "hadSecret": sheet.had_secret or sheet.holds_secret,
        **_stored_remarks(sheet.remarks),
    }
    filled = {name: value for name, value in extras.items() if value}
    if not filled and not any(any(reply.values()) for reply in replies):
        return {}
    stored = {"version": VERSION, "tab": sheet.tab, "replies": replies, **filled}
    if any(sheet.subjects):
        stored["subjects"] = sheet.subjects
    return stored


def fill_sheet(sheet: Sheet, stored: dict[str, Any], unseen: Sequence[int] = ()) -> None:
    """Raises one of DAMAGE, and has then changed nothing.

    The questions in `unseen` say more now than the person was shown, so only their words come back.
    """
    from asktui._model.answers.restoring import restore

    if stored["version"] != VERSION:
        raise ValueError("another version")
    replies = [read_reply(*pair) for pair in zip(stored["replies"], sheet.questions, strict=True)]
    subjects = zip(stored.get("subjects", sheet.subjects), sheet.subjects, strict=True)
    changed = [index for index, (before, now) in enumerate(subjects) if before != now]
    changed += unseen
    texts = {name: _text(stored.get(name, "")) for name in ("stray", "message", "query", "editorFile")}
    put_away = [_text(line) for line in stored.get("putAway", ())]
    remarks = read_remarks(stored, sheet.remarks)
    sheet.go_to(int(stored["tab"]))

    for index, reply in enumerate(replies):
        if index in changed:
            reply.unconfirm()
        restore(sheet, index, reply)
    sheet.tab = min([sheet.tab, *changed])
    sheet.stray = texts["stray"]
    sheet.message = texts["message"]
    sheet.query = texts["query"]
    sheet.editor_file = texts["editorFile"]
    sheet.put_away = put_away
    sheet.remarks.take_over(remarks)
    sheet.objected = bool(stored.get("objected"))
    sheet.had_secret = bool(stored.get("hadSecret"))


def holds_remarks(stored: dict[str, Any]) -> bool:
    """Comments, or the note of a review that had no reader."""
    if any(map(stored.get, ("comments", "suggestions", "additions", "resolved", "viewed"))):
        return True
    return "subjects" in stored and any(reply["note"] for reply in stored["replies"])


def _stored_remarks(remarks: Remarks) -> dict[str, Any]:
    return {
        "comments": _stored_by_spot(remarks.comments),
        "suggestions": _stored_by_spot(remarks.suggestions),
        "additions": dict(remarks.additions),
        "resolved": sorted(remarks.resolved),
        "viewed": dict(remarks.viewed),
    }


def _stored_by_spot(texts: dict[Spot, str]) -> list[list[object]]:
    return [[*key, first, last, text] for (key, first, last), text in texts.items()]


def read_remarks(stored: dict[str, Any], like: Remarks) -> Remarks:
    """On the same texts as `like`. Raises one of DAMAGE."""
    remarks = like.copy()
    remarks.comments = _read_by_spot(like, stored.get("comments", ()))
    remarks.suggestions = _read_by_spot(like, stored.get("suggestions", ()))
    remarks.additions = {name: _text(text) for name, text in dict(stored.get("additions", {})).items()}
    remarks.resolved = set(map(_text, stored.get("resolved", ())))
    remarks.viewed = {path: _text(mark) for path, mark in dict(stored.get("viewed", {})).items()}
    return remarks


def _read_by_spot(remarks: Remarks, stored: Sequence[Any]) -> dict[Spot, str]:
    texts = {}
    for tab, option, field, first, last, text in stored:
        spot = ((int(tab), int(option), str(field)), int(first), int(last))
        if not remarks.shelf.holds(spot):
            raise ValueError("a comment on no line")
        texts[spot] = _text(text)
    return texts


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("not text")
    return value


def stored_reply(reply: Reply, question: Question) -> dict[str, Any]:
    """What starts ticked is the caller's, and is stored only once the person has taken or changed it."""
    preset = {at for at, option in enumerate(detailed_options(question)) if option.ticked}
    is_untouched = reply.ticks == preset and not reply.settled
    stored: dict[str, Any] = {
        "ticks": [] if is_untouched else sorted(reply.ticks),
        "entries": list(reply.entries),
        "settled": reply.settled,
        "draft": reply.draft,
        "note": reply.note,
    }
    if preset and not reply.ticks:
        stored["unticked"] = True
    if question.secret:
        stored.update(entries=[], draft="", settled=reply.settled and not reply.entries)
    elif reply.typed_last and reply.ticks and reply.draft:
        stored["typedLast"] = True
    return stored


def read_reply(stored: dict[str, Any], question: Question) -> Reply:
    reply = Reply(stored["ticks"])
    if not isinstance(stored["entries"], list):
        raise TypeError("not a list")
    reply.entries = [_text(entry) for entry in stored["entries"]]
    reply.settled = bool(stored["settled"])
    reply.draft = _text(stored["draft"])
    reply.note = _text(stored["note"])
    reply.unticked = bool(stored.get("unticked"))
    reply.typed_last = bool(stored.get("typedLast", not reply.ticks))
    reply.restored = True
    if not all(type(tick) is int and 0 <= tick < len(question.options) for tick in reply.ticks):
        raise ValueError("a pick of no option")
    if reply.count > 1 and not question.multi:
        raise ValueError("two answers to a single-select")
    return reply


def identity_of(request: Request) -> dict[str, Any]:
    """The request as format 1 read it. A draft is named by this, so it must not change as requests grow."""
    identity = canonical(request, version=1)
    for question, written in zip(request.questions, identity["questions"], strict=True):
        written.pop("unknownFields", None)
        if question.default:
            written.setdefault("placeholder", one_line(question.default))
        for option in written["options"]:
            label = one_line(option["label"])
            if one_line(option.get("value", "")) == label:
                option.update(label=label, value=label)
    if request.document:
        identity["document"] = {"name": request.document.name, "text": lasting_text(request.document)}
    return identity
