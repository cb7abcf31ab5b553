"""`--replace-builtin`: switch off an agent's own question tool, in a way that can be undone exactly.

A receipt beside the agent's settings says what they held before. With no receipt, the setting is
the person's own, and stays. A comment would not do, since agents drop those when they save.
"""

import json
from abc import ABC, abstractmethod
from pathlib import Path

from asktui._agents.setup.change import Receipt
from asktui._agents.setup.files import Files

_RECEIPT = "asktui-replaced.json"
_ABOUT = "What `asktui setup --replace-builtin` changed, for `--remove` to put back."


class Switch(ABC):
    """The setting that switches the tool off. Its methods take a file's text, and raise ValueError."""

    @abstractmethod
    def path(self, files: Files) -> Path: ...

    @abstractmethod
    def is_off(self, text: str) -> bool: ...

    @abstractmethod
    def value(self, text: str) -> object:
        """What `restored` will need, as JSON."""

    @abstractmethod
    def switched_off(self, text: str) -> str: ...

    @abstractmethod
    def restored(self, text: str, value: object) -> str: ...

    def switch_off(self, files: Files) -> None:
        path = self.path(files)
        if files.read(path, self.is_off):
            return
        self.restore(files)  # An earlier receipt may be for another of the agent's files.
        receipt = {"about": _ABOUT, "file": path.name, "was": files.read(path, self.value)}
        files.put(path.with_name(_RECEIPT), f"{json.dumps(receipt, indent=2)}\n".encode(), Receipt)
        files.edit(path, self.switched_off)

    def restore(self, files: Files) -> None:
        receipt = self.path(files).with_name(_RECEIPT)
        if files.content(receipt) is None:
            return
        name, value = files.read(receipt, _read_receipt)
        path = receipt.with_name(name)
        if files.read(path, self.is_off):  # Or else the person has changed it since.
            files.edit(path, lambda text: self.restored(text, value))
        files.put(receipt, None, Receipt)


def _read_receipt(text: str) -> tuple[str, object]:
    match json.loads(text):
        case {"file": str(name), "was": value} if name and name == Path(name).name:
            return name, value
    raise ValueError("it is not as set-up wrote it; delete it, and the agent's own tool stays as it is")
