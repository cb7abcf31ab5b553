"""`asktui configure`: the settings as an asktui dialog."""

from __future__ import annotations

import shlex
from collections.abc import Mapping
from pathlib import Path

import tomlkit

from asktui._cli.output import Output, complain, say
from asktui._drivers.call import Call
from asktui._files.atomic import write_atomically
from asktui._files.setting_table import SETTINGS
from asktui._files.settings import config_path, load_settings, read_config
from asktui._files.toml_file import TomlFile
from asktui._model import EXIT_CODES, Option, Question, Request, Result
from asktui._routes import dispatch
from asktui._spelling import fold_name
from asktui._terminal.interrupts import Interrupts
from asktui._wire.request import understand

_UNSET = "unset"
_SWITCH = {"true": "On", "false": "Off"}
# Each setting's tab, and the values that it offers, with their labels.
_TABS: dict[str, tuple[str, Mapping[str, str]]] = {
    "timeout": (
        "Timeout",
        {_UNSET: "As the request asks", "0": "Never", "30": "30 seconds", "120": "120 seconds"},
    ),
    "on_timeout": ("At zero", {"pick": "Pick", "fail": "Fail"}),
    "bell": ("Bell", _SWITCH),
    "notify": ("Notify", _SWITCH),
    "guard": ("Guard", {"0.6": "0.6 seconds", "0": "Off", "1.5": "1.5 seconds"}),
    "mouse": ("Mouse", _SWITCH),
    "transcript": ("Transcript", _SWITCH),
    "theme": ("Theme", {"auto": "Any background", "dark": "Dark", "light": "Light", "none": "No colour"}),
    "ascii": ("ASCII", {_UNSET: "By locale", **_SWITCH}),
    "via": ("Route", {route: route for route in SETTINGS["via"].choices if route != "stdio"}),
    "launcher": ("Launcher", {_UNSET: "None", "xterm -e": "xterm -e"}),
}


def configure(flags: Mapping[str, object], interrupts: Interrupts) -> int:
    file = TomlFile(config_path())
    if file.faults:
        complain(f"{file.faults[0]}. Mend it first, so that nothing in it is lost.")
        return EXIT_CODES["invalid"]
    stored = read_config(file)
    # A route that does not work must not lock the person out of changing it.
    settings = load_settings({"via": "auto", "transcript": False, **flags, "timeout": 0})
    names = list(_TABS)
    faults: dict[str, str] = {}
    changes: dict[str, object] = {}
    while names:
        questions = [_question(name, _spelled(name, stored), faults.get(name)) for name in names]
        call = Call(understand(Request(questions, "asktui settings")).request, settings)
        result = dispatch.ask(call, interrupts, lambda _: True)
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
        return shlex.join(value) or _UNSET
    if isinstance(value, float):
        return f"{value:g}"
    return _UNSET if value is None else str(value).lower()


def _question(name: str, current: str, fault: str | None) -> Question:
    """The current value stands first, so that Enter changes nothing."""
    header, labels = _TABS[name]
    setting = SETTINGS[name]
    options = [Option(f"{labels.get(current, current)} (current)", current)]
    options += [Option(label, value) for value, label in labels.items() if value != current]
    typed = setting.kind in ("seconds", "command")
    return Question(setting.meaning, options, name, header, fault, allow_other=typed)


def _collect(result: Result, stored: Mapping[str, object], changes: dict[str, object]) -> dict[str, str]:
    """Adds to `changes`, and returns what was wrong with the rest."""
    faults = {}
    for answer in result.answers:
        for text in (*answer.values, *answer.custom):
            try:
                if text != _spelled(answer.id, stored):
                    changes[answer.id] = None if text == _UNSET else SETTINGS[answer.id].read(text)
            except ValueError as error:
                faults[answer.id] = str(error)
    return faults


def _save(file: TomlFile, changes: Mapping[str, object]) -> None:
    if file.faults:
        raise ValueError(file.faults[0])
    document = tomlkit.parse(file.text.replace("\xa0", " "))
    spellings = {fold_name(key): key for key in document}
    for name, value in changes.items():
        key = spellings.get(fold_name(name), name)
        if value is None:
            document.pop(key, None)
        else:
            document[key] = int(value) if isinstance(value, float) and value.is_integer() else value
    text = tomlkit.dumps(document)
    if file.text and b"\r" in Path(file.path).read_bytes():
        text = text.replace("\n", "\r\n")
    write_atomically(file.path, text.encode())
