"""The one table of agents. Each name is also a module of `setup`, which edits that agent's files."""

from asktui._record import Record


class Agent(Record):
    title: str
    variables: tuple[str, ...] = ()  # It sets one of these for the commands that it runs.
    uses_mcp: bool = False
    advice: str = (
        "Questions open in a tmux or zellij pane, a launcher or `asktui inbox`: try `asktui doctor`."
    )
    run_flags: tuple[str, ...] = ()  # `asktui run` adds them.
    # Its own limit on an MCP call, less a margin. `asktui setup` raises it, and passes --max-wait.
    call_seconds: float = 50  # The official SDKs for clients stop at 60.
    progress_restarts_limit: bool = False
    enforces_schemas: bool = False  # It turns down arguments that miss a tool's schema.
    refuses_forms_unseen: bool = False  # As `codex exec` does, in the person's name.


AGENTS = {
    "codex": Agent(
        "Codex",
        ("CODEX_THREAD_ID", "CODEX_SANDBOX_NETWORK_DISABLED"),
        uses_mcp=True,
        advice=f"{Agent.advice}\nWith several Codex terminals open, start each with `codex --no-daemon`, "
        "or questions open beside the first.",
        call_seconds=280,
        run_flags=("--no-daemon",),  # Or all its terminals share the first one's MCP server.
        refuses_forms_unseen=True,
    ),
    "gemini": Agent("Gemini CLI", ("GEMINI_CLI",), uses_mcp=True, call_seconds=570, enforces_schemas=True),
    "opencode": Agent("opencode", ("OPENCODE",), uses_mcp=True, progress_restarts_limit=True),
    "pi": Agent("pi", ("PI_CODING_AGENT",), advice="Try it there with /ask-demo."),
    "claude": Agent("Claude Code", ("CLAUDECODE",), call_seconds=110),
}


def agent_behind(client_name: str) -> Agent:
    """By the name that its MCP client gives, such as `gemini-cli-mcp-client`."""
    words = "".join(letter if letter.isalnum() else " " for letter in client_name.lower()).split()
    return next((agent for name, agent in AGENTS.items() if name in words), Agent(client_name))
