"""The one table of agents. Each name is also a module of `setup`, which edits that agent's files."""

from asktui._model.record import Record
from asktui._system.environment import variable


class Agent(Record):
    title: str
    variables: tuple[str, ...] = ()  # It sets one of these for the commands that it runs.
    run_flags: tuple[str, ...] = ()  # `asktui run` adds them.
    own_tool: str = ""  # The question tool that competes with ours, until `--replace-builtin`.
    plan_tool: str = ""  # It puts a plan up for approval, and with `--plans` asktui reviews that.
    form_event: str = ""  # The hook by which, with `--forms`, asktui shows other servers' forms.
    lends_terminal: bool = False  # To the dialog, so it needs no `asktui run`.
    remote_variables: tuple[str, ...] = ()  # One is set while the person steers it from another device.
    advice: str = ""  # Set-up says it, before how to start the agent.
    # Its own limit on an MCP call, less a margin. `asktui setup` raises it, and passes --max-wait.
    call_seconds: float = 50  # The official SDKs for clients stop at 60.
    progress_restarts_limit: bool = False
    prefers_structure: bool = False  # Its model gets a reply's structuredContent in place of its content.


AGENTS = {
    "codex": Agent(
        "Codex",
        ("CODEX_THREAD_ID", "CODEX_SANDBOX_NETWORK_DISABLED"),
        own_tool="request_user_input",
        call_seconds=280,
        prefers_structure=True,
        run_flags=("--no-daemon",),  # Or all its terminals share the first one's MCP server.
    ),
    "gemini": Agent(
        "Gemini CLI",
        ("GEMINI_CLI",),
        own_tool="ask_user",
        advice="It starts no MCP server in a folder that you have not trusted.",
        call_seconds=570,
    ),
    "opencode": Agent(
        "opencode", ("OPENCODE",), own_tool="question", progress_restarts_limit=True, prefers_structure=True
    ),
    "copilot": Agent("Copilot CLI", ("COPILOT_CLI",), own_tool="ask_user"),
    "qwen": Agent("Qwen Code", ("QWEN_CODE",), own_tool="ask_user_question"),
    "pi": Agent("pi", ("PI_CODING_AGENT",), lends_terminal=True, advice="Try it there with /ask-demo."),
    "claude": Agent(
        "Claude Code",
        ("CLAUDECODE",),
        plan_tool="ExitPlanMode",
        form_event="Elicitation",
        remote_variables=("CLAUDE_CODE_BRIDGE_SESSION_ID", "CLAUDE_CODE_REMOTE"),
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
