"""asktui's hooks in an agent's settings, in the shape that Claude Code, Codex, Gemini and Qwen share.

Each event has a list of groups, and each group a list of hooks, which others may share with ours:

    {"hooks": {"PreToolUse": [{"matcher": "AskUserQuestion", "hooks": [{"command": "asktui hook claude"}]}]}}
"""

import re
import shlex
from dataclasses import dataclass
from typing import NamedTuple

from asktui._agents.setup.jsonc_editor import JsoncEditor
from asktui._system.shell import installed_command


def hook_command(agent: str, flags: str = "") -> str:
    return shlex.join([*installed_command(), "hook", agent]) + flags


def flags_in(command: object, agent: str) -> str | None:
    """What the person added to our command, with the space before it. None if it is not ours.

    asktui may have been installed elsewhere at the time.
    """
    ours = rf"""\basktui(?:/__main__\.py)?['"]?\s+hook\s+{agent}(?P<flags>\s.*|)$"""
    match = re.search(ours, str(command))
    return match["flags"] if match else None


def listed_for(settings: JsoncEditor, event: str) -> list[object]:
    listed = settings.get("hooks", event)
    if listed is None:
        return []
    if not isinstance(listed, list):
        raise ValueError(f"hooks.{event} should be a list")
    return listed


class _Place(NamedTuple):
    group: int  # Among the event's groups.
    position: int  # Among the group's hooks.
    flags: str


@dataclass(frozen=True)
class HookEntries:
    """Ours, for one event."""

    agent: str
    event: str
    timeout: int  # In the agent's own unit.

    def are_in(self, settings: JsoncEditor) -> bool:
        return bool(self._places(settings))

    def matchers(self, settings: JsoncEditor) -> list[str]:
        groups = [place.group for place in self._places(settings)]
        return [str(settings.get("hooks", self.event, group, "matcher") or "") for group in groups]

    def add(self, settings: JsoncEditor, matcher: str = "") -> None:
        group: dict[str, object] = {}
        if matcher:
            group["matcher"] = matcher
        group["hooks"] = [self._entry()]
        after_the_last = len(listed_for(settings, self.event))
        settings.update("hooks", self.event, after_the_last, values=group)

    def add_once(self, settings: JsoncEditor, matcher: str = "") -> None:
        if not self.are_in(settings):
            self.add(settings, matcher)

    def refresh(self, settings: JsoncEditor) -> None:
        """asktui may have moved since they were written."""
        for place in self._places(settings):
            hook = ("hooks", self.event, place.group, "hooks", place.position)
            settings.update(*hook, values=self._entry(place.flags))

    def remove(self, settings: JsoncEditor) -> None:
        for place in reversed(self._places(settings)):  # A deletion moves those after it.
            group = ("hooks", self.event, place.group)
            if len(settings.get(*group, "hooks")) == 1:
                settings.delete(*group)
            else:
                settings.delete(*group, "hooks", place.position)

    def _entry(self, flags: str = "") -> dict[str, object]:
        return {"type": "command", "command": hook_command(self.agent, flags), "timeout": self.timeout}

    def _places(self, settings: JsoncEditor) -> list[_Place]:
        places = []
        for group_index, group in enumerate(listed_for(settings, self.event)):
            if not isinstance(group, dict) or not isinstance(group.get("hooks"), list):
                continue
            for position, hook in enumerate(group["hooks"]):
                if not isinstance(hook, dict):
                    continue
                flags = flags_in(hook.get("command"), self.agent)
                if flags is not None:
                    places.append(_Place(group_index, position, flags))
        return places
