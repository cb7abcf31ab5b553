"""The one grammar of diffs: what counts as one, where its files are, and which forms cannot be placed.

unidiff would refuse the miscounted hunks that models write. Only lines that cannot be in a hunk are looked at
here, and one regular expression finds them, so a large change opens about as fast as it can be read.
"""

from __future__ import annotations

import re
from functools import lru_cache

from asktui._model.documents.change import Change, FileChange, HunkHeader, Message, Part
from asktui._model.documents.diff_paths import header_paths, plain_paths, unquoted
from asktui._model.documents.markdown_syntax import fence_lines

_JUDGED = 200_000  # So many characters tell whether a text is a diff.
_START = (
    r"(?m)^(?:diff --(?:git|cc|combined) |--- .*\n\+\+\+ .*\n@@|@@ -\d.* @@"
    r"|Submodule \S+ [0-9a-f]{7,}\.\.|Only in .*: .*\n(?:Only in|diff -))"
)
_NOT_IN_A_HUNK = r"\n(?=[^ +\-\\\n]|--- |-- \n\d)"
_RANGE = r"(\d{1,9})(?:,(\d{1,9}))?"
_HUNK = rf"@@+ -{_RANGE} ((?:-\d{{1,9}}(?:,\d{{1,9}})? ){{0,99}})\+{_RANGE}(?: @@+)? ?(?P<heading>.*)"
_NEW_PATH = r"\+\+\+ (.*)\n@@"
_COMMIT = r"(commit |From )([0-9a-f]{7,64})\b|([0-9a-f]{7,64})(?: |$)"
_SUBMODULE = r"Submodule (.+?) ([0-9a-f]{7,}\.\.\.?[0-9a-f]{7,}.*?|contains \w+ content):?$"
_COLOUR = r"\x1b\[[\d;]*[mK]"
_COLOURED_HUNK = r"(?m)^(?:[*|\\/ ]|\x1b\[[\d;]*m)*\x1b\[[\d;]*m@@+ -\d"
_GRAPH_COMMIT = r"[|\\/_ ]*\*[|\\/_.\- ]*"
_GRAPH_FILE = r"[|\\/_ ]+(?=diff --(?:git|cc|combined) )"
_WORD_MARK = r"\[-.*?-\]|\{\+.*?\+\}|\n~\n"
_COLOURED_WORD = r"(?m)^[+-][^\x1b\n]*\x1b\[3[12]m"  # In a diff of lines, the colour comes before the sign.
_NOT_LINES = "so its lines cannot be told apart. Make it without --word-diff and --color-words"


def as_plain_diff(text: str) -> str:
    """Without what git or an editor has put around a diff's lines. Every line keeps its index.

    Raises ValueError if its colours mark words.
    """
    opening = text[:_JUDGED]
    # Any escape but git's own colours is part of what is reviewed.
    if "\x1b" in opening and re.search(_COLOURED_HUNK, opening):
        if re.search(_COLOURED_WORD, opening):
            raise ValueError(f"marks words, {_NOT_LINES}")
        text = re.sub(_COLOUR, "", text)
    # Git ends its own lines in LF whatever the file has, so a CR there was added to every line.
    if "\r\n" in opening:
        first_header = re.search(r"(?m)^(?:diff |--- |@@ ).*$", text[:_JUDGED])
        if first_header and first_header[0].endswith("\r"):
            text = text.replace("\r\n", "\n")
    if text.startswith(("* ", "*-")) and re.search(f"(?m)^{_GRAPH_FILE}", text[:_JUDGED]):
        text = _without_graph(text)
    return text


def _without_graph(text: str) -> str:
    """`git log --graph` draws the same number of columns before every line of one commit's diff."""
    lines = []
    width = 0
    has_ids = False  # Without them, only a file's first line tells the width.
    for line in text.split("\n"):
        commit = re.match(_GRAPH_COMMIT, line)
        if commit and (not width or line.index("*") < width) and re.match(_COMMIT, line[commit.end() :]):
            width = commit.end()
            has_ids = True
        elif not has_ids and (file := re.match(_GRAPH_FILE, line)) and file.end() != width + 1:
            width = file.end()  # One column further in, it would be a line of a file.
        lines.append(line[width:])
    return "\n".join(lines)


def looks_like_diff(text: str) -> bool:
    """A commit's message may come first. A diff inside a fence is part of some Markdown."""
    start = re.search(_START, text[:_JUDGED])
    if start is None:
        return False
    is_in_fence = len(fence_lines(text[: start.start()].split("\n"))) % 2 == 1
    return not is_in_fence or re.match(_COMMIT, text) is not None


@lru_cache(4)
def read_change(name: str, text: str, has_whole_files: bool = False) -> Change:
    """Raises ValueError, with the cause and the cure, for a form whose lines cannot be placed."""
    return Change(name, _Scanner(text).parts(), has_whole_files=has_whole_files)


def _path_in(named: str) -> str:
    """A tab ends a name that has spaces, which may be its last characters."""
    path, tab, _ = named.partition("\t")
    return unquoted(path if tab else path.rstrip())


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._parts: list[Part] = []
        self._file: FileChange | None = None  # The last part, if it is a file.
        self._commit: str | None = None
        self._lead: str | None = None  # The word before that commit's id. `--oneline` has none.
        self._at = 0  # The line that is being looked at: its index,
        self._start = 0  # and where it starts.
        self._header = ""  # The `diff` line of the file that is open, while its paths are to come.
        self._skips_rest = False  # Of a file that has a binary patch.
        self._hunk_header = re.compile(_HUNK)
        self._new_path = re.compile(_NEW_PATH)

    def parts(self) -> list[Part]:
        text = self._text
        self._take_line()
        for found in re.finditer(_NOT_IN_A_HUNK, text):
            self._at += text.count("\n", self._start, found.end())
            self._start = found.end()
            self._take_line()
        self._at += text.count("\n", self._start)
        self._close(len(text))
        return self._parts

    def _take_line(self) -> None:
        end = self._text.find("\n", self._start)
        end = len(self._text) if end < 0 else end
        line = self._text[self._start : end]
        file = self._file

        if line.startswith("@@") and (file or line.startswith("@@ -")):
            self._take_hunk(line, end + 1)
        elif line.startswith(("diff --git ", "diff --cc ", "diff --combined ")):
            self._take_git_header(line)
        elif line.startswith("--- "):
            self._take_paths(line, end + 1)
        elif file and not file.headers and self._take_fact(file, line):
            pass
        elif not self._take_report(line):
            self._take_other(line)

    def _open_file(self) -> FileChange:
        self._close(self._start)
        file = FileChange(self._text, self._at, self._start, self._commit)
        self._parts.append(file)
        self._file = file
        return file

    def _open_message(self) -> None:
        self._close(self._start)
        self._parts.append(Message(self._text, self._at, self._start, self._commit))
        self._file = None

    def _close(self, stop: int) -> None:
        self._header = ""
        self._skips_rest = False
        if not self._parts:
            return
        self._parts[-1].stop = stop
        file = self._file
        if not (file and file.headers and file.base):
            return
        if file.counts == (0, 0):  # Git makes no hunk with no change.
            raise ValueError(f"has a hunk of {file.path} with no added or removed line, {_NOT_LINES}")
        # The items of a list start with signs of their own, and pass for lines of a diff but for the counts.
        if not self._adds_up(file) and self._marks_words(file.headers[-1], stop):
            raise ValueError(f"marks words, {_NOT_LINES}")

    def _adds_up(self, file: FileChange) -> bool:
        """Whether it has as many lines as its hunks' headers say. That is known without reading it again."""
        added, removed = file.counts
        lines = self._at - file.headers[0].at - len(file.headers)
        old = sum(header.old_count for header in file.headers)
        new = sum(header.new_count for header in file.headers)
        return lines == old + added == new + removed

    def _marks_words(self, header: HunkHeader, stop: int) -> bool:
        is_miscounted = len(header.old_starts) == 1 and max(self._lines_missing(header, stop)) > 0
        return is_miscounted and re.compile(_WORD_MARK).search(self._text, header.body, stop) is not None

    def _take_git_header(self, line: str) -> None:
        file = self._open_file()
        self._header = line
        file.old_path, file.path = header_paths(line)

    def _take_paths(self, line: str, following: int) -> None:
        """`--- old`, if `+++ new` and a hunk follow. Otherwise it is a removed line that began with `-- `."""
        second = self._new_path.match(self._text, following)
        file = self._file
        if second is None or (file and file.headers and self._ends_hunk(file.headers[-1], second.end(1) + 1)):
            if not self._parts:
                self._open_message()
            return
        if not (file and self._header):
            file = self._open_file()
        old = _path_in(line[4:])
        new = _path_in(second[1])
        if old == "/dev/null":
            file.status = "added"
        elif new == "/dev/null":
            file.status = "deleted"
        if not self._header.startswith("diff --"):
            file.old_path, file.path = plain_paths(old, new)
        elif file.status == "modified" and self._header.startswith("diff --git "):
            file.old_path, file.path = header_paths(self._header, old, new)

    def _take_hunk(self, line: str, body: int) -> None:
        file = self._file or self._open_file()
        self._header = ""
        found = self._hunk_header.match(line)
        header = HunkHeader(self._at, body, found["heading"] if found else line.strip("@ ."))
        file.headers.append(header)
        if not found:
            return
        old_start, old_count, other_parents, new_start, new_count, _ = found.groups()
        header.old_starts = (int(old_start),)
        header.old_count = int(old_count or 1)
        header.new_start = int(new_start)
        header.new_count = int(new_count or 1)
        for other in other_parents.split():
            header.old_starts += (int(other[1:].partition(",")[0]),)

    def _take_fact(self, file: FileChange, line: str) -> bool:
        """One of the lines between a file's first and its hunks."""
        words = line.split(" ")
        match words:
            case ["index", ids, *mode]:
                file.base = ids.partition("..")[0]
                if mode:
                    file.old_mode = file.new_mode = mode[0]
            case ["old", "mode", mode]:
                file.old_mode = mode
            case ["new", "mode", mode]:
                file.new_mode = mode
            case ["new", "file", "mode", mode]:
                file.status = "added"
                file.new_mode = mode
            case ["deleted", "file", "mode", mode]:
                file.status = "deleted"
                file.old_mode = mode
            case ["rename" | "copy" as how, "from", *path]:
                file.status = "renamed" if how == "rename" else "copied"
                file.old_path = unquoted(" ".join(path))
            case ["rename" | "copy", "to", *path]:
                file.path = unquoted(" ".join(path))
            case ["similarity" | "dissimilarity", "index", _] | ["mode", _]:
                pass
            case ["GIT", "binary", "patch"] | ["Binary", "files", *_] if self._header:
                file.remarks.append("binary file changed" if file.status == "modified" else "binary")
                self._skips_rest = words[0] == "GIT"
                self._header = ""
            case ["Not", "shown:", *reason]:  # asktui's own, for a file that it could not take.
                file.remarks.append(" ".join(reason))
            case _:
                return self._skips_rest and line != "-- " and not re.match(_COMMIT, line)
        return True

    def _take_report(self, line: str) -> bool:
        """A line that tells all about one file."""
        if not line.startswith(("Submodule ", "Only in ", "Binary files ", "Files ", "* Unmerged path ")):
            return False
        if found := re.match(_SUBMODULE, line):
            path, remark = found[1], f"submodule {found[2]}"
        elif found := re.match(r"Only in (.+?)/?: (.+)", line):
            path, remark = f"{found[1]}/{found[2]}", f"only in {found[1]}, and not shown"
        elif found := re.match(r"(?:Binary f|F)iles (.+) and (.+) differ$", line):
            path, remark = plain_paths(found[1], found[2])[1], "differs, and is not shown"
        elif found := re.match(r"\* Unmerged path (.+)", line):
            path, remark = found[1], "has a conflict that is not resolved"
        else:
            return False
        file = self._open_file()
        file.path = file.old_path = path
        file.remarks.append(remark)
        if commits := re.compile(r"(?:\n  [<>] .*)+").match(self._text, self._start + len(line)):
            file.remarks += [commit.strip() for commit in commits[0].split("\n") if commit]
        return True

    def _take_other(self, line: str) -> None:
        file = self._file
        if commit := re.match(_COMMIT, line):
            # A message may name other commits. Only a line like its own first starts the next.
            is_like_first = commit[1] == self._lead if self._commit else commit[1]
            if file or not self._parts or is_like_first:
                self._lead = commit[1]
                self._commit = commit[2] or commit[3]
                self._open_message()
            return
        if line.startswith("diff ") and self._text.startswith("--- ", self._start + len(line) + 1):
            self._open_file()
            self._header = "diff"  # As `diff -r` and Mercurial write it. Only the next lines have the paths.
            return
        if file and file.headers:
            self._check_hunk_has_ended(file)
        if file or not self._parts:
            self._open_message()

    def _ends_hunk(self, header: HunkHeader, stop: int) -> bool:
        """Whether this line and the next, which goes up to `stop`, are just what the hunk still lacks."""
        next_line = self._at + 1
        lines = next_line - header.at
        added = self._text.count("\n+", header.body - 1, stop)  # From the line feed before its first line.
        may_have_notes = self._text.find("\\", header.body, stop) >= 0  # As `\ No newline at end of file`.
        if lines - added > header.old_count and not may_have_notes:
            return False  # The usual case, told without counting each kind of line.
        return self._lines_missing(header, stop) == (0, 0)

    def _lines_missing(self, header: HunkHeader, stop: int) -> tuple[int, int]:
        """From each side of a hunk that ends there, by its header's counts."""
        start = header.body - 1
        added, removed, notes = (self._text.count(f"\n{sign}", start, stop) for sign in "+-\\")
        context = self._text.count("\n", header.body, stop) - added - removed - notes
        return header.old_count - context - removed, header.new_count - context - added

    def _check_hunk_has_ended(self, file: FileChange) -> None:
        """Words after a diff are harmless. If more of a hunk follows them, its numbers would be wrong."""
        header = file.headers[-1]
        if header.new_start is not None and max(self._lines_missing(header, self._start)) <= 0:
            return
        following = re.compile(r"\n(?:diff |@@|--- .*\n\+\+\+ |commit )").search(self._text, self._start)
        rest = self._text[self._start - 1 : following.start() + 1 if following else None]
        if re.search(_WORD_MARK, rest):
            raise ValueError(f"marks words, {_NOT_LINES}")
        if re.search(r"\n[+-](?!- \n)", rest) or (following and following[0] == "\n@@"):
            raise ValueError(
                f"line {self._at + 1} is inside a hunk, and starts with no space, + or -, so the lines "
                "after it cannot be numbered. Send the diff as git makes it, with nothing left out"
            )
