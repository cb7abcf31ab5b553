"""Pending questions, as files named `TICKET.PART`. `_routes/lifecycle.py` reads a state from them.

| Part | Meaning |
|---|---|
| question | The request and the caller's settings |
| document | The text that is to be reviewed, apart, so that listing the question need not read it |
| pane | The queue of the pane that is to show it. Without this part, an inbox shows it |
| caller | Locked while a caller waits |
| detached | The caller left with a ticket, and will come back |
| shower | Locked by the pane or inbox that is showing it |
| started | It has been on a screen |
| moved | An inbox has asked for it, so whoever shows it lets go. It holds that inbox's name |
| later | The person left it for later, and then closed the inbox. It waits for the next |
| rejoined | Someone besides its caller has waited for it |
| collected | All that is left once one of several waiters has taken the answer |
| result | Written once: the first writer wins |
"""

from __future__ import annotations

import json
import os
import re
import time
from contextlib import suppress

from asktui._model.result.result import EXIT_CODES, Result, failure, from_dict
from asktui._model.text import to_json
from asktui._system.environment import random_name
from asktui._system.store.folder import LIFETIME, Folder, Lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

QUESTION_VERSIONS = (1, 2, 3)  # The last is written.
RESULT_VERSION = 1
INBOX_LOCK = "inbox.lock"  # Every running inbox shares it.

_PARTS = (
    "question",
    "document",
    "result",
    "detached",
    "started",
    "moved",
    "later",
    "rejoined",
    "pane",
    "shower",
    "caller",
)
_TICKET = r"[0-9a-f]{13,14}-[0-9a-f]{8}"  # Microseconds since 1970, so that tickets sort by age.
_INBOX = r"inbox-[0-9a-f]{8}\.lock"  # Each inbox holds one, and touches it for as long as it is not stopped.
_FIRST_TICKET = "first-ticket"  # An empty folder, as old as the first ticket of this state folder.
_SETTLING = 60  # A pipe or a lock that is younger may be about to be used.
_LEFTOVER_LIFETIME = 600

_spools: dict[str, Spool] = {}


class QuestionFiles:
    def __init__(self, spool: Spool, ticket: str) -> None:
        self.spool = spool
        self.ticket = ticket
        self.lock: Lock | None = None  # The caller's or the shower's, if this process is one of them.
        self._folder = spool.folder

    @property
    def asked_at(self) -> float:
        return _time_of(self.ticket)

    def has(self, part: str) -> bool:
        return self._folder.has(self._name(part))

    def is_held(self, part: str) -> bool:
        return self._folder.is_held(self._name(part))

    def stamp(self, part: str) -> float | None:
        return self._folder.stamp(self._name(part))

    def content(self, part: str) -> str:
        try:
            return (self._folder.read(self._name(part)) or b"").decode(errors="replace")
        except OSError:
            return ""

    def mark(self, part: str, content: str = "") -> None:
        self._folder.write(self._name(part), content.encode())

    def unmark(self, *parts: str) -> None:
        for part in parts:
            self._folder.remove(self._name(part))

    @property
    def is_wanted(self) -> bool:
        """Whether anyone could still read its answer."""
        # In this order, since a caller marks it detached before it lets go.
        return self.has("question") and (self.is_held("caller") or self.has("detached"))

    def lock_as_caller(self) -> None:
        # One lock, under many names, serves all of a process's questions: a server may have thousands open.
        for other in list(self.spool.own):
            with suppress(OSError):
                if lock := other.lock:
                    self._folder.link(other._name("caller"), self._name("caller"))
                    self.lock = lock
                    return
        self.lock = self._folder.share(self._name("caller"))

    def lock_as_shower(self) -> bool:
        self.lock = self._folder.take(self._name("shower"))
        if self.lock:
            self.lock.touch()
        return self.lock is not None

    def unlock(self) -> None:
        self.lock = None
        self.spool.own.discard(self)

    def write_question(self, envelope: dict[str, Any], queue: str | None) -> None:
        try:
            self.lock_as_caller()
            self.spool.own.add(self)
            if queue:
                self.mark("pane", queue)
            if document := envelope["request"].get("document"):
                self._folder.write(
                    self._name("document"), document.pop("text").encode(errors="surrogatepass")
                )
            self.mark("question", json.dumps({"version": QUESTION_VERSIONS[-1], **envelope}))
        except OSError:
            self.remove()
            raise

    def question(self) -> dict[str, Any]:
        """Raises ValueError if it is damaged or gone."""
        stored = self.question_without_document()
        try:
            if (text := self._folder.read(self._name("document"))) is not None:
                stored["request"]["document"]["text"] = text.decode(errors="surrogatepass")
        except (OSError, KeyError, TypeError) as error:
            raise ValueError(f"its document cannot be read: {error}") from None
        return stored

    def question_without_document(self) -> dict[str, Any]:
        return self._load("question", *QUESTION_VERSIONS)

    def write_result(self, result: Result) -> bool:
        """False if it has one already."""
        data = to_json({"version": RESULT_VERSION, **result.to_dict()}).encode()
        try:
            self._folder.write(self._name("result"), data, replace=False)
        except FileExistsError:
            return False
        return True

    def result(self) -> Result | None:
        if not self.has("result"):
            return None
        try:
            result = from_dict(self._load("result", RESULT_VERSION))
            if result.status not in EXIT_CODES:
                raise ValueError("its status is unknown")
        except (ValueError, KeyError, TypeError) as error:
            if not self.has("result"):  # Another waiter has just collected it.
                return None
            return failure("error", f"the stored result is damaged ({error})")
        return result

    def remove(self) -> None:
        self.unmark(*_PARTS)
        self.unlock()

    def _name(self, part: str) -> str:
        return f"{self.ticket}.{part}"

    def _load(self, part: str, *versions: int) -> dict[str, Any]:
        try:
            stored = json.loads(self._folder.read(self._name(part)) or b"")
        except (OSError, RecursionError) as error:
            raise ValueError(str(error)) from None
        if not isinstance(stored, dict) or stored.get("version") not in versions:
            known = " or ".join(map(str, versions))
            raise ValueError(f"it is not in format version {known}; use the same asktui on both sides")
        return stored


class Spool:
    def __init__(self, state_dir: str) -> None:
        self.folder = Folder(state_dir, "questions")
        self.own: set[QuestionFiles] = set()  # Posted by this process.
        self._first_ticket = os.path.join(state_dir, _FIRST_TICKET)

    def new_files(self) -> QuestionFiles:
        os.makedirs(self._first_ticket, 0o700, exist_ok=True)
        return QuestionFiles(self, f"{time.time_ns() // 1000:x}-{random_name()}")

    def find(self, ticket: str) -> QuestionFiles | None:
        files = QuestionFiles(self, ticket)
        return files if re.fullmatch(_TICKET, ticket) and files.has("question") else None

    def was_emptied_since(self, ticket: str) -> bool:
        if not re.fullmatch(_TICKET, ticket):
            return False
        try:
            return _time_of(ticket) < os.lstat(self._first_ticket).st_mtime
        except OSError:
            return True

    def questions(self) -> list[QuestionFiles]:
        """Oldest first."""
        names = (name for name in self.folder.names() if name.endswith(".question"))
        found = (self.find(name.removesuffix(".question")) for name in sorted(names))
        return [files for files in found if files]

    def is_running_inbox(self, name: str) -> bool:
        return bool(re.fullmatch(_INBOX, name)) and self.folder.is_held(name)

    def inboxes(self) -> list[str]:
        return [name for name in self.folder.names() if self.is_running_inbox(name)]

    def sweep(self) -> None:
        """Removes what dead processes have left."""
        own = {files.ticket for files in list(self.own)}
        for name in self.folder.names():
            ticket, _, part = name.partition(".")
            if ticket in own:
                continue
            files = QuestionFiles(self, ticket)
            if part == "question":
                if not files.is_wanted or _is_forgotten(files):
                    files.remove()
            elif self._is_left_over(name, part, files):
                self.folder.remove(name)

    def _is_left_over(self, name: str, part: str, files: QuestionFiles) -> bool:
        if part == "fifo":
            return self._is_older(name, _SETTLING) and not self.folder.ring(name, b"")
        if part == "lock":
            is_of_one_process = name.startswith(("inbox-", "run-"))
            return is_of_one_process and self._is_older(name, _SETTLING) and not self.folder.is_held(name)
        if files.has("question"):
            return False
        return part == "result" or self._is_older(name, _LEFTOVER_LIFETIME)  # A result may hold a secret.

    def _is_older(self, name: str, seconds: float) -> bool:
        return (self.folder.age(name) or 0) > seconds


def spool_of(state_dir: str) -> Spool:
    """One for the whole process, until its folder is deleted. Raises OSError."""
    if state_dir not in _spools or _spools[state_dir].folder.is_gone:
        _spools[state_dir] = Spool(state_dir)
    return _spools[state_dir]


def _is_forgotten(files: QuestionFiles) -> bool:
    """Nobody has come for its ticket in a day."""
    stamps = [
        stamp for part in ("question", "detached", "result") if (stamp := files.stamp(part)) is not None
    ]
    if not stamps or time.time() - max(stamps) <= LIFETIME:
        return False
    return not files.is_held("shower") and not files.is_held("caller")


def _time_of(ticket: str) -> float:
    return int(ticket.partition("-")[0], 16) / 1e6
