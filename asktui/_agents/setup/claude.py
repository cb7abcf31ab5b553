"""Claude Code: hooks in `settings.json` for its own question tool, its plans and its servers' forms."""

import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from asktui._agents.setup.command import TIME_LIMIT_SECONDS, asktui_command
from asktui._agents.setup.files import Files
from asktui._agents.setup.filters import strings
from asktui._agents.setup.folders import folder
from asktui._agents.setup.jsonc import Document
from asktui._agents.table import AGENTS

_TOOL, _PLAN_TOOL = "AskUserQuestion", AGENTS["claude"].plan_tool
_BEFORE_TOOL, _FORM = "PreToolUse", AGENTS["claude"].form_event
# Wherever asktui was installed at the time; `flags` are the person's own.
_OUR_COMMAND = re.compile(r"""\basktui(?:/__main__\.py)?['"]?\s+hook\s+claude(?P<flags>\s.*|)$""")


def plan(files: Files, remove: bool) -> None:
    files.edit_json(_settings(), _unregister if remove else _register)


def review_plans(files: Files) -> None:
    files.edit_json(_settings(), _register_for_plans)


def show_forms(files: Files) -> None:
    files.edit_json(_settings(), _register_for_forms)


def obstacles(files: Files) -> Iterator[tuple[Path, str]]:
    path = _settings()
    if files.read_json(path, lambda settings: settings.get("disableAllHooks")) is True:
        yield path, "disableAllHooks is true"
    if _TOOL in strings(files.read_json(path, lambda settings: settings.get("permissions", "deny"))):
        yield path, f'permissions.deny has "{_TOOL}", the tool that the hook answers'


def _settings() -> Path:
    return folder("CLAUDE_CONFIG_DIR", ".claude") / "settings.json"


def _register(settings: Document) -> None:
    for event in (_BEFORE_TOOL, _FORM):
        for group, index, flags in _our_hooks(settings, event):
            settings.update("hooks", event, group, "hooks", index, values=_hook(flags))
    if all(matcher == _PLAN_TOOL for matcher in _our_matchers(settings)):
        _add_group(settings, _BEFORE_TOOL, matcher=_TOOL)


def _register_for_plans(settings: Document) -> None:
    # The person may have widened a matcher, and a second hook would then ask twice.
    if not any(matcher in ("", "*", ".*") or _PLAN_TOOL in matcher for matcher in _our_matchers(settings)):
        _add_group(settings, _BEFORE_TOOL, matcher=_PLAN_TOOL)


def _register_for_forms(settings: Document) -> None:
    if not _our_hooks(settings, _FORM):  # With no matcher, it is for every server.
        _add_group(settings, _FORM)


def _hook(flags: str = "") -> dict[str, object]:
    command = shlex.join([*asktui_command(), "hook", "claude"])
    return {"type": "command", "command": command + flags, "timeout": TIME_LIMIT_SECONDS}


def _add_group(settings: Document, event: str, **fields: str) -> None:
    settings.update("hooks", event, len(_groups(settings, event)), values={**fields, "hooks": [_hook()]})


def _our_matchers(settings: Document) -> list[str]:
    groups = (group for group, _, _ in _our_hooks(settings, _BEFORE_TOOL))
    return [str(settings.get("hooks", _BEFORE_TOOL, group, "matcher") or "") for group in groups]


def _unregister(settings: Document) -> None:
    for event in (_FORM, _BEFORE_TOOL):
        for group, index, _ in reversed(_our_hooks(settings, event)):
            if len(settings.get("hooks", event, group, "hooks")) == 1:
                settings.delete("hooks", event, group)
            else:
                settings.delete("hooks", event, group, "hooks", index)


def _groups(settings: Document, event: str) -> list[object]:
    groups = settings.get("hooks", event)
    if not isinstance(groups, list | None):
        raise ValueError(f"hooks.{event} should be a list")
    return groups or []


def _our_hooks(settings: Document, event: str) -> list[tuple[int, int, str]]:
    return [
        (group_index, index, match["flags"])
        for group_index, group in enumerate(_groups(settings, event))
        if isinstance(group, dict) and isinstance(group.get("hooks"), list)
        for index, hook in enumerate(group["hooks"])
        if isinstance(hook, dict) and (match := _OUR_COMMAND.search(str(hook.get("command"))))
    ]
