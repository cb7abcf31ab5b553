"""The dialog's end of the socket in `dialog_process`. Apart from that, whose imports would delay a frame."""

import os
import pickle

from asktui._system.terminal.device import write_all

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class HostLink:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        os.set_inheritable(descriptor, False)

    def receive(self) -> "Any":
        """The one object that the host sends."""
        with open(self._descriptor, "rb", closefd=False) as stream:
            return pickle.load(stream)

    def send_line(self, line: bytes) -> bool:
        """Whether the host says that it has read it."""
        try:
            write_all(self._descriptor, line + b"\n")
            receipt = os.read(self._descriptor, 1)
        except OSError:
            return False
        return bool(receipt)
