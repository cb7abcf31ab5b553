"""pi: a copy of the shipped extension. A link into the package would break pi's start once asktui moved."""

import json
from collections.abc import Iterator
from fnmatch import fnmatchcase
from importlib import resources
from pathlib import Path

from asktui._agents.description import ASK_DESCRIPTION
from asktui._agents.setup.change import ShippedFile
from asktui._agents.setup.command import asktui_command
from asktui._agents.setup.files import Files
from asktui._agents.setup.filters import strings
from asktui._agents.setup.folders import folder

_EXTENSION = Path("extensions/asktui")


def plan(files: Files, remove: bool) -> None:
    copy = _home() / _EXTENSION
    for source in sorted((resources.files("asktui._agents") / "pi").iterdir(), key=lambda each: each.name):
        if source.name.endswith(".ts"):
            files.put(copy / source.name, None if remove else source.read_bytes(), ShippedFile)
    installation = {"command": asktui_command(), "description": ASK_DESCRIPTION.splitlines()}
    content = None if remove else f"{json.dumps(installation, indent=2)}\n".encode()
    files.put(copy / "installation.json", content)


def obstacles(files: Files) -> Iterator[tuple[Path, str]]:
    """`-PATH` beats `+PATH`, which beats `!PATTERN`."""
    path, index = _home() / "settings.json", _EXTENSION / "index.ts"
    rules = strings(files.read_json(path, lambda settings: settings.get("extensions")))
    exact = {rule[0]: rule for rule in rules if _home() / rule[1:] == _home() / index}
    names = (str(index), index.name, str(_home() / index))
    patterns = (rule for rule in rules if rule[:1] == "!" and any(_matches(name, rule[1:]) for name in names))
    if rule := exact.get("-") or (None if "+" in exact else next(patterns, None)):
        yield path, f'extensions has "{rule}"; `pi config` switches it on'


def _home() -> Path:
    return folder("PI_CODING_AGENT_DIR", ".pi/agent")


def _matches(name: str, pattern: str) -> bool:
    """Only `**` reaches across folders."""
    return fnmatchcase(name, pattern) and ("**" in pattern or name.count("/") == pattern.count("/"))
