"""The settings in force: flags, then variables, the config file, a host's fallbacks, and the request."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping

from asktui._model.settings import SETTINGS, Settings
from asktui._model.spelling import as_boolean, fold_name, nearest, suggestion
from asktui.keybindings import Keymap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from asktui._system.config.toml_file import TomlFile

# Names that other question tools made known. Ours win over them.
_OTHER_VARIABLES = {"PI_ASK_TIMEOUT_SECONDS": "timeout", "PI_ASK_NOTIFY": "notify"}
_ESCAPE_DELAY = 0.025
_REMOTE_ESCAPE_DELAY = 0.3  # A slow link may split a key's sequence right after its Esc.
_COLORS = ("colors", "colours")
_NAMES = {fold_name(name): name for name in SETTINGS}
_SAFER = {name: setting.safer for name, setting in SETTINGS.items() if setting.safer is not None}


def config_path() -> str:
    home = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
    return os.path.abspath(os.path.join(home, "asktui", "config.toml"))


def read_setting(name: str, written: object) -> object:
    """Raises ValueError with the cure."""
    setting = SETTINGS[name]
    value: Any = setting.read(written)
    if setting.kind == "path":
        return os.path.expanduser(value)
    return value


def check_settings(values: Mapping[str, object]) -> dict[str, object]:
    """Settings from a caller's code. Raises TypeError for a wrong name, and ValueError for a wrong value."""
    checked = {}
    for name, value in values.items():
        if name not in SETTINGS:
            raise TypeError(f'unknown setting "{name}"; {suggestion(name, SETTINGS)}')
        if value is None:
            continue
        try:
            checked[name] = read_setting(name, value)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    return checked


def load_settings(flags: Mapping[str, object], *, isolated: bool = False) -> Settings:
    """`isolated` leaves out the person's environment and files, for tests that must not depend on them."""
    warnings: list[str] = []
    colors: dict[str, str] = {}
    given: dict[str, Any] = {}  # Each source below overrides those before it.
    if not isolated:
        given |= _prefixed_variables("ASKTUI_FALLBACK_", warnings)
        given |= _config(colors, warnings)
        given |= _other_tools_variables(warnings)
        given |= _prefixed_variables("ASKTUI_", warnings)
    given |= {name: value for name, value in flags.items() if name in SETTINGS}

    values: dict[str, Any] = {name: setting.default for name, setting in SETTINGS.items()}
    values |= given
    values["keymap"], keymap_faults = _keymap(values["keymap"], isolated=isolated)
    warnings += keymap_faults
    values["state_dir"] = os.path.abspath(values["state_dir"] or _default_state_dir())
    if values["escape_delay"] is None:
        is_remote = not isolated and os.environ.get("SSH_CONNECTION")
        values["escape_delay"] = _REMOTE_ESCAPE_DELAY if is_remote else _ESCAPE_DELAY
    if values["ascii"] is None:
        values["ascii"] = not isolated and locale_codeset() not in ("", "utf8")
    return Settings(
        **values,
        colors=colors,
        given=given,
        flagged=list(flags),
        warnings=warnings,
        keymap_faults=keymap_faults,
    )


def _keymap(given_path: str | None, *, isolated: bool) -> tuple[Keymap, list[str]]:
    """With its faults."""
    usual_path = os.path.join(os.path.dirname(config_path()), "keymap.toml")
    if not given_path and (isolated or not os.path.lexists(usual_path)):
        return Keymap(), []
    from asktui._system.config.keymap_file import read_keymap

    return read_keymap(given_path or usual_path, required=bool(given_path))


def _config(colors: dict[str, str], warnings: list[str]) -> dict[str, object]:
    """The file's settings. Its colours are added to `colors`, and its faults to `warnings`."""
    if not os.path.lexists(config_path()):
        return {}
    from asktui._system.config.toml_file import TomlFile

    config = TomlFile(config_path())
    values = _in_doubt(config) if config.faults else read_config(config)
    for section in config.table:
        if fold_name(section) in _COLORS:
            from asktui._system.config.colors import read_colors

            colors |= read_colors(config, section)
    warnings += config.faults
    return values


def _in_doubt(file: TomlFile) -> dict[str, object]:
    """A file that cannot be read may well turn any safeguard on, or say never to time its owner out."""
    file.faults[-1] += (
        ". Until it is mended, secrets go into files, nothing is picked, and no history is kept"
    )
    return {"timeout": 0.0, **_SAFER}


def read_config(file: TomlFile) -> dict[str, object]:
    values: dict[str, object] = {}
    unreadable: list[str] = []  # The names that faulty lines have, or were probably meant to have.
    for key, value in file.table.items():
        name = _NAMES.get(fold_name(key))
        if name is None:
            _report_unknown(file, key, value)
            unreadable += _names_meant(key, value)
        elif name in values:
            file.fault(f'"{name}" is set twice; keep one', key)
            unreadable.append(name)
        else:
            try:
                values[name] = read_setting(name, value)
            except ValueError as error:
                file.fault(f"{key}: {error}", key)
                unreadable.append(name)

    for name in values:
        if SETTINGS[name].kind == "path":
            values[name] = os.path.join(os.path.dirname(file.path), str(values[name]))
    return values | {name: _SAFER[name] for name in unreadable if name in _SAFER}


def _report_unknown(file: TomlFile, key: str, value: object) -> None:
    from asktui._ui.view.theme import ROLES

    if fold_name(key) in _COLORS:
        return
    if isinstance(value, dict):
        cure = "settings stand at the top of the file, in no section, and colours in [colors]"
        file.fault(f"unknown section [{key}]; {cure}", key)
    elif fold_name(key) in ROLES:
        file.fault(f'unknown setting "{key}"; a colour goes under [colors]', key)
    else:
        file.fault(f'unknown setting "{key}"; {suggestion(key, SETTINGS, "`asktui --help`")}', key)


def _names_meant(key: str, value: object) -> list[str]:
    """The settings that a misspelt name is near to, or that stand under a section by mistake."""
    if isinstance(value, dict):
        return [name for pair in value.items() for name in _names_meant(*pair)]
    from asktui._ui.view.theme import ROLES

    if fold_name(key) in ROLES:
        return []
    name = _NAMES.get(fold_name(key)) or nearest(key, SETTINGS)
    return [name] if name else []


def locale_codeset() -> str:
    """`utf8`, `iso88591`, `ascii` for the C locale, or "" where the locale does not say."""
    character_type = os.environ.get("LC_CTYPE")
    if sys.flags.utf8_mode and character_type == "C.UTF-8":
        character_type = None  # Python itself sets that when it finds the C locale.
    name = os.environ.get("LC_ALL") or character_type or os.environ.get("LANG") or ""
    if name in ("C", "POSIX"):
        return "ascii"
    # A name is like `de_DE.ISO-8859-15@euro`.
    without_modifier, _, _ = name.partition("@")
    _, _, codeset = without_modifier.partition(".")
    return fold_name(codeset)


def _other_tools_variables(warnings: list[str]) -> dict[str, object]:
    values = _variables(_OTHER_VARIABLES, warnings)
    if as_boolean(os.environ.get("PI_OMK_ASK_NOTIFY")) is False:
        values["bell"] = False
    if os.environ.get("NO_COLOR"):
        values["theme"] = "none"
    return values


def _prefixed_variables(prefix: str, warnings: list[str]) -> dict[str, object]:
    return _variables({prefix + name.upper(): name for name in SETTINGS}, warnings)


def _variables(names: Mapping[str, str], warnings: list[str]) -> dict[str, object]:
    """`names` gives the setting of each variable."""
    values = {}
    for variable, name in names.items():
        if text := os.environ.get(variable):
            try:
                values[name] = read_setting(name, text)
            except ValueError as error:
                warnings.append(f"{variable}: {error}")
                if name in _SAFER:
                    values[name] = _SAFER[name]
    return values


def _default_state_dir() -> str:
    # Not under $HOME, which a sandboxed shell cannot write, nor by a variable, which an agent may strip.
    shared = "/tmp" if os.path.isdir("/tmp") else os.environ.get("TMPDIR", ".")
    return os.path.join(shared, f"asktui-{os.getuid()}")
