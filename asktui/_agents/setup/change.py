"""One planned change to one file: how it is shown and made."""

import difflib
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from asktui._system.files import delete_file, replace_file


@dataclass(frozen=True)
class Change:
    """`None` stands for no file."""

    path: Path
    before: bytes | None
    after: bytes | None

    @property
    def turn(self) -> int:
        """Lower ones are made first."""
        return 0

    def describe(self) -> str:
        lines = difflib.unified_diff(
            _lines(self.before),
            _lines(self.after),
            os.devnull if self.before is None else str(self.path),
            os.devnull if self.after is None else str(self.path),
            lineterm="",
            n=2,
        )
        return "\n".join(lines)

    def apply(self) -> None:
        if self.after is None:
            delete_file(str(self.path), self.before)
            with suppress(OSError):  # The folder stays while it holds anything else.
                self.path.parent.rmdir()
        else:
            replace_file(str(self.path), self.before, self.after)


class ShippedFile(Change):
    """A copy of asktui's own code: hundreds of lines that would bury the rest of the diff."""

    def describe(self) -> str:
        verb = "create" if self.before is None else "delete" if self.after is None else "update"
        return f"{verb} {self.path}"


class Receipt(Change):
    """What is needed to undo another change. It comes first and goes last, so a failure cannot lose it."""

    @property
    def turn(self) -> int:
        return 1 if self.after is None else -1


def _lines(data: bytes | None) -> list[str]:
    return [line.decode("utf-8-sig", "replace") for line in (data or b"").splitlines()]
