"""pi: a copy of the shipped extension. A link into the package would break pi's start once asktui moved."""

import json
import posixpath
from collections.abc import Iterator
from fnmatch import fnmatchcase

from asktui._agents.description import ASK_DESCRIPTION
from asktui._agents.folders import own_file
from asktui._agents.setup.planned_files import PlannedFiles, ShippedFile
from asktui._agents.setup.server_entry import strings_in
from asktui._system.files import shipped_files
from asktui._system.shell import installed_command

_EXTENSION = "extensions/asktui"
_ENTRY_POINT = f"{_EXTENSION}/index.ts"


def plan(files: PlannedFiles, remove: bool) -> None:
    for name, code in shipped_files("_agents/pi", ".ts"):
        files.put(_path_of(f"{_EXTENSION}/{name}"), None if remove else code, ShippedFile)
    files.put(_path_of(f"{_EXTENSION}/installation.json"), None if remove else _installation())


def obstacles(files: PlannedFiles) -> Iterator[tuple[str, str]]:
    path = _path_of("settings.json")
    rules = strings_in(files.json_value(path, "extensions"))
    if rule := _excluding_rule(rules):
        yield path, f'extensions has "{rule}"; `pi config` switches it on'


def _path_of(name: str) -> str:
    return own_file("pi", name)


def _installation() -> bytes:
    """What the copy has to know of this asktui. `asktui.ts` reads it."""
    installation = {"command": installed_command(), "description": ASK_DESCRIPTION.splitlines()}
    text = json.dumps(installation, indent=2) + "\n"
    return text.encode()


def _excluding_rule(rules: list[str]) -> str | None:
    """`-PATH` excludes an extension. It beats `+PATH`, which includes one, and that beats `!PATTERN`."""
    naming_ours = [rule for rule in rules if _path_of(rule[1:]) == _path_of(_ENTRY_POINT)]
    for rule in reversed(naming_ours):
        if rule.startswith("-"):
            return rule
    if any(rule.startswith("+") for rule in naming_ours):
        return None
    for rule in rules:
        if rule.startswith("!") and _matches_ours(rule[1:]):
            return rule
    return None


def _matches_ours(pattern: str) -> bool:
    spellings = (_ENTRY_POINT, posixpath.basename(_ENTRY_POINT), _path_of(_ENTRY_POINT))
    return any(_matches(spelling, pattern) for spelling in spellings)


def _matches(path: str, pattern: str) -> bool:
    # To fnmatch, any `*` reaches across folders. To pi, only `**` does.
    if "**" not in pattern and path.count("/") != pattern.count("/"):
        return False
    return fnmatchcase(path, pattern)
