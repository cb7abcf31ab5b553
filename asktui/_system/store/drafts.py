"""What was entered, kept for a day in case the same request is asked again from the same folder.

A file is `HASH.OWNER.json` or `HASH.json`, by a hash of folder and request. An open dialog keeps its own
locked. Where the owner is a ticket, the draft is that question's alone while anyone wants the answer.
A kind of dialog that remembers nothing has its name for a hash, and a draft only to move with its ticket.
"""

from __future__ import annotations

import json
import os
from functools import cached_property

from asktui._model.answers.reply import Reply
from asktui._model.answers.sheet import Sheet
from asktui._model.request.fields import canonical
from asktui._model.text import one_line
from asktui._system.store.folder import LIFETIME, Folder, Lock, unusable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from asktui._model.request.request import Question, Request

VERSION = 1
SAVE_AFTER = 0.5
SPENT = ("answered", "chat", "cancelled")


class Draft:
    """Trouble with the disk never stops a dialog: it becomes one of `warnings`."""

    def __init__(self, sheet: Sheet, state_dir: str, asked_from: str, ticket: str = "") -> None:
        self._sheet, self._state_dir, self._asked_from, self._ticket = sheet, state_dir, asked_from, ticket
        self.warnings: list[str] = []
        self.editor_file = ""  # What an outside editor had open when it was cut short.
        self.had_secret = False  # An earlier dialog held one, which is lost.
        self.is_kept = False  # The last save worked.
        self._saved: dict[str, Any] | None = None
        self._name = ""
        self._lock: Lock | None = None
        self._folder: Folder | None = None
        try:
            self._folder = Folder(state_dir, "drafts") if sheet.manner.remembers or ticket else None
        except OSError as error:
            self.warnings.append(f"No draft is kept: {error.strerror}")

    @property
    def was_deleted(self) -> bool:
        return bool(self._folder and self._saved and self._folder.is_gone)

    def restore(self) -> bool:
        folder = self._folder
        if folder is None or not (names := folder.names()):  # Mostly there are none, and hashing can wait.
            return False
        ages, start = {name: folder.age(name) or 0 for name in names}, self._hash()
        own = [name for name in names if self._is_own(name)]
        matches = []
        for name in sorted(names, key=ages.__getitem__):
            old = ages[name] > LIFETIME
            fits = self._sheet.manner.remembers and name.startswith(start) and name.endswith(".json")
            if name in own or not (old or fits) or self._is_anothers(name):
                continue
            if not old:
                matches.append(name)
            elif not folder.is_held(name):
                folder.remove(name)
        if any(self._load(folder, name) for name in own + matches):
            return True
        ownerless = {name for name in names if not _owner(name) and ages[name] <= LIFETIME}
        return bool(ownerless) and self._sheet.manner.remembers and self._load_first_read(folder, ownerless)

    def save(self) -> None:
        sheet = self._sheet
        replies = [stored_reply(*pair) for pair in zip(sheet.replies, sheet.questions, strict=True)]
        extras: dict[str, object] = {
            "stray": sheet.stray,
            "message": sheet.message,
            "putAway": list(sheet.put_away),
            "editorFile": self.editor_file,
            "query": sheet.query,
            "objected": sheet.objected,
            "hadSecret": self.had_secret or sheet.holds_secret,
        }
        extras["comments"] = [
            [*key, first, last, text] for (key, first, last), text in sheet.comments.items()
        ]
        stored = {"version": VERSION, "tab": sheet.tab, "replies": replies} | {
            name: value for name, value in extras.items() if value
        }
        if not any(any(reply.values()) for reply in replies) and not any(extras.values()):
            self.discard()
            self.is_kept = True
            return
        stored |= {"subjects": self._subjects} if any(self._subjects) else {}
        try:
            if self._folder and self._folder.is_gone:
                self._folder, self._saved = Folder(self._state_dir, "drafts"), None
            if self._folder and stored != self._saved:
                self._name = self._name or self._own_name()
                # Escaped, the longest answer would be more than a stored file may hold.
                data = json.dumps(stored, ensure_ascii=False).encode(errors="surrogatepass")
                self._lock, self._saved = self._folder.write(self._name, data), stored
            elif self._lock:
                self._lock.touch()  # Its day starts now.
            self.is_kept = self._saved == stored
        except OSError as error:
            self.is_kept = False
            warning = f"No draft is kept: {unusable(self._state_dir, error)}"
            self.warnings += [warning] * (warning not in self.warnings)

    def discard(self) -> None:
        if self._folder and self._saved:
            self._folder.remove(self._name)
            self._saved = self._lock = None

    def settle(self, status: str, *, delivered: bool) -> None:
        """Keep the draft unless the person refused, or their answers have reached the caller."""
        if status == "cancelled" or (delivered and status in SPENT):
            self.discard()
        else:
            self.save()
        self.let_go()

    def let_go(self) -> None:
        self._folder = self._lock = None

    @cached_property
    def _subjects(self) -> list[str]:
        return subjects_of(self._sheet.request)

    def _hash(self) -> str:
        if not self._sheet.manner.remembers:
            return self._sheet.manner.name
        return self._hash_of(self._sheet.request)

    def _hash_of(self, request: Request) -> str:
        import hashlib

        identity = json.dumps([self._asked_from, _identity(request)], sort_keys=True)
        return hashlib.sha256(identity.encode()).hexdigest()[:32]

    def _own_name(self) -> str:
        return f"{self._hash()}.{self._ticket or os.urandom(4).hex()}.json"

    def _is_own(self, name: str) -> bool:
        return bool(self._ticket) and _owner(name) == self._ticket

    def _is_anothers(self, name: str) -> bool:
        if "-" not in _owner(name):
            return False
        from asktui._system.store.spool import Spool

        try:
            pending = Spool(self._state_dir).find(_owner(name))
        except OSError:
            return False
        return bool(pending and pending.wanted)

    def _load_first_read(self, folder: Folder, names: set[str]) -> bool:
        from asktui._system.store.first_readings import first_readings

        return any(
            (name := f"{self._hash_of(reading)}.json") in names and self._load(folder, name, unseen)
            for reading, unseen in first_readings(self._sheet.request)
        )

    def _load(self, folder: Folder, name: str, unseen: Sequence[int] = ()) -> bool:
        sheet = self._sheet
        try:
            # A question's draft goes with it, even from a stopped inbox that still has the lock.
            if not (lock := folder.take(name, create=False)) and not self._is_own(name):
                return False
            stored = json.loads(folder.read(name) or b"")
            if stored["version"] != VERSION:
                raise ValueError("another version")
            replies = [read_reply(*pair) for pair in zip(stored["replies"], sheet.questions, strict=True)]
            subjects = zip(stored.get("subjects", self._subjects), self._subjects, strict=True)
            changed = [index for index, (before, now) in enumerate(subjects) if before != now]
            changed += unseen
            stray, message, query, editor_file, *put_away = texts = [
                stored.get("stray", ""),
                stored.get("message", ""),
                stored.get("query", ""),
                stored.get("editorFile", ""),
                *stored.get("putAway", ()),
            ]
            comments = {
                ((int(tab), int(option), str(field)), int(first), int(last)): text
                for tab, option, field, first, last, text in stored.get("comments", ())
            }
            if not all(isinstance(text, str) for text in (*texts, *comments.values())):
                raise TypeError("not text")
            if not all(sheet.shelf.holds(spot) for spot in comments):
                raise ValueError("a comment on no line")
            sheet.go_to(int(stored["tab"]))
            self._name = name if name.startswith(self._hash()) and not self._ticket else self._own_name()
            folder.rename(name, self._name)
        except FileNotFoundError:
            return False
        except (OSError, ValueError, KeyError, TypeError, OverflowError, RecursionError):
            self._set_aside(folder, name)
            return False
        from asktui._model.answers.restoring import restore

        for index, reply in enumerate(replies):
            if index in changed:
                reply.unconfirm()
            restore(sheet, index, reply)
        sheet.tab = min([sheet.tab, *changed])
        sheet.objected, self.had_secret = bool(stored.get("objected")), bool(stored.get("hadSecret"))
        sheet.stray, sheet.put_away, sheet.query, self.editor_file = stray, put_away, query, editor_file
        sheet.comments, sheet.message, self._lock, self._saved = comments, message, lock, stored
        return True

    def _set_aside(self, folder: Folder, name: str) -> None:
        try:
            folder.rename(name, f"{name}.damaged")
            self.warnings.append(f"A damaged draft was set aside as {folder.path}/{name}.damaged")
        except OSError as error:
            self.warnings.append(f"A damaged draft was ignored: {unusable(self._state_dir, error)}")


def spend_draft(state_dir: str, ticket: str) -> None:
    """A question's caller has its answer, which no pane or inbox could be sure of."""
    try:
        folder = Folder(state_dir, "drafts")
    except OSError:
        return
    for name in folder.names():
        if _owner(name) == ticket:
            folder.remove(name)


def _identity(request: Request) -> dict[str, Any]:
    """The request as version 1 read it, so that a draft keeps its name as requests gain fields."""
    identity = canonical(request, version=1)
    for question, written in zip(request.questions, identity["questions"], strict=True):
        written.pop("unknownFields", None)
        if question.default:
            written.setdefault("placeholder", one_line(question.default))
        for option in written["options"]:
            if one_line(option.get("value", "")) == (label := one_line(option["label"])):
                option.update(label=label, value=label)
    return identity | ({"document": canonical(request.document, "document")} if request.document else {})


def subjects_of(request: Request) -> list[str]:
    """For each question, a mark of what it asks about: a document, a form's message or a payload.

    A pick comes back only with the same mark: a Yes to one payout is no Yes to another.
    """
    whole = document_mark(request) + (mark_of(request.context) if request.requested_schema else "")
    return [whole + mark_of(question.unknown_fields) for question in request.questions]


def document_mark(request: Request) -> str:
    return mark_of(f"{request.document.name}\n{request.document.text}") if request.document else ""


def mark_of(text: str | None) -> str:
    import hashlib

    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32] if text else ""


def _owner(name: str) -> str:
    return name.removesuffix(".json").partition(".")[2]


def stored_reply(reply: Reply, question: Question) -> dict[str, Any]:
    """What starts ticked is the caller's, and is stored only once the person has taken or changed it."""
    hidden, preset = question.secret, {at for at, option in enumerate(question.options) if option.ticked}
    return {
        "ticks": [] if reply.ticks == preset and not reply.settled else sorted(reply.ticks),
        **({"unticked": True} if preset and not reply.ticks else {}),
        "entries": [] if hidden else list(reply.entries),
        "settled": reply.settled and not (hidden and reply.entries),
        "draft": "" if hidden else reply.draft,
        "note": reply.note,
        **({"typedLast": True} if reply.typed_last and reply.ticks and reply.draft and not hidden else {}),
    }


def read_reply(stored: dict[str, Any], question: Question) -> Reply:
    reply = Reply()
    reply.ticks, reply.entries, reply.settled = (
        set(stored["ticks"]),
        stored["entries"],
        bool(stored["settled"]),
    )
    reply.draft, reply.note, reply.unticked = stored["draft"], stored["note"], bool(stored.get("unticked"))
    reply.typed_last, reply.restored = bool(stored.get("typedLast", not reply.ticks)), True
    if not (
        all(type(tick) is int and 0 <= tick < len(question.options) for tick in reply.ticks)
        and isinstance(reply.entries, list)
        and all(isinstance(text, str) for text in (*reply.entries, reply.draft, reply.note))
        and (question.multi or reply.count <= 1)
    ):
        raise ValueError("not a reply to this question")
    return reply
