"""The one table of agents. Each name is also a module of `setup`, which edits that agent's files."""

from asktui._model.record import Record
from asktui._system.environment import variable

# Set-up gives a server and a hook this long, since a person may be away for the night.
TIME_LIMIT_SECONDS = 24 * 60 * 60
LONGEST_WAIT_SECONDS = TIME_LIMIT_SECONDS - 60  # So asktui answers before the agent gives up.


class Agent(Record):
    title: str
    variables: tuple[str, ...] = ()  # It sets one of these for the commands that it runs.
    run_flags: tuple[str, ...] = ()  # `asktui run` adds them.
    own_tool: str = ""  # The question tool that competes with ours, until `--replace-builtin`.
    has_hook: bool = False  # It has a module in `hooks`, and with `--plans` asktui reviews its plans.
    hook_bytes: float = float("inf")  # It would cut a longer text from a hook.
    plans_advice: str = ""  # Set-up says it after `--plans`.
    has_form_hook: bool = False  # With `--forms`, asktui shows other servers' forms.
    lends_terminal: bool = False  # To the dialog, so it needs no `asktui run`.
    remote_variables: tuple[str, ...] = ()  # One is set while the person steers it from another device.
    # Set in a session that has no terminal, and has the variables of whichever started its supervisor.
    background_variable: str = ""
    desktop_sign: tuple[str, str] | None = None  # A variable and its value, in its desktop app.
    advice: str = ""  # Set-up says it, before how to start the agent.
    # Its own limit on an MCP call, less a margin. `asktui setup` raises it, and passes --max-wait.
    call_seconds: float = 50  # The official SDKs for clients stop at 60.
    progress_restarts_limit: bool = False
    cancels_finished_calls: bool = False  # Just after it has taken their replies.
    prefers_structure: bool = False  # Its model gets a reply's structuredContent in place of its content.

    def is_steered_from_elsewhere(self) -> bool:
        """A hook that waited here would keep the question from the phone, an app, or a list of sessions."""
        if self.desktop_sign:
            name, value = self.desktop_sign
            if variable(name) == value:
                return True
        signs = (*self.remote_variables, self.background_variable)
        return any(variable(name).lower() not in ("", "0", "false") for name in signs)


AGENTS = {
    "codex": Agent(
        "Codex",
        ("CODEX_THREAD_ID", "CODEX_SANDBOX_NETWORK_DISABLED"),
        own_tool="request_user_input",
        has_hook=True,
        hook_bytes=9000,
        plans_advice="Codex runs the hook only once you have trusted it, which it offers in /hooks.",
        call_seconds=280,
        prefers_structure=True,
        run_flags=("--no-daemon",),  # Or all its terminals share the first one's MCP server.
    ),
    "gemini": Agent(
        "Gemini CLI",
        ("GEMINI_CLI",),
        own_tool="ask_user",
        has_hook=True,
        advice="It starts no MCP server in a folder that you have not trusted.",
        call_seconds=570,
    ),
    "opencode": Agent(
        "opencode",
        ("OPENCODE",),
        own_tool="question",
        progress_restarts_limit=True,
        cancels_finished_calls=True,
    ),
    "copilot": Agent("Copilot CLI", ("COPILOT_CLI",), own_tool="ask_user", has_hook=True),
    "qwen": Agent("Qwen Code", ("QWEN_CODE",), own_tool="ask_user_question", has_hook=True),
    "pi": Agent("pi", ("PI_CODING_AGENT",), lends_terminal=True, advice="Try it there with /ask-demo."),
    "claude": Agent(
        "Claude Code",
        ("CLAUDECODE",),
        has_hook=True,
        hook_bytes=9000,
        has_form_hook=True,
        remote_variables=("CLAUDE_CODE_BRIDGE_SESSION_ID", "CLAUDE_CODE_REMOTE"),
        background_variable="CLAUDE_JOB_DIR",
        desktop_sign=("CLAUDE_CODE_ENTRYPOINT", "claude-desktop"),
        plans_advice="After Approve, Claude Code's own prompt asks in which mode to start the work.",
        call_seconds=110,
        prefers_structure=True,
    ),
}
_CLIENT_WORDS = {"cli", "mcp", "client", "code", "github", "developer", "asktui"}


def agent_behind(client_name: str) -> Agent:
    """By the name that its MCP client gives, such as `gemini-cli-mcp-client`."""
    words = "".join(letter if letter.isalnum() else " " for letter in client_name.lower()).split()
    return next((agent for name, agent in AGENTS.items() if name in words), Agent(client_name))


def agent_in_charge() -> str:
    """The name of the agent that runs this process, if one does."""
    if name := variable("ASKTUI_AGENT"):
        return name
    for agent in AGENTS.values():
        if any(map(variable, agent.variables)):
            return agent.title
    return ""


def agent_in_background() -> Agent | None:
    """The one in whose background session this process runs, if any."""
    for agent in AGENTS.values():
        if variable(agent.background_variable):
            return agent
    return None


def name_of_caller(given: str) -> str:
    """The name that it has given, or else the best that can be found out."""
    if name := given or agent_in_charge():
        return name
    from asktui._system.processes import ancestors, name_of_process

    return name_of_process(next(ancestors(), 1)) or "A program"


def title_of(name: str) -> str:
    """`codex` and `gemini-cli` as people know them. A name such as `codex-2` is someone's own, and stays."""
    words = set(name.lower().split("-")) - _CLIENT_WORDS
    if len(words) == 1 and words <= AGENTS.keys():
        return AGENTS[words.pop()].title
    return name
