"""What was entered, kept for a day in case the same request is asked again from the same folder."""

from __future__ import annotations

import json

from asktui._answers.sheet import Reply, Sheet
from asktui._request.fields import canonical
from asktui._store.folder import Folder, unusable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from asktui._request.model import Question

VERSION = 1
LIFETIME = 24 * 3600
SAVE_AFTER = 0.5
_SPENT = ("answered", "chat", "cancelled")


class Draft:
    """Trouble with the disk never stops a dialog: it becomes one of `warnings`."""

    def __init__(self, sheet: Sheet, state_dir: str, asked_from: str) -> None:
        self._sheet, self._state_dir, self._asked_from = sheet, state_dir, asked_from
        self.warnings: list[str] = []
        self._saved: dict[str, Any] | None = None
        self._name = ""
        self._folder: Folder | None = None
        try:
            self._folder = Folder(state_dir, "drafts")
        except OSError as error:
            self.warnings.append(f"No draft is kept: {error.strerror}")

    def restore(self) -> bool:
        folder = self._folder
        if folder is None:
            return False
        names = folder.names()
        for name in names:
            if (folder.age(name) or 0) > LIFETIME:
                folder.remove(name)
        try:
            # Most of the time there are no drafts, and hashing can wait.
            data = folder.read(self._file_name()) if names else None
            if data is None:
                return False
            stored = json.loads(data)
            if stored["version"] != VERSION:
                raise ValueError("another version")
            pairs = zip(stored["replies"], self._sheet.questions, strict=True)
            self._sheet.replies, tab = [_reply(*pair) for pair in pairs], int(stored["tab"])
        except (OSError, ValueError, KeyError, TypeError, OverflowError, RecursionError):
            self._set_aside(folder)
            return False
        self._sheet.go_to(tab)
        self._saved = stored
        return True

    def save(self) -> None:
        sheet = self._sheet
        replies = [_stored(*pair) for pair in zip(sheet.replies, sheet.questions, strict=True)]
        stored = {"version": VERSION, "tab": sheet.tab, "replies": replies}
        if not any(any(reply.values()) for reply in replies):
            self.discard()
        elif self._folder and stored != self._saved:
            try:
                self._folder.write(self._file_name(), json.dumps(stored).encode())
                self._saved = stored
            except OSError as error:
                warning = f"No draft is kept: {unusable(self._state_dir, error)}"
                self.warnings += [warning] * (warning not in self.warnings)

    def discard(self) -> None:
        if self._folder and self._saved:
            self._folder.remove(self._file_name())
            self._saved = None

    def settle(self, status: str, *, delivered: bool) -> None:
        """Keep the draft unless the person refused, or their answers have reached the caller."""
        if status == "cancelled" or (delivered and status in _SPENT):
            self.discard()
        else:
            self.save()

    def _file_name(self) -> str:
        if not self._name:
            import hashlib

            identity = json.dumps([self._asked_from, canonical(self._sheet.request)], sort_keys=True)
            self._name = hashlib.sha256(identity.encode()).hexdigest()[:32] + ".json"
        return self._name

    def _set_aside(self, folder: Folder) -> None:
        aside = self._name + ".damaged"
        try:
            folder.rename(self._name, aside)
            self.warnings.append(f"A damaged draft was set aside as {folder.path}/{aside}")
        except OSError as error:
            self.warnings.append(f"A damaged draft was ignored: {unusable(self._state_dir, error)}")


def _stored(reply: Reply, question: Question) -> dict[str, Any]:
    hidden = question.secret
    return {
        "ticks": sorted(reply.ticks),
        "entries": [] if hidden else list(reply.entries),
        "settled": reply.settled and not (hidden and reply.entries),
        "draft": "" if hidden else reply.draft,
        "note": reply.note,
    }


def _reply(stored: dict[str, Any], question: Question) -> Reply:
    reply = Reply()
    reply.ticks, reply.entries, reply.settled = (
        set(stored["ticks"]),
        stored["entries"],
        bool(stored["settled"]),
    )
    reply.draft, reply.note = stored["draft"], stored["note"]
    if not (
        all(type(tick) is int and 0 <= tick < len(question.options) for tick in reply.ticks)
        and isinstance(reply.entries, list)
        and all(isinstance(text, str) for text in (*reply.entries, reply.draft, reply.note))
        and (question.multi or reply.count <= 1)
    ):
        raise ValueError("not a reply to this question")
    return reply
