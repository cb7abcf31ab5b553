"""The one table of commands. Parsing, help, completion and dispatch all read it."""

from asktui import __version__
from asktui._doors.cli.invocation import Invocation, is_flag
from asktui._model.record import Record
from asktui._model.request.fields import TYPED
from asktui._model.result.result import FORMATS
from asktui._model.settings import SETTINGS, Setting

ON_OR_OFF = "on or off"  # The action of a flag that has a `--no-` twin.


class Argument:
    """As argparse takes it. `group` is its heading in the help; `reads` checks a value as that setting.

    `choices` may be a function, where they are costly to load.
    """

    def __init__(
        self, names: str, help: str | None = None, group: str = "", reads: str = "", **how: object
    ) -> None:
        self.names = names.split()
        self.group = group
        self.reads = reads
        self.how = {"help": help, **how}

    @property
    def takes_value(self) -> bool:
        return self.how.get("action") in (None, "append")


class Command(Record):
    meaning: str
    runs: str  # A module here, and its function that takes an `Invocation` and gives the exit status.
    arguments: tuple[Argument, ...] = ()
    prints_result: bool = False  # Whatever happens. The others only complain on stderr.

    @property
    def needs_a_word(self) -> bool:
        return any(not is_flag(each.names[0]) and "nargs" not in each.how for each in self.arguments)

    @property
    def takes_many_words(self) -> bool:
        return any(each.how.get("nargs") == "*" for each in self.arguments)

    @property
    def takes_a_command(self) -> bool:
        return any(each.how.get("nargs") == "..." for each in self.arguments)

    def run(self, invocation: Invocation) -> int:
        """Only the module of the command that runs is loaded."""
        module_name, _, function = self.runs.partition(".")
        module = __import__(f"asktui._doors.cli.{module_name}", fromlist=[function])
        status: int = getattr(module, function)(invocation)
        return status


def split_command(words: list[str]) -> tuple[str, list[str]]:
    """The command, and the other words. It is the first word that is neither a flag nor a flag's value."""
    for at, word in enumerate(words):
        if is_flag(word) or (at > 0 and _is_flag_with_value(words[at - 1])):
            continue
        if word in COMMANDS:
            return word, words[:at] + words[at + 1 :]
        break
    return "ask", words


def _is_flag_with_value(word: str) -> bool:
    arguments = (argument for command in COMMANDS.values() for argument in command.arguments)
    return is_flag(word) and any(word in argument.names and argument.takes_value for argument in arguments)


def format_in(words: list[str]) -> str:
    """The format to report a bad command line in."""
    line = f" {' '.join(words)} ".replace(" --format=", " --format ")
    for name in FORMATS:
        if f" --format {name} " in line:
            return name
    return "json"


def _switch(names: str, help: str, group: str = "") -> Argument:
    return Argument(names, help, group, action="store_true")


def _setting(name: str, setting: Setting) -> Argument:
    flag = "--" + name.replace("_", "-")
    meaning = setting.meaning[0].lower() + setting.meaning[1:]
    if setting.kind == "switch":
        return Argument(flag, meaning, "settings", action=ON_OR_OFF)
    if setting.kind == "choice":
        return Argument(flag, meaning, "settings", reads=name, choices=tuple(setting.offers))
    return Argument(flag, meaning, "settings", reads=name, metavar=setting.kind.upper())


def _agent_names() -> tuple[str, ...]:
    from asktui._agents.table import AGENTS

    return tuple(AGENTS)


def _agents_with_hooks() -> tuple[str, ...]:
    from asktui._agents.table import AGENTS

    return tuple(name for name, agent in AGENTS.items() if agent.has_hook)


_ONE = "one question, without JSON"
REQUEST = Argument("request", "a JSON file, inline JSON, or - for stdin", nargs="?", metavar="REQUEST")
_ASKED = (
    REQUEST,
    Argument("-q --question", "the question; with no -o it takes free text", _ONE, metavar="TEXT"),
    Argument("-o --option", "an option; repeat it for each", _ONE, action="append", metavar="LABEL"),
    _switch("--multi", "several options may be chosen", _ONE),
    Argument("--recommended", "the recommended option, counted from 0", _ONE, action="append", metavar="N"),
    _switch("--no-other", "offer no typed answer", _ONE),
    _switch("--secret", "mask what is typed", _ONE),
    Argument("--title", "shown in the top border", _ONE, metavar="TEXT"),
    Argument("--context", "Markdown above the question", _ONE, metavar="TEXT"),
    Argument("--default", "what Enter takes, or the recommended option", _ONE, metavar="TEXT"),
    Argument("--placeholder", "a hint in the empty field", _ONE, metavar="TEXT"),
    _switch("--required", "it cannot be skipped", _ONE),
    Argument("--type", f"what is typed: {', '.join(TYPED)}", _ONE, metavar="TYPE"),
)
_SETTINGS = tuple(_setting(name, setting) for name, setting in SETTINGS.items())
_MAX_WAIT = Argument(
    "--max-wait",
    "stop waiting after this long, and give a ticket for `asktui wait`",
    reads="timeout",
    metavar="SECONDS",
)
_ANSWERED = (
    Argument("--format", f"what stdout carries: {', '.join(FORMATS)}", choices=FORMATS, metavar="FORMAT"),
    _switch("--transcript-field", "add the transcript to the JSON result"),
    _MAX_WAIT,
    *_SETTINGS,
)
_REVIEWED = (
    Argument("request", "a file, or - for stdin; with none, all uncommitted work", nargs="?", metavar="FILE"),
    _switch("--staged", "only what would be committed"),
    _switch("--branch", "all work since this branch left the default branch"),
    Argument("--git", "one commit, or a range such as main..HEAD", metavar="REVS"),
    Argument("--path", "only this file or folder; repeat it for each", action="append", metavar="PATH"),
    Argument("--reply", "answer a comment of the last round", action="append", metavar="ID=TEXT"),
)
_VERSION = Argument(
    "-V --version", "show the version and exit", action="version", version=f"asktui {__version__}"
)
_PLAYED = (
    Argument(
        "--keys",
        "key names, type:TEXT, paste:TEXT, click:TEXT, wheel:down, resize:80x24, wait:SECONDS, expect:TEXT",
        metavar="SCRIPT",
    ),
    Argument("--size", "columns and rows", metavar="100x30"),
    Argument("--cast", "write an asciicast (version 2)", metavar="FILE"),
    Argument("--frames", "write a text storyboard: each step, then its screen", metavar="FILE"),
)
_CHECK_KEYS = _switch("--check", "report the keymap's faults, and exit 2 if it has any")
_TICKET = Argument("ticket", "from a pending result", metavar="TICKET")
_SET_UP = (
    Argument("agent", choices=_agent_names, nargs="?", default=None),
    _switch("--dry-run", "show the change, and make none"),
    _switch("--replace-builtin", "also switch off the agent's own question tool"),
    _switch("--plans", "also review the agent's plans (not opencode or pi)"),
    _switch("--forms", "also show other MCP servers' forms (claude only)"),
    _switch("--remove", "undo the set-up, and switch the agent's own tool back on"),
    Argument("--print", "print an entry for any other MCP client", action="store_true", dest="print_entry"),
)

_JSON = _switch("--json", "print a list, as JSON")
_STATE_DIR = _setting("state_dir", SETTINGS["state_dir"])
_SEARCHED = (
    Argument("words", "only the dialogs that hold all of these words", nargs="*", metavar="WORDS"),
    _switch("--all", "the dialogs of every project, and not only this one's"),
    _JSON,
    _switch("--clear", "remove those dialogs, in place of showing them"),
    _STATE_DIR,
)

COMMANDS = {
    "ask": Command(
        "Ask, and block until the person answers (the default)",
        "asking.ask",
        (*_ASKED, _VERSION, *_ANSWERED),
        prints_result=True,
    ),
    "review": Command(
        "Read and comment on uncommitted work, a commit, a plan or a diff",
        "asking.review",
        (*_REVIEWED, *_ANSWERED),
        prints_result=True,
    ),
    "confirm": Command(
        "Ask yes or no, and exit 0 or 6",
        "scripting.confirm",
        (
            Argument("question", "what is asked", metavar="TEXT"),
            Argument(
                "--default", "what the cursor starts on, and the countdown picks", choices=("yes", "no")
            ),
            *_SETTINGS,
        ),
    ),
    "choose": Command(
        "Pick among words or stdin's lines, and print the picks",
        "scripting.choose",
        (
            Argument("words", "the options; with none, the lines of stdin", nargs="*", metavar="OPTION"),
            Argument("-q --question", "shown above them", metavar="TEXT"),
            _switch("--multi", "several may be chosen; Tab ticks one"),
            *_SETTINGS,
        ),
    ),
    "demo": Command("Take a tour of the features", "asking.demo", _ANSWERED, prints_result=True),
    "check": Command("Print a request as it is understood", "printing.check", _ASKED, prints_result=True),
    "schema": Command("Print the JSON Schema of a request", "printing.schema"),
    "keys": Command("Print the keys in force", "printing.keys", (_CHECK_KEYS, *_SETTINGS)),
    "configure": Command("Edit the settings in a dialog", "configure.configure", _SETTINGS),
    "replay": Command(
        "Play keys against the dialog, with no terminal",
        "replay_command.replay",
        (*_ASKED, *_PLAYED, *_ANSWERED),
        prints_result=True,
    ),
    "run": Command(
        "Run an agent, with its questions and reviews on this terminal",
        "run_command.run_wrapped",
        (Argument("words", "the command, and its own arguments", nargs="...", metavar="COMMAND"),),
    ),
    "inbox": Command("Answer other processes' questions here", "serving.inbox", _SETTINGS),
    "status": Command("Print how many questions wait for you", "serving.status", (_JSON, _STATE_DIR)),
    "history": Command("Show or search the dialogs that have ended", "history_command.history", _SEARCHED),
    "wait": Command(
        "Collect the answer that --max-wait did not wait for",
        "asking.wait",
        (_TICKET, *_ANSWERED),
        prints_result=True,
    ),
    "mcp": Command("Serve an agent over MCP", "serving.mcp", (_MAX_WAIT, *_SETTINGS)),
    "hook": Command(
        "Answer an agent's questions, plans and forms, as its hook",
        "hook.hook",
        (Argument("agent", choices=_agents_with_hooks), *_SETTINGS),
    ),
    "setup": Command("Register asktui with an agent", "setup_command.setup", _SET_UP),
    "doctor": Command("Show where an agent's questions would open, and try it", "doctor.doctor", _SETTINGS),
    "completion": Command(
        "Print a shell's completion script",
        "completion.completion",
        (Argument("shell", choices=["bash", "zsh", "fish"]),),
    ),
}
