"""The command that agents are told to run, and how long they are told to wait for it."""

import os
import shlex
import sys
from importlib.util import find_spec
from pathlib import Path

from asktui._system.programs import own_command

# A person may be away for the night. The server answers `pending` a minute before the agent gives up.
TIME_LIMIT_SECONDS = 24 * 60 * 60
_MAX_WAIT_SECONDS = TIME_LIMIT_SECONDS - 60


def asktui_command() -> list[str]:
    """Absolute, since an agent's PATH need not be the shell's."""
    script = Path(sys.executable).with_name("asktui")
    return [str(script)] if script.is_file() and os.access(script, os.X_OK) else own_command()


def mcp_command(registered: object) -> list[str]:
    """Flags that the person added to the arguments `registered` earlier are kept."""
    words = [str(word) for word in registered] if isinstance(registered, list) else []
    flags = words[words.index("mcp") + 1 :] if "mcp" in words else []
    kept = [
        word
        for previous, word in zip(["", *flags], flags, strict=False)
        if previous != "--max-wait" and word.partition("=")[0] != "--max-wait"
    ]
    return [*asktui_command(), "mcp", "--max-wait", str(_MAX_WAIT_SECONDS), *kept]


def missing_sdk_hint() -> str | None:
    # Only version 2 of the SDK comes with `mcp_types`.
    if find_spec("mcp") and find_spec("mcp_types"):
        return None
    install = shlex.join([sys.executable, "-m", "pip", "install", "mcp>=2.4.1"])
    return f"`asktui mcp` needs the MCP SDK, which is the extra asktui[mcp]. Add it with: {install}"
