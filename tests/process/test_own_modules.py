"""asktui's own loader gives what Python's would, whatever state the compiled files are in."""

import os
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

import asktui
from tests.process.support import Process

VERSION = "import sys; sys.path.insert(0, sys.argv.pop(1)); from asktui._doors.cli.main import run; run()"


@pytest.fixture
def copy(tmp_path):
    compiled_files = shutil.ignore_patterns("__pycache__")  # Other tests may be writing them.
    return shutil.copytree(Path(asktui.__file__).parent, tmp_path / "copy" / "asktui", ignore=compiled_files)


def version_in(folder, **env):
    return Process([sys.executable, "-c", VERSION, str(folder), "--version"], env=env).finish().out


def compiled(source):
    return source.parent / "__pycache__" / f"{source.stem}.{sys.implementation.cache_tag}.pyc"


def edit(source, word, later):
    before = source.stat()
    source.write_text(source.read_text().replace('f"asktui {__version__}"', f'f"{word} {{__version__}}"'))
    os.utime(source, (before.st_atime, before.st_mtime + later))


@pytest.mark.parametrize(("word", "later"), [("edited", 1), ("ed", 0)], ids=["same size", "same time"])
def test_an_edited_source_is_not_run_from_what_was_compiled_before(copy, word, later):
    source = copy / "_doors" / "cli" / "commands.py"
    assert version_in(copy.parent).startswith("asktui ")
    assert compiled(source).exists()
    edit(source, word, later)
    assert version_in(copy.parent).startswith(f"{word} ")


@pytest.mark.parametrize(
    "spoil",
    [Path.unlink, lambda file: file.write_bytes(b""), lambda file: (file.unlink(), file.mkdir())],
    ids=["missing", "empty", "a folder"],
)
def test_a_compiled_file_that_cannot_be_used_is_passed_over(copy, spoil):
    expected = version_in(copy.parent)
    spoil(compiled(copy / "_doors" / "cli" / "commands.py"))
    assert version_in(copy.parent) == expected == f"asktui {asktui.__version__}\n"


def test_it_runs_from_a_zip_file(copy):
    edit(copy / "_doors" / "cli" / "commands.py", "zipped", 0)
    with zipfile.ZipFile("copy.zip", "w") as archive:
        for source in copy.rglob("*.py"):
            archive.write(source, source.relative_to(copy.parent))
    assert version_in("copy.zip").startswith("zipped ")
