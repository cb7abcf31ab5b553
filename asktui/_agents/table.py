"""The one table of agents. Each name is also a module of `setup`, which edits that agent's files."""

from asktui._model.record import Record


class Agent(Record):
    title: str
    variables: tuple[str, ...] = ()  # It sets one of these for the commands that it runs.
    uses_mcp: bool = False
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


AGENTS = {
    "codex": Agent(
        "Codex",
        ("CODEX_THREAD_ID", "CODEX_SANDBOX_NETWORK_DISABLED"),
        uses_mcp=True,
        own_tool="request_user_input",
        call_seconds=280,
        run_flags=("--no-daemon",),  # Or all its terminals share the first one's MCP server.
    ),
    "gemini": Agent(
        "Gemini CLI",
        ("GEMINI_CLI",),
        uses_mcp=True,
        own_tool="ask_user",
        advice="It starts no MCP server in a folder that you have not trusted.",
        call_seconds=570,
    ),
    "opencode": Agent(
        "opencode", ("OPENCODE",), uses_mcp=True, own_tool="question", progress_restarts_limit=True
    ),
    "copilot": Agent("Copilot CLI", ("COPILOT_CLI",), uses_mcp=True, own_tool="ask_user"),
    "qwen": Agent("Qwen Code", ("QWEN_CODE",), uses_mcp=True, own_tool="ask_user_question"),
    "pi": Agent("pi", ("PI_CODING_AGENT",), lends_terminal=True, advice="Try it there with /ask-demo."),
    "claude": Agent(
        "Claude Code",
        ("CLAUDECODE",),
        plan_tool="ExitPlanMode",
        form_event="Elicitation",
        remote_variables=("CLAUDE_CODE_BRIDGE_SESSION_ID", "CLAUDE_CODE_REMOTE"),
        call_seconds=110,
    ),
}


def agent_behind(client_name: str) -> Agent:
    """By the name that its MCP client gives, such as `gemini-cli-mcp-client`."""
    words = "".join(letter if letter.isalnum() else " " for letter in client_name.lower()).split()
    return next((agent for name, agent in AGENTS.items() if name in words), Agent(client_name))
