"""What was entered, kept in case the same request is asked again from the same folder.

A file is `HASH.OWNER.json` or `HASH.json`, by a hash of folder and request. An open dialog keeps its own
locked. Where the owner is a ticket, the draft is that question's alone while anyone wants the answer.
A kind of dialog that remembers nothing has its name for a hash, and a draft only to move with its ticket.

`_routes/lifecycle.py` decides what becomes of a draft when its dialog ends.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from asktui._model.answers.reply import mark_of
from asktui._model.answers.sheet import Sheet
from asktui._system.environment import random_name
from asktui._system.store.folder import LIFETIME, REVIEW_LIFETIME, Folder, Lock, unusable
from asktui._system.store.lasting import LastingFolder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from asktui._model.request.request import Request
    from asktui._system.store.first_readings import Reading

SAVE_AFTER = 0.5
_FOLDER = "drafts"


class Draft:
    """Trouble with the disk never stops a dialog: it becomes one of `warnings`."""

    def __init__(self, sheet: Sheet, state_dir: str, asked_from: str, ticket: str = "") -> None:
        self._sheet = sheet
        self._state_dir = state_dir
        self._asked_from = asked_from
        self._ticket = ticket
        self.owner = ticket or random_name()
        self.warnings: list[str] = []
        self.is_kept = False  # The last save worked.
        self.keep_text: Callable[[str], None] | None = None  # A review's, which is given the draft's hash.
        self._saved: dict[str, Any] = {}
        self._lock: Lock | None = None
        self._folder: Folder | None = None
        if sheet.manner.remembers or ticket:
            try:
                self._folder = LastingFolder(state_dir, _FOLDER)
            except OSError as error:
                self.warnings.append(f"No draft is kept: {error.strerror}")

    def restore(self) -> bool:
        """Fills the sheet from its own draft, or else from the newest that nobody else has."""
        folder = self._folder
        if folder is None or not folder.names():  # Mostly there are none, and hashing can wait.
            return False
        names = self._swept(folder)
        own = [name for name in names if _owner(name) == self.owner]
        if any(self._load(folder, name) for name in own):
            return True
        if not self._sheet.manner.remembers:
            return False
        if any(self._load(folder, name) for name in self._free(names, self._hash)):
            return True
        return self._load_as_read_before(folder, names)

    def save(self, *, last: bool = False) -> None:
        """The last save is made even if nothing has changed, since a draft's time counts from it."""
        from asktui._model.answers.stored import stored_sheet

        stored = stored_sheet(self._sheet)
        if not stored:
            self._discard()
        elif self._folder and (last or stored != self._saved):
            self._write(self._folder, stored)
        self.is_kept = self._saved == stored
        if stored and self.is_kept and self.keep_text and self._sheet.has_remarks:
            self.keep_text(self._hash)

    def hashes_of_all(self) -> set[str]:
        return {name.partition(".")[0] for name in self._folder.names()} if self._folder else set()

    def take_over(self, other_hash: str, fill: Callable[[dict[str, Any]], None]) -> bool:
        """Another request's drafts that nobody has. Each goes once what `fill` took from it is saved here."""
        from asktui._model.answers.stored import DAMAGE

        folder = self._folder
        if folder is None or other_hash == self._hash:
            return False
        has_taken = False
        for name in self._free(folder.names(), other_hash):
            try:
                if not (lock := folder.take(name, create=False)):
                    continue
                fill(_read(folder, name))
            except (OSError, *DAMAGE):
                continue  # It stays for its own request.
            has_taken = True
            self.save()
            if self.is_kept:
                folder.remove(name)
            del lock
        return has_taken

    def keep_only_words(self) -> None:
        from asktui._model.answers.restoring import left_by_cancel

        self._sheet = left_by_cancel(self._sheet)
        self.save(last=True)

    def let_go(self) -> None:
        """Another dialog may take it now, and this one saves no more."""
        self._folder = None
        self._lock = None

    def _write(self, folder: Folder, stored: dict[str, Any]) -> None:
        import json

        # Escaped, the longest answer would be more than a stored file may hold.
        data = json.dumps(stored, ensure_ascii=False).encode(errors="surrogatepass")
        try:
            if folder.is_gone:
                folder = self._folder = LastingFolder(self._state_dir, _FOLDER)
            self._lock = folder.write(self._name, data)
            self._saved = stored
        except OSError as error:
            warning = f"No draft is kept: {unusable(self._state_dir, error)}"
            if warning not in self.warnings:
                self.warnings.append(warning)

    def _discard(self) -> None:
        if self._folder and self._saved:
            self._folder.remove(self._name)
            self._saved = {}
            self._lock = None

    @cached_property
    def _hash(self) -> str:
        if not self._sheet.manner.remembers:
            return self._sheet.manner.name
        return self._hash_of(self._sheet.request)

    def _hash_of(self, request: Request) -> str:
        import json

        from asktui._model.answers.stored import identity_of

        return mark_of(json.dumps([self._asked_from, identity_of(request)], sort_keys=True))

    @property
    def _name(self) -> str:
        return f"{self._hash}.{self.owner}.json"

    def _swept(self, folder: Folder) -> list[str]:
        """Removes what is too old, and gives the other names, newest first."""
        ages = {name: folder.age(name) or 0 for name in folder.names()}
        left = []
        for name in sorted(ages, key=ages.__getitem__):
            is_old = ages[name] > LIFETIME and ages[name] > _lifetime(folder, name)
            if is_old and not self._is_wanted(name) and not folder.is_held(name):
                folder.remove(name)
            else:
                left.append(name)
        return left

    def _is_wanted(self, name: str) -> bool:
        """Whether it belongs to a pending question whose answer someone could still read."""
        if "-" not in _owner(name):  # Only a ticket has one.
            return False
        from asktui._system.store.spool import Spool

        try:
            files = Spool(self._state_dir).find(_owner(name))
        except OSError:
            return False
        return files is not None and files.is_wanted

    def _load_as_read_before(self, folder: Folder, names: Sequence[str]) -> bool:
        from asktui._system.store.first_readings import first_readings, readings_without_hints

        request = self._sheet.request
        ownerless = [name for name in names if not _owner(name)]
        if ownerless and self._load_any(folder, ownerless, first_readings(request)):
            return True
        return self._load_any(folder, names, readings_without_hints(request))

    def _load_any(self, folder: Folder, names: Sequence[str], readings: Iterator[Reading]) -> bool:
        for reading, unseen in readings:
            if any(self._load(folder, name, unseen) for name in self._free(names, self._hash_of(reading))):
                return True
        return False

    def _free(self, names: Sequence[str], wanted_hash: str) -> Iterator[str]:
        for name in names:
            if name.startswith(wanted_hash) and name.endswith(".json") and not self._is_wanted(name):
                yield name

    def _load(self, folder: Folder, name: str, unseen: Sequence[int] = ()) -> bool:
        from asktui._model.answers.stored import DAMAGE, fill_sheet

        try:
            lock = folder.take(name, create=False)
            # A question's draft goes with it, even from a stopped inbox that still has the lock.
            if lock is None and _owner(name) != self.owner:
                return False
            stored = _read(folder, name)
            fill_sheet(self._sheet, stored, unseen)
            folder.rename(name, self._name)
        except FileNotFoundError:
            return False
        except (OSError, *DAMAGE):
            self._set_aside(folder, name)
            return False
        self._lock = lock
        self._saved = stored
        return True

    def _set_aside(self, folder: Folder, name: str) -> None:
        try:
            folder.rename(name, f"{name}.damaged")
            self.warnings.append(f"A damaged draft was set aside as {folder.path}/{name}.damaged")
        except OSError as error:
            self.warnings.append(f"A damaged draft was ignored: {unusable(self._state_dir, error)}")


def remove_draft(state_dir: str, owner: str) -> None:
    try:
        folder = LastingFolder(state_dir, _FOLDER)
    except OSError:
        return
    for name in folder.names():
        if _owner(name) == owner:
            folder.remove(name)


def _read(folder: Folder, name: str) -> Any:
    import json

    return json.loads(folder.read(name) or b"")


def _lifetime(folder: Folder, name: str) -> float:
    from asktui._model.answers.stored import DAMAGE, holds_remarks

    try:
        return REVIEW_LIFETIME if holds_remarks(_read(folder, name)) else LIFETIME
    except (OSError, AttributeError, *DAMAGE):
        return LIFETIME


def _owner(name: str) -> str:
    return name.removesuffix(".json").partition(".")[2]
