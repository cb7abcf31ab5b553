"""In each view of each form of diff, a comment has the file, side, line and quote that git says it has."""

import random
import re
import shutil

import pytest

from asktui import InvalidRequest
from asktui._model.documents.shelf import DOCUMENT
from asktui._model.request.parse import understand
from tests.effort import cases
from tests.unit.random_trees import TAG, Trees, put
from tests.unit.reviewing import Repository, Review, enter_new_repository, numbered, piped, places, plan

PIPED = {
    "plain": "diff first last",
    "no context": "diff -U0 first last",
    "whole functions": "diff -W first last",
    "names unquoted": "-c core.quotePath=false diff first last",
    "bare empty lines": "-c diff.suppressBlankEmpty diff first last",
    "no prefix": "diff --no-prefix first last",
    "own prefixes": "diff --src-prefix=before/ --dst-prefix=after/ first last",
    "deep prefixes": "diff --src-prefix=v1/old/ --dst-prefix=v2/new/ first last",
    "mnemonic": "-c diff.mnemonicPrefix diff --cached first",
    "reversed": "diff -R last first",
    "colours": "diff --color --ws-error-highlight=all first last",
    "moved in colour": "diff --color --color-moved first last",
    "with a stat": "diff --stat --summary -p first last",
    "with raw lines": "diff --raw --numstat -p first last",
    "no renames": "diff --no-renames --binary first last",
    "show": "show last",
    "log": "log -p first..last",
    "log in colour": "log -p --color --decorate --stat first..last",
    "log in brief": "log -p --oneline first..last",
    "graph": "log -p --graph first..last",
    "graph in brief": "log -p --graph --oneline --color first..last",
    "patches": "format-patch --stdout first..last",
}
MERGES = {
    "merge": "show merge",
    "merge in full": "show -c merge",
    "octopus": "show octopus",
    "octopus in colour": "show --color -c octopus",
    "graph of merges": "log -p --graph --cc first..octopus",
    "log of merges": "log -p --oneline first..merge",
}
# What stands in a message must pass for no header.
MESSAGE = "Mend it\n\nThis undoes\ncommit 1234abcd, and\ndeadbeef too.\n\n- one\n- two\n"


class History:
    """`first`, two commits up to `last` with an empty one between, and two merges that change every file."""

    def __init__(self, seed, folder):
        trees = Trees(seed)
        self.repository = repository = Repository.create(folder / "committed")
        self.first = first = trees.tree()
        put(repository, first)
        repository.git("tag", "first", repository.commit())

        sides = []
        for _ in range(4):
            repository.git("checkout", "-q", "--detach", "first")
            put(repository, trees.revised(first, keeps_names=True))
            sides += ["-p", repository.commit()]
        for name, parents in (("merge", sides[:4]), ("octopus", sides[:6])):
            merge = repository.git("commit-tree", "-m", "Merge", *parents, "HEAD^{tree}")
            repository.git("tag", name, merge.decode().strip())

        repository.git("checkout", "-q", "-b", "work", "first")
        middle = trees.revised(first, keeps_names=True)
        put(repository, middle)
        repository.commit(message=MESSAGE)
        repository.commit()
        self.last = trees.revised(middle)
        put(repository, self.last, middle)
        (repository.path / next(iter(self.last))).chmod(0o755)
        repository.git("tag", "last", repository.commit(message=MESSAGE))

    def line(self, revision, path, number):
        lines = self.repository.git("show", f"{revision}:{path}", may_fail=True).split(b"\n")
        return lines[number - 1].decode(errors="replace") if number <= len(lines) else None

    def names(self, *words):
        """From each changed file's name to the one that it had."""
        fields = iter(self.repository.git("diff", "--name-status", "-z", *words).decode().split("\0")[:-1])
        names = {}
        for status in fields:
            old = next(fields)
            names[next(fields) if status.startswith("R") else old] = old
        return names

    def judge(self, comment, renames="-M"):
        new = comment.commit or "last"
        olds = ["first"]
        if comment.commit:
            olds = self.repository.git("rev-parse", f"{new}^@").decode().split()
        if comment.side:
            paths = [self.names(renames, old, new).get(comment.source) for old in olds]
            real = [self.line(old, path, comment.line) for old, path in zip(olds, paths, strict=True)]
        else:
            real = [self.line(new, comment.source, comment.line)]
        signs, text = comment.quote[: len(olds)], comment.quote[len(olds) :]
        assert text in real, comment
        assert ("-" in signs, comment.end_line) == (comment.side == "old", comment.line), comment


@pytest.fixture(scope="module", params=range(1, 1 + cases(2)))
def history(request, tmp_path_factory):
    return History(request.param, tmp_path_factory.mktemp("history"))


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    return enter_new_repository(tmp_path, monkeypatch)


def tags_in(diff):
    """Not those in a hunk's heading."""
    lines = [line for line in diff.split(b"\n") if not re.search(rb"@@+ (-[\d,]+ )+\+[\d,]+ @@.* .*x", line)]
    return sorted({tag.decode() for tag in re.findall(TAG, b"\n".join(lines))})


def comments_in_each_view(review, tags, seed):
    """Each comment says which tags stood on the cursor's row."""
    chosen = iter(random.Random(seed).sample(tags, 6))
    for before, after in (("", ""), ("|", ""), ("|", "z z"), ("", "e"), ("|", "e"), ("", "z")):
        tag = next(chosen)
        review.press(before).go_to(tag).press(after).go_to(tag)
        assert tag in review.cursored
        if "Edit" not in review.screen:
            review.comment(" ".join(re.findall(TAG.decode(), review.cursored)))
    comments = review.request_changes().comments
    assert len(comments) >= 4
    for comment in comments:
        # Side by side, a comment is about the line on the right, unless that is an empty one with no tag.
        seen = comment.text.split()
        assert seen[-1] in comment.quote or not re.search(TAG.decode(), comment.quote), comment
    return comments


def listed(review):
    return {file.path for file in review.sheet.remarks.shelf.text(DOCUMENT).files}


@pytest.mark.parametrize("form", PIPED)
def test_a_piped_diff(history, form):
    words = PIPED[form].split()
    diff = history.repository.git(*words)
    renames = "--no-renames" if "--no-renames" in words else "-M"
    review = Review(piped(diff), (130, 16))
    if "diff" in words:
        assert listed(review) == history.names(renames, "first", "last").keys()
    for comment in comments_in_each_view(review, tags_in(diff), form):
        assert bool(comment.commit) == ("diff" not in words)
        history.judge(comment, renames)


@pytest.mark.parametrize("form", MERGES)
def test_a_piped_merge(history, form):
    diff = history.repository.git(*MERGES[form].split())
    for comment in comments_in_each_view(Review(piped(diff), (130, 16)), tags_in(diff), form):
        history.judge(comment)


@pytest.mark.parametrize("prefixes", ["false", "true"])
def test_two_folders(history, tmp_path, prefixes):
    put(Repository(tmp_path / "old"), history.first)
    put(Repository(tmp_path / "new"), history.last)
    words = ["-c", f"diff.mnemonicPrefix={prefixes}", "diff", "--no-index", "old", "new"]
    diff = Repository(tmp_path).git(*words, may_fail=True)
    for comment in comments_in_each_view(Review(piped(diff), (130, 16)), tags_in(diff), prefixes):
        folder, _, path = comment.source.partition("/")
        assert (tmp_path / comment.source).exists()
        assert folder == ("new" if path in history.last else "old")
        history.judge(comment.replace(source=path))


@pytest.mark.parametrize(
    ("what", "preparation"),
    [
        ("uncommitted", "reset -q first"),
        ("staged", "reset -q --soft first"),
        ("branch", "status"),
        ("first..last", "status"),
        ("first...last", "status"),
        ("last", "status"),
    ],
)
def test_a_change_that_is_read_from_git(history, tmp_path, monkeypatch, what, preparation):
    monkeypatch.chdir(shutil.copytree(history.repository.path, tmp_path / "copy"))
    Repository(tmp_path / "copy").git(*preparation.split())
    renames = "--no-renames" if what == "uncommitted" else "-M"  # An untracked file is a new one.
    start = "last^" if what == "last" else "first"
    review = Review({"reviewGit": what}, (130, 16))
    assert listed(review) == history.names(renames, start, "last").keys()
    every_line = history.repository.git("diff", "-U999", renames, start, "last")
    for comment in comments_in_each_view(review, tags_in(every_line), what):
        history.judge(comment, renames)


@pytest.mark.parametrize("flag", ["--word-diff", "--word-diff=porcelain", "--color-words"])
@pytest.mark.parametrize("start", ["", "    ", "- ", "+ "])
def test_a_diff_of_words_is_refused_with_the_cure(repository, flag, start):
    repository.commit({"a.md": numbered(9, f"{start}line")})
    repository.write({"a.md": numbered(9, f"{start}line", _5=f"{start}line five")})
    with pytest.raises(ValueError, match="without --word-diff"):
        piped(repository.git("diff", flag))


def test_a_diff_of_lines_that_holds_marks_of_words_is_taken(repository):
    repository.commit({"a.md": "one\n"})
    repository.write({"a.md": "one [-two-]{+three+}\n"})
    result = Review(piped(repository.git("diff"))).comment("why", on="three").request_changes()
    assert places(result) == [("a.md", 1, 1, None)]


def test_a_hunk_with_lines_left_out_is_refused_with_its_line():
    text = "--- a/x\n+++ b/x\n@@ -1,9 +1,9 @@\n one\n[six more]\n-eight\n+8\n"
    with pytest.raises(InvalidRequest, match=r"line 5 is inside a hunk.*nothing left out"):
        understand(plan(text, "stdin"))


@pytest.mark.parametrize("form", ["short", "log", "diff"])
def test_a_submodule_is_a_file_of_its_own_and_moves_no_other(repository, form):
    inner = Repository.create(repository.path / "lib")
    inner.commit({"inner.txt": "old\n"})
    repository.commit({"a.txt": "one\n", "z.txt": "one\n"})
    inner.commit({"inner.txt": "new\n"}, "Renew it")
    repository.write({"a.txt": "one\nalpha\n", "z.txt": "one\nomega\n"})
    review = Review(piped(repository.git("diff", f"--submodule={form}")))
    assert "submodule" in review.screen
    result = review.comment("1", on="alpha").comment("2", on="lib").comment("3", on="omega").request_changes()
    assert places(result) == [("a.txt", 2, 2, None), ("lib", 1, 1, None), ("z.txt", 2, 2, None)]
    assert [each.quote for each in result.comments] == ["+alpha", "", "+omega"]


def test_lines_that_look_like_a_files_header_stay_in_their_hunk(repository):
    repository.commit({"q.sql": numbered(9, _2="-- a/old")})
    repository.write({"q.sql": numbered(9, _2="++ b/new", _8="eight")})
    review = Review(piped(repository.git("diff", "-U0")))
    assert places(review.comment("why", on="eight").request_changes()) == [("q.sql", 8, 8, None)]


@pytest.mark.parametrize("command", ["log -p --oneline", "log -p", "format-patch --stdout --always"])
def test_a_line_belongs_to_its_commit_whatever_stands_before_it(repository, command):
    first = repository.commit()
    repository.commit()
    commit = repository.commit({"a.txt": "needle\n"}, MESSAGE)
    repository.commit()
    review = Review(piped(repository.git(*command.split(), f"{first}..")))
    (comment,) = review.comment("why", on="needle").request_changes().comments
    assert commit.startswith(comment.commit)
