"""One text against its revision: where lines have moved to, and what changed, file against file."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from asktui._model.documents.change import Change, FileChange
from asktui._model.documents.diff_paths import quoted
from asktui._model.documents.diff_syntax import read_change
from asktui._model.documents.source_text import Place, Text
from asktui._model.documents.versions import UNKNOWN, Versions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._model.documents.shelf import Readable
    from asktui._model.documents.versions import Fate

_MOST_UNKNOWN = 1_000_000
_MOST_COMPARED = 200


class Revision:
    def __init__(self, then: Readable, now: Readable) -> None:
        self._then = then
        self._now = now
        self._versions: dict[FileChange | None, Versions] = {}

    def follow(self, place: Place) -> tuple[Place, Fate]:
        then, now = self._then, self._now
        if isinstance(then, Text) and isinstance(now, Text):
            if None not in self._versions:
                self._versions[None] = Versions(then.lines, now.lines)
            return _followed(place.replace(source=now.name), self._versions[None])
        if not (isinstance(then, Change) and isinstance(now, Change)):
            return place, "absent"
        old_file = then.file_of(place)
        if old_file is None and place.source == then.name:
            return _followed_in_messages(place, then, now)
        new_file = self.successor(old_file) if old_file else now.file_of(place)
        if new_file is None:
            return place, "absent"
        place = place.replace(source=new_file.path, commit=new_file.commit)
        if old_file is None:  # It has come back into the change.
            return place, "changed"
        if old_file.text == new_file.text:
            return place, "unchanged"
        if place.scope:
            return place, "changed"
        if place.side:
            return _followed_among_removed(place, old_file, new_file)
        return _followed(place, self._versions_of(old_file, new_file))

    def successor(self, file: FileChange) -> FileChange | None:
        """The same file in this round, also if it has been renamed since."""
        assert isinstance(self._then, Change) and isinstance(self._now, Change)
        if namesakes := self._now.by_path.get(file.path):
            turn = self._then.by_path[file.path].index(file)
            namesake = namesakes[min(turn, len(namesakes) - 1)]
            if namesake.status == "deleted" and file.status != "deleted":
                return self._copy_of(file) or namesake
            return namesake
        renamed = (each for each in self._now.files if each.status == "renamed")
        by_git = next((each for each in renamed if each.old_path in (file.path, file.old_path)), None)
        return by_git or self._copy_of(file)

    def _copy_of(self, file: FileChange) -> FileChange | None:
        """Git sees no rename of an untracked file, nor of one that also differs much from its commit."""
        lines = _new_lines(file)
        overlaps = {each: _overlap(lines, others, of=max) for each, others in self._newcomers.items()}
        best = max(overlaps, key=overlaps.__getitem__, default=None)
        return best if best and lines and overlaps[best] > 0.5 else None

    @cached_property
    def _newcomers(self) -> dict[FileChange, set[str]]:
        """The files that were added since, with their lines."""
        assert isinstance(self._then, Change) and isinstance(self._now, Change)
        added = [file for file in self._now.files if file.status == "added"]
        unknown = [file for file in added if file.path not in self._then.by_path]
        return {file: _new_lines(file) for file in unknown[:_MOST_COMPARED]}

    @cached_property
    def predecessors(self) -> dict[FileChange, FileChange]:
        if not (isinstance(self._then, Change) and isinstance(self._now, Change)):
            return {}
        pairs = ((self.successor(file), file) for file in self._then.files)
        return {now: then for now, then in pairs if now}

    def files(self) -> tuple[list[FileChange], list[FileChange], list[FileChange]]:
        """Those that are new in this round, those that have changed, and those that have left the change."""
        if not (isinstance(self._then, Change) and isinstance(self._now, Change)):
            return [], [], []
        earlier = self.predecessors
        new = [file for file in self._now.files if file not in earlier]
        changed = [file for file in self._now.files if file in earlier and self._differs(earlier[file], file)]
        kept = set(earlier.values())
        return new, changed, [file for file in self._then.files if file not in kept]

    def as_change(self, *, with_files_that_left: bool) -> Change | None:
        """None if nothing differs."""
        then, now = self._then, self._now
        if isinstance(then, Text) and isinstance(now, Text):
            if then.lines == now.lines:
                return None
            return read_change(now.name, _section(now.name, Versions(then.lines, now.lines).as_hunks()), True)
        if not isinstance(now, Change):
            return None
        new, changed, left = self.files()
        sections = []
        for file in sorted([*new, *changed], key=lambda file: file.at):
            earlier = self.predecessors.get(file)
            versions = self._versions_of(earlier, file) if earlier else None
            if versions and versions.then != versions.now:
                sections.append(_section(file.path, versions.as_hunks()))
            else:  # It is new, or what changed is not in its lines.
                sections.append(file.text.removesuffix("\n") + "\n")
        if with_files_that_left:
            sections += [_section(file.path, iter(["Not shown: no longer in this change"])) for file in left]
        return read_change(now.name, "".join(sections), True) if sections else None

    def _differs(self, then: FileChange, now: FileChange) -> bool:
        """A commit between the rounds may give the same file another diff."""
        if then.text == now.text:
            return False
        if then.base == now.base or not (then.headers and now.headers) or then.happened() != now.happened():
            return True
        versions = self._versions_of(then, now)
        return versions.then != versions.now

    def _versions_of(self, then: FileChange, now: FileChange) -> Versions:
        if now not in self._versions:
            both = (self._then, self._now)
            are_whole = all(isinstance(text, Change) and text.has_whole_files for text in both)
            if are_whole and then.headers and now.headers:
                self._versions[now] = Versions(_whole_new_side(then), _whole_new_side(now))
            else:
                self._versions[now] = _pieced_together(then, now)
        return self._versions[now]


def _followed(place: Place, versions: Versions) -> tuple[Place, Fate]:
    first, last, fate = versions.follow(place.line - 1, place.end_line - 1)
    return place.replace(line=first + 1, end_line=last + 1), fate


def _followed_in_messages(place: Place, then: Change, now: Change) -> tuple[Place, Fate]:
    """Such a place counts the diff's own lines. The second message then is the second one now."""
    for old, new in zip(then.messages, now.messages, strict=False):
        if old is not then.part_at(place.line - 1):
            continue
        versions = Versions(old.source_lines, new.source_lines)
        first, last, fate = versions.follow(place.line - 1 - old.at, place.end_line - 1 - old.at)
        return Place(now.name, new.at + first + 1, new.at + last + 1, commit=new.commit), fate
    return place, "absent"


def _followed_among_removed(place: Place, then: FileChange, now: FileChange) -> tuple[Place, Fate]:
    """A comment on removed lines is unchanged for as long as they are still removed."""
    old_lines = [line for line in then.lines if line.old]
    new_lines = [line for line in now.lines if line.old]
    inside = [at for at, line in enumerate(old_lines) if place.line <= (line.old or 0) <= place.end_line]
    if not (inside and new_lines):
        return place, "gone"
    found = [line for line in new_lines if place.line <= (line.old or 0) <= place.end_line]
    fate: Fate = "unchanged"
    is_same_old_file = bool(then.base) and then.base == now.base
    if not (is_same_old_file and len(found) == len(inside)):
        versions = Versions([line.text for line in old_lines], [line.text for line in new_lines])
        first, last, fate = versions.follow(inside[0], inside[-1])
        found = new_lines[first : last + 1]
    if kept := [line.new for line in found if line.new]:
        moved = place.replace(line=kept[0], end_line=kept[-1], side=None)
        return moved, "gone" if fate == "gone" else "changed"
    return place.replace(line=found[0].old, end_line=found[-1].old), fate


def _new_lines(file: FileChange) -> set[str]:
    return {line.strip() for line in _whole_new_side(file)} - {""} if file.headers else set()


def _whole_new_side(file: FileChange) -> list[str]:
    """Straight from the text, which is several times as quick as through its lines."""
    body = file.source_lines[file.headers[0].at + 1 - file.at :]
    return [line[1:] for line in body if line[:1] in (" ", "+")]


def _pieced_together(then: FileChange, now: FileChange) -> Versions:
    """Two diffs of one old file tell the two new files, with a stand-in for each line that neither holds.

    old file   1 ?   2 b   3 c   4 ?
    then       -b +B                    ?1  B  c  ?4
    now              -c +C              ?1  b  C  ?4

    If they do not agree about the old file, the first round was committed, and is the old file of the second.
    """
    old_then = {line.old: line.text for line in then.lines if line.old}
    old_now = {line.old: line.text for line in now.lines if line.old}
    agree = all(old_now.get(number, text) == text for number, text in old_then.items())
    if agree and then.base == now.base:
        base = old_then | old_now
        return Versions(_applied(then, base), _applied(now, base))
    base = {line.new: line.text for line in then.lines if line.new} | old_now
    return Versions(_known(base, 1, max(base, default=0) + 1), _applied(now, base))


def _applied(file: FileChange, base: Mapping[int, str]) -> list[str]:
    lines: list[str] = []
    following = 1  # The number of the old file's next line.
    for hunk in file.hunks:
        if not hunk.header.old_starts:
            continue
        start = hunk.header.old_starts[0]
        start += 0 if hunk.header.old_count else 1  # A hunk that only adds names the line before it.
        lines += _known(base, following, start)
        lines += [line.text for line in hunk.lines if line.kind != "removed"]
        following = max(start, 1) + sum(1 for line in hunk.lines if line.kind != "added")
    return lines + _known(base, following, max(base, default=0) + 1)


def _known(base: Mapping[int, str], start: int, stop: int) -> list[str]:
    numbers = range(start, min(stop, start + _MOST_UNKNOWN))
    return [base.get(number, f"{UNKNOWN}{number}") for number in numbers]


def _section(path: str, lines: Iterator[str]) -> str:
    return "\n".join([f"diff --git {quoted(f'a/{path}')} {quoted(f'b/{path}')}", *lines, ""])


def are_alike(then: Readable, now: Readable) -> bool:
    """Whether two texts that have no name of their own plainly are one thing, before and after a revision."""
    if isinstance(then, Change) and isinstance(now, Change):
        if _overlap(set(then.by_path), set(now.by_path), of=max) < 0.5:
            return False
        files_then, files_now = ({file.text for file in change.files} for change in (then, now))
        if _overlap(files_then, files_now, of=max) >= 1 / 3:  # Whole files are quicker to compare than lines.
            return True
        return _overlap(_changed_lines(then), _changed_lines(now), of=min) >= 1 / 3
    if isinstance(then, Text) and isinstance(now, Text):
        lines_then, lines_now = ({line.strip() for line in text.lines} - {""} for text in (then, now))
        has_same_title = then.lines[0].startswith("# ") and then.lines[0] == now.lines[0]
        return _overlap(lines_then, lines_now, of=max) >= (0.25 if has_same_title else 0.5)
    return False


def _changed_lines(change: Change) -> set[str]:
    return {
        line.rstrip()
        for file in change.files
        if file.headers
        for line in file.source_lines[file.headers[0].at - file.at :]
        if line[:1] in ("+", "-") and line[1:].strip()
    }


def _overlap(one: set[str], other: set[str], *, of: Callable[[int, int], int]) -> float:
    if one == other:
        return 1
    return len(one & other) / max(1, of(len(one), len(other)))
