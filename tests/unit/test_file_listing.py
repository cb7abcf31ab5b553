"""Which files of a folder are listed."""

import os
import shutil
import subprocess

import pytest

from asktui._system import file_listing
from asktui._system.file_listing import FileListing

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


def listed(folder):
    listing, paths = FileListing(str(folder)), []
    while not listing.is_whole:
        paths += listing.take(30)
    return sorted(paths)


def git(folder, *words):
    command = ["git", "-C", folder, "-c", "user.name=a", "-c", "user.email=a@example.com", *words]
    subprocess.run(command, check=True, capture_output=True)


def make(folder, *paths):
    for path in paths:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text("secret*\n")
    return folder


def repository(folder, *paths):
    git(make(folder, ".gitignore", *paths), "init")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Start")
    return folder


@pytest.mark.parametrize("chunk", [1, 1 << 15])
def test_tracked_and_new_files_but_none_that_is_ignored_or_deleted(tmp_path, monkeypatch, chunk):
    monkeypatch.setattr(file_listing, "_CHUNK", chunk)
    project = repository(tmp_path / "project", "src/a b.py", "gone.py", "src/é.py")
    make(project, "new.py", "secret.env")
    (project / "gone.py").unlink()
    assert listed(project) == [".gitignore", "new.py", "src/a b.py", "src/é.py"]
    assert listed(project / "src") == ["a b.py", "é.py"]


def test_a_repository_within_another_is_listed_by_its_own_rules(tmp_path):
    project = repository(tmp_path / "project")
    repository(project / "added", "a.py", "secret.env")
    git(project, "add", "added")
    repository(project / "loose", "b.py", "secret.env")
    assert [path for path in listed(project) if "ignore" not in path] == ["added/a.py", "loose/b.py"]


def test_no_program_of_the_repository_runs(tmp_path):
    project = repository(tmp_path / "project", "a.py")
    program = tmp_path / "program"
    program.write_text(f"#!/bin/sh\ntouch {tmp_path}/ran\n")
    program.chmod(0o755)
    for setting in ("core.fsmonitor", "core.pager", "pager.ls-files", "filter.own.clean"):
        git(project, "config", setting, program)
    (project / ".gitattributes").write_text("* filter=own\n")
    (project / "a.py").write_text("changed\n")
    assert "a.py" in listed(project)
    assert not (tmp_path / "ran").exists()
    git(project, "ls-files", "--others")
    assert (tmp_path / "ran").exists()


def test_the_variables_of_whoever_shows_it_name_no_other_repository(tmp_path, monkeypatch):
    own, other = repository(tmp_path / "own", "own.py"), repository(tmp_path / "other", "other.py")
    monkeypatch.setenv("GIT_DIR", str(other / ".git"))
    monkeypatch.setenv("GIT_WORK_TREE", str(other))
    assert listed(own) == [".gitignore", "own.py"]


def test_outside_a_repository(tmp_path):
    folder = make(tmp_path / "plain", "a.txt", "sub/b.txt", ".env", ".cache/c", "node_modules/d/e.js")
    repository(folder / "inner", "f.py", "secret.env")
    (folder / "loop").symlink_to(folder)
    assert listed(folder) == ["a.txt", "inner/.gitignore", "inner/f.py", "loop", "sub/b.txt"]


def test_without_git(tmp_path, monkeypatch):
    project = repository(tmp_path / "project", "a.py")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert listed(project) == ["a.py"]


def test_limits_leave_out_what_is_deepest(tmp_path, monkeypatch):
    folder = make(tmp_path / "plain", "a", "b", "deep/c", "deep/d")
    monkeypatch.setattr(file_listing, "MOST_WALKED", 3)
    assert listed(folder) == ["a", "b"]
    monkeypatch.setattr(file_listing, "MOST_FILES", 1)
    assert len(listed(folder)) == 1


def test_a_name_that_could_act_on_a_terminal_is_left_out(tmp_path):
    project = repository(tmp_path / "project", "a\x1b[2J", "b\nc", "d\u202ee", "f\tg", "at 1\u202fPM")
    assert listed(project) == [".gitignore", "at 1\u202fPM"]


@pytest.mark.parametrize("folder", ["?", "", "/", "/no/such/folder", "/a\0b", os.devnull])
def test_what_is_no_project_has_no_files(folder):
    assert listed(folder) == []
