"""What is read from git, and that reading it neither runs nor writes anything of the repository's."""

import os
import shutil

import pytest

from asktui import InvalidRequest
from asktui._model.documents.shelf import read_document
from asktui._model.request.parse import understand
from asktui._system import git
from asktui._system.project_files import anywhere, in_project
from tests.unit.reviewing import (
    UNCOMMITTED,
    Repository,
    Review,
    enter_new_repository,
    numbered,
    piped,
    places,
)


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    return enter_new_repository(tmp_path, monkeypatch)


def change(what=True, *paths):
    request = {"reviewGit": what, "reviewPaths": list(paths)}
    return read_document(understand(request, anywhere()).request.document)


def counts(what=True, *paths):
    return {file.path: file.counts for file in change(what, *paths).files}


def happened(what=True):
    return {file.path: ", ".join(file.happened()) for file in change(what).files}


@pytest.fixture
def work(repository):
    """A branch with one commit, work of each kind, and a main that has moved on."""
    repository.commit({".gitignore": "*.log\n", "src/edited": "1\n", "staged": "1\n"}, "Start")
    repository.commit({"on main": "main\n"})
    repository.git("checkout", "-q", "-b", "topic", "HEAD^")
    repository.commit({"committed": "1\n"}, "Add one\n\nAnd say why.")
    repository.write({"staged": "2\n", "src/edited": "2\n", "src/new": "1\n", "ignored.log": "1\n"})
    repository.git("add", "staged")


@pytest.mark.parametrize(
    ("what", "paths", "files"),
    [
        (True, [], ["src/edited", "src/new", "staged"]),
        ("uncommitted", ["src"], ["src/edited", "src/new"]),
        ("uncommitted", ["staged", "src/new"], ["src/new", "staged"]),
        ("staged", [], ["staged"]),
        ("branch", [], ["committed", "src/edited", "src/new", "staged"]),
        ("HEAD", [], ["committed"]),
        ("HEAD^", [], [".gitignore", "src/edited", "staged"]),
        ("HEAD^", ["src"], ["src/edited"]),
        ("main..topic", [], ["committed", "on main"]),
        ("main...", [], ["committed"]),
    ],
)
def test_each_kind_of_change_has_its_files(work, what, paths, files):
    assert list(counts(what, *paths)) == files


def test_a_commit_is_shown_with_its_message(work):
    assert "And say why." in Review({"reviewGit": "HEAD"}).press("g").screen


def test_from_a_subfolder_all_is_shown_and_a_path_is_taken_from_there(work, monkeypatch):
    monkeypatch.chdir("src")
    assert list(counts()) == ["src/edited", "src/new", "staged"]
    assert list(counts(True, "new", "../staged")) == ["src/new", "staged"]


def test_a_worktree_shows_its_own_work(work, repository, tmp_path, monkeypatch):
    repository.git("worktree", "add", "-q", str(tmp_path / "second"), "main")
    Repository(tmp_path / "second").write({"on main": "main\n2\n", "only here": "1\n"})
    monkeypatch.chdir(tmp_path / "second")
    assert counts() == {"on main": (1, 0), "only here": (1, 0)}


@pytest.mark.parametrize(("what", "files"), [(True, ["a", "b"]), ("branch", ["a", "b"]), ("staged", ["a"])])
def test_before_the_first_commit(repository, what, files):
    repository.write({"a": "1\n", "b": "1\n"})
    repository.git("add", "a")
    assert happened(what) == dict.fromkeys(files, "new file")


def test_in_a_merge_a_conflict_is_shown_as_it_stands(repository):
    repository.commit({"a": "base\n"})
    repository.git("branch", "other")
    repository.commit({"a": "ours\n"})
    repository.git("checkout", "-q", "other")
    repository.commit({"a": "theirs\n", "b": "clean\n"})
    repository.git("checkout", "-q", "main")
    repository.git("merge", "other", may_fail=True)
    result = Review(UNCOMMITTED).comment("1", on="theirs").comment("2", on="clean").request_changes()
    assert places(result) == [("a", 4, 4, None), ("b", 1, 1, None)]
    assert happened("staged") == {"a": "has a conflict that is not resolved", "b": "new file"}


@pytest.mark.parametrize(
    ("what", "paths", "cause"),
    [
        (True, [], "no change to review: nothing is uncommitted"),
        ("staged", [], "nothing is staged"),
        ("branch", [], "nothing that the default branch lacks"),
        ("HEAD..HEAD", [], "changes nothing"),
        ("HEAD", ["elsewhere"], "changes nothing in elsewhere"),
        ("nonsense", [], 'knows no commit "nonsense"'),
        ("HEAD..nonsense", [], 'knows no commit "nonsense"'),
        ("HEAD", ["../outside"], "outside repository"),
        ("--output=written", [], "is no revision"),
        ("HEAD..--output=written", [], "knows no commit"),
        ("HEAD", ["--output=written"], "changes nothing"),
    ],
)
def test_what_cannot_be_reviewed_is_invalid_with_its_cause(repository, what, paths, cause):
    repository.commit({"a": "1\n"})
    with pytest.raises(InvalidRequest, match=cause):
        change(what, *paths)
    assert sorted(os.listdir()) == [".git", "a"]


def test_outside_a_repository_and_without_git_the_cause_is_named(monkeypatch, tmp_path):
    shutil.rmtree(".git")
    with pytest.raises(InvalidRequest, match="is in no git repository"):
        change()
    monkeypatch.setenv("PATH", str(tmp_path / "nowhere"))
    with pytest.raises(InvalidRequest, match="git cannot be run"):
        change()


def test_a_server_that_runs_at_home_reads_no_change(work, repository, monkeypatch):
    assert understand(UNCOMMITTED, in_project("")).request.document
    monkeypatch.setenv("HOME", str(repository.path))
    with pytest.raises(InvalidRequest, match="no project's folder"):
        understand(UNCOMMITTED, in_project(""))


def test_what_lines_do_not_show_is_said_in_words(repository, tmp_path):
    (tmp_path / "private").write_text("a secret\n")
    os.symlink("one", "link")
    repository.commit({"old": numbered(9), "run": "1\n", "gone": "x\n", "pic": b"\0one"})
    repository.git("mv", "old", "moved")
    repository.write({"gone": None, "pic": b"\0two", "new pic": b"\0", "empty": "", "link": None})
    os.chmod("run", 0o755)
    os.symlink("two", "link")
    os.symlink(tmp_path / "private", "new link")
    Repository.create("inner").commit({"a": "1\n"})
    assert happened() == {
        "empty": "new empty file",
        "gone": "file deleted",
        "inner": "new submodule, a repository of its own, which is not shown",
        "link": "link points elsewhere",
        "moved": "renamed from old",
        "new link": "new link",
        "new pic": "new file, binary",
        "pic": "binary file changed",
        "run": "now executable",
    }
    screen = Review(UNCOMMITTED).screen.replace(" ·", ",")
    assert [words for words in happened().values() if words not in screen] == []
    assert not any(text in screen for text in ("a secret", "diff --git", "index ", "+++", "@@", "100755"))


def test_an_untracked_file_reads_as_it_does_once_it_is_added(repository):
    repository.write({"two words": "a\nb", "é": "1\n", "empty": "", "pic": b"\0"})
    os.symlink("nowhere", "link")
    untracked = git.read_git("uncommitted", (), "")
    repository.git("add", "-A")
    assert git.read_git("uncommitted", (), "") == untracked


def test_a_file_that_was_only_touched_is_not_listed(repository, monkeypatch):
    monkeypatch.setattr(git, "_OWN_SETTINGS", (*git._OWN_SETTINGS, "core.bigFileThreshold=1000"))
    repository.commit({"text": "1\n", "pic": b"\0", "large": numbered(500), "edited": "1\n"})
    repository.write({"edited": "2\n"})
    for name in ("text", "pic", "large"):
        os.utime(name, (1, 1))
    assert list(counts()) == ["edited"]


def test_a_named_pipe_is_not_waited_for(repository):
    repository.write({"a": "1\n"})
    os.mkfifo("pipe")
    assert list(counts()) == ["a"]


SETTINGS = [
    "diff.noprefix=true",
    "diff.mnemonicPrefix=true",
    "diff.relative=true",
    "diff.context=0",
    "diff.renames=false",
    "diff.suppressBlankEmpty=true",
    "diff.submodule=log",
    "diff.orderFile=missing",
    "color.ui=always",
    "core.quotePath=true",
    "core.abbrev=4",
    "core.bigFileThreshold=1",
    "status.showUntrackedFiles=no",
]


def test_the_persons_settings_change_nothing(work, repository, monkeypatch):
    repository.commit({"src/é": "a\n\nb\n"})
    repository.write({"src/é": "a\n\nc\n", "new": "1\n"})
    monkeypatch.chdir("src")
    usual = git.read_git("branch", (), "")
    for setting in SETTINGS:
        repository.git("config", *setting.split("="))
    monkeypatch.setenv("GIT_DIFF_OPTS", "-u0")
    assert git.read_git("branch", (), "") == usual


def everything_in(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path: (path.read_bytes(), path.stat().st_mtime_ns, path.stat().st_ino) for path in files}


@pytest.mark.parametrize("what", ["uncommitted", "staged", "branch", "HEAD", "main...HEAD"])
def test_no_program_of_the_repositorys_runs_and_nothing_in_it_is_written(work, repository, tmp_path, what):
    inner = Repository.create("lib")
    inner.commit({"a": "1\n", ".gitattributes": "* filter=own\n"})
    repository.git("add", "lib")
    inner.write({"a": "2\n"})
    repository.write({".gitattributes": "* diff=own filter=own\nstaged filter=Long.Name\n"})
    os.utime("committed", (1, 1))  # `git diff` would refresh the index for this.

    program = tmp_path / "hooks" / "post-index-change"
    program.parent.mkdir()
    program.write_text(f"#!/bin/sh\ntouch '{tmp_path}/ran'\n")
    program.chmod(0o755)
    names = "diff.external diff.own.command diff.own.textconv filter.own.clean filter.own.smudge"
    for name in f"{names} filter.Long.Name.process core.fsmonitor core.pager pager.diff-index".split():
        repository.git("config", name, str(program))
    repository.git("config", "filter.own.required", "true")
    repository.git("config", "core.hooksPath", str(program.parent))
    inner.git("config", "core.fsmonitor", str(program))
    inner.git("config", "filter.own.clean", str(program))

    before = everything_in(repository.path)
    assert counts(what)
    assert not (tmp_path / "ran").exists()
    assert everything_in(repository.path) == before
    repository.git("diff", may_fail=True)
    assert (tmp_path / "ran").exists()


def test_a_filter_that_cannot_be_turned_off_is_refused(work, repository):
    repository.git("config", "filter.a=b.clean", "cat")
    with pytest.raises(InvalidRequest, match="filter with = in its name"):
        change()


@pytest.mark.parametrize("steps", [[], ["add -A"], ["add -A", "commit -qm Large"]])
def test_a_file_too_large_to_show_is_listed_and_blocks_nothing(repository, steps):
    repository.commit()
    repository.write({"dump.sql": b"row\n" * (9 << 18), "small": "needle\n"})
    for step in steps:
        repository.git(*step.split())
    review = Review({"reviewGit": "HEAD" if len(steps) == 2 else True})
    assert "dump.sql · new file · too large to show (9 MiB)" in review.screen
    assert places(review.comment("why", on="needle").request_changes()) == [("small", 1, 1, None)]


def test_a_large_file_that_has_shrunk_is_not_called_binary(repository):
    repository.commit({"dump.sql": b"row\n" * (9 << 18)})
    repository.write({"dump.sql": "row\n"})
    assert happened() == {"dump.sql": "too large to show (9 MiB)"}


def test_past_the_limit_the_refusal_names_the_largest_file(repository):
    row = b"x" * 1023 + b"\n"
    repository.write({f"part {number}": row * (8000 if number == 3 else 7500) for number in range(9)})
    with pytest.raises(InvalidRequest, match="64 MiB, and its largest file is part 3; review a part"):
        change()
    assert list(counts(True, "part 3")) == ["part 3"]


def test_past_the_limit_a_piped_diff_names_its_largest_file():
    def section(name, rows):
        return b"diff --git a/%b b/%b\n@@ -0,0 +1 @@\n" % (name, name) + (b"+" * 1023 + b"\n") * rows

    with pytest.raises(ValueError, match="64 MiB, and its largest file is big;"):
        piped(section(b"small", 9) + section(b"big", 1 << 16))


def test_whole_files_are_given_up_before_the_change_is(repository, monkeypatch):
    monkeypatch.setattr(git, "MAX_DOCUMENT_BYTES", 2000)
    repository.commit({"long": numbered(900)})
    repository.write({"long": numbered(900, _450="needle")})
    review = Review(UNCOMMITTED)
    assert "only the lines near its changes" in review.press("e").words
    assert places(review.comment("why", on="needle").request_changes()) == [("long", 450, 450, None)]
    repository.write({"long": numbered(900, "row")})
    with pytest.raises(InvalidRequest, match="its largest file is long"):
        change()


@pytest.mark.parametrize("what", ["uncommitted", "HEAD"])
def test_an_attribute_cannot_pass_a_text_off_as_binary(repository, what):
    repository.commit({".gitattributes": "* -diff\n", "[a].py": "x = 1\n", "a.py": "same\n", "pic": b"\0one"})
    repository.write({"[a].py": "x = 2\n", "pic": b"\0two"})
    if what == "HEAD":
        repository.commit()
    assert happened(what) == {"[a].py": "", "pic": "binary file changed"}
    assert counts(what)["[a].py"] == (1, 1)


def test_a_renamed_text_that_an_attribute_hides_is_shown_too(repository):
    repository.commit({".gitattributes": "* binary\n", "old name": numbered(30), "gone": b"\0one"})
    repository.commit({"old name": None, "gone": None, "né w": numbered(31)})
    assert counts("HEAD") == {"gone": (0, 0), "né w": (1, 0)}
