"""Where agents keep their files."""

import os
from pathlib import Path


def folder(variable: str, default: str) -> Path:
    """The folder that `variable` names, else `default` under the home folder."""
    return Path(os.path.expanduser(os.environ.get(variable) or f"~/{default}")).absolute()
