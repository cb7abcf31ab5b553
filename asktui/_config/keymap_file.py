"""Reads a keymap. A faulty entry is reported and left out; the rest still applies."""

from asktui._config.toml_file import TomlFile
from asktui._events import Key
from asktui._spelling import fold_name, suggestion
from asktui.keybindings import ACTIONS, FIXED_KEYS, Keymap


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
        keys: list[str] = []
        for spelling in spellings:
            try:
                keys.append(_free_key(spelling, section, bound))
            except ValueError as error:
                file.fault(f"[{section}] {name}: {error}", section, name)
        if keys or not spellings:
            bound[action] = list(dict.fromkeys(keys))


def _misnamed(name: str, action: str | None, section: str) -> str:
    if action:
        return f'"{action}" is set twice; keep one'
    for other, actions in ACTIONS.items():
        if name.lower() in actions:
            return f'"{name}" is an action of [{other}]; move it there'
    return f'unknown action "{name}"; {suggestion(name, ACTIONS[section], "`asktui keys`")}'


def _free_key(spelling: object, section: str, bound: dict[str, list[str]]) -> str:
    from asktui._keynames import parse_key

    if isinstance(spelling, bool) or not isinstance(spelling, str | int):
        raise ValueError('needs a key or a list of keys, like ["down", "s"]; [] unbinds it')
    key = parse_key(str(spelling))
    if key in FIXED_KEYS:
        raise ValueError(f"{key} cannot be rebound ({FIXED_KEYS[key].meaning.lower()}); choose another key")
    if section == "editor" and Key(key).text:
        raise ValueError(f'"{key}" is a printable key, and types in a field; add ctrl or alt')
    for action, keys in bound.items():
        if key in keys:
            raise ValueError(f'"{key}" is claimed by "{action}" too; give it to one of them')
    return key


def _keep_way_on(file: TomlFile, section: str, bound: dict[str, list[str]]) -> None:
    """Without this action nothing could be answered, so it takes its default keys back."""
    name = "back" if section == "reader" else "confirm"
    if Keymap({section: bound}).keys(ACTIONS[section][name]):
        return
    defaults = ACTIONS[section][name].default_keys
    culprits = [action for action, keys in bound.items() if action == name or set(keys) & set(defaults)]
    cause = "" if name in culprits else f', as "{culprits[0]}" takes it'
    file.fault(f'[{section}] "{name}" is left with no key{cause}; give it one', section, culprits[0])
    for action in culprits:
        del bound[action]
