"""Where each agent keeps its own files."""

import posixpath
from typing import NamedTuple

from asktui._system.environment import variable
from asktui._system.files import absolute_path


class _Folder(NamedTuple):
    moved_by: str  # A variable, which stands in for `default`.
    default: str
    below: str = ""


_FOLDERS = {
    "codex": _Folder("CODEX_HOME", "~/.codex"),
    "gemini": _Folder("GEMINI_CLI_HOME", "~", ".gemini"),
    "opencode": _Folder("XDG_CONFIG_HOME", "~/.config", "opencode"),
    "copilot": _Folder("COPILOT_HOME", "~/.copilot"),
    "qwen": _Folder("QWEN_HOME", "~/.qwen"),
    "pi": _Folder("PI_CODING_AGENT_DIR", "~/.pi/agent"),
    "claude": _Folder("CLAUDE_CONFIG_DIR", "~/.claude"),
}


def own_file(agent: str, name: str) -> str:
    """As an absolute path."""
    folder = _FOLDERS[agent]
    top = absolute_path(variable(folder.moved_by) or folder.default)
    return absolute_path(posixpath.join(top, folder.below, name))
