"""A review as one round of a series: the earlier comments at their new places, and what the agent says."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from asktui._model.documents.change import Change, FileChange
from asktui._model.documents.shelf import read_document
from asktui._model.documents.source_text import Place
from asktui._model.record import Record
from asktui._model.request.request import CONVERSATION, Document, Request
from asktui._model.result.result import Comment
from asktui._model.result.result_text import place_of, words_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._model.documents.revision import Revision
    from asktui._model.documents.shelf import Readable

NOWHERE = Place("", 1, 1)
_MOST_NAMED = 4
_MOST_THREADS = 2000


class Said(Record):
    by_agent: bool
    text: str
    suggestion: str | None = None

    @property
    def words(self) -> str:
        return words_of(Comment("", 1, 1, "", self.text, suggestion=self.suggestion))


class Thread(Record):
    """A comment that was sent, and what followed it. With no id, it is only a remark of the agent's."""

    id: str
    place: Place
    quote: str  # Its lines as they were when the person last wrote in it.
    said: tuple[Said, ...]
    fate: str = ""  # What has become of those lines: a `Fate` of `versions.py`.

    @property
    def where(self) -> str:
        place = self.place
        if place is NOWHERE:
            return ""
        return place_of(Comment(place.source, place.line, place.end_line, "", "", place.side, place.scope))

    @property
    def state(self) -> str:
        """Its fate, in words."""
        if self.fate == "absent":
            return "file no longer in the change"
        return "lines gone" if self.fate == "gone" else self.fate


class Series(Record):
    """All that the next round needs."""

    document: Document
    rounds: int = 1
    next_id: int = 1
    threads: Sequence[Thread] = ()
    viewed: Mapping[str, str] = {}  # For each path, the mark of the change that was viewed.
    # Who asked for the last round, as far as that is known.
    folder: str = ""
    agent: str = ""
    conversation: str = ""


class Round:
    def __init__(self, request: Request, text: Readable, series: Series | None = None) -> None:
        assert request.document
        self.document = request.document
        self.text = text
        self.series = series
        self.number = series.rounds + 1 if series else 1
        self.first_id = series.next_id if series else 1
        self.warnings: list[str] = []  # For the caller.
        self.threads: list[Thread] = []
        self.out_of_view: list[Thread] = []  # On files that this round's paths leave out.
        self._lines: dict[tuple[Readable, int], tuple[int, int] | None] = {}

        for thread in map(self._followed, series.threads if series else ()):
            is_left_out = thread.fate == "absent" and self.document.narrowed
            (self.out_of_view if is_left_out else self.threads).append(thread)
        for reply in request.replies:
            self._add_reply(reply.id, reply.text)
        for annotation in request.annotations:
            self._add_annotation(annotation.source, annotation.line, annotation.text)

    @property
    def goes_on(self) -> bool:
        """A conversation is never revised, so its comments need no ids and start no threads."""
        return self.document.name != CONVERSATION

    @cached_property
    def revision(self) -> Revision | None:
        if self.series is None:
            return None
        from asktui._model.documents.revision import Revision

        return Revision(read_document(self.series.document), self.text)

    @cached_property
    def comparison(self) -> Change | None:
        """What has changed since the last round, if anything has."""
        if self.revision is None:
            return None
        return self.revision.as_change(with_files_that_left=not self.document.narrowed)

    @property
    def has_changed(self) -> bool:
        return self.series is not None and self.series.document.text.rstrip() != self.document.text.rstrip()

    @cached_property
    def file_news(self) -> dict[FileChange, str]:
        new, changed, _ = self.revision.files() if self.revision else ([], [], [])
        return dict.fromkeys(new, "new in this round") | dict.fromkeys(changed, "changed since last round")

    def lines_of(self, thread: Thread, text: Readable) -> tuple[int, int] | None:
        """Where it stands in this round's text, or in the comparison. None if it has no place there."""
        key = (text, id(thread))
        if key not in self._lines:
            self._lines[key] = None if thread.fate == "absent" else text.lines_at(thread.place)
        return self._lines[key]

    def own_file(self, file: FileChange) -> tuple[str, FileChange]:
        """The file of this round that one in the comparison stands for, and a name that no other has."""
        namesakes = self.text.by_path.get(file.path, [file]) if isinstance(self.text, Change) else [file]
        if file in namesakes[1:]:  # A log has a file once for each commit.
            return f"{file.path}\0{namesakes.index(file)}", file
        return file.path, namesakes[0]

    def summary(self) -> str:
        """For the person, as the round opens."""
        sentences = []
        if earlier := [thread for thread in self.threads if thread.id]:
            fates = [thread.fate for thread in earlier]
            changed = fates.count("changed") + fates.count("gone")
            count = "1 earlier comment" if len(earlier) == 1 else f"{len(earlier):,} earlier comments"
            told = f"Round {self.number}: {count}, {changed or 'none'} on lines that changed"
            if absent := fates.count("absent"):
                told += f", {absent} on files that left the change"
            sentences.append(f"{told}.")
        elif self.series:
            sentences.append(f"Round {self.number}.")
        if remarks := sum(1 for thread in self.threads if thread.said[-1].by_agent):
            sentences.append(
                f"The agent has written at {'1 place' if remarks == 1 else f'{remarks} places'}."
            )
        new, changed_files, left = self.revision.files() if self.revision else ([], [], [])
        left = [] if self.document.narrowed else left
        for label, files in (("Changed", changed_files), ("New", new), ("No longer in it", left)):
            if files:
                sentences.append(f"{label}: {named(file.path for file in files)}.")
        if self.series and not self.has_changed:
            sentences.append("Nothing has changed since the last round.")
        return " ".join(sentences)

    def forget_unread(self, comments: Iterable[Comment]) -> None:
        """These comments are back as unsent, so the last round never reached the agent."""
        unsent = {(each.quote, Said(False, each.text, each.suggestion)) for each in comments}
        threads = []
        for thread in self.threads:
            if (thread.quote, thread.said[-1]) not in unsent:
                threads.append(thread)
            elif thread.said[:-1]:
                threads.append(thread.replace(said=thread.said[:-1]))
        self.threads = threads
        self._lines.clear()

    def next_series(self, sent: Sequence[Comment], resolved: set[str], viewed: Mapping[str, str]) -> Series:
        """Once this round's comments have gone to the agent."""
        threads = {each.id: each for each in (*self.threads, *self.out_of_view) if each.id}
        next_id = self.first_id
        for comment in sent:
            name = comment.id or ""
            next_id = max(next_id, int(name[1:]) + 1)
            earlier = threads[name].said if name in threads else ()
            place = Place(
                comment.source, comment.line, comment.end_line, comment.side, comment.scope, comment.commit
            )
            if earlier or self.text.lines_at(place):  # One on a preview has no place in the next round.
                said = Said(False, comment.text, comment.suggestion)
                threads[name] = Thread(name, place, comment.quote, (*earlier, said))
        kept = [thread for thread in threads.values() if thread.id not in resolved]
        return Series(self._with_other_files(), self.number, next_id, kept[-_MOST_THREADS:], viewed)

    def _with_other_files(self) -> Document:
        """A round of some paths leaves the others as they were last seen."""
        if not (self.series and self.document.narrowed and isinstance(self.text, Change)):
            return self.document
        earlier = read_document(self.series.document)
        if not isinstance(earlier, Change) or earlier.has_whole_files != self.text.has_whole_files:
            return self.document
        others = [file.text for file in earlier.files if file.path not in self.text.by_path]
        return self.document.replace(text="".join([self.document.text, *others]))

    def _followed(self, thread: Thread) -> Thread:
        assert self.revision
        place, fate = self.revision.follow(thread.place)
        if fate == "unchanged" and thread.fate in ("changed", "gone"):  # It still differs from its quote.
            return thread.replace(place=place)
        return thread.replace(place=place, fate=fate)

    def _add_reply(self, name: str, text: str) -> None:
        for threads in (self.threads, self.out_of_view):
            for index, thread in enumerate(threads):
                if thread.id != name:
                    continue
                if thread.said[-1] != Said(True, text):  # An agent may send its request again.
                    thread = thread.replace(said=(*thread.said, Said(True, text)))
                if threads is self.threads:
                    threads[index] = thread
                else:
                    del threads[index]
                    self.threads.append(thread)
                return
        self.warnings.append(f'replies: no open comment has the id "{name}", so this is shown at the top')
        self.threads.append(Thread("", NOWHERE, "", (Said(True, f"About {name}: {text}"),), "absent"))

    def _add_annotation(self, source: str | None, line: int | None, text: str) -> None:
        place = self._annotated_place(source, line)
        if place:
            self.threads.append(Thread("", place, "", (Said(True, text),)))
            return
        where = ":".join(str(part) for part in (source, line) if part is not None) or "one with no line"
        self.warnings.append(f"annotations: {where} is not in what is reviewed, so it is shown at the top")
        self.threads.append(Thread("", NOWHERE, "", (Said(True, f"About {where}: {text}"),), "absent"))

    def _annotated_place(self, source: str | None, line: int | None) -> Place | None:
        text = self.text
        if not isinstance(text, Change):
            is_its_own = source is None or source.rpartition("/")[2] == text.name.rpartition("/")[2]
            return (
                Place(text.name, line, line) if is_its_own and line and 0 < line <= text.line_count else None
            )
        if source is None and len(text.files) == 1:
            source = text.files[0].path
        place = Place((source or "").removeprefix("./"), line or 1, line or 1)
        file = text.file_of(place)
        if file and line is None:
            return place.replace(scope="file")
        return place if file and any(each.new == line for each in file.lines) else None


def named(paths: Iterable[str]) -> str:
    """A few by their last part, and a count of the rest."""
    names = [path.rpartition("/")[2] for path in paths]
    if len(names) > _MOST_NAMED:
        return f"{', '.join(names[: _MOST_NAMED - 1])} and {len(names) - _MOST_NAMED + 1:,} more"
    return ", ".join(names)
