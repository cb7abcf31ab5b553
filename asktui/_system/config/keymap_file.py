"""Reads a keymap. A faulty entry is reported and left out; the rest still applies."""

from asktui._model.keys import Key
from asktui._model.spelling import fold_name, suggestion
from asktui._system.config.toml_file import TomlFile
from asktui.keybindings import ACTIONS, FIXED_KEYS, Keymap, first_key, overlaps


def read_keymap(path: str, *, required: bool) -> tuple[Keymap, list[str]]:
    file = TomlFile(path, required=required)
    own: dict[str, dict[str, list[str]]] = {}
    for name, table in file.table.items():
        section = fold_name(name)
        if not isinstance(table, dict):
            file.fault(
                f'"{name}" stands outside a section; put it under [dialog], [editor] or [reader]', name
            )
        elif section not in ACTIONS:
            file.fault(f"unknown section [{name}]; {suggestion(name, ACTIONS)}", name)
        else:
            _read_section(file, section, table, own.setdefault(section, {}))
    for section, bound in own.items():
        _keep_way_on(file, section, bound)
    return Keymap(own), file.faults


def _read_section(
    file: TomlFile, section: str, table: dict[str, object], bound: dict[str, list[str]]
) -> None:
    actions = {fold_name(action): action for action in ACTIONS[section]}
    for name, value in table.items():
        action = actions.get(fold_name(name))
        if action is None or action in bound:
            file.fault(f"[{section}] {_misnamed(name, action, section)}", section, name)
            continue
        spellings = value if isinstance(value, list) else [] if value == "" else [value]
        keys, faulty = list[str](), False
        for spelling in spellings:
            try:
                for key in _parsed(spelling):
                    keys.append(
                        _free_key(key, section, bound | {action: [each for each in keys if each != key]})
                    )
            except ValueError as error:
                faulty = True
                file.fault(f"[{section}] {name}: {error}", section, name)
        if keys or not faulty:
            bound[action] = list(dict.fromkeys(keys))


def _misnamed(name: str, action: str | None, section: str) -> str:
    if action:
        return f'"{action}" is set twice; keep one'
    for other, actions in ACTIONS.items():
        if name.lower() in actions:
            return f'"{name}" is an action of [{other}]; move it there'
    return f'unknown action "{name}"; {suggestion(name, ACTIONS[section], "`asktui keys`")}'


def _parsed(spelling: object) -> list[str]:
    from asktui._model.keys import parse_keys

    if isinstance(spelling, bool) or not isinstance(spelling, str | int):
        raise ValueError('needs a key or a list of keys, like ["down", "s"]; [] unbinds it')
    return parse_keys(str(spelling))


def _free_key(key: str, section: str, bound: dict[str, list[str]]) -> str:
    if fixed := next((each for each in key.split(" ") if each in FIXED_KEYS), None):
        raise ValueError(
            f"{fixed} cannot be rebound ({FIXED_KEYS[fixed].meaning.lower()}); choose another key"
        )
    if section == "editor" and Key(first_key(key)).text:
        raise ValueError(f'"{first_key(key)}" is a printable key, and types in a field; add ctrl or alt')
    for action, keys in bound.items():
        if key in keys:
            raise ValueError(f'"{key}" is claimed by "{action}" too; give it to one of them')
        if rival := next((each for each in keys if overlaps(key, each)), None):
            raise ValueError(
                f'"{key}" and "{rival}" of "{action}" start alike, and one would never act; change one'
            )
    return key


def _keep_way_on(file: TomlFile, section: str, bound: dict[str, list[str]]) -> None:
    """Without this action nothing could be answered, so it takes its default keys back."""
    name = "back" if section == "reader" else "confirm"
    if Keymap({section: bound}).keys(ACTIONS[section][name]):
        return
    defaults = ACTIONS[section][name].default_keys
    culprits = [
        action
        for action, keys in bound.items()
        if action == name or set(map(first_key, keys)) & set(defaults)
    ]
    cause = "" if name in culprits else f', as "{culprits[0]}" takes it'
    file.fault(f'[{section}] "{name}" is left with no key{cause}; give it one', section, culprits[0])
    for action in culprits:
        del bound[action]
