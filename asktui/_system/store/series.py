"""The rounds of each thing that is reviewed, kept for 30 days.

A file has one line of JSON, and then the text that was reviewed. KEY is a hash of the project and the thing.

| Name | Holds |
|---|---|
| `KEY.ID.rounds` | The last round that was sent, with its threads. Texts that have no name share a KEY. |
| `KEY.HASH.unsent` | The text on which the draft `HASH` has comments, so that they can move to its revision |

Trouble with the disk costs the earlier rounds and never the review: it becomes one of `warnings`.
"""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator

from asktui._model.answers.reply import mark_of
from asktui._model.call import Call
from asktui._model.request.request import Document
from asktui._system.environment import checkout_root, random_name
from asktui._system.store.folder import REVIEW_LIFETIME, Folder, exists, home
from asktui._system.store.lasting import LastingFolder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._model.documents.rounds import Series

_FOLDER = "series"
_RELEASED_FOLDER = "rounds"  # It has only a text for each folder and name.
_MOST_FILES = 200
_MOST_BYTES = 256 << 20
_MOST_COMPARED = 8
_DAMAGE = (OSError, ValueError, LookupError, TypeError, OverflowError, RecursionError)


def subject_of(document: Document, folder: str) -> str:
    """What is reviewed, wherever in the project the caller stands. Only the caller's side can tell."""
    try:
        project = checkout_root() or folder
    except OSError:
        project = folder
    if document.git or document.is_nameless:
        return json.dumps([project, document.git or document.name])
    return json.dumps([project, os.path.normpath(os.path.join(folder, document.name))])


def last_commented(kind: str, state_dir: str) -> tuple[str, set[str]]:
    """The commit that was checked out in a change's last round, and the files that got comments in it."""
    if not _is_there(state_dir, _FOLDER):
        return "", set()
    from asktui._model.documents.stored_series import read_series

    key = mark_of(subject_of(Document("", "", git=kind), os.getcwd()))
    try:
        folder = LastingFolder(state_dir, _FOLDER)
        names = [name for name in folder.names() if name.startswith(key) and name.endswith(".rounds")]
        series = read_series(folder.read(min(names, key=lambda name: folder.age(name) or 0)) or b"")
    except _DAMAGE:  # There is none, or `SeriesStore` will tell of it.
        return "", set()
    return series.document.head, {thread.place.source for thread in series.threads if not thread.fate}


class SeriesStore:
    """For one review."""

    def __init__(self, call: Call, agent: str) -> None:
        """`agent` is empty where a person has asked."""
        assert call.request.document
        self._call = call
        self._document = call.request.document
        self._agent = agent
        self._state_dir = call.settings.state_dir
        self._name = ""  # Of the series that this review goes on with.
        self._unsent = ""  # The draft for which the text is kept already.
        self.warnings: list[str] = []

    def last_round(self) -> Series | None:
        for name, series in self._of_the_same_thing(".rounds"):
            self._name = name
            return series
        return self._released_round()

    def keep_round(self, series: Series) -> None:
        self._name = self._name or f"{self._key}.{random_name()}.rounds"
        self._write(self._name, series)
        self._remove(_RELEASED_FOLDER, self._released_name)

    def end(self) -> None:
        if self._name:
            self._remove(_FOLDER, self._name)
        self._remove(_RELEASED_FOLDER, self._released_name)

    def keep_text_of(self, draft: str) -> None:
        from asktui._model.documents.rounds import Series

        if draft != self._unsent:
            self._unsent = draft
            self._write(f"{self._key}.{draft}.unsent", Series(self._document))

    def texts_with_drafts(self, drafts: set[str]) -> Iterator[tuple[str, Document]]:
        """Earlier texts of the same thing, newest first, each with the hash of its draft."""
        for name in self._names():
            if name.endswith(".unsent") and name.split(".")[1] not in drafts:
                self._remove(_FOLDER, name)
        for name, series in self._of_the_same_thing(".unsent"):
            yield name.split(".")[1], series.document

    @property
    def _key(self) -> str:
        return mark_of(self._call.subject or json.dumps([self._call.folder, self._document.name]))

    def _names(self) -> list[str]:
        """Newest first."""
        if not _is_there(self._state_dir, _FOLDER):
            return []
        try:
            folder = LastingFolder(self._state_dir, _FOLDER)
            return sorted(folder.sweep(REVIEW_LIFETIME), key=lambda name: folder.age(name) or 0)
        except OSError as error:
            self._warn(f"Earlier rounds cannot be read: {error.strerror}")
            return []

    def _of_the_same_thing(self, ending: str) -> Iterator[tuple[str, Series]]:
        names = [name for name in self._names() if name.endswith(ending) and name.startswith(self._key)]
        found = [(name, series) for name in names[:_MOST_COMPARED] if (series := self._read(name))]
        found.sort(key=lambda pair: not self._has_same_asker(pair[1]))
        for name, series in found:
            if self._goes_on_with(series):
                yield name, series

    def _has_same_asker(self, series: Series) -> bool:
        return (series.agent, series.conversation) == (self._agent, self._call.conversation)

    def _goes_on_with(self, series: Series) -> bool:
        """Another conversation may be the same agent after a restart, or a second one. The text tells."""
        from asktui._model.documents.revision import are_alike
        from asktui._model.documents.shelf import read_document

        if series.agent and self._agent and series.agent != self._agent:
            return False
        conversations = {series.conversation, self._call.conversation} - {""}
        if len(conversations) < 2 and not self._document.is_nameless:
            return True
        return are_alike(read_document(series.document), read_document(self._document))

    def _read(self, name: str) -> Series | None:
        from asktui._model.documents.shelf import read_document
        from asktui._model.documents.stored_series import read_series

        try:
            data = Folder(self._state_dir, _FOLDER).read(name)
            if data is None:  # Another review has just ended it.
                return None
            series = read_series(data)
            read_document(series.document)
        except _DAMAGE:
            self._warn("The earlier rounds of this review were damaged, so it starts afresh.")
            self._remove(_FOLDER, name)
            return None
        return series

    def _write(self, name: str, series: Series) -> None:
        from asktui._model.documents.stored_series import stored_series

        call = self._call
        series = series.replace(agent=self._agent, conversation=call.conversation, folder=call.folder)
        try:
            folder = LastingFolder(self._state_dir, _FOLDER)
            folder.write(name, stored_series(series))
            _keep_within_bounds(folder)
        except OSError as error:
            self._warn(f"This round is not kept for the next: {error.strerror}")

    def _remove(self, folder: str, name: str) -> None:
        try:
            if _is_there(self._state_dir, folder):
                LastingFolder(self._state_dir, folder).remove(name)
        except OSError:
            return

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    @property
    def _released_name(self) -> str:
        return mark_of(json.dumps([self._call.folder, self._document.name]))

    def _released_round(self) -> Series | None:
        if not _is_there(self._state_dir, _RELEASED_FOLDER):
            return None
        from asktui._model.documents.rounds import Series
        from asktui._model.documents.shelf import read_document

        try:
            folder = LastingFolder(self._state_dir, _RELEASED_FOLDER)
            folder.sweep(REVIEW_LIFETIME)
            text = (folder.read(self._released_name) or b"").decode(errors="replace")
            series = Series(Document(self._document.name, text))
            if text and read_document(series.document) and self._goes_on_with(series):
                return series
        except _DAMAGE:
            self._warn("The earlier round of this review cannot be read, so it starts afresh.")
        return None


def remove_series(state_dir: str, takes: Callable[[str, str], bool]) -> None:
    """`takes` is given the folder that a review was asked from, and all of its text. Raises OSError."""
    for kind in (_FOLDER, _RELEASED_FOLDER):
        if not _is_there(state_dir, kind):
            continue
        folder = LastingFolder(state_dir, kind)
        for name in folder.names():
            text = (folder.read(name) or b"").decode(errors="replace")
            if takes(_folder_in(text), text):
                folder.remove(name)


def _folder_in(text: str) -> str:
    """Empty where the file does not tell."""
    try:
        return str(json.loads(text.partition("\n")[0])["folder"])
    except _DAMAGE:
        return ""


def _is_there(state_dir: str, folder: str) -> bool:
    return exists(state_dir, folder) or exists(home(), folder)


def _keep_within_bounds(folder: Folder) -> None:
    """The oldest go first."""
    size = 0
    for count, name in enumerate(sorted(folder.names(), key=lambda name: folder.age(name) or 0), 1):
        size += folder.size(name)
        if count > _MOST_FILES or size > _MOST_BYTES:
            folder.remove(name)
