"""Reads a change from git, as one diff that holds each changed file whole.

The MCP server runs this outside its agent's sandbox, in a repository that the agent can write. So only
plumbing commands are used, which read few settings and write nothing, and every setting that could start a
program is turned off. A revision is turned into an id before any other command sees it.
"""

from __future__ import annotations

import os
import re
import selectors
import signal
from collections.abc import Sequence

from asktui._model.documents.diff_paths import largest_file, path_of, paths_of, sections
from asktui._model.request.request import MAX_DOCUMENT_BYTES, Document
from asktui._system.store.series import last_commented
from asktui._system.work_tree import LARGEST_FILE, as_added, is_binary, too_large_remark

_BINARY = "\nBinary files "
_PATIENCE = 60  # Seconds without output.
_OWN_SETTINGS = (
    "core.fsmonitor=",
    "core.quotePath=false",
    f"core.bigFileThreshold={LARGEST_FILE}",
    "diff.suppressBlankEmpty=false",
    "diff.renameLimit=1000",
)
# A submodule's own work tree is not looked into, since that would run git there with its settings.
_DIFF = (
    "-p",
    "-M",
    "--no-ext-diff",
    "--no-textconv",
    "--no-color",
    "--ignore-submodules=dirty",
    "--full-index",
)
_WHOLE_FILES = "-U1000000000"
_DEFAULT_BRANCHES = ("origin/HEAD", "main", "master", "trunk", "origin/main", "origin/master")


class NothingToReview(ValueError):
    pass


class _TooLarge(Exception):
    pass


class _Git:
    """One run of git, which goes on while others start. `subprocess` takes longer to load than git to run."""

    def __init__(self, *words: str, settings: Sequence[str] = ()) -> None:
        options = [word for setting in (*_OWN_SETTINGS, *settings) for word in ("-c", setting)]
        variables = {name: value for name, value in os.environ.items() if name != "GIT_DIFF_OPTS"}
        # With no protocol allowed, a partial clone cannot start a program to fetch what it lacks.
        variables |= {"LC_ALL": "C", "GIT_OPTIONAL_LOCKS": "0", "GIT_ALLOW_PROTOCOL": "none"}
        self._output, output_end = os.pipe()
        self._errors, errors_end = os.pipe()
        streams = [
            (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
            (os.POSIX_SPAWN_DUP2, output_end, 1),
            (os.POSIX_SPAWN_DUP2, errors_end, 2),
        ]
        try:
            self._id = os.posix_spawnp("git", ["git", *options, *words], variables, file_actions=streams)
        except OSError as error:
            self._close()
            raise ValueError(f"git cannot be run ({error.strerror}); install it, or send the diff") from None
        finally:
            os.close(output_end)
            os.close(errors_end)

    def text(self, *, may_fail: bool = False) -> str:
        """Raises ValueError with git's own complaint."""
        try:
            output, errors = self._read()
        except BaseException:
            os.kill(self._id, signal.SIGKILL)
            raise
        finally:
            self._close()
            _, status = os.waitpid(self._id, 0)
        complaint = errors.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
        if "not a git repository" in complaint:
            raise ValueError(
                f"{os.getcwd()} is in no git repository; run it in one, or name a file to review"
            )
        if status and not may_fail:
            raise ValueError(f"git failed: {complaint}")
        return "" if status else output.decode(errors="surrogateescape")

    def _read(self) -> tuple[bytearray, bytearray]:
        received = {self._output: bytearray(), self._errors: bytearray()}
        with selectors.DefaultSelector() as selector:
            for descriptor in received:
                selector.register(descriptor, selectors.EVENT_READ)
            while selector.get_map():
                ready = selector.select(_PATIENCE)
                if not ready:
                    raise ValueError(f"git has said nothing for {_PATIENCE} seconds")
                for key, _ in ready:
                    chunk = os.read(key.fd, 1 << 20)
                    received[key.fd] += chunk
                    if not chunk:
                        selector.unregister(key.fd)
                if len(received[self._output]) > MAX_DOCUMENT_BYTES:
                    raise _TooLarge(received[self._output].decode(errors="surrogateescape"))
        return received[self._output], received[self._errors]

    def _close(self) -> None:
        os.close(self._output)
        os.close(self._errors)


def read_git(what: str, paths: Sequence[str], state_dir: str) -> Document:
    """`what` is "uncommitted", "staged", "branch" or revisions. Raises ValueError, with the cause."""
    if what.startswith("-") or "\0" in "".join([what, *paths]):
        raise ValueError(f'"{what[:200]}" is no revision; name a commit, or a range such as main..HEAD')
    asking_top = _Git("rev-parse", "--show-toplevel")
    asking_branch = _Git("symbolic-ref", "--quiet", "--short", "HEAD")
    asking_head = _Git("rev-parse", "--quiet", "--verify", "HEAD^{commit}")
    asking_filters = _Git("config", "--null", "--name-only", "--get-regexp", r"^filter\.")
    try:
        top = asking_top.text().removesuffix("\n")
    finally:
        branch, head, filters = (_quietly(each) for each in (asking_branch, asking_head, asking_filters))
    branch = branch or "a detached HEAD"

    message = ""
    if what in ("uncommitted", "staged"):
        name = f"{what} work"
        command = ["diff-index", *(["--cached"] if what == "staged" else []), head or _empty_tree()]
    elif what == "branch":
        name = f"work on {branch}"
        command = ["diff-index", _start_of_branch() if head else _empty_tree()]
    else:
        name, message, ends = _revisions(what)
        command = ["diff-tree", "-r", *ends]

    has_untracked = what in ("uncommitted", "branch")
    settings = _without_filters(filters)
    text, is_whole = _Reader(top, command, paths, settings, has_untracked=has_untracked).read()
    kind = f"{what} on {branch}"
    may_miss_a_commit = what == "uncommitted" and is_whole and not paths
    if may_miss_a_commit and state_dir:
        then, commented = last_commented(kind, state_dir)
        if then != head and (committed := _committed_since(then, commented, text, top, settings)):
            name = "work since the last round"
            text = "".join(sorted(sections(text + committed), key=path_of))
    if not text:
        where = f" in {', '.join(paths)[:200]}" if paths else ""
        raise NothingToReview(f"there is no change to review: {_nothing_in(what)}{where}")
    return Document(name, message + text, git=kind, whole_files=is_whole, narrowed=bool(paths), head=head)


def _committed_since(then: str, commented: set[str], diff: str, top: str, settings: list[str]) -> str:
    """The files that got comments at that commit. Without them, nobody could see what became of those."""
    if not re.fullmatch("[0-9a-f]+", then):
        return ""
    missing = commented - set(map(path_of, sections(diff)))
    if not missing or not _commit_if_any(then):
        return ""
    paths = [f":(top,literal){path}" for path in missing]
    try:
        text, is_whole = _Reader(top, ["diff-index", then], paths, settings, has_untracked=False).read()
    except ValueError:  # They are an extra, and must not cost the review.
        return ""
    return text if is_whole else ""


def _quietly(git: _Git) -> str:
    try:
        return git.text(may_fail=True).strip("\n")
    except ValueError:
        return ""


def _nothing_in(what: str) -> str:
    reasons = {
        "uncommitted": "nothing is uncommitted; for what was committed, name HEAD or the branch",
        "staged": "nothing is staged",
        "branch": "this branch has nothing that the default branch lacks",
    }
    return reasons.get(what, f"{what[:200]} changes nothing")


def _without_filters(listed: str) -> list[str]:
    names = {key.removeprefix("filter.").rpartition(".")[0] for key in listed.split("\0") if key}
    if any("=" in name for name in names):  # `-c` could not name it.
        raise ValueError(
            "git's config has a filter with = in its name, which cannot be turned off; remove it"
        )
    return [f"filter.{name}.{key}" for name in names for key in ("clean=", "process=", "required=false")]


def _empty_tree() -> str:
    return _Git("hash-object", "--no-filters", "-t", "tree", "--stdin").text().strip()


def _commit(revision: str) -> str:
    found = "" if revision.startswith(("-", "^")) else _commit_if_any(revision)
    if not found:
        raise ValueError(f'git knows no commit "{revision[:200]}"; `git log --oneline` lists them')
    return found


def _commit_if_any(revision: str) -> str:
    return _quietly(_Git("rev-parse", "--quiet", "--verify", f"{revision}^{{commit}}"))


def _merge_base(one: str, other: str) -> str:
    if base := _quietly(_Git("merge-base", one, other)):
        return base
    raise ValueError("the two sides have no commit in common; name a range such as A..B")


def _start_of_branch() -> str:
    configured = _quietly(_Git("config", "init.defaultBranch"))
    for name in (*_DEFAULT_BRANCHES, *filter(None, [configured])):
        if not name.startswith("-") and (default := _commit_if_any(name)):
            return _merge_base(default, "HEAD")
    raise ValueError("there is no default branch, such as main; name a range such as BASE...HEAD")


def _revisions(what: str) -> tuple[str, str, tuple[str, str]]:
    """A name, a commit's message, and the two ends."""
    if found := re.fullmatch(r"(.*?)(\.\.\.?)(.*)", what):
        start = _commit(found[1] or "HEAD")
        end = _commit(found[3] or "HEAD")
        return what, "", (_merge_base(start, end) if found[2] == "..." else start, end)
    commit = _commit(what)
    facts, _, message = _Git("cat-file", "commit", commit).text().partition("\n\n")
    parent = re.search(r"(?m)^parent (\w+)", facts)  # A merge is compared with its first.
    lines = message.strip("\n").split("\n")
    shown = "\n".join([f"commit {commit}", "", *(f"    {line}".rstrip() for line in lines), "", ""])
    return f"{commit[:7]} {lines[0][:200]}", shown, (parent[1] if parent else _empty_tree(), commit)


class _Reader:
    def __init__(
        self, top: str, command: list[str], paths: Sequence[str], settings: list[str], *, has_untracked: bool
    ) -> None:
        self._top = top
        self._command = command
        self._paths = list(paths) or [":/"]
        self._settings = settings
        self._has_untracked = has_untracked

    def read(self) -> tuple[str, bool]:
        """The diff, and whether it has whole files. Those are given up before the change is."""
        try:
            return self._diff(_WHOLE_FILES), True
        except _TooLarge:
            pass
        try:
            return self._diff("-U3"), False
        except _TooLarge as too_large:
            largest = largest_file(too_large.args[0])
        raise ValueError(
            f"the change is larger than the limit of 64 MiB, and its largest file is {largest}; "
            "review a part of it, by its paths"
        )

    def _diff(self, context: str) -> str:
        comparing = self._compare([context], self._paths)
        untracked: list[str] = []
        try:
            if self._has_untracked:
                listing = _Git(
                    "ls-files", "-z", "--others", "--exclude-standard", "--full-name", "--", *self._paths
                )
                untracked = listing.text().split("\0")[:-1]
        finally:
            text = comparing.text()
        if _BINARY in text:
            files = [self._told_from_large(section) for section in sections(text)]
            text = "".join(self._with_hidden_texts(files, context))
        if not untracked:
            return text

        files = sections(text)
        size = len(text)
        for path in untracked:
            files.append(as_added(self._top, path))
            size += len(files[-1])
            if size > MAX_DOCUMENT_BYTES:
                raise _TooLarge("".join(files))
        return "".join(sorted(files, key=path_of))

    def _compare(self, options: Sequence[str], paths: Sequence[str]) -> _Git:
        name, *rest = self._command
        return _Git(name, *_DIFF, *options, *rest, "--", *paths, settings=self._settings)

    def _with_hidden_texts(self, files: list[str], context: str) -> list[str]:
        """Git also calls a text binary if an attribute says so, and whoever wrote the change can set one."""
        doubted = [file for file in files if _BINARY in file and not is_binary(self._top, path_of(file))]
        if not doubted:
            return files
        paths = [f":(top,literal){path}" for file in doubted for path in paths_of(file)]
        try:
            as_texts = sections(self._compare([context, "--text"], paths).text())
        except _TooLarge:
            return files
        texts = {_header(file): file for file in as_texts if "\0" not in file}
        return [texts.get(_header(file), file) if _BINARY in file else file for file in files]

    def _told_from_large(self, section: str) -> str:
        """Git calls a file binary if it is only large."""
        head, said_binary, _ = section.partition(_BINARY)
        ids = re.search(r"\nindex (\w+)\.\.(\w+)", head)
        if not (said_binary and ids):
            return section
        try:
            size = os.lstat(os.path.join(self._top, path_of(section))).st_size
        except OSError:
            size = _size_of(ids[2])
        if size <= LARGEST_FILE:
            size = _size_of(ids[1])
        return f"{head}\n{too_large_remark(size)}" if size > LARGEST_FILE else section


def _header(section: str) -> str:
    """Up to its blobs' ids, which tells a file from the link whose place it takes."""
    return re.split(r"\n(?:--- |Binary files )", section, maxsplit=1)[0]


def _size_of(blob: str) -> int:
    """A file that is not there has an id of zeros."""
    if not blob.strip("0"):
        return 0
    return int(_quietly(_Git("cat-file", "-s", blob)) or 0)
