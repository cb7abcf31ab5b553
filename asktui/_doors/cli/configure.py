"""`asktui configure`: the settings as an asktui dialog."""

import shlex
from collections.abc import Mapping
from pathlib import Path

import tomlkit

from asktui._doors.cli.invocation import Invocation, Output, complain, say
from asktui._model.call import Call
from asktui._model.request.parse import understand
from asktui._model.request.request import Option, Question, Request
from asktui._model.result.result import EXIT_CODES, Result
from asktui._model.settings import SETTINGS, UNSET
from asktui._model.spelling import fold_name
from asktui._routes.calls import OpenCall
from asktui._system.config.loading import config_path, load_settings, read_config
from asktui._system.config.toml_file import TomlFile
from asktui._system.files import write_atomically

_UNNOTICED = {"timeout": 0, "history": False, "on_open": (), "on_close": ()}
_HOW = "Enter keeps a value. Submit, the last tab, saves; unanswered tabs stay as they are."


def configure(run: Invocation) -> int:
    file = TomlFile(config_path())
    if file.faults:
        complain(f"{file.faults[0]}. Mend it first, so that nothing in it is lost.")
        return EXIT_CODES["invalid"]
    stored = read_config(file)
    # A route that does not work must not lock the person out of changing it.
    settings = load_settings({"via": "auto", "transcript": False, **run.flags, **_UNNOTICED})
    names = [name for name, setting in SETTINGS.items() if setting.tab]
    faults: dict[str, str] = {}
    changes: dict[str, object] = {}
    while names:
        questions = [_question(name, _spelled(name, stored), faults.get(name)) for name in names]
        call = Call(understand(Request(questions, "asktui settings", _HOW)).request, settings)
        result = OpenCall.begin(call, run.interrupts, may_script=False).wait(run.interrupts, lambda _: True)
        if result.status != "answered":
            reason = result.text if result.status in ("error", "unavailable") else ""
            return _report(result, f"Nothing was saved. {reason}".strip(), settings.via)
        faults = _collect(result, stored, changes)
        names = list(faults)
    if changes:
        try:
            _save(TomlFile(file.path), changes)
        except (OSError, ValueError) as error:
            complain(f"{file.path} could not be saved: {getattr(error, 'strerror', error)}")
            return EXIT_CODES["error"]
    saved = ", ".join(f"{name} = {_spelled(name, changes)}" for name in changes)
    return _report(
        result, f"Saved in {file.path}: {saved}" if changes else "Nothing was changed.", settings.via
    )


def _report(result: Result, text: str, via: str) -> int:
    if via == "stdio":  # A host reads on until a result.
        Output("json").deliver(result.replace(text=text))
    else:
        say(text + "\n")
    return EXIT_CODES[result.status]


def _spelled(name: str, values: Mapping[str, object]) -> str:
    value = values.get(name, SETTINGS[name].default)
    if isinstance(value, list | tuple):
        return shlex.join(value) or UNSET
    if isinstance(value, float):
        return f"{value:g}"
    return UNSET if value is None else str(value).lower()


def _question(name: str, current: str, fault: str | None) -> Question:
    """The current value stands first, so that Enter changes nothing."""
    setting = SETTINGS[name]
    label = setting.offers.get(current) or current + " seconds" * (setting.kind == "seconds")
    options = [Option(f"{label} (current)", current)]
    options += [Option(label, value) for value, label in setting.offers.items() if label and value != current]
    typed = setting.kind in ("seconds", "command")
    return Question(setting.question, options, name, setting.tab, fault, allow_other=typed)


def _collect(result: Result, stored: Mapping[str, object], changes: dict[str, object]) -> dict[str, str]:
    """Adds to `changes`, and returns what was wrong with the rest."""
    faults = {}
    for answer in result.answers:
        for text in (*answer.values, *answer.custom):
            try:
                if text != _spelled(answer.id, stored):
                    changes[answer.id] = None if text == UNSET else SETTINGS[answer.id].read(text)
            except ValueError as error:
                faults[answer.id] = str(error)
    return faults


def _save(file: TomlFile, changes: Mapping[str, object]) -> None:
    if file.faults:
        raise ValueError(file.faults[0])
    document = tomlkit.parse(file.text.replace("\xa0", " "))
    spellings = {fold_name(key): key for key in document}
    # Added to a file that has a section, a line would come between that and its comment.
    leading = (
        tomlkit.document() if any(isinstance(value, dict) for value in file.table.values()) else document
    )
    for name, value in changes.items():
        key = spellings.get(fold_name(name), name)
        if value is None:
            document.pop(key, None)
        else:
            (document if key in document else leading)[key] = (
                int(value) if isinstance(value, float) and value.is_integer() else value
            )
    text = tomlkit.dumps(leading) * (leading is not document) + tomlkit.dumps(document)
    if file.text and b"\r" in Path(file.path).read_bytes():
        text = text.replace("\n", "\r\n")
    write_atomically(file.path, text.encode())
