"""What was entered before a chat, kept for a day so that it comes back when the agent asks again.

A file is named by a hash of the agent and its folder. Without it only retyping is lost, so trouble with the
disk is passed over.
"""

from __future__ import annotations

import json
from contextlib import suppress

from asktui._model.answers.reply import Reply, document_mark, mark_of
from asktui._model.answers.sheet import Sheet
from asktui._model.answers.stored import read_reply, stored_reply
from asktui._model.documents.shelf import DOCUMENT
from asktui._model.request.request import Option, Question, own_id
from asktui._system.store.folder import LIFETIME, Folder
from asktui._system.store.lasting import LastingFolder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from asktui._model.documents.shelf import Spot

VERSION = 1
_MOST_QUESTIONS = 100
_DAMAGE = (OSError, ValueError, KeyError, TypeError, OverflowError, RecursionError)


class Chat:
    def __init__(self, state_dir: str, agent: str, asked_from: str) -> None:
        self._state_dir = state_dir
        self._identity = json.dumps([agent, asked_from])

    def keep(self, sheet: Sheet) -> None:
        """Beside what an earlier chat left, if the agent has not asked that again yet."""
        entered = [_entry(sheet, index) for index in range(len(sheet.questions)) if sheet.is_touched(index)]
        if not entered:
            return
        with suppress(*_DAMAGE):
            folder = self._folder()
            kept: dict[str, Any] = {"version": VERSION, "questions": []} | self._read(folder)
            kept["questions"] = [*entered, *kept["questions"]][:_MOST_QUESTIONS]
            content = json.dumps(kept, ensure_ascii=False).encode(errors="surrogatepass")
            folder.write(self._name(), content)

    def replies_for(self, sheet: Sheet) -> dict[int, Reply]:
        """By the index of their question."""
        with suppress(*_DAMAGE):
            earlier = list(self._read(self._folder())["questions"])
            replies = {}
            for index, question in enumerate(sheet.questions):
                if reply := _reply_for(question, index, sheet.subjects[index], earlier):
                    replies[index] = reply
            return replies
        return {}

    def comments_for(self, sheet: Sheet) -> dict[Spot, str]:
        """Those that a stored chat has on its document. New ones go into the series of its rounds."""
        with suppress(*_DAMAGE):
            by_document = self._read(self._folder())["comments"]
            kept = by_document[document_mark(sheet.request)]
            comments = {(DOCUMENT, int(first), int(last)): str(text) for first, last, text in kept}
            return {spot: text for spot, text in comments.items() if sheet.remarks.shelf.holds(spot)}
        return {}

    def forget(self) -> None:
        with suppress(OSError):
            self._folder().remove(self._name())

    def _folder(self) -> Folder:
        return LastingFolder(self._state_dir, "chats")

    def _read(self, folder: Folder) -> dict[str, Any]:
        with suppress(*_DAMAGE):
            if folder.sweep(LIFETIME):
                stored = json.loads(folder.read(self._name()) or b"")
                if stored["version"] == VERSION:
                    return {**stored, "questions": list(stored["questions"])}
        return {}

    def _name(self) -> str:
        import hashlib

        return hashlib.sha256(self._identity.encode()).hexdigest()[:32]


def _entry(sheet: Sheet, index: int) -> dict[str, Any]:
    question = sheet.questions[index]
    reply = sheet.replies[index]
    return {
        "id": own_id(question, index),
        "question": question.question,
        "labels": [option.label for option in question.options],
        "subject": sheet.subjects[index],
        "details": _details(question, reply),
        "reply": stored_reply(reply, question),
    }


def _details(question: Question, reply: Reply) -> str:
    """A mark of what the person read about their pick. The request's context is in view on any tab."""
    picked = sorted((question.options[tick] for tick in reply.ticks), key=lambda option: option.label)
    said = [[option.value, option.description, option.preview] for option in picked]
    return mark_of(json.dumps([question.context, said]))


def _reply_for(question: Question, index: int, subject: str, earlier: list[dict[str, Any]]) -> Reply | None:
    """Each of the earlier ones serves once, so it is taken out.

    A pick comes back only to the same words, options and subject. Where just the id is the same, only what
    was typed comes back, as a draft.
    """
    labels = [option.label for option in question.options]
    name = own_id(question, index)
    same = [
        each
        for each in earlier
        if each["question"] == question.question and sorted(each["labels"]) == sorted(labels)
    ]
    named = [each for each in same or earlier if name and each["id"] == name]
    candidates = named or same
    if not candidates:
        return None
    found = candidates[0]
    earlier.remove(found)

    as_it_was_asked = Question("", [Option(label) for label in found["labels"]], multi=True)
    reply = read_reply(found["reply"], as_it_was_asked)
    if same and found["subject"] == subject:
        reply.ticks = {labels.index(found["labels"][tick]) for tick in reply.ticks}  # The order may differ.
        if reply.ticks and found["details"] != _details(question, reply):
            reply.outdated = True
            reply.settled = False  # So it is seen again before it is sent.
    else:
        reply.unconfirm()
    holds_anything = reply.count or reply.settled or reply.unticked or reply.draft or reply.note
    return reply if holds_anything else None
