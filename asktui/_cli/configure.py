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
_SWITCH = {"true": "Yes", "false": "No"}
_HOW = "Enter keeps a value. Submit, the last tab, saves; unanswered tabs stay as they are."
# Each setting's tab, its question, and the values that it offers, with their labels.
_TABS: dict[str, tuple[str, str, Mapping[str, str]]] = {
    "timeout": (
        "Timeout",
        "How long may a question wait while you do nothing?",
        {_UNSET: "As long as the agent says", "0": "For ever", "30": "30 seconds", "120": "120 seconds"},
    ),
    "on_timeout": (
        "At zero",
        "What happens when that time is up?",
        {"pick": "The recommended option is picked", "fail": "Nothing is picked"},
    ),
    "bell": ("Bell", "Ring the bell when a question opens?", _SWITCH),
    "notify": ("Notify", "Send a desktop notification too?", _SWITCH),
    "guard": (
        "Guard",
        "How long must the keyboard be quiet before keys count?",
        {"0.6": "0.6 seconds", "1.5": "1.5 seconds", "0": "Not at all: keep type-ahead"},
    ),
    "mouse": ("Mouse", "Take clicks, taps and the wheel?", _SWITCH),
    "transcript": ("Transcript", "Leave a short transcript on the terminal?", _SWITCH),
    "theme": (
        "Theme",
        "Which background should the colours suit?",
        {"auto": "Any", "dark": "Dark", "light": "Light", "none": "No colours"},
    ),
    "ascii": (
        "ASCII",
        "Draw markers and borders in ASCII?",
        {_UNSET: "If the locale is not UTF-8", **_SWITCH},
    ),
    "via": (
        "Route",
        "Where should questions open?",
        {
            "auto": "Wherever they can",
            "tty": "On the caller's own terminal",
            "tmux": "In a tmux pane",
            "zellij": "In a zellij pane",
            "launcher": "In the launcher's window",
            "inbox": "In the inbox",
            "plain": "As plain numbered lines",
        },
    ),
    "launcher": (
        "Launcher",
        "Which command opens a terminal window?",
        {_UNSET: "None", "xterm -e": "xterm -e"},
    ),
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
        call = Call(understand(Request(questions, "asktui settings", _HOW)).request, settings)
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
    header, text, labels = _TABS[name]
    setting = SETTINGS[name]
    label = labels.get(current, current + " seconds" * (setting.kind == "seconds"))
    options = [Option(f"{label} (current)", current)]
    options += [Option(label, value) for value, label in labels.items() if value != current]
    typed = setting.kind in ("seconds", "command")
    return Question(text, options, name, header, fault, allow_other=typed)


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
