"""Reads a keymap. A faulty entry is reported and left out; the rest still applies."""

from asktui._model.key_names import parse_keys
from asktui._model.keys import Key
from asktui._model.spelling import fold_name, suggestion
from asktui._system.config.toml_file import TomlFile
from asktui.keybindings import ACTIONS, FIXED_KEYS, Keymap, first_key, overlaps

# The keys that the person gave to the actions of one section. A key may be a sequence, such as "g g".
_Bindings = dict[str, list[str]]
_ESSENTIAL = {"dialog": "confirm", "editor": "confirm", "reader": "back"}


def read_keymap(path: str, *, required: bool) -> tuple[Keymap, list[str]]:
    """The keymap, and the faults of its file."""
    file = TomlFile(path, required=required)
    sections: dict[str, _Bindings] = {}
    for name, table in file.table.items():
        section = fold_name(name)
        if not isinstance(table, dict):
            file.fault(
                f'"{name}" stands outside a section; put it under [dialog], [editor], [reader] or [run]', name
            )
        elif section not in ACTIONS:
            file.fault(f"unknown section [{name}]; {suggestion(name, ACTIONS)}", name)
        else:
            bindings = sections.setdefault(section, {})
            _read_section(file, section, table, bindings)
    for section, bindings in sections.items():
        _keep_essential_action(file, section, bindings)
    return Keymap(sections), file.faults


def _read_section(file: TomlFile, section: str, table: dict[str, object], bindings: _Bindings) -> None:
    """Adds to `bindings`."""
    actions = {fold_name(action): action for action in ACTIONS[section]}
    for name, value in table.items():
        action = actions.get(fold_name(name))
        if action is None:
            file.fault(f"[{section}] {_why_unknown(name, section)}", section, name)
        elif action in bindings:
            file.fault(f'[{section}] "{action}" is set twice; keep one', section, name)
        else:
            keys, faults = _read_keys(value, section, action, bindings)
            for fault in faults:
                file.fault(f"[{section}] {name}: {fault}", section, name)
            # No keys at all unbind an action. With nothing but faulty ones, it keeps its defaults.
            if keys or not faults:
                bindings[action] = keys


def _why_unknown(name: str, section: str) -> str:
    for other_section, actions in ACTIONS.items():
        if name.lower() in actions:
            return f'"{name}" is an action of [{other_section}]; move it there'
    return f'unknown action "{name}"; {suggestion(name, ACTIONS[section], "`asktui keys`")}'


def _read_keys(value: object, section: str, action: str, bindings: _Bindings) -> tuple[list[str], list[str]]:
    """The keys that the action can have, and what is wrong with the others."""
    keys: list[str] = []
    faults = []
    for spelling in _as_list(value):
        try:
            for key in _parse(spelling):
                if key in keys:
                    continue
                _require_bindable(key, section)
                _require_free(key, bindings | {action: keys})
                keys.append(key)
        except ValueError as error:
            faults.append(str(error))
    return keys, faults


def _as_list(value: object) -> list[object]:
    if isinstance(value, list):
        return value
    if value == "":
        return []
    return [value]


def _parse(spelling: object) -> list[str]:
    if isinstance(spelling, bool) or not isinstance(spelling, str | int):
        raise ValueError('needs a key or a list of keys, like ["down", "s"]; [] unbinds it')
    return parse_keys(str(spelling))


def _require_bindable(key: str, section: str) -> None:
    for press in key.split(" "):
        if press in FIXED_KEYS:
            meaning = FIXED_KEYS[press].meaning.lower()
            raise ValueError(f"{press} cannot be rebound ({meaning}); choose another key")
    first = first_key(key)
    if section == "run" and (first != key or Key(key).text):
        raise ValueError(f'"{key}" would be kept from the agent as you type; give one key, like "f9"')
    if section == "editor" and Key(first).text:
        raise ValueError(f'"{first}" is a printable key, and types in a field; add ctrl or alt')


def _require_free(key: str, bindings: _Bindings) -> None:
    for action, keys in bindings.items():
        if key in keys:
            raise ValueError(f'"{key}" is claimed by "{action}" too; give it to one of them')
        for rival in keys:
            if overlaps(key, rival):
                raise ValueError(
                    f'"{key}" and "{rival}" of "{action}" start alike, and one would never act; change one'
                )


def _keep_essential_action(file: TomlFile, section: str, bindings: _Bindings) -> None:
    """Without this action nothing could be answered, so the entries that leave it no key are dropped."""
    if section not in _ESSENTIAL:
        return
    name = _ESSENTIAL[section]
    essential = ACTIONS[section][name]
    if Keymap({section: bindings}).keys(essential):
        return
    culprits = []
    for action, keys in bindings.items():
        takes_its_key = any(first_key(key) in essential.default_keys for key in keys)
        if action == name or takes_its_key:
            culprits.append(action)
    cause = "" if name in culprits else f', as "{culprits[0]}" takes it'
    file.fault(f'[{section}] "{name}" is left with no key{cause}; give it one', section, culprits[0])
    for action in culprits:
        del bindings[action]
