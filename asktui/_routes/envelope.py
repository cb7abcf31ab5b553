"""A call as plain values, for the trip to a pane or an inbox.

Whoever opens one must distrust it, since a sandboxed agent can write one. So it holds no command
and no path that is ever opened: the folder is shown, has its files' names listed after an `@`, and is hashed
to name a draft, as the subject is.
"""

from __future__ import annotations

from collections.abc import Mapping

from asktui._agents.table import name_of_caller
from asktui._model.answers.manners import ASK, CHOOSE, MANNERS, Manner
from asktui._model.call import Call
from asktui._model.request.fields import canonical
from asktui._model.request.line_options import MAX_LINES, choice_among
from asktui._model.request.parse import understand
from asktui._model.request.request import Request
from asktui._model.settings import SETTINGS
from asktui._model.text import well_formed
from asktui._system.config.loading import load_settings
from asktui._system.environment import variable
from asktui.keybindings import ACTIONS, Keymap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def seal(call: Call) -> dict[str, Any]:
    settings = {name: value for name, value in call.settings.given.items() if SETTINGS[name].travels}
    if variable("NO_COLOR") and settings.get("theme") == "none" and not variable("ASKTUI_THEME"):
        del settings["theme"]  # Agents set NO_COLOR for the output that they capture, not for the person.
    return {
        "request": canonical(call.request),
        "manner": call.manner.name,
        "settings": settings,
        "keys": call.settings.keymap.own,
        "colors": dict(call.settings.colors),
        "warnings": list(call.warnings),
        "faults": list(call.settings.warnings),
        "agent": name_of_caller(call.agent),
        "folder": call.folder,
        "sent": list(call.sent),
        "subject": call.subject,
        "reviewedAgent": call.reviewed_agent,
        "conversation": call.conversation,
        "headline": _headline(call),
        "unmarked": not call.marks_answers,
        "plain": call.settings.via == "plain",
        "patient": call.settings.via == "inbox",
    }


def unseal(envelope: Mapping[str, Any], own_flags: Mapping[str, object]) -> Call:
    """The caller's settings beat our files, and our flags beat both. Raises ValueError if it is damaged."""
    try:
        theirs = {
            name: SETTINGS[name].read(value)
            for name, value in envelope["settings"].items()
            if name in SETTINGS and SETTINGS[name].travels
        }
        if variable("NO_COLOR"):  # This is the terminal that it speaks for.
            theirs.pop("theme", None)
        if envelope.get("plain"):
            theirs["via"] = "plain"
        settings = load_settings({**theirs, **own_flags})
        if envelope["keys"] and "keymap" not in own_flags:
            settings = settings.replace(keymap=_keymap(envelope["keys"]))
        if colors := envelope.get("colors"):
            from asktui._system.config.colors import known_colors

            settings = settings.replace(colors={**settings.colors, **known_colors(colors)})
        faults = dict.fromkeys([*map(_text, envelope["faults"]), *settings.warnings])
        manner = MANNERS[envelope.get("manner", ASK.name)]
        return Call(
            _request(dict(envelope["request"]), manner),
            settings.replace(warnings=list(faults)),
            [*map(_text, envelope["warnings"])],
            _text(envelope["agent"]),
            _text(envelope["folder"]) or "?",
            list(envelope.get("sent", ())),
            manner,
            marks_answers=not envelope.get("unmarked"),
            subject=_text(envelope.get("subject", "")),
            reviewed_agent=_text(envelope.get("reviewedAgent", "")),
            conversation=_text(envelope.get("conversation", "")),
        ).with_secrets_kept()
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError(f"a field is missing or wrong: {error}") from None


def _request(written: dict[str, Any], manner: Manner) -> Request:
    if manner != CHOOSE:
        return understand(written).request
    (question,) = written["questions"]
    (read,) = understand({**question, "options": ["any"]}).request.questions
    options = question["options"][:MAX_LINES]
    return choice_among(read, [each if isinstance(each, str) else str(each["label"]) for each in options])


def _headline(call: Call) -> str:
    """What a list of waiting questions says of a review."""
    if not call.request.document:
        return ""
    from asktui._model.documents.shelf import headline, read_document

    return f"Review {headline(read_document(call.request.document))}"


def _keymap(keys: Mapping[str, Mapping[str, list[object]]]) -> Keymap:
    return Keymap(
        {
            section: {action: [*map(_text, bound)] for action, bound in keys.get(section, {}).items()}
            for section in ACTIONS
        }
    )


def _text(value: object) -> str:
    return well_formed(str(value)[:4096])
