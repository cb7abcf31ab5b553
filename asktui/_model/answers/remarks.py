"""All that the person does in the reader: comments, suggestions, threads and viewed marks."""

from __future__ import annotations

from functools import cached_property

from asktui._model.answers.reply import has_text, trimmed
from asktui._model.request.request import Request
from asktui._model.result.result import Comment
from asktui._model.text import well_formed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._model.documents.change import FileChange
    from asktui._model.documents.rounds import Round, Series
    from asktui._model.documents.shelf import Shelf, Spot
    from asktui._model.documents.source_text import Place


class Remarks:
    def __init__(self, request: Request) -> None:
        self._request = request
        self.comments: dict[Spot, str] = {}
        self.suggestions: dict[Spot, str] = {}  # An empty one deletes its lines.
        self.additions: dict[str, str] = {}  # To earlier comments' threads, by id.
        self.resolved: set[str] = set()
        self.viewed: dict[str, str] = {}  # Marks set in this round, by path. An empty one takes a mark off.
        self.in_view: set[tuple[str | None, str]] = set()  # The commit and path of each file that was shown.
        self.series: Series | None = None  # Set before the round is first used.

    @cached_property
    def shelf(self) -> Shelf:
        from asktui._model.documents.shelf import Shelf

        return Shelf(self._request)

    @cached_property
    def round(self) -> Round | None:
        if not self._request.document:
            return None
        from asktui._model.documents.rounds import Round
        from asktui._model.documents.shelf import DOCUMENT

        text = self.shelf.text(DOCUMENT)
        assert text
        return Round(self._request, text, self.series)

    @property
    def spots(self) -> list[Spot]:
        return sorted(self.comments.keys() | self.suggestions.keys())

    @property
    def count(self) -> int:
        """Of the comments that an answer would take along."""
        return len(self.comments.keys() | self.suggestions.keys()) + len(self.additions)

    @property
    def size(self) -> int:
        kinds = (self.comments, self.suggestions, self.additions)
        return sum(len(text) for kind in kinds for text in kind.values())

    @property
    def is_touched(self) -> bool:
        return bool(self.count or self.resolved or self.viewed)

    def copy(self) -> Remarks:
        twin = Remarks(self._request)
        twin.take_over(self)
        return twin

    def take_over(self, other: Remarks) -> None:
        self.comments = dict(other.comments)
        self.suggestions = dict(other.suggestions)
        self.additions = dict(other.additions)
        self.resolved = set(other.resolved)
        self.viewed = dict(other.viewed)

    def write_comment(self, spot: Spot, text: str) -> None:
        self.comments[spot] = text
        if not has_text(text):
            del self.comments[spot]

    def write_addition(self, thread: str, text: str) -> None:
        self.additions[thread] = text
        if not has_text(text):
            del self.additions[thread]

    def is_viewed(self, file: FileChange) -> bool:
        """For as long as its change is the one that was marked."""
        assert self.round
        name, file = self.round.own_file(file)
        earlier = self.series.viewed.get(name, "") if self.series else ""
        mark = self.viewed.get(name, earlier)
        return bool(mark) and mark == file.mark

    def mark_viewed(self, file: FileChange, is_viewed: bool) -> None:
        assert self.round
        name, file = self.round.own_file(file)
        self.viewed[name] = file.mark if is_viewed else ""

    def never_in_view(self, files: list[FileChange]) -> list[FileChange]:
        unseen = (file for file in files if (file.commit, file.path) not in self.in_view)
        return [file for file in unseen if not self.is_viewed(file)]

    @property
    def leaves_threads_out(self) -> bool:
        return bool(self.round and self.round.out_of_view)

    def settle_with_threads(self) -> None:
        """Once drafts are restored. What was added to a thread that is not here becomes a comment."""
        if not (self.round and self.count):
            return
        from asktui._model.documents.shelf import DOCUMENT

        self.round.forget_unread(self.as_sent())
        here = {thread.id for thread in self.round.threads}
        for name in [name for name in self.additions if name not in here]:
            top = (DOCUMENT, 0, 0)
            said = f"About {name}: {self.additions.pop(name)}"
            self.comments[top] = f"{self.comments[top]}\n{said}" if top in self.comments else said

    def as_sent(self) -> list[Comment]:
        """New comments in reading order, each with the next id, and then what was added to earlier ones."""
        if not self.count:
            return []
        comments = list(map(self.comment_at, self.spots))
        if self.round and self.round.goes_on:
            comments = [each.replace(id=f"c{at}") for at, each in enumerate(comments, self.round.first_id)]
        return comments + self._added_to_threads()

    def in_words(self) -> list[str]:
        """For the person. Each comment starts with its place."""
        from asktui._model.result.result_text import place_of, words_of

        return [f"{place_of(comment)}: {words_of(comment)}" for comment in self.as_sent()]

    def comment_at(self, spot: Spot) -> Comment:
        key, first, last = spot
        text = self.shelf.text(key)
        assert text
        comment = _comment(text.place(first, last), text.quote(first, last), self.comments.get(spot, ""))
        return comment.replace(suggestion=self.suggestions.get(spot))

    def _added_to_threads(self) -> list[Comment]:
        comments = []
        for thread in self.round.threads if self.round else ():
            if self.round and thread.id in self.additions:
                lines = self.round.lines_of(thread, self.round.text)
                quote = self.round.text.quote(*lines) if lines else thread.quote
                comment = _comment(thread.place, quote, self.additions[thread.id])
                comments.append(comment.replace(id=thread.id))
        return comments

    def next_series(self) -> Series:
        assert self.round
        earlier = self.series.viewed if self.series else {}
        viewed = {path: mark for path, mark in {**earlier, **self.viewed}.items() if mark}
        return self.round.next_series(self.as_sent(), self.resolved, viewed)


def _comment(place: Place, quote: str, text: str) -> Comment:
    return Comment(
        source=well_formed(place.source),
        line=place.line,
        end_line=place.end_line,
        quote=well_formed(quote),
        text=trimmed(text),
        side=place.side,
        scope=place.scope,
        commit=place.commit,
    )
