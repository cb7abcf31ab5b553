"""`--replace-builtin`: switch off an agent's own question tool, in a way that can be undone exactly.

A receipt beside the agent's settings says what they held before. With no receipt, the setting is
the person's own, and stays. A comment would not do, since agents drop those when they save.
"""

import json
import posixpath
from abc import ABC, abstractmethod

from asktui._agents.setup.planned_files import PlannedFiles, Receipt

_RECEIPT = "asktui-replaced.json"
_ABOUT = "What `asktui setup --replace-builtin` changed, for `--remove` to put back."


class Switch(ABC):
    """The setting that switches the tool off. The methods that take the file's text may raise ValueError."""

    @abstractmethod
    def path(self, files: PlannedFiles) -> str:
        """The file that holds the setting."""

    @abstractmethod
    def is_off(self, text: str) -> bool: ...

    @abstractmethod
    def value(self, text: str) -> object:
        """What the receipt keeps for `restored`, as JSON."""

    @abstractmethod
    def switched_off(self, text: str) -> str: ...

    @abstractmethod
    def restored(self, text: str, value: object) -> str: ...

    def switch_off(self, files: PlannedFiles) -> None:
        path = self.path(files)
        if files.read(path, self.is_off):
            return
        self.restore(files)  # An earlier receipt may be for another of the agent's files.
        receipt = {"about": _ABOUT, "file": posixpath.basename(path), "was": files.read(path, self.value)}
        receipt_text = json.dumps(receipt, indent=2) + "\n"
        files.put(_beside(path, _RECEIPT), receipt_text.encode(), Receipt)
        files.edit(path, self.switched_off)

    def restore(self, files: PlannedFiles) -> None:
        receipt_path = _beside(self.path(files), _RECEIPT)
        if not files.exists(receipt_path):
            return
        name, value = files.read(receipt_path, _read_receipt)
        path = _beside(receipt_path, name)
        if files.read(path, self.is_off):  # Or else the person has changed it since.
            files.edit(path, lambda text: self.restored(text, value))
        files.put(receipt_path, None, Receipt)


def _beside(path: str, name: str) -> str:
    return posixpath.join(posixpath.dirname(path), name)


def _read_receipt(text: str) -> tuple[str, object]:
    """The name of the file that was changed, and the value that it had."""
    match json.loads(text):
        case {"file": str(name), "was": value} if name not in ("", ".") and "/" not in name:
            return name, value
    raise ValueError("it is not as set-up wrote it; delete it, and the agent's own tool stays as it is")
