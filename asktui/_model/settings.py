"""Every setting: its default, its meaning, and how a value for it is read."""

from collections.abc import Mapping, Sequence

from asktui._model.record import Record
from asktui._model.request.request import Request
from asktui._model.spelling import as_boolean, as_seconds, suggestion
from asktui.keybindings import Keymap

AUTO = "auto"


class Setting(Record):
    kind: str  # "seconds", "switch", "choice", "command" or "path".
    default: object
    meaning: str
    # For `asktui configure`: its tab, its question, and the values on offer with their labels.
    tab: str = ""
    question: str = ""
    offers: Mapping[str, str] = {}
    travels: bool = True  # Goes along with a question to the pane or inbox that shows it.
    safer: object = None  # What it counts as where it was set and cannot be read.

    def read(self, value: object) -> object:
        """Raises ValueError with the cure. A path stays as it was written, `~` and all."""
        match self.kind:
            case "seconds":
                return _seconds(value)
            case "switch":
                return _switch(value, may_be_auto=self.default == AUTO)
            case "choice":
                return _choice(value, self.offers)
            case "command":
                return _command(value)
            case _:
                return _path(value)


def _shown(value: object) -> str:
    """As a config file spells it."""
    if isinstance(value, str):
        return f'"{value}"'
    return str(value).lower()


def _seconds(value: object) -> float:
    seconds = as_seconds(value)
    if seconds is None:
        raise ValueError(f"{_shown(value)} is not a number of seconds from 0 up; write one like 30 or 0.5")
    return seconds


def _switch(value: object, *, may_be_auto: bool) -> bool | str:
    if may_be_auto and str(value).strip().lower() == AUTO:
        return AUTO
    switch = as_boolean(value)
    if switch is None:
        raise ValueError(f"{_shown(value)} is not a switch; write true or false")
    return switch


def _choice(value: object, offers: Mapping[str, str]) -> str:
    word = str(value).strip().lower()
    if word not in offers:
        raise ValueError(f"{_shown(value)} is unknown; {suggestion(word, offers)}")
    return word


def _command(value: object) -> list[str]:
    words = _words_of(value) if isinstance(value, str) else value
    if not isinstance(words, list | tuple) or not all(isinstance(word, str) for word in words):
        raise ValueError(f'{_shown(value)} is not a command; write one like ["xterm", "-e"]')
    return list(words)


def _words_of(command: str) -> object:
    """It is a JSON list, or words as a shell takes them. None if it is neither."""
    import json
    import shlex

    try:
        if command.lstrip().startswith("["):
            return json.loads(command)
        return shlex.split(command)
    except ValueError:
        return None


def _path(value: object) -> object:
    is_path = isinstance(value, str) or hasattr(value, "__fspath__")
    if not is_path or not str(value) or "\0" in str(value):
        raise ValueError(f"{_shown(value)} is not a path; write one in quotes")
    return value


# In the order in which `auto` tries them. `_routes/route.py` names the class of each.
ROUTES = {
    "tty": "On the caller's own terminal",
    "run": "Under the agent, in `asktui run`",
    "tmux": "In a tmux pane",
    "zellij": "In a zellij pane",
    "launcher": "In the launcher's window",
    "kitty": "In a kitty split",
    "wezterm": "In a WezTerm split",
    "inbox": "In the inbox",
}
# These are taken only by name. With no label, one is not on offer in `asktui configure`.
NAMED_ROUTES = {"plain": "As plain numbered lines", "stdio": ""}
UNSET = "unset"
_SWITCH = {"true": "Yes", "false": "No"}
SETTINGS = {
    "timeout": Setting(
        "seconds",
        None,
        "Idle seconds before the countdown ends; 0 is off",
        "Timeout",
        "How long may a question wait while you do nothing?",
        {UNSET: "As long as the agent says", "0": "For ever", "30": "30 seconds", "120": "120 seconds"},
    ),
    "on_timeout": Setting(
        "choice",
        "pick",
        "When the countdown ends, pick the recommended options, or fail",
        "At zero",
        "What happens when that time is up?",
        {"pick": "The recommended option is picked", "fail": "Nothing is picked"},
        safer="fail",
    ),
    "bell": Setting(
        "switch",
        True,
        "Ring the bell when a question opens",
        "Bell",
        "Ring the bell when a question opens?",
        _SWITCH,
    ),
    "notify": Setting(
        "switch",
        False,
        "Send a desktop notification when a question opens",
        "Notify",
        "Send a desktop notification too?",
        _SWITCH,
    ),
    "guard": Setting(
        "seconds",
        0.6,
        "Seconds without typing before a new dialog takes an answer; 0 lets you type ahead",
        "Typing",
        "How long must the keyboard be quiet before a new dialog takes an answer?",
        {"0.6": "0.6 seconds", "1.5": "1.5 seconds", "0": "Not at all: let me type ahead"},
    ),
    "escape_delay": Setting("seconds", None, "How long Esc waits, in case it starts another key"),
    "mouse": Setting(
        "switch",
        True,
        "Take clicks, taps and the wheel",
        "Mouse",
        "Take clicks, taps and the wheel?",
        _SWITCH,
    ),
    "side_by_side": Setting(
        "switch",
        False,
        "Start a change with old beside new, where there is room",
        "Changes",
        "On a wide screen, show a change with old beside new?",
        _SWITCH,
    ),
    "transcript": Setting(
        "switch",
        True,
        "Leave a short transcript on the terminal",
        "Transcript",
        "Leave a short transcript on the terminal?",
        _SWITCH,
    ),
    "theme": Setting(
        "choice",
        "auto",
        "The background that the colours should suit",
        "Theme",
        "Which background should the colours suit?",
        {"auto": "Any", "dark": "Dark", "light": "Light", "none": "No colours"},
    ),
    "ascii": Setting(
        "switch",
        None,
        "Draw markers and borders in ASCII",
        "ASCII",
        "Draw markers and borders in ASCII?",
        {UNSET: "If the locale is not UTF-8", **_SWITCH},
    ),
    "via": Setting(
        "choice",
        "auto",
        "Where dialogs open",
        "Place",
        "Where should questions open?",
        {"auto": "Wherever they can", **ROUTES, **NAMED_ROUTES},
        travels=False,
    ),
    "launcher": Setting(
        "command",
        (),
        "A command that opens a terminal, like 'xterm -e'",
        "Launcher",
        "Which command opens a terminal window?",
        {UNSET: "None", "xterm -e": "xterm -e"},
        travels=False,
    ),
    "history": Setting(
        "switch",
        True,
        "Keep each dialog, for `asktui history`",
        "History",
        "Keep a history of what was asked and answered?",
        _SWITCH,
        safer=False,
    ),
    # It does not travel, since it changes the request. So either side can turn it on, and neither off.
    "secret_files": Setting(
        "switch",
        AUTO,
        "Put secrets in files, and give only their paths; the default where a model asks",
        "Secrets",
        "Put a secret in a file, and give only its path?",
        {AUTO: "Where a model would read it", "true": "Always", "false": "Never"},
        travels=False,
        safer=True,
    ),
    "on_open": Setting("command", (), "A command to run when a question opens", travels=False),
    "on_close": Setting("command", (), "A command to run when it has ended", travels=False),
    "keymap": Setting("path", None, "The keymap file", travels=False),
    "state_dir": Setting("path", None, "The folder for drafts and pending questions", travels=False),
}


class Settings(Record):
    timeout: float | None
    on_timeout: str
    bell: bool
    notify: bool
    guard: float
    escape_delay: float
    mouse: bool
    side_by_side: bool
    transcript: bool
    theme: str
    ascii: bool
    via: str
    launcher: Sequence[str]
    history: bool
    secret_files: bool | str  # Or AUTO.
    on_open: Sequence[str]
    on_close: Sequence[str]
    keymap: Keymap
    state_dir: str
    colors: Mapping[str, str]  # By role. They come only from the config file.
    given: Mapping[str, object]  # Those that someone set, as opposed to defaults.
    flagged: Sequence[str]  # Those that were set for this very call.
    warnings: Sequence[str]
    keymap_faults: Sequence[str]  # They are among the warnings too.

    def timeout_for(self, request: Request) -> float:
        if self.timeout is not None:
            return self.timeout
        return request.timeout_seconds or 0
