"""The virtual environment in which the programs are measured."""

from __future__ import annotations

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
_FOLDER = ROOT / ".venv-bench"


def build() -> str:
    """Returns its Python. pip installs a local folder anew every time, and byte-compiles it."""
    python = str(_FOLDER / "bin" / "python")
    pip = [python, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    print(f"Installing the checkout into {_FOLDER} ...", file=sys.stderr)
    if not (_FOLDER / "bin" / "pip").exists():
        venv.create(_FOLDER, symlinks=True, with_pip=True)
        # Its .pth file slows `python -c pass`, which would flatter every ratio to that floor.
        subprocess.run([*pip, "--quiet", "uninstall", "--yes", "setuptools"], check=True, stdout=sys.stderr)
    # An old pip writes a launcher that imports `re`, which takes half as long as Python's start.
    subprocess.run([*pip, "install", "--upgrade", "pip"], check=True, stdout=sys.stderr)
    subprocess.run([*pip, "install", ROOT, "questionary", "textual", "pyte"], check=True, stdout=sys.stderr)
    return python
