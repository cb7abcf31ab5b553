"""`--via plain`: this process's own terminal, or else replies from a piped stdin."""

import fcntl
import os
import select
import stat
import termios

from asktui._frontends.presentation import Call
from asktui._model.result.result import Unavailable
from asktui._routes.route import Asked
from asktui._routes.tty import AskedHere, OwnTerminal
from asktui._system.terminal.interrupts import Interrupts


class PlainRoute(OwnTerminal):
    def open(self, call: Call, interrupts: Interrupts) -> Asked:
        try:
            return super().open(call, interrupts)
        except Unavailable:
            if not _stdin_is_piped():
                raise
        return AskedHere(call, None, interrupts)


ROUTE = PlainRoute()


def _stdin_is_piped() -> bool:
    """Whether replies could come from it: a pipe or a file, which the request has not used up."""
    status = os.fstat(0)
    if stat.S_ISREG(status.st_mode):
        return os.lseek(0, 0, os.SEEK_CUR) < status.st_size
    if stat.S_ISCHR(status.st_mode):
        return False
    return not select.select([0], [], [], 0)[0] or any(fcntl.ioctl(0, termios.FIONREAD, bytes(4)))
