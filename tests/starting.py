"""Starts programs. asktui itself is forked from a server that has it loaded, unless the tests are thorough.

Loading prompt_toolkit is nine tenths of what a dialog's process costs. A fork has its own signals, streams,
session, terminal and variables. It has the server's hash seed, resource limits and loaded modules.
"""

import fcntl
import inspect
import multiprocessing
import os
import subprocess
import sys
import termios
from multiprocessing import forkserver, reduction
from operator import methodcaller
from pathlib import Path
from unittest import mock

SCRIPT = str(Path(sys.executable).with_name("asktui"))
MODULE = [sys.executable, "-m", "asktui"]
# /proc shows a fork with the variables of its server, and so with this one.
FORK_MARK = ("FORKED_FOR", str(os.getpid()))

_READ_AT_START = ("LANG", "LC_", "PYTHON", "PROBE_HOLD", "TZ")  # By Python or the probe, before asktui loads.
_OF_THE_SERVER = {"LANG": "C.UTF-8"}
_OPTIONS_OF_A_FORK = {"stdin", "stdout", "stderr", "cwd", "env", "start_new_session", "text", "bufsize"}
_PIPE_ENDS = ("p2cread", "p2cwrite", "c2pread", "c2pwrite", "errread", "errwrite")  # As Popen names them.
_PROBE = str(Path(__file__).parent / "process" / "probe")

_context = multiprocessing.get_context("forkserver")
_is_serving = False


def start_fork_server():
    global _is_serving
    # These names are in each fork's command line, where tests look for "asktui".
    _context.set_forkserver_preload(["asktui", "tests.preloaded"])
    root = str(Path(__file__).parents[1])
    variables = dict([FORK_MARK], PYTHONPATH=root, HOME=os.devnull, **_OF_THE_SERVER)
    with mock.patch.dict(os.environ, variables, clear=True):
        forkserver.ensure_running()
    _is_serving = True


class Started(subprocess.Popen):
    """`terminal` is a descriptor of the terminal that is to control its new session."""

    def __init__(self, command, *, terminal=None, **options):
        self._fork = None
        self._terminal = terminal
        self._has_session = options.get("start_new_session", False)
        self._words = _words_for_asktui(command) if _can_be_forked(options) else None
        if terminal is not None and self._words is None:
            options["preexec_fn"] = lambda: fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
        super().__init__(command, **options)

    def _execute_child(self, *arguments):
        """Popen's own step, in which it would start the program. It has made the pipes by now."""
        if self._words is None:
            super()._execute_child(*arguments)
            return
        given = inspect.signature(super()._execute_child).bind(*arguments).arguments
        pipe_ends = {name: given[name] for name in _PIPE_ENDS}
        its_streams = (given["p2cread"], given["c2pwrite"], given["errwrite"])  # -1 inherits ours.
        self._start_fork(
            streams=[_Passed(number if end == -1 else end) for number, end in enumerate(its_streams)],
            cwd=given["cwd"] or os.getcwd(),
            env=dict(os.environ if given["env"] is None else given["env"]),
        )
        self._close_pipe_fds(**pipe_ends)

    def _start_fork(self, **how):
        """Returns once the fork has its session and terminal, which it tells by closing a pipe."""
        our_end, its_end = os.pipe()
        how["ready"] = _Passed(its_end)
        how["words"] = self._words
        how["has_session"] = self._has_session
        how["terminal"] = None if self._terminal is None else _Passed(self._terminal)
        self._fork = _context.Process(target=_become_asktui, kwargs=how)
        self._fork.start()
        self.pid = self._fork.pid
        os.close(its_end)
        os.read(our_end, 1)
        os.close(our_end)

    def poll(self):
        if not self._fork:
            return super().poll()
        self.returncode = self._fork.exitcode
        return self.returncode

    def wait(self, timeout=None):
        if not self._fork:
            return super().wait(timeout)
        self._fork.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode


def run_to_end(command, *, input=None, timeout=30, **options):
    """As `subprocess.run` with `capture_output`."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    streams["stdin"] = subprocess.DEVNULL if input is None else subprocess.PIPE
    with Started(command, **streams | options) as process:
        try:
            out, err = process.communicate(input, timeout)
        finally:
            process.kill()
    return subprocess.CompletedProcess(command, process.returncode, out, err)


def _words_for_asktui(command):
    """None for any other program."""
    for start in ([SCRIPT], MODULE):
        if command[: len(start)] == start:
            return [os.fsdecode(word) for word in command[len(start) :]]
    return None


def _can_be_forked(options):
    env = os.environ if options.get("env") is None else options["env"]
    read_at_start = {name: env[name] for name in env if name.startswith(_READ_AT_START)}
    if read_at_start.get("PYTHONPATH") == _PROBE:
        del read_at_start["PYTHONPATH"]
    return _is_serving and read_at_start == _OF_THE_SERVER and options.keys() <= _OPTIONS_OF_A_FORK


def _become_asktui(**how):
    from tests.preloaded import become_asktui

    become_asktui(**how)


class _Passed:
    """A descriptor. Pickling sends the fork a copy, and unpickling there gives that copy's number."""

    def __init__(self, descriptor):
        self._descriptor = descriptor

    def __reduce__(self):
        return methodcaller("detach"), (reduction.DupFd(self._descriptor),)
