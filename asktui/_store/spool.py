"""Pending questions, as files named `TICKET.PART`.

| Part | Meaning |
|---|---|
| question | The request and the caller's settings |
| pane | The queue of the pane that is to show it. Without this part, an inbox shows it |
| caller | Locked while a caller waits |
| detached | The caller left with a ticket, and will come back |
| shower | Locked by the pane or inbox that is showing it |
| started | It has been on a screen |
| moved | An inbox has asked for it, so its pane lets go |
| result | Written once: the first writer wins |
"""

from __future__ import annotations

import json
import os
import re
import time

from asktui._result.model import EXIT_CODES, Result, from_dict
from asktui._result.text import failure
from asktui._store.folder import Folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION = 1
LIFETIME = 24 * 3600
INBOX_LOCK = "inbox.lock"
_PARTS = ("question", "result", "detached", "started", "moved", "pane", "shower", "caller")
_TICKET = r"[0-9a-f]{13,14}-[0-9a-f]{8}"
_LEFTOVER_LIFETIME = 600


class Pending:
    def __init__(self, folder: Folder, ticket: str) -> None:
        self._folder, self.ticket = folder, ticket
        self._lock: int | None = None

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
        self._lock = self._folder.share(f"{self.ticket}.caller")

    def claim(self) -> bool:
        """Become the one who shows it."""
        self._lock = self._folder.take(f"{self.ticket}.shower")
        if self._lock is not None and not self.open:
            self.let_go()
        return self._lock is not None

    def let_go(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def question(self) -> dict[str, Any]:
        """Raises ValueError if it is damaged or gone."""
        return self._load("question")

    def result(self) -> Result | None:
        if not self.has("result"):
            return None
        try:
            result = from_dict(self._load("result"))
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
                name, json.dumps({"version": VERSION, **result.to_dict()}).encode(), replace=False
            )
        except FileExistsError:
            return False
        return True

    def remove(self) -> None:
        self.unmark(*_PARTS)
        self.let_go()

    def _load(self, part: str) -> dict[str, Any]:
        try:
            stored = json.loads(self._folder.read(f"{self.ticket}.{part}") or b"")
        except (OSError, RecursionError) as error:
            raise ValueError(str(error)) from None
        if not isinstance(stored, dict) or stored.get("version") != VERSION:
            raise ValueError(f"it is not in format version {VERSION}; use the same asktui on both sides")
        return stored


class Spool:
    def __init__(self, state_dir: str) -> None:
        self.folder = Folder(state_dir, "questions")

    def post(self, question: dict[str, Any], queue: str | None) -> Pending:
        # Tickets sort by age.
        pending = Pending(self.folder, f"{time.time_ns() // 1000:x}-{os.urandom(4).hex()}")
        try:
            pending.attend()
            if queue:
                pending.mark("pane", queue)
            self.folder.write(
                f"{pending.ticket}.question", json.dumps({"version": VERSION, **question}).encode()
            )
        except OSError:
            pending.remove()
            raise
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

    def sweep(self) -> None:
        folder = self.folder
        for name in folder.names():
            ticket, _, part = name.partition(".")
            pending = Pending(folder, ticket)
            if part == "lock":
                continue
            if part == "question":
                ages = (folder.age(f"{ticket}.{each}") for each in ("question", "detached", "result"))
                idle = min((age for age in ages if age is not None), default=0)
                forgotten = idle > LIFETIME and not pending.showing and not folder.is_held(f"{ticket}.caller")
                if forgotten or not pending.wanted:
                    pending.remove()
            elif not pending.has("question") and (
                part == "result" or (folder.age(name) or 0) > _LEFTOVER_LIFETIME
            ):
                folder.remove(name)
