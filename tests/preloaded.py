"""What the fork server holds: asktui and its libraries, loaded but never used. See `starting.py`."""

import fcntl
import functools
import gc
import importlib
import os
import pkgutil
import sys
import termios

from prompt_toolkit.application import application

import asktui
import tests.starting  # noqa: F401
from asktui._doors.cli.main import run

_LOADED_LATE = ("argparse", "hashlib", "pygments.lexers.python", "tomllib")
_FOR_PYTEST_ALONE = "asktui._doors.python.pytest_plugin"


def become_asktui(*, words, streams, ready, cwd, env, has_session, terminal):
    """Does for a fork what `exec` and Python's own start do for a new process."""
    sys.stdin.close()
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    if has_session:
        os.setsid()
    if terminal:
        fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
    os.chdir(cwd)
    os.close(ready)
    os.closerange(3, os.sysconf("SC_OPEN_MAX"))

    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["asktui", *words]
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    sys.stdout = open(1, "w", closefd=False)  # noqa: SIM115
    sys.stderr = open(2, "w", closefd=False, errors="backslashreplace", buffering=1)  # noqa: SIM115
    if "PYTHONPATH" in env:
        sys.path.insert(0, env["PYTHONPATH"])
        sys.modules.pop("sitecustomize", None)
        importlib.import_module("sitecustomize")
    run()


def _load_everything():
    sys.modules["ssl"] = None  # As the command has it.
    for module in pkgutil.walk_packages(asktui.__path__, "asktui."):
        if module.name != _FOR_PYTEST_ALONE:
            importlib.import_module(module.name)
    for name in _LOADED_LATE:
        importlib.import_module(name)
    # Each Application builds the Vi and Emacs bindings anew, and a dialog uses none of them.
    application.load_key_bindings = functools.cache(application.load_key_bindings)
    application.load_key_bindings()
    gc.freeze()


_load_everything()
