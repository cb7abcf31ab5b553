"""`asktui configure`: the settings as an asktui dialog."""

import shlex
from collections.abc import Mapping

import tomlkit

from asktui._doors.cli.invocation import Invocation, Output, complain, say
from asktui._model.call import Call
from asktui._model.request.parse import understand
from asktui._model.request.request import Option, Question, Request
from asktui._model.result.result import EXIT_CODES, Result
from asktui._model.settings import SETTINGS, UNSET, Settings
from asktui._model.spelling import fold_name
from asktui._routes.calls import OpenCall
from asktui._system.config.loading import config_path, load_settings, read_config
from asktui._system.config.toml_file import TomlFile, with_plain_spaces
from asktui._system.files import content_of, write_atomically

# For this dialog, unless a flag says otherwise. A route that does not work must not keep the person
# from changing it.
_UNLESS_FLAGGED = {"via": "auto", "transcript": False}
# For this dialog, whatever the flags say: it is no question from a program.
_ALWAYS = {"timeout": 0, "history": False, "on_open": (), "on_close": ()}
_HOW = "Enter keeps a value. Submit, the last tab, saves; unanswered tabs stay as they are."


def configure(run: Invocation) -> int:
    file = TomlFile(config_path())
    if file.faults:
        complain(f"{file.faults[0]}. Mend it first, so that nothing in it is lost.")
        return EXIT_CODES["invalid"]
    stored = read_config(file)
    settings = load_settings({**_UNLESS_FLAGGED, **run.flags, **_ALWAYS})

    changes: dict[str, object] = {}
    questions = [_question(name, stored) for name, setting in SETTINGS.items() if setting.tab]
    while questions:
        result = _ask(questions, settings, run)
        if result.status != "answered":
            return _report(result, _nothing_saved(result), settings)
        accepted, faults = _read_answers(result, stored)
        changes |= accepted
        questions = [_question(name, stored, fault) for name, fault in faults.items()]

    if not changes:
        return _report(result, "Nothing was changed.", settings)
    try:
        _save(file.path, changes)
    except (OSError, ValueError) as error:
        complain(f"{file.path} could not be saved: {getattr(error, 'strerror', error)}")
        return EXIT_CODES["error"]
    saved = ", ".join(f"{name} = {_spelled(value)}" for name, value in changes.items())
    return _report(result, f"Saved in {file.path}: {saved}", settings)


def _ask(questions: list[Question], settings: Settings, run: Invocation) -> Result:
    request = understand(Request(questions, "asktui settings", _HOW)).request
    call = OpenCall.begin(Call(request, settings), run.interrupts, may_script=False)
    return call.wait(run.interrupts, lambda _: True)


def _nothing_saved(result: Result) -> str:
    if result.status in ("error", "unavailable"):
        return f"Nothing was saved. {result.text}".strip()
    return "Nothing was saved."


def _report(result: Result, text: str, settings: Settings) -> int:
    if settings.via == "stdio":  # A host reads on until a result.
        Output("json").deliver(result.replace(text=text))
    else:
        say(text + "\n")
    return EXIT_CODES[result.status]


def _spelled(value: object) -> str:
    """As the person would type it."""
    if value is None:
        return UNSET
    if isinstance(value, list | tuple):
        return shlex.join(value) or UNSET
    if isinstance(value, float):
        return f"{value:g}"
    return str(value).lower()


def _current(name: str, stored: Mapping[str, object]) -> str:
    return _spelled(stored.get(name, SETTINGS[name].default))


def _question(name: str, stored: Mapping[str, object], fault: str | None = None) -> Question:
    """The current value stands first, so that Enter changes nothing."""
    setting = SETTINGS[name]
    current = _current(name, stored)
    options = [Option(f"{_label(name, current)} (current)", current)]
    for value, label in setting.offers.items():
        if label and value != current:
            options.append(Option(label, value))
    can_be_typed = setting.kind in ("seconds", "command")
    return Question(setting.question, options, name, setting.tab, fault, allow_other=can_be_typed)


def _label(name: str, value: str) -> str:
    setting = SETTINGS[name]
    if label := setting.offers.get(value):
        return label
    if setting.kind == "seconds":
        return f"{value} seconds"
    return value


def _read_answers(result: Result, stored: Mapping[str, object]) -> tuple[dict[str, object], dict[str, str]]:
    """By each setting's name: the new values, with None to unset one, and what is wrong with the rest."""
    changes: dict[str, object] = {}
    faults = {}
    for answer in result.answers:
        name = answer.id
        for text in (*answer.values, *answer.custom):
            if text == _current(name, stored):
                continue
            try:
                changes[name] = None if text == UNSET else SETTINGS[name].read(text)
            except ValueError as error:
                faults[name] = str(error)
    return changes, faults


def _save(path: str, changes: Mapping[str, object]) -> None:
    file = TomlFile(path)  # Anew, since it may have been edited while the dialog was open.
    if file.faults:
        raise ValueError(file.faults[0])
    text = _edited_text(file, changes)
    if file.text and b"\r" in (content_of(path) or b""):
        text = text.replace("\n", "\r\n")
    write_atomically(path, text.encode())


def _edited_text(file: TomlFile, changes: Mapping[str, object]) -> str:
    document = tomlkit.parse(with_plain_spaces(file.text))
    keys_as_written = {fold_name(key): key for key in document}
    # tomlkit would put a new line between the first section and the comment above that.
    has_section = any(isinstance(value, dict) for value in file.table.values())
    new_first_lines = tomlkit.document()
    for name, value in changes.items():
        key = keys_as_written.get(fold_name(name), name)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if value is None:
            document.pop(key, None)
        elif has_section and key not in document:
            new_first_lines[key] = value
        else:
            document[key] = value
    return tomlkit.dumps(new_first_lines) + tomlkit.dumps(document)
