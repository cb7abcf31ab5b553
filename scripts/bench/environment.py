"""The virtual environment in which the programs are measured."""

from __future__ import annotations

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / ".venv-bench"
EARLIER_FOLDER = FOLDER / "earlier"


def build(folder: Path, checkout: Path, *others: str) -> str:
    """Returns its Python. pip installs a local folder anew every time, and byte-compiles it."""
    python = str(folder / "bin" / "python")
    pip = [python, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    print(f"Installing {checkout} into {folder} ...", file=sys.stderr)
    if not (folder / "bin" / "pip").exists():
        venv.create(folder, symlinks=True, with_pip=True)
        # Its .pth file slows `python -c pass`, which would flatter every ratio to that floor.
        subprocess.run([*pip, "--quiet", "uninstall", "--yes", "setuptools"], check=True, stdout=sys.stderr)
    # An old pip writes a launcher that imports `re`, which takes half as long as Python's start.
    subprocess.run([*pip, "install", "--upgrade", "pip"], check=True, stdout=sys.stderr)
    subprocess.run([*pip, "install", checkout, *others], check=True, stdout=sys.stderr)
    return python
