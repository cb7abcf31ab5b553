"""Pending questions, as files named `TICKET.PART`.

| Part | Meaning |
|---|---|
| question | The request and the caller's settings |
| pane | The queue of the pane that is to show it. Without this part, an inbox shows it |
| caller | Locked while a caller waits |
| detached | The caller left with a ticket, and will come back |
| shower | Locked by the pane or inbox that is showing it |
| started | It has been on a screen |
| moved | An inbox has asked for it, so whoever shows it lets go. It holds that inbox's name |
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

from asktui._model.result.result import EXIT_CODES, Result, from_dict
from asktui._model.result.result_text import failure, to_json
from asktui._model.text import well_formed
from asktui._system.store.folder import LIFETIME, Folder, Lock, project_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION = 1
# Only for a question that needs it. A reader of version 1 would drop a document or a rule, or send a secret.
LATEST = 2
RECOVERY_SECONDS = 2.0  # Once the folder was deleted, each side has so long to put its own files back.
STOPPED_AFTER = 8.0  # Without a sign of life from whoever shows questions.
INBOX_LOCK = "inbox.lock"
_PARTS = ("question", "result", "detached", "started", "moved", "rejoined", "pane", "shower", "caller")
_TICKET = r"[0-9a-f]{13,14}-[0-9a-f]{8}"
_INBOX = r"inbox-[0-9a-f]{8}\.lock"  # Each inbox holds one, and touches it for as long as it is not stopped.
_LEFTOVER_LIFETIME = 600
_posted: dict[Pending, None] = {}  # By this process.
_spools: dict[str, Spool] = {}


class Pending:
    def __init__(self, folder: Folder, ticket: str) -> None:
        self._folder, self.ticket = folder, ticket
        self.lock: Lock | None = None

    def has(self, part: str) -> bool:
        return self._folder.has(f"{self.ticket}.{part}")

    def mark(self, part: str, content: str = "") -> None:
        self._folder.write(f"{self.ticket}.{part}", content.encode())

    def unmark(self, *parts: str) -> None:
        for part in parts:
            self._folder.remove(f"{self.ticket}.{part}")

    @property
    def queue(self) -> str | None:
        """The pane queue that it waits in, or None if it waits for an inbox."""
        try:
            queue = None if self.has("moved") else self._folder.read(f"{self.ticket}.pane")
        except OSError:
            return None
        return queue.decode(errors="replace") if queue else None

    @property
    def taker(self) -> str:
        """The inbox that has asked for it, while that is running."""
        try:
            name = (self._folder.read(f"{self.ticket}.moved") or b"").decode(errors="replace")
        except OSError:
            return ""
        return name if re.fullmatch(_INBOX, name) and self._folder.is_held(name) else ""

    @property
    def wanted(self) -> bool:
        """Whether anyone could still read its answer."""
        # In this order, since a caller marks it detached before it lets go.
        return self.has("question") and (
            self._folder.is_held(f"{self.ticket}.caller") or self.has("detached")
        )

    @property
    def open(self) -> bool:
        return self.wanted and not self.has("result")

    @property
    def showing(self) -> bool:
        return self._folder.is_held(f"{self.ticket}.shower")

    def attend(self) -> None:
        name = f"{self.ticket}.caller"
        # One lock, under many names, serves all of a process's questions: a server may have thousands open.
        for other in list(_posted):
            with suppress(OSError):
                if other._folder is self._folder and (lock := other.lock):
                    self._folder.link(f"{other.ticket}.caller", name)
                    self.lock = lock
                    return
        self.lock = self._folder.share(name)

    def claim(self) -> bool:
        """Become the one who shows it."""
        name = f"{self.ticket}.shower"
        if (self._folder.age(name) or 0) > STOPPED_AFTER and self.taker:
            self.unmark("shower")  # Whoever had it cannot let go, and will see that it has moved.
        self.lock = self._folder.take(name)
        if self.lock and not self.open:
            self.let_go()
        if self.lock:
            self.lock.touch()
        return self.lock is not None

    def let_go(self) -> None:
        self.lock = None
        _posted.pop(self, None)

    def question(self) -> dict[str, Any]:
        """Raises ValueError if it is damaged or gone."""
        return self._load("question", VERSION, LATEST)

    def summary(self) -> dict[str, Any]:
        """Enough to list it, without reading its request in full. A damaged one waits too."""
        facts = {"agent": "?", "folder": "?", "question": "(cannot be read)"}
        with suppress(ValueError, LookupError, TypeError):
            stored = self.question()
            texts = (stored["agent"], stored["folder"], stored["request"]["questions"][0]["question"])
            facts = {name: well_formed(str(text)[:4096]) for name, text in zip(facts, texts, strict=True)}
        asked_at = int(self.ticket.partition("-")[0], 16) / 1e6
        return {
            "ticket": self.ticket,
            **facts,
            "project": project_of(facts["folder"]),
            "seconds": max(0, int(time.time() - asked_at)),
        }

    def result(self) -> Result | None:
        if not self.has("result"):
            return None
        try:
            result = from_dict(self._load("result", VERSION))
            if result.status not in EXIT_CODES:
                raise ValueError("its status is unknown")
        except (ValueError, KeyError, TypeError) as error:
            return failure("error", f"the stored result is damaged ({error})") if self.has("result") else None
        return result

    def answer(self, result: Result) -> bool:
        """False if it has an answer already."""
        name = f"{self.ticket}.result"
        try:
            self._folder.write(
                name, to_json({"version": VERSION, **result.to_dict()}).encode(), replace=False
            )
        except FileExistsError:
            return False
        return True

    def remove(self) -> None:
        self.unmark(*_PARTS)
        self.let_go()

    def _load(self, part: str, *versions: int) -> dict[str, Any]:
        try:
            stored = json.loads(self._folder.read(f"{self.ticket}.{part}") or b"")
        except (OSError, RecursionError) as error:
            raise ValueError(str(error)) from None
        if not isinstance(stored, dict) or stored.get("version") not in versions:
            known = " or ".join(map(str, versions))
            raise ValueError(f"it is not in format version {known}; use the same asktui on both sides")
        return stored


class Spool:
    def __init__(self, state_dir: str) -> None:
        self.folder = Folder(state_dir, "questions")

    def post(self, question: dict[str, Any], queue: str | None, ticket: str = "") -> Pending:
        """With a ticket, its caller puts back a question whose folder was deleted."""
        # Tickets sort by age.
        pending = Pending(self.folder, ticket or f"{time.time_ns() // 1000:x}-{os.urandom(4).hex()}")
        try:
            pending.attend()
            _posted[pending] = None
            if queue:
                pending.mark("pane", queue)
            self.folder.write(
                f"{pending.ticket}.question", json.dumps({"version": VERSION, **question}).encode()
            )
        except OSError:
            pending.remove()
            raise
        return pending

    def put_back(
        self, ticket: str, question: dict[str, Any], queue: str | None, *, detached: bool
    ) -> Pending:
        """The showing side's part in that.

        Where the caller has left with a ticket, it does the caller's too.
        """
        if detached:
            posted = self.post(question, queue, ticket)
            posted.mark("detached")
            posted.let_go()
        pending = Pending(self.folder, ticket)
        pending.lock = self.folder.share(f"{ticket}.shower")
        pending.mark("started")
        if queue is None:
            pending.mark("moved")
        return pending

    def find(self, ticket: str) -> Pending | None:
        pending = Pending(self.folder, ticket)
        return pending if re.fullmatch(_TICKET, ticket) and pending.has("question") else None

    def open_questions(self) -> list[Pending]:
        """Oldest first."""
        tickets = sorted(
            name.removesuffix(".question") for name in self.folder.names() if name.endswith(".question")
        )
        return [pending for pending in map(self.find, tickets) if pending and pending.open]

    def inboxes(self) -> list[str]:
        return [
            name for name in self.folder.names() if re.fullmatch(_INBOX, name) and self.folder.is_held(name)
        ]

    def was_deleted(self) -> bool:
        """For someone who misses a file. Whoever deletes the folder empties it first."""
        time.sleep(0 if self.folder.is_gone else 0.03)
        return self.folder.is_gone

    def sweep(self) -> None:
        folder, own = self.folder, {pending.ticket for pending in list(_posted)}
        for name in folder.names():
            ticket, _, part = name.partition(".")
            if ticket in own:
                continue
            pending = Pending(folder, ticket)
            if part == "fifo":
                if (folder.age(name) or 0) > 60 and not folder.ring(name, b""):
                    folder.remove(name)
            elif part == "lock":
                if (
                    ticket.startswith(("inbox-", "run-"))
                    and (folder.age(name) or 0) > 60
                    and not folder.is_held(name)
                ):
                    folder.remove(name)
            elif part == "question":
                ages = (folder.age(f"{ticket}.{each}") for each in ("question", "detached", "result"))
                idle = min((age for age in ages if age is not None), default=0)
                forgotten = idle > LIFETIME and not pending.showing and not folder.is_held(f"{ticket}.caller")
                if forgotten or not pending.wanted:
                    pending.remove()
            elif not pending.has("question") and (
                (folder.age(name) or 0) > (RECOVERY_SECONDS if part == "result" else _LEFTOVER_LIFETIME)
            ):
                folder.remove(name)


def spool_of(state_dir: str) -> Spool:
    """One for the whole process, until its folder is deleted. Raises OSError."""
    if state_dir not in _spools or _spools[state_dir].folder.is_gone:
        _spools[state_dir] = Spool(state_dir)
    return _spools[state_dir]
