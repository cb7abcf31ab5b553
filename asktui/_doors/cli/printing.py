"""The commands that only print what asktui knows."""

from asktui._doors.cli.invocation import Invocation, complain, say
from asktui._doors.cli.sources import read_request
from asktui._model.request.fields import canonical, json_schema
from asktui._model.request.request import MAX_BYTES
from asktui._model.result.result import EXIT_CODES
from asktui._model.text import to_json
from asktui._system.config.loading import load_settings
from asktui._system.descriptors import STDOUT, is_terminal
from asktui.keybindings import Keymap


def check(run: Invocation) -> int:
    state_dir = load_settings(run.flags).state_dir
    understood = run.interrupts.blocking(lambda: read_request(run, state_dir))
    for warning in understood.warnings:
        complain(f"warning: {warning}")
    request = canonical(understood.request)
    text = to_json(request, indent=2 if is_terminal(STDOUT) else None)
    if len(text.encode()) >= MAX_BYTES:
        # The output has to be a valid request, and what only repeats a label can go.
        for question in request["questions"]:
            for option in question["options"]:
                if option["value"] == option["label"]:
                    del option["value"]
        text = to_json(request)
    run.interrupts.blocking(lambda: say(text + "\n"))
    return 0


def schema(_: Invocation) -> int:
    named: dict[str, object] = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "asktui request",
    }
    schema = named | json_schema()
    # These bring questions of their own. Not `anyOf`, which some models refuse at the top of a tool's schema.
    schema["if"] = {"properties": dict.fromkeys(("document", "reviewFile", "requestedSchema"), False)}
    schema["then"] = {"required": schema.pop("required")}
    say(to_json(schema, indent=2) + "\n")
    return 0


def keys(run: Invocation) -> int:
    settings = load_settings(run.flags)
    for warning in settings.warnings:
        complain(warning)
    if not run.check:
        say(settings.keymap.as_toml())
        return 0
    _note_surprises(settings.keymap)
    if settings.keymap_faults:
        return EXIT_CODES["invalid"]
    say("The keymap has no faults.\n")
    return 0


def _note_surprises(keymap: Keymap) -> None:
    """What is valid, and may not be what was meant."""
    for action in keymap.left_without_keys():
        taken = " and ".join(f'"{key}"' for key in action.default_keys)
        complain(
            f'note: [{action.section}] "{action.name}" has no key, as {taken} went to another action; '
            'bind it, or set it to "none"'
        )
    for action, sequence in keymap.lists_without_commas():
        as_list = sequence.replace(" ", ", ")
        complain(
            f'note: [{action.section}] {action.name}: "{sequence}" is a sequence; '
            f'for either key, write "{as_list}"'
        )
