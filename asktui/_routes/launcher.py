"""The route through a terminal that the `launcher` setting opens."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence

from asktui._model.result.result import Unavailable
from asktui._model.settings import Settings
from asktui._routes.panes import PaneRoute


class Launcher(PaneRoute):
    def place(self, settings: Settings) -> str:
        if not settings.launcher:
            raise Unavailable("none is set")
        return " ".join([*settings.launcher, os.environ.get("DISPLAY", "")])

    def check(self, settings: Settings) -> None:
        super().check(settings)
        if not shutil.which(settings.launcher[0]):
            raise Unavailable(f"{settings.launcher[0]} is not on PATH")

    def start(self, command: list[str], settings: Settings) -> subprocess.Popen[bytes]:
        nowhere = subprocess.DEVNULL
        try:
            # In a session of its own, and holding none of our streams, the window can outlive this call.
            return subprocess.Popen(
                _with_command(settings.launcher, command),
                stdin=nowhere,
                stdout=nowhere,
                stderr=nowhere,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise Unavailable(
                f"{settings.launcher[0]} cannot be run ({getattr(error, 'strerror', error)})"
            ) from None


def _with_command(launcher: Sequence[str], command: list[str]) -> list[str]:
    """Some terminals take their command as one string for a shell, in the word that holds `{}`."""
    if any("{}" in word for word in launcher):
        return [word.replace("{}", shlex.join(command)) for word in launcher]
    return [*launcher, *command]


ROUTE = Launcher()
