"""asktui as the person's shell meets it: the command that starts it, and the lines that it prints there."""

import os
import shutil
import sys

from asktui._system.programs import own_command


def installed_command() -> list[str]:
    """Absolute, since an agent's PATH need not be the shell's."""
    script = os.path.join(os.path.dirname(sys.executable), "asktui")
    if os.path.isfile(script) and os.access(script, os.X_OK):
        return [script]
    return own_command()


def shortest_command() -> list[str]:
    """The bare name, but only where the person's shell would find this very asktui by it."""
    command = installed_command()
    on_path = shutil.which("asktui")
    if len(command) == 1 and on_path and os.path.samefile(on_path, command[0]):
        return ["asktui"]
    return command


def print_line(text: str) -> None:
    """In the locale's encoding, so that a path in it can be pasted back into the shell."""
    print(text, flush=True)


def print_error(text: str) -> None:
    print(text, file=sys.stderr)
