"""`setup` and `configure` leave the person's files theirs, and lose nobody's edit."""

import errno
import json
import os
import subprocess

import pytest

from asktui._doors.cli.setup_command import run_setup
from asktui._system.files import ChangedMeanwhile, delete_file, write_atomically
from tests.agents.helpers import ASKTUI, PATIENCE_SECONDS, Tmux
from tests.starting import Started

USER = (4321, 8765)
AS_ROOT = os.geteuid() == 0


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    home = tmp_path / "home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    for variable in ("GEMINI_CLI_HOME", "PI_CODING_AGENT_DIR"):
        monkeypatch.delenv(variable, raising=False)
    return home


@pytest.fixture
def settings(home):
    path = home / ".gemini/settings.json"
    path.parent.mkdir()
    path.write_text('{"mine": 0}')
    return path


@pytest.fixture
def owners(monkeypatch):
    """`give(path)` makes a file USER's, and `of(path)` tells its owner. Others than root can only pretend."""
    if not AS_ROOT:
        given, real_stat = {}, os.stat

        def pretended_stat(path, **how):
            real = real_stat(path, **how)
            fields = (*real[:4], *given.get(real.st_ino, (0, 0)), *real[6:])
            return os.stat_result(fields)

        def pretended_chown(path, *owner):
            given[real_stat(path).st_ino] = owner

        monkeypatch.setattr(os, "geteuid", lambda: 0)
        for name in ("stat", "fstat"):
            monkeypatch.setattr(os, name, pretended_stat)
        for name in ("chown", "fchown"):
            monkeypatch.setattr(os, name, pretended_chown)

    class Owners:
        def give(self, path):
            os.chown(path, *USER)

        def of(self, path):
            return os.stat(path)[4:6]

    return Owners()


def set_up(agent="gemini", *, dry_run=False, remove=False):
    return run_setup(agent, dry_run=dry_run, remove=remove)


def during_each_write(monkeypatch, action):
    real = os.fsync
    monkeypatch.setattr(os, "fsync", lambda descriptor: (real(descriptor), action()))


@pytest.mark.parametrize("dry_run", [False, True])
def test_a_read_only_file_is_left_alone(settings, dry_run, capsys):
    settings.chmod(0o444)
    assert set_up(dry_run=dry_run) == 1
    assert f"{settings}: it is read-only" in capsys.readouterr().err
    assert settings.read_text() == '{"mine": 0}'


def test_a_read_only_folder_gets_no_file(home, capsys):
    home.chmod(0o555)
    assert set_up() == 1
    assert f"the folder {home} is read-only" in capsys.readouterr().err
    assert list(home.iterdir()) == []


def test_one_read_only_file_stops_a_removal_before_it_starts(home):
    set_up("pi")
    folder = home / ".pi/agent/extensions/asktui"
    before = sorted(folder.iterdir())
    (folder / "installation.json").chmod(0o400)
    assert set_up("pi", remove=True) == 1
    assert sorted(folder.iterdir()) == before


def test_configure_leaves_a_read_only_file_alone(home, tmp_path):
    config = home / ".config/asktui/config.toml"
    config.parent.mkdir(parents=True)
    config.write_text("bell = true\n")
    config.chmod(0o444)
    with Tmux(tmp_path) as tmux:
        pipes = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        process = Started([*ASKTUI, "configure"], env=tmux.environment, start_new_session=True, **pipes)
        tmux.see("(current)")
        tmux.press("2", "BTab", "BTab")
        tmux.see("Review answers")
        tmux.press("Enter")
        assert "it is read-only" in process.communicate(timeout=PATIENCE_SECONDS)[1]
    assert (process.returncode, config.read_text()) == (1, "bell = true\n")


def test_root_leaves_a_file_with_its_owner(settings, owners):
    owners.give(settings)
    assert set_up() == 0
    assert "asktui" in settings.read_text()
    assert owners.of(settings) == USER


@pytest.mark.parametrize("agent", ["gemini", "pi"])
def test_what_root_makes_in_a_users_home_is_the_users(agent, home, owners):
    owners.give(home)
    assert set_up(agent) == 0
    assert {owners.of(path) for path in home.rglob("*")} == {USER}


def test_a_shared_file_is_not_taken_from_its_owner(settings, owners, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    owners.give(settings)
    monkeypatch.setattr(os, "fchown", refuse)
    assert set_up() == 0
    assert "asktui" in settings.read_text()
    assert owners.of(settings) == USER
    assert sorted(os.listdir(settings.parent)) == [settings.name, "skills"]


def test_a_hard_link_sees_each_change(settings, home):
    (home / "dotfile").hardlink_to(settings)
    set_up()
    assert "asktui" in (home / "dotfile").read_text()
    set_up(remove=True)
    assert (home / "dotfile").read_text() == '{"mine": 0}'


@pytest.mark.parametrize("linked", [False, True])
def test_a_full_disk_leaves_the_old_text(settings, home, linked, monkeypatch, capsys):
    def fill_up():
        if next(writes):
            raise OSError(errno.ENOSPC, "No space left on device")

    writes = iter([False, True, False] if linked else [True])
    if linked:
        (home / "dotfile").hardlink_to(settings)
    during_each_write(monkeypatch, fill_up)
    assert set_up() == 1
    assert "No space left" in capsys.readouterr().err
    assert (settings.read_text(), os.listdir(settings.parent)) == ('{"mine": 0}', [settings.name])


@pytest.mark.parametrize("existed", [False, True])
def test_an_edit_made_meanwhile_is_kept_beside_ours(settings, existed, monkeypatch):
    def edit_once():
        if edits:
            settings.write_text(edits.pop())

    edits = ['{"mine": 1}']
    if not existed:
        settings.unlink()
    during_each_write(monkeypatch, edit_once)
    assert set_up() == 0
    config = json.loads(settings.read_text())
    assert (config["mine"], list(config["mcpServers"])) == (1, ["asktui"])


def test_a_file_that_keeps_changing_is_given_up_on(settings, monkeypatch, capsys):
    during_each_write(monkeypatch, lambda: settings.write_text(settings.read_text() + " "))
    assert set_up() == 1
    assert "another program changed it" in capsys.readouterr().err
    assert (json.loads(settings.read_text()), os.listdir(settings.parent)) == ({"mine": 0}, [settings.name])


def test_neither_a_plain_write_nor_a_deletion_loses_an_edit(settings, monkeypatch):
    during_each_write(monkeypatch, lambda: settings.write_text("theirs"))
    with pytest.raises(ChangedMeanwhile):
        write_atomically(str(settings), b"ours")
    with pytest.raises(ChangedMeanwhile):
        delete_file(str(settings), b'{"mine": 0}')
    assert settings.read_text() == "theirs"


def test_a_pipe_in_a_files_place_is_refused(settings, capsys):
    settings.unlink()
    os.mkfifo(settings)
    assert set_up() == 2
    assert "not a regular file" in capsys.readouterr().err
